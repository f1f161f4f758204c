import java.util.Scanner;

/** The counter that every language's sample plays in the conformance suite. */
public class Game {
    private static int games;
    private int total;

    public Game() {
        games++;
    }

    /** Refuses with a subclass of the exception that the game file names. */
    public int add(int amount) {
        if (amount < 0) {
            throw new NumberFormatException("negative");
        }
        total += amount;
        return total;
    }

    public int gamesStarted() {
        return games;
    }

    public int shout() {
        System.out.println("noise");
        return 1;
    }

    public String echo() {
        return new Scanner(System.in).nextLine();
    }

    public void hang() {
        while (true) {
            total++;
        }
    }

    public void quit() {
        System.exit(0);
    }
}

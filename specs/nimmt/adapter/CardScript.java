import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The cards that four scripted seats give up during one call of runApp. */
final class CardScript {
    static final int HUMAN = 0;
    static final int SEATS = 4;
    static final int ROUNDS = 10;

    /** Leaves runApp when the script is over. An Error, since students catch Exception. */
    static final class Over extends Error {
        private static final long serialVersionUID = 1;
    }

    /** The table did not ask its seats as a game must. */
    static final class WrongTurn extends Error {
        private static final long serialVersionUID = 1;

        WrongTurn(String message) {
            super(message);
        }
    }

    private final Runnable onNewRound;
    private final List<List<Card>> toPlay = new ArrayList<>();
    private int rounds;
    private int opened;
    private int[] played = new int[SEATS];

    CardScript(Runnable onNewRound) {
        this.onNewRound = onNewRound;
    }

    /** Spare cards fill each hand up to ten, for a table that looks at them. */
    void load(List<List<Integer>> plays, List<Integer> spare) throws Throwable {
        rounds = plays.size();
        opened = 0;
        played = new int[SEATS];
        toPlay.clear();
        for (int seat = 0; seat < SEATS; seat++) {
            List<Card> cards = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                cards.add(SoundCard.of(round < rounds ? plays.get(round).get(seat) : spare.remove(0)));
            }
            toPlay.add(cards);
        }
    }

    Card next(int seat, boolean byChoice) {
        boolean isWholeGame = rounds == ROUNDS;
        if (played[seat] == rounds) {
            throw isWholeGame ? new WrongTurn("seat " + seat + " was asked for an eleventh card") : new Over();
        }
        if (isWholeGame && byChoice != (seat == HUMAN)) {
            throw new WrongTurn(byChoice
                    ? "a computer was asked with playCard, not playCardRandomly"
                    : "the human was asked with playCardRandomly, not playCard");
        }
        if (played[seat]++ == opened) {
            opened++;
            onNewRound.run();
        }
        return toPlay.get(seat).remove(0);
    }

    Card held(int seat, int index) {
        List<Card> hand = new ArrayList<>(toPlay.isEmpty() ? List.of() : toPlay.get(seat));
        hand.sort(Comparator.comparingInt(card -> ((SoundCard) card).getNumber()));
        return index >= 0 && index < hand.size() ? hand.get(index) : null;
    }
}

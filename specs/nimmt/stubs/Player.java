/** Stands in for a submission's Player while the adapter is compiled. */
public class Player {
    public Player() {
    }

    public Player(String name) {
    }
}

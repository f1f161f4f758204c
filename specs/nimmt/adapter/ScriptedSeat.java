import referee.Reflect;

/** A player who gives up the cards of a script. Its pile and score are the submission's own. */
final class ScriptedSeat extends Player {
    private CardScript script;
    private int seat;

    private ScriptedSeat() {
        super();
    }

    private ScriptedSeat(String name) {
        super(name);
    }

    /** Made by the constructor that a real table would use for this seat. */
    static Player at(int seat, CardScript script) throws Throwable {
        ScriptedSeat player;
        try {
            player = seat == CardScript.HUMAN ? new ScriptedSeat("Kevin") : new ScriptedSeat();
        } catch (RuntimeException broken) {
            player = Reflect.allocate(ScriptedSeat.class);
            Reflect.set(player, "hand", new Card[0]);
            Reflect.set(player, "pile", new Card[0]);
        }
        player.script = script;
        player.seat = seat;
        return player;
    }

    public String getName() {
        return seat == CardScript.HUMAN ? "Kevin" : "Computer #" + seat;
    }

    public Card playCard() {
        return script.next(seat, true);
    }

    public Card playCardRandomly() {
        return script.next(seat, false);
    }

    public Card getHandCard(int index) {
        return script == null ? null : script.held(seat, index);
    }
}

package cs1302.gameutil;

/** The stages of a game, in the order it passes through them. */
public enum GamePhase {
    /** The players have no tokens yet. */
    NEW,
    /** The players have tokens, and none has been dropped. */
    READY,
    /** At least one token has been dropped. */
    PLAYABLE,
    /** The win check has found a win or a full grid. */
    OVER
}

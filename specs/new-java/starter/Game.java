/** Noughts and crosses. X moves first, and the turn passes after every mark. */
public class Game {
    /** The cell is taken, or off the board. */
    static class IllegalMoveException extends Exception {
        private static final long serialVersionUID = 1;
    }

    /** Somebody has won, or the board is full. This comes before any other error. */
    static class GameOverException extends Exception {
        private static final long serialVersionUID = 1;
    }

    private final char[][] board = {{'.', '.', '.'}, {'.', '.', '.'}, {'.', '.', '.'}};
    private char turn = 'X';

    /** Marks a cell for the player in turn, and says whether that wins. */
    boolean mark(int row, int col) throws IllegalMoveException, GameOverException {
        throw new UnsupportedOperationException();
    }
}

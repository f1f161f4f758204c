/** Reversi from the usual crossed start. Row 0 is the top, and Black moves first. */
public class Reversi {
    enum Colour { BLACK, WHITE }

    enum Phase { PLAYING, OVER }

    /** The cell is off the board or taken, or a disc there would flip nothing. */
    static class IllegalMoveException extends Exception {
        private static final long serialVersionUID = 1;
    }

    /** Neither player can move. This comes before any other error. */
    static class GameOverException extends Exception {
        private static final long serialVersionUID = 1;
    }

    private static final int SIZE = 8;
    private static final int[][] DIRECTIONS = {
        {-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1},
    };

    private final Colour[][] board = new Colour[SIZE][SIZE];
    private Colour turn = Colour.BLACK;
    private Phase phase = Phase.PLAYING;

    Reversi() {
        board[3][3] = Colour.WHITE;
        board[3][4] = Colour.BLACK;
        board[4][3] = Colour.BLACK;
        board[4][4] = Colour.WHITE;
    }

    void place(int row, int col) throws IllegalMoveException, GameOverException {
        if (phase == Phase.OVER) {
            throw new GameOverException();
        }
        if (!isLegal(turn, row, col)) {
            throw new IllegalMoveException();
        }
        for (int[] direction : DIRECTIONS) {
            for (int step = outflanked(turn, row, col, direction); step > 0; step--) {
                board[row + step * direction[0]][col + step * direction[1]] = turn;
            }
        }
        board[row][col] = turn;
        if (canMove(other(turn))) {
            turn = other(turn);
        } else if (!canMove(turn)) {
            turn = null;
            phase = Phase.OVER;
        }
    }

    int count(Colour colour) {
        int discs = 0;
        for (Colour[] row : board) {
            for (Colour cell : row) {
                discs += cell == colour ? 1 : 0;
            }
        }
        return discs;
    }

    Colour winner() {
        int lead = count(Colour.BLACK) - count(Colour.WHITE);
        if (phase != Phase.OVER || lead == 0) {
            return null;
        }
        return lead > 0 ? Colour.BLACK : Colour.WHITE;
    }

    private static Colour other(Colour colour) {
        return colour == Colour.BLACK ? Colour.WHITE : Colour.BLACK;
    }

    private static boolean isOnBoard(int row, int col) {
        return row >= 0 && row < SIZE && col >= 0 && col < SIZE;
    }

    private Colour at(int row, int col) {
        return isOnBoard(row, col) ? board[row][col] : null;
    }

    /** How many of the other's discs lie in a line between this cell and one of the mover's. */
    private int outflanked(Colour mover, int row, int col, int[] direction) {
        int step = 1;
        while (at(row + step * direction[0], col + step * direction[1]) == other(mover)) {
            step++;
        }
        return at(row + step * direction[0], col + step * direction[1]) == mover ? step - 1 : 0;
    }

    private boolean isLegal(Colour mover, int row, int col) {
        if (!isOnBoard(row, col) || board[row][col] != null) {
            return false;
        }
        for (int[] direction : DIRECTIONS) {
            if (outflanked(mover, row, col, direction) > 0) {
                return true;
            }
        }
        return false;
    }

    private boolean canMove(Colour mover) {
        for (int cell = 0; cell < SIZE * SIZE; cell++) {
            if (isLegal(mover, cell / SIZE, cell % SIZE)) {
                return true;
            }
        }
        return false;
    }
}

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
        if (hasLine() || isFull()) {
            throw new GameOverException();
        }
        if (row < 0 || row > 2 || col < 0 || col > 2 || board[row][col] != '.') {
            throw new IllegalMoveException();
        }
        board[row][col] = turn;
        turn = turn == 'X' ? 'O' : 'X';
        return hasLine();
    }

    private boolean isFull() {
        for (char[] row : board) {
            if (new String(row).contains(".")) {
                return false;
            }
        }
        return true;
    }

    private boolean hasLine() {
        for (int at = 0; at < 3; at++) {
            if (alike(board[at][0], board[at][1], board[at][2])
                    || alike(board[0][at], board[1][at], board[2][at])) {
                return true;
            }
        }
        return alike(board[0][0], board[1][1], board[2][2]) || alike(board[0][2], board[1][1], board[2][0]);
    }

    private static boolean alike(char first, char second, char third) {
        return first != '.' && first == second && second == third;
    }
}

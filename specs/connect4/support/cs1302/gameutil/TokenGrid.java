package cs1302.gameutil;

/** Draws a grid of tokens with box-drawing characters. */
public final class TokenGrid {

    private static final String CELL_EDGE = "\u2500\u2500\u2500";
    private static final String WALL = "\u2502";

    private TokenGrid() {
    }

    /**
     * Prints a grid with its row and column numbers.
     *
     * @param grid the rows, top first; null is an empty cell
     */
    public static void println(Token[][] grid) {
        println(grid, true);
    }

    /**
     * Prints a grid.
     *
     * @param grid the rows, top first; null is an empty cell
     * @param labels whether to show the row and column numbers
     */
    public static void println(Token[][] grid, boolean labels) {
        int cols = grid.length == 0 ? 0 : grid[0].length;
        printBorder(cols, "\u250c", "\u252c", "\u2510");
        for (int row = 0; row < grid.length; row++) {
            if (row > 0) {
                printBorder(cols, "\u251c", "\u253c", "\u2524");
            }
            StringBuilder line = new StringBuilder(WALL);
            for (Token token : grid[row]) {
                line.append(" " + (token == null ? " " : token.toColorString()) + " " + WALL);
            }
            System.out.println(labels ? line + " " + row : line.toString());
        }
        printBorder(cols, "\u2514", "\u2534", "\u2518");
        if (labels) {
            for (int col = 0; col < cols; col++) {
                System.out.print("  " + col + " ");
            }
            System.out.println();
        }
    }

    private static void printBorder(int cols, String left, String joint, String right) {
        StringBuilder line = new StringBuilder(left);
        for (int col = 0; col < cols; col++) {
            line.append(col == 0 ? "" : joint).append(CELL_EDGE);
        }
        System.out.println(line + right);
    }
}

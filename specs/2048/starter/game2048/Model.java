package game2048;

/** A game of 2048, played on a {@link Board}. Column 0 is on the left, and row 0 is at the bottom. */
public class Model {
    /** The tile that ends the game. */
    public static final int MAX_PIECE = 2048;

    /** A game on an empty board, with a score of 0. */
    public Model(int size) {
        this(new int[size][size], 0, 0, false);
    }

    /**
     * A game with these rows, the top one first. 0 is an empty cell.
     *
     * <p>The board alone decides whether the game is over, so the last argument need not be used.
     */
    public Model(int[][] rawValues, int score, int maxScore, boolean gameOver) {
        throw new UnsupportedOperationException();
    }

    /** The tile in a cell, or null if the cell is empty. */
    public Tile tile(int col, int row) {
        throw new UnsupportedOperationException();
    }

    /** The number of cells along a side. */
    public int size() {
        throw new UnsupportedOperationException();
    }

    /** The score at the start, plus the value of each tile that a merge has made since. */
    public int score() {
        throw new UnsupportedOperationException();
    }

    /** The best score at the start, or a higher one with which {@link #gameOver} has found the game over. */
    public int maxScore() {
        throw new UnsupportedOperationException();
    }

    /** Whether there is a 2048 tile, or no move. */
    public boolean gameOver() {
        throw new UnsupportedOperationException();
    }

    /** Puts a tile into its cell, which is empty. */
    public void addTile(Tile tile) {
        throw new UnsupportedOperationException();
    }

    /**
     * Slides every tile as far as it can go towards a side, and says whether the board changed.
     *
     * <p>Two equal tiles that meet merge into one of twice the value, which is added to the score.
     * That tile does not merge again in the same tilt. Of three equal tiles in a line, the two
     * nearest to the side merge. A tilt adds no new tile. Once the game is over, it may do anything.
     */
    public boolean tilt(Side side) {
        throw new UnsupportedOperationException();
    }

    /** Whether a cell is empty. */
    public static boolean emptySpaceExists(Board board) {
        throw new UnsupportedOperationException();
    }

    /** Whether a tile has the value {@link #MAX_PIECE}. */
    public static boolean maxTileExists(Board board) {
        throw new UnsupportedOperationException();
    }

    /** Whether a cell is empty, or two tiles that share an edge are equal. */
    public static boolean atLeastOneMoveExists(Board board) {
        throw new UnsupportedOperationException();
    }
}

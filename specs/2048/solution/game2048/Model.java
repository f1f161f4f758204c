package game2048;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A game of 2048. Column 0 is on the left, and row 0 is at the bottom. */
public class Model {
    /** The tile that ends the game. */
    public static final int MAX_PIECE = 2048;

    private final Board board;
    private int score;
    private int maxScore;

    /** A game on an empty board. */
    public Model(int size) {
        board = new Board(size);
    }

    /** A game with these rows, the top one first. The board alone decides whether it is over. */
    public Model(int[][] rawValues, int score, int maxScore, boolean gameOver) {
        board = new Board(rawValues, score);
        this.score = score;
        this.maxScore = maxScore;
    }

    /** The tile in a cell, or null if the cell is empty. */
    public Tile tile(int col, int row) {
        return board.tile(col, row);
    }

    public int size() {
        return board.size();
    }

    public int score() {
        return score;
    }

    /** The best score with which {@link #gameOver} has found a game to be over. */
    public int maxScore() {
        return maxScore;
    }

    /** Whether there is a 2048 tile, or no move. */
    public boolean gameOver() {
        if (isOver()) {
            maxScore = Math.max(maxScore, score);
        }
        return isOver();
    }

    /** Puts a tile into its cell, which is empty. */
    public void addTile(Tile tile) {
        board.addTile(tile);
    }

    /** Slides and merges the tiles towards a side, and says whether that changed the board. */
    public boolean tilt(Side side) {
        boolean changed = false;
        board.setViewingPerspective(side);
        for (int col = 0; col < size(); col++) {
            changed |= slideUp(col);
        }
        board.setViewingPerspective(Side.NORTH);
        return changed;
    }

    public static boolean emptySpaceExists(Board board) {
        return holds(board, 0);
    }

    public static boolean maxTileExists(Board board) {
        return holds(board, MAX_PIECE);
    }

    /** Whether a cell is empty, or two neighbours are equal. */
    public static boolean atLeastOneMoveExists(Board board) {
        for (int line = 0; line < board.size(); line++) {
            for (int at = 1; at < board.size(); at++) {
                if (value(board, line, at) == value(board, line, at - 1)
                        || value(board, at, line) == value(board, at - 1, line)) {
                    return true;
                }
            }
        }
        return emptySpaceExists(board);
    }

    private boolean slideUp(int col) {
        boolean changed = false;
        int free = size() - 1;
        // The value of the tile above the free cell, or 0 if that tile has merged already.
        int mergeable = 0;
        for (int row = size() - 1; row >= 0; row--) {
            Tile tile = board.tile(col, row);
            if (tile == null) {
                continue;
            }
            if (tile.value() == mergeable) {
                board.move(col, free + 1, tile);
                score += 2 * mergeable;
                mergeable = 0;
                changed = true;
            } else {
                board.move(col, free, tile);
                mergeable = tile.value();
                changed |= free != row;
                free--;
            }
        }
        return changed;
    }

    private boolean isOver() {
        return maxTileExists(board) || !atLeastOneMoveExists(board);
    }

    private static boolean holds(Board board, int value) {
        for (int col = 0; col < board.size(); col++) {
            for (int row = 0; row < board.size(); row++) {
                if (value(board, col, row) == value) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The number in a cell, or 0 if the cell is empty. */
    private static int value(Board board, int col, int row) {
        Tile tile = board.tile(col, row);
        return tile == null ? 0 : tile.value();
    }

    // The rest are helpers. The game file names them, and students do not write them.

    /** The rules do not say what a tilt does once the game is over. */
    public boolean inPlay(Side side) {
        return !isOver();
    }

    /** A tile is added only to an empty cell, and only before the end. */
    public boolean isFree(Tile tile) {
        return !isOver() && tile(tile.col(), tile.row()) == null;
    }

    /** A model may call {@link #gameOver} itself, and so record a best score before it is asked to. */
    private boolean isBestSettled() {
        return !isOver() || score <= maxScore;
    }

    /** Positions to start from. Most are of kinds that random play seldom reaches. */
    public static int[][][] positions() {
        Random random = new Random(2048);
        List<int[][]> positions = new ArrayList<>();
        positions.add(new int[4][4]);
        for (int at = 0; at < 16; at++) {
            int row = at / 4;
            int col = at % 4;
            for (int tiles : new int[] {1, 3, 6, 10, 14, 16}) {
                positions.add(scattered(random, tiles));
            }
            positions.add(stuck(random));
            positions.add(with(stuck(random), row, col, 0));
            positions.add(with(stuck(random), row, col, MAX_PIECE));
            positions.add(with(scattered(random, 6), row, col, MAX_PIECE));
            // A stuck board has neither 512 nor 1024, so each of these has just one pair.
            for (int pair : new int[] {512, 1024}) {
                if (col < 3) {
                    positions.add(with(with(stuck(random), row, col, pair), row, col + 1, pair));
                }
                if (row < 3) {
                    positions.add(with(with(stuck(random), row, col, pair), row + 1, col, pair));
                }
            }
        }
        return positions.toArray(new int[0][][]);
    }

    /** A position with this many tiles. They are 2, 4 or 8, so that many can merge. */
    private static int[][] scattered(Random random, int tiles) {
        int[][] rows = new int[4][4];
        int placed = 0;
        while (placed < tiles) {
            int at = random.nextInt(16);
            if (rows[at / 4][at % 4] == 0) {
                rows[at / 4][at % 4] = 2 << random.nextInt(3);
                placed++;
            }
        }
        return rows;
    }

    /** A full position with no move. Its tiles are from 2 to 256. */
    private static int[][] stuck(Random random) {
        int[][] rows = new int[4][4];
        for (int row = 0; row < 4; row++) {
            for (int col = 0; col < 4; col++) {
                do {
                    rows[row][col] = 2 << random.nextInt(8);
                } while (row > 0 && rows[row][col] == rows[row - 1][col]
                        || col > 0 && rows[row][col] == rows[row][col - 1]);
            }
        }
        return rows;
    }

    private static int[][] with(int[][] rows, int row, int col, int value) {
        rows[row][col] = value;
        return rows;
    }
}

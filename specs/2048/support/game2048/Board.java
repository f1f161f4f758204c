package game2048;

import java.util.Iterator;
import java.util.stream.IntStream;

/**
 * A square of cells. Column 0 is on the left, and row 0 is at the bottom.
 *
 * <p>The board can be viewed with any side at the top, so that one piece of code can tilt it in
 * all four directions. The view applies to {@link #tile} and {@link #move}.
 */
public class Board implements Iterable<Tile> {
    /** By true row, and then by true column. */
    private final Tile[][] cells;
    private Side top = Side.NORTH;

    /** An empty board. */
    public Board(int size) {
        cells = new Tile[size][size];
    }

    /** A board with these rows, the top one first. 0 is an empty cell. The score is not used. */
    public Board(int[][] rawValues, int score) {
        this(rawValues.length);
        for (int row = 0; row < cells.length; row++) {
            int[] values = rawValues[cells.length - 1 - row];
            for (int col = 0; col < cells.length; col++) {
                cells[row][col] = values[col] == 0 ? null : Tile.create(values[col], col, row);
            }
        }
    }

    /** The number of cells along a side. */
    public int size() {
        return cells.length;
    }

    /** Views the board with this side at the top, until it is called again. */
    public void setViewingPerspective(Side side) {
        top = side;
    }

    /** The same as {@link #setViewingPerspective}. */
    public void startViewingFrom(Side side) {
        top = side;
    }

    /** The tile in a cell, or null if the cell is empty. */
    public Tile tile(int col, int row) {
        return cells[top.row(col, row, size())][top.col(col, row, size())];
    }

    /** Puts a tile into its own cell, whatever the view. */
    public void addTile(Tile tile) {
        cells[tile.row()][tile.col()] = tile;
    }

    /** Moves a tile to a cell, and says whether it merged with another tile there. */
    public boolean move(int col, int row, Tile tile) {
        int toCol = top.col(col, row, size());
        int toRow = top.row(col, row, size());
        if (toCol == tile.col() && toRow == tile.row()) {
            return false;
        }
        Tile met = cells[toRow][toCol];
        cells[tile.row()][tile.col()] = null;
        addTile(met == null ? tile.move(toCol, toRow) : tile.merge(toCol, toRow, met));
        return met != null;
    }

    /** Takes every tile away. */
    public void clear() {
        for (int row = 0; row < size(); row++) {
            cells[row] = new Tile[size()];
        }
    }

    /** Gives each cell's tile or null, row by row from the bottom. */
    @Override
    public Iterator<Tile> iterator() {
        return IntStream.range(0, size() * size()).mapToObj(at -> tile(at % size(), at / size())).iterator();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("\n[\n");
        for (int row = size() - 1; row >= 0; row--) {
            for (int col = 0; col < size(); col++) {
                Tile tile = tile(col, row);
                text.append(String.format("|%4s", tile == null ? "" : tile.value()));
            }
            text.append("|\n");
        }
        return text.toString();
    }
}

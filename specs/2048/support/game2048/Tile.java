package game2048;

/** A number in a cell. A tile keeps its value and its cell: a move or a merge makes a new tile. */
public class Tile {
    private final int value;
    private final int col;
    private final int row;
    private Tile successor;

    private Tile(int value, int col, int row) {
        this.value = value;
        this.col = col;
        this.row = row;
    }

    /** A new tile. Column 0 is on the left, and row 0 is at the bottom. */
    public static Tile create(int value, int col, int row) {
        return new Tile(value, col, row);
    }

    public int value() {
        return value;
    }

    public int col() {
        return col;
    }

    public int row() {
        return row;
    }

    /** The tile that this one became by a move or a merge, or else itself. */
    public Tile next() {
        return successor != null ? successor : this;
    }

    /** How many cells away {@link #next} is. */
    public int distToNext() {
        return Math.max(Math.abs(next().col - col), Math.abs(next().row - row));
    }

    /** The tile that this one becomes in another cell. */
    public Tile move(int toCol, int toRow) {
        successor = create(value, toCol, toRow);
        return successor;
    }

    /** The tile of twice the value that this one and an equal one become. */
    public Tile merge(int toCol, int toRow, Tile other) {
        successor = create(value * 2, toCol, toRow);
        other.successor = successor;
        return successor;
    }

    @Override
    public String toString() {
        return value + "@(" + col + ", " + row + ")";
    }
}

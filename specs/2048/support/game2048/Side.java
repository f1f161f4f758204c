package game2048;

/** The four sides of a board. NORTH is the top. */
public enum Side {
    NORTH, EAST, SOUTH, WEST;

    static Side opposite(Side side) {
        return values()[(side.ordinal() + 2) % 4];
    }

    /** The true column of the cell that is at (col, row) when this side is turned to the top. */
    public int col(int col, int row, int size) {
        return switch (this) {
            case NORTH -> col;
            case EAST -> row;
            case SOUTH -> size - 1 - col;
            case WEST -> size - 1 - row;
        };
    }

    /** The true row of the cell that is at (col, row) when this side is turned to the top. */
    public int row(int col, int row, int size) {
        return switch (this) {
            case NORTH -> row;
            case EAST -> size - 1 - col;
            case SOUTH -> size - 1 - row;
            case WEST -> col;
        };
    }
}

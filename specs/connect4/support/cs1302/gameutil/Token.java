package cs1302.gameutil;

/** A playing piece, known by its colour. */
public enum Token {
    /** Shown as R. */
    RED(31),
    /** Shown as G. */
    GREEN(32),
    /** Shown as Y. */
    YELLOW(33),
    /** Shown as B. */
    BLUE(34),
    /** Shown as P. */
    PURPLE(35),
    /** Shown as C. */
    CYAN(36);

    private final int ansiColor;

    Token(int ansiColor) {
        this.ansiColor = ansiColor;
    }

    /**
     * Lists the tokens by name.
     *
     * @return the names, in declaration order
     */
    public static String[] names() {
        Token[] tokens = values();
        String[] names = new String[tokens.length];
        for (int i = 0; i < tokens.length; i++) {
            names[i] = tokens[i].name();
        }
        return names;
    }

    /**
     * Shows this token without colour.
     *
     * @return the first letter of its name
     */
    public String toPlainString() {
        return name().substring(0, 1);
    }

    /**
     * Shows this token for a terminal.
     *
     * @return its letter between ANSI colour codes
     */
    public String toColorString() {
        return "\u001b[" + ansiColor + "m" + toPlainString() + "\u001b[0m";
    }

    /**
     * Shows this token for a terminal; use {@link #name()} for its name.
     *
     * @return the coloured letter
     */
    @Override
    public String toString() {
        return toColorString();
    }
}

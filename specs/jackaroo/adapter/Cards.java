import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import referee.Reflect;

/** Names a student's cards, and builds new ones by their constructors. */
final class Cards {
    /** In rank order, with the wild cards last. */
    static final List<String> NAMES = List.of("ace", "two", "three", "four", "five", "six", "seven",
            "eight", "nine", "ten", "jack", "queen", "king", "burner", "saver");
    static final List<String> PLAIN = List.of("two", "three", "six", "eight", "nine");
    static final List<String> WILD = List.of("burner", "saver");
    private static final String TEXT = "A card that the scenario asked for.";

    private Cards() {
    }

    /** By class, and for a plain card by rank. Anything else gets a name that matches no card. */
    static String name(Object card) throws Throwable {
        String type = card.getClass().getSimpleName();
        if (!type.equals("Standard")) {
            return type.toLowerCase(Locale.ROOT);
        }
        int rank = Reflect.<Integer>get(card, "rank");
        boolean isPlain = rank >= 1 && rank <= NAMES.size() && PLAIN.contains(NAMES.get(rank - 1));
        return isPlain ? NAMES.get(rank - 1) : "Standard(" + rank + ")";
    }

    /** Sorted. A null is no card: the course's own tests want one burnt for each skipped go. */
    static List<String> names(List<Object> pile) throws Throwable {
        List<String> names = new ArrayList<>();
        int[] counts = count(pile, names);
        for (int at = 0; at < counts.length; at++) {
            for (int left = counts[at]; left > 0; left--) {
                names.add(NAMES.get(at));
            }
        }
        return names;
    }

    /** How many there are of each of {@link #NAMES}. Any other name is added to {@code others}. */
    static int[] count(List<Object> pile, List<String> others) throws Throwable {
        int[] counts = new int[NAMES.size()];
        for (Object card : pile) {
            if (card != null) {
                int at = NAMES.indexOf(name(card));
                if (at < 0) {
                    others.add(name(card));
                } else {
                    counts[at]++;
                }
            }
        }
        return counts;
    }

    /** Where the first card of this name is, or -1. */
    static int find(List<Object> pile, String name) throws Throwable {
        for (int at = 0; at < pile.size(); at++) {
            if (pile.get(at) != null && name(pile.get(at)).equals(name)) {
                return at;
            }
        }
        return -1;
    }

    /** Removes one card of this name from the first pile that has one, and gives that pile. */
    static List<Object> take(String name, List<List<Object>> piles) throws Throwable {
        for (List<Object> pile : piles) {
            int at = find(pile, name);
            if (at >= 0) {
                pile.remove(at);
                return pile;
            }
        }
        return null;
    }

    static Object build(String name, Object board, Object game) throws Throwable {
        ClassLoader classes = game.getClass().getClassLoader();
        String title = Character.toUpperCase(name.charAt(0)) + name.substring(1);
        if (WILD.contains(name)) {
            Class<?> type = classes.loadClass("model.card.wild." + title);
            return Reflect.create(type, "Marble" + title, TEXT, board, game);
        }
        if (PLAIN.contains(name)) {
            Class<?> type = classes.loadClass("model.card.standard.Standard");
            return Reflect.create(type, title, TEXT, NAMES.indexOf(name) + 1, "SPADE", board, game);
        }
        Class<?> type = classes.loadClass("model.card.standard." + title);
        return Reflect.create(type, title, TEXT, "SPADE", board, game);
    }

    /** The pool in its order: "6 ace", "10 two" and so on. */
    static List<String> runs(List<Object> pool) throws Throwable {
        List<String> runs = new ArrayList<>();
        int length = 0;
        for (int at = 0; at < pool.size(); at++) {
            String name = name(pool.get(at));
            length++;
            if (at + 1 == pool.size() || !name.equals(name(pool.get(at + 1)))) {
                runs.add(length + " " + name);
                length = 0;
            }
        }
        return runs;
    }

    /** Fair readers agree on a description only up to its first comma, and not on its quotes. */
    static String inFull(Object card) throws Throwable {
        String face = name(card);
        if (!WILD.contains(face)) {
            Enum<?> suit = Reflect.get(card, "suit");
            face += " " + Reflect.<Object>get(card, "rank") + " " + (suit == null ? null : suit.name());
        }
        String description = String.valueOf(Reflect.<Object>get(card, "description"));
        return face + " | " + Reflect.<Object>get(card, "name") + " | "
                + description.split(",", -1)[0].replace("\"", "");
    }
}

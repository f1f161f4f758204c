import java.util.ArrayList;
import java.util.List;
import referee.Reflect;

/**
 * Reads where the cards are from the skeleton's fields, so that no getter can spoil the state.
 *
 * <p>An array may be null, or longer or shorter than its count. Empty slots are passed over.
 */
final class HeldCards {
    private HeldCards() {
    }

    static Integer number(Object card) throws Throwable {
        if (card == null) {
            return null;
        }
        boolean hasField = !(card instanceof SoundCard) && Reflect.has(card, "number");
        return hasField ? Reflect.get(card, "number") : Reflect.call(card, "getNumber");
    }

    static List<Integer> hand(Object player) throws Throwable {
        return player == null ? List.of() : first(Reflect.get(player, "hand"), Reflect.get(player, "handCount"));
    }

    static List<Integer> pile(Object player) throws Throwable {
        return player == null ? List.of() : first(Reflect.get(player, "pile"), Integer.MAX_VALUE);
    }

    static List<List<Integer>> stacks(Object table) throws Throwable {
        Object[][] stacks = table == null ? null : Reflect.get(table, "stacks");
        int[] counts = table == null ? null : Reflect.get(table, "stacksCount");
        List<List<Integer>> rows = new ArrayList<>();
        for (int at = 0; stacks != null && at < stacks.length; at++) {
            rows.add(first(stacks[at], counts != null && at < counts.length ? counts[at] : 0));
        }
        return rows;
    }

    /** A copy, since a table may reorder its array during a round. */
    static List<Object> seats(Object table) throws Throwable {
        Object[] players = Reflect.get(table, "players");
        List<Object> seats = new ArrayList<>();
        for (int at = 0; players != null && at < players.length; at++) {
            seats.add(players[at]);
        }
        return seats;
    }

    static List<Integer> all(Object table, Iterable<Object> players) throws Throwable {
        List<Integer> cards = new ArrayList<>();
        for (List<Integer> stack : stacks(table)) {
            cards.addAll(stack);
        }
        for (Object player : players) {
            cards.addAll(hand(player));
            cards.addAll(pile(player));
        }
        return cards;
    }

    private static List<Integer> first(Object[] slots, int count) throws Throwable {
        List<Integer> cards = new ArrayList<>();
        for (int at = 0; slots != null && at < Math.min(count, slots.length); at++) {
            if (slots[at] != null) {
                cards.add(number(slots[at]));
            }
        }
        return cards;
    }
}

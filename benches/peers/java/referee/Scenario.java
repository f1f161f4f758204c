package referee;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * What the generated JUnit tests play Jackaroo through. Values are compared as text.
 *
 * <p>As in any JUnit suite, all tests share one copy of the student's classes.
 */
public final class Scenario {
    private static final List<String> ARRANGES_CARDS = List.of("new", "set_hands", "set_pool");

    private final Adapter adapter;
    private Object result;
    private Exception thrown;
    private Map<String, Object> state = Map.of();

    public Scenario(Adapter adapter) {
        this.adapter = adapter;
        adapter.attach(Scenario.class.getClassLoader(), "engine.Game", Map.of(), new Terminal(new Replies()),
                new Operations(null));
    }

    /** Makes a call that may be refused. Either way, no marble or card may vanish or double. */
    public void attempt(String op, Object... args) throws Throwable {
        result = null;
        thrown = null;
        try {
            result = adapter.call(op, Arrays.asList(args));
        } catch (Exception refusal) {
            thrown = refusal;
        }
        Object copies = state.get("copies");
        state = adapter.state();
        if (copies != null && !ARRANGES_CARDS.contains(op) && !copies.equals(state.get("copies"))) {
            throw new AssertionError(op + " changed the number of cards");
        }
        if (state.get("board") instanceof Collection<?> out && state.get("home") instanceof List<?> home) {
            requireFourEach(out, home);
        }
    }

    private static void requireFourEach(Collection<?> out, List<?> home) {
        int[] counts = new int[home.size()];
        for (Object place : out) {
            counts[place.toString().charAt(0) - 'A']++;
        }
        for (int seat = 0; seat < counts.length; seat++) {
            if (!home.get(seat).equals(4 - counts[seat])) {
                throw new AssertionError("a marble vanished or doubled");
            }
        }
    }

    public boolean accepted() {
        return thrown == null;
    }

    /** Whether the call threw the exception of this simple name, or a subclass of it. */
    public boolean threw(String name) {
        Class<?> type = thrown == null ? null : thrown.getClass();
        while (type != null && !type.getSimpleName().equals(name)) {
            type = type.getSuperclass();
        }
        return type != null;
    }

    public boolean returned(String expected, boolean ordered) {
        return text(Values.plain(result), ordered).equals(expected);
    }

    public boolean has(String field, String expected, boolean ordered) {
        return text(Values.plain(state.get(field)), ordered).equals(expected);
    }

    /** The only lists within a list are hands, whose order never counts. */
    private static String text(Object value, boolean ordered) {
        if (!(value instanceof List<?> items)) {
            return String.valueOf(value);
        }
        List<String> texts = new ArrayList<>();
        for (Object item : items) {
            texts.add(text(item, false));
        }
        if (!ordered) {
            Collections.sort(texts);
        }
        return texts.toString();
    }
}

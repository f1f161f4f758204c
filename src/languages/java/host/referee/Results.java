package referee;

import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * Copies what the student's code returns into JSON values, with a tag on what JSON lacks.
 *
 * <p>It knows nothing of the declared type. A tagged value has the object's text as well, since
 * the game may have declared it as text.
 */
final class Results {
    /** Records that are nested deeper than this, as in a long chain, are described only by their text. */
    private static final int MAX_RECORD_DEPTH = 16;

    /** The records that the value being described is part of. */
    private final List<Object> within = new ArrayList<>();

    private Results() {
    }

    static Object describe(Object value) throws ReflectiveOperationException {
        return Values.isSimple(value) ? value : new Results().copy(value);
    }

    private Object copy(Object value) throws ReflectiveOperationException {
        if (Values.isSimple(value)) {
            return value;
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        if (value instanceof Character) {
            return value.toString();
        }
        if (value instanceof Map<?, ?> map) {
            return map(map);
        }
        if (value instanceof Collection || value.getClass().isArray()) {
            return each(Values.items(value));
        }
        if (value instanceof Iterable) {
            try {
                return each(Values.items(value));
            } catch (RuntimeException | StackOverflowError unfinished) {
                // A class of the student's own design need not have a working iterator.
                return tagged("object", value);
            }
        }
        return value instanceof CharSequence && value.getClass().getModule().isNamed() ? value.toString() : other(value);
    }

    private List<Object> each(List<Object> items) throws ReflectiveOperationException {
        for (int at = 0; at < items.size(); at++) {
            items.set(at, copy(items.get(at)));
        }
        return items;
    }

    /** A JSON object if each key can be one of its keys, and otherwise a list of pairs. */
    private Object map(Map<?, ?> map) throws ReflectiveOperationException {
        Map<Object, Object> entries = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            Object key = copy(entry.getKey());
            if (key == null || !Values.isSimple(key) || key.equals(Tagged.KEY)) {
                return pairs(map);
            }
            entries.put(key, copy(entry.getValue()));
        }
        return entries;
    }

    private Object pairs(Map<?, ?> map) throws ReflectiveOperationException {
        List<Object> pairs = new ArrayList<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            pairs.add(each(Arrays.asList(entry.getKey(), entry.getValue())));
        }
        return Map.of(Tagged.KEY, "map", "items", pairs);
    }

    private Object other(Object value) throws ReflectiveOperationException {
        if (value instanceof Double || value instanceof Float || value instanceof BigDecimal) {
            Map<String, Object> described = tagged("float", value);
            // By way of its text, 0.1f is 0.1 and not 0.10000000149.
            double number = Double.parseDouble(value.toString());
            if (Double.isFinite(number)) {
                described.put("value", number);
            }
            return described;
        }
        List<Object> held = held(value);
        if (held != null) {
            return withItems("optional", value, held);
        }
        if (value instanceof Map.Entry<?, ?> entry) {
            return record(value, Arrays.asList(entry.getKey(), entry.getValue()));
        }
        if (value instanceof Record) {
            List<Object> fields = new ArrayList<>();
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                Field field = Members.of(value.getClass()).field(component.getName());
                if (field == null) {
                    return tagged("object", value);
                }
                fields.add(field.get(value));
            }
            return record(value, fields);
        }
        return tagged("object", value);
    }

    /** What an optional holds, as a list of one item or none. Null for anything else. */
    private static List<Object> held(Object value) {
        Object item;
        if (value instanceof Optional<?> optional) {
            item = optional.orElse(null);
        } else if (value instanceof OptionalInt optional) {
            item = optional.isPresent() ? optional.getAsInt() : null;
        } else if (value instanceof OptionalLong optional) {
            item = optional.isPresent() ? optional.getAsLong() : null;
        } else if (value instanceof OptionalDouble optional) {
            item = optional.isPresent() ? optional.getAsDouble() : null;
        } else {
            return null;
        }
        return item == null ? List.of() : Arrays.asList(item);
    }

    private Object record(Object value, List<Object> fields) throws ReflectiveOperationException {
        boolean mayOpen = within.size() < MAX_RECORD_DEPTH;
        for (Object outer : within) {
            mayOpen &= outer != value;
        }
        if (!mayOpen) {
            return tagged("object", value);
        }
        within.add(value);
        try {
            return withItems("record", value, fields);
        } finally {
            within.remove(within.size() - 1);
        }
    }

    private Object withItems(String kind, Object value, List<Object> items) throws ReflectiveOperationException {
        Map<String, Object> described = tagged(kind, value);
        described.put("items", each(items));
        return described;
    }

    private static Map<String, Object> tagged(String kind, Object value) {
        Map<String, Object> described = new LinkedHashMap<>();
        described.put(Tagged.KEY, kind);
        if (kind.equals("object") || kind.equals("record")) {
            String name = value.getClass().getSimpleName();
            described.put("class", name.isEmpty() ? value.getClass().getName() : name);
        }
        String text = text(value);
        if (text != null) {
            described.put("text", text);
        }
        return described;
    }

    /** Null if toString fails, which is no fault unless the game asks for the text. */
    private static String text(Object value) {
        try {
            return value.toString();
        } catch (OutOfMemoryError full) {
            throw full;
        } catch (Throwable broken) {
            return null;
        }
    }
}

package referee;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Converts between the protocol's values and a student's. */
public final class Values {
    private static final Map<String, String> CAMEL_CASE = new ConcurrentHashMap<>();

    private Values() {
    }

    static String camelCase(String snakeCase) {
        String name = CAMEL_CASE.get(snakeCase);
        if (name == null) {
            name = spellInCamelCase(snakeCase);
            CAMEL_CASE.put(snakeCase, name);
        }
        return name;
    }

    private static String spellInCamelCase(String snakeCase) {
        StringBuilder name = new StringBuilder();
        for (int at = 0; at < snakeCase.length(); at++) {
            char next = snakeCase.charAt(at);
            if (next != '_') {
                name.append(at > 0 && snakeCase.charAt(at - 1) == '_' ? Character.toUpperCase(next) : next);
            }
        }
        return name.toString();
    }

    static String snakeCase(String camelCase) {
        StringBuilder name = new StringBuilder();
        for (int at = 0; at < camelCase.length(); at++) {
            boolean startsWord = at > 0 && Character.isUpperCase(camelCase.charAt(at))
                    && (!Character.isUpperCase(camelCase.charAt(at - 1))
                            || at + 1 < camelCase.length() && Character.isLowerCase(camelCase.charAt(at + 1)));
            name.append(startsWord ? "_" : "").append(Character.toLowerCase(camelCase.charAt(at)));
        }
        return name.toString();
    }

    /** Whether JSON has it as it is. */
    static boolean isSimple(Object value) {
        return value == null || value instanceof String || value instanceof Integer || value instanceof Boolean
                || value instanceof Long || value instanceof Short || value instanceof Byte;
    }

    /** The value as nulls, Booleans, whole numbers, Strings, Lists and Maps. */
    public static Object plain(Object value) {
        if (isSimple(value)) {
            return value;
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> entries = new LinkedHashMap<>();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                entries.put(plain(entry.getKey()), plain(entry.getValue()));
            }
            return entries;
        }
        List<Object> items = items(value);
        if (items == null) {
            return value.toString();
        }
        for (int at = 0; at < items.size(); at++) {
            items.set(at, plain(items.get(at)));
        }
        return items;
    }

    /** A copy of an array or an Iterable; null for anything else. */
    public static List<Object> items(Object value) {
        if (value instanceof Object[] array) {
            return new ArrayList<>(Arrays.asList(array));
        }
        List<Object> items = new ArrayList<>();
        if (value instanceof Iterable<?> iterable) {
            for (Object item : iterable) {
                items.add(item);
            }
        } else if (value != null && value.getClass().isArray()) {
            for (int at = 0; at < Array.getLength(value); at++) {
                items.add(Array.get(value, at));
            }
        } else {
            return null;
        }
        return items;
    }

    /** Rows in scenario notation: a null or a blank is ".", and an enum constant its first letter. */
    public static Object grid(Object value) {
        List<Object> rows = items(value);
        for (int at = 0; rows != null && at < rows.size(); at++) {
            if (rows.get(at) instanceof Enum<?>[] constants) {
                rows.set(at, initials(constants));
                continue;
            }
            List<Object> cells = items(rows.get(at));
            if (cells != null) {
                StringBuilder row = new StringBuilder();
                for (Object cell : cells) {
                    String text = cell instanceof Enum<?> constant
                            ? constant.name().substring(0, 1)
                            : cell == null ? "" : cell.toString().trim();
                    row.append(row.length() == 0 ? "" : " ").append(text.isEmpty() ? "." : text);
                }
                rows.set(at, row.toString());
            }
        }
        return rows == null ? value : rows;
    }

    /** A quick way to the row of the most common kind of grid. */
    private static String initials(Enum<?>[] cells) {
        char[] row = new char[2 * cells.length];
        for (int at = 0; at < cells.length; at++) {
            row[2 * at] = cells[at] == null ? '.' : cells[at].name().charAt(0);
            row[2 * at + 1] = ' ';
        }
        return new String(row, 0, Math.max(0, row.length - 1));
    }
}

package referee;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Just enough JSON for the protocol. It reads only what referee writes, so it checks little. */
final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    /** Gives null, a Boolean, an Integer, a String, a List or a Map. */
    static Object read(String text) {
        return new Json(text).value();
    }

    @SuppressWarnings("unchecked")
    static <T> T as(Object value) {
        return (T) value;
    }

    private Object value() {
        int start = at++;
        switch (text.charAt(start)) {
            case '"':
                return string();
            case '[':
                List<Object> list = new ArrayList<>();
                while (more(']')) {
                    list.add(value());
                }
                return list;
            case '{':
                Map<Object, Object> map = new LinkedHashMap<>();
                while (more('}')) {
                    Object key = value();
                    at++;
                    map.put(key, value());
                }
                return map;
            default:
                while (",]}".indexOf(text.charAt(at)) < 0) {
                    at++;
                }
                return literal(text.substring(start, at));
        }
    }

    private static Object literal(String word) {
        return switch (word) {
            case "null" -> null;
            case "true", "false" -> Boolean.valueOf(word);
            default -> Integer.valueOf(word);
        };
    }

    private boolean more(char end) {
        char next = text.charAt(at);
        if (next == ',' || next == end) {
            at++;
        }
        return next != end;
    }

    private String string() {
        StringBuilder read = new StringBuilder();
        for (char next = text.charAt(at++); next != '"'; next = text.charAt(at++)) {
            if (next != '\\') {
                read.append(next);
            } else if (text.charAt(at) == 'u') {
                read.append((char) Integer.parseInt(text, at + 1, at + 5, 16));
                at += 5;
            } else {
                read.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(at++))));
            }
        }
        return read.toString();
    }

    /** Writes what {@link Values#plain} gives. */
    static void write(Object value, StringBuilder out) {
        if (value instanceof Map<?, ?> map) {
            String separator = "";
            out.append('{');
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                write(String.valueOf(entry.getKey()), out.append(separator));
                write(entry.getValue(), out.append(':'));
                separator = ",";
            }
            out.append('}');
        } else if (value instanceof List<?> list) {
            String separator = "";
            out.append('[');
            for (Object item : list) {
                write(item, out.append(separator));
                separator = ",";
            }
            out.append(']');
        } else if (value instanceof String string) {
            quote(string, out);
        } else {
            out.append(value);
        }
    }

    private static void quote(String string, StringBuilder out) {
        out.append('"');
        for (int index = 0; index < string.length(); index++) {
            char next = string.charAt(index);
            if (next < ' ') {
                out.append(next < 0x10 ? "\\u000" : "\\u00").append(Integer.toHexString(next));
            } else {
                out.append(next == '"' || next == '\\' ? "\\" : "").append(next);
            }
        }
        out.append('"');
    }
}

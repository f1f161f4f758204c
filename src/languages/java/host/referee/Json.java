package referee;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads just enough JSON for the protocol. It is only what referee writes, so it checks little. */
final class Json {
    private static final int SAFE_INT_DIGITS = 9;

    private final byte[] text;
    private int at;

    /** Reads the object that starts there, a member at a time. */
    Json(byte[] text, int start) {
        this.text = text;
        at = start;
    }

    /** The next member's value: null, a Boolean, a Number, a String, a List, a Map or a Tagged. */
    Object member() {
        while (text[at] != ':') {
            at++;
        }
        at++;
        return value();
    }

    /** The same for a list that may be left out at the end of the object. */
    List<String> optionalList() {
        return text[at] == '}' ? List.of() : as(member());
    }

    @SuppressWarnings("unchecked")
    static <T> T as(Object value) {
        return (T) value;
    }

    private Object value() {
        switch (text[at++]) {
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
                return map.containsKey(Tagged.KEY) ? Tagged.of(map) : map;
            case 'n':
                at += "ull".length();
                return null;
            case 't':
                at += "rue".length();
                return Boolean.TRUE;
            case 'f':
                at += "alse".length();
                return Boolean.FALSE;
            default:
                return number(at - 1);
        }
    }

    private Number number(int start) {
        boolean isWhole = true;
        int small = 0;
        for (at = text[start] == '-' ? start + 1 : start; text[at] != ',' && text[at] != ']' && text[at] != '}'; at++) {
            isWhole &= text[at] >= '0' && text[at] <= '9';
            small = 10 * small + text[at] - '0';
        }
        if (isWhole && at - start <= SAFE_INT_DIGITS) {
            return text[start] == '-' ? -small : small;
        }
        String number = slice(start, at);
        if (!isWhole) {
            return Double.valueOf(number);
        }
        BigInteger whole = new BigInteger(number);
        if (whole.bitLength() < Integer.SIZE) {
            return whole.intValue();
        }
        return whole.bitLength() < Long.SIZE ? (Number) whole.longValue() : whole;
    }

    private boolean more(char end) {
        byte next = text[at];
        if (next == ',' || next == end) {
            at++;
        }
        return next != end;
    }

    private String slice(int start, int end) {
        return new String(text, start, end - start, StandardCharsets.UTF_8);
    }

    /** The text up to the next quote or backslash, which it passes. */
    private String stretch() {
        int start = at;
        while (text[at] != '"' && text[at] != '\\') {
            at++;
        }
        return slice(start, at++);
    }

    private String string() {
        String first = stretch();
        if (text[at - 1] == '"') {
            return first;
        }
        StringBuilder read = new StringBuilder(first);
        while (text[at - 1] != '"') {
            if (text[at] == 'u') {
                read.append((char) Integer.parseInt(slice(at + 1, at + 5), 16));
                at += 5;
            } else {
                read.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text[at++])));
            }
            read.append(stretch());
        }
        return read.toString();
    }
}

package referee;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Writes lines of JSON to the real standard output, whatever System.out is. */
final class Replies {
    private static final int USUAL_ROOM = 8192;

    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    // In a JVM that lives for a fraction of a second, a StringBuilder costs several times as much.
    private byte[] line = new byte[USUAL_ROOM];
    private int length;

    /** Its values are what {@link Results#describe} gives. */
    void send(Map<String, Object> reply) throws IOException {
        length = 0;
        write(reply);
        put('\n');
        out.write(line, 0, length);
        if (line.length > USUAL_ROOM) {
            line = new byte[USUAL_ROOM];
        }
    }

    private void write(Object value) {
        if (value instanceof String string) {
            quote(string);
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            word(String.valueOf(value));
        } else if (value instanceof List<?> list) {
            put('[');
            for (int at = 0; at < list.size(); at++) {
                separate('[');
                write(list.get(at));
            }
            put(']');
        } else {
            put('{');
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                separate('{');
                quote(String.valueOf(entry.getKey()));
                put(':');
                write(entry.getValue());
            }
            put('}');
        }
    }

    private void separate(char opening) {
        if (line[length - 1] != opening) {
            put(',');
        }
    }

    private void quote(String string) {
        put('"');
        for (byte next : string.getBytes(StandardCharsets.UTF_8)) {
            if (next >= 0 && next < ' ') {
                word((next < 0x10 ? "\\u000" : "\\u00") + Integer.toHexString(next));
            } else {
                if (next == '"' || next == '\\') {
                    put('\\');
                }
                put(next);
            }
        }
        put('"');
    }

    private void word(String ascii) {
        for (int at = 0; at < ascii.length(); at++) {
            put(ascii.charAt(at));
        }
    }

    private void put(int next) {
        if (length == line.length) {
            line = Arrays.copyOf(line, 2 * length);
        }
        line[length++] = (byte) next;
    }
}

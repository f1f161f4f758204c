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
    private static final int USUAL_ROOM = 1 << 15;
    /** The most bytes that one character takes, as an escape. */
    private static final int LONGEST_CHARACTER = 6;

    /**
     * Whether replies wait for {@link #flush}, since a write for each costs more than most calls.
     * Code that can end the JVM would take them with it, and its crash would be laid to an earlier call.
     */
    boolean mayWait;
    /** How many have been sent. */
    volatile long count;

    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    // In a JVM that lives for a fraction of a second, a StringBuilder costs several times as much.
    private byte[] lines = new byte[USUAL_ROOM];
    private int length;

    synchronized void send(Reply reply) throws IOException {
        word("{\"id\":");
        number(reply.id);
        if (reply.error() == null) {
            word(",\"ok\":");
            write(reply.ok);
        }
        if (reply.more != null) {
            members(reply.more);
        }
        word("}\n");
        count++;
        if (!mayWait || length > USUAL_ROOM / 2) {
            flush();
        }
    }

    /** Says where a call is, if it is still the one that follows so many replies. */
    synchronized void sendPlace(long after, int place) throws IOException {
        if (count == after) {
            word("{\"@at\":");
            number(place);
            word("}\n");
            flush();
        }
    }

    synchronized void flush() throws IOException {
        if (length > 0) {
            out.write(lines, 0, length);
            length = 0;
            if (lines.length > USUAL_ROOM) {
                lines = new byte[USUAL_ROOM];
            }
        }
    }

    private void write(Object value) {
        if (value instanceof String string) {
            quote(string);
        } else if (value instanceof Integer whole) {
            number(whole);
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            word(String.valueOf(value));
        } else if (value instanceof List<?> list) {
            put('[');
            for (int at = 0, size = list.size(); at < size; at++) {
                if (at > 0) {
                    put(',');
                }
                write(list.get(at));
            }
            put(']');
        } else {
            put('{');
            members((Map<?, ?>) value);
            put('}');
        }
    }

    private void members(Map<?, ?> map) {
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            if (lines[length - 1] != '{') {
                put(',');
            }
            quote(entry.getKey() instanceof String key ? key : String.valueOf(entry.getKey()));
            put(':');
            write(entry.getValue());
        }
    }

    private void number(long whole) {
        if (whole < 0) {
            put('-');
        }
        long size = Math.abs(whole);
        if (size >= 10) {
            number(size / 10);
        }
        put('0' + (int) (size % 10));
    }

    private void quote(String string) {
        byte[] text = string.getBytes(StandardCharsets.UTF_8);
        makeRoom(LONGEST_CHARACTER * text.length + 2);
        byte[] into = lines;
        int end = length;
        into[end++] = '"';
        for (byte next : text) {
            if (next >= 0 && next < ' ') {
                length = end;
                word((next < 0x10 ? "\\u000" : "\\u00") + Integer.toHexString(next));
                end = length;
            } else {
                if (next == '"' || next == '\\') {
                    into[end++] = '\\';
                }
                into[end++] = next;
            }
        }
        into[end++] = '"';
        length = end;
    }

    private void word(String ascii) {
        for (int at = 0; at < ascii.length(); at++) {
            put(ascii.charAt(at));
        }
    }

    private void put(int next) {
        makeRoom(1);
        lines[length++] = (byte) next;
    }

    private void makeRoom(int bytes) {
        if (length + bytes > lines.length) {
            lines = Arrays.copyOf(lines, 2 * length + bytes);
        }
    }
}

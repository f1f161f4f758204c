package referee;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Reads lines of JSON from the real standard input, whatever System.in is. */
final class Requests {
    private final InputStream in = new FileInputStream(FileDescriptor.in);
    private final Replies replies;
    private byte[] buffer = new byte[1 << 15];
    private int start;
    private int end;

    /** It sends what the replies hold before it waits for more input. */
    Requests(Replies replies) {
        this.replies = replies;
    }

    /** Null at the end of the input. */
    Json next() throws IOException {
        int length = 0;
        do {
            if (start + length == end && !fill()) {
                return null;
            }
        } while (buffer[start + length++] != '\n');
        start += length;
        return new Json(buffer, start - length);
    }

    private boolean fill() throws IOException {
        replies.flush();
        System.arraycopy(buffer, start, buffer, 0, end - start);
        end -= start;
        start = 0;
        if (end == buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * end);
        }
        int count = in.read(buffer, end, buffer.length - end);
        end += Math.max(count, 0);
        return count > 0;
    }
}

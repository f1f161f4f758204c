package referee;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The student's System.in and System.out. Neither touches the protocol's streams. */
final class Terminal {
    /** Keeps a reply well below the longest that referee reads. */
    private static final int MAX_PRINTED = 128 * 1024;

    private final Keyboard keyboard = new Keyboard();
    private final Screen screen;
    private final Screen errors;
    private final PrintStream out;
    private final PrintStream err;

    /** Before anything is printed, it sends what the replies hold, so that both keep their order. */
    Terminal(Replies replies) {
        screen = new Screen(replies, true);
        errors = new Screen(replies, false);
        out = new Unclosable(screen);
        err = new Unclosable(errors);
    }

    /** Starts an operation, undoing whatever the last one did to the streams. */
    void open(List<String> input, boolean isShown) {
        screen.isShown = isShown;
        errors.isShown = isShown;
        feed(input);
        screen.kept.reset();
        if (System.in != keyboard || System.out != out || System.err != err) {
            System.setIn(keyboard);
            System.setOut(out);
            System.setErr(err);
        }
    }

    void feed(List<String> lines) {
        keyboard.typed = lines.isEmpty() ? new byte[0] : (String.join("\n", lines) + "\n").getBytes(StandardCharsets.UTF_8);
        keyboard.at = 0;
        keyboard.hasRunDry = false;
    }

    /** Whether this operation has asked for more input than there was. */
    boolean hasRunDry() {
        return keyboard.hasRunDry;
    }

    int unreadLines() {
        int lines = 0;
        for (int at = keyboard.at; at < keyboard.typed.length; at++) {
            lines += keyboard.typed[at] == '\n' ? 1 : 0;
        }
        return lines;
    }

    String printed() {
        return screen.kept.size() == 0 ? "" : screen.kept.toString(StandardCharsets.UTF_8);
    }

    /** Gives one line a read, as a terminal does, so that a new Scanner for each question works. */
    private static final class Keyboard extends InputStream {
        private byte[] typed = new byte[0];
        private int at;
        private boolean hasRunDry;

        @Override
        public int read() {
            hasRunDry |= at == typed.length;
            return at < typed.length ? typed[at++] & 0xff : -1;
        }

        @Override
        public int read(byte[] into, int offset, int most) {
            hasRunDry |= at == typed.length;
            int count = 0;
            while (count < most && at < typed.length && (count == 0 || typed[at - 1] != '\n')) {
                into[offset + count++] = typed[at++];
            }
            return count == 0 && most > 0 ? -1 : count;
        }
    }

    /** Passes everything straight to standard error, so that it is there even after a hang. */
    private static final class Screen extends OutputStream {
        private final OutputStream real = new FileOutputStream(FileDescriptor.err);
        private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
        private final Replies replies;
        private final int mostKept;
        private boolean isShown = true;

        Screen(Replies replies, boolean keeps) {
            this.replies = replies;
            mostKept = keeps ? MAX_PRINTED : 0;
        }

        @Override
        public void write(int one) throws IOException {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            kept.write(bytes, offset, Math.max(0, Math.min(length, mostKept - kept.size())));
            if (isShown) {
                replies.flush();
                real.write(bytes, offset, length);
            }
        }
    }

    private static final class Unclosable extends PrintStream {
        Unclosable(OutputStream to) {
            super(to, true, StandardCharsets.UTF_8);
        }

        @Override
        public void close() {
            flush();
        }
    }
}

package referee;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** What System.exit becomes in a student's classes. It needs no security manager. */
public final class Exit extends Error {
    private static final long serialVersionUID = 1;

    /** By tag, the size of a constant after its tag. A text (tag 1) is longer by its length. */
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final int TEXT = 1;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    private static final int FIRST_CONSTANT = 10;

    private static volatile Exit latest;

    private Exit(int status) {
        super("System.exit(" + status + ")");
    }

    /** Called in place of System.exit. */
    public static void exit(int status) {
        Exit exit = new Exit(status);
        latest = exit;
        throw exit;
    }

    /** The exit since the last call, if any. An adapter calls this where exiting is allowed. */
    public static Exit take() {
        Exit exit = latest;
        latest = null;
        return exit;
    }

    /** Points a class file's references to System.exit at {@link #exit}. */
    static byte[] redirect(byte[] classFile) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(classFile);
        int count = file.getChar(FIRST_CONSTANT - 2);
        int[] starts = new int[count];
        int end = FIRST_CONSTANT;
        for (int index = 1; index < count; index++) {
            int tag = file.get(end);
            starts[index] = end;
            end += 1 + SIZES[tag] + (tag == TEXT ? file.getChar(end + 1) : 0);
            // A long or a double takes two places.
            index += SIZES[tag] == 8 ? 1 : 0;
        }
        boolean found = false;
        for (int start : starts) {
            if (start != 0 && file.get(start) == METHOD && count < Character.MAX_VALUE - 2
                    && firstText(file, starts, start + 3).equals("exit")
                    && firstText(file, starts, start + 1).equals("java/lang/System")) {
                file.putChar(start + 1, (char) (count + 1));
                found = true;
            }
        }
        if (!found) {
            return classFile;
        }
        file.putChar(FIRST_CONSTANT - 2, (char) (count + 2));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.write(classFile, 0, end);
        out.writeByte(TEXT);
        out.writeUTF("referee/Exit");
        out.writeByte(CLASS);
        out.writeChar(count);
        out.write(classFile, end, classFile.length - end);
        return bytes.toByteArray();
    }

    /** The text that is named first by the constant whose index stands at this place. */
    private static String firstText(ByteBuffer file, int[] starts, int place) {
        int text = starts[file.getChar(starts[file.getChar(place)] + 1)];
        return new String(file.array(), text + 3, file.getChar(text + 1), StandardCharsets.UTF_8);
    }
}

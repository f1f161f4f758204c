package referee;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** What System.exit becomes in a student's classes. It needs no security manager. */
public final class Exit extends Error {
    private static final long serialVersionUID = 1;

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
        Constants constants = new Constants(classFile);
        int count = constants.starts.length;
        int end = constants.end;
        boolean found = false;
        for (int index = 1; index < count && count < Character.MAX_VALUE - 2; index++) {
            int start = constants.starts[index];
            if (start != 0 && classFile[start] == Constants.METHOD && constants.name(index).equals("exit")
                    && constants.owner(index).equals("java/lang/System")) {
                constants.file.putChar(start + 1, (char) (count + 1));
                found = true;
            }
        }
        if (!found) {
            return classFile;
        }
        constants.file.putChar(Constants.COUNT, (char) (count + 2));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.write(classFile, 0, end);
        out.writeByte(Constants.TEXT);
        out.writeUTF("referee/Exit");
        out.writeByte(Constants.CLASS);
        out.writeChar(count);
        out.write(classFile, end, classFile.length - end);
        return bytes.toByteArray();
    }
}

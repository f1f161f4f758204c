package referee;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** The constant pool of a class file that javac wrote. */
final class Constants {
    static final int TEXT = 1;
    static final int CLASS = 7;
    static final int METHOD = 10;
    /** Where in the file the number of constants stands. */
    static final int COUNT = 8;

    /** By tag, the size of a constant after its tag. A text is longer by its length. */
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    final ByteBuffer file;
    /** Where each constant starts, or 0 if there is none with that index. */
    final int[] starts;
    final int end;

    Constants(byte[] classFile) {
        file = ByteBuffer.wrap(classFile);
        starts = new int[file.getChar(COUNT)];
        int at = COUNT + 2;
        for (int index = 1; index < starts.length; index++) {
            int tag = classFile[at];
            starts[index] = at;
            at += 1 + SIZES[tag] + (tag == TEXT ? file.getChar(at + 1) : 0);
            // A long or a double takes two places.
            index += SIZES[tag] == 8 ? 1 : 0;
        }
        end = at;
    }

    String text(int index) {
        return new String(file.array(), starts[index] + 3, first(index), StandardCharsets.UTF_8);
    }

    String className(int index) {
        return text(first(index));
    }

    /** The class in a reference to a field or a method. */
    String owner(int reference) {
        return className(first(reference));
    }

    String name(int reference) {
        return text(first(second(reference)));
    }

    String descriptor(int reference) {
        return text(second(second(reference)));
    }

    private int first(int index) {
        return file.getChar(starts[index] + 1);
    }

    private int second(int index) {
        return file.getChar(starts[index] + 3);
    }
}

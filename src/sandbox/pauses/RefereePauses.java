import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.concurrent.TimeUnit;

/**
 * An agent that makes a program's sleeps ask referee first, while it has only one thread.
 * linux/sleeps.rs describes the question.
 */
public final class RefereePauses implements ClassFileTransformer {
    private static final long QUESTION = 0xFEE00L << 32;
    /** The size of a constant after its tag, by that tag. A text's is that of its length. */
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10, NAME_AND_TYPE = 12;
    private static final byte INVOKE_VIRTUAL = (byte) 0xB6, INVOKE_STATIC = (byte) 0xB8;

    private RefereePauses() {}

    public static void premain(String options, Instrumentation instrumentation) {
        instrumentation.addTransformer(new RefereePauses());
    }

    public static void sleep(long milliseconds) throws InterruptedException {
        if (!isOver(milliseconds)) {
            Thread.sleep(milliseconds);
        }
    }

    public static void sleep(TimeUnit unit, long amount) throws InterruptedException {
        if (!isOver(unit.toMillis(amount))) {
            unit.sleep(amount);
        }
    }

    private static boolean isOver(long milliseconds) {
        boolean isAlone = Thread.activeCount() == 1 && !Thread.currentThread().isInterrupted();
        if (!isAlone || milliseconds < 1 || milliseconds > Integer.MAX_VALUE) {
            return false;
        }
        try (RandomAccessFile file = new RandomAccessFile("/dev/null", "r")) {
            return file.getChannel().read(ByteBuffer.allocate(1), QUESTION + milliseconds) == 1;
        } catch (IOException | SecurityException e) {
            return false;
        }
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        // The JDK's own classes, and those of a module, cannot see this one.
        boolean isTheProgram = loader == ClassLoader.getSystemClassLoader() && !name.startsWith("com/sun/")
                && !name.startsWith("jdk/") && System.getProperty("jdk.module.path") == null;
        try {
            return isTheProgram ? redirect(ByteBuffer.wrap(bytes.clone())) : null;
        } catch (IOException e) {
            return null;
        }
    }

    /** The class with its sleeps sent here, or null if it has none. */
    private static byte[] redirect(ByteBuffer file) throws IOException {
        int count = file.getChar(8);
        int[] places = new int[count];
        int end = 10;
        for (int index = 1; index < count; index++) {
            int tag = file.get(end);
            places[index] = end + 1;
            end += 1 + SIZES[tag] + (tag == TEXT ? file.getChar(end + 1) : 0);
            index += tag == LONG || tag == DOUBLE ? 1 : 0;
        }
        int sleep = 0;
        for (int index = 1; index < count; index++) {
            int at = places[index];
            if (at == 0 || file.get(at - 1) != METHOD) {
                continue;
            }
            int method = places[file.getChar(at + 2)];
            if (!text(file, places, method).equals("sleep") || !text(file, places, method + 2).equals("(J)V")) {
                continue;
            }
            sleep = file.getChar(method);
            String owner = text(file, places, places[file.getChar(at)]);
            if (owner.equals("java/lang/Thread")) {
                file.putChar(at, (char) (count + 1));
            } else if (owner.equals("java/util/concurrent/TimeUnit") && index < 256) {
                makeStatic(file, places, end, index, count + 4);
            }
        }
        if (sleep == 0 || count + 5 > Character.MAX_VALUE) {
            return null;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.write(file.putChar(8, (char) (count + 5)).array(), 0, end);
        out.write(TEXT);
        out.writeUTF(RefereePauses.class.getName());
        out.write(CLASS);
        out.writeShort(count);
        out.write(TEXT);
        out.writeUTF("(Ljava/util/concurrent/TimeUnit;J)V");
        out.write(NAME_AND_TYPE);
        out.writeInt(sleep << 16 | count + 2);
        out.write(METHOD);
        out.writeInt(count + 1 << 16 | count + 3);
        out.write(file.array(), end, file.limit() - end);
        return bytes.toByteArray();
    }

    /** The text whose index stands at this place. */
    private static String text(ByteBuffer file, int[] places, int place) {
        int at = places[file.getChar(place)];
        return new String(file.array(), at + 2, file.getChar(at), StandardCharsets.UTF_8);
    }

    /**
     * Turns each virtual call of one method into a static call of another. An index below 256 starts
     * with a zero, which as an instruction javac never writes, so no operand looks like such a call.
     */
    private static void makeStatic(ByteBuffer file, int[] places, int afterConstants, int from, int to) {
        int at = afterConstants + 8 + 2 * file.getChar(afterConstants + 6);
        // The fields, and then the methods.
        for (int table = 0; table < 2; table++) {
            int members = file.getChar(at);
            for (at += 2; members > 0; members--) {
                int attributes = file.getChar(at + 6);
                for (at += 8; attributes > 0; attributes--, at += 6 + file.getInt(at + 2)) {
                    int length = text(file, places, at).equals("Code") ? file.getInt(at + 10) : 0;
                    for (int code = at + 14; code + 2 < at + 14 + length; code++) {
                        if (file.get(code) == INVOKE_VIRTUAL && file.getChar(code + 1) == from) {
                            file.put(code, INVOKE_STATIC).putChar(code + 1, (char) to);
                        }
                    }
                }
            }
        }
    }
}

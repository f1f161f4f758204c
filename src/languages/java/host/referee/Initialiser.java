package referee;

import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Reads from a class file what setting up its static fields involves. It runs none of it. */
final class Initialiser {
    /** Methods that have no effect but their result, and that call no code of a student's. */
    private static final Set<String> HARMLESS = Set.of(
            "java/lang/Object.<init>()V",
            "java/lang/Enum.<init>(Ljava/lang/String;I)V",
            "java/lang/Integer.valueOf(I)Ljava/lang/Integer;",
            "java/lang/String.length()I",
            "java/util/ArrayList.<init>()V",
            "java/util/ArrayList.<init>(I)V",
            "java/util/Random.<init>()V",
            "java/util/List.of",
            "java/util/regex/Pattern.compile(Ljava/lang/String;)Ljava/util/regex/Pattern;",
            "java/nio/file/Path.of(Ljava/lang/String;[Ljava/lang/String;)Ljava/nio/file/Path;");
    private static final int SYNTHETIC = 0x1000;
    /** A subclass may have put other code in the place of a method that is called so. */
    private static final int INVOKE_VIRTUAL = 182;

    private final Constants constants;
    private final ByteBuffer file;
    private final String own;
    private final boolean isSynthetic;
    private final Set<String> fields = new HashSet<>();
    /** Where the code of each method starts, by name and descriptor. */
    private final Map<String, Integer> code = new HashMap<>();
    private boolean hasVariables;

    Initialiser(byte[] classFile) {
        constants = new Constants(classFile);
        file = constants.file.position(constants.end);
        isSynthetic = (file.getChar() & SYNTHETIC) != 0;
        own = constants.className(file.getChar());
        file.getChar();
        skip(2 * file.getChar());
        for (int left = file.getChar(); left > 0; left--) {
            int access = file.getChar();
            fields.add(constants.text(file.getChar()));
            file.getChar();
            boolean isConstant = attribute("ConstantValue") > 0 && Modifier.isFinal(access);
            hasVariables |= Modifier.isStatic(access) && !isConstant;
        }
        for (int left = file.getChar(); left > 0; left--) {
            file.getChar();
            code.put(constants.text(file.getChar()) + constants.text(file.getChar()), attribute("Code"));
        }
    }

    private void skip(int bytes) {
        file.position(file.position() + bytes);
    }

    /** Passes a member's attributes. Gives where this one's contents start, or 0. */
    private int attribute(String name) {
        int found = 0;
        for (int left = file.getChar(); left > 0; left--) {
            boolean isIt = constants.text(file.getChar()).equals(name);
            int length = file.getInt();
            found = isIt ? file.position() : found;
            skip(length);
        }
        return found;
    }

    /** Whether a static field can change. javac's own tables for switches cannot. */
    boolean hasState() {
        return hasVariables && !isSynthetic;
    }

    /** Whether it gives the same fields whenever it runs, and does nothing else. */
    boolean isInert() {
        return isSynthetic || !code.containsKey("<clinit>()V") || isInert("<clinit>()V", new HashSet<>());
    }

    private boolean isInert(String method, Set<String> seen) {
        int start = code.getOrDefault(method, 0);
        if (start == 0 || !seen.add(method)) {
            return start != 0;
        }
        int end = start + 8 + file.getInt(start + 4);
        for (int at = start + 8; at < end;) {
            int opcode = file.get(at) & 0xff;
            if (length(opcode) == 0 || !reachesNothing(opcode, at + 1, seen)) {
                return false;
            }
            at += length(opcode);
        }
        return true;
    }

    private boolean reachesNothing(int opcode, int operand, Set<String> seen) {
        if (opcode < 178 || opcode > 184) {
            return true;
        }
        int member = file.getChar(operand);
        String owner = constants.owner(member);
        String name = constants.name(member);
        if (opcode <= 181) {
            return owner.equals(own) && fields.contains(name);
        }
        String method = name + constants.descriptor(member);
        return owner.equals(own)
                ? opcode != INVOKE_VIRTUAL && isInert(method, seen)
                : HARMLESS.contains(owner + "." + name) || HARMLESS.contains(owner + "." + method);
    }

    /** An instruction's length. 0 for a jump, a call through an interface, and anything rare. */
    private static int length(int opcode) {
        return switch (opcode) {
            // bipush, ldc, loads, stores, newarray
            case 16, 18, 21, 22, 23, 24, 25, 54, 55, 56, 57, 58, 188 -> 2;
            // sipush, wide ldc, fields, calls, new, anewarray
            case 17, 19, 20, 178, 179, 180, 181, 182, 183, 184, 187, 189 -> 3;
            // multianewarray
            case 197 -> 4;
            // areturn, return
            case 176, 177 -> 1;
            // constants, array elements, the stack and arithmetic
            default -> opcode <= 131 ? 1 : 0;
        };
    }
}

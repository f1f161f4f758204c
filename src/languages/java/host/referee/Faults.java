package referee;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns what a student's code throws into the protocol's error. */
final class Faults {
    /** The kinds that are no refusal of a call, and end the scenario. */
    static final List<String> FATAL = List.of("@crash", "@memory", "@class");

    private static final int MAX_FRAMES = 6;
    private static final int MAX_MESSAGE_LEN = 1000;

    private final List<String> kinds;
    private final ClassPath classPath;

    Faults(List<String> kinds, ClassPath classPath) {
        this.kinds = kinds;
        this.classPath = classPath;
    }

    /** The keys of a reply. */
    Map<String, Object> describe(Throwable thrown) {
        Map<String, Object> reply = new LinkedHashMap<>();
        Throwable cause = thrown.getCause();
        if (cause != null && (thrown instanceof ExceptionInInitializerError
                || cause instanceof ClassNotFoundException)) {
            thrown = cause;
        }
        reply.put("error", kind(thrown));
        reply.put("message", message(thrown));
        reply.put("class", thrown.getClass().getName());
        String trace = trace(thrown);
        if (!trace.isEmpty()) {
            reply.put("trace", trace);
        }
        return reply;
    }

    /** A subclass counts: handouts name IndexOutOfBoundsException, and arrays throw its child. */
    private String kind(Throwable thrown) {
        if (thrown instanceof OutOfMemoryError) {
            return "@memory";
        }
        if (thrown instanceof Exit || thrown instanceof StackOverflowError) {
            return "@crash";
        }
        if (thrown instanceof ClassNotFoundException) {
            return "@class";
        }
        if (thrown instanceof Reflect.Missing || thrown instanceof LinkageError) {
            return "@member";
        }
        for (Class<?> type = thrown.getClass(); type != null; type = type.getSuperclass()) {
            if (kinds.contains(snakeCase(type))) {
                return snakeCase(type);
            }
        }
        return snakeCase(thrown.getClass());
    }

    private static String snakeCase(Class<?> type) {
        String name = type.getSimpleName();
        int end = name.length() - (name.endsWith("Exception") && name.length() > 9 ? 9 : 0);
        return Values.snakeCase(name.substring(0, end));
    }

    private static String message(Throwable thrown) {
        if (thrown instanceof StackOverflowError) {
            return "the stack overflowed: does a method call itself without end?";
        }
        String message;
        try {
            message = thrown.getMessage();
        } catch (RuntimeException | Error broken) {
            message = null;
        }
        if (message == null) {
            return "";
        }
        message = message.substring(0, Math.min(message.length(), MAX_MESSAGE_LEN));
        if (thrown instanceof Exit) {
            return "the code called " + message;
        }
        return thrown instanceof LinkageError ? thrown.getClass().getSimpleName() + ": " + message : message;
    }

    /** Only the student's own lines. */
    private String trace(Throwable thrown) {
        StringBuilder trace = new StringBuilder();
        int frames = 0;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            String type = frame.getClassName();
            if (frames < MAX_FRAMES && classPath.isStudents(type)) {
                String line = "at " + type.substring(type.lastIndexOf('.') + 1) + "." + frame.getMethodName()
                        + "(" + frame.getFileName() + ":" + frame.getLineNumber() + ")\n";
                if (trace.indexOf(line) < 0) {
                    trace.append(line);
                    frames++;
                }
            }
        }
        return trace.toString();
    }
}

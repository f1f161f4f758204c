package referee;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * Reaches a student's members by name, whatever their visibility.
 *
 * <p>A target is an object, or a Class for static members. What the student's code throws comes
 * out unwrapped.
 */
public final class Reflect {
    /** The submission lacks a member that the assignment requires. */
    public static final class Missing extends Error {
        private static final long serialVersionUID = 1;

        /** The message completes a sentence such as "Board has no field track". */
        public Missing(String message) {
            super(message);
        }
    }

    private Reflect() {
    }

    private static Class<?> classOf(Object target) {
        return target instanceof Class<?> type ? type : target.getClass();
    }

    private static Field findField(Object target, String name) {
        return Members.of(classOf(target)).field(name);
    }

    private static Field field(Object target, String name) {
        Field field = findField(target, name);
        if (field == null) {
            throw new Missing(classOf(target).getSimpleName() + " has no field " + name);
        }
        return field;
    }

    /** Whether there is a field of this name. */
    public static boolean has(Object target, String name) {
        return findField(target, name) != null;
    }

    /** Reads a field, as whatever type the caller needs. */
    public static <T> T get(Object target, String name) throws IllegalAccessException {
        return Json.as(field(target, name).get(target));
    }

    /** Writes a field, even a final one unless it is also static. */
    public static void set(Object target, String name, Object value) throws IllegalAccessException {
        Field field = field(target, name);
        Object converted = Values.convert(value, field.getType());
        if (converted == Values.UNFIT) {
            throw new Missing("the field " + name + " of " + classOf(target).getSimpleName()
                    + " does not have the required type");
        }
        field.set(target, converted);
    }

    /** Calls the method that the arguments fit. Names become enum constants, and Lists arrays. */
    public static <T> T call(Object target, String name, Object... args) throws Throwable {
        Object[] converted = new Object[args.length];
        Method method = choose(Members.of(classOf(target)).methods(name), args, converted);
        if (method == null) {
            throw missing(classOf(target), "method " + name, args);
        }
        try {
            return Json.as(method.invoke(target, converted));
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    /** Calls the constructor that the arguments fit. */
    public static <T> T create(Class<?> type, Object... args) throws Throwable {
        Object[] converted = new Object[args.length];
        Constructor<?> constructor = choose(List.of(type.getDeclaredConstructors()), args, converted);
        if (constructor == null || Modifier.isAbstract(type.getModifiers())) {
            throw missing(type, "constructor", args);
        }
        try {
            return Json.as(constructor.newInstance(converted));
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    /** An object on which no constructor has run, for when the student's own is broken. */
    public static <T> T allocate(Class<?> type) throws Throwable {
        return call(get(Class.forName("sun.misc.Unsafe"), "theUnsafe"), "allocateInstance", type);
    }

    /** Of several that fit, the one that needs the fewest arguments changed, as in Java itself. */
    private static <T extends Executable> T choose(List<T> candidates, Object[] args, Object[] converted) {
        T best = null;
        int fewest = Integer.MAX_VALUE;
        for (T candidate : candidates) {
            Class<?>[] types = candidate.getParameterTypes();
            Object[] tried = new Object[args.length];
            boolean fits = types.length == args.length;
            int changed = 0;
            for (int at = 0; fits && at < args.length; at++) {
                tried[at] = Values.convert(args[at], types[at]);
                fits = tried[at] != Values.UNFIT;
                changed += tried[at] == args[at] ? 0 : 1;
            }
            if (fits && changed < fewest && candidate.trySetAccessible()) {
                best = candidate;
                fewest = changed;
                System.arraycopy(tried, 0, converted, 0, tried.length);
            }
        }
        return best;
    }

    private static Missing missing(Class<?> type, String member, Object[] args) {
        List<String> types = new ArrayList<>();
        for (Object arg : args) {
            types.add(arg == null ? "null" : arg instanceof Integer ? "int" : arg.getClass().getSimpleName());
        }
        return new Missing(type.getSimpleName() + " has no " + member + " that takes (" + String.join(", ", types) + ")");
    }
}

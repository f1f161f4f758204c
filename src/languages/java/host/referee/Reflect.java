package referee;

import java.lang.reflect.Field;
import java.lang.reflect.UndeclaredThrowableException;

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

    static Field findField(Object target, String name) {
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
        Object converted = fitted(value, field);
        if (converted == Conversion.UNFIT) {
            throw new Missing("the field " + name + " of " + classOf(target).getSimpleName()
                    + " does not have the required type");
        }
        field.set(target, converted);
    }

    private static Object fitted(Object value, Field field) throws IllegalAccessException {
        try {
            return new Conversion(field.getDeclaringClass(), false).convert(value, field.getType());
        } catch (RuntimeException | Error | IllegalAccessException thrown) {
            throw thrown;
        } catch (Throwable checked) {
            // Adapters are compiled against what set declares, so that cannot grow.
            throw new UndeclaredThrowableException(checked);
        }
    }

    /** Calls the method that the arguments fit. Names become enum constants, and Lists arrays. */
    public static <T> T call(Object target, String name, Object... args) throws Throwable {
        return Json.as(Invocation.ofMethod(classOf(target), name, args).run(target));
    }

    /** Calls the constructor that the arguments fit. */
    public static <T> T create(Class<?> type, Object... args) throws Throwable {
        return Json.as(Invocation.ofConstructor(type, args).run(null));
    }

    /** An object on which no constructor has run, for when the student's own is broken. */
    public static <T> T allocate(Class<?> type) throws Throwable {
        return call(get(Class.forName("sun.misc.Unsafe"), "theUnsafe"), "allocateInstance", type);
    }
}

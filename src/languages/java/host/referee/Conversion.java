package referee;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Turns the arguments of one call into the types that a method or a constructor declares.
 *
 * <p>A trial only finds out whether they fit, and how well. It runs none of the student's code, so
 * an overload that is not chosen has no effect.
 */
final class Conversion {
    /** What {@link #convert} gives for a value that the type cannot hold. */
    static final Object UNFIT = new Object();

    /** The cost of a type that can hold the value but is of another kind, such as a List for a set. */
    static final long LOOSE = 1 << 10;

    /** Says how far the types are from the values. Of several overloads, the cheapest is called. */
    long cost;
    /** Whether the trial left something unmade, so that its results cannot be used. */
    boolean isPartial;

    final Class<?> home;
    private final boolean isTrial;

    /** A class that an argument names is looked for near {@code home}. */
    Conversion(Class<?> home, boolean isTrial) {
        this.home = home;
        this.isTrial = isTrial;
    }

    /** Null unless all fit. */
    Object[] convertAll(Object[] values, Type[] types) throws Throwable {
        Object[] converted = new Object[values.length];
        for (int at = 0; at < values.length; at++) {
            converted[at] = convert(values[at], types[at]);
            if (converted[at] == UNFIT) {
                return null;
            }
            cost += converted[at] == values[at] ? 0 : 1;
        }
        return converted;
    }

    Object convert(Object value, Type type) throws Throwable {
        if (type == int.class && value instanceof Integer || type == boolean.class && value instanceof Boolean) {
            return value;
        }
        Class<?> raw = raw(type);
        if (raw == Optional.class && !(value instanceof Optional)) {
            cost += LOOSE;
            Object held = value == null ? null : convert(value, argument(type, 0));
            return held == UNFIT ? UNFIT : Optional.ofNullable(held);
        }
        if (value == null) {
            return raw.isPrimitive() ? UNFIT : null;
        }
        if (value instanceof List<?> items) {
            return new Containers(this).list(items, type, raw);
        }
        if (value instanceof Tagged tagged) {
            return new Containers(this).tagged(tagged, type, raw);
        }
        if (raw.isInstance(value)) {
            return value;
        }
        if (value instanceof String text) {
            return text(text, raw);
        }
        return value instanceof Number number ? number(number, raw) : UNFIT;
    }

    /** Enum constants go by name, never by ordinal or toString, which students change. */
    static Object text(String text, Class<?> type) {
        if (type.isEnum()) {
            for (Object constant : type.getEnumConstants()) {
                if (((Enum<?>) constant).name().equals(text)) {
                    return constant;
                }
            }
        }
        boolean isChar = type == char.class || type == Character.class;
        return isChar && text.length() == 1 ? (Object) text.charAt(0) : UNFIT;
    }

    private Object number(Number number, Class<?> type) {
        boolean isLong = number instanceof Integer || number instanceof Long;
        if (isLong && (type == long.class || type == Long.class)) {
            return number.longValue();
        }
        if (type == double.class || type == Double.class) {
            cost += number instanceof Double ? 0 : LOOSE;
            return number.doubleValue();
        }
        cost += 2 * LOOSE;
        if (type == float.class || type == Float.class) {
            return number.floatValue();
        }
        if (isLong && (type == short.class || type == Short.class) && number.shortValue() == number.longValue()) {
            return number.shortValue();
        }
        if (isLong && (type == byte.class || type == Byte.class) && number.byteValue() == number.longValue()) {
            return number.byteValue();
        }
        if (isLong && type == BigInteger.class) {
            return BigInteger.valueOf(number.longValue());
        }
        return type == BigDecimal.class ? new BigDecimal(number.toString()) : UNFIT;
    }

    /** Making an object runs the student's code, and so may putting it into a set or a map. */
    boolean mayMake() {
        isPartial |= isTrial;
        return !isTrial;
    }

    static Class<?> raw(Type type) {
        if (type instanceof Class<?> plain) {
            return plain;
        }
        if (type instanceof ParameterizedType generic) {
            return raw(generic.getRawType());
        }
        if (type instanceof GenericArrayType array) {
            return raw(array.getGenericComponentType()).arrayType();
        }
        return raw(bound(type));
    }

    /** A type's argument, such as the V of a Map, or Object if it has none. */
    static Type argument(Type type, int at) {
        if (type instanceof WildcardType || type instanceof TypeVariable) {
            return argument(bound(type), at);
        }
        Type[] arguments = type instanceof ParameterizedType generic ? generic.getActualTypeArguments() : new Type[0];
        return at < arguments.length ? arguments[at] : Object.class;
    }

    private static Type bound(Type type) {
        if (type instanceof WildcardType wildcard) {
            Type[] lower = wildcard.getLowerBounds();
            return lower.length > 0 ? lower[0] : wildcard.getUpperBounds()[0];
        }
        return ((TypeVariable<?>) type).getBounds()[0];
    }
}

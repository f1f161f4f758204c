package referee;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;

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
    private static final long LOOSE = 1 << 10;
    /** The cost of a list whose items do not fit. Java does not check them, so the call may work. */
    private static final long UNCHECKED = 1L << 40;

    /** Says how far the types are from the values. Of several overloads, the cheapest is called. */
    long cost;
    /** Whether the trial left something unmade, so that its results cannot be used. */
    boolean isPartial;

    private final Class<?> home;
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
            return list(items, type, raw);
        }
        if (value instanceof Tagged tagged) {
            return tagged(tagged, type, raw);
        }
        if (raw.isInstance(value) || raw == int.class && value instanceof Integer
                || raw == boolean.class && value instanceof Boolean) {
            return value;
        }
        if (value instanceof String text) {
            return text(text, raw);
        }
        return value instanceof Number number ? number(number, raw) : UNFIT;
    }

    /** Enum constants go by name, never by ordinal or toString, which students change. */
    private static Object text(String text, Class<?> type) {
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

    /** An adapter may rely on its list itself arriving, so a list is copied only if it must be. */
    private Object list(List<?> items, Type type, Class<?> raw) throws Throwable {
        if (!raw.isInstance(items)) {
            cost += raw.isArray() ? 0 : LOOSE;
            return sequence(items, type, raw);
        }
        if (items.getClass() != ArrayList.class) {
            return items;
        }
        List<Object> converted = each(items, argument(type, 0));
        if (converted == null) {
            cost += UNCHECKED;
            return holdsTagged(items) ? UNFIT : items;
        }
        for (int at = 0; at < items.size(); at++) {
            if (converted.get(at) != items.get(at)) {
                return converted;
            }
        }
        return items;
    }

    private static boolean holdsTagged(List<?> items) {
        for (Object item : items) {
            if (item instanceof Tagged || item instanceof List<?> inner && holdsTagged(inner)) {
                return true;
            }
        }
        return false;
    }

    /** Null unless all fit. */
    private List<Object> each(List<?> items, Type type) throws Throwable {
        List<Object> converted = new ArrayList<>(items.size());
        for (Object item : items) {
            Object made = convert(item, type);
            if (made == UNFIT) {
                return null;
            }
            converted.add(made);
        }
        return converted;
    }

    /** The items in an array, or in a collection that is no set. */
    private Object sequence(List<?> items, Type type, Class<?> raw) throws Throwable {
        if (raw.isArray()) {
            return array(items, type, raw.getComponentType());
        }
        return filled(emptySequence(raw), items, type);
    }

    private static Collection<Object> emptySequence(Class<?> type) {
        if (type.isAssignableFrom(ArrayList.class)) {
            return new ArrayList<>();
        }
        if (type.isAssignableFrom(LinkedList.class)) {
            return new LinkedList<>();
        }
        if (type.isAssignableFrom(Stack.class)) {
            return new Stack<>();
        }
        return type == ArrayDeque.class ? new ArrayDeque<>() : type == PriorityQueue.class ? new PriorityQueue<>() : null;
    }

    private Object array(List<?> items, Type type, Class<?> component) throws Throwable {
        List<Object> converted = each(items,
                type instanceof GenericArrayType generic ? generic.getGenericComponentType() : component);
        if (converted == null) {
            return UNFIT;
        }
        Object array = Array.newInstance(component, items.size());
        for (int at = 0; at < items.size(); at++) {
            Array.set(array, at, converted.get(at));
        }
        return array;
    }

    private Object filled(Collection<Object> empty, List<?> items, Type type) throws Throwable {
        List<Object> converted = empty == null ? null : each(items, argument(type, 0));
        if (converted == null) {
            return UNFIT;
        }
        if (mayMake()) {
            empty.addAll(converted);
        }
        return empty;
    }

    /** Making an object runs the student's code, and so may putting it into a set or a map. */
    private boolean mayMake() {
        isPartial |= isTrial;
        return !isTrial;
    }

    private Object tagged(Tagged value, Type type, Class<?> raw) throws Throwable {
        cost += raw == Object.class ? 2 * LOOSE : 0;
        return switch (value.kind()) {
            case "set" -> set(value.items(), type, raw);
            case "map" -> map(value.items(), type, raw);
            case "enum" -> constant(value, raw);
            default -> tuple(value, type, raw);
        };
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private Object set(List<Object> items, Type type, Class<?> raw) throws Throwable {
        if (raw.isAssignableFrom(LinkedHashSet.class)) {
            return filled(new LinkedHashSet<>(), items, type);
        }
        if (raw.isAssignableFrom(TreeSet.class)) {
            return filled(new TreeSet<>(), items, type);
        }
        Class element = raw(argument(type, 0));
        if (raw == EnumSet.class && element.isEnum()) {
            return filled(EnumSet.noneOf(element), items, type);
        }
        cost += LOOSE;
        return sequence(items, type, raw);
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private Object map(List<Object> entries, Type type, Class<?> raw) throws Throwable {
        Type[] types = {argument(type, 0), argument(type, 1)};
        Map<Object, Object> map;
        if (raw.isAssignableFrom(LinkedHashMap.class)) {
            map = new LinkedHashMap<>();
        } else if (raw.isAssignableFrom(TreeMap.class)) {
            map = new TreeMap<>();
        } else if (raw == EnumMap.class && raw(types[0]).isEnum()) {
            map = new EnumMap(raw(types[0]));
        } else {
            return UNFIT;
        }
        for (Object entry : entries) {
            Object[] pair = convertAll(((List<?>) entry).toArray(), types);
            if (pair == null) {
                return UNFIT;
            }
            if (mayMake()) {
                map.put(pair[0], pair[1]);
            }
        }
        return map;
    }

    private Object constant(Tagged value, Class<?> raw) throws Throwable {
        Class<?> named = raw.isEnum() ? raw : named(value.className(), raw);
        if (named != null) {
            return text((String) value.items().get(0), named);
        }
        cost += LOOSE;
        return convert(value.items().get(0), raw);
    }

    private Object tuple(Tagged value, Type type, Class<?> raw) throws Throwable {
        List<Object> items = value.items();
        if (value.className() != null) {
            Class<?> named = named(value.className(), raw);
            return named == null ? UNFIT : object(items, named == raw ? type : named);
        }
        if (raw.isArray() || raw.isAssignableFrom(ArrayList.class)) {
            return sequence(items, type, raw);
        }
        cost += LOOSE;
        if (Collection.class.isAssignableFrom(raw) && raw.getClassLoader() == null) {
            return sequence(items, type, raw);
        }
        return object(items, type);
    }

    private Object object(List<Object> items, Type type) throws Throwable {
        Invocation maker = Makers.choose(type, items.toArray(), home);
        if (maker == null) {
            return UNFIT;
        }
        return mayMake() ? maker.run(null) : null;
    }

    /** The class of this full or simple name, if there is one that the parameter can hold. */
    private Class<?> named(String name, Class<?> parameter) {
        if (name == null) {
            return null;
        }
        if (("." + parameter.getName().replace('$', '.')).endsWith("." + name.replace('$', '.'))) {
            return parameter;
        }
        String nested = name.replace('.', '$');
        String beside = home.getPackageName().isEmpty() ? nested : home.getPackageName() + "." + nested;
        for (String full : List.of(beside, home.getName() + "$" + nested, name,
                parameter.getPackageName() + "." + nested, parameter.getName() + "$" + nested)) {
            try {
                Class<?> found = Class.forName(full, false, home.getClassLoader());
                if (parameter.isAssignableFrom(found)) {
                    return found;
                }
            } catch (ClassNotFoundException elsewhere) {
                // The next place may have it.
            }
        }
        return null;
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

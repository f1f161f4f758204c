package referee;

import static referee.Conversion.LOOSE;
import static referee.Conversion.UNFIT;
import static referee.Conversion.argument;
import static referee.Conversion.raw;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Type;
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
import java.util.PriorityQueue;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;

/** The part of a {@link Conversion} for values that hold others. A game of plain calls never loads it. */
final class Containers {
    /** The cost of a list whose items do not fit. Java does not check them, so the call may work. */
    private static final long UNCHECKED = 1L << 40;

    private final Conversion conversion;

    Containers(Conversion conversion) {
        this.conversion = conversion;
    }

    /** An adapter may rely on its list itself arriving, so a list is copied only if it must be. */
    Object list(List<?> items, Type type, Class<?> raw) throws Throwable {
        if (!raw.isInstance(items)) {
            conversion.cost += raw.isArray() ? 0 : LOOSE;
            return sequence(items, type, raw);
        }
        if (items.getClass() != ArrayList.class) {
            return items;
        }
        List<Object> converted = each(items, argument(type, 0));
        if (converted == null) {
            conversion.cost += UNCHECKED;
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
            Object made = conversion.convert(item, type);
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
        if (conversion.mayMake()) {
            empty.addAll(converted);
        }
        return empty;
    }

    Object tagged(Tagged value, Type type, Class<?> raw) throws Throwable {
        conversion.cost += raw == Object.class ? 2 * LOOSE : 0;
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
        conversion.cost += LOOSE;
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
            Object[] pair = conversion.convertAll(((List<?>) entry).toArray(), types);
            if (pair == null) {
                return UNFIT;
            }
            if (conversion.mayMake()) {
                map.put(pair[0], pair[1]);
            }
        }
        return map;
    }

    private Object constant(Tagged value, Class<?> raw) throws Throwable {
        Class<?> named = raw.isEnum() ? raw : named(value.className(), raw);
        if (named != null) {
            return Conversion.text((String) value.items().get(0), named);
        }
        conversion.cost += LOOSE;
        return conversion.convert(value.items().get(0), raw);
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
        conversion.cost += LOOSE;
        if (Collection.class.isAssignableFrom(raw) && raw.getClassLoader() == null) {
            return sequence(items, type, raw);
        }
        return object(items, type);
    }

    private Object object(List<Object> items, Type type) throws Throwable {
        Invocation maker = Makers.choose(type, items.toArray(), conversion.home);
        if (maker == null) {
            return UNFIT;
        }
        return conversion.mayMake() ? maker.run(null) : null;
    }

    /** The class of this full or simple name, if there is one that the parameter can hold. */
    private Class<?> named(String name, Class<?> parameter) {
        if (name == null) {
            return null;
        }
        if (("." + parameter.getName().replace('$', '.')).endsWith("." + name.replace('$', '.'))) {
            return parameter;
        }
        Class<?> home = conversion.home;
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
}

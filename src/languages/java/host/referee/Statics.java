package referee;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/** What static fields held when their classes were new, down to the last object that they reach. */
final class Statics {
    private record Variable(Field field, Object owner, Object value) {
    }

    private final List<Variable> variables = new ArrayList<>();
    /** Each object that can be reached, with a copy of its items if it has any. */
    private final Map<Object, Object> reached = new IdentityHashMap<>();

    /** The class's initialiser must be inert. False if something could not be put back. */
    boolean note(Class<?> type) throws IllegalAccessException {
        return noteFields(type, null);
    }

    private boolean noteFields(Class<?> type, Object owner) throws IllegalAccessException {
        boolean isWhole = true;
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) == (owner == null)) {
                field.setAccessible(true);
                if (!Modifier.isFinal(field.getModifiers())) {
                    variables.add(new Variable(field, owner, field.get(owner)));
                }
                isWhole &= field.getType().isPrimitive() || noteValue(field.get(owner), type);
            }
        }
        return isWhole;
    }

    private boolean noteValue(Object value, Class<?> holder) throws IllegalAccessException {
        if (value == null || value instanceof String || value instanceof Integer || value instanceof Path
                || value instanceof Pattern || reached.containsKey(value)) {
            return true;
        }
        Class<?> type = value.getClass();
        reached.put(value, null);
        if (type == holder) {
            return noteFields(type, value);
        }
        if (type.isArray()) {
            Object copy = Array.newInstance(type.getComponentType(), Array.getLength(value));
            System.arraycopy(value, 0, copy, 0, Array.getLength(value));
            reached.put(value, copy);
        }
        // An inert initialiser leaves an ArrayList empty, and its other lists cannot change.
        Object[] items = value instanceof List<?> list ? list.toArray()
                : value instanceof Object[] array ? array : new Object[0];
        boolean isWhole = type.isArray() || value instanceof List || type == Random.class || type == Object.class;
        for (Object item : items) {
            isWhole &= noteValue(item, holder);
        }
        return isWhole;
    }

    void restore() throws IllegalAccessException {
        for (Variable variable : variables) {
            variable.field.set(variable.owner, variable.value);
        }
        for (Map.Entry<Object, Object> entry : reached.entrySet()) {
            Object value = entry.getKey();
            if (entry.getValue() != null) {
                System.arraycopy(entry.getValue(), 0, value, 0, Array.getLength(value));
            } else if (value instanceof ArrayList<?> list) {
                list.clear();
                list.trimToSize();
            } else if (value instanceof Random random) {
                random.setSeed(new Random().nextLong());
            }
        }
    }
}

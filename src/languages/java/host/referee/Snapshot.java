package referee;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Copies an argument, so that it can be compared with itself after a call.
 *
 * <p>A student's objects are copied field by field, since their equals and toString may be absent
 * or wrong.
 */
final class Snapshot {
    /** The objects that the value being copied is part of, each with its depth. */
    private final Map<Object, Integer> within = new IdentityHashMap<>();

    private Snapshot() {
    }

    /** Two snapshots are equal if what they were taken of held the same. It is never null. */
    static Object of(Object value) throws IllegalAccessException {
        return Arrays.asList(new Snapshot().copy(value));
    }

    private Object copy(Object value) throws IllegalAccessException {
        if (Values.isSimple(value) || value instanceof Enum) {
            return value;
        }
        Integer depth = within.get(value);
        if (depth != null) {
            return Optional.of(depth);
        }
        within.put(value, within.size());
        Object copy = contents(value);
        within.remove(value);
        return copy;
    }

    private Object contents(Object value) throws IllegalAccessException {
        List<Object> parts = new ArrayList<>();
        Class<?> type = value.getClass();
        for (; type != null && !type.getModule().isNamed(); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                boolean isState = (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0;
                if (isState && field.trySetAccessible()) {
                    parts.add(field.get(value));
                }
            }
        }
        if (value instanceof Map<?, ?> map) {
            parts.addAll(map.entrySet());
        } else if (value instanceof Collection || value.getClass().isArray()) {
            parts.addAll(Values.items(value));
        } else if (value instanceof Map.Entry<?, ?> entry) {
            parts.addAll(Arrays.asList(entry.getKey(), entry.getValue()));
        } else if (value instanceof Optional<?> optional) {
            parts.add(optional.orElse(null));
        } else if (type == value.getClass()) {
            // The fields of the JDK's own classes cannot be read.
            return value.toString();
        }
        for (int at = 0; at < parts.size(); at++) {
            parts.set(at, copy(parts.get(at)));
        }
        return value instanceof Set || value instanceof Map ? new HashSet<>(parts) : parts;
    }
}

package referee;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds the constructor or the static factory that makes an object from a tuple's items. */
final class Makers {
    private static final List<String> USUAL_FACTORIES = List.of("of", "create", "valueOf", "from");

    private Makers() {
    }

    /** Null if none fits. A private constructor comes last, since a factory may do more than it. */
    static Invocation choose(Type wanted, Object[] items, Class<?> home) throws Throwable {
        Class<?> raw = Conversion.raw(wanted);
        Class<?> type = raw == Map.Entry.class ? AbstractMap.SimpleEntry.class : raw;
        List<Executable> open = new ArrayList<>();
        List<Executable> hidden = new ArrayList<>();
        if (!Modifier.isAbstract(type.getModifiers()) && !type.isEnum()) {
            for (Constructor<?> constructor : type.getDeclaredConstructors()) {
                (Modifier.isPrivate(constructor.getModifiers()) ? hidden : open).add(constructor);
            }
        }
        for (List<Executable> makers : List.of(open, factories(type), hidden)) {
            Invocation chosen = Invocation.choose(makers, items, home, variables(makers, wanted));
            if (chosen != null) {
                return chosen;
            }
        }
        return null;
    }

    /** Those with the usual names come first. The rest are sorted, since reflection has no fixed order. */
    private static List<Executable> factories(Class<?> type) {
        Map<String, Executable> sorted = new TreeMap<>();
        for (Method method : type.getDeclaredMethods()) {
            if (Modifier.isStatic(method.getModifiers()) && !Modifier.isPrivate(method.getModifiers())
                    && !method.isSynthetic() && type.isAssignableFrom(method.getReturnType())) {
                sorted.put((USUAL_FACTORIES.contains(method.getName()) ? "0" : "1") + method, method);
            }
        }
        return new ArrayList<>(sorted.values());
    }

    /** What the makers' type variables stand for, such as the A and B of a Pair. */
    private static Map<Type, Type> variables(List<Executable> makers, Type wanted) {
        Map<Type, Type> variables = new HashMap<>();
        for (Executable maker : makers) {
            Type[] own = maker.getDeclaringClass().getTypeParameters();
            for (int at = 0; at < own.length; at++) {
                Type name = maker instanceof Method factory
                        ? Conversion.argument(factory.getGenericReturnType(), at)
                        : own[at];
                if (!(name instanceof Class)) {
                    variables.put(name, Conversion.argument(wanted, at));
                }
            }
        }
        return variables;
    }
}

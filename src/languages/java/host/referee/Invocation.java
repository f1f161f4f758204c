package referee;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The method or constructor that some arguments fit best, ready to be run on them. */
final class Invocation {
    final Executable executable;
    private final Object[] given;
    private final Type[] types;
    private final Class<?> home;
    private Object[] converted;

    private Invocation(Executable executable, Object[] given, Type[] types, Class<?> home, Object[] converted) {
        this.executable = executable;
        this.given = given;
        this.types = types;
        this.home = home;
        this.converted = converted;
    }

    static Invocation ofMethod(Class<?> type, String name, Object[] args) throws Throwable {
        Invocation chosen = choose(Members.of(type).methods(name), args, type, Map.of());
        if (chosen == null) {
            throw missing(type, "method " + name, args);
        }
        return chosen;
    }

    static Invocation ofStaticMethod(Class<?> type, String name, Object[] args) throws Throwable {
        List<Method> statics = new ArrayList<>();
        for (Method method : Members.of(type).methods(name)) {
            if (Modifier.isStatic(method.getModifiers())) {
                statics.add(method);
            }
        }
        Invocation chosen = choose(statics, args, type, Map.of());
        if (chosen == null) {
            throw missing(type, "static method " + name, args);
        }
        return chosen;
    }

    static Invocation ofConstructor(Class<?> type, Object[] args) throws Throwable {
        Invocation chosen = choose(List.of(type.getDeclaredConstructors()), args, type, Map.of());
        if (chosen == null || Modifier.isAbstract(type.getModifiers())) {
            throw missing(type, "constructor", args);
        }
        return chosen;
    }

    /**
     * Of several that fit, the one that needs the arguments changed least, as in Java itself. It is
     * null if none fits. {@code variables} says what type variables stand for, where that is known.
     */
    static Invocation choose(List<? extends Executable> candidates, Object[] args, Class<?> home,
            Map<Type, Type> variables) throws Throwable {
        Invocation best = null;
        long least = Long.MAX_VALUE;
        for (int at = 0; at < candidates.size(); at++) {
            Executable candidate = candidates.get(at);
            if (candidate.getParameterCount() != args.length) {
                continue;
            }
            Type[] types = parameters(candidate, args, variables);
            Conversion trial = new Conversion(home, true);
            Object[] tried = trial.convertAll(args, types);
            if (tried != null && trial.cost < least && candidate.trySetAccessible()) {
                best = new Invocation(candidate, args, types, home, trial.isPartial ? null : tried);
                least = trial.cost;
            }
        }
        return best;
    }

    /** Generic types are slow to read in a new JVM, so they are read only if they can matter. */
    private static Type[] parameters(Executable executable, Object[] args, Map<Type, Type> variables) {
        Class<?>[] raw = executable.getParameterTypes();
        boolean matter = !variables.isEmpty();
        for (int at = 0; at < args.length; at++) {
            matter |= !raw[at].isPrimitive()
                    && (args[at] instanceof List || args[at] instanceof Tagged || raw[at] == Optional.class);
        }
        if (!matter) {
            return raw;
        }
        try {
            Type[] generic = executable.getGenericParameterTypes();
            Type[] types = new Type[generic.length];
            for (int at = 0; at < types.length; at++) {
                types[at] = variables.getOrDefault(generic[at], generic[at]);
            }
            // The generic ones leave out what the compiler adds, such as an inner class's outer object.
            return types.length == raw.length ? types : raw;
        } catch (TypeNotPresentException absent) {
            return raw;
        }
    }

    /** The very objects that the student's code is given. */
    Object[] arguments() throws Throwable {
        if (converted == null) {
            converted = new Conversion(home, false).convertAll(given, types);
        }
        return converted;
    }

    /** What the student's code throws comes out unwrapped. */
    Object run(Object target) throws Throwable {
        Object[] arguments = arguments();
        try {
            return executable instanceof Method method
                    ? method.invoke(target, arguments)
                    : ((Constructor<?>) executable).newInstance(arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private static Reflect.Missing missing(Class<?> type, String member, Object[] args) {
        return new Reflect.Missing(type.getSimpleName() + " has no " + member + " that takes " + kinds(args));
    }

    private static String kinds(Object[] args) {
        List<String> kinds = new ArrayList<>();
        for (Object arg : args) {
            if (arg instanceof Tagged tagged) {
                String name = tagged.className() == null ? tagged.kind() : tagged.className();
                kinds.add(tagged.kind().equals("tuple") ? name + kinds(tagged.items().toArray()) : name);
            } else {
                kinds.add(arg == null ? "null" : arg instanceof Integer ? "int" : arg.getClass().getSimpleName());
            }
        }
        return "(" + String.join(", ", kinds) + ")";
    }
}

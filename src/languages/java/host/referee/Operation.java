package referee;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Carries out one of a game's operations on the student's code, as "@hello" describes it. */
final class Operation {
    private static final Object[] NO_ARGUMENTS = {};

    final boolean isNew;
    /** Whether it is a "new" that calls a static method in place of the constructor. */
    final boolean isFactory;
    final boolean isHelper;
    /** The name of the method by which an adapter takes it over. */
    final String adapterMethod;

    /** The names that the student's method may have, the usual one first. */
    private final List<String> names;
    /** The members to read from the result of the student's method, and from that of an adapter's. */
    final List<String> members;
    private final List<String> adapterMembers;
    private final List<Integer> keeps;
    /** Where it notes the index of each argument that it had to keep and that changed. */
    private final List<Object> changed;

    Operation(String op, Map<String, Map<String, Object>> described, List<Object> changed) {
        this.changed = changed;
        adapterMembers = parts(op);
        String first = adapterMembers.remove(0);
        Map<String, Object> options = described.getOrDefault(op, described.getOrDefault(first, Map.of()));
        String method = (String) options.get("method");
        isNew = op.equals("new");
        isFactory = isNew && method != null;
        isHelper = Boolean.TRUE.equals(options.get("helper"));
        keeps = Json.as(options.getOrDefault("keeps", List.of()));
        adapterMethod = isNew ? "newGame" : Values.camelCase(first);
        if (method == null) {
            names = spellings(first);
            members = adapterMembers;
        } else {
            members = parts(method);
            String own = members.remove(0);
            names = new ArrayList<>(spellings(own));
            names.add(0, own);
            if (members.isEmpty() || !described.containsKey(op)) {
                members.addAll(adapterMembers);
            }
        }
    }

    private static List<String> parts(String dotted) {
        return new ArrayList<>(Arrays.asList(dotted.split("\\.", -1)));
    }

    private static List<String> spellings(String name) {
        return List.of(Values.camelCase(name), name, Values.snakeCase(name));
    }

    Object onAdapter(Adapter adapter, Object[] args) throws Throwable {
        return read(run(Invocation.ofMethod(adapter.getClass(), adapterMethod, args), adapter), adapterMembers);
    }

    /** Makes a game. For a class of static methods that allows no objects, that is the class itself. */
    Object create(Class<?> type, Object[] args) throws Throwable {
        if (isFactory) {
            return onClass(type, args);
        }
        try {
            return run(Invocation.ofConstructor(type, args), null);
        } catch (RuntimeException | AssertionError | Reflect.Missing refused) {
            if (args.length == 0 && allowsNoObjects(type)) {
                return type;
            }
            throw refused;
        }
    }

    /** What it would call. That is null for the "new" of a class that allows no objects. */
    Executable executable(Class<?> type, Object[] args) throws Throwable {
        if (!isNew || isFactory) {
            return Invocation.ofMethod(type, name(type), args).executable;
        }
        return args.length == 0 && allowsNoObjects(type) ? null : Invocation.ofConstructor(type, args).executable;
    }

    private static boolean allowsNoObjects(Class<?> type) {
        for (Method method : type.getDeclaredMethods()) {
            if (!Modifier.isStatic(method.getModifiers())) {
                return false;
            }
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (!Modifier.isPrivate(constructor.getModifiers())) {
                return Modifier.isAbstract(type.getModifiers());
            }
        }
        return true;
    }

    /** Whether the game's own class has no such method, so that a static one may be meant. */
    boolean isLacking(Object game) {
        return Members.of(game.getClass()).methods(name(game.getClass())).isEmpty();
    }

    Object onGame(Object game, Object[] args) throws Throwable {
        if (game instanceof Class<?> statics) {
            return onClass(statics, args);
        }
        // Nearly every call is to the usual name, so that is tried before any search.
        Class<?> type = game.getClass();
        Invocation usual = Invocation.choose(Members.of(type).methods(names.get(0)), args, type, Map.of());
        return read(run(usual != null ? usual : Invocation.ofMethod(type, name(type), args), game), members);
    }

    Object onClass(Class<?> type, Object[] args) throws Throwable {
        return read(run(Invocation.ofStaticMethod(type, name(type), args), null), members);
    }

    /** The first of the names that a method has. With none, the usual one, for the message. */
    private String name(Class<?> type) {
        for (int at = 0; at < names.size(); at++) {
            if (!Members.of(type).methods(names.get(at)).isEmpty()) {
                return names.get(at);
            }
        }
        return names.get(0);
    }

    private Object run(Invocation invocation, Object target) throws Throwable {
        if (keeps.isEmpty()) {
            return invocation.run(target);
        }
        Object[] arguments = invocation.arguments();
        Object[] before = new Object[arguments.length];
        for (int at = 0; at < arguments.length; at++) {
            before[at] = keeps.contains(at) ? Snapshot.of(arguments[at]) : null;
        }
        try {
            return invocation.run(target);
        } finally {
            for (int at = 0; at < arguments.length; at++) {
                if (before[at] != null && !before[at].equals(Snapshot.of(arguments[at]))) {
                    changed.add(at);
                }
            }
        }
    }

    private static Object read(Object result, List<String> members) throws Throwable {
        for (int at = 0; result != null && at < members.size(); at++) {
            result = member(result, members.get(at));
        }
        return result;
    }

    /** A method without arguments, or else a field, or else a getter. */
    private static Object member(Object owner, String member) throws Throwable {
        Class<?> type = owner.getClass();
        if (type.isArray() && member.equals("length")) {
            return Array.getLength(owner);
        }
        for (String name : List.of(Values.camelCase(member), member, Values.camelCase("get_" + member))) {
            Invocation method = Invocation.choose(Members.of(type).methods(name), NO_ARGUMENTS, type, Map.of());
            if (method != null) {
                return method.run(owner);
            }
            if (Reflect.has(owner, name)) {
                return Reflect.get(owner, name);
            }
        }
        throw new Reflect.Missing(type.getSimpleName() + " has no method or field " + Values.camelCase(member));
    }
}

package referee;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A class's members by name, with those that it inherits. Each name is looked up once. */
final class Members {
    private static final Map<Class<?>, Members> KNOWN = new ConcurrentHashMap<>();

    private final Class<?> owner;
    private final Map<String, Field> fields = new ConcurrentHashMap<>();
    private final Map<String, List<Method>> methods = new ConcurrentHashMap<>();

    private Members(Class<?> owner) {
        this.owner = owner;
    }

    static Members of(Class<?> type) {
        Members members = KNOWN.get(type);
        if (members == null) {
            members = new Members(type);
            KNOWN.put(type, members);
        }
        return members;
    }

    /** Lets go of every class, so that those of past scenarios can be unloaded. */
    static void forget() {
        KNOWN.clear();
    }

    /** Null if there is none that can be reached. */
    Field field(String name) {
        Field known = fields.get(name);
        for (Class<?> type = owner; known == null && type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name) && field.trySetAccessible()) {
                    fields.put(name, field);
                    return field;
                }
            }
        }
        return known;
    }

    /** The public ones come first. */
    List<Method> methods(String name) {
        List<Method> named = methods.get(name);
        if (named == null) {
            named = new ArrayList<>();
            for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
                for (Method method : type.getDeclaredMethods()) {
                    if (method.getName().equals(name)) {
                        named.add(Modifier.isPublic(method.getModifiers()) ? 0 : named.size(), method);
                    }
                }
            }
            // A default method is in no class, and the JDK's own classes can be reached only by their interfaces.
            if (named.isEmpty() || owner.getModule().isNamed()) {
                addFromInterfaces(owner, name, named);
            }
            methods.put(name, named);
        }
        return named;
    }

    private static void addFromInterfaces(Class<?> owner, String name, List<Method> named) {
        for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
            for (Class<?> face : type.getInterfaces()) {
                for (Method method : face.getDeclaredMethods()) {
                    if (method.getName().equals(name) && !Modifier.isStatic(method.getModifiers())) {
                        named.add(method);
                    }
                }
                addFromInterfaces(face, name, named);
            }
        }
    }
}

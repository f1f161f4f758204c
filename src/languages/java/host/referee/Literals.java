package referee;

import static referee.Conversion.argument;
import static referee.Conversion.raw;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Writes the protocol's values as Java expressions. It throws for one that it cannot write. */
final class Literals {
    private final Class<?> home;

    /** The code will stand in the package of {@code home}. */
    Literals(Class<?> home) {
        this.home = home;
    }

    String name(Class<?> type) {
        String own = type.getPackageName();
        boolean isNear = !type.isPrimitive() && (own.equals(home.getPackageName()) || own.equals("java.lang"));
        String full = type.getCanonicalName();
        return isNear && full.startsWith(own + ".") ? full.substring(own.length() + 1) : full;
    }

    static String quoted(String text, char quote) {
        StringBuilder quoted = new StringBuilder().append(quote);
        for (char next : text.toCharArray()) {
            if (next < ' ') {
                quoted.append(next == '\n' ? "\\n" : String.format("\\%03o", (int) next));
            } else {
                quoted.append(next == quote || next == '\\' ? "\\" : "").append(next);
            }
        }
        return quoted.append(quote).toString();
    }

    /** The arguments of a call, without their brackets. */
    String arguments(Executable called, List<?> args) throws Throwable {
        if (Modifier.isPrivate(called.getModifiers())) {
            throw new IllegalAccessException();
        }
        List<String> each = new ArrayList<>();
        for (Type type : called.getGenericParameterTypes()) {
            each.add(of(args.get(each.size()), type));
        }
        return String.join(", ", each);
    }

    String of(Object value, Type type) throws Throwable {
        Class<?> raw = raw(type);
        if (value == null || value instanceof Boolean) {
            return String.valueOf(value);
        }
        if (value instanceof Number) {
            return number(value, raw);
        }
        if (value instanceof Tagged tagged && tagged.kind().equals("enum")) {
            return of(tagged.items().get(0), type);
        }
        if (value instanceof String text) {
            return text(text, raw);
        }
        List<?> items = value instanceof Tagged tagged ? tagged.items() : (List<?>) value;
        if (raw.isArray()) {
            return "new " + name(raw) + " " + initialiser(items, type);
        }
        if (Collection.class.isAssignableFrom(raw) || raw == Iterable.class) {
            String usual = Set.class.isAssignableFrom(raw) ? "java.util.HashSet" : "java.util.ArrayList";
            return "new " + (raw.isInterface() ? usual : name(raw)) + "<>(java.util.Arrays.asList("
                    + each(items, argument(type, 0)) + "))";
        }
        Executable maker = Makers.choose(type, items.toArray(), home).executable;
        String made = maker instanceof Constructor ? "new " + name(raw) : name(raw) + "." + maker.getName();
        return made + "(" + arguments(maker, items) + ")";
    }

    private static String number(Object value, Class<?> type) {
        if (type == long.class || type == Long.class) {
            return value + "L";
        }
        if (type == short.class || type == byte.class || type == float.class) {
            return "(" + type + ") " + value;
        }
        return type == Double.class ? value + "d" : value.toString();
    }

    /** A grid has only the first letter of an enum constant, and its numbers are text. */
    private String text(String text, Class<?> type) {
        if (type.isEnum()) {
            List<String> fitting = new ArrayList<>();
            for (Object constant : type.getEnumConstants()) {
                String own = ((Enum<?>) constant).name();
                if (own.equals(text)) {
                    return name(type) + "." + own;
                } else if (own.startsWith(text)) {
                    fitting.add(own);
                }
            }
            return name(type) + "." + fitting.get(fitting.size() == 1 ? 0 : -1);
        }
        if (type == char.class || type == Character.class) {
            return quoted(text, '\'');
        }
        if (type == int.class || type == Integer.class) {
            return Integer.valueOf(text).toString();
        }
        return quoted((String) type.cast(text), '"');
    }

    private String initialiser(List<?> items, Type array) throws Throwable {
        Type item = array instanceof GenericArrayType generic
                ? generic.getGenericComponentType()
                : raw(array).getComponentType();
        if (!raw(item).isArray()) {
            return "{" + each(items, item) + "}";
        }
        List<String> rows = new ArrayList<>();
        for (Object row : items) {
            rows.add(initialiser(row instanceof Tagged tagged ? tagged.items() : (List<?>) row, item));
        }
        return "{" + String.join(", ", rows) + "}";
    }

    private String each(List<?> items, Type type) throws Throwable {
        List<String> each = new ArrayList<>();
        for (Object item : items) {
            each.add(of(item, type));
        }
        return String.join(", ", each);
    }
}

package referee;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns a game's operations into calls on a student's classes.
 *
 * <p>By itself it maps names: {@code new} to the constructor, {@code drop_token} to {@code
 * dropToken}, and the state field {@code num_dropped} to the field {@code numDropped}. A subclass
 * takes over an operation by declaring a public method of its name ({@code newGame} for {@code
 * new}), and the state by overriding {@link #state}. Each scenario gets a new adapter, and every
 * static field starts anew.
 */
public class Adapter {
    /** What the default {@code new} made, and the target of the default operations. */
    protected Object game;

    private ClassLoader loader;
    private String mainClass;
    private Map<String, Boolean> fieldIsGrid;
    private Terminal terminal;
    private Operations operations;
    private boolean isFromFactory;

    /** For subclasses. The student's classes can be used once it has returned. */
    public Adapter() {
    }

    final void attach(ClassLoader classes, String main, Map<String, Boolean> fields, Terminal console,
            Operations known) {
        loader = classes;
        mainClass = main;
        fieldIsGrid = fields;
        terminal = console;
        operations = known;
    }

    /** A class of the student's, or a supplied one, by its full name. */
    protected final Class<?> type(String name) throws ClassNotFoundException {
        return loader.loadClass(name);
    }

    /** What has been printed to System.out during this operation. */
    protected final String printed() {
        return terminal.printed();
    }

    /** How many lines of this operation's input have not been read. */
    protected final int unreadLines() {
        return terminal.unreadLines();
    }

    /** Replaces the lines that System.in gives from now on. */
    protected final void input(List<String> lines) {
        terminal.feed(lines);
    }

    /**
     * Carries out an operation. Arguments are nulls, Booleans, numbers, Strings and Lists. A tuple,
     * a set or a map takes its form only when it is passed to a method.
     */
    public Object call(String op, List<Object> args) throws Throwable {
        Operation operation = operations.named(op);
        if (takesOver(operation)) {
            return operation.onAdapter(this, args.toArray());
        }
        if (operation.isNew) {
            game = operation.create(type(mainClass), args.toArray());
            isFromFactory = operation.isFactory;
            return null;
        }
        // A factory's game may be of another class than the one that has the static methods.
        if (game == null || (operation.isHelper || isFromFactory) && operation.isLacking(game)) {
            return operation.onClass(type(mainClass), args.toArray());
        }
        return operation.onGame(game, args.toArray());
    }

    /** Whether a subclass has a method for the operation. */
    final boolean takesOver(Operation operation) {
        if (getClass() != Adapter.class) {
            for (Method own : Members.of(getClass()).methods(operation.adapterMethod)) {
                if (Modifier.isPublic(own.getModifiers()) && own.getDeclaringClass() != Object.class
                        && own.getDeclaringClass() != Adapter.class) {
                    return true;
                }
            }
        }
        return false;
    }

    /**
     * Describes the game without changing it. Fields are read directly, so that a faulty getter
     * costs only its own scenarios. A getter serves where there is no field.
     */
    public Map<String, Object> state() throws Throwable {
        Map<String, Object> state = new LinkedHashMap<>();
        for (Map.Entry<String, Boolean> field : fieldIsGrid.entrySet()) {
            Field own = Reflect.findField(game, Values.camelCase(field.getKey()));
            Object value;
            try {
                value = own != null ? own.get(game) : Reflect.call(game, Values.camelCase("get_" + field.getKey()));
            } catch (Reflect.Missing missing) {
                continue;
            }
            state.put(field.getKey(), field.getValue() ? Values.grid(value) : value);
        }
        return state;
    }
}

package referee;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Runs a student's classes as a protocol program.
 *
 * <p>Besides the game's operations it takes "@hello", with what to run from then on, "@begin", which
 * starts a scenario with every static field as new, "@try", "@ran" and "@example".
 */
final class Host extends Server {
    private final Terminal terminal = new Terminal();
    private Map<String, Object> setup;
    private Classes classes;
    private Faults faults;
    private Operations operations;
    private Adapter adapter;
    /** Whether the scenario has failed for good. What was sent ahead is then not carried out. */
    private boolean isOver;

    public static void main(String[] args) throws IOException {
        new Host().serve();
    }

    @Override
    void answer(String op, List<Object> args, List<String> input, Map<String, Object> reply)
            throws IOException {
        reply.put("ok", null);
        if (op.equals("@hello")) {
            reply.put("read_ahead", true);
            setup = Json.as(args.get(0));
            ClassPath classPath = new ClassPath(Json.as(setup.get("supplied")), (String) setup.get("student"));
            classes = new Classes(classPath);
            faults = new Faults(Json.as(setup.get("errors")), classPath);
            operations = new Operations(Json.as(setup.get("operations")));
        } else if (op.equals("@begin")) {
            adapter = null;
            isOver = false;
            Ran.beginScenario();
        } else if (op.equals("@try")) {
            Ran.set(Json.as(args.get(0)));
        } else if (op.equals("@example")) {
            reply.put("ok", example(Json.as(args.get(0))));
        } else if (op.equals("@ran")) {
            reply.put("ok", Ran.take());
        } else if (!isOver) {
            boolean readsField = op.startsWith("?");
            terminal.open(input, !readsField);
            if (Ran.beginCall(readsField || op.equals("state"))) {
                play(readsField ? op.substring(1) : op, args, reply);
            }
        }
    }

    /** Null if it cannot be written. */
    private String example(Map<String, Object> request) {
        try {
            Adapter own = newAdapter();
            return new Example(own, own.type((String) setup.get("class")), operations).write(request);
        } catch (Throwable unwritable) {
            return null;
        }
    }

    private void play(String op, List<Object> args, Map<String, Object> reply) {
        Exit.take();
        Throwable thrown = null;
        try {
            if (adapter == null) {
                adapter = newAdapter();
            }
            reply.put("ok", Results.describe(op.equals("state") ? adapter.state() : adapter.call(op, args)));
        } catch (OutOfMemoryError error) {
            // What filled the memory must go before there is room to say so.
            adapter = null;
            classes.discard();
            Thread.currentThread().setContextClassLoader(null);
            thrown = error;
        } catch (Throwable error) {
            thrown = error;
        }
        // A catch of Throwable does not undo System.exit.
        Exit exit = Exit.take();
        if (exit != null || thrown != null) {
            reply.remove("ok");
            faults.describe(exit != null ? exit : thrown, reply);
            if (terminal.hasRunDry()) {
                reply.put("lacked_input", true);
            }
            isOver = Faults.FATAL.contains(reply.get("error"));
        }
        List<Object> changed = operations.takeChanged();
        if (changed != null) {
            reply.put("changed", changed);
        }
        String printed = terminal.printed();
        if (!printed.isEmpty()) {
            reply.put("printed", printed);
        }
    }

    private Adapter newAdapter() throws Throwable {
        ClassLoader loader = classes.forScenario();
        Thread.currentThread().setContextClassLoader(loader);
        String name = (String) setup.get("adapter");
        Adapter made = name == null ? new Adapter() : (Adapter) Reflect.create(loader.loadClass(name));
        made.attach(loader, (String) setup.get("class"), Json.as(setup.get("fields")), terminal, operations);
        return made;
    }
}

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
    private final Terminal terminal = new Terminal(replies);
    private final Lookout lookout = new Lookout(replies);
    private Map<String, Object> setup;
    private ClassPath classPath;
    private Classes classes;
    private Faults faults;
    private Operations operations;
    private Adapter adapter;
    /** Whether the scenario has failed for good. What was sent ahead is then not carried out. */
    private boolean isOver;

    public static void main(String[] args) throws IOException {
        Host host = new Host();
        host.lookout.start();
        host.serve();
    }

    @Override
    void answer(String op, List<Object> args, List<String> input, Reply reply) throws IOException {
        if (op.startsWith("@")) {
            answerOwn(op, args, reply);
        } else if (!isOver) {
            boolean readsField = op.startsWith("?");
            terminal.open(input, !readsField);
            if (Ran.beginCall(readsField || op.equals("state"))) {
                lookout.running = classPath;
                play(readsField ? op.substring(1) : op, args, reply);
                lookout.running = null;
            }
        }
    }

    private void answerOwn(String op, List<Object> args, Reply reply) throws IOException {
        if (op.equals("@hello")) {
            reply.put("read_ahead", true);
            setup = Json.as(args.get(0));
            replies.mayWait = Boolean.TRUE.equals(setup.get("batches_replies"));
            classPath = new ClassPath(Json.as(setup.get("supplied")), (String) setup.get("student"));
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
            reply.ok = example(Json.as(args.get(0)));
        } else if (op.equals("@ran")) {
            reply.ok = Ran.take();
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

    private void play(String op, List<Object> args, Reply reply) {
        Exit.take();
        Throwable thrown = null;
        try {
            if (adapter == null) {
                adapter = newAdapter();
            }
            reply.ok = Results.describe(op.equals("state") ? adapter.state() : adapter.call(op, args));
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
            reply.putAll(faults.describe(exit != null ? exit : thrown));
            if (terminal.hasRunDry()) {
                reply.put("lacked_input", true);
            }
            isOver = Faults.FATAL.contains(reply.error());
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

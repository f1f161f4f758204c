package referee;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;

/**
 * Runs one class of JUnit tests, and tells of it an event at a time.
 *
 * <p>"list" names a class's tests. "run" starts some of them, and each "next" waits for a test to
 * start or finish, so that referee can time each and knows which one hung. A test is a method:
 * one with several invocations finishes when they all have.
 */
abstract class TestHost extends Server {
    private static final int MAX_CAUSES = 8;

    private final SynchronousQueue<Map<String, Object>> events = new SynchronousQueue<>();
    private final Semaphore heard = new Semaphore(0);
    private final Map<String, Integer> unfinished = new HashMap<>();
    private final Map<String, Throwable> failures = new HashMap<>();
    private ClassLoader loader;
    private Faults faults;
    private boolean hasTold;

    /** A name for each part of a test that the framework will report. Disabled ones are left out. */
    abstract List<String> list(Class<?> tests) throws Exception;

    /** Runs these tests, calling {@link #started}, {@link #failed} and {@link #finished}. */
    abstract void run(Class<?> tests, Set<String> wanted) throws Exception;

    /** Has the framework do what is slow the first time, while no test is being timed. */
    abstract void warmUp();

    @Override
    final void answer(String op, List<Object> args, List<String> input, Reply reply) throws IOException {
        try {
            switch (op) {
                case "@hello" -> greet(Json.as(args.get(0)));
                case "list" -> reply.ok = List.copyOf(new LinkedHashSet<>(list(load(args))));
                case "run" -> new Thread(() -> runToEnd(args), "main").start();
                default -> reply.ok = nextEvent();
            }
        } catch (Exception | LinkageError error) {
            reply.putAll(faults.describe(error));
        }
    }

    /** A request for an event proves that referee has the one before it. */
    private Map<String, Object> nextEvent() throws InterruptedException {
        if (hasTold) {
            heard.release();
        }
        hasTold = true;
        return events.take();
    }

    private void greet(Map<String, Object> setup) throws IOException {
        ClassPath classPath = new ClassPath(Json.as(setup.get("supplied")), (String) setup.get("student"));
        faults = new Faults(List.of(), classPath);
        loader = classPath.newLoader();
        Thread.currentThread().setContextClassLoader(loader);
        new Terminal(replies).open(List.of(), true);
        warmUp();
    }

    private Class<?> load(List<Object> args) throws ClassNotFoundException {
        return loader.loadClass((String) args.get(0));
    }

    private void runToEnd(List<Object> args) {
        try {
            for (String test : list(load(args))) {
                unfinished.merge(test, 1, Integer::sum);
            }
            run(load(args), Set.copyOf(Json.<List<String>>as(args.get(1))));
        } catch (Throwable thrown) {
            failures.put(null, thrown);
        }
        tell("ended", null, failures.get(null));
    }

    final void started(String test) {
        Exit.take();
        tell("started", test, null);
    }

    /** The test is null for what fails outside any, such as a class's set-up. */
    final void failed(String test, Throwable thrown) {
        failures.putIfAbsent(test, thrown);
    }

    final void finished(String test) {
        // A test that expects an exception does not excuse System.exit.
        Exit exit = Exit.take();
        if (exit != null) {
            failures.put(test, exit);
        }
        if (unfinished.merge(test, -1, Integer::sum) == 0) {
            tell("finished", test, failures.remove(test));
        }
    }

    private void tell(String what, String test, Throwable thrown) {
        Map<String, Object> event = new LinkedHashMap<>();
        event.put("what", what);
        event.put("test", test);
        if (thrown != null) {
            event.put("fault", faults.describe(telling(thrown)));
        }
        while (true) {
            try {
                events.put(event);
                // A test that ended the JVM before its start was known would cost all the rest.
                heard.acquireUninterruptibly();
                return;
            } catch (InterruptedException leftByATest) {
                continue;
            }
        }
    }

    /** The exception that says most: a missing class if there is one, and never reflection's wrapper. */
    private static Throwable telling(Throwable thrown) {
        Throwable cause = thrown;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++) {
            if (cause instanceof ClassNotFoundException) {
                return cause;
            }
            cause = cause.getCause();
        }
        return thrown instanceof InvocationTargetException && thrown.getCause() != null ? thrown.getCause() : thrown;
    }
}

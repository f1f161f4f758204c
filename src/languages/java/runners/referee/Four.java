package referee;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import junit.framework.TestCase;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.internal.runners.ErrorReportingRunner;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runners.BlockJUnit4ClassRunner;
import org.junit.runners.model.FrameworkMethod;
import org.junit.runners.model.InitializationError;
import org.junit.runners.model.Statement;
import org.junit.runners.model.TestClass;

/** Runs JUnit 4 tests. */
final class Four extends TestHost {
    public static void main(String[] args) throws IOException {
        new Four().serve();
    }

    @Override
    void warmUp() {
        new JUnitCore().run(Object.class);
    }

    @Override
    List<String> list(Class<?> tests) throws InitializationError {
        List<String> names = new ArrayList<>();
        boolean holdsTests = hasOwnRunner(tests)
                || tests.getConstructors().length < 2 && !new TestClass(tests).getAnnotatedMethods(Test.class).isEmpty();
        if (holdsTests && !Modifier.isAbstract(tests.getModifiers())) {
            collect(runner(tests).getDescription(), names);
        }
        return names;
    }

    private static boolean hasOwnRunner(Class<?> tests) {
        return tests.isAnnotationPresent(RunWith.class) || TestCase.class.isAssignableFrom(tests);
    }

    private static Runner runner(Class<?> tests) throws InitializationError {
        Runner runner = hasOwnRunner(tests) ? Request.aClass(tests).getRunner() : new Untimed(tests);
        if (runner instanceof ErrorReportingRunner) {
            throw new IllegalArgumentException(new JUnitCore().run(runner).getFailures().get(0).getException());
        }
        return runner;
    }

    private static void collect(Description node, List<String> names) {
        if (node.getAnnotation(Ignore.class) == null) {
            if (name(node) != null) {
                names.add(name(node));
            }
            node.getChildren().forEach(child -> collect(child, names));
        }
    }

    /** Null for a group of tests. The invocations of a parameterised test share a name. */
    private static String name(Description node) {
        String method = node.isTest() ? node.getMethodName() : null;
        return method == null ? null : node.getClassName() + "." + method.split("\\[")[0];
    }

    @Override
    void run(Class<?> tests, Set<String> wanted) throws InitializationError {
        JUnitCore core = new JUnitCore();
        core.addListener(new Listener());
        core.run(Request.runner(runner(tests)).filterWith(new Filter() {
            @Override
            public boolean shouldRun(Description node) {
                return name(node) != null ? wanted.contains(name(node)) : node.getChildren().stream().anyMatch(this::shouldRun);
            }

            @Override
            public String describe() {
                return "the tests that are left";
            }
        }));
    }

    private final class Listener extends RunListener {
        @Override
        public void testStarted(Description test) {
            started(name(test));
        }

        @Override
        public void testFailure(Failure failure) {
            failed(name(failure.getDescription()), failure.getException());
        }

        /** Student code could throw this too, so it earns nothing. */
        @Override
        public void testAssumptionFailure(Failure failure) {
            testFailure(failure);
        }

        @Override
        public void testFinished(Description test) {
            finished(name(test));
        }
    }

    /** JUnit's limits go by the wall clock, which fails correct work on a busy machine. */
    private static final class Untimed extends BlockJUnit4ClassRunner {
        Untimed(Class<?> tests) throws InitializationError {
            super(tests);
        }

        @Override
        @SuppressWarnings("deprecation")
        protected Statement withPotentialTimeout(FrameworkMethod method, Object test, Statement next) {
            return next;
        }
    }
}

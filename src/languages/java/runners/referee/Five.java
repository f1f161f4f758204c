package referee;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Disabled;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.discovery.MethodSelector;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs JUnit 5 tests. */
final class Five extends TestHost {
    private final Launcher launcher = LauncherFactory.create();

    public static void main(String[] args) throws IOException {
        new Five().serve();
    }

    /** JUnit's limits go by the wall clock, which fails correct work on a busy machine. */
    private static LauncherDiscoveryRequestBuilder request(Class<?> tests) {
        return LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(tests))
                .configurationParameter("junit.jupiter.execution.timeout.mode", "disabled");
    }

    @Override
    void warmUp() {
        launcher.execute(request(Object.class).build());
    }

    /** Null for what is no method. */
    private static String name(Optional<TestSource> source) {
        return source.orElse(null) instanceof MethodSource method
                ? method.getClassName() + "." + method.getMethodName()
                : null;
    }

    private static boolean isDisabled(TestIdentifier node) {
        TestSource source = node.getSource().orElse(null);
        return source instanceof MethodSource method && isDisabled(method)
                || source instanceof ClassSource type && type.getJavaClass().isAnnotationPresent(Disabled.class);
    }

    /** MethodSource has getJavaMethod only from JUnit 5.7, and Ubuntu 22.04 has 5.3. */
    private static boolean isDisabled(MethodSource source) {
        MethodSelector selector = DiscoverySelectors.selectMethod(
                source.getClassName(), source.getMethodName(), source.getMethodParameterTypes() == null ? "" : source.getMethodParameterTypes());
        return selector.getJavaMethod().isAnnotationPresent(Disabled.class);
    }

    @Override
    List<String> list(Class<?> tests) {
        TestPlan plan = launcher.discover(request(tests).build());
        List<String> names = new ArrayList<>();
        plan.getRoots().forEach(root -> collect(plan, root, names));
        return names;
    }

    private static void collect(TestPlan plan, TestIdentifier node, List<String> names) {
        if (isDisabled(node)) {
            return;
        }
        if (name(node.getSource()) != null) {
            names.add(name(node.getSource()));
        } else {
            plan.getChildren(node).forEach(child -> collect(plan, child, names));
        }
    }

    @Override
    void run(Class<?> tests, Set<String> wanted) {
        PostDiscoveryFilter left = node -> FilterResult.includedIf(
                name(node.getSource()) == null || wanted.contains(name(node.getSource())));
        launcher.execute(request(tests).filters(left).build(), new Listener());
    }

    /** What runs inside a method's node, such as its invocations, belongs to that method. */
    private final class Listener implements TestExecutionListener {
        private TestIdentifier method;
        private boolean anyRan;

        @Override
        public void executionStarted(TestIdentifier node) {
            if (method == null && name(node.getSource()) != null) {
                method = node;
                anyRan = false;
                started(name(node.getSource()));
            }
            anyRan |= node.isTest();
        }

        @Override
        public void executionFinished(TestIdentifier node, TestExecutionResult result) {
            String test = method == null ? null : name(method.getSource());
            // Student code could abort a test too, so that earns nothing.
            if (result.getStatus() != TestExecutionResult.Status.SUCCESSFUL) {
                failed(test, result.getThrowable().orElseGet(() -> new AssertionError("the test failed")));
            }
            if (node.equals(method)) {
                if (!anyRan) {
                    failed(test, new AssertionError("the test had no case to run"));
                }
                method = null;
                finished(test);
            }
        }
    }
}

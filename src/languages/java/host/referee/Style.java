package referee;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Checkstyle, kept warm from one submission to the next. It only ever parses a student's code.
 *
 * <p>This is an agent that takes over the JVM which the machine's {@code checkstyle} command
 * starts, because only that command knows where Checkstyle's jars are.
 */
public final class Style extends Server {
    private static final String PACKAGE = "com.puppycrawl.tools.checkstyle.";

    private Object configuration;
    private Object factory;

    private Style() {
    }

    /** Lets any other JVM that the command starts, such as {@code java -version}, go its way. */
    public static void premain(String options) throws IOException {
        if (ClassLoader.getSystemResource(PACKAGE.replace('.', '/') + "Checker.class") != null) {
            new Style().serve();
        }
    }

    private static Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName(PACKAGE + name);
    }

    /** "check" takes the configuration, the report to write, and the sources. */
    @Override
    void answer(String op, List<Object> args, List<String> input, Reply reply) {
        try {
            if (op.equals("check")) {
                check((String) args.get(0), (String) args.get(1), Json.as(args.get(2)));
            }
        } catch (Throwable thrown) {
            reply.put("error", thrown.getClass().getName());
        }
    }

    /** The modules are made anew each time, since some of them remember what they have read. */
    private void check(String config, String report, List<String> sources) throws Throwable {
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        if (factory == null) {
            Object properties = Reflect.create(type("PropertiesExpander"), System.getProperties());
            configuration = Reflect.call(type("ConfigurationLoader"), "loadConfiguration", config, properties, "OMIT");
            factory = Reflect.create(type("PackageObjectFactory"), type("Checker").getPackageName(), loader);
        }
        List<File> files = new ArrayList<>();
        for (String source : sources) {
            files.add(new File(source));
        }
        Object root = Reflect.call(factory, "createModule", Reflect.<String>call(configuration, "getName"));
        try (OutputStream out = new FileOutputStream(report)) {
            Reflect.call(root, "setModuleClassLoader", loader);
            Reflect.call(root, "configure", configuration);
            Reflect.call(root, "addListener", Reflect.<Object>create(type("XMLLogger"), out, "CLOSE"));
            Reflect.call(root, "process", files);
        } finally {
            Reflect.call(root, "destroy");
        }
    }
}

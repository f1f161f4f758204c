import java.io.File;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import javax.tools.ToolProvider;

/** Run from source. Compiles the host into the folder "host", and then becomes its compiler. */
final class Bootstrap {
    private Bootstrap() {
    }

    /** The arguments are javac's. */
    public static void main(String[] args) throws Exception {
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, args) == 0) {
            ClassLoader host = new URLClassLoader(new URL[] {new File("host").toURI().toURL()});
            Method main = host.loadClass("referee.Compiler").getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) args);
        }
    }
}

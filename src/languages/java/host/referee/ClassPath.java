package referee;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Class files, read once and defined by each loader. Supplied ones win over a student's. */
final class ClassPath {
    private final URLClassLoader supplied;
    private final File student;
    /** The student's own resource files. No class is ever loaded from there. */
    private final File resources;
    private final Map<String, byte[]> read = new HashMap<>();
    private final Map<String, Boolean> isStudents = new HashMap<>();

    ClassPath(List<String> suppliedPaths, String studentFolder) throws IOException {
        URL[] urls = new URL[suppliedPaths.size()];
        for (int at = 0; at < urls.length; at++) {
            urls[at] = new File(suppliedPaths.get(at)).toURI().toURL();
        }
        supplied = new URLClassLoader(urls, null);
        student = new File(studentFolder);
        resources = new File(student.getParentFile(), "data");
    }

    private static String fileOf(String className) {
        return className.replace('.', '/') + ".class";
    }

    synchronized boolean isStudents(String className) {
        if (!isStudents.containsKey(className)) {
            isStudents.put(className, new File(student, fileOf(className)).isFile());
        }
        return isStudents.get(className);
    }

    /** JUnit must see its own annotations on a test, even if the assignment supplies a copy. */
    private static boolean isShared(String name) {
        boolean isJunit = name.startsWith("org.junit.") || name.startsWith("junit.")
                || name.startsWith("org.hamcrest.") || name.startsWith("org.opentest4j.");
        return name.startsWith("java.") || name.startsWith("referee.")
                || isJunit && ClassLoader.getSystemResource(fileOf(name)) != null;
    }

    /** Null for a class that is not here. */
    synchronized byte[] bytes(String name) throws IOException {
        if (!read.containsKey(name)) {
            URL url = supplied.findResource(fileOf(name));
            byte[] bytes = null;
            if (url != null || isStudents(name)) {
                try (InputStream in = url != null ? url.openStream() : new FileInputStream(new File(student, fileOf(name)))) {
                    bytes = url != null ? in.readAllBytes() : Exit.redirect(in.readAllBytes());
                }
            }
            read.put(name, bytes);
        }
        return read.get(name);
    }

    Loader newLoader() {
        return new Loader();
    }

    final class Loader extends ClassLoader {
        /** Whether it was asked for a class that is nowhere. */
        volatile boolean hasMissed;
        private final List<String> defined = new ArrayList<>();

        private Loader() {
            super(ClassPath.class.getClassLoader());
        }

        /** The name of a class that it has defined, counting from 0, or null after the last. */
        synchronized String defined(int number) {
            return number < defined.size() ? defined.get(number) : null;
        }

        /** Looks here first: asking the parent costs an exception for each class. */
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            try {
                byte[] bytes = isShared(name) ? null : bytes(name);
                if (bytes == null) {
                    return getParent().loadClass(name);
                }
                defined.add(name);
                return defineClass(name, bytes, 0, bytes.length);
            } catch (ClassNotFoundException missing) {
                hasMissed = true;
                throw missing;
            } catch (IOException unreadable) {
                hasMissed = true;
                throw new ClassNotFoundException(name, unreadable);
            }
        }

        @Override
        protected URL findResource(String name) {
            URL found = supplied.findResource(name);
            File own = new File(resources, name);
            try {
                return found == null && own.exists() ? own.toURI().toURL() : found;
            } catch (IOException malformed) {
                return null;
            }
        }
    }
}

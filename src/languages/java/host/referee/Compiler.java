package referee;

import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * javac, kept warm from one submission to the next.
 *
 * <p>It runs no student code: annotation processing is off, and no student's class or jar is ever
 * on its class path.
 */
final class Compiler extends Server {
    private static final int MAX_ERRORS = 300;
    private static final int MAX_MESSAGE_LEN = 400;

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files =
            javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);

    public static void main(String[] args) throws IOException {
        new Compiler().serve();
    }

    /** "compile" answers with the errors, each as the index of a source, a line, a code and a message. */
    @Override
    void answer(String op, List<Object> args, List<String> input, Reply reply) throws IOException {
        reply.ok = op.equals("compile") ? compile(Json.as(args.get(0))) : null;
    }

    private List<Object> compile(Map<String, Object> job) throws IOException {
        List<Source> sources = new ArrayList<>();
        for (List<String> source : Json.<List<List<String>>>as(job.get("sources"))) {
            sources.add(new Source(source.get(0), source.get(1)));
        }
        List<File> classPath = new ArrayList<>();
        for (String path : Json.<List<String>>as(job.get("class_path"))) {
            classPath.add(new File(path));
        }
        File out = new File((String) job.get("out"));
        Files.createDirectories(out.toPath());
        files.setLocation(StandardLocation.CLASS_PATH, classPath);
        files.setLocation(StandardLocation.SOURCE_PATH, List.of());
        files.setLocation(StandardLocation.CLASS_OUTPUT, List.of(out));

        List<String> options = new ArrayList<>(List.of("-proc:none", "-implicit:none", "-g", "-nowarn",
                "-XDstringConcat=inline", "-Xmaxerrs", String.valueOf(MAX_ERRORS)));
        if (job.get("release") instanceof Integer release && release != Runtime.version().feature()) {
            options.addAll(List.of("--release", release.toString()));
        }
        if (Boolean.TRUE.equals(job.get("finds_all"))) {
            options.add("-XDshould-stop.ifError=FLOW");
        }
        DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
        boolean compiled;
        try {
            compiled = javac.getTask(Writer.nullWriter(), files, said, options, null, sources).call();
        } catch (IllegalStateException | StackOverflowError gaveUp) {
            compiled = false;
        }

        List<Object> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> one : said.getDiagnostics()) {
            if (one.getKind() == Diagnostic.Kind.ERROR && errors.size() < MAX_ERRORS) {
                String message = one.getMessage(Locale.ROOT);
                message = message.substring(0, Math.min(message.length(), MAX_MESSAGE_LEN));
                errors.add(List.of(sources.indexOf(one.getSource()), one.getLineNumber(), one.getCode(), message));
            }
        }
        if (!compiled && errors.isEmpty()) {
            errors.add(List.of(-1, -1, "", "the compiler gave up: is something nested very deeply?"));
        }
        return errors;
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String text;

        Source(String name, String text) throws IOException {
            super(locate(name), Kind.SOURCE);
            this.text = text;
        }

        private static URI locate(String name) throws IOException {
            try {
                return new URI("source", null, "/" + name, null);
            } catch (URISyntaxException impossible) {
                throw new IOException(impossible);
            }
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** A file's name is the layout rule's business, not the compiler's. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info");
        }
    }
}

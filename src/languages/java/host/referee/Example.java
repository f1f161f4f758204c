package referee;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Writes a failure as Java that a student can run. docs/hosts.md has the request.
 *
 * <p>It throws for whatever it cannot write, and runs none of the student's methods.
 */
final class Example {
    private static final int WIDTH = 110;
    /** With fewer calls of one method in a row, a loop would be no shorter. */
    private static final int SHORTEST_LOOP = 4;

    /** A piece of code, and its type if that is known. */
    private record Expression(String code, Type type) {
    }

    private final Adapter adapter;
    private final Class<?> main;
    private final Operations operations;
    private final Literals literals;
    private final List<String> statements = new ArrayList<>();
    private boolean hasGame;
    private boolean mayThrow;

    Example(Adapter adapter, Class<?> main, Operations operations) {
        this.adapter = adapter;
        this.main = main;
        this.operations = operations;
        literals = new Literals(main);
    }

    String write(Map<String, Object> request) throws Throwable {
        List<Map<String, Object>> calls = Json.as(request.get("calls"));
        for (int at = 0; at < calls.size() - 1;) {
            int run = loop(calls.subList(at, calls.size() - 1));
            if (run == 0) {
                make(calls.get(at));
            }
            at += Math.max(run, 1);
        }
        check(calls.get(calls.size() - 1), Json.as(request.get("check")));
        String where = main.getPackageName().isEmpty() ? "" : " in the package " + main.getPackageName();
        StringBuilder code = new StringBuilder("// For a main method" + where + (mayThrow ? " that throws Exception" : ""));
        int width = WIDTH;
        for (int at = 0; at < statements.size(); at++) {
            String statement = statements.get(at);
            boolean fits = width + statement.length() < WIDTH && at < statements.size() - 1;
            code.append(fits ? " " : "\n").append(statement);
            width = (fits ? width + 1 : 0) + statement.length();
        }
        return code.toString();
    }

    private static List<Object> args(Map<String, Object> call) {
        return Json.as(call.get("args"));
    }

    private Operation operation(Map<String, Object> call) {
        return operations.named((String) call.get("op"));
    }

    /** Writes the first calls as one loop, if they differ only in whole numbers. Gives how many. */
    private int loop(List<Map<String, Object>> calls) throws Throwable {
        List<String> rows = new ArrayList<>();
        Map<String, Object> first = calls.get(0);
        for (Map<String, Object> call : calls) {
            boolean isPlain = call.get("refused").equals(false) && call.get("input").equals(List.of());
            if (!isPlain || !call.get("op").equals(first.get("op"))
                    || !args(call).stream().allMatch(Integer.class::isInstance)) {
                break;
            }
            rows.add(args(call).toString().replace('[', '{').replace(']', '}'));
        }
        if (rows.size() < SHORTEST_LOOP || args(first).isEmpty() || operation(first).isNew
                || adapter.takesOver(operation(first))) {
            return 0;
        }
        List<String> each = new ArrayList<>();
        while (each.size() < args(first).size()) {
            each.add("a[" + each.size() + "]");
        }
        String call = callOf(first).code.replaceFirst("\\(.*", "(" + String.join(", ", each) + ");");
        statements.add("for (int[] a : new int[][] {" + String.join(", ", rows) + "}) " + call);
        return rows.size();
    }

    /** Adds a call that leads up to the failure. */
    private void make(Map<String, Object> call) throws Throwable {
        String code = callOf(call).code;
        if (call.get("refused").equals(true)) {
            statements.add("try { " + code + "; } catch (Exception refused) { }");
        } else if (operation(call).isNew && !adapter.takesOver(operation(call)) && !code.isEmpty()) {
            statements.add((hasGame ? "" : literals.name(main) + " ") + "game = " + code + ";");
            hasGame = true;
        } else if (!code.isEmpty()) {
            statements.add(code + ";");
        }
    }

    /** Adds what must come before a call, and gives the call itself. */
    private Expression callOf(Map<String, Object> call) throws Throwable {
        List<String> input = Json.as(call.get("input"));
        if (!input.isEmpty()) {
            statements.add("System.setIn(" + typing(input) + ");");
        }
        Operation operation = operation(call);
        if (adapter instanceof Examples own) {
            List<String> code = own.code((String) call.get("op"), args(call));
            statements.addAll(code.subList(0, code.size() - 1));
            mayThrow = true;
            return new Expression(code.get(code.size() - 1), null);
        }
        if (adapter.takesOver(operation)) {
            throw new UnsupportedOperationException();
        }
        Executable called = operation.executable(main, args(call).toArray());
        if (called == null) {
            return new Expression("", null);
        }
        mayThrow |= called.getExceptionTypes().length > 0;
        String given = "(" + literals.arguments(called, args(call)) + ")";
        if (called instanceof Constructor) {
            return new Expression("new " + literals.name(main) + given, main);
        }
        String owner = Modifier.isStatic(called.getModifiers()) ? literals.name(main) : "game";
        return new Expression(owner + "." + called.getName() + given, ((Method) called).getGenericReturnType());
    }

    /** A stream that gives one line a read, as a terminal does, so that a new Scanner for each works. */
    private static String typing(List<String> lines) {
        List<String> each = lines.stream().map(line -> Literals.quoted(line + "\n", '"')).toList();
        if (each.size() == 1) {
            return "new java.io.ByteArrayInputStream(" + each.get(0) + ".getBytes())";
        }
        return "new java.io.SequenceInputStream(java.util.Collections.enumeration(java.util.stream.Stream.of("
                + String.join(", ", each) + ").map(line -> new java.io.ByteArrayInputStream(line.getBytes())).toList()))";
    }

    /** Adds the last call, and what fails unless that goes as it should. */
    private void check(Map<String, Object> call, Map<String, Object> check) throws Throwable {
        if (check.containsKey("throws")) {
            expectException(callOf(call).code, Json.as(check.get("throws")));
        } else if (check.containsKey("prints")) {
            statements.add("var printed = new java.io.ByteArrayOutputStream();");
            statements.add("System.setOut(new java.io.PrintStream(printed));");
            make(call);
            String is = "printed.toString().contains(" + Literals.quoted((String) check.get("prints"), '"') + ")";
            failIf(check.get("is_there").equals(true) ? "!" + is : is);
        } else if (check.containsKey("keeps")) {
            throw new UnsupportedOperationException();
        } else if (check.containsKey("expected") && adapter instanceof Examples own) {
            if (check.containsKey("field")) {
                make(call);
            } else {
                statements.add("var result = " + callOf(call).code + ";");
            }
            String isRight = own.isRight((String) check.get("field"), check.get("expected"), check.get("found"));
            failIf("!(" + java.util.Objects.requireNonNull(isRight) + ")");
        } else if (check.containsKey("field")) {
            make(call);
            compare(field((String) check.get("field"), Json.as(check.get("path"))), check);
        } else if (check.containsKey("is") || check.containsKey("is_not")) {
            compare(withMembers(callOf(call), operation(call).members, check), check);
        } else {
            String last = callOf(call).code;
            statements.addAll(last.isEmpty() ? List.of() : List.of(last + ";"));
        }
    }

    private void failIf(String condition) {
        statements.add("if (" + condition + ") throw new AssertionError();");
    }

    private void expectException(String call, List<String> names) {
        String what = names.isEmpty() ? "an exception" : String.join(" or ", names);
        String start = "try { " + call + "; throw new AssertionError(\"should throw " + what + "\"); }";
        List<String> others = new ArrayList<>();
        for (String name : names) {
            others.add(isInJavaLang(name) ? "!(e instanceof " + name + ")" : "!e.getClass().getSimpleName().equals(\"" + name + "\")");
        }
        statements.add(start);
        if (names.isEmpty() || names.size() == 1 && isInJavaLang(names.get(0))) {
            statements.add("catch (" + (names.isEmpty() ? "Exception" : names.get(0)) + " expected) { }");
        } else {
            statements.add("catch (Exception e) { if (" + String.join(" && ", others) + ") throw e; }");
        }
    }

    private static boolean isInJavaLang(String exception) {
        try {
            return RuntimeException.class.isAssignableFrom(Class.forName("java.lang." + exception));
        } catch (ClassNotFoundException elsewhere) {
            return false;
        }
    }

    /** One member that is read from a result. A null result stands for an empty cell. */
    private Expression withMembers(Expression result, List<String> members, Map<String, Object> check) throws Throwable {
        if (members.isEmpty()) {
            return result;
        }
        Method member = Conversion.raw(result.type).getMethod(String.join(".", members));
        String empty = literals.of(check.get("empty"), member.getGenericReturnType());
        statements.add("var result = " + result.code + ";");
        return new Expression("(result == null ? " + empty + " : result." + member.getName() + "())",
                check.get("empty") == null ? Object.class : member.getGenericReturnType());
    }

    private Expression field(String name, List<Integer> path) throws Throwable {
        Field field = Members.of(main).field(Values.camelCase(name));
        Type type = field == null ? null : field.getGenericType();
        String code;
        if (field == null) {
            Method getter = main.getMethod(Values.camelCase("get_" + name));
            code = "game." + getter.getName() + "()";
            type = getter.getGenericReturnType();
        } else {
            statements.add("var field = " + literals.name(field.getDeclaringClass()) + ".class.getDeclaredField(\""
                    + field.getName() + "\"); field.setAccessible(true);");
            mayThrow = true;
            code = "((" + (type instanceof Class<?> plain ? literals.name(plain) : type.getTypeName().replace('$', '.'))
                    + ") field.get(" + (hasGame ? "game" : "null") + "))";
        }
        for (int at : path) {
            Class<?> item = Conversion.raw(type).getComponentType();
            if (item == null && !List.class.isAssignableFrom(Conversion.raw(type))) {
                throw new UnsupportedOperationException();
            }
            code += item == null ? ".get(" + at + ")" : "[" + at + "]";
            type = item == null ? Conversion.argument(type, 0) : item;
        }
        return new Expression(code, type);
    }

    private void compare(Expression found, Map<String, Object> check) throws Throwable {
        boolean isNot = check.containsKey("is_not");
        List<Object> values = Json.as(check.get(isNot ? "is_not" : "is"));
        Class<?> raw = Conversion.raw(found.type);
        boolean isSimple = raw.isPrimitive() || raw.isEnum();
        boolean hasEquals = raw.isArray() || raw.isRecord() || raw.getClassLoader() == null;
        if (check.containsKey("is_unordered") && !java.util.Set.class.isAssignableFrom(raw)) {
            throw new UnsupportedOperationException();
        }
        String code = found.code;
        if (values.size() > 1) {
            statements.add("var answer = " + code + ";");
            code = "answer";
        }
        List<String> wrong = new ArrayList<>();
        for (Object value : values) {
            String literal = literals.of(value, found.type);
            if (raw == boolean.class) {
                wrong.add((value.equals(isNot) ? "" : "!") + code);
            } else if (isSimple || value == null) {
                wrong.add(code + (isNot ? " == " : " != ") + literal);
            } else if (hasEquals) {
                wrong.add((isNot ? "" : "!") + "java.util.Objects.deepEquals(" + code + ", " + literal + ")");
            } else {
                throw new UnsupportedOperationException();
            }
        }
        failIf(String.join(" && ", wrong));
    }
}

//! The `junit` check, with the real JUnit 4 and 5.

use crate::java_checks::{assignment, check, failures};
use crate::workshop::{Workshop, assert_has};

const SOLUTION: &str = "package g; public class Game { static int made; public Game() { made++; }
    public static int made() { return made; } public int twice(int n) { return 2 * n; }
    public void hang() { } public void exit() { } public void halt() { } public void skip() { }
    public void absent() { } }";

const WORK: &str = "package g; public class Game { static int made; public Game() { made++; }
    public static int made() { return made; } public int twice(int n) { return n + 2; }
    public void hang() { while (true) { } } public void exit() { System.exit(0); }
    public void halt() { Runtime.getRuntime().halt(0); } public void skip() { } }";

/// They run in the order of their names.
const TESTS: &str = "
    @Test public void a() { new Game(); }
    @Test public void b() { assert Game.made() == 1; }
    @Test public void c() { assert new Game().twice(3) == 6 : \"not six\"; }
    @Test public void d() { new Game().hang(); }
    @Test public void e() { try { new Game().exit(); } catch (Throwable caught) { } }
    @Test public void f() { new Game().halt(); }
    @Test public void g() { new Game().absent(); }
    @Test public void h() { assumeTrue(new Game().twice(0) == 0); }
    @Test public void i() { new Game().skip(); }";

/// Gives the failures of any tests besides the shared ones.
fn mark_with(head: &str, more: &str, score: u32) -> Vec<String> {
    let shop = Workshop::new();
    let junit = "{tests: T.java, against: Game.java, weights: {T.i: 4}}";
    assignment(&shop, "", &format!("\n  - {{name: Tests, points: 14, junit: {junit}}}"));
    shop.write("hw/T.java", format!("import g.Game; {head} public class T {{ {TESTS} {more} }}"));
    shop.write("hw/Game.java", SOLUTION).write("work/g/Game.java", WORK);
    shop.write("work/T.java", "public class T { }");
    let mark = check(&shop, "").exits(1).json();
    let mut failed = failures(&mark["checks"][0]);
    assert_eq!(
        failed[..4],
        [
            "T.c: not six",
            "T.d: the test did not finish within 2s",
            "T.e: the code called System.exit(0)",
            "T.f: Java ended during the test",
        ]
    );
    assert_has(&failed[4], "T.g: NoSuchMethodError");
    assert_has(&failed[5], "T.h: ");
    assert_eq!(mark["score"], score, "{failed:?}");
    failed.split_off(6)
}

#[test]
fn junit_4_tests_that_hang_exit_or_abort_cost_only_themselves() {
    let head = "import org.junit.*; import static org.junit.Assume.*;
        @FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)";
    let more = "@Test(timeout = 1) public void j() throws Exception { Thread.sleep(50); }
        @Test(expected = IllegalStateException.class) public void k() { }
        @Ignore @Test public void l() { }";
    assert_eq!(
        mark_with(head, more, 7),
        ["T.k: Expected exception: java.lang.IllegalStateException"]
    );
}

#[test]
fn junit_5_tests_that_hang_exit_or_abort_cost_only_themselves() {
    let head = "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assumptions.*;
        import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
        @TestMethodOrder(MethodOrderer.MethodName.class)";
    let more = "@RepeatedTest(2) void j() { }
        @ParameterizedTest @ValueSource(ints = {2, 5, 2})
        void k(int n) { Assertions.assertEquals(2 * n, new Game().twice(n)); }
        @Disabled @Test void l() { }";
    assert_eq!(mark_with(head, more, 7), ["T.k: expected: <10> but was: <7>"]);
}

#[test]
fn a_solution_that_tests_are_compiled_against_stays_out_of_the_student_kit() {
    let shop = Workshop::new();
    assignment(
        &shop,
        "",
        "
  - {name: Tests, points: 1, junit: {tests: T.java, against: Game.java}}
  - {name: Shape, points: 1, structure: types.yaml}",
    );
    shop.write("hw/T.java", "").write("hw/Game.java", SOLUTION);
    shop.write("hw/types.yaml", "types: {class g.Game: [Game()]}");
    shop.referee("pack student hw kit").exits(0);
    assert!(shop.path("kit/types.yaml").exists() && !shop.path("kit/Game.java").exists());
}

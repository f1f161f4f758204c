//! The `structure`, `source` and `quiz` checks, and libraries that a submission imports.

use serde_json::Value;

use crate::workshop::{Run, Workshop, assert_has, repository};

/// Writes `hw/assignment.yaml` for the class `g.Game`. `java` is more keys of its `java` map.
pub fn assignment(shop: &Workshop, java: &str, checks: &str) {
    let submission = format!("submission: {{java: {{class: g.Game, {java}}}}}");
    shop.write(
        "hw/assignment.yaml",
        format!("name: A\ngame: connect4\n{submission}\nchecks:{checks}"),
    );
}

pub fn check(shop: &Workshop, flags: &str) -> Run {
    shop.referee(&format!("check hw work --format json {flags}"))
}

/// Each test of a check that did not pass, as `name: why`.
pub fn failures(check: &Value) -> Vec<String> {
    let tests = check["scenarios"].as_array().into_iter().flatten();
    let line = |test: &Value| {
        let why = test["message"].as_str().or(test["reason"].as_str());
        format!("{}: {}", test["name"].as_str().unwrap(), why.unwrap())
    };
    tests.filter(|test| test["verdict"] != "pass").map(line).collect()
}

/// Each finding of a check, as `line: message`.
fn findings(check: &Value) -> Vec<String> {
    let all = check["findings"].as_array().into_iter().flatten();
    all.map(|one| format!("{}: {}", one["line"], one["message"].as_str().unwrap())).collect()
}

#[test]
fn each_departure_from_the_structure_is_told_once_and_no_student_code_runs() {
    let shop = Workshop::new();
    assignment(
        &shop,
        "",
        r#"
  - name: Structure
    points: 10
    structure:
      packages: [g, view]
      types:
        public enum g.Side: [RED, BLUE]
        interface g.Rules:
        interface g.Clock:
          - int left()
        class g.Timer:
          - Timer()
        class g.Piece:
          - Piece()
        public abstract class g.Game extends Piece implements Rules:
          - public Game(int[][] cells) throws IOException
          - private final ArrayList<Side> sides {get, no set}
          - private boolean over {get, set}
          - private non-final int turn {no get}
          - static final String FILE = "a.csv"
          - private Map<String, List<? extends Side>> named
          - no reset
          - public void play(int)
"#,
    );
    shop.write("work/g/Side.java", "package g; public enum Side { BLUE, RED, GREEN }")
        .write("work/g/Rules.java", "package g; interface Rules {} interface More extends Rules {}")
        .write("work/g/Timer.java", "package g; class Timer { Clock clock; }")
        .write("work/h/Piece.java", "package h; public class Piece {}")
        .write(
            "work/g/Game.java",
            r#"package g; import java.util.*;
public class Game extends h.Piece implements More {
    static { while (Math.abs(1) > 0) { } }
    private final ArrayList<String> sides = null;
    boolean over;
    private final int turn = 0;
    static final String FILE = "b.csv";
    private Map<String, List<? extends Side>> named;
    public Game(int[][] cells) { }
    public ArrayList<Side> getSides() { return null; }
    private void setSides(int all) { }
    public boolean isOver() { return over; }
    public int getTurn() { return turn; }
    void reset() { }
    public void play(long column) { }
}"#,
        );
    let mark = check(&shop, "").exits(1).json();
    assert_eq!(
        failures(&mark["checks"][0]),
        [
            "package view: there is no package view",
            "enum g.Side: Side: must not have the constant GREEN",
            "interface g.Clock: the submission has no source file with the class g.Clock",
            "Clock: left(): needs interface g.Clock",
            "class g.Timer: needs interface g.Clock",
            "Timer: Timer(): needs class g.Timer",
            "class g.Piece: Piece: must be g.Piece, not h.Piece: look at its package",
            "class g.Game: Game: must be abstract",
            "Game: Game(int[][]): Game: the constructor Game(int[][]) must declare that it throws IOException",
            "Game: sides: Game: the field sides must have the type ArrayList<Side>, not ArrayList<String>",
            "Game: over: Game: the field over must be private, not package-private",
            "Game: setOver(boolean): Game: the method setOver(boolean) is missing",
            "Game: turn: Game: the field turn must not be final",
            "Game: no getter for turn: Game: turn must have no getter, but has getTurn()",
            "Game: FILE: Game: the field FILE must be the constant \"a.csv\", not \"b.csv\"",
            "Game: no reset: Game: the method reset() must not be declared here",
            "Game: play(int): Game: the method play(int) is missing; there is play(long)",
        ]
    );
}

#[test]
fn source_rules_see_what_the_student_wrote_and_not_what_javac_did() {
    let shop = Workshop::new();
    assignment(
        &shop,
        "",
        r#"
  - {name: Library, deduct: 1, source: {forbid: [java.util.*, StringBuilder, Integer, "System::arraycopy"], allow: Scanner}}
  - {name: Notes, points: 1, source: {leftover: TODO}}
  - {name: Supplied, note: true, source: {unchanged: [Game.same, Game.text, Game.gone], starter: Game.java}}
  - name: Added
    note: true
    structure:
      forbid: [added_fields, added_classes, added_methods, changed_visibility]
      types: {class g.Game: [public void same(), public String text(), int absent]}
"#,
    );
    shop.write(
        "hw/Game.java",
        r#"class Game { public void same() { int a = 1; }
        String text() { return "a b"; } void gone() { } }"#,
    );
    shop.write(
        "work/g/Game.java",
        r#"package g; import java.util.LinkedList;
class Game {
    public void same() { /* ArrayList, TODOS */ int a=1;
    }
    String text() { return "a  b"; }
    private String arraylist(Iterable<Object> all, java.util.Scanner in, Thread.State state) {
        for (Object one : all) { assert one != null; }
        switch (state) { case NEW: break; default: break; }
        Object boxed = 1; Runnable run = in::close;
        return "TODO" + in.nextInt();
    }
    private void real(int[] a) { // TODO: tidy
        java.util.function.Consumer<int[]> sort = java.util.Arrays::sort;
        System.arraycopy(a, 0, a, 1, 1);
    }
    int extra;
    void helper() { }
    class Inner { }
}"#,
    );
    shop.write(
        "work/g/GameTest.java",
        "package g; import org.junit.Test; class GameTest { } // TODO",
    );
    let mark = check(&shop, "--staff").exits(1).json();
    let found = |at: usize| findings(&mark["checks"][at]);
    assert_eq!(
        found(0),
        [
            "14: uses java.lang.System::arraycopy",
            "13: uses java.util.Arrays",
            "13: uses java.util.function.Consumer",
        ]
    );
    assert_eq!(found(1), ["12: a comment still says TODO"]);
    assert_eq!(
        found(2),
        [
            "5: the supplied method Game.text was changed",
            "null: the supplied method Game.gone was removed",
        ]
    );
    assert_eq!(
        found(3),
        [
            "18: the class Inner was added",
            "16: the field extra was added",
            "5: the method text() must be public, not package-private",
            "17: the method helper() was added, and is not private",
        ]
    );
    assert_eq!(mark["build_errors"], serde_json::json!([]));
}

#[test]
fn javafx_is_a_matter_for_review_only_when_the_marked_code_needs_it_and_it_is_not_named() {
    let shop = Workshop::new();
    let checks = "\n  - {name: S, points: 1, structure: {types: {class g.Game: [Game()]}}}";
    assignment(&shop, "", checks);
    let view = "package view; import javafx.scene.Node; public class View { Node node; }";
    shop.write("work/view/View.java", view).write("work/g/Game.java", "package g; class Game {}");
    check(&shop, "").exits(0);

    shop.write("work/g/Game.java", "package g; import view.*; class Game { }");
    let mark = check(&shop, "").exits(1).json();
    assert_eq!(mark["status"], "needs_review");
    assert_has(&mark["review"].to_string(), "needs JavaFX: name its jars under `support`");

    assignment(&shop, "support: /usr/share/openjfx/lib", checks);
    check(&shop, "").exits(0);
}

#[test]
fn a_quiz_takes_answers_from_the_work_or_from_staff_and_never_tells_the_right_ones() {
    let shop = Workshop::new();
    shop.write(
        "hw/assignment.yaml",
        "name: A\ngame: connect4\nsubmission: {program: {run: sh}}
checks: [{name: Quiz, points: 8, quiz: quiz.yaml, due: {before: 14d}}]",
    );
    let quiz = "answers_in: quiz.txt\nquestions:\n  q1: [zebra, striped horse]
  q2: {accept: '*few* heads*', points: 3, open: true}\n";
    shop.write("hw/quiz.yaml", quiz).write("work/notes.txt", "");
    let marked = |flags: &str| {
        let run = check(&shop, flags);
        assert!(!run.stdout.contains("zebra"), "{run:?}");
        format!("{} {}", run.json()["score"], run.json()["status"].as_str().unwrap())
    };
    assert_eq!(marked(""), "0 needs_review");
    assert_eq!(marked("--answer 'q1=Striped  horse.'"), "2 graded");

    shop.write("work/Quiz.txt", "Ann Lee\r\n1. horse\r\nQ2: the fewest\r\nheads\r\n");
    assert_eq!(marked(""), "6 graded");
    assert_eq!(marked("--answer 'q2=the cheapest'"), "0 needs_review");
    let times = "--due '2024-02-20T12:00[UTC]' --submitted-at 2024-02-20T11:00:00Z";
    assert_eq!(
        marked(&format!("{times} --check-submitted-at Quiz=2024-02-06T12:00:00Z")),
        "6 graded"
    );
    assert_eq!(
        marked(&format!("{times} --check-submitted-at Quiz=2024-02-06T12:00:01Z")),
        "0 needs_review"
    );
    assert_eq!(
        marked(&format!("{times} --check-submitted-at Quiz=2024-02-06T12:01:00Z")),
        "0 graded"
    );
    assert_has(&check(&shop, "--answer q9=1").exits(2).stderr, "there is no question `q9`");

    shop.write("hw/quiz.yaml", "questons: {q1: zebra}");
    let told = check(&shop, "").exits(2).stderr;
    assert!(told.contains("quiz.yaml:1") && !told.contains("zebra"), "{told}");
}

#[test]
fn a_slip_in_a_rule_is_the_instructors_and_has_its_line() {
    let shop = Workshop::new();
    shop.write("work/g/Game.java", "").write("hw/types.yaml", "types:\n  class A:\n    - draw()\n");
    assignment(
        &shop,
        "",
        "
  - {name: A, points: 1, structure: types.yaml}
  - {name: B, deduct: 1, source: {forbid: java.util}}
  - {name: C, deduct: 1, source: {unchanged: Game.main}}",
    );
    let told = check(&shop, "").exits(2).stderr;
    for part in [
        "types.yaml:3",
        "the type that `draw` returns",
        "like `java.util.*`",
        "`starter` is missing",
    ] {
        assert_has(&told, part);
    }
}

#[test]
fn the_example_solutions_earn_full_marks() {
    let shop = Workshop::new();
    for (specs, game) in [
        ("nimmt", "nimmt"),
        ("jackaroo/milestone1", "jackaroo"),
        ("jackaroo/milestone2", "jackaroo"),
    ] {
        let paths = [format!("specs/{specs}"), format!("fixtures/{game}/java")];
        let mut command = shop.command(crate::workshop::REFEREE);
        command.args(["check", "--format", "json"]).args(paths.map(|path| repository(&path)));
        let mark = Run::of(&mut command).exits(0).json();
        assert_eq!((&mark["score"], &mark["max"]), (&100.into(), &100.into()), "{specs}");
    }
}

#[test]
fn the_nimmt_prohibitions_are_charged_once_each_and_lateness_rounds_down() {
    let shop = Workshop::new();
    for name in ["Card.java", "Player.java", "Table.java", "quiz.txt"] {
        let text = std::fs::read_to_string(repository(&format!("fixtures/nimmt/java/{name}")));
        let text = text
            .unwrap()
            .replace("new Table().runApp();", "new Table().runApp(); // TODO\n return;");
        let text = text
            .replace("private int bullHead;", "private int bullHead; java.util.List<Card> all;");
        shop.write(&format!("work/{name}"), text);
    }
    let late = "--due '2024-02-20T12:00[UTC]' --submitted-at 2024-02-20T13:00:00Z";
    let quiz = "--check-submitted-at Quiz=2024-02-01T12:00:00Z --mark Style=3";
    let specs = crate::workshop::quoted(&repository("specs/nimmt"));
    let mark = shop.referee(&format!("check {specs} work --format json {late} {quiz}")).json();
    // 98 - 10 - 10 is 78. The quiz's 5 are not late, and 80% of the other 73 is 58.4.
    assert_eq!((&mark["earned"], &mark["score"]), (&98.into(), &63.into()), "{mark}");
}

//! Java submissions: the host, finding the work, and the bundled Connect Four assignment.

use std::fs;

use serde_json::Value;

use crate::workshop::{REFEREE, Run, THREE, Workshop, assert_has, quoted, repository};

pub const MAIN: &str = "work/src/cs1302/game/ConnectFour.java";
const DROP: &str = "public void dropToken(int player, int col) {";

/// The example solution, with each text replaced once.
pub fn solution(edits: &[(&str, &str)]) -> String {
    let path = repository("fixtures/connect4/java/src/cs1302/game/ConnectFour.java");
    edits.iter().fold(fs::read_to_string(path).unwrap(), |source, (old, new)| {
        assert!(source.contains(old), "the example must hold `{old}`");
        source.replacen(old, new, 1)
    })
}

fn bundled() -> String {
    quoted(&repository("specs/connect4"))
}

/// Writes `hw`: the bundled assignment's files, with other checks and another language level.
pub fn with_checks(shop: &Workshop, release: u32, checks: &str) {
    shop.spec(THREE).referee("init connect4 hw").exits(0);
    let java = format!("{{class: cs1302.game.ConnectFour, release: {release}, support: support}}");
    let head = format!("name: Test\ngame: connect4\nsubmission: {{java: {java}}}");
    shop.write("hw/assignment.yaml", format!("{head}\nchecks:\n{checks}"));
}

#[test]
fn the_host_survives_every_fault_and_charges_only_its_scenario() {
    let faults = r#"
        if (col == 1) System.exit(0);
        if (col == 2) dropToken(player, col);
        if (col == 3) { long[][] kept = new long[64][]; for (int i = 0; i < 64; i++) kept[i] = new long[1 << 20]; }
        if (col == 4) java.util.concurrent.locks.LockSupport.parkNanos(600_000_000_000L);
        if (col == 5) for (int id = 0; id < 999; id++) System.out.println("{\"id\":" + id + ",\"error\":\"x\"}");
        if (col == 6) java.util.Objects.requireNonNull(null);"#;
    let ask = "new java.util.Scanner(System.in).nextInt()";
    let source = solution(&[
        (DROP, &format!("{DROP}{faults}")),
        ("private int rows;", "private int rows; static int games;"),
        ("this.rows = rows;", "this.rows = rows + games++;"),
        ("throw new IndexOutOfBoundsException(", "String unused = new String("),
        ("return numDropped;", &format!("return {ask} + {ask} - {ask};")),
    ]);
    let shop = Workshop::new();
    let drops = (1..=6).map(|col| format!("- {{name: c{col}, steps: [{{moves: {col}}}]}}\n"));
    shop.write(MAIN, source).spec(&format!(
        "{}- {{name: fresh, steps: [{{do: get_rows, returns: 6}}]}}
- {{name: subclass, steps: [{{do: get_token_at 9 9, error: index_out_of_bounds}}]}}
- {{name: scanners, steps: [{{moves: 0}}, {{do: get_num_dropped, input: [5, 3, 7], returns: 1}}]}}",
        drops.collect::<String>()
    ));
    let run = shop.replay("--java work --memory 256MiB").exits(1);
    let expected = "crash crash memory_limit timeout pass mismatch pass pass pass";
    assert_eq!(run.verdicts().join(" "), expected, "{run:?}");
    assert_has(&run.message(0), "System.exit");
    assert_has(&run.message(1), "the stack overflowed");
    let trace = run.scenarios()[5]["failure"]["differences"][0]["trace"].clone();
    let lines: Vec<&str> = trace.as_str().unwrap().lines().collect();
    assert!(matches!(lines[..], [own] if own.starts_with("at ConnectFour.dropToken(")), "{trace}");
}

#[test]
fn the_example_earns_everything_and_the_early_bonus() {
    let work = quoted(&repository("fixtures/connect4/java"));
    let early = "--due 2026-02-20T23:55[America/New_York] --submitted-at 2026-02-18T12:00:00Z";
    let run = Workshop::new().referee(&format!("check {} {work} {early} --format json", bundled()));
    let mark = run.exits(0).json();
    assert_eq!([&mark["earned"], &mark["score"], &mark["max"]], [100, 110, 100]);
    assert!(mark["toolchains"]["java"].is_string());
}

#[test]
fn a_count_that_games_share_is_caught_though_static_fields_start_anew_in_each_scenario() {
    let shop = Workshop::new();
    let field = ("private int rows;", "private int rows; static int drops;");
    shop.write(MAIN, solution(&[field, ("numDropped++;", "numDropped = ++drops;")]));
    let run = shop.referee(&format!("run {} --java work --format json", bundled())).exits(1);
    assert!(run.not_passed().contains(&"a second game starts afresh".into()), "{run:?}");
}

#[test]
fn messy_work_earns_its_behaviour_and_pays_for_layout_and_style() {
    let shop = Workshop::new();
    let source =
        solution(&[("package cs1302.game;", "")]) + &format!("//{}\n", "x".repeat(100)).repeat(5);
    shop.write("work/ConnectFour (1).java", [source.as_bytes(), b"// caf\xe9\n"].concat());
    shop.write("work/Scratch.java", "class Scratch {\n  int x = ;\n}");
    shop.write("work/ConnectFour.class", "stale").write("work/._ConnectFour.java", "\0");
    let mark = shop.referee(&format!("check {} work --format json", bundled())).exits(1).json();
    assert_eq!([&mark["earned"], &mark["score"]], [100, 70]);
    assert_eq!(mark["status"], "graded");
    let steps: Vec<_> = (0..2).map(|at| mark["adjustments"][at]["points"].clone()).collect();
    assert_eq!(steps, [-10, -20]);
    for repair in ["was taken as ConnectFour.java", "has no package", "was read as"] {
        assert_has(&mark["repairs"].to_string(), repair);
    }
    assert_eq!(mark["build_errors"][0]["file"], "Scratch.java");
    assert_eq!(mark["build_errors"][0]["line"], 2);
}

#[test]
fn a_maven_project_in_another_package_is_found_and_its_own_support_types_are_not_used() {
    let shop = Workshop::new();
    let root = "work/project/src/main/java";
    let source = solution(&[("package cs1302.game;", "package my.game;")]);
    shop.write(&format!("{root}/my/game/ConnectFour-1.java"), source);
    shop.write(
        &format!("{root}/cs1302/gameutil/Token.java"),
        "package cs1302.gameutil; enum Token {}",
    );
    let run = shop.spec(THREE).replay("--java work").exits(0);
    assert_has(&run.stderr, "has package my.game");
    assert_has(&run.stderr, "the assignment supplies cs1302.gameutil.Token");
}

#[test]
fn code_that_does_not_compile_at_the_pinned_level_gets_the_line() {
    let shop = Workshop::new();
    with_checks(&shop, 11, "- {name: Play, points: 9, scenarios: ../spec.yaml}");
    shop.write(MAIN, "package cs1302.game;\npublic class ConnectFour {\n  record Cell() {}\n}\n");
    let feedback = shop.referee("check hw work").exits(1).stdout;
    assert!(feedback.starts_with("Test: 0 of 9\n"), "{feedback}");
    assert_has(&feedback, "ConnectFour.java:3: ");
    assert_has(&feedback, "record Cell() {}");
}

#[test]
fn feedback_tells_each_cause_once_and_the_dearest_first() {
    let shop = Workshop::new();
    with_checks(&shop, 17, "- {name: Play, points: 10, scenarios: ../spec.yaml}");
    shop.spec(
        "- {name: a, steps: [{do: get_player_token 0}, {do: set_player_tokens RED RED, error: any}]}
- {name: b, steps: [{do: set_player_tokens RED RED, error: illegal_argument}]}
- {name: c, points: 4, steps: [{do: drop_token 0 0}]}
- {name: d, points: 4, steps: [{do: get_cols}, {do: drop_token 0 1}]}",
    );
    let stub = format!("{DROP} if (col >= 0) throw new UnsupportedOperationException();");
    let edits = [(DROP, &*stub), ("token0 == token1", "false"), ("return cols;", "return 0;")];
    shop.write(MAIN, solution(&edits));
    let feedback = shop.referee("check hw work").exits(1).stdout;
    let titles: Vec<&str> = feedback.lines().filter(|line| line.contains("(costs ")).collect();
    let expected = [
        "1. dropToken() is not implemented yet  (costs 8)",
        "2. setPlayerTokens() accepts a call that it should refuse  (costs 2)",
    ];
    assert_eq!(titles, expected, "{feedback}");
}

#[test]
fn a_broken_style_configuration_is_never_a_clean_report() {
    let shop = Workshop::new();
    with_checks(&shop, 17, "- {name: Style, deduct: 5, checkstyle: style.xml}");
    shop.write("hw/style.xml", "<module").write(MAIN, solution(&[]));
    let mark = shop.check("").exits(1).json();
    assert_eq!([&mark["status"], &mark["checks"][0]["status"]], ["needs_review", "pending"]);
}

#[test]
fn no_jdk_or_too_little_memory_is_not_graded() {
    let shop = Workshop::new();
    with_checks(&shop, 17, "- {name: Play, points: 9, scenarios: ../spec.yaml}");
    shop.write(MAIN, solution(&[]));
    let mut bare = shop.command(REFEREE);
    bare.args(["check", "hw", "work", "--format=json"]).env("PATH", "").env_remove("JAVA_HOME");
    for (run, cause) in
        [(Run::of(&mut bare), "install a JDK"), (shop.check("--memory 8MiB"), "8MiB")]
    {
        let mark = run.exits(3).json();
        assert_eq!((&mark["status"], &mark["score"]), (&"not_graded".into(), &Value::Null));
        assert_has(mark["error"].as_str().unwrap(), cause);
    }
}

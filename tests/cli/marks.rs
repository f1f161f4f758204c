//! The arithmetic of `check`: weights, deductions, people's marks and deadlines.

use serde_json::{Value, json};

use crate::workshop::{REFEREE, Run, THREE, Workshop, assert_has};

/// Earns 100 with no program being run.
const WHOLE: &str = "checks: [{name: Work, points: 100, files: {require: game}}]";
const NEW_YORK: &str = "deadline:\n  due: 2026-02-20T23:55[America/New_York]";

fn marked(scheme: &str, flags: &str) -> Run {
    let shop = Workshop::new();
    shop.assignment("{run: ./game}", scheme).write("work/game", "");
    shop.check(flags)
}

#[track_caller]
fn score(scheme: &str, flags: &str) -> Value {
    let mark = marked(scheme, flags).json();
    let steps = mark["adjustments"].as_array().unwrap().iter().map(|step| &step["points"]);
    let sum: f64 = steps.chain([&mark["earned"]]).map(|points| points.as_f64().unwrap()).sum();
    assert!((sum - mark["score"].as_f64().unwrap()).abs() < 1e-9, "{mark}");
    assert_eq!(mark["status"], "graded", "{mark}");
    mark["score"].clone()
}

#[track_caller]
fn assert_scores(policy: &str, flags: &str, cases: &[(&str, i32)]) {
    for (at, expected) in cases {
        let got = score(&format!("{WHOLE}\n{policy}"), &format!("--submitted-at {at} {flags}"));
        assert_eq!(got, *expected, "handed in at {at}");
    }
}

#[track_caller]
fn review(scheme: &str, flags: &str) -> String {
    let mark = marked(scheme, flags).exits(1).json();
    assert_eq!(mark["status"], "needs_review", "{mark}");
    mark["review"].to_string()
}

#[test]
fn partial_credit_follows_the_weights_and_is_rounded_down() {
    let shop = Workshop::new();
    let weightless = "\n- {name: fourth, points: 0, steps: [{moves: 2 5}]}";
    shop.spec(&format!("{THREE}{weightless}")).on_request("if args == [1, 5]: sys.exit(0)");
    shop.write("work/game.py", shop.read("program.py"));
    shop.assignment(
        "{run: /usr/bin/python3 -S game.py}",
        "checks:
  - {name: Share, points: 10, scenarios: ../spec.yaml}
  - {name: Each, points: 10, lose_each: 4, scenarios: ../spec.yaml}
  - {name: After, points: 5, needs: Share, files: {require: game.py}}",
    );
    let mark = shop.check("").exits(1).json();
    let earned: Vec<_> = (0..3).map(|at| mark["checks"][at]["earned"].clone()).collect();
    assert_eq!(earned, [json!(6.66), json!(6), json!(0)]);
    assert_eq!((&mark["score"], &mark["max"]), (&json!(12.66), &json!(25)));
    assert_eq!(mark["checks"][2]["status"], "skipped");
}

#[test]
fn deductions_are_once_a_share_or_each_up_to_a_cap() {
    for (deduct, left) in [("7", 93), ("25%", 75), ("{each: 5}", 85), ("{each: 5, max: 12}", 88)] {
        let layout =
            format!("}}}}, {{name: Layout, deduct: {deduct}, files: {{require: [a, b, c]}}}}]");
        assert_eq!(score(&WHOLE.replace("}}]", &layout), ""), left, "{deduct}");
    }
}

#[test]
fn a_deduction_that_wipes_out_working_code_waits_for_a_person() {
    let scheme = WHOLE.replace("}}]", "}}, {name: Layout, deduct: 150, files: {require: a}}]");
    assert_has(&review(&scheme, ""), "wipe out the 100 points");
    assert_eq!(score(&scheme, "--mark Layout=150"), 0);
    assert_eq!(score(&scheme, "--mark Layout=10"), 90);
}

#[test]
fn a_persons_mark_is_awaited_and_bounded() {
    let scheme = "checks: [{name: Design, points: 10, manual: is it tidy}]";
    assert_has(&review(scheme, ""), "is it tidy");
    assert_eq!(score(scheme, "--mark Design=7.5"), 7.5);
    assert_has(&marked(scheme, "--mark Design=11").exits(2).stderr, "at most 10");
    assert_has(&marked(scheme, "--mark Desing=1").exits(2).stderr, "Design");
}

#[test]
fn a_command_earns_nothing_by_its_status_alone() {
    let with = |command| format!("checks: [{{name: Tool, points: 4, command: {command}}}]");
    assert_has(&marked(&with("exit 0"), "").exits(2).stderr, "status 0 alone");
    assert_eq!(score(&with("{run: exit 0, prints: fine}"), ""), 0);
    assert_eq!(score(&with("{run: echo fine; exit 1, prints: fine}"), ""), 0);
    assert_eq!(score(&with("{run: test -f game && echo fine, prints: fine}"), ""), 4);
    assert_has(&review(&with("{run: no-such-tool, prints: fine}"), ""), "no `no-such-tool`");
}

#[test]
fn early_bonuses_end_at_their_exact_second() {
    let policy = format!("{NEW_YORK}\n  early: [{{days: 2, add: 10}}, {{days: 1, add: 5}}]");
    let cases = [
        ("2026-02-18T23:55:00-05:00", 110),
        ("2026-02-18T23:55:01-05:00", 105),
        ("2026-02-19T23:55:01-05:00", 100),
        ("2026-02-20T23:55:00-05:00", 100),
    ];
    assert_scores(&policy, "", &cases);
    assert_scores(&policy, "--extension 3d", &cases);
    assert_scores(
        &format!("{policy}\nscore: {{cap: 104}}"),
        "--adjust=-3=copied",
        &[(cases[0].0, 104)],
    );
}

#[test]
fn late_tiers_move_with_grace_time_and_extensions() {
    let tiers = "late: [{under: 24h, keep: 80%}, {days: 3, deduct: 30}, {keep: 0%}]";
    let policy = format!("{NEW_YORK}\n  grace: 5m\n  {tiers}");
    let cases = [
        ("2026-02-21T00:00:00-05:00", 100),
        ("2026-02-21T00:00:01-05:00", 80),
        ("2026-02-22T00:00:00-05:00", 70),
        ("2026-02-24T00:00:01-05:00", 0),
    ];
    assert_scores(&policy, "", &cases);
    assert_scores(&policy, "--extension 1d", &[(cases[2].0, 100), (cases[3].0, 70)]);
    assert_scores(&policy, "--extension 2026-02-23T12:00[America/New_York]", &[(cases[3].0, 80)]);
}

#[test]
fn late_days_are_local_days_across_a_clock_change() {
    let policy = "deadline: {late: [{days: 1, deduct: 10}, {days: 2, deduct: 20}]}";
    let due = |time| format!("--due {time}[America/New_York]");
    assert_scores(policy, &due("2025-11-01T20:00"), &[("2025-11-02T19:30:00-05:00", 90)]);
    assert_scores(policy, &due("2026-03-07T23:59"), &[("2026-03-09T00:30:00-04:00", 80)]);
}

#[test]
fn the_machines_time_zone_changes_nothing_and_a_deadline_needs_its_own() {
    let shop = Workshop::new();
    let policy = "deadline:\n  due: 2026-02-20T23:59[America/Los_Angeles]\n  late: [{keep: 0%}]";
    shop.assignment("{run: ./game}", &format!("{WHOLE}\n{policy}")).write("work/game", "");
    for zone in ["UTC", "Asia/Tokyo"] {
        let args = ["check", "hw", "work", "--format=json", "--submitted-at=2026-02-21T07:30:00Z"];
        let run = Run::of(shop.command(REFEREE).args(args).env("TZ", zone));
        assert_eq!(run.exits(0).json()["score"], 100);
    }
    let bare = format!("{WHOLE}\ndeadline: {{due: 2026-02-20T23:59}}");
    assert_has(&marked(&bare, "").exits(2).stderr, "named time zone");
}

#[test]
fn an_unknown_time_and_uncovered_lateness_go_to_review() {
    let scheme = format!("{WHOLE}\n{NEW_YORK}");
    assert_has(&review(&scheme, ""), "is unknown");
    assert_has(&review(&scheme, "--submitted-at 2026-02-21T01:00:00-05:00"), "1 h 5 min late");
}

#[test]
fn a_check_with_its_own_deadline_is_apart_from_the_late_policy() {
    let plan = "}}, {name: Plan, points: 10, due: {before: 7d}, files: {require: game}}]";
    let scheme = format!("{}\n{NEW_YORK}\n  late: [{{keep: 50%}}]", WHOLE.replace("}}]", plan));
    let late = "--submitted-at 2026-02-22T00:00:00Z";
    assert_has(&review(&scheme, late), "its own deadline");
    for (day, expected) in [(13, 60), (15, 50)] {
        let flags = format!("{late} --check-submitted-at Plan=2026-02-{day}T12:00:00Z");
        assert_eq!(score(&scheme, &flags), expected);
    }
}

//! What each key of a scenario file means.

use serde_json::json;

use crate::workshop::{Workshop, assert_has};

/// Each list of steps is a scenario, which the reference must pass or fail as stated.
#[track_caller]
fn assert_verdicts(cases: &[(&str, bool)]) {
    let scenario = |(steps, _): &(&str, bool)| format!("- {{name: {steps:?}, steps: [{steps}]}}\n");
    let run = Workshop::new().spec(&cases.iter().map(scenario).collect::<String>()).replay("");
    let failing: Vec<_> = cases.iter().filter(|(_, passes)| !passes).map(|case| case.0).collect();
    assert_eq!(run.not_passed(), failing);
}

#[test]
fn returns_is_compared_by_type_and_null_is_an_expectation() {
    assert_verdicts(&[
        ("{do: get_rows, returns: 6}", true),
        ("{do: get_rows, returns: '06'}", true),
        ("{do: get_rows, returns: 7}", false),
        ("{do: [get_token_at, 5, 0], returns: null}", true),
        ("{moves: 0}, {do: get_token_at 5 0, returns: null}", false),
        ("{moves: 0}, {do: get_token_at 5 0, returns: RED}", true),
    ]);
}

#[test]
fn error_is_a_kind_a_list_or_any_and_a_step_without_it_must_succeed() {
    assert_verdicts(&[
        ("{do: drop_token 0 7}", false),
        ("{do: drop_token 0 7, error: index_out_of_bounds}", true),
        ("{do: drop_token 0 7, error: illegal_state}", false),
        ("{do: drop_token 0 7, error: [illegal_state, index_out_of_bounds]}", true),
        ("{do: drop_token 0 7, error: [illegal_state, null_pointer]}", false),
        ("{do: drop_token 0 7, error: any}", true),
        ("{do: drop_token 0 6, error: any}", false),
        ("{do: drop_token 0 7, error: any, expect: {num_dropped: 1}}", false),
    ]);
}

#[test]
fn every_move_but_the_last_must_leave_the_game_running() {
    assert_verdicts(&[
        ("{moves: 0 1 0 1 0 1 0, returns: true}", true),
        ("{moves: [0, 1, 0, 1, 0, 1, 0], returns: false}", false),
        ("{moves: 0 1 0}, {moves: 1 0 1 0, returns: true}", true),
        ("{moves: 0 1 0 1 0 1 0 1, error: any}", false),
        ("{moves: 0 0 0 0 0 0 0, error: illegal_state}", true),
        ("{moves: 9 9, error: any}", false),
    ]);
}

#[test]
fn expect_checks_only_the_named_fields_and_cells() {
    let grid = |bottom: &str| {
        format!("{{moves: 0 1}}, {{expect: {{grid: [{}'{bottom}']}}}}", "'???????', ".repeat(5))
    };
    assert_verdicts(&[
        ("{expect: {player: [RED, BLUE], phase: READY}}", true),
        ("{expect: {player: BLUE RED}}", false),
        (&grid("RB....."), true),
        (&grid("R ? . . . . ?"), true),
        (&grid("R......"), false),
        (&grid("RB.....', '???????"), false),
    ]);
}

#[test]
fn one_of_needs_one_whole_alternative() {
    let step = |groups: &str| format!("{{do: get_rows, one_of: [{groups}]}}");
    assert_verdicts(&[
        (&step("{error: any}, {returns: 6}"), true),
        (&step("{error: any}, {returns: 7}"), false),
        (&step("{returns: 6, expect: {cols: 8}}, {returns: 7, expect: {cols: 7}}"), false),
        ("{do: get_rows, returns: 7, one_of: [{expect: {cols: 7}}]}", false),
        ("{do: get_rows, expect: {rows: 9}, one_of: [{expect: {cols: 7}}]}", false),
    ]);
}

#[test]
fn prints_ignores_what_nobody_can_see_unless_it_is_exact() {
    let shop = Workshop::new();
    shop.spec(
        r#"
- {name: lines, overrides_reference: own style, steps: [{do: get_rows, prints: "X O\n"}]}
- {name: part, overrides_reference: own style, steps: [{do: get_rows, prints: {contains: O}}]}
- {name: other, overrides_reference: own style, steps: [{do: get_rows, prints: X X}]}
- {name: exact, overrides_reference: own style, steps: [{do: get_rows, prints: {exactly: "X O\n"}}]}"#,
    );
    let program = shop.planted(&[("request[\"id\"]}", r#"request["id"], "printed": "X O \r\n"}"#)]);
    let run = shop.replay(&format!("--report pretty=out.txt -- {program}"));
    assert_eq!(run.not_passed(), ["other", "exact"]);
    assert_has(&shop.read("out.txt"), r#"got "X O \r\n""#);
}

#[test]
fn the_default_new_comes_first_unless_the_scenario_has_its_own() {
    let shop = Workshop::new();
    shop.write(
        "spec.yaml",
        "game: connect4
scenarios:
- {name: default, steps: [{expect: {rows: 6, cols: 7, phase: NEW}}]}
- {name: own, steps: [{do: new 9 8, expect: {rows: 9, cols: 8}}]}",
    );
    shop.replay("").exits(0);
    let program = shop.on_request("if args == [6, 7]: sys.exit()");
    assert_eq!(shop.replay(&format!("-- {program}")).not_passed(), ["default"]);
}

#[test]
fn points_tags_hint_and_visibility_reach_the_results_as_typed() {
    let shop = Workshop::new();
    shop.spec(
        "
- name: NO
  points: 0.10
  tags: [on, 010, 1e1, null]
  hint: 009
  visibility: after_due_date
  steps: [{do: get_rows, returns: 5}]
- {name: 8, steps: [{do: get_rows}]}",
    );
    let [first, second] = &shop.replay("").exits(1).scenarios()[..] else { panic!() };
    assert_eq!(first["name"], "NO");
    assert_eq!(first["points"], json!(0.1));
    assert_eq!(first["tags"], json!(["on", "010", "1e1", "null"]));
    assert_eq!(first["visibility"], "after_due_date");
    assert_eq!(first["failure"]["hint"], "009");
    assert_eq!((&first["line"], &first["failure"]["line"]), (&json!(5), &json!(10)));
    assert_eq!((&second["name"], &second["points"]), (&json!("8"), &json!(1)));
    assert_eq!(shop.replay("--filter 010").verdicts(), ["mismatch"]);
}

#[test]
fn an_unmet_need_skips_and_a_filter_brings_needs_along() {
    let shop = Workshop::new();
    shop.write("b.yaml", "game: connect4\nscenarios: [{name: far, steps: [{do: get_rows}]}]");
    shop.spec(
        "
- {name: top, needs: middle, steps: [{do: get_rows}]}
- {name: middle, needs: [secret], steps: [{do: get_rows}]}
- {name: secret, visibility: hidden, steps: [{do: get_rows, returns: 5}]}
- {name: fine, needs: far, steps: [{do: get_rows}]}",
    );
    let run = shop.replay("b.yaml").exits(1);
    assert_eq!(run.verdicts(), ["skipped", "skipped", "mismatch", "pass", "pass"]);
    assert_eq!(run.scenarios()[0]["reason"], "needs `middle`, which did not pass");
    assert_eq!(run.scenarios()[1]["reason"], "needs a hidden scenario, which did not pass");
    assert_eq!(shop.replay("b.yaml --filter fine").exits(0).verdicts(), ["pass", "pass"]);
}

#[test]
fn a_whole_file_can_need_a_scenario_of_the_file_beside_it() {
    let shop = Workshop::new();
    let file = |needs: &str, first: &str, second: &str| {
        let scenario = |name| format!("{{name: {name}, steps: [{{do: get_rows}}]}}");
        let (first, second) = (scenario(first), scenario(second));
        format!("game: connect4\nneeds: {needs}\nscenarios: [{first}, {second}]")
    };
    shop.write("a.yaml", file("root", "root", "stem"));
    shop.write("b.yaml", file("stem", "leaf", "bud")).write("broken.yaml", "scenarios: [");
    let ran = shop.referee("run b.yaml --format json --filter bud").exits(0).scenarios();
    assert_eq!(ran.iter().map(|one| &one["name"]).collect::<Vec<_>>(), ["root", "stem", "bud"]);

    shop.write("b.yaml", file("trunk", "leaf", "bud"));
    let errors = shop.referee("run b.yaml").exits(2).stderr;
    assert_eq!(errors.matches("unknown scenario `trunk`").count(), 1, "{errors}");
}

#[test]
fn every_run_of_a_repeated_scenario_must_pass() {
    let shop = Workshop::new();
    let third_is_wrong = "if op == 'get_rows' and request['id'] == 9: op = 'get_cols'";
    let program = shop.on_request(third_is_wrong);
    for (runs, code) in [(2, 0), (3, 1)] {
        shop.spec(&format!("- {{name: a, repeat: {runs}, steps: [{{do: get_rows, returns: 6}}]}}"));
        shop.replay(&format!("-- {program}")).exits(code);
    }
}

#[test]
fn a_void_scenario_gives_everyone_the_credit() {
    let shop = Workshop::new();
    shop.spec("- {name: a, void: handout was unclear, steps: [{do: get_rows, returns: 5}]}");
    assert_eq!(shop.replay("-- false").exits(0).scenarios()[0]["void"], "handout was unclear");
}

#[test]
fn an_override_binds_programs_and_skips_the_reference() {
    let shop = Workshop::new();
    shop.spec(
        "- {name: a, overrides_reference: exactly four, steps: [{moves: 0 0 1 1 3 3 4 4 2, returns: false}]}",
    );
    assert_eq!(shop.replay("").exits(1).verdicts(), ["skipped"]);
    shop.replay("--allow-skips").exits(0);
    shop.replay(&format!("--allow-skips -- {}", shop.planted(&[]))).exits(1);
    shop.replay(&format!("-- {}", shop.planted(&[(">= 4", "== 4")]))).exits(0);
}

#[test]
fn an_outcome_that_the_rules_allow_is_no_spec_error_though_the_reference_differs() {
    let shop = Workshop::new();
    shop.spec("- {name: a, steps: [{do: drop_token 2 9, error: illegal_argument}]}");
    assert_eq!(shop.replay("-- referee serve connect4").exits(1).verdicts(), ["mismatch"]);
}

#[test]
fn anchors_and_merge_keys_share_steps() {
    let shop = Workshop::new();
    shop.spec(
        "
- &base {name: a, points: 2, steps: [&win {moves: 0 1 0 1 0 1 0, returns: true}]}
- {<<: *base, name: b}
- {name: c, steps: [{<<: *win, returns: false}]}",
    );
    let run = shop.replay("");
    assert_eq!(run.not_passed(), ["c"]);
    assert_eq!(run.scenarios()[1]["points"], 2);
}

//! What an instructor reads after a slip in a scenario file.

use insta::assert_snapshot;

use crate::workshop::{Workshop, assert_has};

/// Standard error, for a spec that must be refused before any program starts.
#[track_caller]
fn refusal(shop: &Workshop) -> String {
    let run = shop.referee("run spec.yaml -- touch started").exits(2);
    assert_eq!(run.stdout, "");
    assert!(!shop.path("started").exists());
    run.stderr
}

#[test]
fn unknown_words_get_a_suggestion_and_all_come_together() {
    assert_snapshot!(refusal(Workshop::new().spec(
        "  - name: slips
    pionts: 2
    visibility: hiden
    steps:
      - do: dropToken 0 3
      - do: drop_token 0 9
        error: IndexOutOfBoundsException
      - do: set_player_tokens RED BLEU
      - moves: 1721327
      - expect: {fase: OVER}"
    )));
}

#[test]
fn a_repeated_key_or_name_gives_both_lines() {
    assert_snapshot!(refusal(Workshop::new().spec(
        "  - name: twice
    steps:
      - moves: 0
        expect: {phase: PLAYABLE}
        expect: {num_dropped: 1}
  - name: twice
    steps: [{moves: 1}]"
    )));
}

#[test]
fn a_scenario_that_the_rules_forbid_is_the_fault_of_the_spec() {
    let shop = Workshop::new();
    shop.spec("  - name: three win\n    steps:\n      - moves: 0 1 0 1 0\n        returns: true");
    assert_snapshot!(refusal(&shop));
    assert_eq!(shop.replay("").exits(1).verdicts(), ["mismatch"]);
}

#[test]
fn a_text_cut_short_by_a_comment_gets_a_warning() {
    let run = Workshop::new().spec("  - name: game #2\n    steps: [{moves: 0}]").replay("");
    assert_snapshot!(run.exits(0).stderr);
}

#[test]
fn each_slip_in_a_step_is_named() {
    for (step, cause) in [
        ("{do: get_rows, returns: }", "`returns` is empty"),
        ("{do: get_rows, returns: six}", "whole number"),
        ("{do: get_rows, returns: 6, error: any}", "cannot both return and fail"),
        ("{do: get_rows, moves: 1}", "either `do` or `moves`"),
        ("{do: drop_token 1}", "takes 2 arguments, not 1"),
        ("{do: drop_token 0 99999999999}", "whole number"),
        ("{do: state}", "look at the state with `expect`"),
        ("{returns: true}", "makes no call"),
        ("{moves: ''}", "`moves` is empty"),
        ("{moves: '0,1'}", "a move is a column"),
        ("{moves: 0, input: x}", "`input` goes with `do`"),
        ("{moves: 0, expect: {}}", "`expect` is an empty map"),
        ("{moves: 0, expect: {returns: true}}", "belongs to the step"),
        ("{moves: 0, one_of: []}", "`one_of` is an empty list"),
        ("{moves: 0, returns: true, one_of: [{error: any}]}", "already has this expectation"),
        ("{expect: {grid: [R., R]}}", "has 1 cell, but the first row has 2"),
        ("{expect: {grid: [X.]}}", "has the cell `X`"),
        ("{do: new 1 1, error: any}, {do: get_rows}", "only `new` may follow"),
        ("{do: new 1 1, error: any, expect: {rows: 1}}", "only `new` may follow"),
        ("{do: !rows get_rows}", "tags have no meaning"),
        ("get_rows", "a step cannot be a single value"),
    ] {
        let errors = refusal(Workshop::new().spec(&format!("- {{name: a, steps: [{step}]}}")));
        assert_has(&errors, cause);
        assert_has(&errors, "spec.yaml:4:");
    }
}

#[test]
fn each_slip_in_a_scenario_is_named() {
    for (keys, cause) in [
        ("points: 1", "`name` is missing"),
        ("name: ' '", "`name` is empty"),
        ("name: a, points: -1", "a number from 0"),
        ("name: a, repeat: 0", "from 1 to 1000"),
        ("name: a, void: false", "`void` takes a reason"),
        ("name: a, overrides_reference: yes", "`overrides_reference` takes a reason"),
        ("name: a, needs: a", "circle"),
        ("name: alpha, needs: alhpa", "did you mean `alpha`?"),
    ] {
        let scenario = format!("- {{{keys}, steps: [{{moves: 0}}]}}");
        assert_has(&refusal(Workshop::new().spec(&scenario)), cause);
    }
}

#[test]
fn each_slip_in_a_file_is_named() {
    let whole = "game: connect4\nscenarios: [{name: a, steps: [{do: new}]}]\n";
    for (text, cause) in [
        ("", "the file is empty"),
        ("game: conect4\nscenarios: []", "did you mean `connect4`?"),
        ("game: connect4", "`scenarios` is missing"),
        ("game: connect4\nscenarios: []", "`scenarios` is an empty list"),
        ("game: connect4\nscenarios:\n\t- name: a", "spaces, not tabs"),
        ("game: connect4\nscenarios: [{name: a", "not valid YAML"),
        ("game: connect4\nscenarios: *nowhere", "not valid YAML"),
        (&format!("{whole}---\n{whole}"), "second YAML document"),
        (&format!("{whole}\0more: 1"), "U+0000"),
    ] {
        assert_has(&refusal(Workshop::new().write("spec.yaml", text)), cause);
    }
}

#[test]
fn errors_of_every_file_come_in_one_run() {
    let shop = Workshop::new();
    shop.write("a.yaml", "game: chess").write("b.yaml", "game: connect4\nscenarois: []");
    shop.spec("- {name: a, steps: [{do: get_rows, returns: 5}]}");
    let errors = shop.referee("run . missing.yaml -- true").exits(2).stderr;
    for part in ["a.yaml:1:7", "b.yaml:2:1", "spec.yaml:4:", "cannot read missing.yaml"] {
        assert_has(&errors, part);
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let shop = Workshop::new();
    std::fs::File::create(shop.path("spec.yaml")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_has(&refusal(&shop), "larger than the limit of 64MiB");
}

#[test]
fn deep_nesting_is_refused_however_it_is_written() {
    let link = |n: usize| format!("a{n}: &a{n} [*a{}]\n", n - 1);
    let by_alias = format!("a0: &a0 x\n{}", (1..100).map(link).collect::<String>());
    let by_indent: String = (0..100).map(|n| format!("{}a:\n", " ".repeat(n))).collect();
    for text in
        ["[".repeat(100_000), "{a: ".repeat(100_000), "- ".repeat(100_000), by_indent, by_alias]
    {
        let errors = refusal(Workshop::new().write("spec.yaml", text));
        assert_has(&errors, "deeper than the limit of 32");
    }
}

#[test]
fn alias_bombs_are_refused_whether_nested_or_flat() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9));
    let nested = format!("a0: &a0 x\n{}", (1..20).map(level).collect::<String>());
    let flat = |anchor: String| format!("a: &a {anchor}\nb: [{}]", "*a, ".repeat(10_000));
    for text in [nested, flat("0 ".repeat(10_000)), flat(format!("[{}]", "[], ".repeat(10_000)))] {
        let errors = refusal(Workshop::new().write("spec.yaml", text));
        assert_has(&errors, "aliases expand to more than the limit");
    }
}

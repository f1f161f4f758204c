//! `run --bless`.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::workshop::{Run, Workshop, assert_has, games};

pub const HEAD: &str = "game: connect4\nsetup: [{do: set_player_tokens RED BLUE}]\nscenarios:\n";

/// `«old¦new»` marks what blessing must change. Checks every byte, and that once is enough.
#[track_caller]
fn blesses(marked: &str, code: i32) -> Run {
    blesses_from(&Workshop::new(), "", marked, code)
}

/// The same, with flags that name a subject.
#[track_caller]
pub fn blesses_from(shop: &Workshop, subject: &str, marked: &str, code: i32) -> Run {
    let side = |side: usize| -> String {
        let parts = marked.split(['«', '»']).enumerate();
        let part = |(at, part): (usize, &str)| match at % 2 {
            0 => part.to_owned(),
            _ => part.splitn(2, '¦').nth(side).unwrap().to_owned(),
        };
        parts.map(part).collect()
    };
    let bless = &format!("run spec.yaml --bless {subject}");
    let first = shop.write("spec.yaml", side(0)).referee(bless);
    let blessed = shop.read("spec.yaml");
    assert!(blessed == side(1), "it wrote:\n{blessed}\n{}", first.stderr);
    assert_has(&shop.referee(bless).exits(code).stdout, "nothing was changed");
    assert_eq!(shop.read("spec.yaml"), blessed);
    first.exits(code)
}

#[test]
fn blanks_and_wrong_values_change_and_nothing_else_does() {
    let run = blesses(
        &format!(
            "# é\n{HEAD}
  - name: block   # stays
    steps:
      - moves: 3 3
        returns:«¦ false»   # why
        expect:
          rows: 06
          'cols': «8¦7»  # typed
          phase: '«NEW¦PLAYABLE»'
          player: [\"RED\", «GREEN¦BLUE»]
          grid:«¦ |»  # drawn«¦
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . B . . .
            . . . R . . .»
  - {{name: é flow, steps: [{{moves: 0, returns:« ¦ false», expect: {{rows«¦: 6», player: RED «RED¦BLUE», cols:« ¦ 7»}}}}]}}
  - name: last
    steps:
      - expect: {{grid: «¦[. . . . . . ., . . . . . . ., . . . . . . ., . . . . . . ., . . . . . . ., . . . . . . .]»}}
      - do: get_rows
        returns:«¦ 6»"
        ),
        0,
    );
    assert_has(&run.stdout, "blessed spec.yaml:12  cols: 7 (was 8)\n");
    assert_has(&run.stdout, "changed 11 expectations in 1 file");
}

#[test]
fn a_grid_keeps_its_form_its_spacing_and_its_wildcards() {
    blesses(
        &format!(
            "{HEAD}
- name: grids
  steps:
  - moves: 0 1
    expect:
      grid: |-  # top first
        ? ? ? ? ? ? ?
        .......

        .......
        .......
        .......
        «.¦R»  ?  . . . . .
      # after
  - expect:
      grid:
      - '???????'
      - .......  # second
      - .......
      - .......
      - .......«¦
      - RB.....»
  - expect:
      grid: [......., ......., ......., ......., ......., \"«B¦R»?.....\"«, .......¦»]
  - expect:
      grid: |
        .......
        .......
        .......
        .......
        .......
        «..¦RB».....«
        .......¦»
"
        ),
        0,
    );
}

#[test]
fn an_answer_changes_between_a_result_and_every_fair_error() {
    blesses(
        &format!(
            "{HEAD}
- name: answers
  steps:
  - do: drop_token 0 9  # off the board«¦
    error: index_out_of_bounds»
  - {{do: [drop_token, 2, 0]«¦, error: illegal_argument»}}
  - do: drop_token 2 9
    «returns: null¦error: [index_out_of_bounds, illegal_argument]»
  - do: get_rows
    «error: [illegal_state, null_pointer]¦returns: 6»
  - do: drop_token 0 0«
    error: any¦»
  - {{«error: any, ¦»do: drop_token 1 0}}
  - {{do: drop_token 0 0«, returns: ¦»}}
"
        ),
        0,
    );
}

#[test]
fn rulings_and_fair_alternatives_are_left() {
    let run = blesses(
        &format!(
            "{HEAD}
- {{name: a, void: a slip, steps: [{{do: get_rows, returns: 1}}]}}
- {{name: b, overrides_reference: our rule, steps: [{{do: get_rows, returns: 1}}]}}
- name: c
  steps: [{{do: get_rows, one_of: [{{returns: 6}}, {{error: any}}], expect: {{cols: «1¦7»}}}}]
"
        ),
        1,
    );
    assert_has(&run.stdout, "2 passed, 0 failed, 1 skipped");
}

#[test]
fn what_another_fair_outcome_would_fail_is_not_written() {
    let run = blesses(
        &format!(
            "{HEAD}- {{name: a, steps: [{{do: is_last_drop_connect_four, returns: true, expect: {{rows: «1¦6»}}}}]}}"
        ),
        1,
    );
    assert_has(&run.stderr, "left alone: the rules leave the answer to chance or to the program");
}

#[test]
fn steps_after_a_move_that_cannot_be_played_are_left() {
    let steps = "[{do: get_rows, returns: «1¦6»}, {moves: 0 1 0 1 0 1 0 1, expect: {rows: 1}}]";
    let run = blesses(&format!("{HEAD}- {{name: a, steps: {steps}}}"), 1);
    assert_has(&run.stderr, "left alone: move 7 ends the game, and is not the last");
}

#[test]
fn a_shared_setup_is_blessed_once_unless_a_ruling_shares_it() {
    let file = |rows: &str, ruling: &str| {
        format!(
            "game: connect4\nsetup: [{{do: get_rows, returns: {rows}}}]\nscenarios:
- {{name: a, steps: [{{do: get_cols}}]}}\n- {{name: b, {ruling}steps: [{{do: get_cols}}]}}\n"
        )
    };
    assert_has(&blesses(&file("«1¦6»", ""), 0).stdout, "changed 1 expectation in");
    assert_has(&blesses(&file("1", "overrides_reference: ours, "), 1).stderr, "shares this step");
}

#[test]
fn an_anchor_changes_only_when_every_use_agrees() {
    let scenarios = "
- name: agreed
  steps:
  - &look {expect: {rows: «1¦6»}}
  - *look
  - {<<: *look, do: get_cols, returns: &cols «1¦7»}
  - expect: {cols: *cols}
- name: a wrong alias
  steps:
  - {moves: 0, expect: {num_dropped: &one 1}}
  - {moves: 0, expect: {num_dropped: «*one¦2»}}
";
    blesses(&format!("{HEAD}{scenarios}"), 0);
    for steps in [
        "[&look {expect: {num_dropped: 1}}, {moves: 0}, *look]",
        "[{expect: {num_dropped: &column 3}}, {moves: *column}]",
        "[{expect: {player: [&token BLUE, *token]}}]",
    ] {
        let run = blesses(&format!("{HEAD}- {{name: a, steps: {steps}}}"), 1);
        assert_has(&run.stderr, "is shared through an alias");
    }
}

#[test]
fn encodings_marks_and_line_endings_are_kept() {
    let text = |error: &str| {
        format!("{HEAD}- name: é😀\n  steps:\n  - do: drop_token 0 9\n{error}  - do: get_rows\n")
    };
    let forms: [fn(String) -> Vec<u8>; 5] = [
        |text| format!("\u{feff}{text}").replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replacen('\n', "\r\n", 2).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let shop = Workshop::new();
    for form in forms {
        shop.write("spec.yaml", form(text(""))).referee("run spec.yaml --bless").exits(0);
        let blessed = fs::read(shop.path("spec.yaml")).unwrap();
        assert_eq!(blessed, form(text("    error: index_out_of_bounds\n")));
    }
}

#[test]
fn links_and_permissions_are_kept() {
    let shop = Workshop::new();
    let blank = "- {name: a, steps: [{do: get_rows, returns: }]}";
    let mode = |mode| fs::set_permissions(shop.path("spec.yaml"), fs::Permissions::from_mode(mode));
    shop.spec(blank);
    mode(0o440).unwrap();
    assert_has(&shop.referee("run spec.yaml --bless").exits(2).stderr, "it is read-only");

    mode(0o640).unwrap();
    symlink("spec.yaml", shop.path("soft.yaml")).unwrap();
    shop.referee("run soft.yaml --bless").exits(0);
    assert!(shop.path("soft.yaml").is_symlink());
    assert_has(&shop.read("spec.yaml"), "returns: 6");
    assert_eq!(shop.path("spec.yaml").metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::hard_link(shop.spec(blank).path("spec.yaml"), shop.path("hard.yaml")).unwrap();
    shop.referee("run hard.yaml --bless").exits(0);
    assert_has(&shop.read("spec.yaml"), "returns: 6");
    assert_eq!(fs::read_dir(shop.path("")).unwrap().count(), 3);
}

#[test]
fn bad_input_changes_no_file() {
    let shop = Workshop::new();
    let before = shop.spec("- {name: a, steps: [{do: get_rows, returns: }]}").read("spec.yaml");
    assert_has(&shop.referee("run spec.yaml").exits(2).stderr, "`returns` is empty");
    assert_has(&shop.referee("run spec.yaml --dry-run").exits(2).stderr, "--bless");
    assert_has(&shop.replay("--bless --dry-run").exits(2).stderr, "cannot be used");
    shop.referee("run spec.yaml --bless --filter other").exits(2);
    shop.write("typo.yaml", format!("{HEAD}- {{name: a, steps: [{{expect: {{fase: }}}}]}}"));
    assert_has(&shop.referee("run . --bless").exits(2).stderr, "did you mean `phase`?");
    assert_eq!(shop.read("spec.yaml"), before);
}

#[test]
fn a_report_has_standard_output_to_itself() {
    let shop = Workshop::new();
    let run = shop.spec("- {name: a, steps: [{do: get_rows, returns: }]}").replay("--bless");
    assert_eq!(run.verdicts(), ["pass"]);
    assert_has(&run.stderr, "blessed spec.yaml:4  returns: 6");
}

#[test]
fn the_bundled_suites_need_no_blessing() {
    for game in games() {
        let shop = Workshop::new();
        shop.referee(&format!("init {game} hw")).exits(0);
        assert_has(&shop.referee("run hw --bless").exits(0).stdout, "nothing was changed");
    }
}

#[test]
fn a_comment_under_a_blank_grid_stays_a_comment() {
    let rows = "\n              . . . . . . .".repeat(6);
    blesses(
        &format!(
            "{HEAD}  - name: a\n    steps:\n      - expect:\n          grid:«¦ |{rows}»
            # fill this in\n          phase:«¦ READY»\n"
        ),
        0,
    );
}

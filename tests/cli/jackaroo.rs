//! The bundled Jackaroo suites, and the game's notation.

use crate::workshop::{Workshop, assert_has, quoted, repository};

fn suites() -> String {
    quoted(&repository("specs/jackaroo"))
}

fn scenario(steps: &str) -> Workshop {
    let shop = Workshop::new();
    shop.write("spec.yaml", format!("game: jackaroo\nscenarios:\n- name: one\n  steps:\n{steps}"));
    shop
}

#[test]
fn the_reference_passes_both_milestones_with_the_78_worked_cases() {
    let run = |flags: &str| {
        let command = format!("run {} --format json {flags}", suites());
        Workshop::new().referee(&command).exits(0).verdicts().len()
    };
    assert!(run("") > 200);
    // They bring along the two scenarios that they need.
    assert_eq!(run("--filter worked"), 78 + 2);
}

#[test]
fn a_wrong_board_is_drawn_by_seat() {
    let shop = scenario("  - do: arrange A5 B7\n  - {do: play six A5, expect: {board: A12 B7}}");
    let report = shop.referee("run spec.yaml").exits(1).stdout;
    assert_has(&report, "board: expected [A12, B7], got [A11, B7]");
    assert_has(&report, "A  [A12]    A  [A11]");
}

#[test]
fn an_impossible_position_is_a_spec_error_with_its_line() {
    let errors =
        scenario("  - do: arrange A1 A2 A3 A4 A5").referee("run spec.yaml").exits(2).stderr;
    assert_has(&errors, "spec.yaml:5");
    assert_has(&errors, "`A5` is a fifth marble");
}

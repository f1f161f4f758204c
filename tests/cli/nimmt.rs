//! The bundled 6 nimmt! suite, against right programs and wrong ones.

use crate::workshop::{Run, Workshop, assert_has, quoted, repository};

fn suite(shop: &Workshop, subject: &str) -> Run {
    shop.referee(&format!("run {} --format json {subject}", quoted(&repository("specs/nimmt"))))
}

fn run_steps(steps: &str) -> Run {
    let shop = Workshop::new();
    shop.write("spec.yaml", format!("game: nimmt\nscenarios:\n- name: one\n  steps:\n{steps}"));
    shop.referee("run spec.yaml")
}

#[test]
fn the_reference_passes_the_suite_directly_and_over_the_protocol() {
    for subject in ["", "-- referee serve nimmt --seed 7"] {
        let verdicts = suite(&Workshop::new(), subject).exits(0).verdicts();
        assert!(verdicts.len() > 70 && verdicts.iter().all(|verdict| verdict == "pass"));
    }
}

#[test]
fn a_card_used_twice_is_a_spec_error_with_its_line() {
    let run = run_steps("  - do: arrange 10 / 20 / 30 / 40\n  - do: round 11 20 31 41\n").exits(2);
    assert_has(&run.stderr, "spec.yaml:6:");
    assert_has(&run.stderr, "card 20 would be in the game twice");
}

#[test]
fn wrong_stacks_are_drawn_with_the_stray_card_marked() {
    let run = run_steps(
        "  - do: arrange 10 / 20 / 30 / 40\n  - moves: 1,21,31,41>0\n    \
         expect: {stacks: 1 21 / 20 / 30 31 / 40 41}\n",
    );
    let shown = run.exits(1).stdout;
    assert_has(&shown, "after new; arrange 10 / 20 / 30 / 40; moves 1,21,31,41>0");
    assert_has(&shown, "stack 0    1[21]");
    assert_has(&shown, "stack 1   20[21]");
}

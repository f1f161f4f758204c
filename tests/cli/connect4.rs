//! The bundled Connect Four suite, against right programs and wrong ones.

use crate::workshop::{Run, Workshop, assert_has, quoted, repository};

fn suite(shop: &Workshop, subject: &str) -> Run {
    shop.referee(&format!("run {} --format json {subject}", quoted(&repository("specs/connect4"))))
}

#[test]
fn the_reference_passes_the_suite() {
    let verdicts = suite(&Workshop::new(), "").exits(0).verdicts();
    assert!(verdicts.len() > 150 && verdicts.iter().all(|verdict| verdict == "pass"));
}

#[test]
fn the_python_example_passes_the_suite() {
    let shop = Workshop::new();
    suite(&shop, &format!("-- {}", shop.planted(&[]))).exits(0);
}

#[test]
fn the_c_example_passes_the_suite() {
    let shop = Workshop::new();
    let source = repository("fixtures/connect4/c/game.c");
    Run::of(shop.command("cc").args(["-std=c11", "-o", "game", &source])).exits(0);
    suite(&shop, "-- ./game").exits(0);
}

#[test]
fn a_wrong_program_fails_and_its_results_are_saved() {
    let shop = Workshop::new();
    let program = shop.planted(&[(">= 4", "== 4")]);
    let run = suite(&shop, &format!("--report pretty=out.txt -- {program}")).exits(1);
    assert_eq!(
        run.not_passed(),
        [
            "five across wins",
            "seven across wins",
            "rising diagonal of five",
            "falling diagonal of five"
        ]
    );
    assert_has(&shop.read("out.txt"), "[R R R R R]");
}

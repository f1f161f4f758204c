//! The two games that are played at a terminal, against the reference and over the protocol.

use crate::workshop::{Workshop, assert_has, quoted, repository};

#[test]
fn the_engines_pass_their_suites_directly_and_over_the_protocol() {
    for (game, least) in [("connect4-classic", 50), ("quarto", 40)] {
        let suite = quoted(&repository(&format!("specs/{game}")));
        for subject in [String::new(), format!("-- referee serve {game}")] {
            let run = Workshop::new().referee(&format!("run {suite} --format json {subject}"));
            assert!(run.exits(0).verdicts().len() >= least);
        }
    }
}

fn classic(scenario: &str) -> Workshop {
    let shop = Workshop::new();
    shop.write("spec.yaml", format!("game: connect4-classic\nscenarios:\n- {scenario}\n"));
    shop
}

#[test]
fn a_field_that_never_varies_fails() {
    let shop = classic("{name: toss, repeat: 5, varies: starter, steps: [{do: new}]}");
    let always_ann = r#"i=0; while read -r _; do i=$((i+1));
        echo "{\"id\":$i,\"ok\":{\"starter\":\"Ann\"}}"; done"#;
    let run = shop.write("fixed.sh", always_ann).replay("-- sh fixed.sh").exits(1);
    assert_eq!(run.message(0), "starter: expected it to vary, got \"Ann\" on all 5 runs");
}

#[test]
fn varies_needs_runs_and_a_field_that_chance_decides() {
    for (keys, error) in [
        ("varies: starter", "it needs `repeat`"),
        ("varies: startre, repeat: 9", "did you mean `starter`?"),
        ("varies: grid, repeat: 9", "leave nothing in `varies` to chance"),
    ] {
        let shop = classic(&format!("{{name: toss, {keys}, steps: [{{moves: 1}}]}}"));
        assert_has(&shop.replay("-- true").exits(2).stderr, error);
    }
}

#[test]
fn a_wrong_quarto_board_names_the_cell_as_players_do() {
    let steps = "[{moves: B@b3, expect: {grid: [...., ...., .A.., ....]}}]";
    let shop = Workshop::new();
    shop.write("spec.yaml", format!("game: quarto\nscenarios: [{{name: one, steps: {steps}}}]"));
    assert_eq!(shop.replay("").exits(1).message(0), "grid: row 3, column b: expected 'A', got 'B'");
}

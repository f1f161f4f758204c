//! What unit tests share: a mark with every part filled in, and the settings of properties.

use proptest::test_runner::{Config, RngSeed};

use super::*;

/// Settings under which a property tries the same cases on every run, and writes no file.
pub(crate) fn seeded(seed: u64) -> Config {
    Config { rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}

/// Every text that a student or their program controls holds this.
pub(crate) const MARKUP: &str = "<script>document.title='run'</script>\"&\x1b[2J";

fn points(text: &str) -> Points {
    Points::signed(text).unwrap()
}

fn board(row: &str) -> Board {
    let mut board = Grid::read(&row.into()).unwrap().draw();
    board.mark(0, 1);
    board
}

fn finding(line: usize) -> Finding {
    let details = [
        Some(Detail::Boards { expected: board("RB."), actual: board("R<.") }),
        Some(Detail::Texts { expected: "draw".into(), actual: MARKUP.into() }),
        Some(Detail::Trace(MARKUP.into())),
        None,
    ];
    let difference = |detail: Option<Detail>| Difference {
        field: detail.is_some().then(|| "grid".into()),
        stub: detail.is_none(),
        detail,
        ..Difference::saying(MARKUP)
    };
    Finding {
        line,
        after: vec!["moves 0 1".into()],
        call: "drop_token 1 1".into(),
        differences: details.map(difference).into(),
        told: None,
    }
}

fn diagnosis() -> Diagnosis {
    let source = Some(Excerpt { from: 6, lines: vec![MARKUP.into(); 2] });
    Diagnosis {
        cause: 0,
        symptom: MARKUP.into(),
        title: MARKUP.into(),
        locations: vec![Location { file: MARKUP.into(), line: 7, method: MARKUP.into(), source }],
        reproduce: Some(MARKUP.into()),
        example: None,
    }
}

pub(crate) fn failed(name: &str) -> Outcome {
    let still = |number, row| Still { number, call: MARKUP.into(), board: board(row) };
    let view = View {
        screen: MARKUP.into(),
        earlier_lines: 0,
        board_as_read: Some(board("RB.")),
        arguments: Default::default(),
        typed: Default::default(),
    };
    Outcome::new("wins.yaml", 3, name.into(), Verdict::Mismatch).failing(Failure {
        departure: Some(finding(4)),
        board: Some(board("RB.")),
        frames: Frames::of(vec![still(1, "R.."), still(2, "RB.")]),
        view: Some(view),
        output: MARKUP.into(),
        hint: Some("look at the last column".into()),
        mistake: Some(LikelyMistake {
            name: "one-way".into(),
            title: "counts one way".into(),
            advice: "count both ways".into(),
        }),
        scenario: Some(MARKUP.into()),
        repeat: Some(MARKUP.into()),
        ..finding(5).into()
    })
}

pub(crate) fn mark() -> Mark {
    let plain = |name: &str, verdict| Outcome::new("wins.yaml", 9, name.into(), verdict);
    let remark = Remark { line: Some(7), quote: MARKUP.into(), ..Remark::about(MARKUP, MARKUP) };
    let mut diagnosed = failed("a row wins");
    diagnosed.failure.as_mut().unwrap().diagnosis = Some(diagnosis());
    let scenarios = vec![
        Outcome { flaky: true, tags: vec!["edge".into()], ..diagnosed },
        plain("a flood", Verdict::OutputLimit).failing(finding(10).into()),
        Outcome {
            void: Some("unfair".into()),
            points: points("0.000001"),
            ..plain("a draw", Verdict::Pass)
        },
        Outcome {
            reason: Some("needs `a row wins`".into()),
            needs: Some("a row wins".into()),
            inexpressible: true,
            visibility: Visibility::AfterDueDate,
            ..plain("a column wins", Verdict::Skipped)
        },
    ];
    let wins = CheckMark {
        uncounted: Vec::new(),
        name: "Wins".into(),
        status: CheckStatus::Failed,
        earned: points("3.33"),
        max: points("10"),
        deducted: Points::ZERO,
        charged_elsewhere: Points::ZERO,
        note: false,
        is_set_by_staff: false,
        is_unselected: false,
        items: Vec::new(),
        visibility: Visibility::Visible,
        reason: None,
        hint: None,
        findings: Vec::new(),
        scenarios,
    };
    let note = CheckMark {
        name: "Imports".into(),
        earned: Points::ZERO,
        max: Points::ZERO,
        note: true,
        reason: Some(MARKUP.into()),
        hint: Some("use only java.util".into()),
        items: vec![ItemMark {
            name: MARKUP.into(),
            points: Points::ZERO,
            max: Points::ONE,
            reason: Some(MARKUP.into()),
        }],
        findings: vec![remark.clone()],
        scenarios: Vec::new(),
        ..wins.clone()
    };
    let late =
        Adjustment { kind: AdjustmentKind::Late, points: points("-0.1"), reason: "late".into() };
    Mark {
        status: MarkStatus::NeedsReview,
        assignment: "Connect Four".into(),
        earned: Some(points("3.33")),
        score: Some(points("3.23")),
        max: points("10"),
        checks: vec![wins, note],
        adjustments: vec![late],
        student: Some(Owner { id: "s1".into(), name: MARKUP.into() }),
        timing: Timing { due: Some("2026-03-01T18:00:00-05:00".into()), ..Timing::default() },
        is_set_by_staff: false,
        comments: vec![MARKUP.into()],
        review: vec![Doubt::new(Concern::Unknown, MARKUP)],
        repairs: vec![Remark::new(MARKUP)],
        build_errors: vec![remark],
        error: None,
        is_error_for_staff: false,
        provenance: Provenance {
            toolchains: [("java".into(), "17".into())].into(),
            isolation: Protection { layers: Layer::ALL.into(), gaps: vec!["read files".into()] },
            ..Provenance::of_seed(u64::MAX)
        },
    }
}

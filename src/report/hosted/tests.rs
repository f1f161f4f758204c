use serde_json::{Value, json};

use super::*;
use crate::model::{Diagnosis, Mark, Outcome, Points, Provenance, Verdict, Visibility, samples};
use crate::report::feedback;

fn last_line(text: &str) -> Value {
    serde_json::from_str(text.lines().last().unwrap()).unwrap()
}

#[test]
fn a_flood_is_cut_to_each_cap_with_its_end_and_the_scores_kept() {
    let mut mark = samples::mark();
    let flooded = |number: usize| {
        let mut outcome = Outcome { verdict: Verdict::OutputLimit, ..samples::failed("a flood") };
        let failure = outcome.failure.as_mut().unwrap();
        (failure.departure, failure.hint, failure.view) = (None, None, None);
        failure.diagnosis = Some(Diagnosis { cause: number, ..Diagnosis::default() });
        failure.output = ("\"\"\"\"\"é".repeat(200) + "\n").repeat(10) + "REAL CAUSE";
        outcome
    };
    mark.checks[0].scenarios = (0..200).map(flooded).collect();
    assert!(feedback::render(&mark).len() > 1_024_000);
    let all = [gradescope::render, prairielearn::render, autolab::render].map(|it| it(&mark));
    for text in &all {
        assert!(text.len() < 1_000_000 && text.lines().count() < 10_000);
        assert!(text.contains("left out") && text.contains("REAL CAUSE"));
    }
    let [gradescope, prairielearn, autolab] = all.map(|text| last_line(&text));
    assert_eq!(
        (&gradescope["score"], &gradescope["tests"][0]["score"]),
        (&json!(3.23), &json!(3.33))
    );
    assert!((prairielearn["score"].as_f64().unwrap() - 0.323).abs() < 1e-12);
    assert_eq!(autolab, json!({"scores": {"Connect Four": 3.23}}));
}

#[test]
fn a_mark_that_was_not_graded_is_no_zero() {
    let mark =
        Mark::not_graded("Part1: rules", Points::ONE, "no JDK".into(), Provenance::default());
    let results = last_line(&gradescope::render(&mark));
    assert_eq!((results.get("score"), results.get("tests")), (None, None));
    let results = last_line(&prairielearn::render(&mark));
    assert_eq!((results.get("score"), &results["gradable"]), (None, &json!(false)));
    assert!(autolab::render(&mark).ends_with("\n{\"scores\":{\"Part1\\u003a rules\":null}}\n"));
}

#[test]
fn prairielearns_tests_add_up_to_the_score() {
    let results = last_line(&prairielearn::render(&samples::mark()));
    let tests = results["tests"].as_array().unwrap().iter();
    let sum: f64 = tests.map(|test| test["points"].as_f64().unwrap()).sum();
    assert!((sum - 3.23).abs() < 1e-9, "{results}");
}

#[test]
fn a_bonus_is_at_most_full_marks_on_prairielearn() {
    let mark = Mark { score: Some(Points::ONE.times(11)), ..samples::mark() };
    assert_eq!(last_line(&prairielearn::render(&mark))["score"], 1.0);
}

#[test]
fn gradescope_shows_each_secret_no_sooner_than_its_stage() {
    let mut mark = samples::mark();
    for (name, visibility) in Visibility::NAMES {
        let mut outcome = samples::failed(&format!("secret-{name}"));
        // Each is a cause of its own, since a cause names only its first scenarios.
        let failure = outcome.failure.as_mut().unwrap();
        (failure.departure, failure.mistake, failure.finding.call) = (None, None, name.into());
        mark.checks[0].scenarios.insert(0, Outcome { visibility, ..outcome });
    }
    let results = last_line(&gradescope::render(&mark));
    let secrets = |text: &Value| {
        let text = text.as_str().unwrap();
        let known = Visibility::NAMES.map(|(name, _)| text.contains(&format!("secret-{name}")));
        (known, text.contains("Note to staff"))
    };
    assert_eq!(secrets(&results["output"]), ([true, false, false, false], false));
    let tests = results["tests"].as_array().unwrap();
    let stages = tests.iter().map(|test| (test["visibility"].as_str(), secrets(&test["output"])));
    let expected = [
        (None, ([false; 4], false)),
        (Some("after_due_date"), ([true, true, false, false], false)),
        (Some("after_published"), ([true, true, true, false], false)),
        (Some("hidden"), ([true; 4], true)),
    ];
    assert_eq!(stages.collect::<Vec<_>>(), expected);
}

//! Gradescope's `results.json`. Gradescope itself withholds hidden tests until their time.

use serde_json::{Value, json};

use super::prose::{MAX_PROSE, listed, prose};
use crate::model::{CheckStatus, Mark, Points, Verdict, Visibility};

/// The titles of the tests that tell of what is not visible from the start.
const LATER: [(Visibility, &str); 3] = [
    (Visibility::AfterDueDate, "Details after the due date"),
    (Visibility::AfterPublished, "Details with the published marks"),
    (Visibility::Hidden, "Details for staff"),
];

/// How many faults have details that this stage is the first to show.
fn news(mark: &Mark, stage: Visibility) -> usize {
    let checks = mark.checks.iter().filter(|check| !check.findings.is_empty());
    let checks = checks.map(|check| if check.note { Visibility::Hidden } else { check.visibility });
    let outcomes = mark.checks.iter().flat_map(|check| &check.scenarios);
    let failed = outcomes.filter(|one| one.verdict != Verdict::Pass && one.failure.is_some());
    checks.chain(failed.map(|outcome| outcome.visibility)).filter(|&own| own == stage).count()
}

pub(crate) fn render(mark: &Mark) -> String {
    let (public, share) = (mark.clone().for_student(Visibility::Visible), MAX_PROSE / 4);
    let checks = listed(&public).map(|(check, name, how)| {
        let status = if check.status == CheckStatus::Passed { "passed" } else { "failed" };
        let mut test = json!({"name": name, "status": status, "output": how});
        if check.max > Points::ZERO {
            (test["score"], test["max_score"]) = (json!(check.earned), json!(check.max));
        }
        test
    });
    let later = LATER.into_iter().filter(|&(stage, _)| news(mark, stage) > 0);
    let later = later.map(|(stage, name)| {
        let output = match stage {
            Visibility::Hidden => prose(mark, share),
            _ => prose(&mark.clone().for_student(stage), share),
        };
        json!({"name": name, "status": "failed", "visibility": stage, "output": output})
    });
    let mut results = json!({
        "output": prose(&public, share),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {"status": mark.status},
    });
    // With no score, Gradescope reports a failed autograder, which is the truth.
    if let Some(score) = mark.score {
        results["score"] = json!(score);
        results["tests"] = checks.chain(later).collect::<Value>();
    }
    format!("{results}\n")
}

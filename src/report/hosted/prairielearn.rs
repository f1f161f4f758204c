//! PrairieLearn's `results.json`. Students see all of it.

use serde_json::{Value, json};

use super::prose::{MAX_PROSE, label, listed, prose};
use crate::model::{Mark, Points};
use crate::report::feedback::headline;

pub(crate) fn render(mark: &Mark) -> String {
    let output = prose(mark, MAX_PROSE);
    let Some(score) = mark.score else {
        // An ungradable submission gets no score, and uses no attempt.
        return format!("{}\n", json!({"gradable": false, "format_errors": output}));
    };
    let fraction = if mark.max > Points::ZERO {
        (score.roughly() / mark.max.roughly()).clamp(0.0, 1.0)
    } else {
        mark.is_flawless().into()
    };
    let tests = listed(mark).map(|(check, name, how)| {
        json!({"name": name, "points": check.earned, "max_points": check.max, "description": how})
    });
    // The page adds the tests up, so what else changed the score must be among them.
    let change = score - mark.earned.unwrap_or(score);
    let reasons: Vec<&str> = mark.adjustments.iter().map(|step| &*step.reason).collect();
    let changes = (change != Points::ZERO).then(|| {
        let why = label(&reasons.join("; "));
        json!({"name": "Deductions and adjustments", "points": change, "max_points": 0, "description": why})
    });
    let results = json!({
        "gradable": true,
        "score": fraction,
        "message": label(&headline(mark)),
        "output": output,
        "tests": tests.chain(changes).collect::<Value>(),
    });
    format!("{results}\n")
}

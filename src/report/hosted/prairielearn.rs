//! PrairieLearn's `results.json`. Students see all of it.

use serde_json::{Value, json};

use super::{MOST_PROSE, listed, prose};
use crate::model::{Mark, Points};
use crate::report::feedback::headline;

pub(crate) fn render(mark: &Mark) -> String {
    let output = prose(mark, MOST_PROSE);
    let Some(score) = mark.score else {
        // An ungradable submission gets no score, and uses no attempt.
        return format!("{}\n", json!({"gradable": false, "format_errors": output}));
    };
    let fraction = match mark.max > Points::ZERO {
        true => (score.roughly() / mark.max.roughly()).clamp(0.0, 1.0),
        false => mark.is_flawless().into(),
    };
    let tests = listed(mark).map(|(check, name, how)| {
        json!({"name": name, "points": check.earned, "max_points": check.max, "description": how})
    });
    let results = json!({
        "gradable": true,
        "score": fraction,
        "message": super::fit(&headline(mark), super::LONGEST_LABEL),
        "output": output,
        "tests": tests.collect::<Value>(),
    });
    format!("{results}\n")
}

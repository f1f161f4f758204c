//! What an Autolab autograder prints: the feedback, then the line of scores. Students see both.

use serde_json::json;

use super::prose::{MAX_PROSE, prose};
use crate::model::Mark;

/// The most lines that are printed. Autolab may drop a log of 10,000.
const MAX_LINES: usize = 5000;

/// The output. Its one problem has the assignment's name, since deductions belong to no check.
pub(crate) fn render(mark: &Mark) -> String {
    let prose = prose(mark, MAX_PROSE);
    let mut lines: Vec<&str> = prose.lines().collect();
    let gap = format!("... ({} lines left out) ...", lines.len().saturating_sub(MAX_LINES));
    if lines.len() > MAX_LINES {
        lines.splice(MAX_LINES / 2..lines.len() - MAX_LINES / 2, [gap.as_str()]);
    }
    // Autolab puts quotes round any word before a colon, even inside a string.
    let problem = json!(mark.assignment).to_string().replace(':', "\\u003a");
    format!("{}\n{{\"scores\":{{{problem}:{}}}}}\n", lines.join("\n"), json!(mark.score))
}

//! The times in Gradescope's `submission_metadata.json`.

use std::path::Path;

use jiff::Timestamp;
use serde_json::Value;

use super::Refused;
use crate::assignment::{Assignment, Due};
use crate::grading::{Circumstances, Extension};
use crate::model::{Legacy, decode};
use crate::yaml::{Problem, read_bytes};

/// Gradescope gives an offset and no zone.
fn due(value: &Value) -> Option<Due> {
    let text = value.as_str()?;
    let zone = if text.ends_with('Z') { "UTC" } else { text.get(text.len().checked_sub(6)?..)? };
    format!("{text}[{zone}]").parse().ok()
}

/// Fills in what neither a flag nor the assignment says. The file's shape may change, so only the
/// keys that are needed are looked at.
pub(super) fn complete(
    circumstances: &mut Circumstances,
    assignment: &Assignment,
    file: &Path,
) -> Result<(), Refused> {
    let wrong = |why: &str| {
        let problem = Problem::error(format!("{}: {why}", file.display()));
        Refused::input(problem.help("name Gradescope's submission_metadata.json"))
    };
    let text = decode(&read_bytes(file).map_err(Refused::input)?, Legacy::Accepted).text;
    let metadata: Value = serde_json::from_str(&text).map_err(|error| wrong(&error.to_string()))?;
    let created_at: Timestamp = (metadata["created_at"].as_str())
        .and_then(|text| text.parse().ok())
        .ok_or_else(|| wrong("`created_at` is not a time with an offset"))?;
    let due_of = |holder: &Value| match &holder["assignment"]["due_date"] {
        Value::Null => Ok(None),
        date => due(date).map(Some).ok_or_else(|| wrong("`due_date` is not a time with an offset")),
    };
    let common = due_of(&metadata)?;
    let users = metadata["users"].as_array().into_iter().flatten();
    let own = users.map(due_of).collect::<Result<Vec<_>, _>>()?;
    let moment = |due: &Due| due.at.timestamp();
    let extended = own.into_iter().flatten().max_by_key(moment);
    let extended = extended.filter(|own| Some(moment(own)) > common.as_ref().map(moment));

    circumstances.submitted_at.get_or_insert(created_at);
    if circumstances.due_in_force(assignment).is_none() {
        circumstances.due = common;
    }
    // An extension never brings the deadline forward.
    let in_force = circumstances.due_in_force(assignment).map(moment);
    if circumstances.extension.is_none() {
        circumstances.extension =
            extended.filter(|own| Some(moment(own)) > in_force).map(Extension::Until);
    }
    Ok(())
}

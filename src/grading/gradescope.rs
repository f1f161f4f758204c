//! The deadline, the extension and the time of handing in, as Gradescope gives them. Pure.

use serde_json::Value;

use super::{Circumstances, Extension};
use crate::assignment::{Assignment, Due};

/// The deadline of the whole submission, or of one of its users.
fn due_of(holder: &Value) -> Result<Option<Due>, &'static str> {
    // Gradescope gives an offset and no zone.
    let read = |text: &str| {
        let zone =
            if text.ends_with('Z') { "UTC" } else { text.get(text.len().checked_sub(6)?..)? };
        format!("{text}[{zone}]").parse().ok()
    };
    match &holder["assignment"]["due_date"] {
        Value::Null => Ok(None),
        date => {
            date.as_str().and_then(read).map(Some).ok_or("`due_date` is not a time with an offset")
        }
    }
}

impl Circumstances {
    /// Fills in what neither a flag nor the assignment says, from `submission_metadata.json`. The
    /// file's shape may change, so only the keys that are needed are looked at.
    pub fn add_gradescope(&mut self, json: &str, assignment: &Assignment) -> Result<(), String> {
        let metadata: Value = serde_json::from_str(json).map_err(|error| error.to_string())?;
        let created_at = metadata["created_at"].as_str().and_then(|text| text.parse().ok());
        let created_at = created_at.ok_or("`created_at` is not a time with an offset")?;
        let common = due_of(&metadata)?;
        let users = metadata["users"].as_array().into_iter().flatten();
        let own = users.map(due_of).collect::<Result<Vec<_>, _>>()?;
        let latest = own.into_iter().flatten().max_by_key(|due| due.at.timestamp());

        self.submitted_at.get_or_insert(created_at);
        if self.due_in_force(assignment).is_none() {
            self.due.clone_from(&common);
        }
        // An extension never brings the deadline forward.
        let deadlines = [common.as_ref(), self.due_in_force(assignment)];
        let extended =
            latest.filter(|own| deadlines.iter().flatten().all(|due| due.is_before(own)));
        self.extension = self.extension.take().or(extended.map(Extension::Until));
        Ok(())
    }
}

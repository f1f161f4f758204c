//! A place in a student's code.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Location {
    /// The file's path, as it was handed in.
    pub file: String,
    pub line: usize,
    /// The method or function that holds the line. It is empty outside any.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub method: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Excerpt>,
}

/// A line of source with those around it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Excerpt {
    /// The number of the first.
    pub from: usize,
    pub lines: Vec<String>,
}

impl Location {
    /// The text of its own line, if that is known.
    pub fn quote(&self) -> Option<&str> {
        let source = self.source.as_ref()?;
        source.lines.get(self.line.checked_sub(source.from)?).map(|line| line.trim())
    }
}

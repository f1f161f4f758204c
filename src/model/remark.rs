//! Something that was found in a submission's files.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Remark {
    /// The file's path, as it was handed in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    pub message: String,
    /// The line of source, or a tool's output.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub quote: String,
}

impl Remark {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    pub fn about(file: &str, message: impl Into<String>) -> Self {
        Self { file: Some(file.into()), ..Self::new(message) }
    }
}

/// The remark as `file:line: message`, without the quote.
impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: {}", self.message),
            (Some(file), None) => write!(f, "{file}: {}", self.message),
            _ => f.write_str(&self.message),
        }
    }
}

/// What had to be done, or guessed, before a submission could be marked.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Repairs {
    pub made: Vec<Remark>,
    /// The repairs that a person should confirm. They are not repeated in `made`.
    pub doubts: Vec<Remark>,
}

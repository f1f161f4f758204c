//! What was seen of a console game, as results keep it.

use serde::{Deserialize, Serialize};

use super::{Board, Difference, State};

/// What a console showed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct View {
    /// The last lines on the terminal, with what was typed.
    pub screen: String,
    /// How many of them were there before the latest call.
    #[serde(skip)]
    pub earlier_lines: usize,
    /// The lines that were typed for each call. Stored results do not keep them.
    #[serde(skip)]
    pub typed: Vec<Vec<String>>,
    /// The words that the dialect added to the program's command. Nor do they keep these.
    #[serde(skip)]
    pub arguments: Vec<String>,
    /// The latest board, as the dialect read it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board_as_read: Option<Board>,
}

impl View {
    /// The lines that were typed for the first so many calls.
    pub fn typed_in(&self, calls: usize) -> impl Iterator<Item = &str> {
        self.typed.iter().take(calls).flatten().map(String::as_str)
    }
}

/// How referee knew that a program was waiting for input.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Waiting {
    ProcessState,
    /// It guessed from silence at least once, so a pause in a reply can be taken for its end.
    Silence,
}

impl Waiting {
    pub fn describe(self) -> &'static str {
        match self {
            Self::ProcessState => "seen in the state of the process",
            Self::Silence => "guessed from silence or a prompt",
        }
    }
}

/// What a dialect read off the screen after one call.
#[derive(Debug, Default)]
pub(crate) struct Reading {
    pub call: String,
    pub is_refused: bool,
    pub state: State,
    pub view: Option<View>,
    /// Where that is not what the rules say.
    pub differences: Vec<Difference>,
}

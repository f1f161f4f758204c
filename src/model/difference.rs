//! One way in which what happened is not what should have.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Board, Field, Refusal, Reply, Type, text};

/// The most that a report keeps of one printed text.
const MAX_TEXT_LEN: usize = 1500;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Difference {
    /// The state field, if the difference is not in the reply itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// The difference in one line.
    pub message: String,
    /// The operation is not implemented yet.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stub: bool,
    /// It is the program's own word that it is not, and not a host's for a name that it lacks.
    #[serde(skip)]
    pub is_left_unwritten: bool,
    #[serde(flatten)]
    pub detail: Option<Detail>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Detail {
    Boards { expected: Board, actual: Board },
    Texts { expected: String, actual: String },
    Trace(String),
}

impl Difference {
    pub fn saying(message: impl Into<String>) -> Self {
        let message = message.into();
        Self { field: None, message, stub: false, is_left_unwritten: false, detail: None }
    }

    /// A reply that is not the `expected` one. `returns` is the type of the call's result.
    pub fn in_reply(expected: &str, returns: &Type, reply: &Reply) -> Self {
        let (got, trace) = match &reply.answer {
            Ok(Value::Null) if matches!(returns, Type::Nothing) => ("no error".into(), None),
            Ok(value) => (returns.show(value), None),
            Err(refusal) => (refusal.to_string(), refusal.trace.as_deref()),
        };
        let detail = trace.map(|trace| Detail::Trace(text::clip_to(trace, MAX_TEXT_LEN).into()));
        let stub = reply.answer.as_ref().is_err_and(Refusal::is_stub);
        let is_left_unwritten = reply.answer.as_ref().is_err_and(Refusal::is_left_unwritten);
        let message = format!("expected {expected}, got {got}");
        Self { detail, stub, is_left_unwritten, ..Self::saying(message) }
    }

    /// What was expected and what came, without the subject's own wording of an error.
    pub fn sides(&self) -> Option<(&str, &str)> {
        let (expected, got) = self.message.split_once("expected ")?.1.split_once(", got ")?;
        let got = got.trim_end_matches(", though the game goes on");
        Some((expected, got.split(" (").next().unwrap_or(got)))
    }

    /// Whether two subjects went wrong alike. A console's refusal has no kind to compare.
    pub fn is_same_answer(&self, other: &Self) -> bool {
        let boards = |one: &Self| {
            one.detail.clone().filter(|detail| matches!(detail, Detail::Boards { .. }))
        };
        let said = match self.sides().zip(other.sides()) {
            Some(((_, "a refusal"), (_, got)) | ((_, got), (_, "a refusal"))) => {
                got == "a refusal" || got.starts_with("error ")
            }
            Some(((_, own), (_, others))) => own == others,
            None => self.message == other.message,
        };
        said && self.field == other.field && boards(self) == boards(other)
    }

    pub fn in_printing(message: &str, expected: &str, actual: &str) -> Self {
        let keep = |printed| text::clip_to(printed, MAX_TEXT_LEN).into();
        let detail = Detail::Texts { expected: keep(expected), actual: keep(actual) };
        Self { detail: Some(detail), ..Self::saying(message) }
    }

    /// How a field of a subject's state differs from the expected value, if it does.
    pub fn in_field(field: &Field, expected: &Value, actual: Option<&Value>) -> Option<Self> {
        let (message, detail) = match actual {
            Some(actual) if field.of.matches(expected, actual) => return None,
            Some(actual) => contrast(field, expected, actual),
            None => ("missing from the reply to `state`".into(), None),
        };
        let message = format!("{}: {message}", field.name);
        Some(Self { field: Some(field.name.to_string()), detail, ..Self::saying(message) })
    }
}

fn contrast(field: &Field, expected: &Value, actual: &Value) -> (String, Option<Detail>) {
    let in_words = |want: &str| format!("expected {want}, got {}", field.of.show(actual));
    match ((field.draw)(expected), (field.draw)(actual)) {
        (Some(mut want), Some(mut got)) => {
            Board::mark_differences(&mut want, &mut got);
            let message = locate(&want, &got).unwrap_or_else(|| in_words(&field.of.show(expected)));
            (message, Some(Detail::Boards { expected: want, actual: got }))
        }
        (Some(_), None) if matches!(field.of, Type::Grid(_)) => {
            (in_words("a list of rows, each one string"), None)
        }
        _ => (in_words(&field.of.show(expected)), None),
    }
}

/// Names the first wrong cell of boards that have columns.
fn locate(want: &Board, got: &Board) -> Option<String> {
    if want.columns.is_empty() {
        return None;
    }
    let size = |board: &Board| (board.rows.len(), board.columns.len());
    if size(want) != size(got) {
        let ((rows, columns), (got_rows, got_columns)) = (size(want), size(got));
        return Some(format!("expected {rows} rows of {columns}, got {got_rows} of {got_columns}"));
    }
    let (row, column) = want.marks().next()?;
    let others = match want.marks().count() - 1 {
        0 => String::new(),
        more => format!(" (and {})", text::count(more, "more wrong cell")),
    };
    Some(format!(
        "row {}, column {}: expected '{}', got '{}'{others}",
        want.rows.get(row)?.label,
        want.columns.get(column)?,
        want.cell(row, column)?,
        got.cell(row, column).unwrap_or_default(),
    ))
}

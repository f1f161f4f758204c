//! One way in which what happened is not what should have.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::vocabulary::FieldValue;
use super::{Board, Field, Reply, Side, SideKind, Sides, State, Type, text};

/// How many equal lines are kept on each side of where two long texts differ.
const LINES_AROUND: usize = 3;
/// How many more lines than the expected ones are kept of a text, which may come from a loop.
const MAX_EXTRA_LINES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub(crate) struct Difference {
    /// The state field, if the difference is not in the reply itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// The difference in one line.
    pub message: String,
    /// What was expected and what came, if the message is made from these two.
    #[serde(skip)]
    pub sides: Option<Box<Sides>>,
    /// The operation is not implemented yet.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stub: bool,
    /// The program itself reports the stub, and not a host that looked for a name in vain.
    #[serde(skip)]
    pub is_left_unwritten: bool,
    #[serde(flatten)]
    pub detail: Option<Detail>,
}

/// What JSON keeps of a [`Difference`].
#[derive(Deserialize)]
struct Stored {
    field: Option<String>,
    message: String,
    #[serde(default)]
    stub: bool,
    #[serde(flatten)]
    detail: Option<Detail>,
}

impl From<Stored> for Difference {
    fn from(Stored { field, message, stub, detail }: Stored) -> Self {
        let own = field.as_ref().and_then(|field| message.strip_prefix(&format!("{field}: ")));
        let sides = Sides::of_stored(own.unwrap_or(&message)).map(Box::new);
        Self { field, sides, stub, detail, ..Self::saying(message) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Detail {
    Boards { expected: Board, actual: Board },
    Texts { expected: String, actual: String },
    Trace(String),
}

impl Difference {
    /// The most that a report keeps of one printed text.
    pub const MAX_TEXT_LEN: usize = 1500;

    pub fn saying(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    fn between(expected: Side, got: Side) -> Self {
        let message = format!("expected {}, got {}", expected.words, got.words);
        Self { sides: Some(Box::new(Sides { expected, got })), ..Self::saying(message) }
    }

    /// A difference between two values, or descriptions of values.
    pub fn in_words(expected: impl Into<String>, got: impl Into<String>) -> Self {
        Self::between(Side::result(expected), Side::result(got))
    }

    /// A reply that is not the `expected` one. `returns` is the type of the call's result.
    pub fn in_reply(expected: Side, returns: &Type, reply: &Reply) -> Self {
        let plain = Self::between(expected, Side::replied(reply, returns));
        let Err(refusal) = &reply.answer else { return plain };
        Self {
            stub: refusal.is_stub(),
            is_left_unwritten: refusal.is_left_unwritten(),
            detail: refusal.trace.as_deref().map(|trace| Detail::Trace(keep(trace))),
            ..plain.adding(&refusal.remark())
        }
    }

    pub fn in_printing(message: &str, expected: &str, actual: &str) -> Self {
        let detail = Detail::Texts { expected: keep(expected), actual: keep(actual) };
        Self { detail: Some(detail), ..Self::saying(message) }
    }

    /// How two texts of any length differ, if they do. It keeps only the stretch that does.
    pub fn in_long_printing(expected: &str, actual: &str) -> Option<Self> {
        if expected == actual {
            return None;
        }
        let ended = |text: &str| if text.is_empty() { String::new() } else { format!("{text}\n") };
        let (want, got) = (ended(expected), ended(actual));
        let same = want.bytes().zip(got.bytes()).take_while(|(a, b)| a == b).count();
        let same = want.floor_char_boundary(same);
        let above = want[..same].rmatch_indices('\n').nth(LINES_AROUND).map_or(0, |(at, _)| at + 1);
        let start =
            want.floor_char_boundary(same.saturating_sub(Self::MAX_TEXT_LEN / 3)).max(above);
        let [want_lines, got_lines] = [&want, &got].map(|it| Vec::from_iter(it[start..].lines()));
        let first = want[..same].rfind('\n').map_or(0, |at| at + 1);
        let last = want[first..].lines().rev().zip(got[first..].lines().rev());
        let cut = last.take_while(|(a, b)| a == b).count().saturating_sub(LINES_AROUND);
        let most = want_lines.len() - cut + MAX_EXTRA_LINES;
        let kept = |lines: Vec<&str>| match (lines.len() - cut).saturating_sub(most) {
            0 => lines[..lines.len() - cut].join("\n"),
            more => {
                format!("{}\n... ({})", lines[..most].join("\n"), text::count(more, "more line"))
            }
        };
        let line = want[..same].matches('\n').count() + 1;
        let message = match actual {
            "" => "printed nothing".into(),
            _ if same == got.len() => format!("printed nothing after line {}", line - 1),
            _ => format!("printed other text at line {line}"),
        };
        Some(Self::in_printing(&message, &kept(want_lines), &kept(got_lines)))
    }

    /// How a field of a subject's state differs from the expected value, if it does.
    pub fn in_field(field: &Field, expected: &Value, actual: Option<&Value>) -> Option<Self> {
        let difference = match actual {
            Some(actual) if field.of.matches(expected, actual) => return None,
            Some(actual) => contrast(field, expected, actual),
            None => Self::saying("missing from the reply to `state`"),
        };
        Some(difference.about(&field.name))
    }

    /// How a subject's state differs from the expected values. A field that it lacks is wrong.
    pub fn in_state<'a>(expected: impl Iterator<Item = FieldValue<'a>>, got: &State) -> Vec<Self> {
        expected
            .filter_map(|(field, it)| Self::in_field(field, it, got.get(&*field.name)))
            .collect()
    }

    /// The first clause of its message.
    pub fn gist(&self) -> &str {
        self.message.split([':', ',', ';']).next().unwrap_or_default()
    }

    /// Whether it is in what the call itself printed.
    pub fn is_in_printing(&self) -> bool {
        self.field.is_none() && matches!(self.detail, Some(Detail::Texts { .. }))
    }

    /// The same difference, as one of this state field.
    pub fn about(self, field: &str) -> Self {
        Self { field: Some(field.into()), message: format!("{field}: {}", self.message), ..self }
    }

    /// The same difference, with a remark at the end of its message.
    pub fn adding(self, remark: &str) -> Self {
        Self { message: self.message + remark, ..self }
    }

    /// Whether two subjects went wrong alike. A console's refusal has no kind to compare.
    pub fn is_same_answer(&self, other: &Self) -> bool {
        let boards =
            |one: &Self| one.detail.clone().filter(|it| matches!(it, Detail::Boards { .. }));
        let got = self.sides.as_ref().zip(other.sides.as_ref()).map(|(a, b)| [&a.got, &b.got]);
        let is_same = match got {
            Some(both) if both.iter().any(|got| got.kind == SideKind::UnnamedError) => {
                both.into_iter().all(Side::is_error)
            }
            Some([own, other]) => text::gist(&own.words) == text::gist(&other.words),
            None => self.message == other.message,
        };
        is_same && self.field == other.field && boards(self) == boards(other)
    }
}

/// How a subject differs from the nearest of the fair outcomes that it did not meet.
#[derive(Default)]
pub(crate) struct Nearest {
    differences: Option<Vec<Difference>>,
    has_rival: bool,
}

impl Nearest {
    pub fn offer(&mut self, differences: Vec<Difference>) {
        self.has_rival |= self.differences.as_ref().is_some_and(|own| *own != differences);
        let both = self.differences.take().into_iter().chain([differences]);
        self.differences = both.min_by_key(Vec::len);
    }

    /// If other values are fair too, these no longer claim to know the expected ones.
    pub fn differences(self) -> Option<Vec<Difference>> {
        let mut differences = self.differences?;
        for sides in differences.iter_mut().flat_map(|it| &mut it.sides).filter(|_| self.has_rival)
        {
            sides.expected.answers.clear();
        }
        Some(differences)
    }
}

fn keep(printed: &str) -> String {
    text::clip_to(printed, Difference::MAX_TEXT_LEN).into()
}

fn contrast(field: &Field, expected: &Value, actual: &Value) -> Difference {
    let sides = || [expected, actual].map(|value| Side::value(value, &field.of));
    let in_words = || {
        let [expected, got] = sides();
        Difference::between(expected, got)
    };
    if let (Type::Printed, Some(want), Some(got)) = (&field.of, expected.as_str(), actual.as_str())
    {
        return Difference::in_printing("printed other text", &text::as_seen(want), got);
    }
    match ((field.draw)(expected), (field.draw)(actual)) {
        _ if Type::words_of_misfit(actual).is_some() => in_words(),
        (Some(mut want), Some(mut got)) => {
            Board::mark_differences(&mut want, &mut got);
            let mut located = locate(&want, &got).unwrap_or_else(in_words);
            if let Some(own) = &mut located.sides {
                [own.expected.answers, own.got.answers] = sides().map(|side| side.answers);
            }
            Difference { detail: Some(Detail::Boards { expected: want, actual: got }), ..located }
        }
        (Some(_), None) if matches!(field.of, Type::Grid(_)) => {
            Difference::in_words("a list of rows, each one string", field.of.show(actual))
        }
        _ => in_words(),
    }
}

/// Names the first wrong cell of boards that have columns.
fn locate(want: &Board, got: &Board) -> Option<Difference> {
    if want.columns.is_empty() {
        return None;
    }
    let size = |board: &Board| (board.rows.len(), board.columns.len());
    if size(want) != size(got) {
        let ((rows, columns), (got_rows, got_columns)) = (size(want), size(got));
        let want = format!("{rows} rows of {columns}");
        return Some(Difference::in_words(want, format!("{got_rows} of {got_columns}")));
    }
    let (row, column) = want.marks().next()?;
    let others = match want.marks().count() - 1 {
        0 => String::new(),
        more => format!(" (and {})", text::count(more, "more wrong cell")),
    };
    let cell = |board: &Board| format!("'{}'", board.cell(row, column).unwrap_or_default());
    let cells = Difference::in_words(cell(want), cell(got));
    let (row, column) = (&want.rows.get(row)?.label, want.columns.get(column)?);
    let message = format!("row {row}, column {column}: {}{others}", cells.message);
    Some(Difference { message, ..cells })
}

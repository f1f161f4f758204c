//! Decides when and how a scalar is quoted, for all the YAML that referee writes.
//!
//! serde_yaml says what may stand bare, so our files read the same in other people's tools.

use crate::model::text;

/// Words that readers of YAML 1.1 take for booleans.
const OLD_BOOLEANS: [&str; 4] = ["yes", "no", "on", "off"];

/// The quotes that a layout would like. A text gets stronger ones if it needs them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Quotes {
    /// None, so that `7` and `null` stay as somebody typed them.
    IfNeeded,
    /// The same, for a place inside brackets or braces.
    IfNeededInBrackets,
    /// No quotes round one word, even if that is a number.
    UnlessWord,
    /// No quotes round words with spaces between them, unless they look like another type.
    UnlessPhrase,
    /// The quotes that serde_yaml writes, for a reader that is not ours.
    Standard,
    Single,
    Double,
}

/// A text as a scalar on one line.
pub(crate) fn scalar(text: &str, quotes: Quotes) -> String {
    match quotes {
        _ if needs_escapes(text) => in_double_quotes(text),
        Quotes::IfNeeded if reads_back(text, "- ", "") => text.into(),
        Quotes::IfNeededInBrackets if reads_back(text, "- ", "") && reads_back(text, "[", "]") => {
            text.into()
        }
        Quotes::UnlessWord if is_word(text) => text.into(),
        Quotes::UnlessPhrase if is_phrase(text) && !looks_typed(text) => text.into(),
        Quotes::Standard if let Ok(line) = serde_yaml::to_string(text) => {
            line.trim_end_matches('\n').into()
        }
        Quotes::Single => format!("'{}'", text.replace('\'', "''")),
        _ => in_double_quotes(text),
    }
}

fn in_double_quotes(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' | '\r' | '\t' => c.escape_default().collect(),
        _ if needs_escapes(&c.to_string()) => format!("\\u{:04x}", c as u32),
        _ => c.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

pub(super) fn needs_escapes(text: &str) -> bool {
    text::visible(text) != text
}

fn is_made_of(text: &str, symbols: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || symbols.contains(c))
}

/// Whether a text may stand bare as one of several words.
pub(crate) fn is_word(text: &str) -> bool {
    text.starts_with(char::is_alphanumeric)
        && is_made_of(text, "_-.@+")
        && !text.eq_ignore_ascii_case("null")
}

fn is_phrase(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphanumeric() || c == '.')
        && is_made_of(text, "_-./ ")
        && !text.ends_with(' ')
}

/// Whether a bare text comes back unchanged as the only item of a list.
fn reads_back(text: &str, open: &str, close: &str) -> bool {
    let read = || serde_yaml::from_str::<[String; 1]>(&format!("{open}{text}{close}"));
    // Most scalars are words or phrases, and asking about each would be slow.
    is_word(text) || is_phrase(text) || (!text.is_empty() && read().is_ok_and(|[it]| it == text))
}

/// Whether some reader would take a bare text for a number, a boolean or null.
fn looks_typed(text: &str) -> bool {
    let plain = text.to_lowercase().replace('_', "");
    let read = serde_yaml::from_str::<[serde_yaml::Value; 1]>(&format!("- {plain}"));
    let is_text = read.is_ok_and(|[value]| value.is_string());
    !is_text || OLD_BOOLEANS.contains(&&*plain) || plain.parse::<f64>().is_ok()
}

//! Makes text from specs and subjects fit to show.

use std::borrow::Cow;

/// The longest value or message that is quoted whole.
const MAX_QUOTE_LEN: usize = 200;

/// The start of a text that may be of any length.
pub(crate) fn clip(text: &str) -> Cow<'_, str> {
    clip_to(text, MAX_QUOTE_LEN)
}

pub(crate) fn clip_to(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        None => text.into(),
        Some((end, _)) => format!("{}... ({} more bytes)", &text[..end], text.len() - end).into(),
    }
}

/// One line that can neither steer a terminal nor break an XML or YAML reader.
pub(crate) fn visible(text: &str) -> Cow<'_, str> {
    fn is_unsafe(c: char) -> bool {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
            || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    }
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown.into()
}

/// The same lines, each ending in `\n` however it did.
pub(crate) fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The lines as a person sees them: no colours, trailing blanks or blank lines at the end.
pub(crate) fn as_seen(text: &str) -> String {
    let mut seen = String::with_capacity(text.len());
    for line in text.lines() {
        let line = line.replace('\t', "    ");
        seen.push_str(anstream::adapter::strip_str(&line).to_string().trim_end());
        seen.push('\n');
    }
    seen.truncate(seen.trim_end().len());
    seen
}

/// A text up to its first remark in brackets, which tells of one case and not of its kind.
pub(crate) fn gist(text: &str) -> &str {
    // A bracket after these opens a tuple.
    let is_before_a_value = |start: &str| {
        start.ends_with([',', ':'])
            || ["expected", "got", " or", "tuple"].iter().any(|it| start.ends_with(it))
    };
    let mut starts = text.match_indices(" (").map(|(at, _)| &text[..at]);
    starts.find(|start| !is_before_a_value(start)).unwrap_or(text)
}

/// The words of a command line that select the scenario of this name.
pub(crate) fn filter_for(name: &str) -> Vec<String> {
    // Any part of a name will do as a filter, and a control character would not survive a copy.
    let part = name.split(char::is_control).max_by_key(|part| part.len()).unwrap_or_default();
    if part.starts_with('-') {
        vec![format!("--filter={part}")]
    } else {
        vec!["--filter".into(), part.into()]
    }
}

/// A list of alternatives: `a`, `a or b`, `a, b or c`.
pub(crate) fn either<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    listed(items, "or")
}

/// A list of things together: `a`, `a and b`, `a, b and c`.
pub(crate) fn all<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    listed(items, "and")
}

fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>, word: &str) -> String {
    let items: Vec<T> = items.into_iter().collect();
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        None => "nothing".into(),
        Some((last, [])) => (*last).into(),
        Some((last, rest)) => format!("{} {word} {last}", rest.join(", ")),
    }
}

/// A number with its noun: `1 row`, `2 rows`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Whether a text fits a pattern in which `*` stands for any run of characters.
pub(crate) fn fits(pattern: &str, text: &str) -> bool {
    let mut parts = pattern.split('*');
    let Some(mut rest) = text.strip_prefix(parts.next().unwrap_or_default()) else { return false };
    let Some(last) = parts.next_back() else { return rest.is_empty() };
    parts.all(|part| rest.split_once(part).map(|(_, after)| rest = after).is_some())
        && rest.ends_with(last)
}

/// "Did you mean", if a known word is near enough to an unknown one.
pub(crate) fn nearest(word: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Option<String> {
    let squash = |word: &str| -> String {
        let letters = word.chars().take(80).filter(|c| !matches!(c, '_' | '-' | ' '));
        letters.flat_map(char::to_lowercase).collect()
    };
    let typed = squash(word);
    // Jaro-Winkler favours a shared start; the edit distance finds a slip in the first letters.
    let likeness = |name: &str| {
        let name = squash(name);
        let near_by_edits = strsim::normalized_damerau_levenshtein(&typed, &name) >= 0.6;
        strsim::jaro_winkler(&typed, &name).max(if near_by_edits { 0.8 } else { 0.0 })
    };
    let rated = known.into_iter().map(|name| (likeness(name.as_ref()), name));
    let (likeness, name) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (likeness >= 0.8).then(|| format!("did you mean `{}`?", clip(name.as_ref())))
}

/// What to write instead of an unknown word: the nearest known one, or else all of them.
pub(crate) fn suggest<T: AsRef<str>>(word: &str, known: impl IntoIterator<Item = T>) -> String {
    let known: Vec<T> = known.into_iter().collect();
    let quoted = known.iter().map(|name| format!("`{}`", name.as_ref()));
    nearest(word, &known).unwrap_or_else(|| format!("use {}", either(quoted)))
}

/// The last line of a program's output, which is where it says what went wrong, as a clause.
pub(crate) fn last_words(output: &str) -> String {
    let last = output.lines().rfind(|line| !line.trim().is_empty());
    last.map(|line| format!("; its last line was `{}`", clip(line.trim()))).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clipping_respects_character_boundaries() {
        assert_eq!(clip_to("ééé", 2), "éé... (2 more bytes)");
        assert_eq!(clip_to("éé", 2), "éé");
    }

    #[test]
    fn a_tuple_is_no_remark() {
        let message = "expected (0, 2) or (2, 2), got error index (out of range)";
        assert_eq!(gist(message), "expected (0, 2) or (2, 2), got error index");
        assert_eq!(
            gist("expected {(0, 1), (1, 1)}, got (1, 1)"),
            "expected {(0, 1), (1, 1)}, got (1, 1)"
        );
    }

    #[test]
    fn control_characters_become_text() {
        assert_eq!(visible("a\x1b[2J\r\u{ffff}é"), "a\\u{1b}[2J\\r\\u{ffff}é");
    }

    #[test]
    fn what_nobody_can_see_is_dropped() {
        assert_eq!(as_seen("\x1b[31mX\x1b[0m O \r\n\r\n"), "X O");
    }

    #[test]
    fn java_spellings_find_their_snake_case_names() {
        let known = ["illegal_argument", "illegal_state"];
        assert_eq!(suggest("IllegalStateException", known), "did you mean `illegal_state`?");
        assert_eq!(suggest("fase", ["grid", "phase"]), "did you mean `phase`?");
        assert_eq!(suggest("zzz", known), "use `illegal_argument` or `illegal_state`");
    }
}

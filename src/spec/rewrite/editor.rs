//! Turns corrections into the smallest changes of a file's text.

use std::ops::Range;

use serde_json::Value;

use super::correction::{Correct, as_words, grid_rows, inline};
use super::layout::{Layout, Parts};
use super::sharing::Permit;
use crate::model::{Type, text};
use crate::spec::to_yaml;
use crate::yaml::quote::{self, Quotes};
use crate::yaml::{Entry, Kind, Node, Source};

/// Bytes of a source's text, and what takes their place.
pub(super) type Edit = (Range<usize>, String);

/// Collects edits. A method that returns `None` has met a layout that it cannot keep.
pub(super) struct Editor<'a> {
    layout: Layout<'a>,
    text: &'a str,
    edits: Vec<Edit>,
}

impl<'a> Editor<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { layout: Layout::new(source), text: &source.text, edits: Vec::new() }
    }

    /// All the edits, in order.
    pub fn finish(mut self) -> Vec<Edit> {
        self.edits.sort_by_key(|(range, _)| (range.start, range.end));
        self.edits
    }

    /// Makes the whole correction or none of it, and says which.
    pub fn apply(&mut self, entry: &Entry, correct: &Correct, permit: Permit) -> bool {
        let before = self.edits.len();
        let done = self.try_apply(entry, correct, permit).is_some();
        if !done {
            self.edits.truncate(before);
        }
        done
    }

    fn try_apply(&mut self, entry: &Entry, correct: &Correct, permit: Permit) -> Option<()> {
        let parts = self.layout.parts(entry)?;
        let (wanted, returns) = match correct {
            Correct::Field(field, new) => return self.value(entry, &parts, new, &field.of, permit),
            Correct::Answer(wanted, returns) => (wanted, returns),
        };
        let Some((key, new)) = to_yaml::answer(wanted) else {
            return self.remove(entry, &parts, permit);
        };
        if matches!(&*entry.key, "do" | "moves") {
            let (end, new) = (self.layout.end_of(entry, &parts)?, inline(&new, None));
            return if permit.in_braces {
                self.put(end..end, format!(", {key}: {new}"))
            } else {
                self.add_lines(end, parts.indent, [format!("{key}: {new}")])
            };
        }
        if &*entry.key != key {
            self.put(parts.key.clone(), key)?;
        }
        self.value(
            entry,
            &parts,
            &new,
            if key == "returns" { returns } else { &Type::Text },
            permit,
        )
    }

    /// Gives a key of a map a text or a number. A key that the map itself lacks is added at its end.
    pub fn set(&mut self, map: &Node, key: &str, new: &Value) -> Option<()> {
        let in_braces = self.layout.char_at(self.layout.start(map.span)) == Some('{');
        // An entry that `<<` merges in is written further up.
        let mut own = map
            .entries()
            .iter()
            .filter(|it| self.layout.start(it.key_span) >= self.layout.start(map.span));
        let mut entry = own.clone().find(|entry| &*entry.key == key).or(own.next_back())?.clone();
        if matches!(entry.value.kind, Kind::Empty) {
            entry.value.kind = Kind::Blank;
        }
        let (parts, is_blank) =
            (self.layout.parts(&entry)?, matches!(entry.value.kind, Kind::Blank));
        let mut end = self.layout.end_of(&entry, &parts)?;
        let header = self.layout.block_header(&parts).filter(|_| !is_blank);
        let lines = new.as_str().filter(|text| text.contains('\n') && !in_braces);
        let block = lines.and_then(|text| self.as_block(text, parts.indent, end));
        if &*entry.key != key {
            if in_braces {
                let end = if is_blank { self.layout.skip_space(end) } else { end };
                return self.put(end..end, format!(", {key}: {}", inline(new, None)));
            }
            // The blank lines at the end of a `|+` block are a part of it.
            if header.is_some_and(|header| self.text[header].contains('+')) {
                let blanks = self.text[end..].len() - self.text[end..].trim_start().len();
                end += self.text[end..end + blanks].rfind('\n').unwrap_or(0);
            }
            let value = block.map_or_else(|| inline(new, None), |(header, lines)| header + &lines);
            return self.add_lines(end, parts.indent, [format!("{key}: {value}")]);
        }
        let Some((new_header, lines)) = block else {
            let permit = Permit { in_braces, follows_anchor: false };
            return self.value(&entry, &parts, new, &Type::Text, permit);
        };
        let old = header.unwrap_or(if is_blank { end..end } else { parts.value..end });
        let below = self.layout.line_end(old.end)..self.layout.line_end(end);
        self.put(old, format!("{}{new_header}", if is_blank { " " } else { "" }))?;
        self.put(below, lines)
    }

    /// The header and the lines of a block that holds a text, for a key at `indent` whose entry ends
    /// at `end`. `None` if no block can hold it.
    fn as_block(&self, text: &str, indent: usize, end: usize) -> Option<(String, String)> {
        let depth = self.layout.block_indent(indent, end);
        let step = text.starts_with(char::is_whitespace).then_some(depth - indent);
        if step > Some(9) || text.lines().any(|line| text::visible(line) != line) {
            return None;
        }
        let line =
            |line: &str| format!("\n{:1$}{line}", "", if line.is_empty() { 0 } else { depth });
        Some((step.map_or("|".into(), |step| format!("|{step}")), text.lines().map(line).collect()))
    }

    fn put(&mut self, range: Range<usize>, new: impl Into<String>) -> Option<()> {
        let new = new.into();
        if self.text.get(range.clone())? != new {
            self.edits.push((range, new));
        }
        Some(())
    }

    /// Adds lines after the one that holds this byte, and so after its comment.
    fn add_lines(
        &mut self,
        at: usize,
        indent: usize,
        lines: impl IntoIterator<Item = String>,
    ) -> Option<()> {
        let end = self.layout.line_end(at);
        let lines = lines.into_iter().map(|line| format!("\n{:indent$}{line}", ""));
        self.put(end..end, lines.collect::<String>())
    }

    /// Removes some text, and its line too unless something else is on it.
    fn erase(&mut self, range: Range<usize>) -> Option<()> {
        let (start, end) = (self.layout.line_start(range.start), self.layout.line_end(range.end));
        let (before, after) = (&self.text[start..range.start], &self.text[range.end..end]);
        if before.trim().is_empty() && after.trim().is_empty() {
            self.put(start.saturating_sub(1)..end, "")
        } else {
            self.put(range.start..end - after.trim_start().len(), "")
        }
    }

    fn remove(&mut self, entry: &Entry, parts: &Parts, permit: Permit) -> Option<()> {
        let (start, end) = (parts.key.start, self.layout.end_of(entry, parts)?);
        if self.text[start..end].contains(['#', '&']) {
            return None;
        }
        let (next, before) =
            (self.layout.skip_space(end), self.text[..start].trim_end_matches(' '));
        match permit.in_braces {
            true if self.layout.char_at(next) == Some(',')
                && !self.text[end..next].contains('#') =>
            {
                self.erase(start..next + 1)
            }
            true if before.ends_with(',') => {
                let gap = self.text[end..].len() - self.text[end..].trim_start_matches(' ').len();
                let is_blank = matches!(entry.value.kind, Kind::Blank) && end + gap == next;
                self.put(before.len() - 1..if is_blank { next } else { end }, "")
            }
            _ => self.erase(start..end),
        }
    }

    fn value(
        &mut self,
        entry: &Entry,
        parts: &Parts,
        new: &Value,
        of: &Type,
        permit: Permit,
    ) -> Option<()> {
        let old = &entry.value;
        let is_grid = of.is_grid() && !new.is_null();
        let rows = is_grid.then(|| grid_rows(new, old));
        let first = self.layout.char_at(parts.value);
        if first == Some('*') || matches!(old.kind, Kind::Blank) {
            if permit.follows_anchor {
                return Some(());
            }
            let mut end = self.layout.end_of(entry, parts)?;
            if permit.in_braces && self.text[end..].trim_start_matches(' ').starts_with([',', '}'])
            {
                end = self.layout.skip_space(end);
            }
            let lead = if parts.colon == parts.key.end { ": " } else { " " };
            let gone = Some(parts.colon..end).filter(|gone| !self.text[gone.clone()].contains('#'));
            return match rows {
                Some(rows) if !permit.in_braces => {
                    self.put(gone?, " |")?;
                    self.add_lines(end, self.layout.block_indent(parts.indent, end), rows)
                }
                rows => {
                    let new = rows.map_or_else(|| new.clone(), Value::from);
                    self.put(gone?, format!("{lead}{}", inline(&new, None)))
                }
            };
        }
        if matches!(first, Some('|' | '>')) {
            return self.block(parts, rows.ok_or(new));
        }
        match (rows, &old.kind) {
            (Some(rows), Kind::Scalar(scalar)) if scalar.text.trim().contains('\n') => {
                self.node(old, parts.value, &rows.join("\n").into(), &Type::Text)
            }
            (Some(rows), _) => self.node(old, parts.value, &rows.into(), &Type::Text),
            (None, _) => self.node(old, parts.value, new, of),
        }
    }

    /// Gives a block these rows, or puts another value in its place.
    fn block(&mut self, parts: &Parts, new: Result<Vec<String>, &Value>) -> Option<()> {
        let (lines, header) =
            (self.layout.block_lines(parts), parts.value..self.layout.word_end(parts.value));
        let last = lines.last()?.clone();
        let rows = match new {
            Ok(rows) => self.put(parts.value..parts.value + 1, "|").and(Some(rows))?,
            Err(value) => self.put(header, inline(value, None)).and(Some(Vec::new()))?,
        };
        for (at, line) in lines.iter().enumerate() {
            match rows.get(at) {
                Some(row) => self.put(line.clone(), row)?,
                None => self.erase(line.clone())?,
            }
        }
        let indent = last.start - self.layout.line_start(last.start);
        self.add_lines(last.end, indent, rows.into_iter().skip(lines.len()))
    }

    /// Changes a scalar or a list. Items that are right stay as they were typed.
    fn node(&mut self, old: &Node, start: usize, new: &Value, of: &Type) -> Option<()> {
        let (end, quote) = (self.layout.node_end(old, start)?, self.layout.quote_at(start));
        let (olds, news) = match (&old.kind, new) {
            (Kind::List(olds), Value::Array(news)) if !olds.is_empty() && !news.is_empty() => {
                (olds, news)
            }
            (Kind::Scalar(scalar), _)
                if of.read(&scalar.text, scalar.quoted).as_ref() == Ok(new) =>
            {
                return Some(());
            }
            (Kind::Scalar(scalar), Value::Array(_))
                if of.read(&scalar.text, scalar.quoted).is_ok_and(|old| old.is_array())
                    && let Some(words) = as_words(new, of) =>
            {
                let quotes = quote.unwrap_or(Quotes::IfNeededInBrackets);
                return self.put(start..end, quote::scalar(&words, quotes));
            }
            (Kind::List(_) | Kind::Map(_), _) if self.text[start..end].contains(" #") => {
                return None;
            }
            // A list may be level with its key, where nothing else may.
            (Kind::List(_), _) if self.layout.char_at(start) == Some('-') => {
                return self.put(start..end, format!("  {}", inline(new, None)));
            }
            _ => return self.put(start..end, inline(new, quote)),
        };
        let mut places = Vec::new();
        for item in olds.iter() {
            let at = self.layout.start(item.span);
            places.push(at..self.layout.node_end(item, at)?);
        }
        for ((old, place), new) in olds.iter().zip(&places).zip(news) {
            self.node(old, place.start, new, of.item().unwrap_or(of))?;
        }
        let last = places.last()?.clone();
        let quote = self.layout.quote_at(last.start);
        let added = news.iter().skip(olds.len()).map(|new| inline(new, quote));
        if self.layout.char_at(start) == Some('[') {
            let kept = places[olds.len().min(news.len()) - 1].end;
            let added: String = added.map(|item| format!(", {item}")).collect();
            return if self.text[kept..last.end].contains(" #") {
                None
            } else {
                self.put(kept..last.end, added)
            };
        }
        let dash = |item: &Range<usize>| self.text[..item.start].rfind('-');
        let indent = dash(&last)? - self.layout.line_start(dash(&last)?);
        let surplus = places.iter().skip(news.len()).map(|item| Some(dash(item)?..item.end));
        for item in surplus.collect::<Option<Vec<_>>>()? {
            self.erase(item)?;
        }
        self.add_lines(last.end, indent, added.map(|item| format!("- {item}")))
    }
}

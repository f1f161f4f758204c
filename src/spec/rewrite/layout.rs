//! Finds where the keys, values and lines of a YAML file are in its text.

use std::ops::Range;

use crate::yaml::quote::Quotes;
use crate::yaml::{Entry, Kind, Node, Source, Span};

/// Every place is a byte of the source's text.
pub(super) struct Layout<'a> {
    source: &'a Source,
    text: &'a str,
}

/// Where the parts of an entry are.
pub(super) struct Parts {
    pub key: Range<usize>,
    /// Just after the colon, or after a key in braces that has none.
    pub colon: usize,
    /// The start of the value, past any anchor or tag.
    pub value: usize,
    pub indent: usize,
}

impl<'a> Layout<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, text: &source.text }
    }

    pub fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    pub fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |length| at + length)
    }

    pub fn start(&self, span: Span) -> usize {
        self.source.offset(span.line, span.column)
    }

    pub fn char_at(&self, at: usize) -> Option<char> {
        self.text.get(at..)?.chars().next()
    }

    pub fn quote_at(&self, at: usize) -> Option<Quotes> {
        match self.char_at(at)? {
            '"' => Some(Quotes::Double),
            '\'' => Some(Quotes::Single),
            _ => None,
        }
    }

    /// The next byte that is not in a blank or a comment.
    pub fn skip_space(&self, mut at: usize) -> usize {
        loop {
            match self.char_at(at) {
                Some(' ' | '\t' | '\n') => at += 1,
                Some('#') => at = self.line_end(at),
                _ => return at,
            }
        }
    }

    /// The end of an anchor, an alias, a tag or a block's header.
    pub fn word_end(&self, at: usize) -> usize {
        let length = self.text[at..].find([' ', '\t', '\n', ',', ']', '}']);
        length.map_or(self.text.len(), |length| at + length)
    }

    fn scalar_end(&self, span: Span) -> Option<usize> {
        let start = self.start(span);
        let Some(quote @ ('"' | '\'')) = self.char_at(start) else {
            return Some(self.source.offset(span.end_line, span.end_column));
        };
        let mut rest = self.text[start..].char_indices().skip(1).peekable();
        while let Some((at, c)) = rest.next() {
            if c == '\\' && quote == '"' {
                rest.next();
            } else if c == quote && (quote == '"' || rest.next_if(|next| next.1 == c).is_none()) {
                return Some(start + at + 1);
            }
        }
        None
    }

    pub fn parts(&self, entry: &Entry) -> Option<Parts> {
        let key = self.start(entry.key_span)..self.scalar_end(entry.key_span)?;
        let next = self.skip_space(key.end);
        let colon = if self.char_at(next) == Some(':') { next + 1 } else { key.end };
        let mut value = self.skip_space(colon);
        while matches!(self.char_at(value), Some('&' | '!')) {
            if matches!(entry.value.kind, Kind::Blank) {
                return None;
            }
            value = self.skip_space(self.word_end(value));
        }
        Some(Parts { key, colon, value, indent: entry.key_span.column as usize })
    }

    /// The text of each line of a block that starts with `|` or `>`, less the blank ones.
    pub fn block_lines(&self, parts: &Parts) -> Vec<Range<usize>> {
        let header = &self.text[parts.value..self.word_end(parts.value)];
        let step = header.chars().find_map(|c| c.to_digit(10));
        let (mut lines, mut least) = (Vec::new(), step.map(|step| parts.indent + step as usize));
        let mut end = self.line_end(parts.value);
        while end < self.text.len() {
            let start = end + 1;
            end = self.line_end(start);
            let line = &self.text[start..end];
            let indent = line.len() - line.trim_start_matches(' ').len();
            if line.trim().is_empty() {
                continue;
            }
            let least = *least.get_or_insert(indent);
            if indent <= parts.indent || indent < least {
                break;
            }
            lines.push(start + least..end);
        }
        lines
    }

    /// The end of a node that is no block of text.
    pub fn end_of_node(&self, node: &Node) -> Option<usize> {
        self.node_end(node, self.start(node.span))
    }

    /// The end of a node that starts here, and is no block of text.
    pub fn node_end(&self, node: &Node, start: usize) -> Option<usize> {
        let (last, open, close) = match &node.kind {
            Kind::List(items) => (items.last(), '[', ']'),
            Kind::Map(entries) => (entries.last().map(|entry| &entry.value), '{', '}'),
            _ => return self.scalar_end(node.span),
        };
        let end = match last {
            Some(last) => self.node_end(last, self.start(last.span))?,
            None => start + 1,
        };
        if end <= start || self.char_at(start) != Some(open) {
            return Some(end).filter(|&end| end > start);
        }
        let mut at = self.skip_space(end);
        if self.char_at(at) == Some(',') {
            at = self.skip_space(at + 1);
        }
        (self.char_at(at) == Some(close)).then_some(at + 1)
    }

    pub fn end_of(&self, entry: &Entry, parts: &Parts) -> Option<usize> {
        match (&entry.value.kind, self.char_at(parts.value)) {
            (_, Some('*')) => Some(self.word_end(parts.value)),
            (Kind::Blank, _) => Some(parts.colon),
            (_, Some('|' | '>')) => Some(self.block_lines(parts).last()?.end),
            _ => self.node_end(&entry.value, parts.value),
        }
    }

    /// The indent of a new block. A comment below `end` must not end up inside it.
    pub fn block_indent(&self, key_indent: usize, end: usize) -> usize {
        let below = self.text[self.line_end(end)..].lines();
        let comments =
            below.take_while(|line| line.trim().is_empty() || line.trim_start().starts_with('#'));
        let comments = comments.filter(|line| !line.trim().is_empty());
        match comments.map(|line| line.len() - line.trim_start().len()).max() {
            Some(deepest) if deepest >= key_indent + 2 => deepest + 2,
            _ => key_indent + 2,
        }
    }

    /// The header of a value that is a block, such as `|` or `|2-`.
    pub fn block_header(&self, parts: &Parts) -> Option<Range<usize>> {
        let is_block = matches!(self.char_at(parts.value), Some('|' | '>'));
        is_block.then(|| parts.value..self.word_end(parts.value))
    }
}

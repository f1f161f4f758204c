//! YAML text to a tree in which every scalar is as typed and every node knows its place.
//!
//! The limits on depth and aliases are enforced here, before anything is expanded.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use saphyr_parser::{Event, Parser, ScalarStyle, ScanError, Tag};

use super::{Problem, Problems, Source, Span};
use crate::model::text;

const MAX_DEPTH: usize = 32;
/// Aliases may stand for this many times the file's own size, and `ALIAS_ALLOWANCE` besides.
const ALIAS_GROWTH: usize = 10;
const ALIAS_ALLOWANCE: usize = 1 << 20;
/// What a node weighs besides its text, in bytes.
const NODE_WEIGHT: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub span: Span,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// Nothing was written.
    Empty,
    /// An empty expectation that `--bless` is to fill in.
    Blank,
    Scalar(Scalar),
    List(Rc<[Node]>),
    Map(Rc<[Entry]>),
}

#[derive(Clone, Debug)]
pub(crate) struct Scalar {
    pub text: Rc<str>,
    pub quoted: bool,
    /// Whether a comment follows so closely that it may have been meant as part of the text.
    pub cut: bool,
}

impl Scalar {
    pub fn plain(text: Rc<str>, cut: bool) -> Self {
        Self { text, quoted: false, cut }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: Rc<str>,
    pub key_span: Span,
    pub value: Node,
}

impl Node {
    pub fn entries(&self) -> &[Entry] {
        match &self.kind {
            Kind::Map(entries) => entries,
            _ => &[],
        }
    }

    /// The value of one of a map's keys.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| &*entry.key == key).map(|entry| &entry.value)
    }

    /// A list's items, or else the node itself.
    pub fn items(&self) -> &[Node] {
        match &self.kind {
            Kind::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn scalar(&self) -> Option<&Scalar> {
        match &self.kind {
            Kind::Scalar(scalar) => Some(scalar),
            _ => None,
        }
    }
}

/// A node with its weight and depth once aliases are expanded.
#[derive(Clone)]
struct Measured {
    node: Node,
    weight: usize,
    depth: usize,
}

/// A list or map whose end has not come yet. A map's keys and values alternate.
struct Open {
    span: Span,
    anchor: usize,
    items: Vec<Node>,
    weight: usize,
    depth: usize,
}

struct TreeBuilder<'a> {
    source: &'a Arc<Source>,
    problems: &'a mut Problems,
    open: Vec<Open>,
    anchors: HashMap<usize, Measured>,
    alias_budget: usize,
    root: Option<Node>,
    /// The line, column and byte where the last scalar ended, so that no line is walked twice.
    cursor: (u32, u32, usize),
}

/// Parses a file. `None` after an error that leaves no tree to check.
pub(crate) fn parse(source: &Arc<Source>, problems: &mut Problems) -> Option<Node> {
    let mut builder = TreeBuilder {
        source,
        problems,
        open: Vec::new(),
        anchors: HashMap::new(),
        alias_budget: source.text.len() * ALIAS_GROWTH + ALIAS_ALLOWANCE,
        root: None,
        cursor: (0, 0, 0),
    };
    let built = Parser::new_from_str(&source.text).try_for_each(|event| {
        let (event, span) = event.map_err(|error| syntax_error(source, &error))?;
        let span = Span {
            line: span.start.line() as u32,
            column: span.start.col() as u32,
            end_line: span.end.line() as u32,
            end_column: span.end.col() as u32,
        };
        builder.take(event, span).map_err(|problem| problem.at(source, span))
    });
    let root = builder.root.unwrap_or(Node { span: Span::at(1, 0), kind: Kind::Empty });
    built.map(|()| root).map_err(|problem| problems.push(problem)).ok()
}

fn too_deep() -> Problem {
    Problem::error(format!("lists and maps are nested deeper than the limit of {MAX_DEPTH}"))
        .help("look for a bracket that is not closed")
}

fn syntax_error(source: &Arc<Source>, error: &ScanError) -> Problem {
    let span = Span::at(error.marker().line() as u32, error.marker().col() as u32);
    if error.info().contains("recursion") {
        return too_deep().at(source, span);
    }
    let indent_holds = |number: u32, blank: char| {
        source.line(number).chars().take_while(|c| c.is_whitespace()).any(|c| c == blank)
    };
    // The parser takes a no-break space for a letter, so it may stumble only some lines later.
    let is_suspect = |&at: &u32| indent_holds(at, '\u{a0}') || source.line(at).contains(":\u{a0}");
    let here = source.line(span.line).contains('\u{a0}').then_some(span.line);
    let no_break = here.or_else(|| (1..span.line).rfind(is_suspect));
    let help = if indent_holds(span.line, '\t') {
        "indent with spaces, not tabs".into()
    } else if let Some(line) = no_break {
        format!("line {line} has a no-break space, as text from a web page does: retype its spaces")
    } else {
        "check the indentation and brackets, and quote text that holds `: ` or starts with a symbol"
            .into()
    };
    Problem::error(format!("this is not valid YAML: {}", error.info())).at(source, span).help(help)
}

/// Whether a tag makes its scalar a text. Any other tag would silently drop what was typed.
fn is_text_tag(tag: Option<&Tag>) -> Result<bool, Problem> {
    match tag {
        None => Ok(false),
        Some(tag) if tag.is_yaml_core_schema() => Ok(tag.suffix == "str"),
        Some(_) => Err(Problem::error("YAML tags have no meaning here")
            .help("put quotes round text that starts with `!`")),
    }
}

impl TreeBuilder<'_> {
    fn take(&mut self, event: Event<'_>, span: Span) -> Result<(), Problem> {
        match event {
            Event::Scalar(text, style, anchor, tag) => {
                let quoted = is_text_tag(tag.as_deref())? || style != ScalarStyle::Plain;
                let weight = NODE_WEIGHT + text.len();
                let kind = if text.is_empty() && !quoted {
                    Kind::Empty
                } else {
                    let cut = !quoted && self.comment_follows(span);
                    Kind::Scalar(Scalar { text: (*text).into(), quoted, cut })
                };
                self.add(Measured { node: Node { span, kind }, weight, depth: 0 }, anchor)
            }
            Event::Alias(anchor) => {
                let Some(target) = self.anchors.get(&anchor).cloned() else {
                    return Err(Problem::error("an alias cannot stand inside its own anchor"));
                };
                self.alias_budget = self.alias_budget.checked_sub(target.weight).ok_or_else(|| {
                    Problem::error(format!(
                        "aliases expand to more than the limit of {ALIAS_GROWTH} times the file's size, plus 1MiB"
                    ))
                    .help("put steps that every scenario shares in `setup`")
                })?;
                self.add(target, 0)
            }
            Event::SequenceStart(anchor, tag) | Event::MappingStart(anchor, tag) => {
                is_text_tag(tag.as_deref())?;
                self.open.push(Open { span, anchor, items: vec![], weight: NODE_WEIGHT, depth: 1 });
                if self.open.len() > MAX_DEPTH { Err(too_deep()) } else { Ok(()) }
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(open) = self.open.pop() else { return Ok(()) };
                let Open { span: start, anchor, items, weight, depth } = open;
                let kind = match event {
                    Event::SequenceEnd => Kind::List(items.into()),
                    _ => Kind::Map(self.pair_up(items).into()),
                };
                let span = Span { end_line: span.end_line, end_column: span.end_column, ..start };
                self.add(Measured { node: Node { span, kind }, weight, depth }, anchor)
            }
            _ => Ok(()),
        }
    }

    fn add(&mut self, new: Measured, anchor: usize) -> Result<(), Problem> {
        if self.open.len() + new.depth > MAX_DEPTH {
            return Err(too_deep());
        }
        if anchor != 0 {
            self.anchors.insert(anchor, new.clone());
        }
        match self.open.last_mut() {
            Some(parent) => {
                parent.weight += new.weight;
                parent.depth = parent.depth.max(new.depth + 1);
                parent.items.push(new.node);
            }
            None if matches!(new.node.kind, Kind::Empty) => {}
            None if self.root.is_none() => self.root = Some(new.node),
            None => {
                let problem = Problem::error("the file holds a second YAML document")
                    .help("move it to a file of its own, or remove the `---` before it");
                self.problems.push(problem.at(self.source, new.node.span));
            }
        }
        Ok(())
    }

    /// Keys and values to entries, with those of a merge key (`<<`) after the map's own.
    fn pair_up(&mut self, items: Vec<Node>) -> Vec<Entry> {
        let mut entries: Vec<Entry> = Vec::with_capacity(items.len() / 2);
        let mut seen: HashMap<Rc<str>, Span> = HashMap::new();
        let mut items = items.into_iter();
        while let (Some(key), Some(mut value)) = (items.next(), items.next()) {
            let Kind::Scalar(Scalar { text: name, .. }) = key.kind else {
                let problem = Problem::error("a key must be a word")
                    .help("put quotes round text that holds brackets or starts with `?`");
                self.problems.push(problem.at(self.source, key.span));
                continue;
            };
            if let Some(first) = seen.insert(Rc::clone(&name), key.span) {
                let problem =
                    Problem::error(format!("the key `{}` is repeated", text::clip(&name)));
                let problem = problem.also(self.source, first, "first written here");
                let problem = problem.help("join the two, or start a new item with `- `");
                self.problems.push(problem.at(self.source, key.span));
                continue;
            }
            if matches!(value.kind, Kind::Empty) {
                value.span = key.span;
            }
            entries.push(Entry { key: name, key_span: key.span, value });
        }
        if let Some(at) = entries.iter().position(|entry| &*entry.key == "<<") {
            let merged = entries.remove(at).value;
            self.merge(&merged, &mut entries, seen.into_keys().collect());
        }
        entries
    }

    fn merge(&mut self, merged: &Node, entries: &mut Vec<Entry>, mut seen: HashSet<Rc<str>>) {
        for map in merged.items() {
            if !matches!(map.kind, Kind::Map(_)) {
                let problem = Problem::error("`<<` takes a map").help("write `<<: *anchor`");
                self.problems.push(problem.at(self.source, map.span));
            }
            let new = map.entries().iter().filter(|entry| seen.insert(Rc::clone(&entry.key)));
            entries.extend(new.cloned());
        }
    }

    /// Whether a comment may be meant as text: `Computer #1` and `Round # 1`, but not a comment set
    /// off by two spaces.
    fn comment_follows(&mut self, span: Span) -> bool {
        let line = self.source.line(span.end_line);
        let (at, column, byte) = self.cursor;
        let is_before = at == span.end_line && column <= span.end_column;
        let (column, byte) = if is_before { (column, byte) } else { (0, 0) };
        let further = line[byte..].char_indices().nth((span.end_column - column) as usize);
        let byte = further.map_or(line.len(), |(offset, _)| byte + offset);
        self.cursor = (span.end_line, span.end_column, byte);
        let rest = &line[byte..];
        let comment = rest.trim_start().strip_prefix('#');
        rest.starts_with(" #") || comment.is_some_and(|comment| !comment.starts_with(' '))
    }
}

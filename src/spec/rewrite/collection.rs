//! A scenario file that is open for more scenarios. All that is in it stays, byte for byte.

use std::collections::HashSet;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::document::Document;
use super::editor::Edit;
use super::layout::Layout;
use super::saved::Saved;
use crate::games::Engine;
use crate::spec::{GameLoader, Scenario, Step, game_name_in, read_game, to_yaml};
use crate::yaml::quote::{self, Quotes};
use crate::yaml::{Entry, Kind, Node, Problem, Problems, Reader, Source, emit, tree};

/// A scenario of any game, with which a file's layout is tried.
const SAMPLE: &str = "  - name: a\n    steps:\n      - do: new\n";

pub(crate) struct Collection {
    game: Arc<Engine>,
    /// The file as it was read.
    original: Saved,
    current: Saved,
    /// What `current` holds, unless it has no scenario yet.
    document: Option<Document>,
}

impl Collection {
    /// A file with nothing in it.
    pub fn new(path: &Path, game: &Arc<Engine>) -> Self {
        Self::of(Saved::empty(path), game)
    }

    fn of(original: Saved, game: &Arc<Engine>) -> Self {
        Self { game: Arc::clone(game), current: original.clone(), original, document: None }
    }

    /// Fails for a file that is broken, is of another game, or cannot be added to.
    pub fn open(
        path: &Path,
        game: &Arc<Engine>,
        loader: &mut dyn GameLoader,
    ) -> Result<Self, Problems> {
        let mut collection = Self::of(Saved::read(path)?, game);
        let (source, root) = collection.parse()?;
        let mut problems = Problems::default();
        if let Some(node) = root.get("game") {
            match read_game(&mut Reader::new(&source, &mut problems), node, loader) {
                None => return Err(collection.broken(problems)),
                Some(other) if other == *game => {}
                Some(_) => {
                    let title = format!("{} holds the scenarios of another game", source.name);
                    let help =
                        format!("name a new file, or one with `game: {}`", collection.game_name());
                    return Err(Problem::error(title).at(&source, node.span).help(help).into());
                }
            }
        }
        if !is_empty(root.get("scenarios").unwrap_or(&root)) {
            collection.document = Some(collection.read(collection.current.clone())?);
        }
        let taken = collection.names();
        let sample = collection.item(SAMPLE)?;
        collection.with(&[fitted(&sample, &unused_name("a", &taken), false)])?;
        Ok(collection)
    }

    /// Adds the scenarios whose steps it does not have yet, and says how many those are. Each is
    /// a text from [`to_yaml::scenario`].
    pub fn add(&mut self, scenarios: &[&str]) -> Result<usize, Problems> {
        let has_setup = self.parse()?.1.get("setup").is_some_and(|setup| !is_empty(setup));
        let read = scenarios.iter().map(|text| self.item(text)).collect::<Result<Vec<_>, _>>()?;
        let mut known = Vec::from_iter(self.document.iter().flat_map(|it| &it.scenarios));
        let (mut taken, mut items) = (self.names(), Vec::new());
        for (item, scenario) in read.iter().filter_map(|it| Some((it, it.scenarios.first()?))) {
            if known.iter().any(|other| has_same_steps(other, scenario)) {
                continue;
            }
            let name = unused_name(&scenario.name, &taken);
            // Its expectations are those of a fresh game, whatever the file's `setup` does.
            items.push(fitted(item, &name, has_setup && !scenario.opening.is_empty()));
            taken.insert(name);
            known.push(scenario);
        }
        if !items.is_empty() {
            let document = self.with(&items)?;
            (self.current, self.document) = (document.saved.clone(), Some(document));
        }
        Ok(items.len())
    }

    pub fn bytes(&self) -> &[u8] {
        &self.current.bytes
    }

    pub fn require_writable(&self) -> io::Result<()> {
        self.original.writable().map(drop)
    }

    /// Replaces the file that was opened.
    pub fn save(&self) -> io::Result<()> {
        self.current.replace(&self.original)
    }

    fn game_name(&self) -> String {
        let path = &self.original.path;
        game_name_in(&self.game, Path::new(".").join(path).parent().unwrap_or(path))
    }

    fn names(&self) -> HashSet<String> {
        self.document.iter().flat_map(|it| &it.scenarios).map(|it| it.name.clone()).collect()
    }

    fn parse(&self) -> Result<(Arc<Source>, Node), Problems> {
        let (source, mut problems) = (self.current.source()?, Problems::default());
        let root = tree::parse(&source, &mut problems).filter(|_| !problems.has_error());
        Ok((source, root.ok_or_else(|| self.broken(problems))?))
    }

    fn read(&self, saved: Saved) -> Result<Document, Problems> {
        let mut problems = Problems::default();
        let document = Document::read(saved, &mut Arc::clone(&self.game), &mut problems);
        document.filter(|_| !problems.has_error()).ok_or_else(|| self.broken(problems))
    }

    fn broken(&self, mut problems: Problems) -> Problems {
        problems.tidy();
        let why = if problems.has_error() { "has errors" } else { "is not a scenario file" };
        let title =
            format!("no scenario can be added to {}, which {why}", self.original.path.display());
        problems.push(Problem::error(title).help("correct it, or name a new file"));
        problems
    }

    /// One scenario, as a file of its own in the same place.
    fn item(&self, text: &str) -> Result<Document, Problems> {
        let file = to_yaml::file(&self.game_name(), [text].into_iter());
        self.read(Saved { path: self.original.path.clone(), bytes: file.into() })
    }

    /// The file with these items after its last scenario. Fails unless the rest reads as before.
    fn with(&self, items: &[String]) -> Result<Document, Problems> {
        let (source, root) = self.parse()?;
        let unkept = || {
            let title =
                format!("no scenario can be added to {} in its present layout", source.name);
            Problem::error(title)
                .help("write out its last scenario in plain lines, or name a new file")
        };
        let edit = match root.entries().iter().find(|entry| &*entry.key == "scenarios") {
            Some(list)
                if matches!(list.value.kind, Kind::List(_)) && has_brackets(&source, list) =>
            {
                in_brackets(&source, list, items).ok_or_else(unkept)?
            }
            Some(list) => in_lines(&source, &root, list, items),
            None => {
                let gap =
                    if source.text.is_empty() || source.text.ends_with('\n') { "" } else { "\n" };
                let items = Vec::from_iter(items.iter().map(|item| indented(item, 2) + "\n"));
                let file = to_yaml::file(&self.game_name(), items.iter().map(String::as_str));
                (source.text.len()..source.text.len(), format!("{gap}{file}"))
            }
        };
        let read = self.read(self.current.edited(&[edit]));
        let Some(old) = &self.document else { return read };
        let is_kept = |new: &Document| {
            let mut pairs = old.scenarios.iter().zip(&new.scenarios);
            new.scenarios.len() == old.scenarios.len() + items.len()
                && pairs.all(|(old, new)| old.name == new.name && has_same_steps(old, new))
        };
        Ok(read.ok().filter(is_kept).ok_or_else(unkept)?)
    }
}

fn is_empty(node: &Node) -> bool {
    matches!(node.kind, Kind::Empty) || node.items().is_empty()
}

/// The name, with a number after it if it is taken.
fn unused_name(name: &str, taken: &HashSet<String>) -> String {
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    [name.to_owned()].into_iter().chain(numbered).find(|it| !taken.contains(it)).unwrap_or_default()
}

/// The steps that decide a scenario. What comes before a `new` of its own does not.
fn deciding_steps(scenario: &Scenario) -> impl Iterator<Item = &Step> {
    let starts_afresh = scenario.own_steps.first().is_some_and(Step::is_new);
    scenario.steps().skip(if starts_afresh { scenario.opening.len() } else { 0 })
}

fn has_same_steps(one: &Scenario, other: &Scenario) -> bool {
    let meaning = |scenario| deciding_steps(scenario).map(|step| (&step.action, &step.fair));
    one.judged == other.judged && meaning(one).eq(meaning(other))
}

/// The lines of a document's only scenario, with no indent, under this name.
fn fitted(item: &Document, name: &str, needs_new: bool) -> String {
    let Some(scenario) = item.scenarios.first() else { return String::new() };
    let first_step = scenario.own_steps.first().map_or(0, |step| step.span.line);
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(item.source.text.lines()).skip(scenario.span.line as usize - 1)
    {
        let line = line.strip_prefix("  ").unwrap_or(line);
        if number == first_step && needs_new {
            lines.push(indented("- do: new", line.len() - line.trim_start().len()));
        }
        lines.push(if number == scenario.span.line && name != scenario.name {
            format!("- name: {}", quote::scalar(name, Quotes::Double))
        } else {
            line.into()
        });
    }
    lines.join("\n")
}

fn indented(lines: &str, indent: usize) -> String {
    Vec::from_iter(lines.lines().map(|line| format!("{:indent$}{line}", ""))).join("\n")
}

fn has_brackets(source: &Source, list: &Entry) -> bool {
    source.text[source.offset(list.value.span.line, list.value.span.column)..].starts_with('[')
}

/// Adds items to a list that has a dash before each, or that is not begun.
fn in_lines(source: &Source, root: &Node, list: &Entry, items: &[String]) -> Edit {
    let indent_of = |line: &str| line.len() - line.trim_start().len();
    let key = list.key_span;
    let next_key =
        root.entries().iter().map(|it| it.key_span.line).filter(|&it| it > key.line).min();
    let end = next_key.unwrap_or(source.text.lines().count() as u32 + 1);
    let is_marker = |line: &str| line.starts_with("---") || line.starts_with("...");
    let body =
        (key.line + 1..end).map(|at| (at, source.line(at))).take_while(|it| !is_marker(it.1));
    let dash = body.clone().find(|(_, line)| line.trim_start().starts_with('-'));
    let indent = dash.map_or(key.column as usize + 2, |(_, line)| indent_of(line));
    // A comment before the next key is about that key, unless it is set in further.
    let is_ours = |line: &str| {
        let is_comment = line.trim_start().starts_with('#');
        next_key.is_none()
            || !(line.trim().is_empty() || is_comment && indent_of(line) <= key.column as usize)
    };
    let last = body.filter(|(_, line)| is_ours(line)).last().map_or(key.line, |(at, _)| at);
    let needs_gap = dash.is_some() && !source.line(last).trim().is_empty();
    let items = Vec::from_iter(items.iter().map(|item| indented(item, indent))).join("\n\n");
    let at = source.offset(last, u32::MAX);
    (at..at, format!("{}{items}", if needs_gap { "\n\n" } else { "\n" }))
}

/// Adds items to a list in brackets, each on a line of its own.
fn in_brackets(source: &Source, list: &Entry, items: &[String]) -> Option<Edit> {
    let on_one_line = |item: &String| {
        let item = Source::decode(String::new(), format!("{item}\n").as_bytes()).ok()?;
        let root = tree::parse(&item, &mut Problems::default())?;
        let line = emit::in_braces(root.items().first()?);
        Some(format!("\n{}", indented(&line, list.key_span.column as usize + 2)))
    };
    let items = items.iter().map(on_one_line).collect::<Option<Vec<_>>>()?.join(",");
    let (at, comma) = match list.value.items().last() {
        Some(last) => (Layout::new(source).end_of_node(last)?, ","),
        None => (source.offset(list.value.span.line, list.value.span.column) + 1, ""),
    };
    Some((at..at, format!("{comma}{items}")))
}

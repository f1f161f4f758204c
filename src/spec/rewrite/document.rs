//! A scenario file that is open for correction.
//!
//! It changes the text of single expectations, and nothing round them. What they should be is
//! `explore`'s business.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::Value;

use super::correction::{self, Correct, Correction};
use super::editor::Editor;
use super::saved::{Edited, Saved};
use super::sharing::Sharing;
use crate::model::Field;
use crate::spec::discover::{self, Purpose};
use crate::spec::{GameLoader, Scenario, Step, Wanted, scenario_file};
use crate::yaml::{Entry, Kind, Node, Problem, Problems, Reader, Source, Span, tree};

pub(crate) struct Document {
    pub(super) saved: Saved,
    pub source: Arc<Source>,
    root: Node,
    steps: BTreeMap<Span, Node>,
    /// The scenarios of the file, whose `needs` are not linked.
    pub scenarios: Vec<Scenario>,
}

/// An expectation as it is written, or `None` for a blank.
type Filled<T> = Option<T>;

/// What a step expects outside its `one_of`.
pub(crate) struct Written<'a> {
    /// Absent when the alternatives speak of the answer, or the step makes no call.
    pub answer: Option<Filled<&'a Wanted>>,
    pub fields: Vec<(Arc<Field>, Filled<&'a Value>)>,
}

/// A document with corrections made, not yet saved.
pub(crate) struct Revision {
    pub document: Document,
    /// The line of each change in the old file, and the change in words.
    pub made: Vec<(u32, String)>,
    pub left: Vec<Problem>,
}

impl Document {
    /// The scenario files among these paths. Empty expectations are blanks, and not errors.
    pub fn load_all(
        paths: &[PathBuf],
        loader: &mut dyn GameLoader,
        problems: &mut Problems,
    ) -> Vec<Self> {
        let files = discover::yaml_files(paths, problems);
        let load = |file: &discover::Found| {
            let saved = Saved::read(&file.path).map_err(|problem| problems.push(problem)).ok()?;
            Self::read(saved, loader, problems)
        };
        files.iter().filter_map(load).collect()
    }

    pub(super) fn read(
        saved: Saved,
        loader: &mut dyn GameLoader,
        problems: &mut Problems,
    ) -> Option<Self> {
        let source = saved.source().map_err(|problem| problems.push(problem)).ok()?;
        let root = tree::parse(&source, problems)?;
        if !matches!(discover::purpose(&root), Purpose::Scenarios) {
            return None;
        }
        let mut steps = BTreeMap::new();
        let root = with_blanks(&root, Level::File, &mut steps);
        let read = scenario_file::read(&mut Reader::new(&source, problems), &root, loader)?;
        let scenarios = read.into_iter().map(|unlinked| unlinked.scenario).collect();
        Some(Self { saved, source, root, steps, scenarios })
    }

    /// What the file says of a step. `None` for the default `new`, which nobody wrote.
    pub fn written<'a>(&self, step: &'a Step) -> Option<Written<'a>> {
        let (node, first) = (self.steps.get(&step.span)?, step.fair.first()?);
        let is_filled = |entry: &Entry| !matches!(entry.value.kind, Kind::Blank);
        let answer = match answer_entry(node) {
            Some(entry) => Some(is_filled(entry).then_some(&first.answer)),
            None if entry(node, "one_of").is_some() => None,
            None => call_entry(node).map(|_| Some(&first.answer)),
        };
        let fields = first.state.iter().filter_map(|(field, value)| {
            Some((Arc::clone(field), is_filled(field_entry(node, field)?).then_some(value)))
        });
        Some(Written { answer, fields: fields.collect() })
    }

    /// Makes corrections: one for each place in the file from which a step is used.
    ///
    /// Fails if the new text does not read as the old one does outside the corrections.
    pub fn revise(&self, corrections: &[Correction]) -> Result<Revision, Problem> {
        let mut wishes: BTreeMap<Span, (&Entry, Vec<&Correct>)> = BTreeMap::new();
        for Correction { step, right: correct } in corrections {
            let target = self.steps.get(step).and_then(|node| match correct {
                Correct::Answer(..) => answer_entry(node).or(call_entry(node)),
                Correct::Field(field, _) => field_entry(node, field),
            });
            if let Some(entry) = target {
                wishes.entry(entry.key_span).or_insert((entry, Vec::new())).1.push(correct);
            }
        }
        let sharing = Sharing::of(&self.root, &self.source);
        let mut editor = Editor::new(&self.source);
        let (mut made, mut left) = (Vec::new(), Vec::new());
        for (&span, (entry, wished)) in &wishes {
            let correct = wished[0];
            let (title, help) = match sharing.permit(entry, &wishes) {
                Some(permit) if editor.apply(entry, correct, permit) => {
                    made.push((span.line, correction::describe(entry, correct)));
                    continue;
                }
                Some(_) => ("cannot be changed without loss of its layout", "empty it"),
                None => ("is shared through an alias with a place that differs", "write it out"),
            };
            let problem = Problem::warning(format!("left alone: `{}` {title}", entry.key))
                .help(format!("{help}, and bless again"));
            left.push(problem.at(&self.source, span));
        }
        let mut problems = Problems::default();
        let saved = self.saved.edited(&editor.finish());
        let game = self.scenarios.first().map(|scenario| Arc::clone(&scenario.game));
        let document = game
            .and_then(|mut game| Self::read(saved, &mut game, &mut problems))
            .filter(|document| !problems.has_error() && document.outline() == self.outline());
        let document = document.ok_or_else(|| {
            let cause = problems.iter().find(|problem| problem.is_error);
            let why = cause.map_or("more than its expectations would change", |it| &it.title);
            // Edits add lines, so the cause is at or after the last of them that comes before it.
            let line = cause.and_then(Problem::position).map_or(u32::MAX, |(_, line, _)| line);
            match wishes.keys().rfind(|span| span.line <= line) {
                Some(&span) if cause.is_some() => self.unchanged(why).at(&self.source, span),
                _ => self.unchanged(why),
            }
        })?;
        Ok(Revision { document, made, left })
    }

    /// The error for a revision that failed its checks.
    pub fn unchanged(&self, why: &str) -> Problem {
        Problem::error(format!("{} cannot be blessed: {why}", self.source.name))
            .help("run it without `--bless`, and correct by hand what fails")
    }

    /// Every word of the file, less the expectations that may be corrected.
    fn outline(&self) -> Vec<String> {
        fn walk(node: &Node, steps: &BTreeSet<Span>, words: &mut Vec<String>) {
            let is_step = steps.contains(&node.span);
            words.extend(node.scalar().map(|scalar| scalar.text.to_string()));
            if let Kind::List(items) = &node.kind {
                for item in items.iter() {
                    walk(item, steps, words);
                }
            }
            for Entry { key, value, .. } in node.entries() {
                match &**key {
                    "returns" | "error" if is_step => {}
                    "one_of" if is_step && value.items().iter().all(is_only_a_result) => {}
                    "expect" if is_step => {
                        words.extend(value.entries().iter().map(|field| field.key.to_string()));
                    }
                    _ => {
                        words.push(key.to_string());
                        walk(value, steps, words);
                    }
                }
            }
        }
        let mut words = Vec::new();
        walk(&self.root, &self.steps.keys().copied().collect(), &mut words);
        words
    }

    /// Its file, beside that of a revision of it.
    pub fn edited(self, Revision { document: new, made, left }: Revision) -> Edited {
        Edited { old: (self.saved, self.source), new: (new.saved, new.source), made, left }
    }
}

fn entry<'n>(node: &'n Node, key: &str) -> Option<&'n Entry> {
    node.entries().iter().find(|entry| &*entry.key == key)
}

fn is_only_a_result(alternative: &Node) -> bool {
    matches!(alternative.entries(), [only] if &*only.key == "returns")
}

fn answer_entry(step: &Node) -> Option<&Entry> {
    entry(step, "returns").or(entry(step, "error"))
}

fn call_entry(step: &Node) -> Option<&Entry> {
    entry(step, "do").or(entry(step, "moves"))
}

fn field_entry<'n>(step: &'n Node, field: &Field) -> Option<&'n Entry> {
    entry(&entry(step, "expect")?.value, &field.name)
}

#[derive(Clone, Copy, PartialEq)]
enum Level {
    File,
    Scenario,
    Step,
    Fields,
    Expectation,
}

/// The tree with its empty expectations made blanks. Collects the steps on the way.
fn with_blanks(node: &Node, level: Level, steps: &mut BTreeMap<Span, Node>) -> Node {
    let below = |key: &str| match (level, key) {
        (Level::File, "scenarios") => Some(Level::Scenario),
        (Level::File, "setup") | (Level::Scenario, "steps") => Some(Level::Step),
        (Level::Step, "expect") => Some(Level::Fields),
        (Level::Step, "returns" | "error") | (Level::Fields, _) => Some(Level::Expectation),
        _ => None,
    };
    let kind = match &node.kind {
        Kind::Empty if level == Level::Expectation => Kind::Blank,
        Kind::List(items) if matches!(level, Level::Scenario | Level::Step) => {
            Kind::List(items.iter().map(|item| with_blanks(item, level, steps)).collect())
        }
        Kind::Map(entries) => {
            let mark = |entry: &Entry| match below(&entry.key) {
                Some(level) => {
                    Entry { value: with_blanks(&entry.value, level, steps), ..entry.clone() }
                }
                None => entry.clone(),
            };
            Kind::Map(entries.iter().map(mark).collect())
        }
        other => other.clone(),
    };
    let node = Node { span: node.span, kind };
    if level == Level::Step && !node.entries().is_empty() {
        steps.insert(node.span, node.clone());
    }
    node
}

//! Tells which spec files may hold what students must not see, even when those files have errors.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Assignment;
use crate::check::quiz;
use crate::model::text;
use crate::yaml::{Entry, Node, Problem, Problems, Source, Span, tree};

/// Makes problems fit for a student's eyes. One in a file that may hold something hidden keeps only
/// its place.
pub(crate) fn withhold_hidden(problems: &mut Problems, assignment: &Path) {
    let file = Assignment::file_in(assignment).unwrap_or_else(|| assignment.into());
    let mut secrets = Secrets::of(&file);
    let instead = |source: &Source, span: Span| {
        let title = "there is a slip in a file that may hold hidden scenarios or answers";
        Problem::error(format!("{}:{}: {title}", source.name, span.line))
            .help("add `--staff` to see it")
    };
    problems.withhold(|source| secrets.may_be_in(source), instead);
}

struct Secrets {
    assignment: PathBuf,
    /// Whether the assignment hides a whole check, so that any file may belong to that.
    is_everywhere: bool,
    /// The names of the files that the assignment gives as quizzes, whatever their own keys say.
    quizzes: Vec<PathBuf>,
    /// The answers so far, by the name of the file.
    known: HashMap<String, bool>,
}

/// Every entry at any depth. `None` if the text is no YAML.
fn entries(source: &Arc<Source>) -> Option<Vec<Entry>> {
    let mut pending: Vec<Node> = vec![tree::parse(source, &mut Problems::default())?];
    let mut all = Vec::new();
    while let Some(node) = pending.pop() {
        if let tree::Kind::List(items) = &node.kind {
            pending.extend(items.iter().cloned());
        }
        pending.extend(node.entries().iter().map(|entry| entry.value.clone()));
        all.extend(node.entries().iter().cloned());
    }
    Some(all)
}

/// Whether an entry hides something. A misspelt key counts too, since it was meant to.
fn hides(entry: &Entry) -> bool {
    entry.value.scalar().is_none_or(|value| &*value.text != "visible")
        && text::nearest(&entry.key, ["visibility"]).is_some()
}

impl Secrets {
    fn of(assignment: &Path) -> Self {
        let entries = Source::read(assignment).ok().and_then(|source| entries(&source));
        let entries = entries.unwrap_or_default();
        let quizzes = entries.iter().filter(|entry| &*entry.key == "quiz").filter_map(|entry| {
            Some(Path::new(&entry.value.scalar()?.text.replace('\\', "/")).file_name()?.into())
        });
        Self {
            assignment: assignment.into(),
            is_everywhere: entries.iter().any(hides),
            quizzes: quizzes.collect(),
            known: HashMap::new(),
        }
    }

    fn may_be_in(&mut self, source: &Arc<Source>) -> bool {
        let path = Path::new(&source.name);
        if path == self.assignment {
            return false;
        }
        let by_its_keys = || match entries(source) {
            Some(entries) => entries.iter().any(|entry| hides(entry) || &*entry.key == quiz::MARK),
            // Without a tree, whatever is not a comment may be a key.
            None => {
                source.text.lines().filter(|line| !line.trim_start().starts_with('#')).any(|line| {
                    line.contains("visibility") || line.contains(&format!("{}:", quiz::MARK))
                })
            }
        };
        self.is_everywhere
            || self.quizzes.iter().any(|quiz| path.ends_with(quiz))
            || *self.known.entry(source.name.clone()).or_insert_with(by_its_keys)
    }
}

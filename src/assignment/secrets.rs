//! Tells which spec files may hold what students must not see, even when those files have errors.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::quiz;
use crate::model::text;
use crate::yaml::{Entry, Node, Problems, Source, tree};

pub(crate) struct Secrets {
    assignment: PathBuf,
    /// The assignment hides a whole check, so any file may belong to that.
    is_everywhere: bool,
    /// The names of the files that the assignment gives as quizzes, whatever their own keys say.
    quizzes: Vec<PathBuf>,
    /// By the name of the file.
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

/// A misspelt key counts too, since it was meant to hide.
fn hides(entry: &Entry) -> bool {
    entry.value.scalar().is_none_or(|value| &*value.text != "visible")
        && text::nearest(&entry.key, ["visibility"]).is_some()
}

impl Secrets {
    pub fn of(assignment: &Path) -> Self {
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

    pub fn may_be_in(&mut self, source: &Arc<Source>) -> bool {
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

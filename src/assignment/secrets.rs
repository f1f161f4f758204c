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
    let own = Source::read(&file).ok().and_then(|source| entries(&source)).unwrap_or_default();
    // If the assignment hides a whole check, any file may belong to that.
    let is_everywhere = own.iter().any(hides);
    // What the assignment gives as a quiz is one, whatever its own keys say.
    let quizzes: Vec<PathBuf> = own.iter().filter_map(quiz_named_by).collect();
    let mut known = HashMap::new();
    let is_secret = |source: &Arc<Source>| {
        let path = Path::new(&source.name);
        let mut has_key =
            || *known.entry(source.name.clone()).or_insert_with(|| has_secret_key(source));
        if path == file {
            // Its only secrets are the texts of hidden commands.
            let has = |word| source.text.contains(word);
            return has("command") && (has("input") || has("output")) && has_key();
        }
        is_everywhere || quizzes.iter().any(|quiz| path.ends_with(quiz)) || has_key()
    };
    let instead = |source: &Source, span: Span| {
        let title = "there is a slip in a file that may hold hidden scenarios or answers";
        Problem::error(format!("{}:{}: {title}", source.name, span.line))
            .help("add `--staff` to see it")
    };
    problems.withhold(is_secret, instead);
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

/// The name of the file, if the entry gives one as a quiz.
fn quiz_named_by(entry: &Entry) -> Option<PathBuf> {
    let path = entry.value.scalar().filter(|_| &*entry.key == "quiz")?.text.replace('\\', "/");
    Some(Path::new(&path).file_name()?.into())
}

/// Whether a file's own keys hide something, or make it a quiz.
fn has_secret_key(source: &Arc<Source>) -> bool {
    if let Some(entries) = entries(source) {
        return entries.iter().any(|entry| hides(entry) || &*entry.key == quiz::MARK);
    }
    // Without a tree, whatever is not a comment may be a key.
    let mut lines = source.text.lines().filter(|line| !line.trim_start().starts_with('#'));
    lines.any(|line| line.contains("visibility") || line.contains(&format!("{}:", quiz::MARK)))
}

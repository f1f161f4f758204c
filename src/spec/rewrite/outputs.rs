//! An assignment file that is open for correction of what its commands must print.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::editor::Editor;
use super::saved::{Edited, Saved};
use crate::model::text;
use crate::yaml::excerpt::{list, map, name_of};
use crate::yaml::{Node, Problem, Problems, Source, emit, tree};

/// What the command of one check should expect.
pub(crate) struct RightOutput<'a> {
    /// The name of the check.
    pub check: &'a str,
    /// The text as a person sees it.
    pub output: String,
    pub status: u8,
}

pub(crate) struct Outputs {
    saved: Saved,
    source: Arc<Source>,
    root: Node,
}

impl Outputs {
    /// Opens a file, if it is an assignment. Any slip in it is for the assignment's reader to tell.
    pub fn open(path: &Path) -> Option<Self> {
        Self::read(Saved::read(path).ok()?)
    }

    fn read(saved: Saved) -> Option<Self> {
        let (source, mut problems) = (saved.source().ok()?, Problems::default());
        let root = tree::parse(&source, &mut problems).filter(|_| !problems.has_error())?;
        root.get("checks").is_some().then_some(Self { saved, source, root })
    }

    fn checks(&self) -> &[Node] {
        self.root.get("checks").map_or(&[], Node::items)
    }

    /// Whether any check is of this kind.
    pub fn has(&self, kind: &str) -> bool {
        self.checks().iter().any(|check| check.get(kind).is_some())
    }

    /// Whether any command has a key that blessing looks at.
    pub fn has_texts(&self) -> bool {
        let mut commands = self.checks().iter().filter_map(|check| check.get("command"));
        commands.any(|it| ["input", "output", "status"].iter().any(|key| it.get(key).is_some()))
    }

    fn command(&self, check: &str) -> Option<&Node> {
        self.checks().iter().find(|it| name_of(it) == Some(check))?.get("command")
    }

    /// The keys of a command that are not right, with their right values. Those that are written
    /// come first.
    fn changes(command: &Node, right: &RightOutput) -> Vec<(&'static str, Value)> {
        let written = |key| command.get(key).map(|node| node.scalar().map(|it| &*it.text));
        let mut changes = Vec::new();
        if written("output").flatten().map(text::as_seen).as_ref() != Some(&right.output) {
            changes.push(("output", Value::from(&*right.output)));
        }
        if written("status").unwrap_or(Some("0")).and_then(|it| it.parse().ok())
            != Some(right.status)
        {
            changes.push(("status", Value::from(right.status)));
        }
        changes.sort_by_key(|(key, _)| written(key).is_none());
        changes
    }

    /// Makes corrections. Fails if the new text does not read as the old one does outside them.
    pub fn revise(self, all: &[RightOutput]) -> Result<Edited, Problem> {
        let (mut editor, mut made) = (Editor::new(&self.source), Vec::new());
        for right in all {
            let Some(command) = self.command(right.check) else { continue };
            for (key, new) in Self::changes(command, right) {
                // A layout that the editor cannot keep shows when the file is read again.
                editor.set(command, key, &new);
                let old = command.get(key).and_then(Node::scalar);
                let change = match (&new, old) {
                    (Value::String(_), None) => "filled in".into(),
                    (Value::String(_), Some(_)) => "corrected".into(),
                    (_, None) => new.to_string(),
                    (_, Some(old)) => format!("{new} (was {})", old.text),
                };
                let line = command.get(key).unwrap_or(command).span.line;
                made.push((line, format!("{}: {key}: {change}", right.check)));
            }
        }
        let is_right = |new: &Self| {
            let is_met = |it: &RightOutput| {
                new.command(it.check).is_some_and(|command| Self::changes(command, it).is_empty())
            };
            all.iter().all(is_met) && new.outline(all) == self.outline(all)
        };
        let Some(new) = Self::read(self.saved.edited(&editor.finish())).filter(is_right) else {
            let title = format!("{} cannot be blessed without other changes", self.source.name);
            let help = "write each `command` out with no alias, and with an empty `output:`";
            return Err(Problem::error(title).help(help));
        };
        let (old, new, left) = ((self.saved, self.source), (new.saved, new.source), Vec::new());
        Ok(Edited { old, new, made, left })
    }

    /// All that the file says, less what is being corrected.
    fn outline(&self, corrected: &[RightOutput]) -> String {
        let command = |command: &Node| {
            map(command, |key, value| (!matches!(key, "output" | "status")).then(|| value.clone()))
        };
        let check = |check: &Node| {
            let is_corrected = corrected.iter().any(|it| Some(it.check) == name_of(check));
            Some(map(check, |key, value| {
                Some(if key == "command" && is_corrected { command(value) } else { value.clone() })
            }))
        };
        let root = map(&self.root, |key, value| match key {
            "checks" => list(value, check),
            _ => Some(value.clone()),
        });
        // A block at the very end of a file gains a line break when a key is added after it.
        emit::in_braces(&root).replace("\\n\"", "\"")
    }
}

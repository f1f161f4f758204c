//! The fuzz target for every kind of YAML file that an instructor writes.
//!
//! It only reads. Nothing is vetted against a reference, so no process starts.

use std::fs;
use std::path::Path;

use super::{Assignment, Games};
use crate::console::dialect::Dialect;
use crate::spec::Suite;
use crate::yaml::{Kind, Node, Problems, Source, tree};

/// The files that an input can name. The last one names the input, as a quiz and as a structure.
const BESIDE: [(&str, &str); 5] = [
    ("solution/game.py", ""),
    ("quiz.yaml", "questions: {q1: a}"),
    ("dialect.yaml", "cell: a"),
    ("game.yaml", include_str!("../../specs/reversi/game.yaml")),
    (
        "assignment.yaml",
        "{name: a, game: connect4, submission: {java: {class: A}}, checks: [
          {name: a, points: 1, quiz: input.yaml}, {name: b, points: 1, structure: input.yaml}]}",
    ),
];

/// Gives the input to every reader, and renders the problems. A reader that refuses it says why.
pub(crate) fn specs(input: &[u8], scratch: &Path) {
    let mut problems = Problems::default();
    let source = Source::decode("input.yaml".into(), input).map_err(|it| problems.push(it));
    let Some(root) = source.ok().and_then(|source| tree::parse(&source, &mut problems)) else {
        return conclude(false, problems);
    };
    if may_name_a_path_outside(&root) {
        return;
    }
    let assignment = scratch.with_file_name("assignment.yaml");
    if !assignment.exists() {
        fs::create_dir(scratch.with_file_name("solution")).unwrap();
        for (name, text) in BESIDE {
            fs::write(scratch.with_file_name(name), text).unwrap();
        }
    }
    fs::write(scratch, input).unwrap();
    read(|games, problems| Suite::load(&[scratch.into()], games, problems).scenarios.pop());
    read(|games, problems| Assignment::load(scratch, games, problems));
    read(|games, problems| Assignment::load(&assignment, games, problems));
    read(|games, problems| Dialect::load(scratch, None, games, problems));
    read(|games, problems| games.file(scratch, problems));
}

fn read<T>(load: impl FnOnce(&mut Games, &mut Problems) -> Option<T>) {
    let mut problems = Problems::default();
    conclude(load(&mut Games::default(), &mut problems).is_some(), problems);
}

fn conclude(is_read: bool, mut problems: Problems) {
    assert!(is_read || problems.has_error(), "refused without an error");
    problems.tidy();
    assert_eq!(problems.styled().is_empty(), problems.len() == 0);
}

/// Whether any text, if it were taken for a path, would lead out of the scratch folder.
fn may_name_a_path_outside(node: &Node) -> bool {
    let leads_out = |text: &str| {
        text.starts_with(['/', '\\']) || text.split(['/', '\\']).any(|part| part == "..")
    };
    match &node.kind {
        Kind::Empty | Kind::Blank => false,
        Kind::Scalar(scalar) => leads_out(&scalar.text),
        Kind::List(items) => items.iter().any(may_name_a_path_outside),
        Kind::Map(entries) => entries.iter().any(|entry| may_name_a_path_outside(&entry.value)),
    }
}

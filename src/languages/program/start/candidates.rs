//! Lists the programs of a submission, likeliest first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use heck::ToSnakeCase;

use super::KINDS;
use super::kind::{Commands, Entry, Kind, Program, Project};
use super::source::{Source, folders_above, shared_folder};
use crate::submission::{Submission, names, quoted_in};

/// The most sources of one language that are read.
const MAX_SOURCES: usize = 500;
/// The most programs of one language that are ranked.
const MAX_PROGRAMS: usize = 50;

/// Folders that tools fill.
#[rustfmt::skip]
const MADE: [&str; 12] = [
    "build", "out", "dist", "target", "obj", "Debug", "Release", "CMakeFiles", "vendor", "venv",
    "env", "coverage",
];
const TESTS: [&str; 5] = ["test", "tests", "spec", "specs", "conftest"];
/// Folders that hold a project's code, and are not the project's own.
const OF_CODE: [&str; 6] = ["src", "lib", "bin", "exe", "source", "sources"];

/// Words in the path of a likely program, of an older copy, and of another form of the game.
const LIKELY: [&str; 9] =
    ["main", "index", "play", "run", "start", "app", "program", "cli", "console"];
const STALE: [&str; 8] = ["old", "backup", "bak", "copy", "draft", "starter", "scratch", "temp"];
#[rustfmt::skip]
const VARIANTS: [&str; 14] = [
    "gui", "web", "server", "client", "network", "online", "ai", "bot", "computer", "cpu", "minimax",
    "setup", "config", "demo",
];
/// What the code of a program with a window or a network has.
#[rustfmt::skip]
const NOT_A_CONSOLE: [&str; 14] = [
    "tkinter", "pygame", "PyQt", "import socket", "'socket'", "gosu", "document.get",
    "document.query", "javax.swing", "javafx", "java.net.", "<SDL", "<SFML", "Windows.Forms",
];
/// What the code of a program that reads the keyboard has.
#[rustfmt::skip]
const READS: [&str; 12] = [
    "input", "stdin", "STDIN", "gets", "getc", "readline", "prompt", "System.in", "scanf", "cin",
    "get_int", "Console.Read",
];

/// A program that may be the game.
pub(in crate::languages::program) struct Candidate {
    /// The file in which it starts, by its path from the project's folder.
    pub main: String,
    /// The ways to build and start it. Each is for when those before it do not build.
    pub commands: Vec<Commands>,
    /// Its name says that it is an older copy.
    pub is_stale: bool,
    /// The path and the text of each of its sources.
    sources: BTreeMap<String, String>,
}

impl Candidate {
    /// Whether one of the two only starts the other.
    pub fn is_part_of_the_same(&self, other: &Self) -> bool {
        self.sources.contains_key(&other.main) || other.sources.contains_key(&self.main)
    }

    fn is_copy_of(&self, other: &Self) -> bool {
        self.sources.get(&self.main) == other.sources.get(&other.main)
            && BTreeSet::from_iter(self.sources.values()) == other.sources.values().collect()
    }
}

/// What speaks against a program. The weightiest comes first.
#[derive(PartialEq, PartialOrd, Eq, Ord)]
struct Rank {
    is_set_aside: bool,
    reads_nothing: bool,
    is_imported: bool,
    is_variant: bool,
    is_stale: bool,
    entry: Entry,
    has_unlikely_name: bool,
    depth: usize,
}

/// The programs below `root`, likeliest first, with only one of any equal copies.
pub(in crate::languages::program) fn candidates(
    submission: &Submission,
    root: &str,
) -> Vec<Candidate> {
    let project = Project { submission, root };
    let mut ranked: Vec<_> = KINDS.iter().flat_map(|kind| of_kind(kind, &project)).collect();
    // Some students call their only program `GameTest`.
    if ranked.iter().any(|(rank, _)| !rank.is_set_aside && !rank.reads_nothing) {
        ranked.retain(|(rank, _)| !rank.is_set_aside);
    }
    ranked.sort_by(|(a, _), (b, _)| a.cmp(b));
    let mut distinct: Vec<Candidate> = Vec::new();
    for (_, candidate) in ranked {
        if !distinct.iter().any(|earlier| earlier.is_copy_of(&candidate)) {
            distinct.push(candidate);
        }
    }
    distinct
}

fn has_word(path: &str, words: &[&str]) -> bool {
    path.to_snake_case().split('_').any(|word| words.contains(&word))
}

/// Whether a path is that of a test, or of something that a tool made or keeps.
fn is_set_aside(path: &str) -> bool {
    let is_made = |name: &str| MADE.contains(&name) || name.starts_with("cmake-build");
    names::is_hidden(path)
        || names::folder_of(path).split('/').any(is_made)
        || has_word(path, &TESTS)
}

fn sources_of(kind: &Kind, project: &Project) -> Vec<Source> {
    let read = |path: &str| {
        let ending = names::ending(path);
        let interpreter = kind.interpreter.filter(|_| ending.is_empty());
        if interpreter.is_none() && !kind.endings.contains(&&*ending) {
            return None;
        }
        let text = project.text(path)?.replace("\r\n", "\n");
        let first = text.lines().next().unwrap_or_default();
        let is_ours =
            interpreter.is_none_or(|name| first.starts_with("#!") && first.contains(name));
        is_ours.then(|| Source { path: path.into(), text })
    };
    let mut paths = Vec::from_iter(project.paths());
    paths.sort_by_cached_key(|path| (is_set_aside(path), path.matches('/').count()));
    paths.into_iter().filter_map(read).take(MAX_SOURCES).collect()
}

/// For each source, those that it uses. Of several that offer a name, the nearest is meant.
fn links(kind: &Kind, sources: &[Source]) -> Vec<BTreeSet<usize>> {
    let mut offered: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (at, source) in sources.iter().enumerate() {
        for name in (kind.offers)(source) {
            offered.entry(name).or_default().push(at);
        }
    }
    let of_source = |(user, source): (usize, &Source)| {
        let meant = |name: String| {
            offered.get(&name)?.iter().copied().min_by_key(|&at| {
                let Source { path, .. } = &sources[at];
                let shared = shared_folder(path, &source.path).len();
                let below = path[shared..].matches('/').count();
                (at != user, Reverse(shared), below, sources[at].stem() != name)
            })
        };
        BTreeSet::from_iter((kind.uses)(source)).into_iter().filter_map(meant).collect()
    };
    sources.iter().enumerate().map(of_source).collect()
}

/// A source, and then all that it uses, directly or not.
fn reach(links: &[BTreeSet<usize>], start: usize) -> Vec<usize> {
    let (mut found, mut seen, mut next) = (vec![start], BTreeSet::from([start]), 0);
    while let Some(&at) = found.get(next) {
        found.extend(links[at].iter().filter(|&&used| seen.insert(used)));
        next += 1;
    }
    found
}

/// The folder from which most of the paths in a program's text lead to a file. Without any, it is
/// the one above `src` or `lib`, where editors start a program.
fn home<'a>(project: &Project, main: &'a Source, sources: &[&Source]) -> &'a str {
    let quoted = sources.iter().flat_map(|source| quoted_in(&source.text));
    let quoted: BTreeSet<&str> = quoted.filter(|it| it.contains(['.', '/'])).collect();
    let finds = |folder: &str| {
        let leads_to_a_file = |name: &&&str| {
            let (mut folders, mut name) = (folders_above(folder), name.trim_start_matches("./"));
            while let Some(rest) = name.strip_prefix("../") {
                (_, name) = (folders.next(), rest);
            }
            let has = |folder| project.submission.has(&format!("{}{folder}{name}", project.root));
            // An import is not looked for in the current folder, but Ruby's `require './board'` is.
            folders.next().is_some_and(|folder| has(folder) && !names::is_source(name))
        };
        let is_required = |name: &&&str| {
            let file = name.strip_prefix("./").map(|it| it.trim_end_matches(".rb"));
            file.is_some_and(|it| {
                sources.iter().any(|used| used.path == format!("{folder}{it}.rb"))
            })
        };
        quoted.iter().filter(|name| leads_to_a_file(name) || is_required(name)).count()
    };
    let is_of_code = |folder: &str| folder.split('/').any(|name| OF_CODE.contains(&name));
    let best = folders_above(&main.path).min_by_key(|it| (Reverse(finds(it)), is_of_code(it)));
    best.unwrap_or_default()
}

fn of_kind(kind: &Kind, project: &Project) -> Vec<(Rank, Candidate)> {
    let all = sources_of(kind, project);
    let links = links(kind, &all);
    let entries: Vec<Entry> = all.iter().map(|source| (kind.entry)(source, project)).collect();
    let is_aside: Vec<bool> = all.iter().map(|source| is_set_aside(&source.path)).collect();
    let starts = (0..all.len()).filter(|&at| entries[at] != Entry::No);
    let reaches: BTreeMap<_, _> = starts.map(|at| (at, reach(&links, at))).collect();
    let program = |(&at, reached): (&usize, &Vec<usize>)| {
        let is_imported = reaches
            .iter()
            .any(|(other, its)| !is_aside[*other] && !reached.contains(other) && its.contains(&at));
        if is_imported && entries[at] == Entry::Script {
            return None;
        }
        let (main, sources) = (&all[at], Vec::from_iter(reached.iter().map(|&it| &all[it])));
        let home = home(project, main, &sources);
        let is_other = |it: &usize| {
            let is_free = entries[*it] == Entry::No && !is_aside[*it] && !reached.contains(it);
            is_free && all[*it].path.starts_with(home)
        };
        let others: Vec<&Source> = (0..all.len()).filter(is_other).map(|it| &all[it]).collect();
        let rank = Rank {
            is_set_aside: is_aside[at],
            reads_nothing: !sources.iter().chain(&others).any(|it| it.has_any(&READS)),
            is_imported: is_imported && entries[at] != Entry::Named,
            is_variant: has_word(&main.path, &VARIANTS)
                || sources.iter().any(|it| it.has_any(&NOT_A_CONSOLE)),
            is_stale: has_word(&main.path, &STALE) || names::original_of_copy(&main.path).is_some(),
            entry: entries[at],
            has_unlikely_name: !has_word(main.stem(), &LIKELY),
            depth: main.path.matches('/').count(),
        };
        let program = Program { project, main, sources, others, home };
        let mut commands = (kind.commands)(&program);
        commands.dedup();
        let sources = program.sources.iter().map(|it| (it.path.clone(), it.text.clone())).collect();
        let (main, is_stale) = (main.path.clone(), rank.is_stale);
        Some((rank, Candidate { main, commands, is_stale, sources }))
    };
    reaches.iter().filter_map(program).take(MAX_PROGRAMS).collect()
}

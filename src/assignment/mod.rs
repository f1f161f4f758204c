//! `assignment.yaml`: how a submission is found, built and started, and the whole marking scheme.

mod checks;
mod deadline;
mod excerpt;
pub(crate) mod game_file;
mod junit;
pub(crate) mod quiz;
mod schema;
mod scheme;
pub(crate) mod secrets;
mod source_rules;
pub(crate) mod structure;
mod submission;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use checks::{CheckKind, CheckRow, Checkstyle, CommandCheck, Deduction, Layout, Worth};
pub(crate) use deadline::{Bound, Deadline, Due, Late, OwnDue, Period};
pub(crate) use game_file::Games;
pub(crate) use junit::Junit;
pub(crate) use quiz::{Question, Quiz};
pub(crate) use schema::schema;
pub(crate) use scheme::Scheme;
pub(crate) use source_rules::SourceRules;
pub(crate) use structure::{Change, Declared, Structure};
pub(crate) use submission::{JavaWork, ProgramWork, Work};

use crate::games::Engine;
use crate::model::{Layer, Points, TimeLimit, text};
use crate::sandbox::Limits;
use crate::spec::read_game;
use crate::yaml::{Keys, Node, Problem, Problems, Reader, Source, tree};

const FILE_NAMES: [&str; 2] = ["assignment.yaml", "assignment.yml"];
pub(super) const KEYS: [&str; 8] =
    ["name", "game", "submission", "limits", "isolation", "checks", "deadline", "score"];

#[derive(Debug)]
pub(crate) struct Assignment {
    pub source: Arc<Source>,
    /// Its paths are relative to this.
    pub folder: PathBuf,
    pub name: String,
    pub game: Arc<Engine>,
    pub game_file: Option<Arc<game_file::GameFile>>,
    pub work: Work,
    pub limits: Limits,
    /// The time limit of a build, and of each tool that a check runs.
    pub build_time: TimeLimit,
    pub required: RequiredIsolation,
    /// Toolchains and data that isolated programs may read besides the usual ones.
    pub readable: Vec<PathBuf>,
    /// Every file and folder that it names, once for each time.
    pub named: Vec<PathBuf>,
    pub checks: Vec<CheckRow>,
    pub deadline: Deadline,
    pub floor: Points,
    pub cap: Option<Points>,
}

/// The isolation without which nothing is marked.
#[derive(Debug, Default)]
pub(crate) struct RequiredIsolation {
    pub no_gaps: bool,
    pub layers: Vec<Layer>,
}

impl Assignment {
    /// The assignment file in a folder.
    pub fn file_in(folder: &Path) -> Option<PathBuf> {
        FILE_NAMES.into_iter().map(|name| folder.join(name)).find(|file| file.is_file())
    }

    /// Loads an assignment file, or the one in a folder.
    pub fn load(path: &Path, games: &mut Games, problems: &mut Problems) -> Option<Self> {
        let file = if path.is_dir() { Self::file_in(path) } else { Some(path.into()) };
        let source = file
            .ok_or_else(|| missing_from(path))
            .and_then(|file| Ok((Source::read(&file)?, file)));
        let (source, file) = source.map_err(|problem| problems.push(problem)).ok()?;
        let before = problems.len();
        let root = tree::parse(&source, problems)?;
        let assignment =
            Reader { source: &source, problems }.assignment(&root, file.parent()?, games);
        assignment.filter(|_| !problems.has_error_since(before))
    }

    /// It only says how to build and start work.
    pub(super) fn bare(
        source: &Arc<Source>,
        folder: &Path,
        game: &Arc<Engine>,
        work: Work,
    ) -> Self {
        Self {
            named: Vec::new(),
            source: Arc::clone(source),
            folder: folder.into(),
            name: game.vocabulary.name.to_string(),
            game: Arc::clone(game),
            game_file: None,
            work,
            limits: Limits::DEFAULT,
            build_time: Limits::BUILD.step,
            required: RequiredIsolation::default(),
            readable: Vec::new(),
            checks: Vec::new(),
            deadline: Deadline::default(),
            floor: Points::ZERO,
            cap: None,
        }
    }

    /// What a submission earns when it passes everything.
    pub fn max(&self) -> Points {
        self.checks.iter().map(CheckRow::max).sum()
    }

    pub fn is_console(&self) -> bool {
        self.work.is_console()
    }

    pub fn quizzes(&self) -> impl Iterator<Item = &Quiz> {
        self.checks.iter().filter_map(CheckRow::quiz)
    }

    pub fn build_limits(&self) -> Limits {
        Limits {
            step: self.build_time,
            file: self.limits.file.max(Limits::BUILD.file),
            ..Limits::BUILD
        }
    }
}

fn missing_from(folder: &Path) -> Problem {
    let inner = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut inner: Vec<_> = inner
        .filter(|inner| Assignment::file_in(inner).is_some())
        .map(|inner| inner.display().to_string())
        .collect();
    inner.sort();
    Problem::error(format!("there is no assignment.yaml in {}", folder.display())).help(
        if inner.is_empty() {
            "the assignment comes first and the submission second; `referee init` writes one".into()
        } else {
            format!("name {}", text::either(inner))
        },
    )
}

impl Reader<'_> {
    fn assignment(&mut self, root: &Node, folder: &Path, games: &mut Games) -> Option<Assignment> {
        if root.entries().iter().any(|entry| &*entry.key == "scenarios") {
            return self.fail(
                root.span,
                "this is a scenario file, not an assignment",
                "name assignment.yaml, or its folder",
            );
        }
        let keys = self.keys(root, "the file", &KEYS)?;
        let name = self.required(keys, "name", "TEXT").and_then(|node| self.text(node, "`name`"));
        let game =
            self.required(keys, "game", "NAME").and_then(|node| read_game(self, node, games));
        let work = self
            .required(keys, "submission", "{program: {run: ./game}}")
            .and_then(|node| self.work(node, folder, game.as_ref()));
        let checks = self
            .required(keys, "checks", "[...]")
            .and_then(|node| self.checks(node, folder, work.as_ref()));
        let deadline =
            keys.get("deadline").and_then(|node| self.deadline(node)).unwrap_or_default();

        let limits = self.section(
            keys,
            "limits",
            &["step", "memory", "output", "processes", "file", "build"],
        );
        let usual = Limits::DEFAULT;
        let build_time = self.optional(limits, "build").unwrap_or(Limits::BUILD.step);
        let limits = Limits {
            step: self.optional(limits, "step").unwrap_or(usual.step),
            memory: self.optional(limits, "memory").unwrap_or(usual.memory),
            output: self.optional(limits, "output").unwrap_or(usual.output),
            processes: limits
                .get("processes")
                .and_then(|node| self.whole(node, "`processes`", 1..=100_000))
                .map_or(usual.processes, |most| most as usize),
            file: self.optional(limits, "file").unwrap_or(usual.file),
            until: None,
        };
        let isolation = self.section(keys, "isolation", &["require", "readable"]);
        let required =
            isolation.get("require").map(|node| self.required_isolation(node)).unwrap_or_default();
        let readable = self.paths(isolation, "readable", folder);
        let score = self.section(keys, "score", &["floor", "cap"]);
        let (floor, cap) =
            (self.optional(score, "floor").unwrap_or_default(), self.optional(score, "cap"));
        if cap.is_some_and(|cap| cap < floor) {
            self.fail::<()>(score.span, "the cap is below the floor", "raise `cap`");
        }
        let source = Arc::clone(self.source);
        let (name, game, work, checks) = (name?.into(), game?, work?, checks?);
        let folder = folder.into();
        Some(Assignment {
            source,
            folder,
            name,
            game_file: games.file_of(&game),
            game,
            work,
            limits,
            build_time,
            required,
            readable,
            named: std::mem::take(&mut self.problems.named),
            checks,
            deadline,
            floor,
            cap,
        })
    }

    fn required_isolation(&mut self, node: &Node) -> RequiredIsolation {
        let mut required = RequiredIsolation::default();
        for (word, span) in self.texts(node, "`require`").unwrap_or_default() {
            match Layer::ALL.into_iter().find(|layer| layer.name() == word) {
                Some(layer) => required.layers.push(layer),
                None if word == "full" => required.no_gaps = true,
                None => {
                    let known = Layer::ALL.map(Layer::name).into_iter().chain(["full"]);
                    self.unknown::<()>(span, "layer", word, text::suggest(word, known));
                }
            }
        }
        required
    }

    /// Reads another YAML file that the assignment names.
    fn in_file<T>(
        &mut self,
        path: &Path,
        read: impl FnOnce(&mut Reader<'_>, &Node) -> Option<T>,
    ) -> Option<T> {
        let source = Source::read(path).map_err(|problem| self.problems.push(problem)).ok()?;
        let root = tree::parse(&source, self.problems)?;
        read(&mut Reader { source: &source, problems: self.problems }, &root)
    }

    /// One path or a list of them, which must exist.
    pub fn paths(&mut self, keys: Keys<'_>, key: &str, folder: &Path) -> Vec<PathBuf> {
        let scalars = keys.get(key).into_iter().flat_map(Node::items).filter_map(Node::scalar);
        scalars.for_each(|scalar| scalar.is_path.set(true));
        let texts = keys.get(key).and_then(|node| self.texts(node, &format!("`{key}`")));
        let found = texts.unwrap_or_default().into_iter().filter_map(|(name, span)| {
            let path = folder.join(name.replace('\\', "/"));
            if path.exists() && !name.is_empty() {
                self.problems.named.push(path.clone());
                return Some(path);
            }
            let beside = std::fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
            let advice = text::nearest(
                name,
                beside.map(|entry| entry.file_name().to_string_lossy().into_owned()),
            );
            let advice =
                advice.unwrap_or_else(|| "a path is relative to the folder of this file".into());
            self.fail(span, format!("there is no file or folder `{}`", text::clip(name)), advice)
        });
        found.collect()
    }

    pub fn path(&mut self, keys: Keys<'_>, key: &str, folder: &Path) -> Option<PathBuf> {
        self.scalar(keys.get(key)?, &format!("`{key}`"))?;
        self.paths(keys, key, folder).pop()
    }
}

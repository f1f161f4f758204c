//! `assignment.yaml`: how a submission is found, built and started, and the whole marking scheme.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use super::deadline::{self, DEADLINE, Deadline};
use super::game_file::{GameFile, Games};
use super::row::{self, CheckRow};
use crate::build::{Needs, RequiredIsolation, Setup};
use crate::check::quiz::Quiz;
use crate::games::Engine;
use crate::languages::{self, Language};
use crate::model::{Layer, Name, Points, text};
use crate::sandbox::Limits;
use crate::spec::{GAME, read_game};
use crate::yaml::{
    Entry, Key, Keys, Kind, NamedFile, Node, Problem, Problems, Reader, Role, Scalar, Shape,
    Source, schema,
};

const FILE_NAMES: [&str; 2] = ["assignment.yaml", "assignment.yml"];

/// The language of an assignment that has no `submission`.
const PROGRAM: &str = "program";

const KEYS: &[Key] = &[
    Key::new("name", Shape::Text, "The assignment's title.").required("TEXT"),
    Key::new("game", GAME.shape, "The game that is played, if any is."),
    Key::new("submission", SUBMISSION, "How the work is built and started."),
    Key::new(
        "operations",
        Shape::TEXTS,
        "The operations that it asks for, if not all of the game's.",
    ),
    Key::new("accept", Shape::TEXTS, "The game's known mistakes that cost nothing."),
    Key::new("lines", Shape::Switch, "Whether feedback points at lines of the student's code."),
    Key::new("limits", Shape::Map(LIMITS), ""),
    Key::new("isolation", Shape::Map(ISOLATION), ""),
    Key::new("checks", CHECKS, "The rows of the marking table.").required("[...]"),
    Key::new("deadline", Shape::Map(DEADLINE), ""),
    Key::new("score", Shape::Map(SCORE), ""),
];

const SUBMISSION: Shape = Shape::Other(|| schema::object(&submission_keys()));
const CHECKS: Shape = Shape::List(&Shape::Other(row::schema));

const LIMITS: &[Key] = &[
    Key::new("step", Shape::Quantity, "The time for one request, like `2s`."),
    Key::new("memory", Shape::Quantity, "Like `256MiB`."),
    Key::new("output", Shape::Quantity, "The output of one request."),
    Key::new("processes", Shape::Whole(1, 100_000), "Processes and threads at one time."),
    Key::new("file", Shape::Quantity, "The size of one file."),
    Key::new("build", Shape::Quantity, "The time for a build, or for a check's tool."),
];

#[rustfmt::skip]
const ISOLATION: &[Key] = &[
    Key::new("require", Shape::Several(&LAYER), "Without these, nothing is marked."),
    Key::new("readable", Shape::Several(&Shape::Path(Role::Machine)), "More folders that submissions may read."),
];
const LAYER: Shape = Shape::Other(|| json!({"enum": Value::from_iter(layer_names())}));

const SCORE: &[Key] = &[
    Key::new("floor", Shape::Points, "The lowest mark."),
    Key::new("cap", Shape::Points, "The highest mark."),
    Key::new("charge", CHARGE, "What a fault costs that fails scenarios and generated games."),
];

const CHARGES: [(&str, Charge); 2] = [("both", Charge::Both), ("once", Charge::Once)];
const CHARGE: Shape = Shape::Other(|| json!({"enum": CHARGES.map(|(name, _)| name)}));

/// What a fault costs that fails both scenarios and generated games.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Charge {
    /// The sum of the two losses.
    #[default]
    Both,
    /// The greater of them.
    Once,
}

fn submission_keys() -> Vec<Key> {
    languages::ALL.iter().map(Language::key).collect()
}

fn layer_names() -> impl Iterator<Item = &'static str> {
    Layer::ALL.map(Layer::name).into_iter().chain(["full"])
}

pub(crate) fn schema() -> Value {
    let mut schema = schema::file("assignment", KEYS);
    // Only a game needs a `submission`, and a program that says how it is started.
    let program = &mut schema["properties"]["submission"]["properties"][PROGRAM];
    let required = std::mem::replace(&mut program["required"], json!([]));
    let submission = json!({"properties": {PROGRAM: {"required": required}}});
    schema["if"] = json!({"required": ["game"]});
    schema["then"] = json!({"required": ["submission"], "properties": {"submission": submission}});
    schema
}

pub(crate) struct Assignment {
    pub source: Arc<Source>,
    /// The folder to which its paths are relative.
    pub folder: PathBuf,
    pub name: String,
    pub game: Option<Arc<Engine>>,
    /// The game file, or `None` for a bundled game or none.
    pub game_file: Option<Arc<GameFile>>,
    /// The only operations besides `new` that generated games call. If there are none, they call all.
    pub operations: Vec<Name>,
    pub setup: Setup,
    /// The limits of play.
    pub limits: Limits,
    /// Every file and folder that it names, once for each time and in the order of its text.
    pub files: Vec<NamedFile>,
    pub checks: Vec<CheckRow>,
    pub deadline: Deadline,
    pub floor: Points,
    pub cap: Option<Points>,
    pub charge: Charge,
    /// Whether feedback may point at lines of the student's code.
    pub shows_lines: bool,
}

impl Assignment {
    /// The assignment file in a folder.
    pub fn file_in(folder: &Path) -> Option<PathBuf> {
        FILE_NAMES.into_iter().map(|name| folder.join(name)).find(|file| file.is_file())
    }

    /// Loads an assignment file, or the one in a folder.
    pub fn load(path: &Path, games: &mut Games, problems: &mut Problems) -> Option<Self> {
        let file = if path.is_dir() { Self::file_in(path) } else { Some(path.into()) };
        let Some(file) = file else {
            problems.push(missing_from(path));
            return None;
        };
        Reader::read_file(&file, problems, |reader, root| read(reader, root, games))
    }

    /// What a submission earns when it passes everything.
    pub fn max(&self) -> Points {
        self.checks.iter().map(CheckRow::max).sum()
    }

    pub fn is_console(&self) -> bool {
        self.setup.recipe.is_console()
    }

    pub fn quizzes(&self) -> impl Iterator<Item = &Quiz> {
        self.checks.iter().filter_map(CheckRow::quiz)
    }

    /// What its submissions and these of its checks need, and its game's reference.
    pub fn needs<'a>(&self, checks: impl IntoIterator<Item = &'a CheckRow>) -> Needs {
        let mut needs = Needs::default();
        if let Some(reference) = self.game_file.as_ref().and_then(|file| file.reference.as_ref()) {
            reference.setup.recipe.needs(&mut needs);
            // A kit holds no part of a reference, and an autograder holds its whole folder.
            needs.companions.clear();
        }
        self.setup.recipe.needs(&mut needs);
        for check in checks {
            check.kind.needs(&mut needs);
        }
        needs
    }
}

fn missing_from(folder: &Path) -> Problem {
    let inner = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let inner = inner.filter(|inner| Assignment::file_in(inner).is_some());
    let mut inner: Vec<_> = inner.map(|inner| inner.display().to_string()).collect();
    inner.sort();
    let help = match inner[..] {
        [] => {
            "the assignment comes first and the submission second; `referee init` writes one".into()
        }
        _ => format!("name {}", text::either(inner)),
    };
    Problem::error(format!("there is no assignment.yaml in {}", folder.display())).help(help)
}

fn read(reader: &mut Reader, root: &Node, games: &mut Games) -> Option<Assignment> {
    if root.get("scenarios").is_some() {
        let title = "this is a scenario file, not an assignment";
        return reader.fail(root.span, title, "name assignment.yaml, or its folder");
    }
    let keys = Keys::read(reader, root, "the file", KEYS)?;
    let name = keys.text(reader, "name");
    let game = keys.get("game").and_then(|node| read_game(reader, node, games));
    // An unknown key may be a misspelt `game`.
    let has_game = keys.get("game").is_some() || keys.has_unknown;
    let submission = read_submission(reader, keys, has_game);
    let language = submission.as_ref().and_then(|entry| languages::named(&entry.key));
    let checks = keys.get("checks").and_then(|it| row::read_all(reader, it, language, has_game));
    let submission = submission.zip(language).and_then(|(mut entry, language)| {
        if !has_game && language.name == PROGRAM {
            entry.value = with_run(entry.value, checks.as_deref().unwrap_or_default());
        }
        language.setup(reader, &entry.value, game.as_ref(), games)
    });
    let operations = game.as_ref().map(|game| read_operations(reader, keys, game));
    let game = game.map(|game| with_accepted(reader, keys, game));
    let shows_lines = keys.get("lines").is_none() || keys.switch(reader, "lines");
    if !has_game && let Some(entry) = keys.entry("operations").or(keys.entry("accept")) {
        row::needs_a_game::<()>(reader, entry);
    }
    let [deadline, limits, isolation, score] =
        ["deadline", "limits", "isolation", "score"].map(|key| keys.section(reader, key));
    let deadline = deadline::read(reader, deadline);
    let (limits, build_limits) = read_limits(reader, limits);
    let required_isolation = required_isolation(reader, isolation);
    let readable = isolation.paths(reader, "readable");
    let (floor, cap) =
        (score.parse(reader, "floor").unwrap_or_default(), score.parse(reader, "cap"));
    let charge = score.get("charge").and_then(|it| reader.choice(it, "`charge`", &CHARGES));
    if cap.is_some_and(|cap| cap < floor) {
        reader.fail::<()>(score.span, "the cap is below the floor", "raise `cap`");
    }

    let game = if has_game { Some(game?) } else { None };
    let (checks, folder) = (checks?, reader.folder.clone());
    let setup = Setup {
        limits: build_limits,
        required_isolation,
        readable,
        secret: [folder.join(".")]
            .into_iter()
            .chain(game.iter().flat_map(|it| it.files()))
            .collect(),
        required_paths: checks.iter().flat_map(|it| it.kind.required_paths()).cloned().collect(),
        ..submission?
    };
    reader.files.sort_by_key(|file| file.span);
    Some(Assignment {
        source: Arc::clone(reader.source),
        folder,
        name: name?.into(),
        game_file: game.as_ref().and_then(|game| games.file_of(game)),
        game,
        operations: operations.unwrap_or_default(),
        setup,
        limits,
        files: std::mem::take(&mut reader.files),
        checks,
        deadline,
        floor,
        cap,
        charge: charge.unwrap_or_default(),
        shows_lines,
    })
}

/// The one entry under `submission`. With no game it may be left out, and is then a bare `program`.
fn read_submission(reader: &mut Reader, keys: Keys<'_>, has_game: bool) -> Option<Entry> {
    if !has_game && keys.get("submission").is_none() {
        let value = Node { span: keys.span, kind: Kind::Map([].into()) };
        return Some(Entry { key: PROGRAM.into(), key_span: keys.span, value });
    }
    let node = keys.require(reader, "submission", "{program: {run: ./game}}")?;
    let table = submission_keys();
    let keys = Keys::read(reader, node, "`submission`", &table)?;
    let entry = keys.one_of(reader, "a submission", "language")?;
    if !has_game && &*entry.key == "console" {
        return row::needs_a_game(reader, entry);
    }
    Some(entry.clone())
}

/// Gives a `program` that has no `run` the first one that a check starts. It is never started by
/// itself, but it tells which file is the work, and which handed-in binary must not be used.
fn with_run(program: Node, checks: &[CheckRow]) -> Node {
    if !matches!(program.kind, Kind::Map(_)) || program.get("run").is_some() {
        return program;
    }
    let line = checks.iter().find_map(|check| check.command()?.start()).unwrap_or("exit");
    let span = program.span;
    let value = Node { span, kind: Kind::Scalar(Scalar::plain(line.into(), false)) };
    let run = Entry { key: "run".into(), key_span: span, value };
    Node { span, kind: Kind::Map(program.entries().iter().cloned().chain([run]).collect()) }
}

fn read_operations(reader: &mut Reader, keys: Keys<'_>, game: &Engine) -> Vec<Name> {
    let known = game.vocabulary.operations.iter().map(|it| &*it.name);
    let mut written = keys.texts(reader, "operations");
    written.retain(|&name| reader.among(name, "operation", known.clone()).is_some());
    written.into_iter().map(|(name, _)| name.to_owned().into()).collect()
}

/// The game as `accept` has it judged.
fn with_accepted(reader: &mut Reader, keys: Keys<'_>, game: Arc<Engine>) -> Arc<Engine> {
    let mut names = Vec::new();
    for (name, span) in keys.texts(reader, "accept") {
        let advice = match game.mistake(name) {
            Ok(_) => {
                names.push(name);
                continue;
            }
            Err(_) if game.mistakes.is_empty() => {
                "a game file has none: use `any_of` or `only_when` there, or `void` a scenario"
                    .into()
            }
            Err(advice) => advice,
        };
        reader.unknown::<()>(span, "known mistake", name, advice);
    }
    if names.is_empty() { game } else { Arc::new(game.accepting(&names)) }
}

/// Reads the limits of play, and those of a build.
fn read_limits(reader: &mut Reader, keys: Keys<'_>) -> (Limits, Limits) {
    let usual = Limits::DEFAULT;
    let play = Limits {
        step: keys.parse(reader, "step").unwrap_or(usual.step),
        memory: keys.parse(reader, "memory").unwrap_or(usual.memory),
        output: keys.parse(reader, "output").unwrap_or(usual.output),
        processes: keys.whole(reader, "processes").map_or(usual.processes, |max| max as usize),
        file: keys.parse(reader, "file").unwrap_or(usual.file),
        until: None,
    };
    let step = keys.parse(reader, "build").unwrap_or(Limits::BUILD.step);
    (play, Limits { step, file: play.file.max(Limits::BUILD.file), ..Limits::BUILD })
}

fn required_isolation(reader: &mut Reader, keys: Keys<'_>) -> RequiredIsolation {
    let mut required = RequiredIsolation::default();
    for (word, span) in keys.texts(reader, "require") {
        match Layer::ALL.into_iter().find(|layer| layer.name() == word) {
            Some(layer) => required.layers.push(layer),
            None if word == "full" => required.no_gaps = true,
            None => {
                reader.unknown::<()>(span, "layer", word, text::suggest(word, layer_names()));
            }
        }
    }
    required
}

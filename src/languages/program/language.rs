//! The keys `program` and `console`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::build::ProgramToolchain;
use super::recipe::ProgramRecipe;
use super::start::Machine;
use crate::build::{Needs, Recipe, Toolchain, shell};
use crate::console::dialect::Dialect;
use crate::console::{DialectSource, Inference};
use crate::games::Engine;
use crate::languages::{Language, Tool};
use crate::model::Stop;
use crate::sandbox::{Isolation, Limits};
use crate::spec::GameLoader;
use crate::yaml::{Key, Keys, Node, Reader, Role, Shape};

const BUILD: Key = Key::new("build", Shape::Text, "A shell command that builds it.");
const RUN: Key = Key::new("run", Shape::Text, "A shell command that starts it.").required("./game");
const RUN_IF_ANY: Key = Key::new(
    "run",
    Shape::Text,
    "A shell command that starts it. Without it, referee finds how to build and start each submission.",
);
const DATA: Key = Key::new("data", Shape::PATHS, "Files that are copied over the submission.");
const DIALECT: Key = Key::new(
    "dialect",
    Shape::Path(Role::Spec),
    "The file that says how it talks, or `auto` to infer that.",
)
.required("dialect.yaml");

/// A program that speaks the protocol.
pub(crate) const PROGRAM: Language = Language {
    reference_example: Some("run: ./game"),
    // What bundled assignments and examples call on.
    tools: || ["python3", "cc", "make", "ruby", "mono"].map(Tool::on_path).into(),
    ..Language::new("program", &[BUILD, RUN, DATA], |reader, keys, _, _| {
        let program = read(reader, keys);
        program.run.is_some().then(|| Arc::new(program) as _)
    })
};

/// A game that is played at a terminal.
pub(crate) const CONSOLE: Language = Language {
    may_be_auto: true,
    tools: || Machine::tools().map(Tool::on_path).collect(),
    ..Language::new("console", &[BUILD, RUN_IF_ANY, DIALECT, DATA], |reader, keys, game, loader| {
        let (program, dialect) = (read(reader, keys), dialect(reader, keys, game?, loader));
        Some(Arc::new(program.with_dialect(&dialect?)))
    })
};

fn dialect(
    reader: &mut Reader,
    keys: Keys<'_>,
    game: &Arc<Engine>,
    loader: &mut dyn GameLoader,
) -> Option<DialectSource> {
    let is_auto = |node: &Node| {
        node.scalar().is_some_and(|it| DialectSource::is_auto(Path::new(&*it.text), &reader.folder))
    };
    // The word `auto` in place of the map leaves no keys at all.
    if keys.get("dialect").is_none_or(is_auto) {
        return match Inference::new(game) {
            Ok(inference) => Some(DialectSource::Inferred(inference.into())),
            Err(_) if keys.has_unknown => None,
            Err(why) => reader.fail(
                keys.span,
                why,
                "write `console: {dialect: FILE}`, for a game that has a `console`",
            ),
        };
    }
    let dialect =
        Dialect::load(&keys.path(reader, "dialect")?, Some(game), loader, reader.problems);
    Some(DialectSource::Written(dialect?.into()))
}

fn read(reader: &mut Reader, keys: Keys<'_>) -> ProgramRecipe {
    let (build, data) = (keys.command(reader, "build"), keys.paths(reader, "data"));
    let run = keys.command(reader, "run");
    ProgramRecipe { build, run, data, dialect: None, machine: Arc::default() }
}

impl Recipe for ProgramRecipe {
    fn needs(&self, needs: &mut Needs) {
        if self.run.is_none() {
            self.machine.needs(needs);
        }
        let words = self.lines().flat_map(|line| shell::words(line));
        needs.commands.extend(words.map(|word| (word.into(), 0)));
    }

    fn programs(&self) -> Result<Vec<PathBuf>, Stop> {
        match (&self.build, &self.run) {
            (None, None) => Ok(self.machine.paths()),
            (Some(line), None) => Err(Stop::BadInput(format!(
                "`build: {line}` has no `run`: add it, or leave both out to have them found"
            ))),
            _ => {
                let tools = self.lines().filter_map(|line| shell::tool(line));
                tools.map(|tool| tool.map_err(Stop::Internal)).collect()
            }
        }
    }

    fn versions(&self) -> BTreeMap<String, String> {
        if self.run.is_none() { self.machine.versions() } else { BTreeMap::new() }
    }

    fn main_files(&self) -> Vec<String> {
        self.project_files().into_iter().filter(|path| !self.supplies(path)).collect()
    }

    fn project_files(&self) -> Vec<String> {
        self.lines().flat_map(|line| shell::file_names(line)).collect()
    }

    fn prepare(&self, isolation: Isolation, limits: Limits) -> Result<Arc<dyn Toolchain>, Stop> {
        Ok(Arc::new(ProgramToolchain { program: self.clone(), isolation, limits }))
    }

    fn is_console(&self) -> bool {
        self.dialect.is_some()
    }

    fn speaking(&self, dialect: &DialectSource) -> Option<Arc<dyn Recipe>> {
        self.is_console().then(|| Arc::new(self.with_dialect(dialect)) as _)
    }
}

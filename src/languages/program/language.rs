//! The keys `program` and `console`.

use std::path::PathBuf;
use std::sync::Arc;

use super::build::ProgramToolchain;
use super::recipe::ProgramRecipe;
use crate::build::{Needs, Recipe, Toolchain, shell};
use crate::console::dialect::Dialect;
use crate::games::Engine;
use crate::languages::{Language, Tool};
use crate::model::Stop;
use crate::sandbox::{Isolation, Limits};
use crate::spec::GameLoader;
use crate::yaml::{Key, Keys, Reader, Role, Shape};

const BUILD: Key = Key::new("build", Shape::Text, "A shell command that builds it.");
const RUN: Key = Key::new("run", Shape::Text, "A shell command that starts it.").required("./game");
const DATA: Key = Key::new("data", Shape::PATHS, "Files that are copied over the submission.");
const DIALECT: Key =
    Key::new("dialect", Shape::Path(Role::Spec), "The file that says how it talks.")
        .required("dialect.yaml");

/// A program that speaks the protocol.
pub(crate) struct Protocol;

/// A game that is played at a terminal.
pub(crate) struct Console;

fn read(reader: &mut Reader, keys: Keys<'_>) -> Option<ProgramRecipe> {
    let (build, data) = (keys.command(reader, "build"), keys.paths(reader, "data"));
    Some(ProgramRecipe { build, data, run: keys.command(reader, "run")?, dialect: None })
}

impl Language for Protocol {
    fn key(&self) -> Key {
        Key::new("program", Shape::Map(&[BUILD, RUN, DATA]), "")
    }

    fn read(
        &self,
        reader: &mut Reader,
        keys: Keys<'_>,
        _: Option<&Arc<Engine>>,
        _: &mut dyn GameLoader,
    ) -> Option<Arc<dyn Recipe>> {
        Some(Arc::new(read(reader, keys)?))
    }

    fn reference_example(&self) -> Option<&'static str> {
        Some("run: ./game")
    }

    /// What bundled assignments and examples call on.
    fn tools(&self) -> Vec<Tool> {
        ["python3", "cc", "make", "ruby", "mono"].map(Tool::on_path).into()
    }
}

impl Language for Console {
    fn key(&self) -> Key {
        Key::new("console", Shape::Map(&[BUILD, RUN, DIALECT, DATA]), "")
    }

    fn read(
        &self,
        reader: &mut Reader,
        keys: Keys<'_>,
        game: Option<&Arc<Engine>>,
        loader: &mut dyn GameLoader,
    ) -> Option<Arc<dyn Recipe>> {
        let program = read(reader, keys);
        let dialect =
            Dialect::load(&keys.path(reader, "dialect")?, Some(game?), loader, reader.problems);
        Some(Arc::new(program?.with_dialect(&Arc::new(dialect?))))
    }
}

impl Recipe for ProgramRecipe {
    /// Any word of a line may be a command.
    fn needs(&self) -> Needs {
        let words = self.lines().flat_map(|line| line.split([' ', ';', '&']));
        Needs { commands: words.map(|word| (word.into(), 0)).collect(), ..Needs::default() }
    }

    fn programs(&self) -> Result<Vec<PathBuf>, Stop> {
        self.lines()
            .filter_map(|line| shell::tool(line))
            .map(|tool| tool.map_err(Stop::Internal))
            .collect()
    }

    fn prepare(&self, isolation: Isolation, limits: Limits) -> Result<Arc<dyn Toolchain>, Stop> {
        Ok(Arc::new(ProgramToolchain { program: self.clone(), isolation, limits }))
    }

    fn is_console(&self) -> bool {
        self.dialect.is_some()
    }

    fn speaking(&self, dialect: &Arc<Dialect>) -> Option<Arc<dyn Recipe>> {
        self.is_console().then(|| Arc::new(self.with_dialect(dialect)) as _)
    }
}

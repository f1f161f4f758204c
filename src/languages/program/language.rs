//! The keys `program` and `console`.

use std::path::PathBuf;
use std::sync::Arc;

use super::build::ProgramToolchain;
use super::recipe::ProgramRecipe;
use crate::build::{Needs, Recipe, Toolchain, shell};
use crate::console::dialect::Dialect;
use crate::languages::{Language, Tool};
use crate::model::Stop;
use crate::sandbox::{Isolation, Limits};
use crate::yaml::{Key, Keys, Reader, Role, Shape};

const BUILD: Key = Key::new("build", Shape::Text, "A shell command that builds it.");
const RUN: Key = Key::new("run", Shape::Text, "A shell command that starts it.").required("./game");
const DATA: Key = Key::new("data", Shape::PATHS, "Files that are copied over the submission.");
const DIALECT: Key =
    Key::new("dialect", Shape::Path(Role::Spec), "The file that says how it talks.")
        .required("dialect.yaml");

/// A program that speaks the protocol.
pub(crate) const PROGRAM: Language = Language {
    reference_example: Some("run: ./game"),
    // What bundled assignments and examples call on.
    tools: || ["python3", "cc", "make", "ruby", "mono"].map(Tool::on_path).into(),
    ..Language::new("program", &[BUILD, RUN, DATA], |reader, keys, _, _| {
        Some(Arc::new(read(reader, keys)?))
    })
};

/// A game that is played at a terminal.
pub(crate) const CONSOLE: Language =
    Language::new("console", &[BUILD, RUN, DIALECT, DATA], |reader, keys, game, loader| {
        let (program, file) = (read(reader, keys), keys.path(reader, "dialect")?);
        let dialect = Dialect::load(&file, Some(game?), loader, reader.problems);
        Some(Arc::new(program?.with_dialect(&Arc::new(dialect?))))
    });

fn read(reader: &mut Reader, keys: Keys<'_>) -> Option<ProgramRecipe> {
    let (build, data) = (keys.command(reader, "build"), keys.paths(reader, "data"));
    Some(ProgramRecipe { build, data, run: keys.command(reader, "run")?, dialect: None })
}

impl Recipe for ProgramRecipe {
    fn needs(&self, needs: &mut Needs) {
        // Any word of a line may be a command.
        let words = self.lines().flat_map(|line| line.split([' ', ';', '&']));
        needs.commands.extend(words.map(|word| (word.into(), 0)));
    }

    fn programs(&self) -> Result<Vec<PathBuf>, Stop> {
        let tools = self.lines().filter_map(|line| shell::tool(line));
        tools.map(|tool| tool.map_err(Stop::Internal)).collect()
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

    fn speaking(&self, dialect: &Arc<Dialect>) -> Option<Arc<dyn Recipe>> {
        self.is_console().then(|| Arc::new(self.with_dialect(dialect)) as _)
    }
}

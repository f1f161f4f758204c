//! What a language must provide.

use std::path::PathBuf;
use std::sync::Arc;

use crate::build::{Needs, Recipe};
use crate::check::CheckKind;
use crate::games::Engine;
use crate::sandbox::find_program;
use crate::spec::GameLoader;
use crate::yaml::{Key, Keys, Problem, Reader};

/// One way of handing in work. Only the first two methods have no default.
pub(crate) trait Language: Sync {
    /// Its key under `submission`, whose shape is a map.
    fn key(&self) -> Key;

    /// Reads that map. `game` is the assignment's, and is `None` for a reference or after an error.
    fn read(
        &self,
        reader: &mut Reader,
        keys: Keys<'_>,
        game: Option<&Arc<Engine>>,
        loader: &mut dyn GameLoader,
    ) -> Option<Arc<dyn Recipe>>;

    /// The least that a game file's reference says in this language, such as `run: ./game`. `None`
    /// if it cannot play every game, and so cannot be a reference.
    fn reference_example(&self) -> Option<&'static str> {
        None
    }

    /// The help of the flag `--KEY DIR`, if the commands that take a subject are to have one.
    fn flag_help(&self) -> Option<&'static str> {
        None
    }

    /// The kinds of check that work only on this language.
    fn checks(&self) -> &'static [CheckKind] {
        &[]
    }

    /// Whether its builds can say why a source did not compile.
    fn compiles(&self) -> bool {
        false
    }

    /// Whether a source may have this name, so that it is restored after an upload changed it.
    fn is_source_name(&self, _name: &str) -> bool {
        false
    }

    /// Looks for the tools that `referee doctor` lists.
    fn tools(&self) -> Vec<Tool> {
        Vec::new()
    }

    /// The Ubuntu packages for those of the needed commands that are this language's.
    fn packages(&self, _needs: &Needs) -> Result<Vec<String>, Problem> {
        Ok(Vec::new())
    }

    /// The steps of a GitHub workflow that install the same commands, as lines of YAML.
    fn ci_steps(&self, _needs: &Needs) -> String {
        String::new()
    }
}

/// A tool that this machine has, or lacks.
pub(crate) struct Tool {
    pub name: &'static str,
    pub path: Option<PathBuf>,
    /// Where and what it is, or else what is wrong.
    pub description: String,
}

impl Tool {
    pub fn on_path(name: &'static str) -> Self {
        let path = find_program(name);
        let description =
            path.as_ref().map_or("not found".into(), |path| path.display().to_string());
        Self { name, path, description }
    }
}

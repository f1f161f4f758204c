//! Python as an entry of the registry, and what it needs of a machine.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::interpreter::{Interpreter, OLDEST};
use super::recipe::{KEYS, PythonRecipe};
use super::toolchain::PythonToolchain;
use crate::build::{Needs, Recipe, Toolchain};
use crate::languages::{Language, Tool};
use crate::model::Stop;
use crate::sandbox::{Isolation, Limits};

const COMMAND: &str = "python3";
const CI_STEP: &str =
    "      - uses: actions/setup-python@v6\n        with: {python-version: \"3.12\"}\n";

pub(crate) const PYTHON: Language = Language {
    reference_example: Some("file: game.py, class: Game"),
    flag_help: Some("Unmodified Python: a folder, an archive or one source file"),
    grammar: Some(&super::grammar::GRAMMAR),
    // An upload's `-1` or `(1)` is no part of a module's name.
    is_source_name: |name| name.ends_with(".py") && !name.contains(['-', '(']),
    tools,
    packages: |needs| Ok(Vec::from_iter(is_needed(needs).then(|| COMMAND.into()))),
    ci_steps: |needs| if is_needed(needs) { CI_STEP.into() } else { String::new() },
    outline: Some(super::outline::outline),
    ..Language::new("python", KEYS, |reader, keys, game, _| {
        Some(Arc::new(PythonRecipe::read(reader, keys, game.map(|game| &**game))?))
    })
};

/// A `program` that starts `python3` asks for no version, and takes the machine's own.
fn is_needed(needs: &Needs) -> bool {
    needs.commands.iter().any(|(name, version)| name == COMMAND && *version > 0)
}

fn tools() -> Vec<Tool> {
    let (path, description) = match Interpreter::find() {
        Ok(Interpreter { program, version, .. }) => {
            let description = format!("{} ({version})", program.display());
            (Some(program), description)
        }
        Err(stop) => (None, stop.to_string()),
    };
    vec![Tool { name: "python", path, description }]
}

impl Recipe for PythonRecipe {
    fn needs(&self, needs: &mut Needs) {
        needs.commands.push((COMMAND.into(), OLDEST));
    }

    fn programs(&self) -> Result<Vec<PathBuf>, Stop> {
        let Interpreter { program, path, .. } = self.interpreter()?;
        Ok([program].into_iter().chain(path.into_iter().map(PathBuf::from)).collect())
    }

    fn versions(&self) -> BTreeMap<String, String> {
        self.interpreter().into_iter().map(|it| ("python".into(), it.version)).collect()
    }

    fn main_files(&self) -> Vec<String> {
        vec![self.file.clone()]
    }

    fn prepare(&self, isolation: Isolation, limits: Limits) -> Result<Arc<dyn Toolchain>, Stop> {
        Ok(Arc::new(PythonToolchain::prepare(self.clone(), isolation, limits)?))
    }
}

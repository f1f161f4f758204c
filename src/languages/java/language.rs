//! Java as an entry of the registry, and what it needs of a machine.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::recipe::{JavaRecipe, KEYS};
use super::signature::simple_name;
use super::{JavaToolchain, Jdk, build, checks};
use crate::build::{Needs, Recipe, Toolchain};
use crate::check::CheckKind;
use crate::games::Engine;
use crate::languages::{Language, Tool};
use crate::model::Stop;
use crate::sandbox::{Isolation, Limits};
use crate::spec::GameLoader;
use crate::yaml::{Key, Keys, Problem, Reader, Shape};

/// The JDKs with long-term support, which are those that Ubuntu keeps for its own such releases.
/// Every package has at least the first, so that what compiles for a student also compiles when it
/// is marked.
const JDKS: [u32; 3] = [17, 21, 25];

pub(crate) struct Java;

/// The least JDK that has the needed commands, if any of them is a JDK's.
fn jdk_for(needs: &Needs) -> Option<u32> {
    let own = needs.commands.iter().filter(|(name, _)| matches!(&**name, "java" | "javac"));
    own.map(|&(_, version)| version.max(JDKS[0])).max()
}

impl Language for Java {
    fn key(&self) -> Key {
        Key::new("java", Shape::Map(KEYS), "")
    }

    fn read(
        &self,
        reader: &mut Reader,
        keys: Keys<'_>,
        _: Option<&Arc<Engine>>,
        _: &mut dyn GameLoader,
    ) -> Option<Arc<dyn Recipe>> {
        Some(Arc::new(JavaRecipe::read(reader, keys)?))
    }

    fn reference_example(&self) -> Option<&'static str> {
        Some("class: Game")
    }

    fn flag_help(&self) -> Option<&'static str> {
        Some("Unmodified Java classes: a folder, an archive or one source file")
    }

    fn checks(&self) -> &'static [CheckKind] {
        checks::KINDS
    }

    fn compiles(&self) -> bool {
        true
    }

    fn is_source_name(&self, name: &str) -> bool {
        build::is_source_name(name)
    }

    fn tools(&self) -> Vec<Tool> {
        let (path, description) = match Jdk::find() {
            Ok(jdk) => (Some(jdk.java()), format!("{} ({})", jdk.java().display(), jdk.version)),
            Err(stop) => (None, stop.to_string()),
        };
        vec![Tool { name: "java", path, description }, Tool::on_path("checkstyle")]
    }

    fn packages(&self, needs: &Needs) -> Result<Vec<String>, Problem> {
        let Some(least) = jdk_for(needs) else { return Ok(Vec::new()) };
        let version = JDKS.into_iter().find(|&version| version >= least).ok_or_else(|| {
            Problem::error(format!("Gradescope's Ubuntu has no JDK for Java {least}"))
                .help(format!("set `release` to {} or lower", JDKS[JDKS.len() - 1]))
        })?;
        Ok(vec![format!("openjdk-{version}-jdk-headless")])
    }

    fn ci_steps(&self, needs: &Needs) -> String {
        let Some(version) = jdk_for(needs) else { return String::new() };
        format!(
            "      - uses: actions/setup-java@v5\n        with: {{distribution: temurin, java-version: \"{version}\"}}\n"
        )
    }
}

impl Recipe for JavaRecipe {
    fn needs(&self) -> Needs {
        let inputs: Vec<PathBuf> =
            self.adapter.iter().flat_map(|it| Needs::beside(it, "java")).collect();
        // A solution may lie beside the adapter, and must reach no package.
        let is_part =
            |path: &&PathBuf| path.file_stem().is_some_and(|it| it != simple_name(&self.class));
        Needs {
            commands: vec![("java".into(), self.release.unwrap_or(0))],
            companions: inputs.iter().filter(is_part).cloned().collect(),
            inputs,
            ..Needs::default()
        }
    }

    fn programs(&self) -> Result<Vec<PathBuf>, Stop> {
        Ok(vec![Jdk::find()?.java()])
    }

    fn versions(&self) -> BTreeMap<String, String> {
        Jdk::find().into_iter().map(|jdk| ("java".into(), jdk.version)).collect()
    }

    fn prepare(&self, isolation: Isolation, limits: Limits) -> Result<Arc<dyn Toolchain>, Stop> {
        Ok(Arc::new(JavaToolchain::prepare(self, Jdk::find()?, isolation, limits)?))
    }
}

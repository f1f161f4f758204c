//! Java as an entry of the registry, and what it needs of a machine.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::recipe::{JavaRecipe, KEYS};
use super::{JavaToolchain, Jdk, checks, simple_name};
use crate::build::{Needs, Recipe, Toolchain};
use crate::languages::{Language, Tool};
use crate::model::Stop;
use crate::sandbox::{Isolation, Limits};
use crate::yaml::Problem;

/// The JDKs with long-term support, which are those that Ubuntu keeps for its own such releases.
/// Every package has at least the first, so that what compiles for a student also compiles when it
/// is marked.
const JDKS: [u32; 3] = [17, 21, 25];

pub(crate) const JAVA: Language = Language {
    may_be_auto: false,
    name: "java",
    keys: KEYS,
    read: |reader, keys, _, _| Some(Arc::new(JavaRecipe::read(reader, keys)?)),
    reference_example: Some("class: Game"),
    flag_help: Some("Unmodified Java classes: a folder, an archive or one source file"),
    checks: checks::KINDS,
    compiles: true,
    grammar: Some(&super::grammar::GRAMMAR),
    // An upload's `-1` or `(1)` is no part of a class's name.
    is_source_name: |name| name.ends_with(".java") && !name.contains(['-', '(']),
    tools,
    packages,
    ci_steps,
    outline: Some(super::outline::outline),
};

/// The least JDK that has the needed commands, if any of them is a JDK's.
fn jdk_for(needs: &Needs) -> Option<u32> {
    let own = needs.commands.iter().filter(|(name, _)| matches!(&**name, "java" | "javac"));
    own.map(|&(_, version)| version.max(JDKS[0])).max()
}

fn tools() -> Vec<Tool> {
    let (path, description) = match Jdk::find() {
        Ok(jdk) => (Some(jdk.java()), format!("{} ({})", jdk.java().display(), jdk.version)),
        Err(stop) => (None, stop.to_string()),
    };
    vec![Tool { name: "java", path, description }, Tool::on_path("checkstyle")]
}

fn packages(needs: &Needs) -> Result<Vec<String>, Problem> {
    let Some(least) = jdk_for(needs) else { return Ok(Vec::new()) };
    let version = JDKS.into_iter().find(|&version| version >= least).ok_or_else(|| {
        Problem::error(format!("Gradescope's Ubuntu has no JDK for Java {least}"))
            .help(format!("set `release` to {} or lower", JDKS[JDKS.len() - 1]))
    })?;
    Ok(vec![format!("openjdk-{version}-jdk-headless")])
}

fn ci_steps(needs: &Needs) -> String {
    let Some(version) = jdk_for(needs) else { return String::new() };
    format!(
        "      - uses: actions/setup-java@v5\n        with: {{distribution: temurin, java-version: \"{version}\"}}\n"
    )
}

impl Recipe for JavaRecipe {
    fn needs(&self, needs: &mut Needs) {
        needs.commands.push(("java".into(), self.release.unwrap_or(0)));
        if let Some(adapter) = &self.adapter {
            // A solution may lie beside the adapter, and must reach no package.
            needs.add_beside(adapter, "java", |name| self.main_files() != [name]);
        }
    }

    fn programs(&self) -> Result<Vec<PathBuf>, Stop> {
        Ok(vec![self.jdk()?.java()])
    }

    fn versions(&self) -> BTreeMap<String, String> {
        self.jdk().into_iter().map(|jdk| ("java".into(), jdk.version)).collect()
    }

    fn main_files(&self) -> Vec<String> {
        vec![format!("{}.java", simple_name(&self.class))]
    }

    /// No paths, since the toolchain finds the sources by their packages, wherever they are.
    fn project_files(&self) -> Vec<String> {
        Vec::new()
    }

    fn prepare(&self, isolation: Isolation, limits: Limits) -> Result<Arc<dyn Toolchain>, Stop> {
        Ok(Arc::new(JavaToolchain::prepare(self.clone(), isolation, limits)?))
    }
}

//! The tools and libraries of this machine, for every language in which a console game is found.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;

use super::KINDS;
use super::kind::{Commands, Installed};
use crate::build::{Needs, shell};
use crate::model::Stop;
use crate::sandbox::{Isolation, Scratch, find_program, no_scratch};

/// What is installed of each language. Each is looked at once, since that takes starting its tools.
#[derive(Default)]
pub(in crate::languages::program) struct Machine([OnceLock<Installed>; KINDS.len()]);

impl Machine {
    /// Every command that a line may use.
    pub fn tools() -> impl Iterator<Item = &'static str> {
        KINDS.iter().flat_map(|kind| kind.tools).copied()
    }

    fn installed(&self, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = &Installed> {
        let kinds = KINDS.iter().zip(&self.0);
        let wanted = kinds.filter(move |(kind, _)| kind.tools.iter().any(|tool| is_wanted(tool)));
        wanted.map(|(kind, installed)| installed.get_or_init(kind.installed))
    }

    /// The tools that are there, and the folders of their libraries.
    pub fn paths(&self) -> Vec<PathBuf> {
        let folders = self.installed(|_| true).flat_map(|it| it.folders.clone());
        Self::tools().filter_map(find_program).chain(folders).collect()
    }

    pub fn versions(&self) -> BTreeMap<String, String> {
        let versions = self.installed(|_| true).flat_map(|it| it.versions.clone());
        versions.map(|(tool, version)| (tool.into(), version)).collect()
    }

    pub fn needs(&self, needs: &mut Needs) {
        // Any version will do, but one above 0 has the packers install it.
        needs.commands.extend(Self::tools().map(|tool| (tool.into(), 1)));
        for kind in KINDS {
            needs.packages.extend(kind.packages);
            needs.ci_packages.extend(kind.packages);
        }
        needs.machine_paths.extend(self.paths());
    }

    /// Lets these commands use the libraries of their language. `above` is for what must stand
    /// beside the program's folder.
    pub fn lend(
        &self,
        commands: &Commands,
        mut isolation: Isolation,
        above: &Scratch,
    ) -> Result<Isolation, Stop> {
        let is_used = |tool: &str| commands.lines().any(|it| shell::words(it).any(|it| it == tool));
        for Installed { folders, variables, linked_as, .. } in self.installed(is_used) {
            isolation = folders.iter().fold(isolation, |it, folder| it.reading(folder));
            isolation =
                variables.iter().fold(isolation, |it, (name, value)| it.with_variable(name, value));
            if let Some(name) = linked_as {
                let folder = above.path().join(name);
                fs::create_dir_all(&folder).map_err(no_scratch)?;
                let packages = folders.iter().filter_map(|it| fs::read_dir(it).ok()).flatten();
                for package in packages.flatten() {
                    let link = folder.join(package.file_name());
                    if !link.is_symlink() {
                        std::os::unix::fs::symlink(package.path(), link).map_err(no_scratch)?;
                    }
                }
            }
        }
        Ok(isolation)
    }
}

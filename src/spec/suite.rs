//! The scenarios of one run.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::discover::{self, Found, Purpose};
use super::scenario_file::{self, Unlinked};
use super::{GameLoader, Scenario, needs};
use crate::yaml::{Problem, Problems, Reader, Source, excerpt, tree};

#[derive(Debug)]
pub(crate) struct Suite {
    pub scenarios: Vec<Scenario>,
}

impl Suite {
    /// Loads files and folders. After an error, the suite holds only what could be read.
    pub fn load(paths: &[PathBuf], loader: &mut dyn GameLoader, problems: &mut Problems) -> Self {
        let files = discover::yaml_files(paths, problems);
        let mut unlinked =
            files.iter().filter_map(|file| read(file, loader, problems)).flatten().collect();
        needs::fetch_missing(&mut unlinked, || {
            // Faults of a file that nobody asked for are not this run's.
            let (beside, unheard) = (discover::beside(&files), &mut Problems::default());
            beside.iter().filter_map(|file| read(file, loader, unheard)).flatten().collect()
        });
        Self { scenarios: needs::link(unlinked, problems) }
    }

    /// The scenarios whose name holds any of the texts, or that have one as a tag, and those that
    /// they need. With no text, all.
    pub fn select(&self, filters: &[String]) -> Result<Vec<usize>, Problem> {
        let wanted = |&at: &usize| self.scenarios[at].matches(filters);
        let selected = self.with_needs((0..self.scenarios.len()).filter(wanted));
        match filters.first() {
            _ if !selected.is_empty() => Ok(selected),
            Some(filter) => {
                let help =
                    "a filter is a part of a scenario's name, or a whole tag; letter case counts";
                Err(Problem::error(format!("no scenario matches the filter `{filter}`")).help(help))
            }
            None => Err(Problem::error("there is no scenario to run")
                .help("name a file or folder of scenarios; `referee init` writes some")),
        }
    }

    /// The scenario files that are directly in a folder, besides these.
    pub fn files_in(folder: &Path, besides: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
        let known = besides.map(|path| Found { path, named: false });
        let any = Found { path: folder.join("*"), named: true };
        let beside = discover::beside(&Vec::from_iter(known.chain([any])));
        let holds_scenarios = |file: &Found| {
            let root = Source::read(&file.path).ok().and_then(|source| excerpt::tree_of(&source));
            root.is_some_and(|root| matches!(discover::purpose(&root), Purpose::Scenarios))
        };
        beside.into_iter().filter(holds_scenarios).map(|file| file.path).collect()
    }

    /// The path of each file, as it was given.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let files = self.scenarios.chunk_by(|a, b| std::sync::Arc::ptr_eq(&a.source, &b.source));
        files.map(|same| &*same[0].source.name)
    }

    /// These scenarios and everything that they need, in order.
    pub fn with_needs(&self, scenarios: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut all = BTreeSet::new();
        let mut pending: Vec<usize> = scenarios.into_iter().collect();
        while let Some(at) = pending.pop() {
            if all.insert(at) {
                pending.extend(&self.scenarios[at].needs);
            }
        }
        all.into_iter().collect()
    }
}

fn read(
    file: &Found,
    loader: &mut dyn GameLoader,
    problems: &mut Problems,
) -> Option<Vec<Unlinked>> {
    let source = Source::read(&file.path).map_err(|problem| problems.push(problem)).ok()?;
    let root = tree::parse(&source, problems)?;
    let problem = match (discover::purpose(&root), file.named) {
        (Purpose::Scenarios, _) | (Purpose::Foreign, true) => {
            return scenario_file::read(&mut Reader::new(&source, problems), &root, loader);
        }
        (Purpose::OtherKind, false) => return None,
        (Purpose::OtherKind, true) => {
            Problem::error(format!("{} is not a scenario file", source.name))
                .help("name its folder to run the scenarios beside it")
        }
        (Purpose::Foreign, false) => {
            Problem::warning(format!("{} has no `scenarios`, and is left out", source.name))
        }
    };
    problems.push(problem);
    None
}

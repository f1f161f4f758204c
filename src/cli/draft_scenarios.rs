//! Chooses the scenarios of a draft: those that it takes to catch the mutants of its solution.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::flags::Running;
use super::setting::Setting;
use super::{Refused, mutate, output, save};
use crate::assignment::Assignment;
use crate::draft::SCENARIO_FILE;
use crate::games::Engine;
use crate::model::{Verdict, text};
use crate::yaml::read_bytes;

/// A file that lacks these words may be somebody's own work, and is never replaced.
const MARK: &str = "`referee draft --again` replaces this file";

/// Writes the scenario file of the draft in `dir`, and says what it catches.
pub(super) fn choose(
    dir: &Path,
    game: Arc<Engine>,
    games: Option<usize>,
    running: &Running,
) -> Result<String, Refused> {
    let file = dir.join(SCENARIO_FILE);
    let is_ours = |old: Vec<u8>| memchr::memmem::find(&old, MARK.as_bytes()).is_some();
    if file.exists() && !read_bytes(&file).is_ok_and(is_ours) {
        let title = format!("{} is not as `referee draft` wrote it", file.display());
        return Err(Refused::advising(title, "give it another name, so that it is not lost"));
    }
    game.require_rules()?;
    let setting = &Setting { game, assignment: Assignment::file_in(dir), specs: Vec::new() };
    let operations = &setting.operations(&[]);
    let job = mutate::Job { setting, scenarios: &[], operations, only: &[], games, running };
    let mutated = job.run(None)?;
    let scenarios = Vec::from_iter(mutated.scenarios.iter().map(String::as_str));
    if scenarios.is_empty() {
        let title = "no slip in the solution changes anything that the game file looks at";
        return Err(Refused::advising(title, "give its operations `returns`, or give it `state`"));
    }
    let header = format!(
        "# The expected values are the solution's own, so compare them with your handout.\n\
         # {MARK}. Keep your own scenarios in another.\n"
    );
    fs::write(&file, header).map_err(|error| output::unwritable(&file, &error))?;
    let written = save::add(&file, &setting.game, &scenarios)?;

    let shown = mutated.outcomes.iter().filter(|it| it.verdict == Verdict::Mismatch);
    let caught = shown.clone().filter(|it| it.failure.iter().any(|it| it.scenario.is_some()));
    Ok(format!(
        "{SCENARIO_FILE} has {}. They catch {} of the {} that generated games can tell from the solution.",
        text::count(written, "scenario"),
        caught.count(),
        text::count(shown.count(), "mutant"),
    ))
}

//! An assignment with its scenarios loaded and vetted.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Assignment, Games};
use crate::model::{Points, Visibility, text};
use crate::replay;
use crate::spec::{Scenario, Suite};
use crate::yaml::{Fingerprint, Problem, Problems, real};

pub(crate) struct Scheme {
    pub assignment: Assignment,
    pub suite: Suite,
    /// For each scenario file, by its name in results, the checks that it counts for.
    pub checks_of: HashMap<String, Vec<usize>>,
    games: Games,
}

impl Scheme {
    /// Loads an assignment file, or the one in a folder. `None` after any error.
    pub fn load(path: &Path, problems: &mut Problems) -> Option<Self> {
        Self::load_with(path, Games::default(), problems)
    }

    /// Loads the same assignment by another path. A game file's reference is not built again.
    pub fn reload(self, path: &Path, problems: &mut Problems) -> Option<Self> {
        Self::load_with(path, self.games, problems)
    }

    fn load_with(path: &Path, mut games: Games, problems: &mut Problems) -> Option<Self> {
        let assignment = Assignment::load(path, &mut games, problems)?;
        let paths: Vec<PathBuf> =
            assignment.checks.iter().flat_map(|check| check.kind.scenarios()).cloned().collect();
        let suite = Suite::load(&paths, &mut games, problems);
        if !suite.scenarios.is_empty() {
            replay::prepare(&suite, &[], false, problems);
        }
        let checks_with = |file: &str| {
            let (file, checks) = (real(file), assignment.checks.iter().enumerate());
            let holding = checks.filter(|(_, check)| {
                check.kind.scenarios().iter().any(|path| file.starts_with(real(path)))
            });
            holding.map(|(at, _)| at).collect()
        };
        let checks_of = suite.files().map(|file| (file.to_owned(), checks_with(file))).collect();
        let mut scheme = Self { assignment, suite, checks_of, games };
        scheme.hide_with_their_checks();
        // The scenarios were vetted by the rules alone. They are played with what is accepted.
        for scenario in &mut scheme.suite.scenarios {
            if let Some(game) = scheme.assignment.game.as_ref().filter(|it| **it == scenario.game) {
                scenario.game = Arc::clone(game);
            }
        }
        if !problems.has_error() {
            scheme.look_for_slips(problems);
        }
        problems.tidy();
        (!problems.has_error()).then_some(scheme)
    }

    /// What the assignment file says, but for what only weighs or dates its results.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.assignment.source, |above, key| match above {
            [] => matches!(key, "name" | "deadline" | "score"),
            ["checks"] => {
                matches!(key, "points" | "lose_each" | "deduct" | "note" | "due" | "manual")
            }
            _ => false,
        })
    }

    /// The indexes of the checks that a scenario counts for.
    pub fn checks_for(&self, scenario: &Scenario) -> &[usize] {
        self.checks_of.get(&scenario.source.name).map_or(&[], Vec::as_slice)
    }

    fn hide_with_their_checks(&mut self) {
        for at in 0..self.suite.scenarios.len() {
            let checks = self.checks_for(&self.suite.scenarios[at]).iter();
            let strictest = checks.map(|&check| self.assignment.checks[check].visibility).max();
            let scenario = &mut self.suite.scenarios[at];
            scenario.visibility = scenario.visibility.max(strictest.unwrap_or(Visibility::Visible));
        }
    }

    fn look_for_slips(&self, problems: &mut Problems) {
        let Assignment { source, game, checks, folder, .. } = &self.assignment;
        let scenarios = &self.suite.scenarios;
        if let Some(game) = game
            && let Some(stray) = scenarios.iter().find(|one| one.game != *game)
        {
            let name = &game.vocabulary.name;
            let title = format!("this scenario is not of the assignment's game, {name}");
            let problem = Problem::error(title).help("correct `game` in one of the two files");
            problems.push(problem.at(&stray.source, stray.span));
        }
        for (at, check) in checks.iter().enumerate() {
            let needs_weight = !check.kind.scenarios().is_empty() && check.max() > Points::ZERO;
            let mut own = scenarios.iter().filter(|one| self.checks_for(one).contains(&at));
            if needs_weight && !own.any(|scenario| scenario.points > Points::ZERO) {
                let title = "this check has points, but no scenario with any weight";
                let problem = Problem::error(title).help("give a scenario `points` above 0");
                problems.push(problem.at(source, check.span));
            }
        }
        let unfilled = checks.iter().filter(|it| it.command().is_some_and(|it| it.is_unfilled));
        let names = Vec::from_iter(unfilled.map(|check| format!("`{}`", check.name)));
        if !names.is_empty() {
            // It quotes no line, since that may hold a hidden input.
            let title =
                format!("{}: nothing says yet what to expect of {}", source.name, text::all(names));
            let file = shlex::try_quote(&source.name).unwrap_or_default();
            let help = format!(
                "write `output`, or fill it in with `referee run {file} --bless --submission SOLUTION`"
            );
            problems.push(Problem::error(title).help(help));
        }
        for file in Suite::files_in(folder, self.suite.files().map(PathBuf::from)) {
            let title = format!("{} is in no check, so it counts for nothing", file.display());
            problems.push(Problem::warning(title).help("name it under a check's `scenarios`"));
        }
    }
}

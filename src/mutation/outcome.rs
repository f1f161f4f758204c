//! What became of each mutant, as results.

use super::mutant::Mutant;
use crate::model::{Failure, MutantInfo, Outcome, Verdict, text};
use crate::replay::Halt;
use crate::spec::{Scenario, to_yaml};

const BY_CHANCE: &str = "Whether it shows depends on chance, so no scenario was written. Arrange a position in which it is likely to show, and give the scenario a `repeat`.";

pub(super) enum Fate {
    Caught,
    /// The suite passes it. It fails like this in the chosen scenario with this index, or in a
    /// generated game that does not fail every time.
    Missed(Halt, Option<usize>),
    /// It passes the suite and the generated games.
    Unseen,
    /// No scenario and no game runs its line, so it was not built.
    NeverRun,
}

pub(crate) struct Mutated {
    /// One for each mutant, by source and line. Its file is a path inside the solution.
    pub outcomes: Vec<Outcome>,
    /// Scenarios that close the gaps, as items of a file, by the operation that they end with.
    pub scenarios: Vec<String>,
    /// For each source with code that could not be parsed, the first such place.
    pub unread: Vec<String>,
}

impl Mutated {
    pub(super) fn new(
        paths: &[&str],
        mut fates: Vec<(&Mutant, Fate)>,
        chosen: Vec<Scenario>,
    ) -> Self {
        let texts = Vec::from_iter(chosen.iter().map(to_yaml::scenario));
        fates.sort_by_key(|(mutant, _)| (mutant.source, mutant.line, &mutant.name));
        let outcome = |(mutant, fate): (&Mutant, Fate)| {
            let Mutant { source, line, name, function, slip, .. } = mutant;
            let is_run = !matches!(fate, Fate::NeverRun);
            let mutant = Some(MutantInfo { function: function.clone(), slip: *slip, is_run });
            let ended = |verdict| Outcome {
                mutant,
                ..Outcome::new(paths[*source], *line, name.clone(), verdict)
            };
            match fate {
                Fate::Caught => ended(Verdict::Pass),
                Fate::Missed(halt, at) => {
                    let scenario = at.map(|at| texts[at].clone());
                    let hint = at.is_none().then(|| BY_CHANCE.into());
                    let mut failure = Failure { scenario, hint, ..*halt.failure };
                    failure.finding.line = *line;
                    ended(Verdict::Mismatch).failing(failure)
                }
                Fate::Unseen | Fate::NeverRun => {
                    let reason = if is_run { MutantInfo::UNSEEN } else { MutantInfo::NEVER_RUN };
                    Outcome { reason: Some(reason.into()), ..ended(Verdict::Skipped) }
                }
            }
        };
        let outcomes = fates.into_iter().map(outcome).collect();
        let mut scenarios = Vec::from_iter(chosen.iter().zip(texts));
        scenarios.sort_by_key(|(scenario, _)| {
            let last = scenario.own_steps.last().and_then(|step| step.call());
            let mut operations = scenario.game.vocabulary.operations.iter();
            operations.position(|it| last.is_some_and(|call| call.op == it.name))
        });
        Self {
            outcomes,
            unread: Vec::new(),
            scenarios: scenarios.into_iter().map(|(_, text)| text).collect(),
        }
    }

    /// The counts, as clauses.
    pub fn counts(&self) -> Vec<String> {
        let count = |is_one: &dyn Fn(&Outcome) -> bool| {
            self.outcomes.iter().filter(|it| is_one(it)).count()
        };
        let apart = |is_run| count(&|it| it.set_apart().is_some_and(|it| it.is_run == is_run));
        let (caught, told) =
            (count(&|it| it.verdict == Verdict::Pass), count(&|it| it.set_apart().is_none()));
        let mut counts = vec![format!("{caught} of {} caught", text::count(told, "mutant"))];
        let others =
            [(apart(true), "perhaps equivalent"), (apart(false), "in lines that nothing runs")];
        counts.extend(
            others.iter().filter(|it| it.0 > 0).map(|(n, what)| format!("{n} more {what}")),
        );
        counts
    }
}

//! Plays every mutant against the suite and the generated games.

use std::collections::BTreeSet;
use std::time::Duration;

use super::code::Code;
use super::coverage::{Covered, cover, reaching};
use super::gaps::{self, Gap};
use super::job::{Mutation, Progress};
use super::mutant::Mutant;
use super::outcome::{Fate, Mutated};
use super::rewrite::telling_what_runs;
use super::workshop::Workshop;
use crate::languages;
use crate::model::{Stop, TimeLimit, text};
use crate::replay::{InstanceSlot, in_parallel};
use crate::spec::Scenario;
use crate::subject::Launcher;
use crate::submission::file_name;

/// A mutant hangs if one call takes twice as long as the solution's longest game, and this besides.
const HANG_MARGIN: Duration = Duration::from_millis(100);

/// What playing one mutant has shown.
enum Trial<'a> {
    DoesNotCompile,
    Settled(Fate),
    Gap(Box<Gap<'a>>),
}

impl Mutation<'_> {
    pub fn run(&self) -> Result<Mutated, Stop> {
        let grammar = languages::named(self.language).and_then(|it| it.grammar);
        let Some((grammar, editor)) = grammar.zip(self.solution.build.editor()) else {
            return Err(self.why_not(grammar.is_some()));
        };
        let sources = editor.sources();
        let trees = Code::trees(grammar, &sources)?;
        let code = Code::all(grammar, &sources, &trees);
        let paths = Vec::from_iter(sources.iter().map(|(path, _)| *path));
        let mutants = self.chosen(Mutant::all_of(&code), &paths)?;

        let (games, mut workshop) = (self.generate()?, Workshop::new(&*editor));
        let mut covered = self.cover(&code, &games, &workshop)?;
        let longest = covered.iter().map(|it| it.time).max().unwrap_or_default();
        let limit = Duration::from_millis((longest * 2 + HANG_MARGIN).as_millis() as u64);
        workshop.hurry(TimeLimit(limit));
        let mut games = covered.split_off(self.scenarios.len());
        for all in [&mut covered, &mut games] {
            all.sort_by_key(|it| it.scenario.steps().count() * it.scenario.repeat as usize);
        }

        let try_out = |mutant| self.try_out(mutant, &code, &workshop, [&covered, &games]);
        let trials = self.each("playing mutants", &mutants, try_out)?;
        let (mut fates, mut gaps) = (Vec::new(), Vec::new());
        for (mutant, trial) in mutants.iter().zip(trials) {
            match trial {
                Trial::DoesNotCompile => {}
                Trial::Settled(fate) => fates.push((mutant, fate)),
                Trial::Gap(gap) => gaps.push(*gap),
            }
        }
        let scenarios = gaps::close(self, gaps, &mut fates)?;
        let unread = paths
            .iter()
            .zip(&code)
            .filter_map(|(path, it)| Some(format!("{path}:{}", it.first_unread_line?)));
        Ok(Mutated { unread: unread.collect(), ..Mutated::new(&paths, fates, scenarios) })
    }

    fn why_not(&self, has_grammar: bool) -> Stop {
        let able = languages::ALL.iter().filter(|it| it.grammar.is_some());
        Stop::BadInput(match self.solution.first_fault() {
            Some(why) if has_grammar => format!("the solution cannot be run: {why}"),
            _ => format!(
                "a solution that is handed in as `{}` cannot be mutated, but one in {} can",
                self.language,
                text::either(able.map(|it| format!("`{}`", it.name)))
            ),
        })
    }

    fn chosen(&self, mut mutants: Vec<Mutant>, paths: &[&str]) -> Result<Vec<Mutant>, Stop> {
        let names = |it: &Mutant| [file_name(paths[it.source]).to_owned(), it.function.clone()];
        let known = BTreeSet::from_iter(mutants.iter().flat_map(names).filter(|it| !it.is_empty()));
        if let Some(name) = self.only.iter().find(|name| !known.contains(*name)) {
            let advice = text::suggest(name, &known);
            let what = "the solution has no file or function to mutate that is called";
            return Err(Stop::BadInput(format!("{what} `{}`: {advice}", text::clip(name))));
        }
        mutants
            .retain(|it| self.only.is_empty() || names(it).iter().any(|it| self.only.contains(it)));
        Ok(mutants)
    }

    fn generate(&self) -> Result<Vec<Scenario>, Stop> {
        let search = self.search(self.solution);
        let generate = |number: &usize| Ok(Scenario::judged(self.game, &search.game(*number)?));
        self.each("generating games", &search.numbers(), generate)
    }

    /// What each scenario runs, and then what each game does.
    fn cover<'s>(
        &'s self,
        code: &[Code<'_>],
        games: &'s [Scenario],
        workshop: &Workshop<'_>,
    ) -> Result<Vec<Covered<'s>>, Stop> {
        let telling = workshop.build(telling_what_runs(code))?.ok();
        let telling = telling.as_ref().map(|it| it as &dyn Launcher);
        let all = Vec::from_iter(self.scenarios.iter().copied().chain(games));
        let shares = Vec::from_iter(all.chunks(all.len().div_ceil(self.jobs.get()).max(1)));
        (self.progress)(Progress::Stage("playing the solution", all.len()));
        let progress = || (self.progress)(Progress::PieceDone);
        // Every share is played, so that the first failure is the one that is told.
        let covered = in_parallel(&shares, self.jobs, |share| {
            Ok(cover(share, self.solution, telling, self.seed, &progress))
        })?;
        Ok(covered.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    fn try_out<'a>(
        &self,
        mutant: &'a Mutant,
        code: &[Code<'_>],
        workshop: &Workshop<'_>,
        [suite, games]: [&[Covered<'a>]; 2],
    ) -> Result<Trial<'a>, Stop> {
        let ([suite, rest_of_suite], [mut games, _]) =
            (reaching(suite, mutant), reaching(games, mutant));
        if suite.is_empty() && games.is_empty() {
            return Ok(Trial::Settled(Fate::NeverRun));
        }
        let Ok(launcher) = workshop.build(mutant.edit(code[mutant.source].text))? else {
            return Ok(Trial::DoesNotCompile);
        };
        let mut slot = InstanceSlot::new(&launcher, self.seed);
        if slot.first_failure(suite)?.is_some() {
            return Ok(Trial::Settled(Fate::Caught));
        }
        let Some((at, halt)) = slot.first_failure(games.iter().copied())? else {
            return Ok(Trial::Settled(Fate::Unseen));
        };
        // With chance in the solution, a scenario may run other statements this time.
        if slot.first_failure(rest_of_suite)?.is_some() {
            return Ok(Trial::Settled(Fate::Caught));
        }
        let mut gap = Gap { mutant, launcher: launcher.clone(), games: games.split_off(at), halt };
        gap.prefer_own_operation(&mut slot)?;
        Ok(Trial::Gap(Box::new(gap)))
    }
}

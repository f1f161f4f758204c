//! Plays every mutant against the suite and the generated games, and closes the gaps.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use super::code::Code;
use super::coverage::{Covered, cover, failure};
use super::mutant::Mutant;
use super::outcome::{Fate, Mutated};
use super::workshop::Workshop;
use crate::build::{Built, Edit};
use crate::explore::{self, Search};
use crate::games::{Basis, Engine};
use crate::languages;
use crate::languages::syntax::parse;
use crate::model::{Call, Name, Stop, TimeLimit, Verdict, text};
use crate::replay::{Halt, InstanceSlot, in_parallel};
use crate::spec::Scenario;
use crate::subject::{Hosted, Launcher};
use crate::submission::file_name;

/// A mutant hangs if one call takes twice as long as the solution's longest game, and this besides.
const HANG_MARGIN: Duration = Duration::from_millis(100);
/// How many gaps are tried at once on the scenarios so far. Results must not depend on the jobs.
const GAPS_A_ROUND: usize = 12;

#[derive(Clone, Copy)]
pub(crate) enum Progress {
    /// A stage begins, with what it does and how many pieces it has.
    Stage(&'static str, usize),
    PieceDone,
}

pub(crate) struct Mutation<'a> {
    pub solution: &'a Built,
    /// The key of the solution's language.
    pub language: &'static str,
    pub game: &'a Arc<Engine>,
    /// The suite. With no scenario, every mutant that a generated game shows is a gap.
    pub scenarios: &'a [&'a Scenario],
    /// The names of the only files and functions to mutate. If there are none, all are.
    pub only: &'a [String],
    /// How many games to generate. Without it, as many as the game needs.
    pub games: Option<usize>,
    /// The operations that generated games may call. If there are none, they call all.
    pub operations: &'a [Name],
    pub seed: u64,
    pub jobs: NonZeroUsize,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// A mutant that passes the suite, and fails a generated game.
struct Gap {
    launcher: Hosted,
    calls: Vec<Call>,
    halt: Halt,
}

/// What playing one mutant has shown.
enum Trial {
    DoesNotCompile,
    Settled(Fate),
    Gap(Box<Gap>),
}

fn calls_of(game: &Scenario) -> Vec<Call> {
    game.steps().filter_map(|step| step.call().cloned()).collect()
}

impl Mutation<'_> {
    pub fn run(&self) -> Result<Mutated, Stop> {
        let grammar = languages::named(self.language).and_then(|it| it.grammar);
        let Some((grammar, editor)) = grammar.zip(self.solution.build.editor()?) else {
            return Err(self.why_not(grammar.is_some()));
        };
        let sources = editor.sources();
        let trees = sources.iter().map(|(_, text)| parse((grammar.language)(), text));
        let trees: Option<Vec<_>> = trees.collect();
        let trees =
            trees.ok_or_else(|| Stop::Internal("the solution could not be parsed".into()))?;
        let code = sources.iter().zip(&trees).map(|((_, text), it)| Code::new(grammar, text, it));
        let code = Vec::from_iter(code);
        let paths = Vec::from_iter(sources.iter().map(|(path, _)| *path));
        let mutants = self.chosen(Mutant::all_of(&code), &paths)?;

        let (games, mut workshop) = (self.generate()?, Workshop::new(&*editor)?);
        let mut covered = self.cover(&code, &games, &workshop)?;
        let longest = covered.iter().map(|it| it.time).max().unwrap_or_default();
        let limit = Duration::from_millis((longest * 2 + HANG_MARGIN).as_millis() as u64);
        workshop.hurry(TimeLimit(limit));
        let mut games = covered.split_off(self.scenarios.len());
        for all in [&mut covered, &mut games] {
            all.sort_by_key(|it| it.scenario.steps().count() * it.scenario.repeat as usize);
        }

        let trials = self.each("playing mutants", &mutants, |mutant| {
            if !covered.iter().chain(&games).any(|it| it.reaches(mutant)) {
                return Ok(Trial::Settled(Fate::NeverRun));
            }
            match workshop.build(mutant.edit(code[mutant.source].text))? {
                Some(launcher) => self.try_out(mutant, launcher, &covered, &games),
                None => Ok(Trial::DoesNotCompile),
            }
        })?;
        let (mut fates, mut gaps) = (Vec::new(), Vec::new());
        for (mutant, trial) in mutants.iter().zip(trials) {
            match trial {
                Trial::DoesNotCompile => {}
                Trial::Settled(fate) => fates.push((mutant, fate)),
                Trial::Gap(gap) => gaps.push((mutant, *gap)),
            }
        }
        let scenarios = self.close(gaps, &mut fates)?;
        Ok(Mutated::new(&paths, fates, scenarios))
    }

    fn why_not(&self, has_grammar: bool) -> Stop {
        let Built { build, work, .. } = self.solution;
        let able = languages::ALL.iter().filter(|it| it.grammar.is_some());
        Stop::BadInput(match build.errors().first().or(work.repairs.doubts.first()) {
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

    /// Works on the pieces of one stage.
    fn each<'p, P: Sync, R: Send>(
        &self,
        stage: &'static str,
        pieces: &'p [P],
        work_on: impl Fn(&'p P) -> Result<R, Stop> + Sync,
    ) -> Result<Vec<R>, Stop> {
        (self.progress)(Progress::Stage(stage, pieces.len()));
        in_parallel(pieces, self.jobs, |it| {
            work_on(it).inspect(|_| (self.progress)(Progress::PieceDone))
        })
    }

    /// The games do not go on from the suite's scenarios. Saving more would then change the games,
    /// and an audit might never come to an end.
    fn search<'s>(&'s self, launcher: &'s dyn Launcher) -> Search<'s> {
        let Self { game, games, seed, jobs, .. } = *self;
        let basis = Basis { seed, starts: Vec::new(), operations: self.operations.into() };
        Search { game, launcher, games, basis, jobs, progress: &|| {} }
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
        let (mut texts, mut first) = (Vec::new(), 0);
        for (index, source) in code.iter().enumerate() {
            texts.push((index, source.telling_what_runs(first)));
            first += source.statements.len();
        }
        let telling = workshop.build(Edit { texts, is_in_functions: true })?.ok_or_else(|| {
            Stop::Internal(
                "the solution did not compile with referee's additions; please report this".into(),
            )
        })?;
        let all = Vec::from_iter(self.scenarios.iter().copied().chain(games));
        let shares = Vec::from_iter(all.chunks(all.len().div_ceil(self.jobs.get()).max(1)));
        (self.progress)(Progress::Stage("playing the solution", all.len()));
        let progress = || (self.progress)(Progress::PieceDone);
        let covered = in_parallel(&shares, self.jobs, |share| {
            cover(share, [self.solution, &telling], self.seed, &progress)
        })?;
        Ok(covered.into_iter().flatten().collect())
    }

    fn try_out(
        &self,
        mutant: &Mutant,
        launcher: Hosted,
        suite: &[Covered<'_>],
        games: &[Covered<'_>],
    ) -> Result<Trial, Stop> {
        let mut slot = InstanceSlot::new(&launcher, self.seed);
        let mut first_failed = |among: &[Covered<'_>], reaches: bool| {
            for it in among.iter().filter(|it| it.reaches(mutant) == reaches) {
                if let Some(halt) = failure(&mut slot, it.scenario)? {
                    return Ok(Some((calls_of(it.scenario), halt)));
                }
            }
            Ok::<_, Stop>(None)
        };
        if first_failed(suite, true)?.is_some() {
            return Ok(Trial::Settled(Fate::Caught));
        }
        let Some((calls, halt)) = first_failed(games, true)? else {
            return Ok(Trial::Settled(Fate::Unseen));
        };
        // With chance in the solution, a scenario may run other statements this time.
        if first_failed(suite, false)?.is_some() {
            return Ok(Trial::Settled(Fate::Caught));
        }
        drop(slot);
        Ok(Trial::Gap(Box::new(Gap { launcher, calls, halt })))
    }

    /// Finds few and short scenarios that catch all the gaps, and adds the fate of each.
    fn close<'m>(
        &self,
        mut gaps: Vec<(&'m Mutant, Gap)>,
        fates: &mut Vec<(&'m Mutant, Fate)>,
    ) -> Result<Vec<Scenario>, Stop> {
        // A crash or a hang says little and is slow to shrink, and is often caught by the way.
        gaps.sort_by_key(|(_, Gap { halt, .. })| {
            (halt.verdict().is_slow(), halt.verdict() != Verdict::Mismatch, halt.at.step)
        });
        (self.progress)(Progress::Stage("choosing scenarios", gaps.len()));
        let mut chosen: Vec<Scenario> = Vec::new();
        for round in gaps.chunks(GAPS_A_ROUND) {
            let tried = chosen.len();
            let caught = in_parallel(round, self.jobs, |(_, gap)| self.catch(gap, &chosen, 0))?;
            for ((mutant, gap), caught) in round.iter().zip(caught) {
                let fate = match caught
                    .map_or_else(|| self.catch(gap, &chosen, tried), |it| Ok(Some(it)))?
                {
                    Some(fate) => fate,
                    None => self.add_scenario(mutant, gap, &mut chosen)?,
                };
                fates.push((mutant, fate));
                (self.progress)(Progress::PieceDone);
            }
        }
        Ok(chosen)
    }

    /// The gap with the first of the scenarios that catches it, if one does from `first` on.
    fn catch(&self, gap: &Gap, chosen: &[Scenario], first: usize) -> Result<Option<Fate>, Stop> {
        let mut slot = InstanceSlot::new(&gap.launcher, self.seed);
        for (at, scenario) in chosen.iter().enumerate().skip(first) {
            if let Some(halt) = failure(&mut slot, scenario)? {
                return Ok(Some(Fate::Missed(halt, Some(at))));
            }
        }
        Ok(None)
    }

    fn add_scenario(
        &self,
        mutant: &Mutant,
        gap: &Gap,
        chosen: &mut Vec<Scenario>,
    ) -> Result<Fate, Stop> {
        let search = self.search(&gap.launcher);
        let (halt, scenario) = explore::showing(&search, &gap.calls, &gap.halt, &mutant.function)?;
        let Some(mut scenario) = scenario else { return Ok(Fate::Missed(halt, None)) };
        let is_alike = |it: &&Scenario| {
            it.name
                .strip_prefix(&scenario.name)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(" ("))
        };
        if let alike @ 1.. = chosen.iter().filter(is_alike).count() {
            scenario.name += &format!(" ({})", alike + 1);
        }
        chosen.push(scenario);
        Ok(Fate::Missed(halt, Some(chosen.len() - 1)))
    }
}

//! Looks into the failures of one submission, from the most visible to the most hidden.
//!
//! What is said of a failure rests only on scenarios that are no more hidden than it is, and those
//! share no process with a more hidden one. So nothing of a hidden scenario can show through.

use std::collections::{BTreeSet, HashMap};
use std::num::NonZeroUsize;
use std::sync::Arc;

use super::case::Case;
use super::groups::{self, Evidence, Group};
use super::program::Program;
use super::spectrum::{Passed, Spectrum, trace_failures, trace_passes};
use super::trials::{Found, Trials};
use super::words::Words;
use super::{example, lines};
use crate::build::Built;
use crate::explore::Search;
use crate::games::{Basis, Engine};
use crate::languages;
use crate::model::{Diagnosis, Failure, Name, Outcome, Stop, Verdict, Visibility, Way};
use crate::mutation::{Code, Workshop, telling_what_runs};
use crate::replay::InstanceSlot;
use crate::spec::{Scenario, Suite};
use crate::subject::Hosted;

/// With fewer passing scenarios than this, so many generated games are played too.
const ENOUGH_PASSES: usize = 60;
const GAMES_ADDED: usize = 30;

pub(crate) struct Inquiry<'a> {
    pub built: &'a Built,
    /// The key of the submission's language.
    pub language: &'static str,
    pub game: &'a Arc<Engine>,
    pub suite: &'a Suite,
    pub is_console: bool,
    /// The operations that generated games may call. If there are none, they call all.
    pub operations: &'a [Name],
    pub seed: u64,
    /// Whether to look for the lines, which takes running changed copies of the code.
    pub seeks_lines: bool,
}

/// The submission's code, and what changes it.
struct Bench<'a> {
    program: &'a Program<'a>,
    workshop: Workshop<'a>,
    /// The copy that tells what it runs.
    telling: Hosted,
}

/// What a step gave, or nothing if it could not be done. A guess that fails must cost no mark.
fn or_nothing<T: Default>(step: Result<T, Stop>) -> Result<T, Stop> {
    step.or_else(|stop| if stop == Stop::Interrupted { Err(stop) } else { Ok(T::default()) })
}

impl Inquiry<'_> {
    /// Gives each failure among the outcomes its cause, and the student's words.
    pub fn explain(&self, outcomes: &mut [&mut Outcome]) -> Result<(), Stop> {
        if !outcomes.iter().any(|outcome| is_case(outcome)) {
            return Ok(());
        }
        let grammar = languages::named(self.language).and_then(|it| it.grammar);
        let Some((grammar, editor)) = grammar.zip(self.built.build.editor()) else {
            let is_console = self.is_console;
            let words =
                if is_console { Words::Console(&self.game.vocabulary) } else { Words::Protocol };
            return self.explain_in(&words, None, outcomes);
        };
        let sources = editor.sources();
        let trees = Code::trees(grammar, &sources)?;
        let code = Code::all(grammar, &sources, &trees);
        let program =
            &Program { paths: sources.iter().map(|(path, _)| *path).collect(), code: &code };
        let class = editor.host().hello["class"].as_str().unwrap_or_default();
        let words = Words::of_code(&self.game.vocabulary, program, grammar, class);
        let bench = || {
            let workshop = Workshop::new(&*editor)?;
            let telling = workshop.build(telling_what_runs(&code))?.ok();
            Ok(telling.map(|telling| Bench { program, workshop, telling }))
        };
        let is_wrong = |it: &&mut Outcome| it.symptom().is_some_and(|it| it.way != Way::Unwritten);
        let is_worth_it = self.seeks_lines && outcomes.iter().any(is_wrong);
        let bench = if is_worth_it { or_nothing(bench())? } else { None };
        self.explain_in(&words, bench.as_ref(), outcomes)
    }

    fn explain_in(
        &self,
        words: &Words,
        bench: Option<&Bench>,
        outcomes: &mut [&mut Outcome],
    ) -> Result<(), Stop> {
        let written: HashMap<_, _> =
            self.suite.scenarios.iter().map(|it| ((&*it.source.name, &*it.name), it)).collect();
        let scenario_of =
            |outcome: &Outcome| written.get(&(&*outcome.file, &*outcome.name)).copied();
        let failed = Vec::from_iter((0..outcomes.len()).filter(|&at| is_case(outcomes[at])));
        let game_of = |&at: &usize| {
            let calls = outcomes[at].failure.iter().flat_map(|it| &it.played.calls);
            Scenario::judged(self.game, &Vec::from_iter(calls.map(|(call, _)| call.clone())))
        };
        let games = Vec::from_iter(failed.iter().map(game_of));
        let passing = outcomes.iter().filter(|it| it.verdict == Verdict::Pass && it.void.is_none());
        let mut passing =
            Vec::from_iter(passing.filter_map(|it| Some((it.visibility, scenario_of(it)?))));
        let is_short = bench.is_some()
            && passing.iter().filter(|it| it.0 == Visibility::Visible).count() < ENOUGH_PASSES;
        let added = if is_short { or_nothing(self.generate())? } else { Vec::new() };
        passing.extend(added.iter().map(|game| (Visibility::Visible, game)));

        let (mut cases, mut places, mut passed) = (Vec::new(), Vec::new(), Vec::new());
        let (mut diagnoses, mut earlier) = (Vec::<Diagnosis>::new(), None);
        for stage in BTreeSet::from_iter(failed.iter().map(|&at| outcomes[at].visibility)) {
            for (&at, game) in
                failed.iter().zip(&games).filter(|(at, _)| outcomes[**at].visibility == stage)
            {
                let outcome = &*outcomes[at];
                let case = |failure| {
                    Case::new(scenario_of(outcome).unwrap_or(game), outcome.verdict, failure)
                };
                cases.extend(outcome.failure.as_deref().map(case));
                places.push(at);
            }
            if let Some(bench) = bench {
                let slot = &mut InstanceSlot::new(&bench.telling, self.seed);
                let new = passing.iter().filter(|(own, _)| earlier < Some(*own) && *own <= stage);
                passed.extend(or_nothing(trace_passes(slot, new.map(|(_, it)| *it)))?);
                or_nothing(trace_failures(slot, &mut cases[diagnoses.len()..]))?;
            }
            self.diagnose(
                words,
                bench,
                &Vec::from_iter(&cases),
                &Vec::from_iter(&passed),
                &mut diagnoses,
            )?;
            earlier = Some(stage);
        }
        for (at, diagnosis) in places.into_iter().zip(diagnoses) {
            let Outcome { failure: Some(failure), message, .. } = &mut *outcomes[at] else {
                continue;
            };
            words.tell(failure);
            (*message, failure.diagnosis) = (Some(failure.finding.headline()), Some(diagnosis));
        }
        Ok(())
    }

    fn search(&self) -> Search<'_> {
        let basis =
            Basis { seed: self.seed, starts: Vec::new(), operations: self.operations.into() };
        let (game, launcher, jobs) = (self.game, self.built, NonZeroUsize::MIN);
        Search { game, launcher, games: None, basis, jobs, progress: &|| {} }
    }

    fn generate(&self) -> Result<Vec<Scenario>, Stop> {
        let (search, count) = (self.search(), if self.game.has_rules() { GAMES_ADDED } else { 0 });
        (0..count).map(|number| Ok(Scenario::judged(self.game, &search.game(number)?))).collect()
    }

    /// Adds a diagnosis for each case that has none yet.
    fn diagnose(
        &self,
        words: &Words<'_>,
        bench: Option<&Bench<'_>>,
        cases: &[&Case<'_>],
        passed: &[&Passed<'_>],
        diagnoses: &mut Vec<Diagnosis>,
    ) -> Result<(), Stop> {
        let (spectrum, alike, known) =
            (&Spectrum::of(passed), groups::alike(cases), diagnoses.len());
        let trials = |Bench { program, workshop, .. }: &Bench<'_>| {
            Trials { program, workshop, spectrum, passed, cases, seed: self.seed }.run(&alike)
        };
        let found = &or_nothing(bench.map_or(Ok(Found::default()), trials))?;
        let evidence = Evidence { cases, spectrum, found };
        let search = self.search();
        let slot = &mut search.slot();
        diagnoses.resize(cases.len(), Diagnosis::default());
        for group in evidence.causes(alike) {
            let suspects =
                bench.map(|it| (it.program, lines::suspects(it.program, &evidence, &group)));
            let method =
                suspects.as_ref().and_then(|(program, it)| Some(program.method_at(it.best_guess?)));
            let method = method.filter(|name| !name.is_empty());
            let first = group.iter().copied().min().unwrap_or_default();
            let cause = if first < known { diagnoses[first].cause } else { first };
            for &at in group.iter().filter(|&&at| at >= known) {
                let title = words.title(cases[at].failure, cases[at].verdict, method);
                diagnoses[at] = Diagnosis { cause, title, ..Diagnosis::default() };
            }
            let Some(at) = clearest(cases, &group).filter(|_| first >= known) else { continue };
            let (case, is_code) = (cases[at], matches!(words, Words::Code(_)));
            let shorter =
                or_nothing(example::shortest(case, is_code.then_some((&search, slot))).map(Some))?;
            let mut example: Failure = shorter.map_or_else(|| example::shortest(case, None), Ok)?;
            let verdict = case.failure.first_wrong(case.verdict).0;
            let reproduce = match &example.view {
                Some(view) => Some(
                    view.typed
                        .iter()
                        .take(case.call_number())
                        .flatten()
                        .map(|it| format!("{it}\n"))
                        .collect(),
                ),
                None if is_code => {
                    or_nothing(example::code(&example, verdict, self.game, words, slot))?
                }
                None => None,
            };
            words.tell(&mut example);
            let locations = suspects
                .iter()
                .flat_map(|(program, it)| it.lines.iter().map(|&line| program.location(line)));
            let (title, locations) = (words.title(&example, verdict, method), locations.collect());
            diagnoses[at] =
                Diagnosis { cause, title, locations, reproduce, example: Some(example.into()) };
        }
        Ok(())
    }
}

/// Whether an outcome is a failure in play. One that fails no scenario is a cause by itself.
fn is_case(outcome: &Outcome) -> bool {
    outcome.failure.as_ref().is_some_and(|failure| !failure.played.calls.is_empty())
        && outcome.verdict != Verdict::BuildError
        && outcome.name != Outcome::STALE_GAME
}

/// The case by which a group is best told: one of its commonest kind, and a short one.
fn clearest(cases: &[&Case<'_>], group: &Group) -> Option<usize> {
    let rank = |&at: &usize| {
        let case = cases[at];
        let is_alike = |other: &&usize| cases[**other].symptom == case.symptom;
        let alike = group.iter().filter(is_alike).count();
        let named = group.iter().filter(|&&other| cases[other].mistake() == case.mistake()).count();
        let is_typical = 2 * named >= group.len();
        (!is_typical, std::cmp::Reverse(alike), case.call_number())
    };
    group.iter().copied().min_by_key(rank)
}

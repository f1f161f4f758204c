//! Looks into the failures of one submission, from the most visible to the most hidden.
//!
//! What is said of a failure rests only on scenarios that are no more hidden than it is, and those
//! share no process with a more hidden one. So nothing of a hidden scenario can show through.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::num::NonZeroUsize;
use std::sync::Arc;

use super::case::Case;
use super::example::{self, Writer};
use super::groups::{self, Evidence, Group};
use super::lines;
use super::program::Program;
use super::spectrum::{Passed, Spectrum, trace_failures, trace_passes};
use super::trials::{Found, Trials};
use super::words::{Guess, Names, Words};
use crate::build::Built;
use crate::explore::{self, Search};
use crate::games::Engine;
use crate::languages;
use crate::model::{Diagnosis, Failure, Name, Outcome, Stop, Verdict, View, Visibility, Way};
use crate::mutation::{Code, Workshop, telling_what_runs};
use crate::replay::InstanceSlot;
use crate::spec::{Scenario, Suite};
use crate::subject::Hosted;

/// With fewer passing scenarios than this, so many generated games are played too.
const ENOUGH_PASSES: usize = 60;
const GAMES_ADDED: usize = 30;
/// How many failures of one cause are tried for one that can be written as code.
const EXAMPLES_TRIED: usize = 3;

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
        let words = Words::Code(Names::new(&self.game.vocabulary, program, grammar, class));
        let bench = || {
            let workshop = Workshop::new(&*editor);
            let telling = workshop.build(telling_what_runs(&code))?.ok();
            Ok(telling.map(|telling| Bench { program, workshop, telling }))
        };
        let is_wrong = |it: &&mut Outcome| {
            it.failure.as_ref().is_some_and(|own| own.symptom(it.verdict).way != Way::Unwritten)
        };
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
        let mut passing = Vec::from_iter(
            passing.filter_map(|it| Some((it.visibility, played_once(scenario_of(it)?)))),
        );
        let is_short = bench.is_some()
            && passing.iter().filter(|it| it.0 == Visibility::Visible).count() < ENOUGH_PASSES;
        let added = if is_short { or_nothing(self.generate())? } else { Vec::new() };
        passing.extend(added.into_iter().map(|game| (Visibility::Visible, game)));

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
                passed.extend(or_nothing(trace_passes(slot, new.map(|(_, it)| it)))?);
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

    /// Some of the games that a `fuzz` check plays, which a game file then has at hand.
    fn generate(&self) -> Result<Vec<Scenario>, Stop> {
        let basis = explore::basis(self.game, self.seed, self.operations, &self.suite.scenarios)?;
        let (game, launcher, jobs) = (self.game, self.built, NonZeroUsize::MIN);
        let search = Search { game, launcher, games: None, basis, jobs, progress: &|| {} };
        let count = if self.game.has_rules() { GAMES_ADDED } else { 0 };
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
        let mut writer = match words {
            Words::Code(names) => Some(Writer {
                names,
                game: self.game,
                slot: InstanceSlot::new(self.built, self.seed),
            }),
            _ => None,
        };
        diagnoses.resize(cases.len(), Diagnosis::default());
        for group in evidence.causes(alike) {
            let suspects =
                bench.map(|it| (it.program, lines::suspects(it.program, &evidence, &group)));
            let guess = suspects.as_ref().and_then(|(program, it)| {
                let method = Some(program.method_at(it.blamed?)).filter(|it| !it.is_empty())?;
                Some(Guess { method, is_sure: it.is_confirmed })
            });
            let first = group.iter().copied().min().unwrap_or_default();
            let cause = if first < known { diagnoses[first].cause } else { first };
            for &at in group.iter().filter(|&&at| at >= known) {
                let title = words.title(cases[at].failure, cases[at].verdict, guess);
                let symptom = cases[at].symptom.to_string();
                diagnoses[at] = Diagnosis { cause, symptom, title, ..Diagnosis::default() };
            }
            if first < known {
                continue;
            }
            let (at, mut example, reproduce) = best_example(cases, &group, writer.as_mut())?;
            let verdict = cases[at].failure.first_wrong(cases[at].verdict).0;
            words.tell(&mut example);
            let locations = suspects
                .iter()
                .flat_map(|(program, it)| it.lines.iter().map(|&line| program.location(line)));
            let (title, locations) = (words.title(&example, verdict, guess), locations.collect());
            let (symptom, example) = (cases[at].symptom.to_string(), Some(example.into()));
            diagnoses[at] = Diagnosis { cause, symptom, title, locations, reproduce, example };
        }
        Ok(())
    }
}

fn played_once(scenario: &Scenario) -> Scenario {
    Scenario { repeat: 1, varies: None, ..scenario.clone() }
}

/// Whether an outcome is a failure in play. One that fails no scenario is a cause by itself.
fn is_case(outcome: &Outcome) -> bool {
    outcome.failure.as_ref().is_some_and(|failure| !failure.played.calls.is_empty())
        && outcome.verdict != Verdict::BuildError
        && outcome.name != Outcome::STALE_GAME
}

/// The case by which a group is best told, its example, and what to run or type to see that. It is
/// a short one of the commonest kind, and if possible one that can be written as code.
fn best_example(
    cases: &[&Case<'_>],
    group: &Group,
    writer: Option<&mut Writer<'_>>,
) -> Result<(usize, Failure, Option<String>), Stop> {
    let mut order = group.clone();
    order.sort_by_cached_key(|&at| {
        let case = cases[at];
        let alike = group.iter().filter(|&&other| cases[other].symptom == case.symptom).count();
        let named = group.iter().filter(|&&other| cases[other].mistake() == case.mistake()).count();
        (2 * named < group.len(), Reverse(alike), case.call_number())
    });
    let (at, example) = (order[0], example::of(cases[order[0]]));
    let typed =
        |view: &View| view.typed_in(cases[at].call_number()).map(|it| format!("{it}\n")).collect();
    let mut best = (at, example.view.as_ref().map(typed), example);
    if let Some(writer) = writer {
        let mut seen = HashSet::new();
        order.retain(|&at| seen.insert((&cases[at].symptom, cases[at].topic())));
        for &other in order.iter().take(EXAMPLES_TRIED) {
            match or_nothing(writer.write(cases[other]).map(Some))? {
                Some((example, Some(code))) => return Ok((other, example, Some(code))),
                Some((example, None)) if other == at => best.2 = example,
                _ => {}
            }
        }
    }
    Ok((best.0, best.2, best.1))
}

//! Fills in blank expectations, and corrects those that the reference or a named program fails.
//!
//! It never writes an expectation that another fair outcome would fail. So where the rules have the
//! last word, they say what is written, and a named program must agree with them.

use serde_json::Value;

use super::by_a_program::Implementation;
use super::by_the_rules::{RuledPlay, Ruling, StepResult};
use crate::games::{Choices, FairPlays};
use crate::model::{Difference, Grid, Reply, Side, Stop, Type, Wanted};
use crate::spec::Scenario;
use crate::spec::rewrite::{Correct, Correction, Document, Revision, Written};
use crate::yaml::{Problem, Problems};

/// How often a program must give an answer again, where no rules say whether chance decides it.
/// One toss of a coin in a million would pass.
const REPLAYS: u64 = 20;

const UNFAIR: &str = "correct the program; if the rules are what is wrong, add `overrides_reference: REASON` to the scenario, and empty the expectation";
const UNDECLARED: &str = "correct the program, or the game file";
const FAULT: &str = "correct the program, or choose other scenarios with `--filter`";

pub(crate) struct Blessing<'a> {
    pub filters: &'a [String],
    pub seed: u64,
    /// The program whose answers are taken. Without one, they are the reference's.
    pub implementation: Option<Implementation<'a>>,
}

/// Why a document must stay as it is.
pub(crate) enum Unblessed {
    /// Its new text would not be right when it is read again.
    Unreadable(Problem),
    /// The named program failed, or gave answers that no scenario may expect.
    Failed(Problems),
    Stopped(Stop),
}

impl From<Stop> for Unblessed {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// What the scenarios of one document need.
#[derive(Default)]
struct Survey {
    corrections: Vec<Correction>,
    /// What is wrong or blank, and must be left.
    left: Vec<Problem>,
    /// What the named program did wrong.
    failures: Problems,
}

/// A correction that is made only if every fair outcome meets it.
struct Candidate {
    at: usize,
    right: Correct,
    is_fair: bool,
}

impl Blessing<'_> {
    /// Blesses the scenarios of a document that the filters select.
    pub fn revise(&mut self, document: &Document) -> Result<Revision, Unblessed> {
        let mut survey = self.survey(document)?;
        let mut revision = document.revise(&survey.corrections).map_err(Unblessed::Unreadable)?;
        revision.left.append(&mut survey.left);
        if revision.made.is_empty() {
            return Ok(revision);
        }
        let again = revision.document.revise(&self.survey(&revision.document)?.corrections);
        match again.map_err(Unblessed::Unreadable)?.made.first() {
            None => Ok(revision),
            Some((line, change)) => {
                let why = format!("line {line} would not read back as `{change}`");
                Err(Unblessed::Unreadable(document.unchanged(&why)))
            }
        }
    }

    fn survey(&mut self, document: &Document) -> Result<Survey, Unblessed> {
        // Only a program can fill the blanks of a scenario that overrides the reference.
        let has_answers = |one: &Scenario| {
            one.is_ruled() || (one.void.is_none() && self.implementation.is_some())
        };
        let mut scenarios = Vec::from_iter(&document.scenarios);
        scenarios.retain(|one| has_answers(one) && one.matches(self.filters));
        // The first scenario stands for all in the steps that they share.
        scenarios.sort_by_key(|one| !one.is_ruled());
        let (mut survey, mut setup_is_done) = (Survey::default(), false);
        for scenario in scenarios {
            let first = if setup_is_done { scenario.opening.len() } else { 0 };
            setup_is_done |= !scenario.opening.is_empty();
            self.survey_scenario(document, scenario, first, &mut survey)?;
        }
        if survey.failures.has_error() {
            Err(Unblessed::Failed(survey.failures))
        } else {
            Ok(survey)
        }
    }

    /// Adds what one scenario needs, from its step `first` on.
    fn survey_scenario(
        &mut self,
        document: &Document,
        scenario: &Scenario,
        first: usize,
        survey: &mut Survey,
    ) -> Result<(), Unblessed> {
        let has_rules = scenario.is_ruled() && scenario.game.has_rules();
        let ruled = (has_rules || self.implementation.is_none())
            .then(|| RuledPlay::of(scenario, &mut Choices::reference(self.seed)))
            .transpose()?;
        if let Some(RuledPlay { steps, stuck: Some(why), .. }) = &ruled {
            survey.leave(scenario, steps.len(), why, "correct the step, and bless again");
        }
        let ruled = ruled.as_ref().map(|play| &play.steps[..]);
        let answered = self.answers(scenario, ruled, survey)?;
        let Some(given) = answered.as_deref().or(ruled) else { return Ok(()) };

        // An instructor's own ruling may lie in the steps that every scenario shares.
        let setup_is_ruled = document.scenarios.iter().any(|one| one.overrides_reference.is_some());
        let mut candidates = Vec::new();
        let results = scenario.steps().zip(given).zip(ruled.unwrap_or(given));
        for (at, ((step, given), ruled)) in results.enumerate().skip(first) {
            let Some(written) = document.written(step) else { continue };
            for (right, is_blank) in faults(&written, given, ruled) {
                if !is_blank && !scenario.is_ruled() {
                    let why = "the scenario has `overrides_reference`";
                    survey.leave(scenario, at, why, "empty the expectation, and bless again");
                } else if !is_blank && at < scenario.opening.len() && setup_is_ruled {
                    let why = "a scenario with `overrides_reference` shares this step";
                    survey.leave(scenario, at, why, "correct it by hand");
                } else {
                    candidates.push(Candidate { at, right, is_fair: true });
                }
            }
        }
        self.try_other_outcomes(scenario, has_rules, &mut candidates, survey)?;

        for Candidate { at, right, is_fair } in candidates {
            let objection = match &answered {
                Some(_) if !has_rules => undeclared(scenario, &right, &given[at]),
                Some(_) if is_fair => departure(&right, &given[at]),
                _ => None,
            };
            if let Some(why) = objection {
                survey.fail(scenario, at, &why, if has_rules { UNFAIR } else { UNDECLARED });
                // What it answers from here on may only follow from this.
                break;
            } else if is_fair {
                survey.corrections.push(Correction { step: scenario.span_of(at), right });
            } else {
                let what = match &right {
                    Correct::Answer(..) => "the answer".into(),
                    Correct::Field(field, _) => format!("`{}`", field.name),
                };
                let why = if has_rules {
                    format!("the rules leave {what} to chance or to the program here")
                } else {
                    format!("{what} is not the same on every run of the program")
                };
                let help = "arrange the position, expect something else, or write `one_of`";
                survey.leave(scenario, at, &why, help);
            }
        }
        Ok(())
    }

    /// The named program's results, if there is one. `ruled` are those of the rules.
    fn answers<'s>(
        &mut self,
        scenario: &'s Scenario,
        ruled: Option<&[StepResult<'_>]>,
        survey: &mut Survey,
    ) -> Result<Option<Vec<StepResult<'s>>>, Unblessed> {
        let Some(implementation) = &mut self.implementation else { return Ok(None) };
        let play = implementation.play(scenario, self.seed)?;
        let at = play.steps.len();
        match play.stop {
            None => {}
            // The rules cannot play that step either, which has been said already.
            Some(_) if ruled.is_some_and(|ruled| ruled.len() <= at) => {}
            Some(Stop::Inexpressible(why)) => {
                let help = "bless the rest of the scenario from a program that can play this step";
                survey.leave(scenario, at, &why, help);
            }
            Some(Stop::Unplayable(why)) if ruled.is_none() || has_several_plays(scenario)? => {
                survey.leave(scenario, at, &why, "correct the step, and bless again");
            }
            Some(Stop::Unplayable(why)) => {
                survey.fail(scenario, at, &format!("breaks the rules: {why}"), FAULT);
            }
            Some(fault) => return Err(survey.give_up(scenario, at, &fault)),
        }
        Ok(Some(play.steps))
    }

    /// Holds the candidates to every fair play or, with no rules, to further runs of the program.
    fn try_other_outcomes(
        &mut self,
        scenario: &Scenario,
        has_rules: bool,
        candidates: &mut [Candidate],
        survey: &mut Survey,
    ) -> Result<(), Unblessed> {
        let (mut plays, mut runs) = (FairPlays::new(), 1..=REPLAYS);
        while candidates.iter().any(|it| it.is_fair) {
            let steps = if has_rules {
                let Some(choices) = plays.next_choices() else { break };
                RuledPlay::of(scenario, choices)?.steps
            } else {
                let Some((program, run)) = self.implementation.as_mut().zip(runs.next()) else {
                    break;
                };
                let play = program.play(scenario, self.seed.wrapping_add(run))?;
                if let Some(fault @ Stop::Fault(..)) = &play.stop {
                    return Err(survey.give_up(scenario, play.steps.len(), fault));
                }
                play.steps
            };
            for Candidate { at, right, is_fair } in &mut *candidates {
                *is_fair &= steps.get(*at).is_some_and(|other| widen(right, other));
            }
        }
        Ok(())
    }
}

impl Survey {
    fn leave(&mut self, scenario: &Scenario, at: usize, why: &str, help: &str) {
        let problem = Problem::warning(format!("left alone: {why}")).help(help);
        self.left.push(problem.at(&scenario.source, scenario.span_of(at)));
    }

    fn fail(&mut self, scenario: &Scenario, at: usize, what: &str, help: &str) {
        let problem = Problem::error(format!("the program {what}")).help(help);
        self.failures.push(problem.at(&scenario.source, scenario.span_of(at)));
    }

    /// Ends the survey at a crash or a hang, since each further one could cost a wait.
    fn give_up(&mut self, scenario: &Scenario, at: usize, fault: &Stop) -> Unblessed {
        self.fail(scenario, at, &format!("gives no answer: {fault}"), FAULT);
        Unblessed::Failed(std::mem::take(&mut self.failures))
    }
}

/// Whether the rules leave anything in the scenario to chance or to the program.
fn has_several_plays(scenario: &Scenario) -> Result<bool, Stop> {
    let mut choices = Choices::listed();
    RuledPlay::of(scenario, &mut choices)?;
    Ok(choices.advance())
}

/// The `ruled` version of each expectation that the `given` result fails, and whether it is blank.
fn faults(
    written: &Written<'_>,
    given: &StepResult<'_>,
    ruled: &StepResult<'_>,
) -> Vec<(Correct, bool)> {
    let mut faults = Vec::new();
    if let Some(old) = written.answer
        && let Some((Ruling { reply, .. }, Ruling { wanted, returns, .. })) =
            given.ruling.as_ref().zip(ruled.ruling.as_ref())
        && !old.is_some_and(|old| is_fair(old, wanted, reply, returns))
    {
        faults.push((Correct::Answer(wanted.clone(), Type::clone(returns)), old.is_none()));
    }
    for (field, old) in &written.fields {
        if let Some((got, new)) = given.state.get(&*field.name).zip(ruled.state.get(&*field.name))
            && !old.is_some_and(|old| field.of.matches(old, got))
        {
            let new = keeping_wildcards(&field.of, *old, new);
            faults.push((Correct::Field(field.clone(), new), old.is_none()));
        }
    }
    faults
}

/// How a program's result fails what the rules expect, if it does.
fn departure(right: &Correct, given: &StepResult<'_>) -> Option<String> {
    let difference = match right {
        Correct::Field(field, value) => {
            Difference::in_field(field, value, given.state.get(&*field.name))?
        }
        Correct::Answer(wanted, returns) => {
            let reply = &given.ruling.as_ref()?.reply;
            let expected =
                (!wanted.is_met_by(reply, returns)).then(|| Side::wanted(wanted, returns))?;
            Difference::in_reply(expected, returns, reply)
        }
    };
    Some(format!("breaks the rules: {}", difference.message))
}

/// What is wrong with a program's result, if no scenario of its game could spell it.
fn undeclared(scenario: &Scenario, right: &Correct, given: &StepResult<'_>) -> Option<String> {
    let misfit = |what: &str, of: &Type, value: &Value| {
        (!of.holds(value))
            .then(|| format!("gives {} for {what}, which should be {of}", of.show(value)))
    };
    match right {
        Correct::Field(field, value) => misfit(&format!("`{}`", field.name), &field.of, value),
        Correct::Answer(Wanted::Returns(value), returns) => misfit("the result", returns, value),
        Correct::Answer(..) => {
            let refusal = given.ruling.as_ref()?.reply.answer.as_ref().err()?;
            (!refusal.is_among(&scenario.game.vocabulary.errors))
                .then(|| format!("gives {refusal}, which is not among the game's errors"))
        }
    }
}

/// Whether an expectation passes the reply, and every other result that is wanted.
fn is_fair(old: &Wanted, wanted: &Wanted, reply: &Reply, returns: &Type) -> bool {
    let others = if let Wanted::OneOf(all) = wanted { &all[..] } else { &[] };
    old.is_met_by(reply, returns)
        && others.iter().all(|it| old.is_met_by(&Reply::of(Ok(it.clone())), returns))
}

/// The new value, with `?` in each cell that had one. Those may differ between fair outcomes.
fn keeping_wildcards(of: &Type, old: Option<&Value>, new: &Value) -> Value {
    match (of.core(), old.and_then(Grid::read), Grid::read(new)) {
        (Type::Grid(_), Some(old), Some(new)) => new.with_wildcards_of(&old).into(),
        _ => new.clone(),
    }
}

/// Makes an expectation fair to another outcome too, if more kinds of error are all that it takes.
fn widen(right: &mut Correct, other: &StepResult<'_>) -> bool {
    match (right, other.ruling.as_ref().map(|ruling| &ruling.wanted)) {
        (Correct::Field(field, value), _) => {
            other.state.get(&*field.name).is_some_and(|other| field.of.matches(value, other))
        }
        (Correct::Answer(Wanted::Error(ours), _), Some(Wanted::Error(theirs))) => {
            let more: Vec<_> = theirs.iter().filter(|kind| !ours.contains(kind)).cloned().collect();
            ours.extend(more);
            true
        }
        (Correct::Answer(ours, _), Some(theirs)) if ours.is_error() && theirs.is_error() => {
            *ours = Wanted::AnyError;
            true
        }
        (Correct::Answer(ours, returns), Some(theirs)) => ours.is_same_as(theirs, returns),
        (Correct::Answer(..), None) => false,
    }
}

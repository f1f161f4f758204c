//! Tries a solution out, one step after another, to learn what its outline does not say.

use std::rc::Rc;

use super::argument::{Argument, Positions, Values};
use super::candidates::Candidates;
use super::names::{self, suggests};
use super::operation::{Operation, Outcome, Trial};
use super::play::{self, Game};
use super::probe::Probe;
use super::solution::{Solution, constructors, is_reserved, public_calls};
use super::state::{self, Field};
use super::types::{self, distinct};
use super::{helpers, positions, ranges};
use crate::languages::outline::{Hint, Member, Role};
use crate::model::{NEW, Stop, as_key, text};
use crate::oracle::SOME_TEXTS;
use crate::yaml::emit::in_brackets;

/// How many calls judge one way to fill the arguments.
const SAMPLES: usize = 12;

pub(super) struct Study<'a> {
    pub solution: &'a Solution,
    pub new: Operation<'a>,
    pub ops: Vec<Operation<'a>>,
    /// The calls of `setup`, as a game file writes them.
    pub setup: Vec<String>,
    pub fields: Vec<Field>,
    /// What was left out, and what to do about it.
    pub left_out: Vec<String>,
}

impl<'a> Study<'a> {
    pub fn of(solution: &'a Solution, probe: &mut Probe) -> Result<Self, Stop> {
        let positions = positions::first(solution, probe)?;
        let new = constructor(solution, &positions, probe)?;
        let (ops, setup, fields, left_out) = Default::default();
        let mut study = Self { solution, new, ops, setup, fields, left_out };
        study.add_operations(&positions, probe)?;
        ranges::find(&mut study.ops, solution, probe)?;
        for first in positions.iter().filter(|it| it.helper.is_none()) {
            positions::grow(first, &mut study.ops, solution, probe)?;
        }
        probe.renew_time();
        helpers::wire(&mut study.ops, solution, probe)?;
        let games = study.check(probe)?;
        study.fields = state::fields(&games, &study.ops, solution, probe)?;
        Ok(study)
    }

    fn add_operations(
        &mut self,
        positions: &[Rc<Positions>],
        probe: &mut Probe,
    ) -> Result<(), Stop> {
        let mut members = Vec::from_iter(public_calls(self.solution.main()));
        // The others may need the set-up to have been made.
        members.sort_by_key(|it| !may_set_up(it));
        let (may_have_moves, mut done) = (members.iter().any(|it| !may_set_up(it)), Vec::new());
        for member in members {
            let (mut op, reach) =
                (Operation::new(member, self.solution), self.solution.reach(member));
            let count = member.parameters.iter().take_while(|it| !it.has_default).count();
            let earlier = &Vec::from_iter(self.ops.iter().flat_map(|op| op.args.clone()));
            let candidates =
                Candidates { solution: self.solution, positions, earlier, member, depth: 0 };
            let ways = candidates.ways(&member.parameters[..count]);
            let why = match member.name.as_str() {
                name if !names::is_fit(name) || is_reserved(name) => {
                    "has a name that a game file cannot use. Add it under another, with `method`"
                }
                name if done.contains(&name) => {
                    "has a second form. Add that under another name, with `method`"
                }
                _ if reach.iter().any(|it| it.reads_input) => {
                    "reads input. Add it as an operation, and write scenarios that give it `input`"
                }
                _ if reach.iter().any(|it| it.uses_chance) => {
                    "uses chance. To test it, make the roll or the deal one of its arguments"
                }
                _ if ways.is_empty() => {
                    "takes values that referee cannot make. Add it with a type for each argument, \
                     and a `from` helper that gives the values"
                }
                name => {
                    done.push(name);
                    choose_arguments(&mut op, ways, probe)?;
                    find_out_if_it_changes(&mut op, probe)?;
                    if may_have_moves && may_set_up(member) && op.changes_game {
                        self.set_up_with(&mut op, probe)?;
                    }
                    self.ops.push(op);
                    continue;
                }
            };
            self.left_out.push(format!("`{}` is left out, since it {why}.", member.name));
        }
        Ok(())
    }

    /// Adds the calls of an operation to each game's opening: one for each player if it takes a name.
    fn set_up_with(&mut self, op: &mut Operation<'_>, probe: &mut Probe) -> Result<(), Stop> {
        let takes_name = matches!(op.args[..], [Argument { values: Values::Any("text"), .. }]);
        let accepted = op.trials.iter().find(|it| it.answer().is_some()).map(|it| it.parts.clone());
        let calls = if takes_name {
            SOME_TEXTS[..2].iter().map(|&it| vec![it.into()]).collect()
        } else {
            Vec::from_iter(accepted)
        };
        probe.open()?;
        op.trials.clear();
        for parts in calls {
            let trial = probe.call(op, parts.clone())?;
            if trial.answer().is_some() {
                let args = op.encode(&parts);
                let words = [op.name.to_owned()].into_iter().chain(args.iter().map(types::literal));
                self.setup.push(if takes_name {
                    format!("{} {}", op.name, as_key(&args[0]))
                } else {
                    in_brackets(words)
                });
                probe.opening.push((op.name.into(), args));
                op.is_setup = true;
                op.keep(trial);
            }
        }
        for part in op.parts_mut().filter(|it| matches!(it.values, Values::Range(..))) {
            *part = Argument::new(&part.name, Values::Any("int"), "");
        }
        Ok(())
    }

    /// Plays with the values that the game file will have, and mends or holds back what goes wrong.
    fn check(&mut self, probe: &mut Probe) -> Result<Vec<Game>, Stop> {
        for op in self.ops.iter_mut().filter(|op| !op.is_setup) {
            op.trials.clear();
        }
        probe.renew_time();
        let mut games = Vec::new();
        while !play::are_enough(&games) {
            let opening = self.new.encode(&self.new.draw(&mut probe.choices));
            let usual = std::mem::replace(&mut probe.opening[0].1, opening);
            if probe.ask(NEW, probe.opening[0].1.clone())?.is_none() {
                probe.opening[0].1 = usual;
            }
            let game = play::game(&mut self.ops, probe, &|probe, op| probe.try_out(op))?;
            let by_chance = self.solution.starts_by_chance(self.new.member);
            for at in if by_chance { play::unsteady(&game, &self.ops, probe)? } else { Vec::new() }
            {
                let why = "depends on the chance with which a game starts. To test it, make the \
                           deal or the secret an argument of the constructor";
                self.ops[at].held_back = Some(why.into());
            }
            games.push(game);
        }
        for op in self.ops.iter_mut().filter(|op| op.held_back.is_none()) {
            op.held_back = trouble_with(op);
        }
        Ok(games)
    }
}

fn may_set_up(member: &Member) -> bool {
    let takes_name = matches!(&member.parameters[..], [only] if suggests(&only.name, names::NAME));
    let is_for_a_cell = member.parameters.iter().any(|it| suggests(&it.name, names::NUMBER));
    takes_name || suggests(&member.name, names::SETUP) && !is_for_a_cell
}

/// The constructor that opens games: one that takes a known position, or else the simplest.
fn constructor<'a>(
    solution: &'a Solution,
    positions: &[Rc<Positions>],
    probe: &mut Probe,
) -> Result<Operation<'a>, Stop> {
    let mut all = Vec::from_iter(constructors(solution.main()));
    let takes_position = |member: &Member| {
        let is_one = |hint: &Hint| {
            *hint != Hint::Unknown && positions.iter().any(|it| types::fits(hint, &it.all[0]))
        };
        member.parameters.iter().any(|it| is_one(&it.hint))
    };
    all.sort_by_key(|it| (solution.starts_by_chance(it), !takes_position(it), it.parameters.len()));
    let mut why = "takes values that referee cannot make".to_owned();
    for member in all {
        // An argument that may be left out often takes the place of chance.
        let by_chance = solution.starts_by_chance(member);
        let count = member.parameters.iter().take_while(|it| by_chance || !it.has_default).count();
        let ways = Candidates { solution, positions, earlier: &[], member, depth: 0 }
            .ways(&member.parameters[..count]);
        let mut new = Operation::new(member, solution);
        choose_arguments(&mut new, ways, probe)?;
        if let Some(trial) = new.trials.iter().find(|it| it.answer().is_some()) {
            probe.opening = vec![(NEW.into(), new.encode(&trial.parts))];
            return Ok(new);
        }
        why = new.trials.first().map_or(why, failure);
    }
    let name = &solution.main().name;
    Err(Stop::BadInput(format!(
        "no game can be started: loading or making `{name}` {why}. Mend that, or write the game \
         file yourself, with `args` and a `default` for `new`"
    )))
}

/// Completes a sentence about a call that has no answer.
fn failure(trial: &Trial) -> String {
    match &trial.outcome {
        Outcome::TimedOut => "does not finish in time".into(),
        Outcome::Failed(why) => format!("fails with {}", text::clip(why)),
        _ => "refuses every value that was tried".into(),
    }
}

/// Takes the first way to fill the arguments that gets answers and no accident, or else the best.
fn choose_arguments(
    op: &mut Operation<'_>,
    ways: Vec<Vec<Argument>>,
    probe: &mut Probe,
) -> Result<(), Stop> {
    let (mut best, is_settled) = (None, ways.len() == 1);
    for way in ways {
        op.args = way;
        let mut trials = Vec::new();
        let count = if is_settled && op.name != NEW && op.picks() { 0 } else { SAMPLES };
        for at in 0..count {
            if at % 4 == 0 && op.member.role != Role::Function {
                probe.open()?;
            }
            trials.extend(probe.try_out(op)?);
            if trials.last().is_some_and(|it| it.outcome == Outcome::TimedOut) {
                break;
            }
        }
        // To answer anything with `false` is how some solutions refuse.
        let answered = trials
            .iter()
            .filter(|it| it.answer().is_some_and(|answer| it.changed_game || *answer != false));
        let failed = trials.iter().filter(|it| matches!(it.outcome, Outcome::Failed(_)));
        let (answered, failed) = (answered.count(), failed.count());
        let score = (answered > 0, SAMPLES - failed);
        if best.as_ref().is_none_or(|(best, _, _)| score > *best) {
            best = Some((score, op.args.clone(), trials));
        }
        if answered > 0 && failed == 0 {
            break;
        }
    }
    if let Some((_, args, trials)) = best {
        op.args = args;
        for trial in trials {
            op.keep(trial);
        }
    }
    Ok(())
}

/// Fields that hold objects hide their changes. A method then gives itself away by returning and
/// printing nothing, or by answering the same call in two ways.
fn find_out_if_it_changes(op: &mut Operation<'_>, probe: &mut Probe) -> Result<(), Stop> {
    if op.changes_game || op.member.role != Role::Method || op.picks() {
        return Ok(());
    }
    op.changes_game =
        op.member.returns == Hint::Null && op.trials.iter().all(|it| it.printed.is_empty());
    for at in 0..4 {
        probe.open()?;
        let accepted = op.trials.iter().filter(|it| it.answer().is_some()).nth(at);
        let parts = accepted.map_or_else(|| op.draw(&mut probe.choices), |it| it.parts.clone());
        let trials =
            (0..10).map(|_| probe.call(op, parts.clone())).collect::<Result<Vec<_>, _>>()?;
        let plain = trials.iter().filter(|it| it.outcome != Outcome::TimedOut);
        let plain = plain.filter(|it| it.answer().is_none_or(|it| it["@"] != "object"));
        op.changes_game |= distinct(plain.map(|it| (&it.outcome, &it.printed))).len() > 1;
    }
    Ok(())
}

/// Why an operation cannot be tested as it is. An accident needs only a wider type, where there is one.
fn trouble_with(op: &mut Operation<'_>) -> Option<String> {
    let has_answers =
        op.trials.iter().any(|it| matches!(it.outcome, Outcome::Answered(_) | Outcome::Said(_)));
    let accident =
        op.trials.iter().find(|it| matches!(it.outcome, Outcome::Failed(_) | Outcome::TimedOut));
    if op.picks() && op.any_of.is_none() {
        let why = "seems to pick one answer of several that may be fair. Write a helper that lists \
                   them all, and name it under `any_of`";
        return Some(why.into());
    } else if !has_answers {
        let what = accident.or(op.trials.first()).map_or("does not finish in time".into(), failure);
        return Some(format!(
            "never answered: it {what}. Correct its types, or give the game a `setup`"
        ));
    }
    let accident = accident.filter(|it| it.outcome != Outcome::TimedOut || !op.picks());
    let what = accident.filter(|_| !op.args.iter().any(Argument::is_made_up)).map(failure)?;
    let lowest = |it: &&mut Argument| {
        if let Values::Range(low, _) = it.values { low.abs() } else { i64::MAX }
    };
    match op.parts_mut().min_by_key(lowest) {
        Some(part @ Argument { values: Values::Range(..), .. }) => {
            part.values = Values::Any("int");
            part.guess =
                "the solution fails on some calls in its range, and with `int` those are left out";
            None
        }
        _ => Some(format!(
            "sometimes {what}. Name a helper under `only_when` that says when it may be called"
        )),
    }
}

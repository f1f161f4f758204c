//! Writes a game for rules that it does not know, by trying calls on the reference.
//!
//! Most tries are refused and left out, so that a game is mostly moves and can reach its end.

use std::sync::Arc;

use super::answers::Oracle;
use super::draw::{pick, shuffle};
use super::features::Change;
use super::probe::{Probe, Tried};
use super::{Domain, Rule, Rules, SetupStep};
use crate::games::{Answer, Choices};
use crate::model::{Call, NEW, Stop, text};

/// The most moves of each kind in a game.
const MAX_GAME_LEN: usize = 200;
/// The most lists of arguments that are all tried for an operation. More are sampled.
const MAX_LISTED: usize = 4096;
const SAMPLES: usize = 300;
/// How often an operation is accepted and changes nothing before it is taken for a getter.
const MAX_IDLE_TRIES: usize = 2;
/// How many random openings are tried for one that has a meaning.
const OPENINGS: usize = 30;
/// An operation with a time limit of its own is slow, so it gets one turn in this many.
const TURNS_A_SLOW_CALL: usize = 8;

pub(super) struct Writer<'a> {
    pub oracle: &'a Arc<Oracle>,
    pub rules: &'a Rules,
    pub probe: Probe<'a>,
    pub choices: &'a mut Choices,
    /// The kind of move whose turn it is.
    turn: usize,
    /// How many calls there were once the game had last changed.
    last_change: usize,
    /// What each call that was added has done, if that is wanted.
    pub changes: Option<Vec<Change>>,
}

impl<'a> Writer<'a> {
    pub fn new(oracle: &'a Arc<Oracle>, choices: &'a mut Choices) -> Self {
        let (rules, probe) = (&oracle.rules, Probe::new(oracle));
        Self { oracle, rules, probe, choices, turn: 0, last_change: 0, changes: None }
    }

    /// The most calls that change a game.
    pub fn longest(&self) -> usize {
        MAX_GAME_LEN * self.rules.moves.len().max(1)
    }

    /// Takes these calls as the game so far, without as many of the last ones as `back` says.
    pub fn go_to(&mut self, calls: &[Call], back: usize) -> Result<(), Stop> {
        let opening = calls.len().min(1 + self.rules.setup.len());
        let calls = &calls[..calls.len().saturating_sub(back).max(opening)];
        (self.turn, self.last_change) = (0, calls.len());
        calls[opening..].iter().for_each(|call| self.pass_turn(call));
        self.probe.go_to(calls)
    }

    fn pass_turn(&mut self, call: &Call) {
        if let Some(kind) = self.rules.moves.iter().position(|kind| *kind == call.op) {
            self.turn = (kind + 1) % self.rules.moves.len();
        }
    }

    /// Whether a call changed the game. With no state fields, every accepted move has.
    fn is_change(&self, tried: &Tried) -> bool {
        let is_move = self.rules.is_move(&tried.call.op) && !tried.answer.is_refusal();
        tried.state.is_some() || is_move && self.oracle.vocabulary.fields.is_empty()
    }

    fn keep(&mut self, tried: Tried) {
        if self.is_change(&tried) || tried.call.is_new() {
            self.last_change = self.probe.calls.len() + 1;
        }
        if !tried.answer.is_refusal() {
            self.pass_turn(&tried.call);
        }
        if let Some(changes) = &mut self.changes {
            let (call, answer, before) =
                (tried.call.clone(), tried.answer.clone(), &self.probe.state);
            let after = tried.state.as_ref().unwrap_or(before).clone();
            changes.push(Change { call, answer, before: before.clone(), after });
        }
        self.probe.keep(tried);
    }

    /// Starts afresh with a `new` that is just out of range, if the reference refuses that.
    pub fn open_wrongly(&mut self) -> Result<bool, Stop> {
        self.go_to(&[], 0)?;
        if let Some(rule) = self.rules.of(NEW) {
            self.poke(rule, true)?;
        }
        Ok(!self.probe.calls.is_empty())
    }

    /// Starts afresh with `new` and the set-up, and says whether there is a game after them.
    pub fn open(&mut self, is_default: bool) -> Result<bool, Stop> {
        self.go_to(&[], 0)?;
        let default = self.oracle.vocabulary.opening();
        let mut openings = match (&self.rules.opening, self.rules.of(NEW)) {
            (Some(given), _) => vec![given.clone()],
            (None, Some(rule)) if !rule.domains.is_empty() => {
                (0..OPENINGS).map(|_| rule.draw(self.choices)).collect()
            }
            _ => Vec::new(),
        };
        if self.rules.opening.is_none() {
            openings.insert(if is_default { 0 } else { openings.len() }, default);
        }
        let mut tries = openings.into_iter().map(|call| self.probe.attempt(call));
        let Some(tried) = tries.find_map(Result::transpose).transpose()? else {
            return Err(
                self.cannot_open("the reference has no answer to any `new`; give it a `default`")
            );
        };
        let has_game = !tried.answer.is_refusal();
        self.keep(tried);
        for step in self.rules.setup.iter().filter(|_| has_game) {
            self.set_up(step)?;
        }
        self.turn = 0;
        Ok(has_game)
    }

    fn set_up(&mut self, step: &SetupStep) -> Result<(), Stop> {
        let calls = match step {
            SetupStep::Fixed(call) => vec![call.clone()],
            SetupStep::Drawn(op) => {
                self.rules.of(op).map(|it| self.candidates(it)).unwrap_or_default()
            }
        };
        for call in calls {
            if let Some(tried) = self.probe.attempt(call)?.filter(|it| !it.answer.is_refusal()) {
                self.keep(tried);
                return Ok(());
            }
        }
        let so_far =
            Vec::from_iter(self.probe.calls.iter().map(|it| self.oracle.vocabulary.describe(it)))
                .join("; ");
        Err(self.cannot_open(&format!(
            "after `{}`, the reference does not accept the `{}` of `setup`",
            text::clip(&so_far),
            step.op()
        )))
    }

    fn cannot_open(&self, why: &str) -> Stop {
        Stop::BadInput(format!("no game of {} can be generated: {why}", self.oracle.origin.name))
    }

    /// The operations that may be called now, in a fresh order. One of them at most is a move.
    fn callable(&mut self) -> Vec<&'a Rule> {
        let due = self.rules.moves.get(self.turn);
        let is_callable = |op: &str| {
            !self.rules.only_opens(op)
                && (!self.rules.is_move(op) || due.is_some_and(|it| it == op))
        };
        let mut all = Vec::from_iter(self.rules.operations.iter().filter(|it| is_callable(&it.op)));
        shuffle(&mut all, self.choices);
        all
    }

    pub fn is_slow(&self, rule: &Rule) -> bool {
        self.oracle.vocabulary.operation(&rule.op).is_some_and(|it| it.timeout.is_some())
    }

    /// Tries a call whether or not it is legal. One out of range counts only if it is refused with
    /// a declared error: anything else is an accident of the reference.
    pub fn attempt(&mut self, rule: &Rule, call: Call) -> Result<Option<Tried>, Stop> {
        let is_covered = rule.covers(&call);
        let tried = self.probe.attempt(call)?;
        if !is_covered && tried.as_ref().is_some_and(|it| !it.answer.is_refusal()) {
            self.probe.undo();
            return Ok(None);
        }
        Ok(tried)
    }

    /// Adds a random call of an operation, if it has a meaning.
    fn poke(&mut self, rule: &Rule, is_beyond: bool) -> Result<(), Stop> {
        // A slow function has games of its own, in which no call comes twice.
        let has_own_games = || self.oracle.functions().iter().any(|it| it.op == rule.op);
        if self.is_slow(rule) && (has_own_games() || self.choices.chance(TURNS_A_SLOW_CALL) > 0) {
            return Ok(());
        }
        let call =
            if is_beyond { rule.draw_beyond(self.choices) } else { Some(rule.draw(self.choices)) };
        if let Some(tried) = call.map(|call| self.attempt(rule, call)).transpose()?.flatten() {
            self.keep(tried);
        }
        Ok(())
    }

    /// Adds a random call of any operation, which is out of range one time in three.
    pub fn poke_any(&mut self) -> Result<(), Stop> {
        let (callable, is_beyond) = (self.callable(), self.choices.chance(3) == 0);
        pick(&callable, self.choices).map_or(Ok(()), |rule| self.poke(rule, is_beyond))
    }

    /// Calls every operation twice, and as often out of range.
    pub fn poke_all(&mut self) -> Result<(), Stop> {
        for _ in 0..2 {
            for rule in self.callable() {
                self.poke(rule, true)?;
                self.poke(rule, false)?;
            }
        }
        Ok(())
    }

    /// Ends a game with calls of every operation.
    pub fn close(&mut self) -> Result<(), Stop> {
        self.poke_all()?;
        let (mut calls, last_change) = (self.probe.calls.clone(), self.last_change);
        let goes_on =
            if self.rules.moves.is_empty() { self.make_other_change()? } else { self.make_move()? };
        if !goes_on {
            // After the end, a call out of range breaks two rules, and either error would be fair.
            let late = calls.split_off(last_change);
            calls.extend(late.into_iter().filter(|call| self.rules.cover(call)));
        }
        self.probe.calls = calls;
        self.probe.undo();
        Ok(())
    }

    /// What the operations without arguments answer here. If they `are_kept`, those that change
    /// nothing are added to the game.
    pub fn ask_getters(&mut self, are_kept: bool) -> Result<Vec<(Call, Answer)>, Stop> {
        let mut said = Vec::new();
        for rule in self.rules.operations.iter().filter(|rule| rule.domains.is_empty()) {
            if self.rules.only_opens(&rule.op) || self.rules.is_move(&rule.op) || self.is_slow(rule)
            {
                continue;
            }
            let Some(tried) = self.probe.attempt(Call::new(rule.op.clone(), []))? else { continue };
            said.push((tried.call.clone(), tried.answer.clone()));
            if are_kept && tried.state.is_none() {
                self.keep(tried);
            }
        }
        Ok(said)
    }

    fn candidates(&mut self, rule: &Rule) -> Vec<Call> {
        let mut all: Vec<Call> = match Domain::product(&rule.domains, MAX_LISTED) {
            Some(listed) => {
                listed.into_iter().map(|args| Call::new(rule.op.clone(), args)).collect()
            }
            None => (0..SAMPLES).map(|_| rule.draw(self.choices)).collect(),
        };
        shuffle(&mut all, self.choices);
        all
    }

    /// Adds a move, if there is one that changes the game. A kind of move that has none loses its turn.
    pub fn make_move(&mut self) -> Result<bool, Stop> {
        let kinds = &self.rules.moves;
        for _ in kinds {
            let Some(rule) = self.rules.of(&kinds[self.turn]) else { continue };
            let idle = match self.change_by(rule)? {
                Ok(()) => return Ok(true),
                Err(idle) => idle.filter(|_| kinds.len() > 1),
            };
            // No field may show what this kind does, and yet the next may need it to have been made.
            match idle.map(|call| self.probe.attempt(call)).transpose()?.flatten() {
                Some(tried) if !tried.answer.is_refusal() => self.keep(tried),
                _ => self.turn = (self.turn + 1) % kinds.len(),
            }
        }
        Ok(false)
    }

    /// Adds a call that changes the game and is no move, such as a pass, if there is one.
    pub fn make_other_change(&mut self) -> Result<bool, Stop> {
        for rule in self.callable() {
            let is_worth_trying = !self.is_slow(rule) || self.rules.moves.is_empty();
            if is_worth_trying && !self.rules.is_move(&rule.op) && self.change_by(rule)?.is_ok() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Adds a call of this operation that changes the game. Failing that, it gives one that is
    /// accepted and changes nothing, if it met one.
    fn change_by(&mut self, rule: &Rule) -> Result<Result<(), Option<Call>>, Stop> {
        // A move may say by its result, and not by an error, that it was illegal.
        let may_be_getter = !self.rules.is_move(&rule.op) && !self.rules.moves.is_empty();
        let mut idle = Vec::new();
        for call in self.candidates(rule) {
            let tried = self.probe.attempt(call)?;
            let Some(tried) = tried.filter(|it| !it.answer.is_refusal()) else { continue };
            if self.is_change(&tried) {
                self.keep(tried);
                return Ok(Ok(()));
            }
            if self.rules.moves.len() > 1 && !may_be_getter {
                self.probe.undo();
            }
            idle.push(tried.call);
            if may_be_getter && idle.len() == MAX_IDLE_TRIES {
                break;
            }
        }
        Ok(Err(idle.pop()))
    }
}

//! Writes games for rules that it does not know, by trying calls on the reference.
//!
//! Most tries are refused and left out, so that a game is mostly moves and can reach its end.

use std::sync::Arc;

use serde_json::Value;

use super::Rule;
use super::answers::{Instance, Oracle};
use super::domain::shuffle;
use super::position::OraclePosition;
use crate::games::{Answer, Choices, Engine, Generator, Position};
use crate::model::{Call, NEW, State, Stop};

/// Enough games for the faults of ordinary play. Each costs many calls of the reference.
const GAMES: usize = 100;
const MAX_GAME_LEN: usize = 200;
/// The most lists of arguments that are all tried for an operation. More are sampled.
const MAX_LISTED: usize = 4096;
const SAMPLES: usize = 300;
/// How often an operation is accepted and changes nothing before it is taken for a getter.
const MAX_IDLE_TRIES: usize = 2;
const MAX_GAMES_KEPT: usize = 2000;

impl Oracle {
    /// The game whose rule book this is.
    pub fn engine(self: &Arc<Self>) -> Arc<Engine> {
        let [searched, played] = [self; 2].map(Arc::clone);
        let games = move |number, choices: &mut Choices| generate(&searched, number, choices);
        Arc::new(Engine {
            vocabulary: Arc::clone(&self.vocabulary),
            generator: Generator::new(GAMES, Arc::new(games)),
            mistakes: Vec::new(),
            origin: Some(self.origin.clone()),
            start: Arc::new(move || Box::new(OraclePosition::new(&played))),
        })
    }
}

fn generate(oracle: &Arc<Oracle>, number: usize, choices: &mut Choices) -> Result<Vec<Call>, Stop> {
    oracle.require_reference()?;
    let seed = choices.chance(usize::MAX) as u64;
    if let Some(calls) = oracle.memory().games.get(&(number, seed)) {
        return Ok(calls.clone());
    }
    let at_opening = |stop| oracle.record_fault(stop, &[], &oracle.vocabulary.opening());
    let mut pair = oracle.borrow().map_err(at_opening)?;
    pair.at = None;
    let (instance, state) = (&mut pair.first, State::new());
    let mut search = GameSearch { oracle, instance, choices, calls: Vec::new(), state };
    search.write(number)?;
    let mut calls = search.calls;
    oracle.give_back(pair);

    // A try that was left out may have had an effect, so the game counts only as it plays alone.
    let mut position = OraclePosition::new(oracle);
    for (at, call) in calls.iter().enumerate() {
        let is_covered = oracle.rule(call).is_some_and(|rule| rule.covers(call));
        match position.play(call, choices) {
            Ok(answer) if is_covered || answer.is_refusal() => continue,
            Ok(_) | Err(Stop::Unplayable(_)) => calls.truncate(at.max(1)),
            Err(stop) => return Err(stop),
        }
        break;
    }
    let games = &mut oracle.memory().games;
    if games.len() < MAX_GAMES_KEPT {
        games.insert((number, seed), calls.clone());
    }
    Ok(calls)
}

struct GameSearch<'a> {
    oracle: &'a Oracle,
    instance: &'a mut Instance,
    choices: &'a mut Choices,
    calls: Vec<Call>,
    state: State,
}

impl<'a> GameSearch<'a> {
    /// Writes a game of one of four themes: long and quiet, long and noisy, a middle, an opening.
    fn write(&mut self, number: usize) -> Result<(), Stop> {
        if !self.open(number)? {
            return Ok(());
        }
        let (length, noise) = match number % 4 {
            0 => (MAX_GAME_LEN, 0),
            1 => (MAX_GAME_LEN, 3),
            2 => (self.choices.chance(30), 5),
            _ => (self.choices.chance(3), 8),
        };
        let mut is_over = false;
        for _ in 0..length {
            let rules = self.rules();
            if let Some(rule) = rules.first()
                && self.choices.chance(10) < noise
            {
                let is_beyond = self.choices.chance(3) == 0;
                self.poke(rule, is_beyond)?;
            }
            is_over = !self.advance(noise == 0)?;
            if is_over {
                break;
            }
        }
        for rule in [self.rules(), self.rules()].concat() {
            // After the end, a call out of range would break two rules, and either error is fair.
            if !is_over && length < MAX_GAME_LEN {
                self.poke(rule, true)?;
            }
            self.poke(rule, false)?;
        }
        Ok(())
    }

    /// The rules of all operations but `new`, in a fresh order.
    fn rules(&mut self) -> Vec<&'a Rule> {
        let mut rules: Vec<_> = self.oracle.rules.iter().filter(|rule| rule.op != NEW).collect();
        shuffle(&mut rules, self.choices);
        rules
    }

    /// The reference's answer, or `None` where the rules leave the call undefined.
    fn attempt(&mut self, call: &Call) -> Result<Option<Answer>, Stop> {
        let begun = if call.is_new() { self.instance.begin(0) } else { Ok(()) };
        match begun.and_then(|()| self.oracle.answer(self.instance, call)) {
            Ok(answer) => Ok(Some(answer)),
            Err(Stop::Unplayable(_)) => Ok(None),
            Err(stop) => Err(self.oracle.record_fault(stop, &self.calls, call)),
        }
    }

    /// Whether the state has changed since the last look.
    fn look(&mut self, call: &Call) -> Result<bool, Stop> {
        let state = self.oracle.state(self.instance);
        let state = state.map_err(|stop| self.oracle.record_fault(stop, &self.calls, call))?;
        Ok(std::mem::replace(&mut self.state, state) != self.state)
    }

    fn drawn(&mut self, rule: &Rule) -> Call {
        let args: Vec<_> = rule.domains.iter().map(|it| it.draw(self.choices)).collect();
        Call::new(rule.op.clone(), args)
    }

    /// A call with one argument just out of range.
    fn beyond(&mut self, rule: &Rule) -> Option<Call> {
        let (mut call, at) = (self.drawn(rule), self.choices.chance(rule.domains.len()));
        *call.args.get_mut(at)? = rule.domains.get(at)?.beyond(self.choices)?;
        Some(call)
    }

    /// Adds a `new`, and says whether there is a game after it.
    fn open(&mut self, number: usize) -> Result<bool, Stop> {
        let opening = self.oracle.vocabulary.opening();
        let Some(rule) = self.oracle.rule(&opening) else { return Ok(false) };
        if number % 16 == 7
            && let Some(call) = self.beyond(rule)
            && self.attempt(&call)?.is_some_and(|answer| answer.is_refusal())
        {
            self.calls.push(call);
            return Ok(false);
        }
        let call = if number == 0 { opening } else { self.drawn(rule) };
        let has_game = self.attempt(&call)?.is_some_and(|answer| !answer.is_refusal());
        if has_game {
            self.look(&call)?;
        }
        self.calls.push(call);
        Ok(has_game)
    }

    /// Adds a call whether or not it is legal. One out of range counts only if it is refused with
    /// a declared error: anything else is an accident of the reference.
    fn poke(&mut self, rule: &Rule, is_beyond: bool) -> Result<(), Stop> {
        let call = if is_beyond { self.beyond(rule) } else { Some(self.drawn(rule)) };
        let Some(call) = call else { return Ok(()) };
        if self.attempt(&call)?.is_some_and(|answer| !is_beyond || answer.is_refusal()) {
            self.look(&call)?;
            self.calls.push(call);
            return Ok(());
        }
        for call in std::mem::take(&mut self.calls) {
            self.attempt(&call)?;
            self.calls.push(call);
        }
        Ok(())
    }

    fn candidates(&mut self, rule: &Rule) -> Vec<Vec<Value>> {
        let listed = rule.domains.iter().try_fold(vec![Vec::new()], |so_far, domain| {
            let values = domain.all(MAX_LISTED / so_far.len())?;
            let longer = |args: &Vec<Value>| -> Vec<Vec<Value>> {
                values.iter().map(|value| args.iter().chain([value]).cloned().collect()).collect()
            };
            Some(so_far.iter().flat_map(longer).collect())
        });
        let mut all: Vec<Vec<Value>> =
            listed.unwrap_or_else(|| (0..SAMPLES).map(|_| self.drawn(rule).args).collect());
        shuffle(&mut all, self.choices);
        all
    }

    /// Adds a call that changes the state, and a move if there is one. False once none does.
    fn advance(&mut self, only_moves_first: bool) -> Result<bool, Stop> {
        let mut rules = self.rules();
        let has_move = rules.iter().any(|rule| rule.is_move);
        if only_moves_first || self.choices.chance(8) > 0 {
            rules.sort_by_key(|rule| !rule.is_move);
        }
        for rule in rules {
            let mut idle = 0;
            for args in self.candidates(rule) {
                let call = Call::new(rule.op.clone(), args);
                if self.attempt(&call)?.is_none_or(|answer| answer.is_refusal()) {
                    continue;
                }
                if self.look(&call)? {
                    self.calls.push(call);
                    return Ok(true);
                }
                // A move may say by its result, and not by an error, that it was illegal.
                idle += usize::from(has_move && !rule.is_move);
                if idle == MAX_IDLE_TRIES {
                    break;
                }
            }
        }
        Ok(false)
    }
}

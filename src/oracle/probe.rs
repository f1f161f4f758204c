//! One copy of the reference, on which calls are tried while a game is written.

use std::sync::Arc;

use super::answers::{InstancePair, Oracle};
use super::fault::is_hang;
use super::ruling::{Judge, Trouble};
use crate::games::Answer;
use crate::model::{Call, State, Stop, text};

/// How many made-up calls of an operation may go unanswered, if none is ever answered.
const MAX_UNANSWERED: usize = 60;
/// How many may hang, even if others are answered.
const MAX_HANGS: usize = 3;
/// How many calls that are sent ahead cost as much as one that is waited for.
const CALLS_A_COST: usize = 8;

/// A call that has an answer, and is not yet part of the game.
pub(super) struct Tried {
    pub call: Call,
    pub answer: Answer,
    /// The state afterwards, if the call changed it.
    pub state: Option<State>,
}

pub(super) struct Probe<'a> {
    oracle: &'a Arc<Oracle>,
    pair: Option<InstancePair>,
    /// The game so far.
    pub calls: Vec<Call>,
    pub state: State,
    /// Whether the instance is in the position that these calls lead to.
    is_in_step: bool,
    /// How many calls it has been given since it was put in step that are not part of the game.
    left_out: usize,
    /// About how many times the reference has been waited for.
    pub cost: usize,
}

impl Drop for Probe<'_> {
    fn drop(&mut self) {
        self.oracle.give_back(self.pair.take());
    }
}

impl<'a> Probe<'a> {
    pub fn new(oracle: &'a Arc<Oracle>) -> Self {
        Self {
            oracle,
            pair: None,
            calls: Vec::new(),
            state: State::new(),
            is_in_step: false,
            left_out: 0,
            cost: 0,
        }
    }

    /// The instance, in the position after the game so far.
    fn judge(&mut self) -> Result<Judge<'_>, Trouble> {
        let pair = self.pair.take().map_or_else(|| self.oracle.borrow(), Ok)?;
        let pair = self.pair.insert(pair);
        pair.at = None;
        let instance = &mut pair.first;
        if !std::mem::replace(&mut self.is_in_step, true) {
            self.left_out = 0;
            instance.begin(0)?;
            let ahead = instance.pipeline().filter(|it| it.takes_calls_ahead());
            if let Some(pipeline) = ahead.filter(|_| !self.calls.is_empty()) {
                pipeline.send_ahead(self.calls.clone());
            }
            for call in &self.calls {
                instance.call(call)?;
            }
            self.cost += self.calls.len() / CALLS_A_COST;
        }
        self.cost += 1;
        Ok(self.oracle.judge(instance))
    }

    /// Goes on from these calls instead, which must have a meaning. With none, there is no game.
    pub fn go_to(&mut self, calls: &[Call]) -> Result<(), Stop> {
        (self.calls, self.state, self.is_in_step) = (calls.into(), State::new(), false);
        let Some((last, earlier)) = calls.split_last() else { return Ok(()) };
        let is_in_setup = self.oracle.rules.is_in_setup(calls.iter());
        match self.judge().and_then(|mut judge| judge.state(is_in_setup)) {
            Ok(state) => self.state = state,
            Err(trouble) => self.excuse(trouble, earlier, last)?,
        }
        Ok(())
    }

    /// What the rules say to a call, or `None` where they give it no meaning. Unless it is kept, a
    /// change that it made to the state is undone.
    pub fn attempt(&mut self, call: Call) -> Result<Option<Tried>, Stop> {
        let is_in_setup = self.oracle.rules.is_in_setup(self.calls.iter().chain([&call]));
        let asked = self.judge().and_then(|mut judge| match judge.ruling(&call)? {
            answer if answer.is_refusal() => Ok((answer, None)),
            answer => Ok((answer, Some(judge.state(is_in_setup)?))),
        });
        match asked {
            Ok((answer, state)) => {
                let getters = self.oracle.vocabulary.fields.iter().flat_map(|field| &field.getter);
                let reads: usize = getters.map(|getter| getter.calls().len()).sum();
                self.cost += state.as_ref().map_or(0, |_| reads.div_ceil(CALLS_A_COST));
                let state = state.filter(|state| *state != self.state);
                self.is_in_step = state.is_none() && !call.is_new();
                self.left_out += 1;
                self.oracle.memory().answered.insert(call.op.clone());
                Ok(Some(Tried { call, answer, state }))
            }
            // A try that was left out may have led to it, and a fault must show in the game itself.
            Err(Trouble::WithValues(Stop::BadInput(_)))
                if self.left_out > 0 && !self.oracle.rules.is_made_up(&self.calls, &call) =>
            {
                self.undo();
                self.attempt(call)
            }
            Err(trouble) => self.excuse(trouble, &self.calls.clone(), &call).map(|()| None),
        }
    }

    /// Makes the call that was tried last a part of the game.
    pub fn keep(&mut self, tried: Tried) {
        self.calls.push(tried.call);
        (self.is_in_step, self.left_out) = (true, self.left_out.saturating_sub(1));
        if let Some(state) = tried.state {
            self.state = state;
        }
    }

    /// Undoes the call that was tried last, even if no state field shows what it did.
    pub fn undo(&mut self) {
        self.is_in_step = false;
    }

    /// Fails unless the trouble only shows that the call has no meaning.
    fn excuse(&mut self, trouble: Trouble, earlier: &[Call], call: &Call) -> Result<(), Stop> {
        let Some(has_hung) = trouble.stop().map(is_hang) else { return Ok(()) };
        self.undo();
        self.pair.take_if(|_| trouble.has_ended_instance());
        let why = match self.oracle.settle(trouble, earlier, call) {
            Stop::Unplayable(why) => why,
            fault => return Err(fault),
        };
        let mut memory = self.oracle.memory();
        let was_answered = memory.answered.contains(&call.op);
        let (all, hangs) = memory.unanswered.entry(call.op.clone()).or_default();
        (*all, *hangs) = (*all + 1, *hangs + usize::from(has_hung));
        if *hangs < MAX_HANGS && (was_answered || *all < MAX_UNANSWERED) {
            return Ok(());
        }
        let stop = Stop::BadInput(format!(
            "{} does not say enough about the arguments of `{}` for games to be generated. \
             referee made up `{}`, and {why}. Narrow them with a range, `length`, `from` or `only_when`",
            self.oracle.origin.name,
            call.op,
            text::clip(&self.oracle.vocabulary.describe(call)),
        ));
        Err(memory.fault.get_or_insert(stop).clone())
    }
}

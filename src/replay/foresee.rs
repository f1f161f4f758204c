//! Works out the calls that `play` is sure to make next, unless the scenario ends first.
//!
//! They can be sent ahead in one piece, which spares a round trip for each. The list stops where
//! the next call depends on a reply, so a subject never gets a call that is out of its turn.

use crate::model::{Call, Tally, Vocabulary};
use crate::spec::{Action, Expected, Step, Wanted};

/// It bounds the work that is wasted after a failure.
const MAX_CALLS: usize = 256;

pub(super) struct Foresight<'a> {
    pub vocabulary: &'a Vocabulary,
    /// Whether `state` follows every call.
    pub is_watched: bool,
    /// `None` once it depends on a reply.
    pub tally: Option<Tally>,
    /// Whether the state has been asked for since the latest call.
    pub has_state: bool,
}

/// Whether a step's last call is accepted, if all the fair outcomes agree on that.
fn is_accepted(fair: &[Expected]) -> Option<bool> {
    agreed(fair, |one| match one.answer {
        Wanted::Anything => None,
        ref wanted => Some(!wanted.is_error()),
    })
}

fn agreed(fair: &[Expected], on: impl Fn(&Expected) -> Option<bool>) -> Option<bool> {
    let first = on(fair.first()?)?;
    fair.iter().all(|one| on(one) == Some(first)).then_some(first)
}

/// Each private method gives `None` when nothing more is sure.
impl Foresight<'_> {
    pub fn calls<'s>(mut self, mut steps: impl Iterator<Item = &'s Step>) -> Vec<Call> {
        let mut calls = Vec::new();
        steps.try_for_each(|step| self.step(step, &mut calls));
        calls
    }

    fn step(&mut self, step: &Step, calls: &mut Vec<Call>) -> Option<()> {
        match &step.action {
            Action::Do(call) => self.call(call.clone(), is_accepted(&step.fair), calls)?,
            Action::Moves(words) => self.moves(words, is_accepted(&step.fair), calls)?,
            Action::Look => {}
        }
        if !self.has_state && agreed(&step.fair, |one| Some(!one.state.is_empty()))? {
            self.state(calls);
        }
        Some(())
    }

    fn moves(&mut self, words: &str, ends_well: Option<bool>, calls: &mut Vec<Call>) -> Option<()> {
        let mut words = words.split(' ').peekable();
        while let Some(word) = words.next() {
            let played = (self.vocabulary.shorthand.expand)(word, self.tally.as_ref()?).ok()?;
            let accepted = if words.peek().is_none() { ends_well } else { Some(true) };
            // A refusal cuts a move short, and any of its calls may be the one refused.
            let is_whole = accepted == Some(true) || played.calls.len() == 1;
            let mut own = played.calls.into_iter();
            self.call(own.next()?, accepted.filter(|_| is_whole), calls).filter(|()| is_whole)?;
            own.try_for_each(|call| self.call(call, accepted, calls))?;
        }
        Some(())
    }

    fn call(&mut self, call: Call, accepted: Option<bool>, calls: &mut Vec<Call>) -> Option<()> {
        match (accepted, &mut self.tally) {
            (None, tally) => *tally = None,
            (Some(true), Some(tally)) => tally.record(&call),
            _ => {}
        }
        let there_is_a_game = if call.is_new() { accepted } else { Some(true) };
        calls.push(call);
        self.has_state = false;
        if (self.is_watched || self.vocabulary.invariant.is_some()) && there_is_a_game? {
            self.state(calls);
        }
        (calls.len() < MAX_CALLS).then_some(())
    }

    fn state(&mut self, calls: &mut Vec<Call>) {
        calls.push(Call::state());
        self.has_state = true;
    }
}

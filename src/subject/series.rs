//! Lets one mutant after another run in the same host, where starting one costs more than the games.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex};

use super::Abilities;
use crate::model::{Call, Stop, lock};
use crate::wire::Conversation;

/// How many mutants one host runs, so that the classes of earlier ones cannot fill its memory.
const MAX_USES: usize = 100;

/// The hosts of one solution's mutants. They have one time limit for every call, whatever the game
/// allows an operation.
pub(crate) struct Series {
    max_uses: usize,
    /// Each with the number of its uses so far.
    idle: Mutex<Vec<(Conversation, usize)>>,
}

impl Series {
    /// Hosts are used again only for a solution that can leave nothing behind in them.
    pub fn new(Abilities { forgets, is_slow_to_warm_up, .. }: Abilities) -> Self {
        let max_uses = if forgets && is_slow_to_warm_up { MAX_USES } else { 1 };
        Self { max_uses, idle: Mutex::default() }
    }

    /// An idle host that has taken the greeting, or else one that `start` has greeted.
    pub(super) fn lend(
        self: &Arc<Self>,
        greeting: &Call,
        start: impl FnOnce() -> Result<Conversation, Stop>,
    ) -> Result<Lent, Stop> {
        let idle = lock(&self.idle).pop();
        let greeted =
            idle.and_then(|(mut host, uses)| host.call(greeting).ok().map(|_| (host, uses)));
        let (host, uses) = greeted.map_or_else(|| start().map(|host| (host, 0)), Ok)?;
        let back_to = (uses + 1 < self.max_uses).then(|| (Arc::clone(self), uses + 1));
        Ok(Lent { conversation: Some(host), back_to })
    }
}

/// A conversation with a host, which may go back to a series when it is dropped.
pub(super) struct Lent {
    /// It is there until the drop.
    conversation: Option<Conversation>,
    back_to: Option<(Arc<Series>, usize)>,
}

impl Lent {
    pub fn alone(conversation: Conversation) -> Self {
        Self { conversation: Some(conversation), back_to: None }
    }

    /// Sees to it that the host ends with the drop.
    pub fn retire(&mut self) {
        self.back_to = None;
    }
}

impl Deref for Lent {
    type Target = Conversation;

    fn deref(&self) -> &Conversation {
        self.conversation.as_ref().expect("only the drop takes it")
    }
}

impl DerefMut for Lent {
    fn deref_mut(&mut self) -> &mut Conversation {
        self.conversation.as_mut().expect("only the drop takes it")
    }
}

impl Drop for Lent {
    fn drop(&mut self) {
        let idle = self.conversation.take().filter(Conversation::takes_calls_ahead);
        if let Some((host, (series, uses))) = idle.zip(self.back_to.take()) {
            lock(&series.idle).push((host, uses));
        }
    }
}

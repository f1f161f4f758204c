//! Keeps a host that has done its job for the next one, since starting it costs more than most.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex};

use super::Abilities;
use crate::model::{Call, Stop, lock};
use crate::wire::Conversation;

/// How many changed copies one host runs, so that the classes of earlier ones cannot fill its memory.
const MAX_COPIES: usize = 100;

/// The idle hosts of one submission or solution, and of its changed copies. No other's code ever
/// runs in them.
pub(crate) struct Pool {
    /// How many copies one host may run. With none, no host is kept.
    max_copies: usize,
    idle: Mutex<Vec<Greeted>>,
}

struct Greeted {
    conversation: Conversation,
    /// It says which copy the host runs.
    greeting: Call,
    copies: usize,
}

impl Pool {
    /// Hosts are kept only for code that can leave nothing behind in them.
    pub fn new(Abilities { forgets, is_slow_to_warm_up, .. }: Abilities) -> Arc<Self> {
        let max_copies = if is_slow_to_warm_up { MAX_COPIES } else { 1 };
        Arc::new(Self { max_copies: if forgets { max_copies } else { 0 }, idle: Mutex::default() })
    }

    pub(super) fn clear(&self) {
        lock(&self.idle).clear();
    }

    /// A host that has taken the greeting: an idle one if that `may_be_used`, or else one that
    /// `start` has greeted. An idle one ends then, so there are never more than were needed at once.
    pub(super) fn lend(
        self: &Arc<Self>,
        greeting: Call,
        may_be_used: bool,
        start: impl FnOnce(&Call) -> Result<Conversation, Stop>,
    ) -> Result<Lent, Stop> {
        let idle = lock(&self.idle).pop();
        let greeted = idle.filter(|_| may_be_used).and_then(|mut host| {
            if host.greeting != greeting {
                (host.greeting, host.copies) = (greeting.clone(), host.copies + 1);
                (host.copies <= self.max_copies)
                    .then(|| host.conversation.call(&greeting))?
                    .ok()?;
            }
            Some(host)
        });
        let host = match greeted {
            Some(host) => host,
            None => Greeted { conversation: start(&greeting)?, greeting, copies: 1 },
        };
        Ok(Lent { host: Some(host), back_to: (self.max_copies > 0).then(|| Arc::clone(self)) })
    }
}

/// A conversation with a host, which may go back to its pool when it is dropped.
pub(super) struct Lent {
    /// It is there until the drop.
    host: Option<Greeted>,
    back_to: Option<Arc<Pool>>,
}

impl Lent {
    /// Sees to it that the host ends with the drop.
    pub fn retire(&mut self) {
        self.back_to = None;
    }
}

impl Deref for Lent {
    type Target = Conversation;

    fn deref(&self) -> &Conversation {
        &self.host.as_ref().expect("only the drop takes it").conversation
    }
}

impl DerefMut for Lent {
    fn deref_mut(&mut self) -> &mut Conversation {
        &mut self.host.as_mut().expect("only the drop takes it").conversation
    }
}

impl Drop for Lent {
    fn drop(&mut self) {
        let idle = self.host.take().filter(|host| host.conversation.takes_calls_ahead());
        if let Some((host, pool)) = idle.zip(self.back_to.take()) {
            lock(&pool.idle).push(host);
        }
    }
}

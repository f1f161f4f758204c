//! referee's side of the protocol. [`Conversation`] is the main type.

mod conversation;
mod hangs;
mod replies;
mod transcript;
mod vigil;

pub(crate) use conversation::Conversation;
pub(crate) use hangs::Hangs;
pub(crate) use transcript::Transcript;

#[cfg(any(test, feature = "fuzz"))]
#[path = "../../fuzz/targets/replies.rs"]
pub(crate) mod fuzz_target;

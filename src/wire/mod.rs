//! referee's side of the protocol. [`Conversation`] is the main type.

mod conversation;
mod replies;

pub(crate) use conversation::Conversation;

#[cfg(any(test, feature = "fuzz"))]
#[path = "../../fuzz/targets/replies.rs"]
pub(crate) mod fuzz_target;

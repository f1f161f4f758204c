//! referee's side of the protocol. [`Conversation`] is the main type.

mod conversation;
#[cfg(any(test, feature = "fuzz"))]
pub(crate) mod fuzz;
mod replies;

pub(crate) use conversation::Conversation;

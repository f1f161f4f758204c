//! referee's side of the protocol. [`Conversation`] is the main type.

mod conversation;
mod replies;

pub(crate) use conversation::Conversation;

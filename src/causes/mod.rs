//! Works out what is wrong in a submission that failed: which failures have one cause, where in the
//! code that is, and how to say it to its author. [`Inquiry::explain`] is the entry point.
//!
//! No mark depends on anything here. `groups`, `lines` and `words` are pure.

mod case;
mod example;
mod groups;
mod inquiry;
mod lines;
mod program;
mod request;
mod spectrum;
mod trials;
mod words;

pub(crate) use inquiry::Inquiry;

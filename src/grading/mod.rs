//! Checks, marks and deadline policy for one submission.

mod build;
mod shell;

pub(crate) use build::{Builder, Built};

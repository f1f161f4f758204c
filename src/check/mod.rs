//! The kinds of check that work on any language, one file each, behind the [`Check`] trait.

mod command;
mod examined;
mod files;
mod fuzz;
mod kind;
mod manual;
pub(crate) mod quiz;
mod scenarios;

pub(crate) use command::{Command, NO_SANITIZER, Printed};
pub(crate) use examined::Examined;
pub(crate) use files::read_globs;
pub(crate) use kind::{
    Check, CheckKind, Context, Examine, GamesPlayed, Job, Nature, wrong_language,
};
pub(crate) use manual::Manual;

/// The registry. A language adds kinds of its own.
pub(crate) const KINDS: &[CheckKind] =
    &[scenarios::KIND, fuzz::KIND, files::KIND, command::KIND, quiz::KIND, manual::KIND];

//! The kinds of check that work only on Java.

mod changes;
mod checkstyle;
mod conformity;
mod description;
mod junit;
mod source;
mod structure;

use crate::check::CheckKind;

pub(super) const KINDS: &[CheckKind] =
    &[structure::KIND, source::KIND, checkstyle::KIND, junit::KIND];

//! What examining a submission found. No points are in it.

use crate::model::{Outcome, Provenance, Remark, Repairs};

#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    /// One for each check of the assignment, in order.
    pub checks: Vec<Examined>,
    pub repairs: Repairs,
    pub build_errors: Vec<Remark>,
    pub provenance: Provenance,
}

/// What one check found.
#[derive(Clone, Debug)]
pub(crate) enum Examined {
    /// Parts that pass or fail by themselves, each with a weight.
    Tests(Vec<Outcome>),
    /// It passes when there is none.
    Faults(Vec<Remark>),
    /// The submission gave it nothing to check. It neither earns nor deducts.
    Moot(String),
    /// It could not run, or only a person can do it. The mark goes to review.
    Pending(String),
}

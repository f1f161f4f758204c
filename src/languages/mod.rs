//! The languages in which work is handed in, one folder each.

pub(crate) mod java;

//! The result files of hosted platforms, one file a platform.
//!
//! Only prose is ever cut to fit a platform's cap. A mark with no score gives none, never a zero.

pub(crate) mod autolab;
pub(crate) mod gradescope;
pub(crate) mod prairielearn;
mod prose;
#[cfg(test)]
mod tests;

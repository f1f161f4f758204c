//! Times, extensions, quiz answers and staff decisions, from their sheets to each student.

mod adjustments;
mod answers;
mod apply;
mod rows;
mod times;

pub(super) use apply::apply;

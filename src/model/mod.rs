//! The words that every other module speaks: calls, values, boards and results. No I/O.

mod board;
mod call;
mod cause;
pub(crate) mod console;
mod difference;
mod doubt;
mod encoding;
mod failure;
mod for_student;
mod frames;
mod getter;
mod grid;
mod location;
mod lock;
mod mark;
mod mutant;
mod notation;
mod points;
mod protection;
mod quantity;
mod result;
#[cfg(test)]
pub(crate) mod samples;
mod screen;
mod sides;
mod symptom;
pub(crate) mod text;
mod types;
mod verdict;
mod vocabulary;
mod words;

#[cfg(test)]
mod tests;

pub(crate) use board::Board;
pub(crate) use call::{Call, NEW, Refusal, Reply, STATE, State};
pub(crate) use cause::Cause;
pub(crate) use console::Console;
pub(crate) use difference::{Detail, Difference, Nearest};
pub(crate) use doubt::{Blank, Concern, Doubt};
pub(crate) use encoding::{Legacy, decode};
pub(crate) use failure::{Diagnosis, Failure, Finding, LikelyMistake, Told};
pub(crate) use frames::{Frames, Still};
pub(crate) use getter::Getter;
pub(crate) use grid::{Cells, Grid};
pub(crate) use location::{Excerpt, Location};
pub(crate) use lock::lock;
pub(crate) use mark::{Adjustment, AdjustmentKind, Change, CheckMark, CheckStatus, ItemMark};
pub(crate) use mark::{Mark, MarkStatus, Owner, Provenance, Remark, Repairs, Timing};
pub(crate) use mutant::{MutantInfo, Slip};
pub(crate) use points::{Percent, Points};
pub(crate) use protection::{Layer, Protection};
pub(crate) use quantity::{Bytes, TimeLimit};
pub use result::{Outcome, Results, Summary};
pub(crate) use result::{TestName, Visibility};
pub(crate) use screen::{Reading, View, Waiting};
pub(crate) use sides::{Side, SideKind, Sides, Wanted};
pub(crate) use symptom::{Symptom, Way};
pub(crate) use types::Type;
pub(crate) use verdict::Stop;
pub use verdict::Verdict;
pub(crate) use vocabulary::{Field, Move, Operation, Shorthand, Tally, Vocabulary};
pub(crate) use words::{Name, as_key, number};

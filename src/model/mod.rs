//! The words that every other module speaks: calls, values, boards and results. No I/O.

mod board;
mod call;
pub(crate) mod console;
mod difference;
mod encoding;
mod frames;
mod grid;
mod mark;
mod points;
mod protection;
mod quantity;
mod remark;
mod result;
#[cfg(test)]
pub(crate) mod samples;
pub(crate) mod text;
mod types;
mod vocabulary;

pub(crate) use board::Board;
pub(crate) use call::{Call, NEW, Name, Refusal, Reply, STATE, State, Stop};
pub(crate) use console::{Console, Reading, Waiting};
pub(crate) use difference::{Detail, Difference};
pub(crate) use encoding::{Legacy, decode};
pub(crate) use frames::{Frames, Still};
pub(crate) use grid::Grid;
pub(crate) use mark::{
    Adjustment, AdjustmentKind, CheckMark, CheckStatus, Doubt, Mark, MarkStatus, Provenance,
};
pub(crate) use points::{Percent, Points};
pub(crate) use protection::{Layer, Protection};
pub(crate) use quantity::{Bytes, TimeLimit};
pub(crate) use remark::{Remark, Repairs};
pub(crate) use result::{Failure, Finding, LikelyMistake, View, Visibility};
pub use result::{Outcome, Results, Summary, Verdict};
pub(crate) use types::Type;
pub(crate) use vocabulary::{Field, Move, Operation, Shorthand, Tally, Vocabulary};

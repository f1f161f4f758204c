//! The `manual` check, whose mark a person gives.

use super::{Check, CheckKind, Examine, Examined, Nature};
use crate::build::Builder;
use crate::model::Stop;
use crate::yaml::{Key, Shape};

pub(super) const KIND: CheckKind = CheckKind {
    key: Key::new("manual", Shape::Text, "What a person is to judge."),
    rank: 100,
    read: |reader, row, _| Some(Box::new(Manual(row.text(reader, "manual")?.into()))),
};

struct Manual(String);

impl Check for Manual {
    fn prepare(&self, _: &Builder) -> Result<Examine<'_>, Stop> {
        Ok(Box::new(|_| Ok(Examined::Pending(format!("a person gives this mark: {}", self.0)))))
    }

    fn nature(&self) -> Nature {
        // In a student kit it would leave every result provisional.
        Nature { is_manual: true, is_for_staff: true, ..Nature::default() }
    }
}

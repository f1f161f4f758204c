//! The `scenarios` check. The scenarios of all checks run together, so that they share processes.

use std::path::PathBuf;

use super::{Check, CheckKind, Context, Examine, Examined, Nature};
use crate::build::Builder;
use crate::model::Stop;
use crate::yaml::{Key, Keys, Reader, Role, Shape};

const FILES: Shape = Shape::Several(&Shape::Path(Role::Scenarios));

pub(super) const KIND: CheckKind = CheckKind {
    key: Key::new("scenarios", FILES, "Scenario files, or folders of them."),
    rank: 10,
    read,
};

struct Scenarios(Vec<PathBuf>);

fn read(reader: &mut Reader, row: Keys<'_>, _: &Context) -> Option<Box<dyn Check>> {
    let node = row.get("scenarios")?;
    if node.items().is_empty() {
        return reader.misshapen(node, "`scenarios`", "a file or a list of files");
    }
    Some(Box::new(Scenarios(row.paths(reader, "scenarios"))))
}

impl Check for Scenarios {
    fn prepare(&self, _: &Builder) -> Result<Examine<'_>, Stop> {
        Ok(Box::new(|job| {
            if job.outcomes.is_empty() {
                return Ok(Examined::Unselected);
            }
            Ok(Examined::Tests(std::mem::take(&mut job.outcomes)))
        }))
    }

    fn nature(&self) -> Nature {
        Nature { plays: true, ..Nature::default() }
    }

    fn scenarios(&self) -> &[PathBuf] {
        &self.0
    }
}

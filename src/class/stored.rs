//! A student's mark in the output folder: stored whole for staff, and written out for the student.

use serde::{Deserialize, Serialize};

use super::Folder;
use super::ledger::LedgerRow;
use super::paths::{MARKS, STUDENTS};
use crate::model::{Doubt, Mark, Stop, Visibility};
use crate::report::{Format, Report};

/// The files that each student is sent.
const FOR_STUDENTS: [(&str, Format); 3] = [
    ("result.json", Format::Json),
    ("feedback.txt", Format::Pretty),
    ("feedback.html", Format::Html),
];

/// A mark with its doubts in full, since the mark itself keeps only their lines.
#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(flatten)]
    mark: Mark,
    doubts: Option<Vec<Doubt>>,
}

pub(super) fn save(
    folder: &Folder,
    row: &LedgerRow,
    mut mark: Mark,
    revealed: Visibility,
) -> Result<(), Stop> {
    let internal = |why: std::io::Error| Stop::Internal(why.to_string());
    mark.student = Some(row.owner());
    let stored = Stored { doubts: Some(mark.review.clone()), mark };
    let json = serde_json::to_vec(&stored).map_err(|error| internal(error.into()))?;
    folder.write(format!("{MARKS}/{}", row.folder), &json)?;
    let mark = stored.mark.for_student(revealed).with_repeats_for_a_kit();
    for (file, format) in FOR_STUDENTS {
        let mut contents = Vec::new();
        format.write(Report::Mark(&mark), &mut contents).map_err(internal)?;
        folder.write(format!("{STUDENTS}/{}/{file}", row.folder), &contents)?;
    }
    Ok(())
}

/// The stored mark, unless it is absent or damaged.
pub(super) fn load(folder: &Folder, row: &LedgerRow) -> Option<Mark> {
    let Stored { mark, doubts } = folder.load(&format!("{MARKS}/{}", row.folder)).ok()??;
    Some(Mark { review: doubts.unwrap_or(mark.review), ..mark })
}

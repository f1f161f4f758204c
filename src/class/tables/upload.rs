//! `upload.csv`: the gradebook with the final marks in it.

use std::collections::HashMap;
use std::fs;

use super::ClassSummary;
use crate::class::ledger::LedgerRow;
use crate::class::paths::{STUDENTS, UPLOAD};
use crate::class::{Folder, Ledger};
use crate::model::{Points, Stop};

pub(super) fn write(
    folder: &Folder,
    ledger: &Ledger,
    finals: &[(&LedgerRow, Points)],
    summary: &mut ClassSummary,
) -> Result<(), Stop> {
    let (Some(book), None) = (&ledger.gradebook, ledger.shard) else {
        return folder.remove(UPLOAD);
    };
    let (fit, max, notices) = (ledger.fit, ledger.max, &mut summary.notices);
    if let Some(out_of) = book.out_of.filter(|&out_of| out_of != max) {
        let what = if fit.scale_upload {
            "the upload is scaled to it"
        } else {
            "marks are not scaled unless you add --scale-upload"
        };
        notices.add("The gradebook has another maximum", format!("{out_of}, not {max}; {what}"));
    }
    let (mut marks, mut owners) = (HashMap::new(), HashMap::new());
    for &(row, score) in finals {
        let scale = book.out_of.filter(|&out_of| fit.scale_upload && out_of != max);
        let scaled = scale.map_or(score, |out_of| score.scaled(out_of, max));
        let sent = book.out_of.filter(|_| fit.cap_upload).map_or(scaled, |most| scaled.min(most));
        let absent = || Some("is not in the gradebook".into());
        if let Some(why) = row.gradebook_row.map_or_else(absent, |at| book.objection(at, sent)) {
            notices.add("The upload will not set", format!("{}: {why}", row.title()));
        } else if sent < scaled {
            notices.add(
                "Capped in the upload",
                format!("{}: {sent}, in place of {scaled}", row.title()),
            );
        }
        marks.extend(row.gradebook_row.map(|at| (at, sent)));
        owners.extend(row.gradebook_row.map(|at| (at, (row, score))));
    }
    let feedback = |at: usize| {
        let ((row, score), sent) = (owners[&at], marks[&at]);
        let text =
            fs::read_to_string(folder.path(STUDENTS).join(&row.folder).join("feedback.txt"))?;
        let fitted = book.out_of.filter(|_| sent != score);
        Ok(fitted
            .map(|out_of| format!("In the gradebook, this mark is {sent} of {out_of}.\n\n"))
            .unwrap_or_default()
            + &text)
    };
    summary.wrote(UPLOAD, format!("the final marks, to upload to {:?}", book.platform));
    folder.stream(UPLOAD, |out| book.write(&marks, feedback, out))
}

//! `feedback.zip`: the pages of the final marks, named as the platform takes them back.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Seek, Write};
use std::path::PathBuf;

use zip::write::SimpleFileOptions;

use crate::class::ledger::LedgerRow;
use crate::class::paths::{GROUP_PAGES, STUDENTS};
use crate::class::sheet::is_number;
use crate::class::{Folder, Ledger};
use crate::model::Points;

pub(super) fn write(
    folder: &Folder,
    ledger: &Ledger,
    finals: &[(&LedgerRow, Points)],
    out: impl Write + Seek,
) -> io::Result<()> {
    let (mut zip, mut names) = (zip::ZipWriter::new(out), HashSet::new());
    let options = SimpleFileOptions::default().compression_level(Some(1));
    for (row, _) in finals {
        if let Some((page, name)) = page_for(row, folder, ledger, finals).zip(name_of(row, ledger))
            && names.insert(name.clone())
        {
            zip.start_file(name, options)?;
            zip.write_all(&fs::read(page)?)?;
        }
    }
    zip.finish().map(drop).map_err(io::Error::from)
}

/// The student's own page. A platform's group shares one, once all its marks for it are final.
fn page_for(
    row: &LedgerRow,
    folder: &Folder,
    ledger: &Ledger,
    finals: &[(&LedgerRow, Points)],
) -> Option<PathBuf> {
    if row.group.is_none() {
        return Some(folder.path(STUDENTS).join(&row.folder).join("feedback.html"));
    }
    let members = ledger.rows.iter().filter(|it| it.group == row.group).count();
    let is_alike = |it: &LedgerRow| it.group == row.group && it.submission == row.submission;
    let alike = finals.iter().filter(|(it, _)| is_alike(it));
    let page = folder.path(GROUP_PAGES).join(row.submission.as_ref()?);
    (alike.count() == members && page.exists()).then_some(page)
}

/// The name of a row's page in the zip. Moodle goes by the number after the first underscore.
/// In a group assignment that is the group's, and every member gets the file.
fn name_of(row: &LedgerRow, ledger: &Ledger) -> Option<String> {
    let (name, number) = match (&row.group, &ledger.gradebook) {
        _ if !ledger.is_moodle => {
            return row.feedback_name.clone().or(Some(format!("{}/feedback.html", row.folder)));
        }
        (Some((name, number)), _) => (name, &**number),
        // Moodle could take a student's number for a group's.
        (None, _) if row.is_by_staff && ledger.rows.iter().any(|it| it.group.is_some()) => {
            return None;
        }
        (None, Some(book)) => (&row.name, book.participant(row.gradebook_row?)?),
        (None, None) => (&row.name, &*row.id),
    };
    if !is_number(number) {
        return None;
    }
    let plain = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), " ").trim().to_owned();
    let name = Some(plain(name)).filter(|name| !name.is_empty());
    let name = name.as_deref().unwrap_or("Participant");
    Some(format!("{name}_{number}_assignsubmission_file_feedback.html"))
}

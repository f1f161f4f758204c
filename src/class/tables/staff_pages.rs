//! Gathers what a student's page for staff shows besides the mark.

use std::fs;

use walkdir::WalkDir;

use crate::class::Folder;
use crate::class::ledger::LedgerRow;
use crate::class::paths::{SIMILARITY, SUBMISSIONS, staff_page};
use crate::model::{Change, Mark, Stop};
use crate::report::html::{self, Link, StaffPage};

/// The most source that is read for one page. The page links to the files themselves too.
const MAX_SOURCE_BYTES: usize = 2 << 20;

pub(super) fn link(row: &LedgerRow) -> Link {
    Link { student: row.owner(), page: staff_page(&row.folder) }
}

/// Writes the page of the student at `at` among `all` who have a mark.
pub(super) fn write(
    folder: &Folder,
    all: &[&LedgerRow],
    at: usize,
    mark: &Mark,
    history: &[Change],
) -> Result<(), Stop> {
    let (row, neighbour) = (all[at], |at: usize| all.get(at).map(|row| link(row)));
    let page = StaffPage {
        own: link(row),
        previous: at.checked_sub(1).and_then(neighbour),
        next: neighbour(at + 1),
        mark,
        notes: &row.notes,
        history,
        files: row.submission.as_ref().map(|own| format!("{SUBMISSIONS}/{own}/")),
        sources: row.submission.as_ref().map(|own| sources(folder, own)).unwrap_or_default(),
    };
    folder.write(&page.own.page, html::staff_page(&page).as_bytes())
}

/// The path and the text of each of a submission's cleaned sources.
fn sources(folder: &Folder, submission: &str) -> Vec<(String, String)> {
    let (root, mut room) = (folder.path(SIMILARITY).join(submission), MAX_SOURCE_BYTES);
    let files = WalkDir::new(&root).sort_by_file_name().into_iter().flatten();
    let read = |file: walkdir::DirEntry| {
        room = room.checked_sub(usize::try_from(file.metadata().ok()?.len()).ok()?)?;
        let path = file.path().strip_prefix(&root).ok()?.display().to_string();
        Some((path, fs::read_to_string(file.path()).ok()?))
    };
    files.filter(|file| file.file_type().is_file()).filter_map(read).collect()
}

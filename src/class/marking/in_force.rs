//! Which sheets of adjustments count once new ones are named.
//!
//! Each marking sheet holds other decisions than the last, so a new one must not push an old one out.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::columns::{Columns, Decided, read};
use crate::class::role::Renamed;
use crate::yaml::real;

/// What a sheet decides. `None` if it cannot be read.
pub(super) fn decisions(path: &Path, renamed: &Renamed) -> Option<Vec<Decided>> {
    let sheet = read(path, renamed).ok()?;
    let columns = Columns::of(&sheet).ok()?;
    Some(sheet.rows.iter().flat_map(|row| columns.decided(&sheet, row)).collect())
}

pub(in crate::class) fn is_marking_sheet(path: &Path) -> bool {
    read(path, &[]).is_ok_and(|sheet| sheet.has_header("work"))
}

/// Parts the `earlier` sheets into those that go on counting beside the ones that are `named` now,
/// and those that stop. Each comes with whether it is a marking sheet.
///
/// A sheet stops only if the new ones decide all that it does, or if staff made both it and a new
/// one. So a marking sheet that has been moved or damaged stays, and is an error.
pub(in crate::class) fn still_in_force(
    earlier: Vec<(PathBuf, bool)>,
    named: &[PathBuf],
    renamed: &Renamed,
) -> (Vec<PathBuf>, Vec<PathBuf>) {
    // The sheets are read only if an earlier one is in question.
    let topics = LazyCell::new(|| {
        let new = named.iter().filter_map(|path| decisions(path, renamed)).flatten();
        new.map(|it| it.topic).collect::<HashSet<_>>()
    });
    let has_own_sheet = || named.iter().any(|path| !is_marking_sheet(path));
    let is_covered = |path: &Path| {
        decisions(path, renamed).is_some_and(|all| all.iter().all(|it| topics.contains(&it.topic)))
    };
    let (mut kept, mut dropped) = (Vec::new(), Vec::new());
    for (path, is_marking) in earlier {
        if named.iter().all(|it| real(it) != real(&path)) {
            let stops =
                !named.is_empty() && ((!is_marking && has_own_sheet()) || is_covered(&path));
            if stops { &mut dropped } else { &mut kept }.push(path);
        }
    }
    (kept, dropped)
}

//! Which sheets of adjustments count once new ones are named.
//!
//! Each marking sheet holds other decisions than the last, so a new one must not push an old one out.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Columns;
use crate::class::role::Renamed;
use crate::class::sheet::Sheet;
use crate::yaml::real;

/// Whether it is a marking sheet, and what its filled rows say. `None` if it cannot be read.
fn contents(path: &Path, renamed: &Renamed) -> Option<(bool, HashSet<Vec<String>>)> {
    let sheet = Sheet::read(path, renamed).ok()?;
    let columns = Columns::of(&sheet).ok()?;
    let filled = sheet.rows.iter().filter(|row| columns.is_filled(row));
    Some((columns.work.is_some(), filled.map(|row| columns.gist(&sheet, row)).collect()))
}

/// Those of the `earlier` sheets that go on counting beside the ones that are `named` now.
///
/// A sheet gives way to a newer copy of itself, which is one that shares a filled row with it. A
/// sheet that staff made gives way to any other such sheet, and one that is gone to any at all.
pub(in crate::class) fn still_in_force(
    earlier: Vec<PathBuf>,
    named: &[PathBuf],
    renamed: &Renamed,
) -> Vec<PathBuf> {
    let new = Vec::from_iter(named.iter().filter_map(|path| contents(path, renamed)));
    let has_own_sheet = new.iter().any(|(is_marking, _)| !is_marking);
    let stays = |path: &PathBuf| match contents(path, renamed) {
        _ if named.iter().any(|it| real(it) == real(path)) => false,
        Some((is_marking, rows)) => {
            (is_marking || !has_own_sheet) && new.iter().all(|(_, own)| own.is_disjoint(&rows))
        }
        None => path.exists() && !has_own_sheet,
    };
    earlier.into_iter().filter(|path| named.is_empty() || stays(path)).collect()
}

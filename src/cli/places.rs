//! Where `check` finds the assignment and the work when it is not told.

use std::path::{Path, PathBuf};

use super::Refused;
use crate::assignment::Assignment;
use crate::submission::{KIT_LIST, Submission, names};

/// The name of a kit that is hidden in a project.
const HIDDEN_KIT: &str = ".referee";

fn is_kit(folder: &Path) -> bool {
    folder.join(KIT_LIST).is_file()
}

/// `.referee`, this folder, the one kit in this folder, or the kit that this folder is in.
pub(super) fn assignment() -> PathBuf {
    let usual = [HIDDEN_KIT, "."].map(PathBuf::from).into_iter();
    let usual = usual.filter(|it| Assignment::file_in(it).is_some());
    let inner = std::fs::read_dir(".").into_iter().flatten().flatten();
    let mut inner =
        Vec::from_iter(inner.map(|it| PathBuf::from(it.file_name())).filter(|it| is_kit(it)));
    let only = inner.pop().filter(|_| inner.is_empty());
    let above = Some(PathBuf::from("..")).filter(|it| is_kit(it));
    usual.chain(only).chain(above).next().unwrap_or(".".into())
}

/// This folder or, from inside a kit that holds no work, the project that the kit is in.
pub(super) fn submission() -> Result<PathBuf, Refused> {
    let (here, above) = (Path::new("."), Path::new(".."));
    if std::env::current_dir().is_ok_and(|here| here.ends_with(HIDDEN_KIT)) {
        return Ok(above.into());
    }
    if !is_kit(here) || Submission::open(here).is_ok() {
        return Ok(here.into());
    }
    if Submission::open(above).is_ok_and(|it| it.paths().any(names::is_source)) {
        return Ok(above.into());
    }
    Err(Refused::advising(
        "this folder holds the kit, and none of your work",
        "put your files here, or move the kit into your project's folder",
    ))
}

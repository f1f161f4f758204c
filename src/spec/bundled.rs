//! The assignments that ship inside the binary: the `specs` folder, one subfolder a game.

use std::path::Path;

use include_dir::{Dir, include_dir};

static SPECS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/specs");

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    SPECS.dirs().filter_map(|folder| folder.path().to_str())
}

/// Every file of a game's assignment, with its path inside the assignment.
pub(crate) fn files(game: &str) -> Vec<(&'static Path, &'static [u8])> {
    let mut files = Vec::new();
    let mut folders = Vec::from_iter(SPECS.get_dir(game));
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            files.extend(file.path().strip_prefix(game).map(|path| (path, file.contents())));
        }
    }
    files.sort();
    files
}

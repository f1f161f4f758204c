//! The fuzz targets for referee's own parsers. `scripts/fuzz` runs them under libFuzzer.
//!
//! A target takes any bytes, and panics if it finds a fault. Each file here is compiled as a
//! child of its parser's module, so that it can call private code. The inputs that are kept as
//! tests are in `fuzz/regressions/TARGET/`.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::{assignment, class, console, languages, wire};

type Target = fn(&[u8]);

const TARGETS: [(&str, Target); 7] = [
    ("dates", class::fuzz_target::dates),
    ("download_names", |input| class::fuzz_target::download_names(input, &scratch())),
    ("java_source", languages::java_source),
    ("replies", wire::fuzz_target::replies),
    ("screens", console::fuzz_target::screens),
    ("sheets", |input| class::fuzz_target::sheets(input, &scratch())),
    ("specs", |input| assignment::fuzz_target::specs(input, &scratch())),
];

/// The fuzz target of this name.
pub fn fuzz_target(name: &str) -> Option<Target> {
    TARGETS.into_iter().find(|(known, _)| *known == name).map(|(_, target)| target)
}

/// A path with no file at it, in a folder that is this thread's alone. It is for the parsers that
/// read only files.
fn scratch() -> PathBuf {
    thread_local!(static FOLDER: TempDir = TempDir::new().unwrap());
    let path = FOLDER.with(|folder| folder.path().join("input.yaml"));
    // Some file systems wait for the disk when a file is written over, but not for a new one.
    let _ = fs::remove_file(&path);
    path
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn paths_in(folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
    }

    #[test]
    fn every_target_has_kept_inputs_and_passes_them() {
        let folders = paths_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/regressions"));
        assert_eq!(folders.len(), TARGETS.len());
        for folder in folders {
            let target = fuzz_target(folder.file_name().unwrap().to_str().unwrap()).unwrap();
            let inputs = paths_in(&folder);
            assert!(!inputs.is_empty(), "{} is empty", folder.display());
            for input in inputs {
                println!("{}", input.display());
                target(&fs::read(input).unwrap());
            }
        }
    }
}

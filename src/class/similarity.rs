//! Cleaned sources, a folder for each submission, as similarity detectors take them.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::{sheet, work};
use crate::model::Bytes;
use crate::submission::Submission;

#[rustfmt::skip]
const SOURCE_ENDINGS: [&str; 27] = [
    "java", "kt", "scala", "py", "rb", "c", "h", "cc", "cpp", "cxx", "hpp", "cs", "fs", "go", "rs",
    "js", "mjs", "ts", "hs", "ml", "rkt", "pl", "lua", "php", "swift", "sh", "s",
];
/// Folders of what a student did not write.
const FOREIGN: [&str; 6] = ["node_modules", "venv", "site-packages", "target", "obj", "vendor"];
/// A larger source is generated.
const LARGEST_SOURCE: Bytes = Bytes::mebi(1);

fn is_source(path: &str) -> bool {
    let ending = path.rsplit_once('.').map(|(_, ending)| ending.to_ascii_lowercase());
    ending.is_some_and(|ending| SOURCE_ENDINGS.contains(&&*ending))
        && !path.split('/').any(|part| part.starts_with('.') || FOREIGN.contains(&part))
}

/// Unpacked, without wrapper folders or upload counters, and in UTF-8 with plain line ends.
/// A submission that cannot be opened gives an empty folder: its mark tells why.
pub(super) fn write_sources(submission: &Path, into: &Path) -> io::Result<()> {
    fs::create_dir(into)?;
    let Ok(mut submission) = Submission::open(submission) else { return Ok(()) };
    submission.restore_names(|name| name.ends_with(".java") && !name.contains(['-', '(']));
    let root = submission.root_for(&[] as &[&str]);
    for path in submission.paths() {
        let inner = path.strip_prefix(root).unwrap_or(path);
        if is_source(inner)
            && let Ok(Some(bytes)) = submission.read(path, LARGEST_SOURCE)
            && let Some(mut file) = work::create(&into.join(inner))?
        {
            let text = sheet::decode(&bytes).replace("\r\n", "\n");
            file.write_all(text.trim_start_matches('\u{feff}').as_bytes())?;
        }
    }
    Ok(())
}

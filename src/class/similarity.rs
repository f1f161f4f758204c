//! Cleaned sources, a folder for each submission, as similarity detectors take them.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::work;
use crate::languages;
use crate::model::{Bytes, Legacy, Stop, decode};
use crate::submission::{Submission, names};

/// Folders of what a student did not write.
const FOREIGN: [&str; 4] = ["venv", "target", "obj", "vendor"];
/// The largest source that a person writes. A larger one is generated.
const MAX_SOURCE_SIZE: Bytes = Bytes::mebi(1);

fn is_source(path: &str) -> bool {
    names::is_source(path)
        && !names::is_hidden(path)
        && !path.split('/').any(|it| FOREIGN.contains(&it))
}

/// Writes a submission's sources without wrapper folders or upload counters, in UTF-8 and with
/// plain line ends. A submission that cannot be opened gives an empty folder: its mark tells why.
pub(super) fn write_sources(submission: &Path, into: &Path) -> io::Result<()> {
    fs::create_dir(into)?;
    let Ok(mut submission) = Submission::open(submission) else { return Ok(()) };
    let failed = |stop: Stop| io::Error::other(stop.to_string());
    submission.unpack_the_work(&[]).map_err(failed)?;
    submission
        .restore_names(|name| languages::ALL.iter().any(|language| (language.is_source_name)(name)))
        .map_err(failed)?;
    let root = submission.root_for(&[] as &[&str]);
    for path in submission.paths() {
        let inner = path.strip_prefix(root).unwrap_or(path);
        if is_source(inner)
            && let Ok(Some(bytes)) = submission.read(path, MAX_SOURCE_SIZE)
            && let Some(mut file) = work::create(&into.join(inner))?
        {
            let text = decode(&bytes, Legacy::Accepted).text.replace("\r\n", "\n");
            file.write_all(text.as_bytes())?;
        }
    }
    Ok(())
}

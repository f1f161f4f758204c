//! `--watch`: runs a command again whenever a file is saved.

use std::fs::{self, Metadata};
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use super::{Refused, Status, exit, output};
use crate::model::Stop;
use crate::sandbox::interrupt;
use crate::submission::{names, walk};

/// Looking needs no support from the file system, so it also works on shared drives and in WSL.
const BETWEEN_LOOKS: Duration = Duration::from_millis(200);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Each file with its size and the time when it was saved.
type Snapshot = Vec<(String, u64, Option<SystemTime>)>;

/// The files of `work`, less an editor's own and those that a run writes, which are its `reports`
/// and wherever its output is sent.
fn snapshot(work: &Path, reports: &[&PathBuf]) -> Snapshot {
    let identity = |about: &Metadata| (about.dev(), about.ino());
    let streams = [io::stdout().as_fd(), io::stderr().as_fd()].map(|it| it.try_clone_to_owned());
    let streams = streams.into_iter().flatten().flat_map(|it| fs::File::from(it).metadata());
    let written = Vec::from_iter(
        streams.chain(reports.iter().flat_map(fs::metadata)).map(|it| identity(&it)),
    );
    let inner = walk(work, drop).flatten().map(|(name, entry)| (name, entry.into_path()));
    let inner = inner.filter(|(name, _)| !names::is_hidden(name) && !name.ends_with('~'));
    let state = |(name, path): (String, PathBuf)| {
        let about =
            path.metadata().ok().filter(|it| it.is_file() && !written.contains(&identity(it)))?;
        Some((name, about.len(), about.modified().ok()))
    };
    inner.chain([(String::new(), work.into())]).filter_map(state).collect()
}

/// Calls `run` now and after each save, until Ctrl-C.
pub(super) fn on_each_save(
    work: &Path,
    reports: &[&PathBuf],
    run: impl Fn() -> Result<Status, Refused>,
) -> Result<Status, Refused> {
    let look = || {
        sleep(BETWEEN_LOOKS);
        interrupt::received()
            .map_or_else(|| Ok(snapshot(work, reports)), |_| Err(Stop::Interrupted))
    };
    // It is taken before the run, so that a save during the run starts the next.
    let mut seen = snapshot(work, reports);
    loop {
        if io::stdout().is_terminal() {
            output::to_stdout(|out| out.write_all(CLEAR_SCREEN.as_bytes()))?;
        }
        match run() {
            _ if interrupt::received().is_some() => return Err(Stop::Interrupted.into()),
            Err(refused) => refused.tell(),
            Ok(_) => {}
        }
        exit::note("Waiting for you to save a file. Press Ctrl-C to stop.");
        while look()? == seen {}
        // An editor may save in several steps.
        while let now = look()?
            && now != seen
        {
            seen = now;
        }
    }
}

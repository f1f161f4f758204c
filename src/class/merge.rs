//! Joins the output folders of shards. Nothing is run, and no other file is read.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use super::ledger::LedgerRow;
use super::paths::{
    ASSIGNMENT, DIALECTS, EVIDENCE, GROUP_PAGES, INFERRED, MARKS, REVIEWS, SCORES, SIMILARITY,
    STAMPS, STARTER, STUDENTS, SUBMISSIONS,
};
use super::{Folder, Ledger};
use crate::model::{Stop, text};

/// Every shard of one run, each finished, and held so that no run changes it.
pub(crate) struct Shards(Vec<(Folder, Ledger)>);

impl Shards {
    pub fn open(paths: &[PathBuf], out: &Path) -> Result<Self, Stop> {
        let mut shards: Vec<(Folder, Ledger)> = Vec::new();
        for path in paths {
            let refuse = |why: &str| Stop::BadInput(format!("{} {why}", path.display()));
            if !Folder::holds_results(path) {
                return Err(refuse("is not an output folder of `referee grade`"));
            }
            let folder = Folder::hold(path)?;
            if out.canonicalize().is_ok_and(|out| out == folder.root()) {
                return Err(refuse("is both a shard and the output: name another `--out`"));
            }
            let (Some(ledger), false) = (Folder::last_ledger(path)?, folder.is_under_way()) else {
                return Err(refuse("is unfinished: run its `referee grade` again"));
            };
            let shard = ledger.shard.ok_or_else(|| refuse("was not graded with `--shard`"))?;
            for (other, known) in &shards {
                let other = other.root().display();
                if known.shard == Some(shard) {
                    return Err(refuse(&format!("is shard {shard}, and so is {other}")));
                }
                if known.basis != ledger.basis || known.shard.is_some_and(|it| it.of != shard.of) {
                    return Err(refuse(&format!(
                        "and {other} differ in the assignment, the class, its CSV files or the \
                         flags: grade every shard with the same"
                    )));
                }
            }
            shards.push((folder, ledger));
        }
        let found: Vec<_> = shards.iter().filter_map(|(_, ledger)| ledger.shard).collect();
        let all = found.first().map_or(0, |shard| shard.of);
        let absent = (1..=all).filter(|&number| found.iter().all(|shard| shard.number != number));
        let absent: Vec<String> = absent.take(10).map(|number| format!("{number}/{all}")).collect();
        if !absent.is_empty() {
            let why = format!("no folder holds shard {}: name every shard", text::either(absent));
            return Err(Stop::BadInput(why));
        }
        Ok(Self(shards))
    }

    pub fn merge_into(self, out: &Folder) -> Result<Ledger, Stop> {
        out.begin()?;
        let mut whole: Option<Ledger> = None;
        for (folder, mut ledger) in self.0 {
            let mut paths: Vec<String> = ledger.rows.iter().flat_map(files_of).collect();
            if whole.is_none() {
                paths.extend([ASSIGNMENT.into(), STARTER.into()]);
                if let Some(inputs) = Folder::remembered(folder.root())? {
                    out.remember(&inputs)?;
                }
            }
            for path in paths {
                let from = folder.path(&path);
                if from.symlink_metadata().is_ok() {
                    out.place(path, |to| copy(&from, to))?;
                } else {
                    out.remove(path)?;
                }
            }
            match &mut whole {
                Some(whole) => whole.rows.append(&mut ledger.rows),
                None => whole = Some(Ledger { shard: None, ..ledger }),
            }
        }
        let mut whole = whole.ok_or_else(|| Stop::BadInput("name the shards' folders".into()))?;
        whole.rows.sort_by_cached_key(LedgerRow::order);
        Ok(whole)
    }
}

fn files_of(row: &LedgerRow) -> Vec<String> {
    let own = [STUDENTS, MARKS, REVIEWS, SCORES].map(|kind| format!("{kind}/{}", row.folder));
    let mut files = Vec::from_iter(own.into_iter().filter(|_| row.has_mark()));
    if let Some(submission) = &row.submission {
        let shared = [SUBMISSIONS, SIMILARITY, STAMPS, EVIDENCE, GROUP_PAGES];
        files.extend(shared.map(|kind| format!("{kind}/{submission}")));
        files.extend([DIALECTS, INFERRED].map(|kind| format!("{kind}/{submission}.yaml")));
    }
    files
}

/// Copies a file or a tree. Links are copied, never followed.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from).follow_root_links(false) {
        let entry = entry?;
        let inner = entry.path().strip_prefix(from).unwrap_or(Path::new(""));
        let target = if entry.depth() == 0 { to.into() } else { to.join(inner) };
        match entry.file_type() {
            kind if kind.is_dir() => fs::create_dir(target)?,
            kind if kind.is_symlink() => symlink(fs::read_link(entry.path())?, target)?,
            _ => drop(fs::copy(entry.path(), target)?),
        }
    }
    Ok(())
}

//! Measures a keeper's descendants through `/proc`. A file that vanishes counts as nothing.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use crate::model::Bytes;
use crate::sandbox::{Activity, End, Tree};

pub(super) fn read(path: impl AsRef<std::path::Path>) -> String {
    // A program names itself, and need not use UTF-8.
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into()
}

pub(super) fn threads(pid: u32) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten();
    entries.filter_map(|entry| Some(entry.ok()?.path()))
}

/// The program and all that it started.
pub(super) fn descendants(tree: Tree) -> Vec<u32> {
    let mut found = vec![tree.root];
    let mut next = 0;
    while let Some(&pid) = found.get(next) {
        for thread in threads(pid) {
            let children = read(thread.join("children"));
            found.extend(children.split_whitespace().filter_map(|id| id.parse::<u32>().ok()));
        }
        next += 1;
    }
    found.split_off(tree.keepers.min(found.len()))
}

/// The sum of the named lines of a `/proc` file that counts in kB, in bytes.
fn bytes_in(pid: u32, file: &str, names: [&str; 2]) -> Option<u64> {
    let text = read(format!("/proc/{pid}/{file}"));
    let amount = |name| {
        let rest = text.lines().find_map(|line| line.strip_prefix(name))?;
        rest.split_whitespace().next()?.parse::<u64>().ok()
    };
    names.into_iter().map(amount).sum::<Option<u64>>().map(|kilobytes| kilobytes * 1024)
}

/// The limit that the tree has passed, if any.
pub(in crate::sandbox) fn excess(
    tree: Tree,
    memory: Bytes,
    processes: Option<usize>,
) -> Option<End> {
    let tree = descendants(tree);
    if processes.is_some_and(|most| tree.iter().copied().flat_map(threads).count() > most) {
        return Some(End::TooManyProcesses);
    }
    exceeds_memory(&tree, memory).then_some(End::OutOfMemory)
}

/// Counts memory that is really in use: neither address space nor mapped files.
fn exceeds_memory(tree: &[u32], limit: Bytes) -> bool {
    let resident = |pid| bytes_in(pid, "status", ["RssAnon:", "RssShmem:"]);
    // Dearer to read, but counts a page once however many forks share it.
    let share = |pid| bytes_in(pid, "smaps_rollup", ["Pss_Anon:", "Pss_Shmem:"]).or(resident(pid));
    tree.iter().copied().filter_map(resident).sum::<u64>() > limit.0
        && tree.iter().copied().filter_map(share).sum::<u64>() > limit.0
}

pub(in crate::sandbox) fn activity(tree: Tree) -> Activity {
    let mut activity = Activity::default();
    for thread in descendants(tree).into_iter().flat_map(threads) {
        let stat = read(thread.join("stat"));
        activity.busy |=
            stat.rsplit_once(") ").is_some_and(|(_, rest)| rest.starts_with(['R', 'D']));
        let waited = read(thread.join("schedstat")).split(' ').nth(1).and_then(|n| n.parse().ok());
        activity.starved += Duration::from_nanos(waited.unwrap_or(0));
    }
    activity
}

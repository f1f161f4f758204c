//! Measures a keeper's descendants through `/proc`. A file that vanishes counts as nothing.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use crate::model::Bytes;
use crate::sandbox::End;
use crate::sandbox::activity::{Activity, Tree};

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
fn bytes_in(text: &str, names: &[&str]) -> Option<u64> {
    let amount = |name: &&str| {
        let rest = text.lines().find_map(|line| line.strip_prefix(name))?;
        rest.split_whitespace().next()?.parse::<u64>().ok()
    };
    names.iter().map(amount).sum::<Option<u64>>().map(|kilobytes| kilobytes * 1024)
}

/// The resident bytes in a `status` file. gVisor gives only the total, with mapped files.
fn resident_in(status: &str) -> Option<u64> {
    bytes_in(status, &["RssAnon:", "RssShmem:"]).or_else(|| bytes_in(status, &["VmRSS:"]))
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
    let resident = |pid: u32| resident_in(&read(format!("/proc/{pid}/status")));
    // Dearer to read, but counts a page once however many forks share it.
    let share = |pid: u32| {
        let rollup = read(format!("/proc/{pid}/smaps_rollup"));
        bytes_in(&rollup, &["Pss_Anon:", "Pss_Shmem:"]).or_else(|| resident(pid))
    };
    tree.iter().copied().filter_map(resident).sum::<u64>() > limit.0
        && tree.iter().copied().filter_map(share).sum::<u64>() > limit.0
}

pub(in crate::sandbox) fn activity(tree: Tree) -> Activity {
    let mut activity = Activity::default();
    for thread in descendants(tree).into_iter().flat_map(threads) {
        let stat = read(thread.join("stat"));
        activity.busy |=
            stat.rsplit_once(") ").is_some_and(|(_, rest)| rest.starts_with(['R', 'D']));
        let times = read(thread.join("schedstat"));
        let mut times = times.split(' ').map(|it| Duration::from_nanos(it.parse().unwrap_or(0)));
        activity.worked += times.next().unwrap_or_default();
        activity.starved += times.next().unwrap_or_default();
    }
    activity
}

#[cfg(test)]
mod tests {
    use super::resident_in;

    #[test]
    fn memory_is_measured_also_where_only_the_total_is_given() {
        let linux = "VmRSS:\t 900 kB\nRssAnon:\t 300 kB\nRssFile:\t 596 kB\nRssShmem:\t 4 kB\n";
        assert_eq!(resident_in(linux), Some(304 * 1024));
        assert_eq!(resident_in("VmSize:\t5000 kB\nVmRSS:\t900 kB\n"), Some(900 * 1024));
    }
}

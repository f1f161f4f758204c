//! Landlock: the program can open only what it was shown, and signal only its own family.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
    path_beneath_rules,
};
use rustix::fs::{Mode, OFlags};

use super::namespaces::DEVICES;
use crate::sandbox::syscall::check;
use crate::sandbox::{Cell, Isolation};

/// The first version that can scope signals. An older kernel enforces what it knows.
const VERSION: ABI = ABI::V6;

pub(in crate::sandbox) fn landlock_guards_signals() -> bool {
    const ASK_FOR_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no memory.
    let version = unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_FOR_VERSION)
    };
    version >= VERSION as libc::c_long
}

/// Landlock can only allow, so a folder that holds a secret is replaced by its other entries.
fn around_secrets(real: PathBuf, secrets: &[PathBuf], allowed: &mut Vec<PathBuf>) {
    if !secrets.iter().any(|secret| secret.starts_with(&real)) {
        allowed.push(real);
    } else if !secrets.contains(&real) {
        // A link is judged where it leads, and a rule on it would open that place.
        let entries = std::fs::read_dir(real).into_iter().flatten().flatten();
        for entry in entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()))
        {
            around_secrets(entry.path(), secrets, allowed);
        }
    }
}

pub(super) fn ruleset(isolation: &Isolation, cell: &Cell) -> io::Result<OwnedFd> {
    let mut real: Vec<PathBuf> =
        isolation.readable.iter().filter_map(|path| path.canonicalize().ok()).collect();
    real.sort();
    real.dedup();
    let mut readable = Vec::new();
    for path in real {
        around_secrets(path, &isolation.secret, &mut readable);
    }
    let writable = DEVICES.map(Path::new).into_iter().chain([cell.writable()]);
    let create = || {
        Ruleset::default()
            .handle_access(AccessFs::from_all(VERSION))?
            .handle_access(AccessNet::from_all(VERSION))?
            .scope(Scope::from_all(VERSION))?
            .create()?
            .add_rules(path_beneath_rules(&readable, AccessFs::from_read(VERSION)))?
            .add_rules(path_beneath_rules(writable, AccessFs::from_all(VERSION)))
    };
    let ruleset: Option<OwnedFd> = create().map_err(io::Error::other)?.into();
    ruleset.ok_or_else(|| io::ErrorKind::Unsupported.into())
}

/// Runs after the fork, where the crate's own call could allocate.
pub(super) fn enforce(ruleset: &OwnedFd) -> io::Result<()> {
    #[repr(C, packed)]
    struct PathBeneath(u64, i32);
    const PATH_BENEATH: u32 = 1;
    // In a new namespace this is another `/proc` than any that could be opened beforehand.
    let proc = rustix::fs::open(c"/proc", OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    let rule = PathBeneath((AccessFs::ReadFile | AccessFs::ReadDir).bits(), proc.as_raw_fd());
    // SAFETY: `rule` has the kernel's layout, and both descriptors are open.
    unsafe {
        check(libc::syscall(
            libc::SYS_landlock_add_rule,
            ruleset.as_raw_fd(),
            PATH_BENEATH,
            &raw const rule,
            0,
        ) as i32)?;
        check(libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) as i32)
            .map(drop)
    }
}

//! Puts the layers of isolation together. All is prepared before the fork, and applied after it.

use std::ffi::CString;
use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use rustix::process::{Resource, Rlimit, geteuid, setrlimit};
use rustix::thread::{self, CapabilitySet, CapabilitySets, Gid, Uid};

use super::namespaces::{self, View, c_path};
use super::{landlock, seccomp};
use crate::model::Layer;
use crate::sandbox::{Cell, Isolation, Limits};

/// The layers that are worth trying here, besides the limits that every system has.
pub(in crate::sandbox) fn candidates() -> Vec<Layer> {
    let watchdog = Path::new("/proc/thread-self/children").exists().then_some(Layer::Watchdog);
    let user = geteuid().is_root().then_some(Layer::User);
    watchdog
        .into_iter()
        .chain([Layer::Seccomp, Layer::Landlock, Layer::Namespaces])
        .chain(user)
        .collect()
}

/// A user id that no account and no other running program has.
pub(in crate::sandbox) fn spare_user() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    static EVERY_ID_EXISTS: LazyLock<bool> = LazyLock::new(|| {
        std::fs::read_to_string("/proc/self/uid_map").map_or(true, |map| map.contains("4294967295"))
    });
    let number = std::process::id() % (1 << 22) * 256 + NEXT.fetch_add(1, Ordering::Relaxed) % 256;
    // A container may have only 65,536 ids.
    if *EVERY_ID_EXISTS { (1 << 30) + number } else { 40_000 + number % 20_000 }
}

pub(in crate::sandbox) struct Confinement {
    view: Option<View>,
    start_in: CString,
    user: Option<u32>,
    processes: Option<u64>,
    data: Option<u64>,
    landlock: Option<OwnedFd>,
    filter: Option<&'static seccomp::Filter>,
}

impl Confinement {
    pub fn prepare(isolation: &Isolation, cell: &Cell, limits: &Limits) -> io::Result<Self> {
        let has = |layer| isolation.layers.has(layer);
        let start_in = isolation.start_in.clone().unwrap_or_else(|| cell.work());
        // The kernel counts processes by user, so only a program with a count of its own can be
        // limited there. The watchdog sees to the others.
        let counted_alone = has(Layer::User) || (has(Layer::Namespaces) && !geteuid().is_root());
        let machine = rustix::system::sysinfo();
        let installed = machine.totalram as u64 * u64::from(machine.mem_unit);
        // Only a backstop behind the watchdog: runtimes reserve far more than they use.
        let data = limits.memory.0.saturating_add(installed / 16 + (2 << 30));
        let reserves_more = isolation.is_sanitized && has(Layer::Watchdog);
        // In a namespace of its own there is nobody else to trace but its keeper, which refuses.
        let may_trace = isolation.is_sanitized && has(Layer::Namespaces);
        Ok(Self {
            view: has(Layer::Namespaces)
                .then(|| View::plan(isolation, cell, &start_in))
                .transpose()?,
            start_in: c_path(&start_in)?,
            user: cell.user,
            processes: counted_alone.then_some(limits.processes as u64),
            data: (!reserves_more).then_some(data),
            landlock: has(Layer::Landlock)
                .then(|| landlock::ruleset(isolation, cell))
                .transpose()?,
            filter: has(Layer::Seccomp)
                .then(|| seccomp::filter(isolation.layers.shares_ownership(), may_trace))
                .transpose()?,
        })
    }

    /// How many processes of referee's own stand above the program.
    pub fn keepers(&self) -> usize {
        1 + usize::from(self.view.is_some())
    }

    /// # Safety
    /// Call only after a fork, in the process that is to be the keeper.
    pub unsafe fn enclose_keeper(&self) -> io::Result<()> {
        // When the machine runs out of memory, this family goes first.
        let _ = namespaces::write_to(c"/proc/self/oom_score_adj", b"1000");
        if let Some(view) = &self.view {
            // SAFETY: the caller's promise.
            unsafe { view.enter()? };
        }
        // The keeper's memory is a copy of referee's, expected values and all.
        Ok(rustix::process::set_dumpable_behavior(rustix::process::DumpableBehavior::NotDumpable)?)
    }

    /// The last thing before `exec`.
    pub fn confine_program(&self) -> io::Result<()> {
        for (resource, most) in [(Resource::Nproc, self.processes), (Resource::Data, self.data)] {
            if most.is_some() {
                // Failing means that a lower limit already holds.
                let _ = setrlimit(resource, Rlimit { current: most, maximum: most });
            }
        }
        rustix::process::chdir(&*self.start_in)?;
        if let Some(user) = self.user {
            let (uid, gid) = (Uid::from_raw(user), Gid::from_raw(user));
            thread::set_thread_groups(&[])?;
            thread::set_thread_res_gid(gid, gid, gid)?;
            thread::set_thread_res_uid(uid, uid, uid)?;
        }
        let none = CapabilitySet::empty();
        thread::set_capabilities(
            None,
            CapabilitySets { effective: none, permitted: none, inheritable: none },
        )?;
        thread::set_no_new_privs(true)?;
        if let Some(ruleset) = &self.landlock {
            landlock::enforce(ruleset)?;
        }
        self.filter.map_or(Ok(()), seccomp::enforce)
    }
}

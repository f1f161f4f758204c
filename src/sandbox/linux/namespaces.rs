//! A world of the program's own: no network, no other processes, and a read-only file system that
//! holds nothing but what it was shown, at the usual paths.

use std::collections::BTreeSet;
use std::ffi::{CStr, CString};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rustix::fs::{self, Mode, OFlags};
use rustix::mount::{self, MountFlags, MountPropagationFlags, UnmountFlags};
use rustix::process::{self, getegid, geteuid};

use super::family;
use crate::sandbox::syscall::check;
use crate::sandbox::{Cell, Isolation};

/// The devices that a program may use.
pub(super) const DEVICES: [&str; 6] =
    ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty"];

pub(super) fn c_path(path: &Path) -> io::Result<CString> {
    Ok(CString::new(path.as_os_str().as_bytes())?)
}

/// One part of the new file system. Paths are relative to its root.
enum Piece {
    Folder(CString),
    File(CString),
    Link {
        to: &'static CStr,
        at: &'static CStr,
    },
    Bind {
        from: CString,
        at: CString,
    },
    /// An empty folder over a secret one.
    Cover(CString),
}

pub(super) struct View {
    /// An empty folder on which the new root is put together.
    root: CString,
    pieces: Vec<Piece>,
    writable: CString,
    /// An ordinary user's `uid_map` and `gid_map`. Root needs no user namespace.
    maps: Option<(String, String)>,
}

pub(super) fn write_to(path: &CStr, contents: &[u8]) -> io::Result<()> {
    let file = fs::open(path, OFlags::WRONLY | OFlags::CLOEXEC, Mode::empty())?;
    rustix::io::write(file, contents)?;
    Ok(())
}

fn inside(path: &Path) -> io::Result<CString> {
    c_path(&Path::new(".").join(path.strip_prefix("/").unwrap_or(path)))
}

#[derive(Default)]
struct Plan {
    pieces: Vec<Piece>,
    folders: BTreeSet<PathBuf>,
}

impl Plan {
    fn folder(&mut self, path: &Path) -> io::Result<()> {
        if let Some(parent) = path.parent()
            && self.folders.insert(path.into())
        {
            self.folder(parent)?;
            self.pieces.push(Piece::Folder(inside(path)?));
        }
        Ok(())
    }

    fn bind(&mut self, path: &Path) -> io::Result<()> {
        if path.is_dir() {
            self.folder(path)?;
        } else {
            self.folder(path.parent().unwrap_or(path))?;
            self.pieces.push(Piece::File(inside(path)?));
        }
        self.pieces.push(Piece::Bind { from: c_path(path)?, at: inside(path)? });
        Ok(())
    }

    fn show(&mut self, path: &Path, real: &Path, secrets: &[PathBuf]) -> io::Result<()> {
        self.bind(path)?;
        let outermost = |secret: &&PathBuf| {
            !secrets.iter().any(|other| {
                secret.starts_with(other) && other != *secret && other.starts_with(real)
            })
        };
        for secret in secrets.iter().filter(outermost) {
            let Ok(inner) = secret.strip_prefix(real) else { continue };
            let at = inside(&path.join(inner).components().collect::<PathBuf>())?;
            self.pieces.push(if secret.is_dir() {
                Piece::Cover(at)
            } else {
                Piece::Bind { from: c"/dev/null".into(), at }
            });
        }
        Ok(())
    }
}

impl View {
    pub fn plan(isolation: &Isolation, cell: &Cell, start_in: &Path) -> io::Result<Self> {
        let mut plan = Plan::default();
        plan.folder(start_in)?;
        plan.folder(Path::new("/proc"))?;
        // Sorted, so that a folder comes just before what it already shows.
        let mut shown: Option<&Path> = None;
        for path in isolation.readable.iter().collect::<BTreeSet<_>>() {
            if let Ok(real) = path.canonicalize()
                && !shown.is_some_and(|shown| path.starts_with(shown))
            {
                plan.show(path, &real, &isolation.secret)?;
                shown = Some(path);
            }
        }
        for device in DEVICES.map(Path::new).into_iter().filter(|device| device.exists()) {
            plan.bind(device)?;
        }
        plan.bind(cell.writable())?;
        let links = [
            (c"/proc/self/fd", c"dev/fd"),
            (c"/proc/self/fd/0", c"dev/stdin"),
            (c"/proc/self/fd/1", c"dev/stdout"),
            (c"/proc/self/fd/2", c"dev/stderr"),
        ];
        plan.pieces.extend(links.map(|(to, at)| Piece::Link { to, at }));

        let root = cell.writable().with_file_name("root");
        std::fs::create_dir(&root)?;
        let map = |id: u32| format!("{id} {id} 1");
        Ok(Self {
            root: c_path(&root)?,
            pieces: plan.pieces,
            writable: c_path(cell.writable())?,
            maps: (!geteuid().is_root())
                .then(|| (map(geteuid().as_raw()), map(getegid().as_raw()))),
        })
    }

    /// Forks. The child returns, as the first process of the new world; the parent waits for it.
    ///
    /// # Safety
    /// Call only after a fork.
    pub unsafe fn enter(&self) -> io::Result<()> {
        let user = if self.maps.is_some() { libc::CLONE_NEWUSER } else { 0 };
        let kinds =
            libc::CLONE_NEWNS | libc::CLONE_NEWPID | libc::CLONE_NEWNET | libc::CLONE_NEWIPC;
        // SAFETY: plain system calls, in a process with one thread.
        unsafe {
            check(libc::unshare(user | kinds))?;
            if let Some((users, groups)) = &self.maps {
                write_to(c"/proc/self/setgroups", b"deny")?;
                write_to(c"/proc/self/uid_map", users.as_bytes())?;
                write_to(c"/proc/self/gid_map", groups.as_bytes())?;
            }
            let first = check(libc::fork())?;
            if first != 0 {
                family::close_from(0);
                libc::waitpid(first, std::ptr::null_mut(), 0);
                libc::_exit(0);
            }
        }
        family::end_with_parent()?;
        self.build()
    }

    fn build(&self) -> io::Result<()> {
        let empty = |at: &CStr| {
            mount::mount(c"tmpfs", at, c"tmpfs", MountFlags::NOSUID, c"mode=755,size=1m")
        };
        process::umask(Mode::from_raw_mode(0o022));
        mount::mount_change(c"/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?;
        empty(&self.root)?;
        process::chdir(&*self.root)?;
        for piece in &self.pieces {
            let made = match piece {
                Piece::Folder(at) => fs::mkdir(&**at, Mode::from_raw_mode(0o755)),
                Piece::File(at) => {
                    fs::mknodat(fs::CWD, &**at, fs::FileType::RegularFile, Mode::RUSR, 0)
                }
                Piece::Link { to, at } => fs::symlink(*to, *at),
                Piece::Bind { from, at } => mount::mount_bind_recursive(&**from, &**at),
                Piece::Cover(at) => empty(at),
            };
            made.or_else(
                |error| if error == rustix::io::Errno::EXIST { Ok(()) } else { Err(error) },
            )?;
        }
        let plain = MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOEXEC;
        mount::mount(c"proc", c"proc", c"proc", plain, None)?;
        process::pivot_root(c".", c".")?;
        mount::unmount(c".", UnmountFlags::DETACH)?;
        process::chdir(c"/")?;
        set_attributes(c"/", libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID, 0)?;
        set_attributes(&self.writable, 0, libc::MOUNT_ATTR_RDONLY)
    }
}

/// On a mount and all below it.
fn set_attributes(at: &CStr, set: u64, clear: u64) -> io::Result<()> {
    let change: [u64; 4] = [set, clear, 0, 0];
    // SAFETY: `change` has the layout of `struct mount_attr`, and both pointers outlive the call.
    let result = unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            libc::AT_FDCWD,
            at.as_ptr(),
            libc::AT_RECURSIVE,
            change.as_ptr(),
            size_of_val(&change),
        )
    };
    check(result as libc::c_int).map(drop)
}

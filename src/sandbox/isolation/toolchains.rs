//! What a program needs to read in order to run at all: the system, and the toolchains on `PATH`.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const SYSTEM: [&str; 10] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/nix/store",
    "/snap",
    "/sys/devices/system/cpu",
];

/// What a toolchain keeps beside its `bin` or `shims`. Its whole folder is not shown, since
/// folders such as `~/.cargo` and `~/.local` also hold credentials.
const BESIDE: [&str; 14] = [
    "bin",
    "shims",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "release",
    "versions",
    "version",
    "installs",
    "plugins",
    "pyenv.d",
    "pyvenv.cfg",
];

/// Variables that choose or locate a toolchain. No other is passed on.
const PASSED_ON: [&str; 7] = [
    "JAVA_HOME",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "RBENV_ROOT",
    "RBENV_VERSION",
    "DOTNET_ROOT",
    "LD_LIBRARY_PATH",
];

fn search_path() -> Vec<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_else(|| "/usr/local/bin:/usr/bin:/bin".into());
    env::split_paths(&path).filter(|folder| folder.is_absolute()).collect()
}

pub(in crate::sandbox) fn every_program(name: impl AsRef<OsStr>) -> impl Iterator<Item = PathBuf> {
    let executable = |path: &PathBuf| {
        path.metadata()
            .is_ok_and(|about| about.is_file() && about.permissions().mode() & 0o111 != 0)
    };
    search_path().into_iter().map(move |folder| folder.join(name.as_ref())).filter(executable)
}

/// The program of this name on `PATH`.
pub(crate) fn find_program(name: impl AsRef<OsStr>) -> Option<PathBuf> {
    every_program(name).next()
}

fn toolchain(folder: &Path) -> Vec<PathBuf> {
    let is_bin = folder.ends_with("bin") || folder.ends_with("shims");
    let siblings = folder
        .parent()
        .filter(|_| is_bin)
        .into_iter()
        .flat_map(|root| BESIDE.map(|name| root.join(name)));
    siblings.chain([folder.into()]).filter(|path| path.exists()).collect()
}

/// A folder, or a file with the toolchain or folder that it is in, also where links lead.
pub(super) fn around(path: &Path) -> Vec<PathBuf> {
    let folder =
        |path: PathBuf| if path.is_dir() { Some(path) } else { path.parent().map(Path::to_owned) };
    let both = [Some(path.to_owned()), path.canonicalize().ok()];
    both.into_iter().flatten().filter_map(folder).flat_map(|folder| toolchain(&folder)).collect()
}

pub(super) fn readable() -> &'static [PathBuf] {
    static READABLE: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let home = env::home_dir().unwrap_or_default();
        let on_path =
            search_path().into_iter().filter(|folder| folder.is_dir() && !home.starts_with(folder));
        let system = SYSTEM.into_iter().map(PathBuf::from).filter(|folder| folder.exists());
        system.chain(on_path.flat_map(|folder| around(&folder))).collect()
    });
    &READABLE
}

pub(super) fn environment() -> Vec<(OsString, OsString)> {
    let path = env::join_paths(search_path()).unwrap_or_default();
    let fixed = [("PATH", path), ("LANG", "C.UTF-8".into()), ("TZ", "UTC".into())];
    let passed_on = PASSED_ON.into_iter().filter_map(|name| Some((name, env::var_os(name)?)));
    fixed.into_iter().chain(passed_on).map(|(name, value)| (name.into(), value)).collect()
}

/// Whether any user could use this path. In a mount namespace the way to its folder is made anew.
pub(super) fn is_open_to_all(path: &Path, way_is_made: bool) -> bool {
    let Ok(real) = path.canonicalize() else { return true };
    let allows = |path: &Path, bits: u32| {
        path.metadata().is_ok_and(|about| about.permissions().mode() & bits == bits)
    };
    let folders = if way_is_made { 1 + usize::from(real.is_file()) } else { usize::MAX };
    let way = |path: &Path| {
        path.ancestors().take(folders).filter(|step| step.is_dir()).all(|step| allows(step, 0o001))
    };
    allows(&real, 0o004) && way(&real) && way(path)
}

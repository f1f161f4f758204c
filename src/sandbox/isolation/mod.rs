//! Keeps untrusted programs away from everything but their own work folder.
//!
//! [`Isolation`] says which layers are in force and what may be read. Each process gets a new
//! [`Cell`], so nothing that one process writes can reach another.

mod cell;
mod layers;
mod sanitizers;
pub(super) mod toolchains;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use cell::{Cell, mark_if_program};
pub(super) use layers::Layers;
pub(crate) use sanitizers::sanitizer_gave_up;
pub(crate) use toolchains::find_program;

use crate::model::Layer;

#[derive(Clone, Debug)]
pub(crate) struct Isolation {
    pub layers: Layers,
    /// Absolute paths that may be read and executed.
    pub(super) readable: Vec<PathBuf>,
    /// Real paths that stay out of reach even inside a readable folder.
    pub(super) secret: Arc<[PathBuf]>,
    /// Files and folders that are copied into the work folder, and the path of each copy in it.
    pub(super) contents: Vec<(PathBuf, PathBuf)>,
    /// Where the program starts, if not in its work folder.
    pub(super) start_in: Option<PathBuf>,
    pub(super) environment: Vec<(OsString, OsString)>,
    /// The program is built with a sanitizer.
    pub(super) is_sanitized: bool,
}

impl Isolation {
    /// Lets the program use these tools and files.
    pub fn needing(mut self, needed: &[PathBuf]) -> Self {
        for path in needed.iter().filter_map(|path| std::path::absolute(path).ok()) {
            self.readable.extend(toolchains::around(&path));
            // Another user could not start it, and the file system is guarded without one.
            let layers = self.layers;
            if layers.guards_files()
                && !toolchains::is_open_to_all(&path, layers.has(Layer::Namespaces))
            {
                self.layers = layers.without(Layer::User);
            }
        }
        self
    }

    pub(super) fn with(layers: Layers, secret: Arc<[PathBuf]>) -> Self {
        let (readable, environment) = (toolchains::readable().to_vec(), toolchains::environment());
        let (contents, start_in, is_sanitized) = (Vec::new(), None, false);
        Self { layers, readable, secret, contents, start_in, environment, is_sanitized }
    }

    /// Lets a sanitizer work, if one of these commands, files or folders names one.
    pub fn fit_for<'a>(
        mut self,
        lines: impl IntoIterator<Item = &'a String>,
        paths: impl IntoIterator<Item = &'a Path>,
    ) -> Self {
        self.is_sanitized = self.is_sanitized
            || lines.into_iter().any(|line| sanitizers::is_named_in(line.as_bytes()))
            || paths.into_iter().any(sanitizers::is_named_below);
        self
    }

    /// Turns off the search for leaks, which are no fault in play. Some layers also block it.
    pub fn ignoring_leaks(self) -> Self {
        if self.is_sanitized { self.with_variable("LSAN_OPTIONS", "detect_leaks=0") } else { self }
    }

    /// Lets the program read a folder that referee made for it.
    pub fn reading(mut self, path: &Path) -> Self {
        self.readable.push(path.into());
        self
    }

    /// Puts a copy of a file or folder at this path in each work folder.
    pub fn holding(mut self, from: &Path, at: impl Into<PathBuf>) -> Self {
        self.contents.push((from.into(), at.into()));
        self
    }

    /// Puts a copy of an instructor's file or folder in each work folder, under its own name.
    pub fn supplying(self, path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        self.holding(path, path.file_name().unwrap_or_default())
    }

    pub fn with_variable(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.environment.push((name.into(), value.into()));
        self
    }

    /// Starts the program in a folder that it may not write to, so that relative paths work.
    pub fn starting_in(self, folder: PathBuf) -> Self {
        Self { start_in: Some(folder), ..self }
    }
}

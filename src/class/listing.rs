//! The top level of a download, whether that is a zip or a folder.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::spec::Problem;
use crate::submission::is_litter;

#[derive(Clone, Debug)]
pub(super) enum Origin {
    Disk(PathBuf),
    /// An index into the download's zip.
    Zip(usize),
    /// An entry of the zip that is a link, or whose path leads outside.
    Refused,
}

#[derive(Clone, Debug)]
pub(super) enum Contents {
    /// A folder on disk.
    Folder(PathBuf),
    /// Files, by their paths in the submission.
    Files(Vec<(String, Origin)>),
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    File(Origin),
    Folder(Contents),
}

/// By name.
pub(super) type Items = BTreeMap<String, Item>;

/// The download's zip, if it is one. Threads take turns at it.
pub(super) struct Package(Option<Mutex<zip::ZipArchive<BufReader<File>>>>);

impl Package {
    pub fn open(path: &Path) -> Result<(Self, Contents), Problem> {
        let unreadable = |error| Problem::unreadable(path, &error);
        if path.metadata().map_err(unreadable)?.is_dir() {
            return Ok((Self(None), Contents::Folder(path.canonicalize().map_err(unreadable)?)));
        }
        let broken = |error| {
            Problem::error(format!("{} is no folder, and no whole zip: {error}", path.display()))
                .help("download it again; unpack any other kind of archive first")
        };
        let file = BufReader::new(File::open(path).map_err(unreadable)?);
        let mut archive = zip::ZipArchive::new(file).map_err(broken)?;
        let mut files = Vec::with_capacity(archive.len());
        for at in 0..archive.len() {
            let entry = archive.by_index_raw(at).map_err(broken)?;
            let name = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
            let parts: Vec<&str> = name.split('/').filter(|it| !matches!(*it, "" | ".")).collect();
            if !parts.is_empty() && !parts.iter().copied().any(is_litter) {
                let is_safe = !entry.is_symlink() && !parts.contains(&"..");
                let path = parts.join("/") + if name.ends_with('/') { "/" } else { "" };
                files.push((path, if is_safe { Origin::Zip(at) } else { Origin::Refused }));
            }
        }
        Ok((Self(Some(Mutex::new(archive))), Contents::Files(files)))
    }

    pub fn is_zip(&self) -> bool {
        self.0.is_some()
    }

    pub fn read<T>(
        &self,
        origin: &Origin,
        with: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> io::Result<T> {
        match (origin, &self.0) {
            (Origin::Disk(path), _) => with(&mut File::open(path)?),
            (Origin::Zip(at), Some(archive)) => {
                with(&mut archive.lock().unwrap_or_else(PoisonError::into_inner).by_index(*at)?)
            }
            _ => Err(io::Error::other("it is a link")),
        }
    }
}

impl Contents {
    /// Without hidden ones.
    pub fn into_items(self) -> Result<Items, Problem> {
        let mut items = Items::new();
        match self {
            Self::Folder(folder) => {
                let unreadable = |error| Problem::unreadable(&folder, &error);
                for entry in fs::read_dir(&folder).map_err(unreadable)? {
                    let path = entry.map_err(unreadable)?.path();
                    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                    let item = match (path.is_dir(), path.is_file()) {
                        (true, _) => Item::Folder(Self::Folder(path)),
                        (_, true) => Item::File(Origin::Disk(path)),
                        _ => Item::File(Origin::Refused),
                    };
                    items.insert(name, item);
                }
            }
            Self::Files(files) => {
                for (path, origin) in files {
                    let Some((name, inner)) = path.split_once('/') else {
                        items.entry(path).or_insert(Item::File(origin));
                        continue;
                    };
                    let empty = || Item::Folder(Self::Files(Vec::new()));
                    if let Item::Folder(Self::Files(files)) =
                        items.entry(name.into()).or_insert_with(empty)
                        && !inner.is_empty()
                    {
                        files.push((inner.into(), origin));
                    }
                }
            }
        }
        items.retain(|name, _| !is_litter(name) && !name.starts_with('.'));
        Ok(items)
    }
}

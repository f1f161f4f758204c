//! The top level of a download, whether that is a zip or a folder.

use std::collections::btree_map::{BTreeMap, Entry};
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::submission::{is_litter, names};
use crate::yaml::Problem;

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
            let parts = names::parts_in_archive(entry.name_raw());
            if !parts.is_empty() && !parts.iter().any(|part| is_litter(part)) {
                let is_safe = !entry.is_symlink() && parts.iter().all(|part| part != "..");
                let path = parts.join("/") + if entry.is_dir() { "/" } else { "" };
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
    /// Its files and folders, without litter. Also gives the names of those that cannot be a
    /// submission: hidden ones, and a second one with the name of another.
    pub fn into_items(self) -> Result<(Items, Vec<String>), Problem> {
        let (mut items, mut left_out) = (Items::new(), Vec::new());
        match self {
            Self::Folder(folder) => {
                let unreadable = |error| Problem::unreadable(&folder, &error);
                for entry in fs::read_dir(&folder).map_err(unreadable)? {
                    let path = entry.map_err(unreadable)?.path();
                    let name =
                        names::spelled(path.file_name().unwrap_or_default().as_encoded_bytes());
                    let item = match (path.is_dir(), path.is_file()) {
                        (true, _) => Item::Folder(Self::Folder(path)),
                        (_, true) => Item::File(Origin::Disk(path)),
                        _ => Item::File(Origin::Refused),
                    };
                    left_out.extend(items.insert(name.clone(), item).map(|_| name));
                }
            }
            Self::Files(files) => {
                let (nested, loose): (Vec<_>, Vec<_>) =
                    files.into_iter().partition(|it| it.0.contains('/'));
                for (path, origin) in nested {
                    let (name, inner) = path.split_once('/').unwrap_or_default();
                    let empty = || Item::Folder(Self::Files(Vec::new()));
                    if let Item::Folder(Self::Files(files)) =
                        items.entry(name.into()).or_insert_with(empty)
                        && !inner.is_empty()
                    {
                        files.push((inner.into(), origin));
                    }
                }
                for (name, origin) in loose {
                    match items.entry(name) {
                        Entry::Vacant(place) => drop(place.insert(Item::File(origin))),
                        Entry::Occupied(other) => left_out.push(other.key().clone()),
                    }
                }
            }
        }
        items.retain(|name, _| !is_litter(name));
        left_out
            .extend(items.extract_if(.., |name, _| name.starts_with('.')).map(|(name, _)| name));
        Ok((items, left_out))
    }
}

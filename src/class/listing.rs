//! The top level of a download, whether that is a zip or a folder.

use std::collections::btree_map::{BTreeMap, Entry};
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::submission::{Hazard, Zip, is_litter, names};
use crate::yaml::Problem;

/// Where a file of the download is read from.
#[derive(Clone, Debug)]
pub(super) enum Origin {
    Disk(PathBuf),
    /// The download's zip, and an index into it.
    Zip(Arc<Zip>, usize),
    /// Nowhere, since the file is not safe to read.
    LeftOut(Hazard),
}

impl Origin {
    pub fn read<T>(&self, with: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> io::Result<T> {
        match self {
            Self::Disk(path) => with(&mut File::open(path)?),
            Self::Zip(zip, at) => zip.read(*at, with)?,
            Self::LeftOut(_) => Err(io::Error::other("it is a link")),
        }
    }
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

/// The files and folders at one level, by name.
pub(super) type Items = BTreeMap<String, Item>;

impl Contents {
    /// Lists a download. Nothing of a zip is unpacked, and a leading slash stands for its top.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let unreadable = |error| Problem::unreadable(path, &error);
        if path.metadata().map_err(unreadable)?.is_dir() {
            return Ok(Self::Folder(path.canonicalize().map_err(unreadable)?));
        }
        let broken = |error| {
            Problem::error(format!("{} is no folder, and no whole zip: {error}", path.display()))
                .help("download it again; unpack any other kind of archive first")
        };
        let file = BufReader::new(File::open(path).map_err(unreadable)?);
        let (zip, mut files) = (Arc::new(Zip::open(file).map_err(broken)?), Vec::new());
        for member in zip.members() {
            let (at, member) = member.map_err(broken)?;
            let safe = || Origin::Zip(Arc::clone(&zip), at);
            files.push((member.path, member.hazard.map_or_else(safe, Origin::LeftOut)));
        }
        Ok(Self::Files(files))
    }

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
                        _ => Item::File(Origin::LeftOut(Hazard::Link)),
                    };
                    if items.insert(name.clone(), item).is_some() {
                        left_out.push(name);
                    }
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
        let hidden = items.extract_if(.., |name, _| name.starts_with('.'));
        left_out.extend(hidden.map(|(name, _)| name));
        Ok((items, left_out))
    }
}

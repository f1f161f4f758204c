//! One submission's files: their digest, and their place in the output folder.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use walkdir::WalkDir;

use super::key::Digest;
use super::listing::{Contents, Origin, Package};
use crate::model::{Stop, text};
use crate::submission::{Budget, LARGEST, Unreadable, is_litter};

/// Reads no more than a submission may hold.
pub(super) fn digest(package: &Package, contents: &Contents) -> Result<String, Unreadable> {
    let (mut digest, mut budget) = (Digest::default(), Budget::default());
    let unreadable = |name: &str, error: io::Error| {
        Stop::Ours(format!("cannot read {} in the download: {error}", text::clip(name)))
    };
    match contents {
        Contents::Files(files) => files.iter().try_for_each(|(path, origin)| {
            digest.add(path);
            let length = package.read(origin, |file| digest.add_stream(file.take(LARGEST.0 + 1)));
            budget.spend(1, length.map_err(|error| unreadable(path, error))?)
        })?,
        Contents::Folder(folder) => {
            let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
            for entry in walk.filter_entry(|it| !is_litter(&it.file_name().to_string_lossy())) {
                let entry = entry.map_err(|error| unreadable("a folder", error.into()))?;
                let inner = entry.path().strip_prefix(folder).unwrap_or(entry.path());
                if entry.file_type().is_file() {
                    budget.spend_on_file(entry.path())?;
                }
                digest.add(inner.as_os_str().as_encoded_bytes());
                add_entry(&mut digest, &entry)
                    .map_err(|error| unreadable(&inner.to_string_lossy(), error))?;
            }
        }
    }
    Ok(digest.finish())
}

fn add_entry(digest: &mut Digest, entry: &walkdir::DirEntry) -> io::Result<()> {
    if entry.file_type().is_symlink() {
        digest.add(fs::read_link(entry.path())?.as_os_str().as_encoded_bytes());
    } else if entry.file_type().is_file() {
        digest.add([u8::from(fs::metadata(entry.path())?.mode() & 0o100 != 0)]);
        digest.add_stream(File::open(entry.path())?)?;
    }
    Ok(())
}

/// Makes a file and the folders above it. `None` if the file system cannot hold that name.
pub(super) fn create(path: &Path) -> io::Result<Option<File>> {
    use ErrorKind::{AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory};
    match path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(path)) {
        Ok(file) => Ok(Some(file)),
        Err(error) => match error.kind() {
            AlreadyExists | InvalidFilename | InvalidInput | IsADirectory | NotADirectory => {
                Ok(None)
            }
            _ => Err(error),
        },
    }
}

/// Gives the first file whose name cannot be used. Such a file is left out.
pub(super) fn extract<'a>(
    package: &Package,
    files: &'a [(String, Origin)],
    into: &Path,
) -> io::Result<Option<&'a str>> {
    fs::create_dir(into)?;
    let mut left_out = None;
    for (path, origin) in files {
        match create(&into.join(path))? {
            Some(mut file) => {
                package.read(origin, |from| io::copy(&mut from.take(LARGEST.0), &mut file))?;
            }
            None => left_out = left_out.or(Some(&**path)),
        }
    }
    Ok(left_out)
}

//! One submission's files: their digest, and their place in the output folder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use super::digest::Digest;
use super::listing::{Contents, Origin, Package};
use crate::model::{Stop, text};
use crate::submission::{Budget, MAX_SIZE, Unreadable, is_about_the_name, walk};

/// Reads no more than a submission may hold.
pub(super) fn digest(package: &Package, contents: &Contents) -> Result<String, Unreadable> {
    let (mut digest, mut budget) = (Digest::default(), Budget::default());
    let unreadable = |name: &str, error: io::Error| {
        Stop::Internal(format!("cannot read {} in the download: {error}", text::clip(name)))
    };
    match contents {
        Contents::Files(files) => files.iter().try_for_each(|(path, origin)| {
            if budget.spend(path, 1, 0)? {
                digest.add(path);
                let length =
                    package.read(origin, |file| digest.add_stream(file.take(MAX_SIZE.0 + 1)));
                budget.spend(path, 0, length.map_err(|error| unreadable(path, error))?)?;
            }
            Ok::<_, Unreadable>(())
        })?,
        Contents::Folder(folder) => {
            for entry in walk(folder, drop) {
                let (path, entry) = entry.map_err(|error| unreadable("a folder", error.into()))?;
                let length = entry
                    .path()
                    .symlink_metadata()
                    .map_err(|error| unreadable(&path, error))?
                    .len();
                if !entry.file_type().is_file() || budget.spend(&path, 1, length)? {
                    digest.add(&path);
                    add_entry(&mut digest, &entry).map_err(|error| unreadable(&path, error))?;
                }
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
    match path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(path)) {
        Ok(file) => Ok(Some(file)),
        Err(error) if is_about_the_name(&error) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Gives the first file whose name cannot be used. Such a file is left out.
pub(super) fn extract<'a>(
    package: &Package,
    files: &'a [(String, Origin)],
    into: &Path,
) -> io::Result<Option<&'a str>> {
    fs::create_dir(into)?;
    let (mut left_out, mut budget) = (None, Budget::default());
    for (path, origin) in files {
        // Libraries stop just past their limit, so that they are known to be over it.
        if budget.spend(path, 0, 0).is_ok_and(|has_room| !has_room) {
            continue;
        }
        match create(&into.join(path))? {
            Some(mut file) => {
                let length = package
                    .read(origin, |from| io::copy(&mut from.take(MAX_SIZE.0 + 1), &mut file))?;
                let _ = budget.spend(path, 1, length);
            }
            None => left_out = left_out.or(Some(&**path)),
        }
    }
    Ok(left_out)
}

//! One submission's files: their digest, and their place in the output folder.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use super::digest::Digest;
use super::listing::{Contents, Origin};
use crate::model::{Stop, text};
use crate::submission::{MAX_SIZE, Quota, Unreadable, is_about_the_name, walk};

/// What tells this work from any other, and why it cannot be marked, if it cannot.
pub(super) fn version(contents: &Contents) -> Result<(String, Option<String>), Stop> {
    match digest(contents) {
        Ok(digest) => Ok((digest, None)),
        Err(Unreadable::Theirs(why)) => Ok((why.clone(), Some(why))),
        Err(Unreadable::Internal(stop)) => Err(stop),
    }
}

/// The digest of a submission's files. It reads no more than a submission may hold.
pub(super) fn digest(contents: &Contents) -> Result<String, Unreadable> {
    let (mut digest, mut quota) = (Digest::default(), Quota::default());
    let unreadable = |name: &str, error: io::Error| {
        Stop::Internal(format!("cannot read {} in the download: {error}", text::clip(name)))
    };
    match contents {
        Contents::Files(files) => {
            for (path, origin) in files {
                if quota.spend(path, 1, 0)? {
                    digest.add(path);
                    let length = origin.read(|file| digest.add_stream(file.take(MAX_SIZE.0 + 1)));
                    quota.spend(path, 0, length.map_err(|error| unreadable(path, error))?)?;
                }
            }
        }
        Contents::Folder(folder) => {
            for entry in walk(folder, drop) {
                let (path, entry) = entry.map_err(|error| unreadable("a folder", error.into()))?;
                let about = entry.path().symlink_metadata().map_err(|it| unreadable(&path, it))?;
                if !about.is_file() || quota.spend(&path, 1, about.len())? {
                    digest.add(&path);
                    add_entry(&mut digest, entry.path(), &about)
                        .map_err(|it| unreadable(&path, it))?;
                }
            }
        }
    }
    Ok(digest.finish())
}

fn add_entry(digest: &mut Digest, path: &Path, about: &Metadata) -> io::Result<()> {
    if about.is_symlink() {
        digest.add(fs::read_link(path)?.as_os_str().as_encoded_bytes());
    } else if about.is_file() {
        digest.add([u8::from(about.mode() & 0o100 != 0)]);
        digest.add_stream(File::open(path)?)?;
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

/// Writes files into a new folder. Any whose name cannot be used is left out; gives the first.
pub(super) fn extract<'a>(
    files: &'a [(String, Origin)],
    into: &Path,
) -> io::Result<Option<&'a str>> {
    fs::create_dir(into)?;
    let (mut left_out, mut quota) = (None, Quota::default());
    for (path, origin) in files {
        // Libraries stop just past their limit, so that they are known to be over it.
        if quota.spend(path, 0, 0).is_ok_and(|has_room| !has_room) {
            continue;
        }
        match create(&into.join(path))? {
            Some(mut file) => {
                let length =
                    origin.read(|from| io::copy(&mut from.take(MAX_SIZE.0 + 1), &mut file))?;
                let _ = quota.spend(path, 1, length);
            }
            None => left_out = left_out.or(Some(&**path)),
        }
    }
    Ok(left_out)
}

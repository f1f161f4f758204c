//! One submission's files: their digest, their copy in the output folder, and the cleaned sources
//! that similarity detectors take.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use super::digest::Digest;
use super::listing::{Contents, Origin};
use crate::languages;
use crate::model::{Bytes, Legacy, Stop, decode, text};
use crate::submission::{MAX_SIZE, Quota, Submission, Unreadable, is_about_the_name, names, walk};

/// Folders of what a student did not write.
const FOREIGN: [&str; 4] = ["venv", "target", "obj", "vendor"];
/// The largest source that a person writes. A larger one is generated.
const MAX_SOURCE_SIZE: Bytes = Bytes::mebi(1);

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
fn create(path: &Path) -> io::Result<Option<File>> {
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

fn is_source(path: &str) -> bool {
    let is_foreign = path.split('/').any(|it| FOREIGN.contains(&it));
    names::is_source(path) && !names::is_hidden(path) && !is_foreign
}

/// Writes a submission's sources without wrapper folders or upload counters, and in UTF-8 with plain line ends.
/// A submission that cannot be opened gives an empty folder: its mark tells why.
pub(super) fn write_sources(submission: &Path, into: &Path) -> io::Result<()> {
    fs::create_dir(into)?;
    let Ok(mut submission) = Submission::open(submission) else { return Ok(()) };
    let failed = |stop: Stop| io::Error::other(stop.to_string());
    submission.unpack_the_work(&[]).map_err(failed)?;
    let is_wanted = |name: &str| languages::ALL.iter().any(|it| (it.is_source_name)(name));
    submission.restore_names(is_wanted).map_err(failed)?;
    let root = submission.root_for(&[] as &[&str]);
    for path in submission.paths() {
        let inner = path.strip_prefix(root).unwrap_or(path);
        if is_source(inner)
            && let Ok(Some(bytes)) = submission.read(path, MAX_SOURCE_SIZE)
            && let Some(mut file) = create(&into.join(inner))?
        {
            let text = decode(&bytes, Legacy::Accepted).text.replace("\r\n", "\n");
            file.write_all(text.as_bytes())?;
        }
    }
    Ok(())
}

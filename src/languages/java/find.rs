//! Finds the work among a submission's Java files, wherever and under whatever names they are.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::JavaFile;
use crate::model::{Bytes, Remark, Repairs, Stop};
use crate::submission::{Submission, file_name, names};

const MAX_SOURCE_SIZE: Bytes = Bytes::mebi(2);
const MAX_SOURCES: usize = 2000;
const MAX_SOURCE_TEXT: Bytes = Bytes::mebi(16);

fn describe(package: &str) -> String {
    if package.is_empty() { "no package".into() } else { format!("package {package}") }
}

/// The sources that go with `class`, that one first. Empty if no file declares it.
///
/// `supplied` are the full names of the types whose student copies are not used.
pub(super) fn sources(
    submission: &Submission,
    class: &str,
    supplied: &BTreeSet<String>,
    repairs: &mut Repairs,
) -> Result<Vec<JavaFile>, Stop> {
    let (package, simple) = class.rsplit_once('.').unwrap_or(("", class));
    let mut files = read_all(submission, simple, repairs)?;
    let rank = |file: &JavaFile| {
        let in_its_folders = file.path.ends_with(&file.compiled_name());
        let (is_named, depth) = (file.stem() == file.main_type(), file.path.matches('/').count());
        (Reverse(is_named), Reverse(in_its_folders), depth, file.path.clone())
    };
    files.sort_by_cached_key(rank);
    let declares = |file: &&JavaFile| {
        file.types.iter().any(|name| name == simple)
            || (file.types.is_empty() && file.stem() == simple)
    };
    let main = files.iter().filter(declares).min_by_key(|file| file.package != package);
    let Some(main) = main.cloned() else { return Ok(Vec::new()) };
    // A class of the same name in another package of the same project is another class.
    let root = source_root(&main).to_owned();
    let is_rival = |other: &&JavaFile| {
        !other.has_text_of(&main)
            && (other.package == main.package || !other.path.starts_with(&root))
    };
    if let Some(rival) = files.iter().filter(declares).find(is_rival) {
        let why = format!("was marked, but {} holds another {simple}", rival.path);
        repairs.doubts.push(Remark::about(&main.path, why));
    }

    files.retain(|file| file.path.starts_with(&root) && file.path != main.path);
    files.insert(0, main);
    restore_packages(&mut files, package, repairs);
    let mut taken: Vec<JavaFile> = Vec::new();
    let mut places: BTreeMap<String, usize> = BTreeMap::new();
    for file in files {
        let name = file.full_name(file.main_type());
        match places.get(&name).map(|&at| &taken[at]) {
            _ if supplied.contains(&name) => {
                let why = format!("was not used: the assignment supplies {name}");
                repairs.made.push(Remark::about(&file.path, why));
            }
            // A second main class has been reported above.
            Some(first) if first.has_text_of(&file) || name == class => {
                let why = format!("was not used: {} holds the same class", first.path);
                repairs.made.push(Remark::about(&file.path, why));
            }
            Some(first) => {
                let why =
                    format!("was marked, but {} holds another {}", file.path, file.main_type());
                repairs.doubts.push(Remark::about(&first.path, why));
            }
            None => {
                places.insert(name, taken.len());
                taken.push(file);
            }
        }
    }
    for file in &taken {
        if let Some(encoding) = file.encoding {
            repairs.made.push(Remark::about(&file.path, format!("was read as {encoding}")));
        }
    }
    let is_misnamed = |main: &&JavaFile| main.types.iter().all(|name| name != main.stem());
    if let Some(main) = taken.first().filter(|main| !main.types.is_empty()).filter(is_misnamed) {
        repairs.made.push(Remark::about(&main.path, format!("was taken as {simple}.java")));
    }
    Ok(taken)
}

fn read_all(
    submission: &Submission,
    simple: &str,
    repairs: &mut Repairs,
) -> Result<Vec<JavaFile>, Stop> {
    // Editors keep old versions in hidden folders.
    let is_source = |path: &&str| {
        !names::is_hidden(path) && names::ending(path) == "java" && !path.ends_with("-info.java")
    };
    let mut paths: Vec<&str> = submission.paths().filter(is_source).collect();
    paths.sort_by_key(|path| !file_name(path).starts_with(simple));
    let (mut files, mut size) = (Vec::new(), 0);
    for path in paths {
        if files.len() >= MAX_SOURCES || size > MAX_SOURCE_TEXT.0 {
            repairs.doubts.push(Remark::new(format!(
                "sources past the first {MAX_SOURCES} files or {MAX_SOURCE_TEXT} were left out"
            )));
            break;
        }
        let Some(bytes) = submission.read(path, MAX_SOURCE_SIZE)? else {
            let why = format!("is larger than {MAX_SOURCE_SIZE}, and was left out");
            repairs.doubts.push(Remark::about(path, why));
            continue;
        };
        size += bytes.len() as u64;
        files.push(JavaFile::new(path.into(), &bytes));
    }
    Ok(files)
}

/// The folder, ending in `/` or empty, below which the rest of this file's project lies.
pub(super) fn source_root(main: &JavaFile) -> &str {
    let folder = names::folder_of(&main.path);
    let packages = format!("{}/", main.written_package.replace('.', "/"));
    let above_packages =
        folder.strip_suffix(&packages).filter(|above| above.is_empty() || above.ends_with('/'));
    let in_src = || {
        let start = format!("/{folder}").rfind("/src/")?;
        let maven = folder[start..].starts_with("src/main/java/");
        Some(&folder[..start + if maven { "src/main/java/".len() } else { "src/".len() }])
    };
    above_packages.or_else(in_src).unwrap_or(folder)
}

/// Moves the first file, and its neighbours with it, to the package that the assignment names.
fn restore_packages(files: &mut [JavaFile], wanted: &str, repairs: &mut Repairs) {
    let Some(main) = files.first().filter(|main| main.package != wanted) else { return };
    let found = main.package.clone();
    let message =
        format!("has {}, and was compiled as if it had {}", describe(&found), describe(wanted));
    repairs.made.push(Remark::about(&main.path, message));
    // `src.engine` for `engine` means that every package has `src.` in front.
    let extra = found.strip_suffix(wanted).filter(|extra| extra.ends_with('.'));
    let packages: BTreeSet<&str> = files.iter().map(|file| &*file.package).collect();
    let without = |extra: &str, old: &str| Some((old.into(), old.strip_prefix(extra)?.into()));
    let renames: Vec<(String, String)> = match extra {
        Some(extra) => packages.into_iter().filter_map(|old| without(extra, old)).collect(),
        None => vec![(found.clone(), wanted.into())],
    };
    for file in files {
        file.rename_packages(&renames);
    }
}

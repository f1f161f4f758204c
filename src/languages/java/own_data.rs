//! Gathers the student's own data and resource files, where their code would find them at home.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::JavaFile;
use super::find::source_root;
use crate::model::{Bytes, Remark, Stop};
use crate::sandbox::Scratch;
use crate::submission::{Submission, file_name, link_other_spellings, names, quoted_in};

pub(super) const FOLDER: &str = "data/";

/// The size of all the files together. Each JVM gets a copy.
const MAX_BYTES: Bytes = Bytes::mebi(16);
const MAX_FILES: usize = 500;

/// Where build tools and editors keep resources, from the project's folder.
const RESOURCES: [&str; 4] = ["src/main/resources/", "src/resources/", "resources/", "res/"];

/// Whether a file is data. Code is not, and nor is what would configure JUnit or the JVM.
fn is_data(path: &str) -> bool {
    !matches!(&*names::ending(path), "java" | "class" | "jar")
        && !names::is_hidden(path)
        && !path.contains("META-INF/")
        && file_name(path) != "junit-platform.properties"
}

/// Writes the files to [`FOLDER`] in `into`, and gives a remark for each repair. `sources` are
/// those that compiled, the main one first. `supplied` is the assignment's `data`.
///
/// An editor starts Java in the project's folder, and a person in the folder of the sources or any
/// above it. So each file is put at its path from every one of those.
pub(super) fn gather(
    submission: &Submission,
    sources: &[&JavaFile],
    supplied: &[PathBuf],
    into: &Scratch,
) -> Result<Vec<Remark>, Stop> {
    let Some(root) = sources.first().map(|main| source_root(main)) else { return Ok(Vec::new()) };
    let texts: Vec<&str> = sources.iter().flat_map(|file| quoted_in(&file.text)).collect();
    let all_texts = texts.join("\n").to_lowercase();
    // A name may be put together from pieces, so its ending or its start will do.
    let may_be_named = |path: &str| {
        let name = file_name(path).to_lowercase();
        let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        all_texts.contains(stem) || (!ending.is_empty() && all_texts.contains(ending))
    };

    let mut bases: Vec<&str> = root.match_indices('/').map(|(at, _)| &root[..=at]).rev().collect();
    bases.push("");
    bases.sort_by_key(|base| format!("/{base}").contains("/src/"));
    let resources = bases.iter().flat_map(|base| RESOURCES.map(|inner| format!("{base}{inner}")));
    let bases: Vec<String> = bases.iter().map(|base| base.to_string()).chain(resources).collect();
    let data: Vec<&str> = submission.paths().filter(|it| is_data(it) && may_be_named(it)).collect();
    let mut places: BTreeMap<&str, &str> = BTreeMap::new();
    for base in &bases {
        for (place, path) in data.iter().filter_map(|it| Some((it.strip_prefix(&**base)?, *it))) {
            places.entry(place).or_insert(path);
        }
    }

    // Those that are named in full come first, in case there is no room for all.
    let mut places: Vec<(&str, &str)> = places.into_iter().collect();
    places.sort_by_cached_key(|(place, _)| !all_texts.contains(&file_name(place).to_lowercase()));
    let supplied: Vec<&str> = supplied.iter().filter_map(|it| it.file_name()?.to_str()).collect();
    let (mut written, mut room) = (supplied, MAX_BYTES.0);
    for (place, path) in places.into_iter().take(MAX_FILES) {
        let is_in_the_way = |other: &&str| {
            let is_inside =
                |a: &str, b: &str| a.strip_prefix(b).is_some_and(|it| it.starts_with('/'));
            *other == place || is_inside(other, place) || is_inside(place, other)
        };
        if !written.iter().any(is_in_the_way)
            && let Some(bytes) = submission.read(path, Bytes(room))?
        {
            room -= bytes.len() as u64;
            into.write(format!("{FOLDER}{place}"), &bytes)?;
            written.push(place);
        }
    }
    let names = texts.into_iter().filter(|text| text.contains('.')).map(String::from);
    link_other_spellings(names, &written, into, FOLDER)
}

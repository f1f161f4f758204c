//! Makes a copy of work from Windows or macOS behave here as it does there.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Submission;
use super::names::{self, ending};
use crate::model::{Bytes, Legacy, Remark, Stop, decode};
use crate::sandbox::{Scratch, mark_if_program, no_scratch};

const MAX_TEXT_SIZE: Bytes = Bytes::mebi(1);
/// The languages that, on Windows, read a text file's line ends as `\n` without being asked.
const TRANSLATING: [&str; 5] = ["c", "cc", "cpp", "cxx", "rb"];
const TEXT_DATA: [&str; 6] = ["txt", "csv", "tsv", "dat", "cfg", "ini"];

/// All that stands between two quotes on one line.
pub(crate) fn quoted_in(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| {
        let inner =
            line.split_once(['"', '\'']).and_then(|(_, rest)| rest.rsplit_once(['"', '\'']));
        inner.into_iter().flat_map(|(inner, _)| inner.split(['"', '\'']))
    })
}

/// Links each name that finds one of `files` only where letter case, or the kind of slash, makes no
/// difference. Gives a remark for each.
pub(crate) fn link_other_spellings(
    names: impl IntoIterator<Item = String>,
    files: &[&str],
    into: &Scratch,
    folder: &str,
) -> Result<Vec<Remark>, Stop> {
    let exact: HashSet<&str> = files.iter().copied().collect();
    let loose: HashMap<String, &str> = files.iter().map(|it| (it.to_lowercase(), *it)).collect();
    let mut links = BTreeMap::new();
    for name in names {
        let name = name.replace("\\\\", "\\");
        let name = name.trim_start_matches("./").trim_start_matches('/');
        if let Some(file) =
            loose.get(&name.replace('\\', "/").trim_start_matches("./").to_lowercase())
            && !exact.contains(name)
        {
            links.insert(name.to_owned(), *file);
        }
    }
    let link = |(name, file): (String, &str)| {
        into.link(folder, &name, file)?;
        Ok(Remark::about(file, format!("was also taken as {name}")))
    };
    links.into_iter().map(link).collect()
}

impl Submission {
    /// Repairs `copy`, which holds what is below `root`. `wanted` are the paths that the
    /// assignment's commands name. Gives a remark for each repair.
    pub fn make_portable(
        &self,
        root: &str,
        copy: &Scratch,
        wanted: &[String],
    ) -> Result<Vec<Remark>, Stop> {
        let files = self.paths().filter_map(|path| path.strip_prefix(root));
        let files: Vec<&str> = files.filter(|path| copy.path().join(path).exists()).collect();
        let translates = files.iter().any(|path| TRANSLATING.contains(&&*ending(path)));
        // `make` takes `Makefile` or `makefile`, and needs only one.
        let is_met = |name: &str| {
            wanted.iter().any(|it| it.eq_ignore_ascii_case(name) && files.contains(&&**it))
        };
        let mut names: Vec<String> = wanted.iter().filter(|it| !is_met(it)).cloned().collect();
        names.dedup_by(|a, b| a.eq_ignore_ascii_case(b));
        let mut remarks = Vec::new();
        for &path in &files {
            let is_data = translates && TEXT_DATA.contains(&&*ending(path));
            let is_read_by_lines = is_data || ending(path) == "sh" || names::is_makefile(path);
            if !(is_read_by_lines || names::is_source(path) || ending(path).is_empty()) {
                continue;
            }
            let bytes = self.read(&format!("{root}{path}"), MAX_TEXT_SIZE)?;
            let Some(bytes) = bytes.filter(|bytes| !bytes.contains(&0)) else { continue };
            let body = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
            if is_read_by_lines || body.starts_with(b"#!") {
                let plain = with_plain_line_ends(if is_data { &bytes } else { body });
                if plain != bytes {
                    let file = copy.path().join(path);
                    std::fs::write(&file, plain).map_err(no_scratch)?;
                    mark_if_program(&file).map_err(no_scratch)?;
                    remarks.push(Remark::about(path, "was saved for Windows, and was converted"));
                }
            }
            names.extend(files_named_in(path, &decode(&bytes, Legacy::Accepted).text));
        }
        remarks.extend(link_other_spellings(names, &files, copy, "")?);
        Ok(remarks)
    }
}

fn with_plain_line_ends(bytes: &[u8]) -> Vec<u8> {
    let stays = |&(at, byte): &(usize, &u8)| *byte != b'\r' || bytes.get(at + 1) != Some(&b'\n');
    bytes.iter().enumerate().filter(stays).map(|(_, byte)| *byte).collect()
}

/// What may be paths in a source or a makefile, from the project's folder and from its own.
fn files_named_in(path: &str, text: &str) -> Vec<String> {
    let words: Vec<&str> = if names::is_makefile(path) {
        let lines = text.lines().filter_map(|line| line.split('#').next());
        lines.flat_map(|line| line.split([' ', '\t', ':', '='])).collect()
    } else if names::is_source(path) {
        quoted_in(text).collect()
    } else {
        Vec::new()
    };
    let folder = names::folder_of(path);
    let words = words.into_iter().filter(|word| !ending(word).is_empty());
    words.flat_map(|word| [word.to_owned(), format!("{folder}{word}")]).collect()
}

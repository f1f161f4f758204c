//! One submission of a download, and the rules for names that the layouts share.

use std::collections::BTreeMap;

use jiff::Timestamp;

use crate::class::listing::{Contents, Item, Origin};
use crate::class::people::{People, Person};
use crate::model::{Doubt, text};
use crate::submission::archive_stem;
use crate::yaml::Problem;

pub(super) const REPLACED: &str = "Replaced by a later upload";

/// One submission, by one student or by a group.
#[derive(Debug)]
pub(in crate::class) struct HandIn {
    pub id: String,
    /// The name of the student or the group, as the download spells it.
    pub label: String,
    /// Who handed it in, if the download lists them.
    pub submitters: Vec<Person>,
    pub contents: Contents,
    pub at: Option<Timestamp>,
    /// The name under which the platform takes a file of feedback back, if that goes by the upload.
    pub feedback_name: Option<String>,
    /// Remarks for staff.
    pub notes: Vec<String>,
    pub doubts: Vec<Doubt>,
}

impl HandIn {
    pub fn new(id: &str, label: &str, contents: Contents) -> Self {
        let (submitters, at, feedback_name, notes, doubts) = Default::default();
        let (id, label) = (id.into(), label.into());
        Self { id, label, submitters, contents, at, feedback_name, notes, doubts }
    }

    pub fn empty(id: &str, label: &str) -> Self {
        Self::new(id, label, Contents::Files(Vec::new()))
    }

    pub fn add(&mut self, name: &str, origin: Origin) {
        if let Contents::Files(files) = &mut self.contents {
            files.push((name.into(), origin));
        }
    }
}

/// Whether it could be one student's whole submission.
pub(super) fn is_work(name: &str, item: &Item) -> bool {
    matches!(item, Item::Folder(_)) || archive_stem(name).is_some()
}

/// Whether what follows a platform's prefix can be a file's name by itself.
pub(super) fn is_file_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..")
}

/// Refuses an id that comes with two names. Each item is an id, a name, and the file that has them.
pub(super) fn require_one_name_each<'a>(
    files: impl IntoIterator<Item = (&'a str, &'a str, &'a str)>,
) -> Result<(), Problem> {
    let mut first = BTreeMap::new();
    for (id, label, file) in files {
        let (known, other) = *first.entry(id).or_insert((label, file));
        if known != label {
            let (other, file) = (text::clip(other), text::clip(file));
            return Err(Problem::error(format!("`{other}` and `{file}` would be one student, with the id {id}"))
                .help("if each folder or archive is one student's, add `--layout folders`; otherwise rename one"));
        }
    }
    Ok(())
}

/// The length of the title with which all these names start, up to and with a `separator`. A
/// shorter one wins if the roster knows more of the names without it, as logins may start alike.
pub(super) fn length_of_title(names: &[&str], separator: char, people: &People) -> usize {
    let first = names.first().copied().unwrap_or_default();
    let ends = first.match_indices(separator).map(|(at, _)| at + 1);
    let is_shared =
        |&end: &usize| names.iter().all(|it| it.len() > end && it.starts_with(&first[..end]));
    let known =
        |&end: &usize| names.iter().filter(|it| !people.named(&it[end..]).is_empty()).count();
    ends.filter(is_shared).max_by_key(known).unwrap_or(0)
}

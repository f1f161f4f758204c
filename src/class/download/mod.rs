//! Tells whose each file of a download is. There is one file for each kind of [`Layout`].
//!
//! Every file ends with exactly one owner or in a list. A download that could be read in two ways
//! is refused.

mod attempts;
mod canvas;
mod folders;
#[cfg(any(test, fuzzing))]
pub(super) mod fuzz;
mod gradescope;
mod layout;
mod moodle;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use jiff::Timestamp;

use super::dates::Calendar;
use super::ledger::Notices;
use super::listing::{Contents, Item, Items, Origin, Package};
use super::people::{People, Person};
use super::sheet::is_number;
use crate::grading::Doubt;
use crate::model::text;
use crate::submission::{archive_stem, names};
use crate::yaml::Problem;
pub(crate) use layout::Layout;

const MAX_WRAPPERS: usize = 3;

const NOT_A_SUBMISSION: &str = "Not a submission";
const REPLACED: &str = "Replaced by a later upload";

/// One submission, by one student or by a group.
#[derive(Debug)]
pub(super) struct HandIn {
    pub id: String,
    /// The name of the student or the group, as the download spells it.
    pub label: String,
    /// Only where the download lists them.
    pub submitters: Vec<Person>,
    pub contents: Contents,
    pub at: Option<Timestamp>,
    /// For staff.
    pub notes: Vec<String>,
    pub doubts: Vec<Doubt>,
}

impl HandIn {
    fn new(id: &str, label: &str, contents: Contents) -> Self {
        let (submitters, notes, doubts) = Default::default();
        Self { id: id.into(), label: label.into(), submitters, contents, at: None, notes, doubts }
    }

    fn empty(id: &str, label: &str) -> Self {
        Self::new(id, label, Contents::Files(Vec::new()))
    }

    fn add(&mut self, name: &str, origin: Origin) {
        if let Contents::Files(files) = &mut self.contents {
            files.push((name.into(), origin));
        }
    }
}

/// What is known before a download is read.
pub(super) struct Known<'a> {
    pub people: &'a People,
    pub calendar: Calendar,
    /// From `--layout`.
    pub layout: Option<Layout>,
    /// Real paths that may lie among the submissions, and are none.
    pub besides: &'a [&'a Path],
}

pub(super) struct Download {
    pub package: Package,
    pub layout: Layout,
    pub hand_ins: Vec<HandIn>,
    /// The names of what is marked for nobody.
    pub notices: Notices,
}

impl Download {
    pub fn open(path: &Path, known: &Known<'_>) -> Result<Self, Problem> {
        let (package, top) = Package::open(path)?;
        let (mut items, mut left_out) = top.into_items()?;
        items.retain(|_, item| {
            !matches!(item, Item::Folder(Contents::Folder(path)) | Item::File(Origin::Disk(path))
                if known.besides.contains(&&**path))
        });
        let mut items =
            unwrapped(items, known.layout, package.is_zip(), MAX_WRAPPERS, &mut left_out)?;
        let layout = known.layout.map_or_else(|| Layout::of(&items, known.people), Ok)?;
        let mut notices = Notices::default();
        let mut hand_ins = match layout {
            Layout::Folders => folders::hand_ins(&mut items),
            Layout::Classroom => folders::clones(&mut items, known.people),
            Layout::Moodle => moodle::hand_ins(&mut items)?,
            Layout::Canvas => canvas::hand_ins(&mut items, known.people, &mut notices)?,
            Layout::Gradescope => gradescope::hand_ins(&package, &mut items)?,
            Layout::Blackboard => attempts::of_blackboard(&mut items, known, &mut notices)?,
            Layout::Brightspace => attempts::of_brightspace(&mut items, known, &mut notices)?,
        };
        if hand_ins.is_empty() {
            let help = match known.layout {
                Some(layout) => {
                    format!("nothing in it fits `--layout {layout}`: name another layout")
                }
                None => "name a download from an LMS, or a folder with a folder or an archive for \
                         each student; `referee check` marks one submission"
                    .into(),
            };
            return Err(
                Problem::error(format!("there is no submission in {}", path.display())).help(help)
            );
        }
        hand_ins.iter_mut().for_each(keep_only_files);
        for name in left_out.into_iter().chain(items.into_keys()) {
            notices.add(NOT_A_SUBMISSION, name);
        }
        Ok(Self { package, layout, hand_ins, notices })
    }
}

fn keep_only_files(hand_in: &mut HandIn) {
    let Contents::Files(files) = &mut hand_in.contents else { return };
    let paths: HashSet<String> = files.iter().map(|(path, _)| path.clone()).collect();
    files.retain(|(path, _)| {
        !path.ends_with('/') && !names::is_tool_made(path, |it| paths.contains(it))
    });
    let is_refused = |(_, origin): &(String, Origin)| matches!(origin, Origin::Refused);
    let mut refused = files.iter().filter(|file| is_refused(file)).map(|(path, _)| path);
    if let Some(path) = refused.find(|path| names::library_folder(path).is_none()) {
        let why = format!("{}: is a link or leads outside, and was left out", text::clip(path));
        hand_in.doubts.push(Doubt::Work(why));
    }
    files.retain(|file| !is_refused(file));
    files.sort_by(|a, b| a.0.cmp(&b.0));
    files.shrink_to_fit();
}

/// A lone folder is one student's, unless it holds a platform's download, or is a zipped class.
/// What lay beside a wrapper is added to `left_out`.
fn unwrapped(
    items: Items,
    layout: Option<Layout>,
    zipped: bool,
    depth: usize,
    left_out: &mut Vec<String>,
) -> Result<Items, Problem> {
    let is_a_platforms = |items: &Items| match layout {
        Some(layout) => items.iter().any(|(name, item)| layout.has_named(name, item)),
        None => Layout::likeliest(items) != Layout::Folders,
    };
    let mut folders = items.iter().filter_map(|(name, item)| match item {
        Item::Folder(contents) => Some((name, contents)),
        Item::File(_) => None,
    });
    let (Some((wrapper, only)), None) = (folders.next(), folders.next()) else { return Ok(items) };
    let has_archive = items.keys().any(|name| archive_stem(name).is_some());
    if depth == 0 || has_archive || is_a_platforms(&items) {
        return Ok(items);
    }
    let Ok((inner, mut beside)) = only.clone().into_items() else { return Ok(items) };
    let inner = unwrapped(inner, layout, false, depth - 1, &mut beside)?;
    let works = inner.iter().filter(|(name, item)| is_work(name, item)).count();
    let may_be_class = zipped && works > 1;
    let is_class = may_be_class && (works * 2 > inner.len() || layout.is_some());
    if !is_class && !is_a_platforms(&inner) {
        if may_be_class
            && inner.iter().all(|(name, it)| is_work(name, it) || names::is_document(name))
        {
            let title =
                format!("`{}` could be one student's work, or a class", text::clip(wrapper));
            return Err(Problem::error(title).help(
                "add `--layout folders` if it holds a folder or an archive for each student; \
                 `referee check` marks one submission",
            ));
        }
        return Ok(items);
    }
    left_out.extend(items.keys().filter(|name| *name != wrapper).cloned().chain(beside));
    Ok(inner)
}

/// Whether it could be one student's whole submission.
fn is_work(name: &str, item: &Item) -> bool {
    matches!(item, Item::Folder(_)) || archive_stem(name).is_some()
}

/// Whether what follows a platform's prefix can be a file's name by itself.
fn is_file_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..")
}

/// Refuses an id that comes with two names. Each item is an id, a name, and the file that has them.
fn require_one_name_each<'a>(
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
fn length_of_title(names: &[&str], separator: char, people: &People) -> usize {
    let first = names.first().copied().unwrap_or_default();
    let ends = first.match_indices(separator).map(|(at, _)| at + 1);
    let is_shared =
        |&end: &usize| names.iter().all(|it| it.len() > end && it.starts_with(&first[..end]));
    let known =
        |&end: &usize| names.iter().filter(|it| !people.named(&it[end..]).is_empty()).count();
    ends.filter(is_shared).max_by_key(known).unwrap_or(0)
}

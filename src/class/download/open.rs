//! Opens a download, sees through its wrapper folders, and hands it to its layout's reader.

use std::collections::HashSet;
use std::path::Path;

use super::hand_in::{HandIn, is_work};
use super::{Layout, attempts, canvas, folders, gradescope, moodle};
use crate::class::dates::Calendar;
use crate::class::ledger::Notices;
use crate::class::listing::{Contents, Item, Items, Origin};
use crate::class::people::People;
use crate::model::{Concern, Doubt, text};
use crate::submission::{Hazard, archive_stem, names};
use crate::yaml::Problem;

const MAX_WRAPPERS: usize = 3;

/// What is known before a download is read.
pub(in crate::class) struct Known<'a> {
    pub people: &'a People,
    pub calendar: Calendar,
    /// The layout that `--layout` names.
    pub layout: Option<Layout>,
    /// The roster has a column of GitHub's.
    pub has_logins: bool,
    /// Real paths that may lie among the submissions, and are none.
    pub besides: &'a [&'a Path],
}

pub(in crate::class) struct Download {
    pub layout: Layout,
    pub hand_ins: Vec<HandIn>,
    /// The names of what is marked for nobody.
    pub notices: Notices,
}

impl Download {
    pub fn open(path: &Path, known: &Known<'_>) -> Result<Self, Problem> {
        let Known { people, calendar, .. } = known;
        let top = Contents::open(path)?;
        let is_zip = matches!(top, Contents::Files(_));
        let (mut items, mut left_out) = top.into_items()?;
        items.retain(|_, item| {
            !matches!(item, Item::Folder(Contents::Folder(path)) | Item::File(Origin::Disk(path))
                if known.besides.contains(&&**path))
        });
        let mut items = unwrapped(items, known.layout, is_zip, MAX_WRAPPERS, &mut left_out)?;
        let layout = match known.layout.map_or_else(|| Layout::of(&items, people), Ok)? {
            Layout::Folders
                if known.layout.is_none()
                    && folders::are_clones(&items, people, known.has_logins) =>
            {
                Layout::Classroom
            }
            layout => layout,
        };
        let mut notices = Notices::default();
        let mut hand_ins = match layout {
            Layout::Folders => folders::hand_ins(&mut items),
            Layout::Classroom => folders::clones(&mut items, people),
            Layout::Moodle => moodle::hand_ins(&mut items)?,
            Layout::Canvas => canvas::hand_ins(&mut items, people, &mut notices)?,
            Layout::Gradescope => gradescope::hand_ins(&mut items)?,
            Layout::Blackboard => {
                attempts::of_blackboard(&mut items, people, calendar, &mut notices)?
            }
            Layout::Brightspace => attempts::of_brightspace(&mut items, calendar, &mut notices)?,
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
            let title = format!("there is no submission in {}", path.display());
            return Err(Problem::error(title).help(help));
        }
        for hand_in in &mut hand_ins {
            keep_only_files(hand_in);
        }
        for name in left_out.into_iter().chain(items.into_keys()) {
            notices.add("Not a submission", name);
        }
        Ok(Self { layout, hand_ins, notices })
    }
}

/// Drops folders, what tools made, and hazards. A hazard in the student's own work is a doubt.
fn keep_only_files(hand_in: &mut HandIn) {
    let Contents::Files(files) = &mut hand_in.contents else { return };
    let paths: HashSet<String> = files.iter().map(|(path, _)| path.clone()).collect();
    files.retain(|(path, _)| {
        !path.ends_with('/') && !names::is_tool_made(path, |it| paths.contains(it))
    });
    let mut own = files.iter().filter(|(path, _)| names::library_folder(path).is_none());
    let doubt = own.find_map(|(path, origin)| {
        let why = match origin {
            Origin::LeftOut(Hazard::TooDeep) => Hazard::TooDeep.remark(),
            Origin::LeftOut(_) => "is a link or leads outside, and was left out",
            _ => return None,
        };
        Some(Doubt::new(Concern::Files, format!("{}: {why}", text::clip(path))))
    });
    hand_in.doubts.extend(doubt);
    files.retain(|(_, origin)| !matches!(origin, Origin::LeftOut(_)));
    files.sort_by(|a, b| a.0.cmp(&b.0));
    files.shrink_to_fit();
}

/// The items inside any wrapper folders. A lone folder is one student's, unless it holds a
/// platform's download or is a zipped class. What lay beside a wrapper is added to `left_out`.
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
        let fits = |(name, item): (&String, &Item)| is_work(name, item) || names::is_document(name);
        if may_be_class && inner.iter().all(fits) {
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

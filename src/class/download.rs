//! Tells whose each file of a download is: a folder of folders, or Moodle's, Canvas's or
//! Gradescope's zip.

use std::collections::BTreeMap;
use std::path::Path;

use jiff::Timestamp;

use super::gradescope;
use super::listing::{Contents, Item, Items, Origin, Package};
use super::people::{People, Person};
use crate::model::text;
use crate::spec::Problem;
use crate::submission::archive_stem;

const MOODLE: &str = "_assignsubmission_";
const MOST_WRAPPERS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Platform {
    Folders,
    Moodle,
    Canvas,
    Gradescope,
}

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
    /// Why a person must look.
    pub doubts: Vec<String>,
}

impl HandIn {
    pub fn new(id: &str, label: &str, contents: Contents) -> Self {
        let (submitters, notes, doubts) = Default::default();
        Self { id: id.into(), label: label.into(), submitters, contents, at: None, notes, doubts }
    }

    fn add(&mut self, name: &str, origin: Origin) {
        if let Contents::Files(files) = &mut self.contents {
            files.retain(|(earlier, _)| earlier != name);
            files.push((name.into(), origin));
        }
    }
}

pub(super) struct Download {
    pub package: Package,
    pub platform: Platform,
    pub hand_ins: Vec<HandIn>,
    /// The names of what belongs to nobody.
    pub left_out: Vec<String>,
}

impl Download {
    /// `besides` are real paths that may lie among the submissions, and are none.
    pub fn open(path: &Path, people: &People, besides: &[&Path]) -> Result<Self, Problem> {
        let (package, top) = Package::open(path)?;
        let mut items = top.into_items()?;
        items.retain(|_, item| {
            !matches!(item, Item::Folder(Contents::Folder(path)) if besides.contains(&&**path))
        });
        let mut items = unwrapped(items, package.is_zip(), MOST_WRAPPERS)?;
        let platform = platform_of(&items);
        let mut hand_ins = match platform {
            Platform::Gradescope => gradescope::hand_ins(&package, &mut items)?,
            Platform::Moodle => moodle(&mut items),
            Platform::Canvas => canvas(&mut items, people),
            Platform::Folders => folders(&mut items),
        };
        if hand_ins.is_empty() {
            let help = "name a download from Moodle, Canvas or Gradescope, or a folder with a \
                        folder or an archive for each student; `referee check` marks one submission";
            let title = format!("there is no submission in {}", path.display());
            return Err(Problem::error(title).help(help));
        }
        hand_ins.iter_mut().for_each(keep_only_files);
        Ok(Self { package, platform, hand_ins, left_out: items.into_keys().collect() })
    }
}

fn keep_only_files(hand_in: &mut HandIn) {
    let Contents::Files(files) = &mut hand_in.contents else { return };
    files.retain(|(path, _)| !path.ends_with('/'));
    if let Some((path, _)) = files.iter().find(|(_, origin)| matches!(origin, Origin::Refused)) {
        let path = text::clip(path);
        hand_in.doubts.push(format!("{path}: is a link or leads outside, and was left out"));
    }
    files.retain(|(_, origin)| !matches!(origin, Origin::Refused));
    files.sort_by(|a, b| a.0.cmp(&b.0));
    files.shrink_to_fit();
}

fn platform_of(items: &Items) -> Platform {
    let is_upload = |(name, item): &(&String, &Item)| {
        matches!(item, Item::File(_)) && !canvas_readings(name).is_empty()
    };
    if items.contains_key(gradescope::METADATA) {
        Platform::Gradescope
    } else if items.keys().any(|name| name.contains(MOODLE)) {
        Platform::Moodle
    } else if items.iter().filter(is_upload).count() * 2 >= items.len().max(1) {
        Platform::Canvas
    } else {
        Platform::Folders
    }
}

/// A lone folder is one student's, unless it holds a platform's download, or is a zipped class.
fn unwrapped(items: Items, zipped: bool, depth: usize) -> Result<Items, Problem> {
    let mut folders = items.values().filter(|item| matches!(item, Item::Folder(_)));
    let (Some(Item::Folder(only)), None) = (folders.next(), folders.next()) else {
        return Ok(items);
    };
    let has_archive = items.keys().any(|name| archive_stem(name).is_some());
    if depth == 0 || platform_of(&items) != Platform::Folders {
        return Ok(items);
    }
    let Ok(inner) = only.clone().into_items() else { return Ok(items) };
    let inner = unwrapped(inner, false, depth - 1)?;
    let works = inner.iter().filter(|(name, item)| is_work(name, item)).count();
    let is_class = zipped && works > 1 && works * 2 > inner.len();
    let is_wrapper = !has_archive && (is_class || platform_of(&inner) != Platform::Folders);
    Ok(if is_wrapper { inner } else { items })
}

fn is_work(name: &str, item: &Item) -> bool {
    matches!(item, Item::Folder(_)) || archive_stem(name).is_some()
}

fn folders(items: &mut Items) -> Vec<HandIn> {
    let hand_in = |(name, item): (String, Item)| match item {
        Item::Folder(contents) => HandIn::new(&name, "", contents),
        Item::File(origin) => {
            let id = archive_stem(&name).unwrap_or(&name);
            HandIn::new(id, "", Contents::Files(vec![(name.clone(), origin)]))
        }
    };
    items.extract_if(.., |name, item| is_work(name, item)).map(hand_in).collect()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `NAME_ID_assignsubmission_file`, as a folder or before each file's name.
fn moodle(items: &mut Items) -> Vec<HandIn> {
    let (mut whole, mut flat, mut texts) = (Vec::new(), BTreeMap::new(), Vec::new());
    for (name, item) in items.extract_if(.., |name, _| name.contains(MOODLE)) {
        let Some((who, rest)) = name.split_once(MOODLE) else { continue };
        let (label, id) =
            who.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((who, who));
        let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
        let empty = || HandIn::new(id, label, Contents::Files(Vec::new()));
        match item {
            _ if plugin != "file" => texts.push(empty()),
            Item::Folder(contents) => whole.push(HandIn::new(id, label, contents)),
            Item::File(origin) => {
                let file = if matches!(file, "" | "." | "..") { &name } else { file };
                flat.entry(who.to_owned()).or_insert_with(empty).add(file, origin);
            }
        }
    }
    whole.extend(flat.into_values());
    for mut text in texts {
        if !whole.iter().any(|hand_in| hand_in.id == text.id) {
            text.doubts.push("only online text was handed in".into());
            whole.push(text);
        }
    }
    whole
}

/// One way to read `NAME_[LATE_]ID_ATTACHMENT_FILE`.
struct Upload {
    label: String,
    late: bool,
    id: String,
    /// `None` for a text entry or a link.
    attachment: Option<u64>,
    file: String,
}

/// There are several when a group's or a file's name holds numbers between underscores.
fn canvas_readings(name: &str) -> Vec<Upload> {
    let parts: Vec<&str> = name.split('_').collect();
    let reading = |at: usize| {
        let anonymous = matches!(parts[..at], ["anon"] | ["LATE" | "late", "anon"]);
        let late = at > 1 && parts[if anonymous { 0 } else { at - 1 }].eq_ignore_ascii_case("late");
        let (attachment, file) = match &parts[at + 1..] {
            [page @ ("text.html" | "link.html")] => (None, (*page).into()),
            [number, file @ ..] if is_number(number) => (number.parse().ok(), file.join("_")),
            _ => return None,
        };
        let label =
            if anonymous { String::new() } else { parts[..at - usize::from(late)].join("_") };
        let fits = (anonymous || is_number(parts[at])) && !matches!(&*file, "" | "." | "..");
        fits.then(|| Upload { label, late, id: parts[at].into(), attachment, file })
    };
    (1..parts.len()).filter_map(reading).collect()
}

fn canvas(items: &mut Items, people: &People) -> Vec<HandIn> {
    let mut uploads = Vec::new();
    items.retain(|name, item| {
        // A number as short as that of `team_1` is rarely a user's id.
        let readings = canvas_readings(name).into_iter().rev();
        let best = readings.max_by_key(|it| (!people.named(&it.id).is_empty(), it.id.len() > 2));
        match (best, item) {
            (Some(upload), Item::File(origin)) => uploads.push((upload, origin.clone())),
            _ => return true,
        }
        false
    });
    // Of two uploads with one name, the later has the higher number.
    uploads.sort_by_key(|(upload, _)| upload.attachment);
    let mut by_id = BTreeMap::new();
    for (Upload { label, late, id, attachment, file }, origin) in uploads {
        let empty = || HandIn::new(&id, &label, Contents::Files(Vec::new()));
        let hand_in: &mut HandIn = by_id.entry(id.clone()).or_insert_with(empty);
        hand_in.add(&file, origin);
        hand_in.notes = Vec::from_iter(late.then(|| "late, says Canvas".into()));
        hand_in.doubts = Vec::from_iter(
            attachment.is_none().then(|| "only text or a link was handed in".into()),
        );
    }
    by_id.into_values().collect()
}

//! Canvas's flat `NAME_[LATE_]ID_ATTACHMENT_FILE`, and a quiz's
//! `NAMEID_question_N_ATTACHMENT_FILE`.

use std::collections::{BTreeMap, BTreeSet};

use super::hand_in::{HandIn, REPLACED, is_file_name, require_one_name_each};
use crate::class::ledger::Notices;
use crate::class::listing::{Item, Items};
use crate::class::people::People;
use crate::class::sheet::{is_number, squash};
use crate::model::{Concern, Doubt, text};
use crate::submission::archive_stem;
use crate::yaml::Problem;

/// One way to read a file's name.
struct Upload {
    label: String,
    late: bool,
    id: String,
    /// The number of the attachment. A text entry or a link has none.
    attachment: Option<u64>,
    file: String,
    /// Its numbers are a date, or have leading zeros, which Canvas's own never do.
    is_unlikely: bool,
    is_from_quiz: bool,
}

impl Upload {
    /// Canvas's re-upload takes the first two numbers between underscores for the user and one of
    /// their attachments, so no number may come before them.
    fn feedback_name(&self) -> Option<String> {
        let attachment = self.attachment.filter(|_| !self.is_from_quiz)?;
        let who = match squash(&self.label) {
            _ if self.label.is_empty() => "anon".into(),
            name if is_number(&name) || name.is_empty() => format!("student{name}"),
            name => name,
        };
        Some(format!("{who}_{}_{attachment}_feedback.html", self.id))
    }
}

fn is_date(year: &str, month: &str, rest: &str) -> bool {
    let day = rest.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    let [first, month, last] = [year, month, day].map(|it| it.parse::<u32>().unwrap_or(0));
    let are_days = |a: u32, b: u32| (1..=31).contains(&a) && (1..=31).contains(&b);
    let is_year = |it: u32| (1990..2100).contains(&it);
    (is_year(first) && are_days(month, last)) || (are_days(first, month) && is_year(last))
}

/// Every way to read a name. There are several if it holds more numbers between underscores.
fn readings(name: &str) -> Vec<Upload> {
    let parts: Vec<&str> = name.split('_').collect();
    let reading = |at: usize| {
        let anonymous = matches!(parts[..at], ["anon"] | ["LATE" | "late", "anon"]);
        let late = at > 1 && parts[if anonymous { 0 } else { at - 1 }].eq_ignore_ascii_case("late");
        let (number, file) = match &parts[at + 1..] {
            [page @ ("text.html" | "link.html")] => ("", (*page).into()),
            [number, file @ ..] if is_number(number) => (*number, file.join("_")),
            _ => return None,
        };
        if !(anonymous || is_number(parts[at])) || !is_file_name(&file) {
            return None;
        }
        let before = parts[..at - usize::from(late)].join("_");
        // A quiz runs the user's id into the name, and has the question's number in its place.
        let of_a_quiz = before.strip_suffix("_question").and_then(|who| {
            let label = who.trim_end_matches(|c: char| c.is_ascii_digit());
            (label.len() < who.len()).then(|| (label, &who[label.len()..]))
        });
        let (label, id) = of_a_quiz.unwrap_or((if anonymous { "" } else { &before }, parts[at]));
        let is_padded = number.starts_with('0') || (!anonymous && id.starts_with('0'));
        Some(Upload {
            is_unlikely: is_padded || is_date(id, number, &file),
            is_from_quiz: of_a_quiz.is_some(),
            label: label.into(),
            id: id.into(),
            attachment: number.parse().ok(),
            late,
            file,
        })
    };
    (1..parts.len()).filter_map(reading).collect()
}

pub(super) fn is_upload(name: &str) -> bool {
    !readings(name).is_empty()
}

pub(super) fn is_likely_upload(name: &str) -> bool {
    readings(name).iter().any(|reading| !reading.is_unlikely)
}

/// The likeliest reading. A number as short as that of `team_1` is rarely a user's id.
fn best_reading(name: &str, people: &People) -> Option<Upload> {
    let rank = |it: &Upload| {
        (it.is_from_quiz, !people.named(&it.id).is_empty(), !it.is_unlikely, it.id.len() > 2)
    };
    readings(name).into_iter().rev().max_by_key(rank)
}

/// Why these names may not be Canvas's, although each has its form.
pub(super) fn unclear(names: &[&str], people: &People) -> Option<String> {
    let uploads: Vec<_> =
        names.iter().filter_map(|&it| Some((it, best_reading(it, people)?))).collect();
    if let Some((name, _)) = uploads.iter().find(|(_, upload)| upload.is_from_quiz) {
        let name = text::clip(name);
        return Some(format!("in a quiz's upload such as `{name}`, the id runs into the name"));
    }
    // A list of the class that has these ids under these names settles it.
    let is_listed =
        |it: &Upload| people.named(&it.id).iter().any(|&at| people.all[at].is_called(&it.label));
    let mut works: BTreeMap<(&str, &str), Vec<&str>> = BTreeMap::new();
    for (name, upload) in uploads.iter().filter(|(_, upload)| !is_listed(upload)) {
        let work = if archive_stem(name).is_some() { "" } else { &upload.file };
        works.entry((&upload.id, work)).or_default().push(name);
    }
    let labels: BTreeSet<&str> = uploads.iter().map(|(_, upload)| &*upload.label).collect();
    let are_all_shared =
        works.values().map(Vec::len).filter(|&count| count > 1).sum::<usize>() == uploads.len();
    let shared = works.values().find(|names| names.len() > 1)?;
    let (first, second) = (text::clip(shared[0]), text::clip(shared[1]));
    (are_all_shared || (labels.len() == 1 && !labels.contains("")))
        .then(|| format!("`{first}` and `{second}` could be one student's or two"))
}

pub(super) fn hand_ins(
    items: &mut Items,
    people: &People,
    notices: &mut Notices,
) -> Result<Vec<HandIn>, Problem> {
    let mut uploads = Vec::new();
    for (name, item) in std::mem::take(items) {
        match (best_reading(&name, people), item) {
            (Some(upload), Item::File(origin)) => uploads.push((upload, name, origin)),
            (_, item) => drop(items.insert(name, item)),
        }
    }
    require_one_name_each(uploads.iter().map(|(it, name, _)| (&*it.id, &*it.label, &**name)))?;
    // Of two uploads with one name, the later has the higher number.
    uploads.sort_by_key(|(upload, ..)| std::cmp::Reverse(upload.attachment));
    let (mut by_id, mut taken) = (BTreeMap::new(), BTreeSet::new());
    for (upload, name, origin) in uploads {
        let feedback_name = upload.feedback_name();
        let Upload { label, late, id, attachment, file, .. } = upload;
        let hand_in = by_id.entry(id.clone()).or_insert_with(|| {
            let mut hand_in = HandIn { feedback_name, ..HandIn::empty(&id, &label) };
            hand_in.notes.extend(late.then(|| "late, says Canvas".into()));
            if attachment.is_none() {
                hand_in
                    .doubts
                    .push(Doubt::new(Concern::Files, "only text or a link was handed in"));
            }
            hand_in
        });
        if taken.insert((id, file.clone())) {
            hand_in.add(&file, origin);
        } else {
            notices.add(REPLACED, name);
        }
    }
    Ok(by_id.into_values().collect())
}

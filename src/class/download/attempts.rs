//! Blackboard and Brightspace, whose downloads hold every attempt with its time. The latest counts.

use std::collections::BTreeMap;

use jiff::tz::TimeZone;

use super::hand_in::{HandIn, REPLACED, is_file_name, length_of_title, require_one_name_each};
use crate::class::dates::Calendar;
use crate::class::ledger::Notices;
use crate::class::listing::{Contents, Item, Items};
use crate::class::people::People;
use crate::class::sheet::is_number;
use crate::model::{Concern, Doubt};
use crate::yaml::Problem;

/// What the name of a file or a folder says.
struct Attempt<'a> {
    id: &'a str,
    label: &'a str,
    /// The time as a sheet would have it, in the zone of whoever downloaded it.
    time: String,
    /// The file's own name. A folder of the whole attempt has none, nor has Blackboard's receipt.
    file: Option<&'a str>,
}

/// Reads `TITLE_ID_attempt_2026-03-01-18-15-00` and then `_FILE` or `.txt`. The id keeps the title.
fn blackboard(name: &str) -> Option<Attempt<'_>> {
    let (id, rest) = name.split_once("_attempt_")?;
    let (stamp, rest) = rest.split_at_checked("2026-03-01-18-15-00".len())?;
    let numbers: Vec<&str> = stamp.split('-').filter(|part| is_number(part)).collect();
    let [year, month, day, hour, minute, second] = numbers[..] else { return None };
    let time = format!("{year}-{month}-{day} {hour}:{minute}:{second}");
    let file = rest.strip_prefix('_').or((!matches!(rest, "" | ".txt")).then_some(name));
    Some(Attempt { id, label: "", time, file })
}

/// Reads `ID-NUMBER - NAME - Mar 1, 2026 615 PM`, and in a flat download ` - FILE`.
fn brightspace(name: &str) -> Option<Attempt<'_>> {
    let (numbers, rest) = name.split_once(" - ")?;
    let (id, _) =
        numbers.split_once('-').filter(|(id, other)| is_number(id) && is_number(other))?;
    let mut parts = rest.splitn(3, " - ");
    let (label, time) = (parts.next()?, parts.next().filter(|it| it.contains(char::is_numeric))?);
    // The time of day has lost its colon.
    let end = time.trim_end_matches(|c: char| !c.is_ascii_digit()).len();
    let (hour, minute) = time.split_at_checked(end.checked_sub(2)?)?;
    Some(Attempt { id, label, time: format!("{hour}:{minute}"), file: parts.next() })
}

pub(super) fn is_blackboards(name: &str) -> bool {
    blackboard(name).is_some()
}

pub(super) fn is_brightspaces(name: &str) -> bool {
    brightspace(name).is_some()
}

pub(super) fn of_blackboard(
    items: &mut Items,
    people: &People,
    calendar: &Calendar,
    notices: &mut Notices,
) -> Result<Vec<HandIn>, Problem> {
    let all: Items = items.extract_if(.., |name, _| is_blackboards(name)).collect();
    let mut attempts: Vec<_> =
        all.iter().filter_map(|(name, it)| Some((blackboard(name)?, name, it))).collect();
    let title =
        length_of_title(&Vec::from_iter(attempts.iter().map(|(it, ..)| it.id)), '_', people);
    for (attempt, ..) in &mut attempts {
        attempt.id = &attempt.id[title..];
    }
    latest_of_each(attempts, calendar, notices)
}

pub(super) fn of_brightspace(
    items: &mut Items,
    calendar: &Calendar,
    notices: &mut Notices,
) -> Result<Vec<HandIn>, Problem> {
    let all: Items = items.extract_if(.., |name, _| is_brightspaces(name)).collect();
    let attempts = all.iter().filter_map(|(name, item)| Some((brightspace(name)?, name, item)));
    latest_of_each(attempts.collect(), calendar, notices)
}

fn latest_of_each(
    mut attempts: Vec<(Attempt<'_>, &String, &Item)>,
    calendar: &Calendar,
    notices: &mut Notices,
) -> Result<Vec<HandIn>, Problem> {
    require_one_name_each(attempts.iter().map(|(it, name, _)| (it.id, it.label, &***name)))?;
    // Any one zone will do for putting them in order.
    let anywhere = Calendar { zone: Some(TimeZone::UTC), ..calendar.clone() };
    let order = |attempt: &Attempt<'_>| anywhere.moment(&attempt.time).ok();
    attempts.sort_by_cached_key(|(it, _, item)| {
        (std::cmp::Reverse(order(it)), matches!(item, Item::File(_)))
    });
    let mut by_id: BTreeMap<&str, (&String, HandIn)> = BTreeMap::new();
    for (attempt, name, item) in &attempts {
        let Attempt { id, label, time, file } = attempt;
        let new = || (time, HandIn { at: calendar.moment(time).ok(), ..HandIn::empty(id, label) });
        let (latest, hand_in) = by_id.entry(id).or_insert_with(new);
        let is_empty = matches!(&hand_in.contents, Contents::Files(files) if files.is_empty());
        let is_loose = matches!(hand_in.contents, Contents::Files(_));
        match (item, file.filter(|it| is_file_name(it))) {
            (Item::Folder(contents), _) if *latest == time && is_empty => {
                hand_in.contents = contents.clone()
            }
            (Item::File(origin), Some(file)) if *latest == time && is_loose => {
                hand_in.add(file, origin.clone())
            }
            (Item::File(_), None) if *latest == time && name.ends_with(".txt") => {}
            _ => {
                notices.add(REPLACED, name.to_string());
                if (*latest == time || order(attempt).is_none()) && hand_in.doubts.is_empty() {
                    let why =
                        "there are several attempts, and which is the latest could not be told";
                    hand_in.doubts.push(Doubt::new(Concern::Download, why));
                }
            }
        }
    }
    Ok(by_id.into_values().map(|(_, hand_in)| hand_in).collect())
}

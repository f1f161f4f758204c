//! `--replace`: late or repaired work, which staff put in place of what the download has.

use std::path::Path;

use super::cohort::MatchedSubmission;
use super::download::{Download, Known, Layout};
use super::ledger::Notices;
use super::owners::Owners;
use super::people::People;
use crate::model::text;
use crate::yaml::Problem;

const NOTE: &str = "staff put this work in with --replace";

/// The submissions in the folder, unless it is empty.
pub(super) fn open(folder: &Path, known: &Known<'_>) -> Result<Option<Download>, Problem> {
    if std::fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
        return Ok(None);
    }
    let found = Download::open(folder, known).map_err(|problem| {
        problem.help("give `--replace` a folder that holds a folder or an archive for each student, named with their id")
    })?;
    Ok(Some(found))
}

/// Puts each of the `new` submissions among those that are `claimed`, in place of its students' own.
pub(super) fn put_in(
    new: Download,
    claimed: &mut Vec<MatchedSubmission>,
    people: &mut People,
    is_by_groups: bool,
    notices: &mut Notices,
) -> Result<(), Problem> {
    notices.include(&new.notices);
    let (layout, has_list) = (new.layout, people.all.iter().any(|person| person.listed));
    let mut owners = Owners::new(people, &new, is_by_groups);
    let mut replaced = Vec::new();
    for mut hand_in in new.hand_ins {
        let name = format!("`{}` in the folder of `--replace`", text::clip(&hand_in.id));
        if layout == Layout::Folders {
            // Any of a student's ids will do, and must not become the one that they go by.
            let found = owners.people.find(&[&hand_in.id]).map_err(Problem::error)?;
            hand_in.id = found.map_or(hand_in.id, |at| owners.people.all[at].id.clone());
        }
        let known = owners.people.all.len();
        let mut matched = owners.claim(hand_in)?;
        if has_list && owners.people.all.len() > known {
            let help = "name it with an id from grades.csv, or with a group's name";
            return Err(Problem::error(format!("{name} is nobody's")).help(help));
        }
        if matched.students.iter().any(|student| replaced.contains(student)) {
            return Err(Problem::error(format!("{name} is a second submission by one student"))
                .help("keep one"));
        }
        replaced.extend(matched.students.clone());

        let is_theirs =
            |old: &&MatchedSubmission| old.students.iter().any(|it| matched.students.contains(it));
        let old = claimed.iter().filter(is_theirs).max_by_key(|old| old.hand_in.at);
        let what = match (old, matched.hand_in.at) {
            (None, _) => "added",
            (_, Some(_)) => "replaced",
            _ => "replaced, and it keeps the time of the original unless you give `submitted_at`",
        };
        for &student in &matched.students {
            let person = &owners.people.all[student];
            let who = format!("{} {}", person.id, person.name);
            notices.add("Put in with --replace", format!("{}: {what}", who.trim_end()));
        }
        if let Some(old) = old {
            matched.hand_in.at = matched.hand_in.at.or(old.hand_in.at);
            matched.hand_in.notes.splice(..0, old.hand_in.notes.clone());
            // The platform takes feedback back under the names that it gave.
            if old.students == matched.students {
                (matched.hand_in.id, matched.hand_in.label) =
                    (old.hand_in.id.clone(), old.hand_in.label.clone());
                matched.hand_in.feedback_name.clone_from(&old.hand_in.feedback_name);
                matched.is_by_group = old.is_by_group;
            }
        }
        matched.hand_in.notes.push(NOTE.into());
        matched.is_by_staff = true;
        for old in claimed.iter_mut() {
            old.students.retain(|student| !matched.students.contains(student));
        }
        claimed.push(matched);
    }
    Ok(())
}

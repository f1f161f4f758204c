//! `--replace`: late or repaired work, which staff put in place of what the download has.

use std::collections::HashSet;
use std::path::Path;

use super::cohort::MatchedSubmission;
use super::download::{Download, HandIn, Known, Layout};
use super::ledger::Notices;
use super::owners::Owners;
use super::people::{People, Person};
use crate::model::{Owner, text};
use crate::yaml::Problem;

const NOTE: &str = "staff put this work in with --replace";
const HOW: &str = "`--replace` takes a folder that holds a folder or an archive for each student, \
                   named with their id";

/// The submissions in the folder, unless it is empty.
pub(super) fn open(folder: &Path, known: &Known<'_>) -> Result<Option<Download>, Problem> {
    if std::fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
        return Ok(None);
    }
    Download::open(folder, known).map(Some).map_err(|problem| problem.help(HOW))
}

/// Whose one of the new submissions is. `claimed` are those of the download.
fn claim(
    hand_in: HandIn,
    layout: Layout,
    claimed: &[MatchedSubmission],
    owners: &mut Owners<'_>,
) -> Result<MatchedSubmission, Problem> {
    // Any of a student's ids will do, and must not become the one that they go by.
    if layout == Layout::Folders
        && let Some(student) = owners.student_named(&hand_in.id)?
    {
        let id = owners.people.all[student].id.clone();
        return Ok(MatchedSubmission::of(HandIn { id, ..hand_in }, vec![student]));
    }
    // A platform's second download is of the same people as its first, listed or not.
    let is_again = |old: &MatchedSubmission| {
        old.hand_in.id == hand_in.id && old.hand_in.label == hand_in.label
    };
    let is_known = layout != Layout::Folders && claimed.iter().any(is_again);
    let (id, count) = (hand_in.id.clone(), owners.people.all.len());
    let matched = owners.claim(hand_in)?;
    let example = owners.people.all.iter().find(|person| person.listed);
    match example.filter(|_| owners.people.all.len() > count && !is_known) {
        Some(Person { id: example, .. }) => {
            let title = format!("`{}` in the folder of `--replace` is nobody's", text::clip(&id));
            Err(Problem::error(title)
                .help(format!("{HOW}, like `{example}`, or with a group's name")))
        }
        None => Ok(matched),
    }
}

/// Gives new work what it lacks from the `old` that it replaces, and says what has been done.
/// `is_whole` if it replaces that for all its students.
fn take_over(new: &mut MatchedSubmission, old: &MatchedSubmission, is_whole: bool) -> &'static str {
    let (own, from) = (&mut new.hand_in, &old.hand_in);
    (new.keeps_time, own.at) = (own.at.is_none(), own.at.or(from.at));
    own.notes.splice(..0, from.notes.clone());
    // The platform takes feedback back under the names that it gave.
    if is_whole {
        (own.id, own.label) = (from.id.clone(), from.label.clone());
        own.feedback_name.clone_from(&from.feedback_name);
        new.is_by_group = old.is_by_group;
    }
    if new.keeps_time {
        "replaced, and it keeps the time of the original unless you give `submitted_at`"
    } else {
        "replaced"
    }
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
    let all = claimed.iter().map(|old| &old.hand_in).chain(&new.hand_ins);
    let mut owners = Owners::new(people, new.layout, all, is_by_groups);
    let (mut added, mut replaced) = (Vec::new(), HashSet::new());
    for hand_in in new.hand_ins {
        let mut matched = claim(hand_in, new.layout, claimed, &mut owners)?;
        let students = matched.students.clone();
        let is_theirs =
            |old: &&MatchedSubmission| old.students.iter().any(|it| students.contains(it));
        let old = claimed.iter().filter(is_theirs).max_by_key(|old| old.hand_in.at);
        let what =
            old.map_or("added", |old| take_over(&mut matched, old, old.students == students));
        for student in students {
            let Person { id, name, .. } = &owners.people.all[student];
            let who = Owner::new(id, name);
            if !replaced.insert(student) {
                let title = format!("the folder of `--replace` has a second submission by {who}");
                return Err(Problem::error(title).help("keep one"));
            }
            notices.add("Put in with --replace", format!("{who}: {what}"));
        }
        matched.hand_in.notes.push(NOTE.into());
        added.push(MatchedSubmission { is_by_staff: true, ..matched });
    }
    for old in claimed.iter_mut() {
        old.students.retain(|student| !replaced.contains(student));
    }
    claimed.append(&mut added);
    Ok(())
}

//! What staff and the platform know about a submission, which its files do not show.

use std::fmt;

use jiff::Timestamp;
use serde_json::Value;

use super::Given;
use super::deadline::{Extension, Terms};
use crate::assignment::{Assignment, Due};
use crate::model::{Doubt, Points, text};

#[derive(Clone, Debug, Default)]
pub(crate) struct Circumstances {
    /// A deadline in place of the assignment's own.
    pub due: Option<Due>,
    pub submitted_at: Option<Timestamp>,
    pub extension: Option<Extension>,
    /// When the work for a check with its own deadline came in, by the check's name.
    pub check_times: Vec<(String, Timestamp)>,
    pub given: Vec<Given>,
    /// Quiz answers that staff collected, each after its question's id.
    pub answers: Vec<(String, String)>,
    /// Points, negative for a penalty, each with its reason.
    pub adjustments: Vec<(Points, String)>,
    pub score: Option<FinalScore>,
    /// What staff have written to the student.
    pub comments: Vec<String>,
    /// What the download leaves unsure.
    pub doubts: Vec<Doubt>,
    pub review: Review,
    /// The sources are those that students started from.
    pub is_starter: bool,
}

/// The score that staff give in the end, whatever the checks and the deadline say.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FinalScore {
    pub points: Points,
    pub reason: Option<String>,
}

impl fmt::Display for FinalScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = self.reason.as_ref().map(|reason| format!(": {reason}"));
        write!(f, "the final score is {}{}", self.points, reason.unwrap_or_default())
    }
}

/// Whether a person has looked at the doubts. Each settles more than the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Review {
    #[default]
    NotGiven,
    OfOtherWork,
    /// Of this work, in a marking sheet, where routine marking has rows of its own.
    OfTheDoubts,
    OfThisWork,
}

impl Circumstances {
    /// The deadline before any extension.
    pub fn due_in_force<'a>(&'a self, assignment: &'a Assignment) -> Option<&'a Due> {
        self.due.as_ref().or(assignment.deadline.due.as_ref())
    }

    /// The policy, the due date and the extension that hold for this submission.
    pub fn terms<'a>(&'a self, assignment: &'a Assignment) -> Terms<'a> {
        let (policy, due) = (&assignment.deadline, self.due_in_force(assignment));
        Terms { policy, due, extension: self.extension.as_ref() }
    }

    /// What all the members of a group have in common, for feedback that they all read. If their
    /// deadlines differ, no time of handing in is left, so that no policy applies.
    pub fn shared_by(members: &[&Self]) -> Self {
        fn common<M, T: Clone + PartialEq>(members: &[&M], of: fn(&M) -> &Vec<T>) -> Vec<T> {
            let is_shared = |item: &&T| members.iter().all(|member| of(member).contains(item));
            members.iter().take(1).flat_map(|it| of(it)).filter(is_shared).cloned().collect()
        }
        let Some(first) = members.first() else { return Self::default() };
        let is_alike =
            |it: &&Self| it.submitted_at == first.submitted_at && it.extension == first.extension;
        let timed = members.iter().all(is_alike).then_some(first);
        // A mark that all have is the group's, and its reason only if all have that too.
        let for_all = |given: &Given| {
            let bare = |it: &Given| Given { reason: None, ..it.clone() };
            let has_it = |member: &&Self| member.given.iter().any(|it| bare(it) == bare(given));
            let is_whole = members.iter().all(|member| member.given.contains(given));
            members.iter().all(has_it).then(|| if is_whole { given.clone() } else { bare(given) })
        };
        Self {
            due: first.due.clone(),
            submitted_at: timed.and_then(|it| it.submitted_at),
            extension: timed.and_then(|it| it.extension.clone()),
            check_times: common(members, |it| &it.check_times),
            given: first.given.iter().filter_map(for_all).collect(),
            answers: common(members, |it| &it.answers),
            adjustments: common(members, |it| &it.adjustments),
            score: first.score.clone().filter(|_| members.iter().all(|it| it.score == first.score)),
            comments: common(members, |it| &it.comments),
            // It is sent only once each member's own mark is final.
            review: Review::OfThisWork,
            ..Self::default()
        }
    }

    /// Says what does not fit the assignment, and what to write instead.
    pub fn check_against(&self, assignment: &Assignment) -> Result<(), String> {
        let find = |name: &str| {
            let names = assignment.checks.iter().map(|check| &check.name);
            let found = assignment.checks.iter().find(|check| check.name == name);
            let advice = || text::suggest(name, names);
            found.ok_or_else(|| format!("there is no check `{name}`; {}", advice()))
        };
        let questions = assignment.quizzes().flat_map(|quiz| &quiz.questions);
        let ids: Vec<&String> = questions.map(|question| &question.id).collect();
        if let Some((id, _)) = self.answers.iter().find(|(id, _)| !ids.contains(&id)) {
            let advice =
                if ids.is_empty() { "there is no quiz".into() } else { text::suggest(id, ids) };
            return Err(format!("there is no question `{id}`; {advice}"));
        }
        if let Some(Extension::Until(until)) = &self.extension
            && let Some(due) = self.due_in_force(assignment)
            && until.is_before(due)
        {
            return Err(format!(
                "the extension to {until} ends before the deadline, {due}: correct its date"
            ));
        }
        for (name, _) in &self.check_times {
            find(name)?;
        }
        for given in &self.given {
            let check = find(&given.check)?;
            given.check_against(check, assignment.max())?;
            let is_rival = |it: &Given| it.check == given.check && it.item.is_some();
            if given.item.is_none() && self.given.iter().any(is_rival) {
                let name = &check.name;
                return Err(format!(
                    "`{name}` has points both as a whole and by item: keep one kind"
                ));
            }
        }
        Ok(())
    }

    /// Fills in what neither a flag nor the assignment says, from `submission_metadata.json`. The
    /// file's shape may change, so only the keys that are needed are looked at.
    pub fn add_gradescope(&mut self, json: &str, assignment: &Assignment) -> Result<(), String> {
        let metadata: Value = serde_json::from_str(json).map_err(|error| error.to_string())?;
        let created_at = metadata["created_at"].as_str().and_then(|text| text.parse().ok());
        let created_at = created_at.ok_or("`created_at` is not a time with an offset")?;
        let common = due_of(&metadata)?;
        let users = metadata["users"].as_array().into_iter().flatten();
        let own = users.map(due_of).collect::<Result<Vec<_>, _>>()?;
        let latest = own.into_iter().flatten().max_by_key(|due| due.at.timestamp());

        self.submitted_at.get_or_insert(created_at);
        if self.due_in_force(assignment).is_none() {
            self.due.clone_from(&common);
        }
        // An extension never brings the deadline forward.
        let deadlines = [common.as_ref(), self.due_in_force(assignment)];
        let extended =
            latest.filter(|own| deadlines.iter().flatten().all(|due| due.is_before(own)));
        self.extension = self.extension.take().or(extended.map(Extension::Until));
        Ok(())
    }
}

/// The deadline in Gradescope's record of the whole submission, or of one of its users.
fn due_of(holder: &Value) -> Result<Option<Due>, &'static str> {
    // Gradescope gives an offset and no zone.
    let read = |text: &str| {
        let zone =
            if text.ends_with('Z') { "UTC" } else { text.get(text.len().checked_sub(6)?..)? };
        format!("{text}[{zone}]").parse().ok()
    };
    let due = match &holder["assignment"]["due_date"] {
        Value::Null => return Ok(None),
        date => date.as_str().and_then(read),
    };
    due.map(Some).ok_or("`due_date` is not a time with an offset")
}

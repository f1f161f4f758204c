//! What a column of a sheet can be for, and the headers that say so.

use std::fmt;

use self::Role::*;
use crate::model::text;
use crate::yaml::Problem;

/// The `--column` flags: a role's name or a question's id, and the header of its column.
pub(super) type Renamed = [(String, String)];

#[derive(Clone, Copy, Debug, PartialEq)]
#[rustfmt::skip]
pub(super) enum Role {
    Id, Email, Name, FirstName, LastName, Group, SubmittedAt, Date, Extension, Days, DueDate,
    Check, Item, Points, Reason, Comment, Reviewed, Score,
    Grade, Max, Scale, Status, Changeable, Feedback,
}

/// Each role, its name in `--column`, and its usual headers, best first and as `squash` gives them.
#[rustfmt::skip]
pub(super) const ROLES: [(Role, &str, &[&str]); 24] = [
    (Id, "id", &[
        "identifier", "id", "studentid", "studentnumber", "studentno", "idnumber", "sid", "userid",
        "sisuserid", "sisloginid", "netid", "username", "login", "githubusername",
        "rosteridentifier", "orgdefinedid",
    ]),
    (Email, "email", &["email", "emailaddress"]),
    (Name, "name", &["name", "fullname", "student", "studentname"]),
    (FirstName, "first_name", &["firstname", "givenname"]),
    (LastName, "last_name", &["lastname", "surname", "familyname"]),
    (Group, "group", &["group", "team", "groupname"]),
    (SubmittedAt, "submitted_at", &[
        "submittedat", "lastmodifiedsubmission", "submissiontime", "submissiontimestamp",
        "submitted", "timestamp", "time",
    ]),
    (Date, "date", &["date", "submissiondate"]),
    (Extension, "extension", &["extension", "until", "due", "deadline", "newdeadline"]),
    (Days, "days", &["days", "extensiondays"]),
    (DueDate, "due_date", &["duedate"]),
    (Check, "check", &["check"]),
    (Item, "item", &["item"]),
    (Points, "points", &["points", "adjustment"]),
    (Reason, "reason", &["reason"]),
    (Comment, "comment", &["comment", "comments"]),
    (Reviewed, "reviewed", &["reviewed"]),
    (Score, "score", &["score", "finalscore"]),
    (Grade, "grade", &["grade"]),
    (Max, "max", &["maximumgrade"]),
    (Scale, "scale", &["scale"]),
    (Status, "status", &["status"]),
    (Changeable, "changeable", &["gradecanbechanged"]),
    (Feedback, "feedback", &["feedbackcomments"]),
];

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(ROLES.iter().find(|(role, ..)| role == self).map_or("", |(_, name, _)| name))
    }
}

/// Reads a `--column ROLE=HEADER` flag.
pub(super) fn renaming(flag: &str) -> Result<(String, String), &'static str> {
    let (name, header) =
        flag.split_once('=').ok_or("write a role and a header, like `grade=Bewertung`")?;
    Ok((name.into(), header.into()))
}

/// Refuses a flag that names neither a role nor one of these questions.
pub(super) fn check_names(renamed: &Renamed, questions: &[&str]) -> Result<(), Problem> {
    let known = [&ROLES.map(|(_, name, _)| name), questions].concat();
    let Some((name, _)) = renamed.iter().find(|(name, _)| !known.contains(&&**name)) else {
        return Ok(());
    };
    let title = format!("`--column` knows no role and no quiz question `{}`", text::clip(name));
    Err(Problem::error(title).help(text::suggest(name, known)))
}

//! What a column of a sheet can be for, and the headers that say so.

use std::fmt;

use serde::{Deserialize, Serialize};

use self::Role::*;
use crate::model::text;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub(crate) enum Role {
    Id, Name, FirstName, LastName, Group, SubmittedAt, Date, Extension, Days, DueDate,
    Check, Points, Reason, Reviewed, Grade, Max, Scale, Status, Changeable, Feedback,
}

/// Each role, its name in `--column`, and its usual headers, best first and as `squash` gives them.
#[rustfmt::skip]
pub(super) const ROLES: [(Role, &str, &[&str]); 20] = [
    (Id, "id", &[
        "identifier", "id", "studentid", "studentnumber", "studentno", "idnumber", "sid", "userid",
        "sisuserid", "sisloginid", "netid", "username", "login", "githubusername", "email",
        "emailaddress",
    ]),
    (Name, "name", &["name", "fullname", "student", "studentname"]),
    (FirstName, "first_name", &["firstname", "givenname"]),
    (LastName, "last_name", &["lastname", "surname", "familyname"]),
    (Group, "group", &["group", "team", "groupname"]),
    (SubmittedAt, "submitted_at", &[
        "submittedat", "lastmodifiedsubmission", "submissiontime", "submitted", "timestamp", "time",
    ]),
    (Date, "date", &["date", "submissiondate"]),
    (Extension, "extension", &["extension", "until", "due", "deadline", "newdeadline"]),
    (Days, "days", &["days", "extensiondays"]),
    (DueDate, "due_date", &["duedate"]),
    (Check, "check", &["check"]),
    (Points, "points", &["points", "adjustment"]),
    (Reason, "reason", &["reason"]),
    (Reviewed, "reviewed", &["reviewed"]),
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
pub(super) fn renaming(flag: &str) -> Result<(Role, String), String> {
    let (name, header) =
        flag.split_once('=').ok_or("write a role and a header, like `grade=Bewertung`")?;
    match ROLES.iter().find(|(_, known, _)| *known == name) {
        Some(&(role, ..)) => Ok((role, header.into())),
        None => Err(text::suggest(name, ROLES.map(|(_, known, _)| known))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_role_is_stored_and_shown_as_the_flag_names_it() {
        for (at, (role, name, _)) in ROLES.into_iter().enumerate() {
            assert_eq!(role as usize, at, "{name}");
            assert_eq!(role.to_string(), name);
            let stored = serde_json::to_value(renaming(&format!("{name}=Note")).unwrap()).unwrap();
            assert_eq!(stored, serde_json::json!([name, "Note"]));
        }
    }
}

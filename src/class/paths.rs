//! Where each thing is in an output folder.

use std::collections::HashSet;

use super::digest::Digest;

/// A link to the assignment's folder, which `repeat` commands go through.
pub(crate) const ASSIGNMENT: &str = "assignment";
pub(crate) const INDEX: &str = "index.html";
pub(super) const GRADES: &str = "grades.csv";
pub(super) const MOVED: &str = "moved.csv";
pub(super) const UPLOAD: &str = "upload.csv";
pub(super) const FEEDBACK: &str = "feedback.zip";
pub(super) const STUDENTS: &str = "students";
pub(super) const STAFF: &str = "staff";
pub(super) const SUBMISSIONS: &str = "submissions";
pub(super) const DIALECTS: &str = "dialects";
pub(super) const INFERRED: &str = "inferred";
pub(super) const SIMILARITY: &str = "similarity/submissions";
pub(super) const STARTER: &str = "similarity/starter";

pub(super) const STORE: &str = ".referee";
pub(super) const EVIDENCE: &str = ".referee/evidence";
pub(super) const MARKS: &str = ".referee/marks";
/// The digest of what each folder of `SUBMISSIONS` and `SIMILARITY` was made from.
pub(super) const STAMPS: &str = ".referee/stamps";
pub(super) const REVIEWS: &str = ".referee/reviews";
pub(super) const SCORES: &str = ".referee/scores";
/// The feedback page of each Moodle or Canvas group's submission.
pub(super) const GROUP_PAGES: &str = ".referee/groups";
/// The ledger of the last run that finished.
pub(super) const LEDGER: &str = ".referee/ledger.json";
/// The digest of each marking sheet as referee wrote it.
pub(super) const BLANK_SHEETS: &str = ".referee/blank-sheets.json";
pub(super) const HISTORY: &str = ".referee/history.json";

const MAX_NAME_LEN: usize = 50;

pub(super) fn staff_page(folder: &str) -> String {
    format!("{STAFF}/{folder}.html")
}

/// An id as a file name that is harmless in a shell or a link, and new in any letter case.
pub(super) fn safe_name(id: &str, taken: &mut HashSet<String>) -> String {
    let safe = |(at, c): (usize, char)| {
        if c.is_alphanumeric() || (at > 0 && "-_.@".contains(c)) { c } else { '_' }
    };
    let plain: String = id.chars().take(MAX_NAME_LEN).enumerate().map(safe).collect();
    let mut name = plain.clone();
    let mut is_new = name == id && !id.is_empty() && taken.insert(name.to_lowercase());
    while !is_new {
        name = format!("{plain}-{}", &Digest::default().with(id).with(&name).finish()[..8]);
        is_new = taken.insert(name.to_lowercase());
    }
    name
}

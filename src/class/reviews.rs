//! Ties each `reviewed` and final score to the work that staff were looking at, where its row does
//! not say which that was.

use serde::{Deserialize, Serialize};

use super::cohort::Student;
use super::folder::{Folder, read};
use super::paths::{REVIEWS, STAMPS};
use crate::grading::Review;
use crate::model::Stop;

#[derive(Serialize, Deserialize)]
struct StoredReview {
    /// The reason in each such row of the student's.
    rows: Vec<String>,
    /// The digest of the work.
    work: String,
}

/// Says what staff have reviewed of a student's, whose work now has the digest `work`.
///
/// A new or changed row is about what the last run marked, which is what staff could see. That is
/// in the stamp of `last_submission`, so call this before the stamp is written anew.
pub(super) fn of(
    folder: &Folder,
    student: &Student,
    last_submission: Option<&str>,
    work: &str,
) -> Result<Review, Stop> {
    let file = format!("{REVIEWS}/{}", student.row.folder);
    if student.reviews.is_empty() {
        return folder.remove(file).map(|()| Review::NotGiven);
    }
    let stored = match folder.load::<StoredReview>(&file)?.filter(|it| it.rows == student.reviews) {
        Some(stored) => stored,
        None => {
            let seen =
                last_submission.map(|last| read(&folder.path(STAMPS).join(last))).transpose()?;
            let seen = seen.flatten().and_then(|stamp| String::from_utf8(stamp).ok());
            let work = seen.unwrap_or_else(|| work.into());
            let stored = StoredReview { rows: student.reviews.clone(), work };
            folder.save(&file, &stored)?;
            stored
        }
    };
    Ok(if stored.work == work { Review::OfThisWork } else { Review::OfOtherWork })
}

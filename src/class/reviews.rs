//! Ties each `reviewed` in the adjustments to the work that staff were looking at.

use serde::{Deserialize, Serialize};

use super::folder::{REVIEWS, STAMPS};
use super::{Folder, Student};
use crate::grading::Review;
use crate::model::Stop;

#[derive(Serialize, Deserialize)]
struct Given {
    /// The reason in each of the student's rows that says `reviewed`.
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
    last_submission: &str,
    work: &str,
) -> Result<Review, Stop> {
    let file = format!("{REVIEWS}/{}", student.folder);
    if student.reviews.is_empty() {
        return folder.remove(file).map(|()| Review::NotGiven);
    }
    let given = match folder.load::<Given>(&file)?.filter(|it| it.rows == student.reviews) {
        Some(given) => given,
        None => {
            let seen = folder.read(format!("{STAMPS}/{last_submission}"))?;
            let seen = seen.and_then(|stamp| String::from_utf8(stamp).ok());
            let given =
                Given { rows: student.reviews.clone(), work: seen.unwrap_or_else(|| work.into()) };
            folder.save(&file, &given)?;
            given
        }
    };
    Ok(if given.work == work { Review::OfThisWork } else { Review::OfOtherWork })
}

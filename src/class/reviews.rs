//! Ties each `reviewed` and final score to the work that staff were looking at, where its row does
//! not say which that was. A new or changed row is about what the last run marked.

use serde::{Deserialize, Serialize};

use super::cohort::Student;
use super::folder::Folder;
use super::paths::{REVIEWS, SCORES};
use crate::grading::{Circumstances, Review};
use crate::model::{Concern, Doubt, Stop};

/// The version of no work at all.
pub(super) const NO_WORK: &str = "";

#[derive(Serialize, Deserialize)]
struct StoredReview {
    /// The reason in each of the student's rows that says `reviewed`.
    rows: Vec<String>,
    /// The version of the work.
    work: String,
}

/// The student's circumstances, with those rows that are about their `work`. `seen` is the version
/// that staff could see.
pub(super) fn settle(
    folder: &Folder,
    student: &Student,
    seen: &str,
    work: &str,
) -> Result<Circumstances, Stop> {
    let mut own = student.circumstances.clone();
    own.review = own.review.max(review(folder, student, seen, work)?);
    let file = format!("{SCORES}/{}", student.row.folder);
    if student.scores.is_empty() {
        return folder.remove(file).map(|()| own);
    }
    // Each score with its reason, and the version of the work that it is for.
    let stored: Vec<(String, String)> = folder.load(&file)?.unwrap_or_default();
    let (mut ties, mut current) = (Vec::new(), Vec::from_iter(own.score.take()));
    for score in &student.scores {
        let row = score.to_string();
        let of = stored.iter().find(|(own, _)| *own == row).map_or(seen, |(_, work)| work);
        current.extend((of == work).then(|| score.clone()));
        ties.push((row, of.to_owned()));
    }
    if ties != stored {
        folder.save(&file, &ties)?;
    }
    match &current[..] {
        [] => own.review = own.review.max(Review::OfOtherWork),
        [only] => (own.score, own.review) = (Some(only.clone()), Review::OfTheDoubts),
        _ => {
            let why = "staff have given more than one final score, and must remove all but one";
            own.doubts.push(Doubt { wants_a_mark: true, ..Doubt::new(Concern::OtherWork, why) });
        }
    }
    Ok(own)
}

fn review(folder: &Folder, student: &Student, seen: &str, work: &str) -> Result<Review, Stop> {
    let file = format!("{REVIEWS}/{}", student.row.folder);
    if student.reviews.is_empty() {
        return folder.remove(file).map(|()| Review::NotGiven);
    }
    let stored = match folder.load::<StoredReview>(&file)?.filter(|it| it.rows == student.reviews) {
        Some(stored) => stored,
        None => {
            // Staff who vouch for a student with no work so far mean the work that they are adding.
            let work = if seen == NO_WORK { work } else { seen }.into();
            let stored = StoredReview { rows: student.reviews.clone(), work };
            folder.save(&file, &stored)?;
            stored
        }
    };
    Ok(if stored.work == work { Review::OfThisWork } else { Review::OfOtherWork })
}

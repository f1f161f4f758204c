//! What examining a submission found. No points are in it.

use serde::{Deserialize, Serialize};

use crate::model::{Outcome, Provenance, Remark, Repairs};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Evidence {
    /// One for each check of the assignment, in order.
    pub checks: Vec<Examined>,
    pub repairs: Repairs,
    pub build_errors: Vec<Remark>,
    pub provenance: Provenance,
}

/// What one check found.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Examined {
    /// Parts that pass or fail by themselves, each with a weight.
    Tests(Vec<Outcome>),
    /// It passes when there is none.
    Faults(Vec<Remark>),
    /// What a submission says to each question of a quiz, by its id. It is not marked yet.
    Answers(Vec<(String, String)>),
    /// The submission gave it nothing to check. It neither earns nor deducts.
    Moot(String),
    /// It could not run, or only a person can do it. The mark goes to review.
    Pending(String),
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Mark, samples};

    /// `Debug` shows every field, also one that JSON would drop.
    fn comes_back<T: Serialize + serde::de::DeserializeOwned + std::fmt::Debug>(value: &T) {
        let back: T = serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap();
        assert_eq!(format!("{back:#?}"), format!("{value:#?}"));
    }

    #[test]
    fn evidence_and_marks_come_back_from_json_exactly() {
        let mark = samples::mark();
        comes_back(&Evidence {
            checks: vec![
                Examined::Tests(mark.checks[0].scenarios.clone()),
                Examined::Faults(mark.build_errors.clone()),
                Examined::Moot("nothing to check".into()),
                Examined::Pending("a person marks it".into()),
            ],
            repairs: Repairs { made: mark.repairs.clone(), doubts: mark.repairs.clone() },
            build_errors: mark.build_errors.clone(),
            provenance: mark.provenance.clone(),
        });
        comes_back(&Mark::not_graded("Game", mark.max, "no JDK".into(), Provenance::of_seed(1)));
        comes_back(&mark);
    }
}

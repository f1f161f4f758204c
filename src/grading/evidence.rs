//! What examining a submission found. No points are in it.

use serde::{Deserialize, Serialize};

use crate::check::Examined;
use crate::model::{Detail, Difference, Outcome, Provenance, Remark, Repairs, Verdict};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Evidence {
    /// One for each check of the assignment, in order.
    pub checks: Vec<Examined>,
    pub repairs: Repairs,
    pub build_errors: Vec<Remark>,
    pub provenance: Provenance,
    #[serde(default)]
    pub play: Play,
    /// Why a console's screen may have been misread.
    #[serde(default)]
    pub misreadings: Vec<String>,
    /// The dialect file that was inferred, or the start of one if that failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inferred_dialect: Option<String>,
    /// The time for the whole submission ran out.
    #[serde(default)]
    pub was_cut_short: bool,
    /// For each check, how many generated games it played.
    #[serde(default)]
    pub games_played: Vec<usize>,
}

/// Whether the submission got to play, and if not, why.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Play {
    /// The assignment has nothing for it to play.
    NotAsked,
    /// Some scenario, generated game, JUnit test or command passed.
    Passed,
    /// It does not compile.
    Unbuilt,
    /// It mostly says that it is not written yet, as a starter does. The rest of its answers are
    /// plain wrong values, such as an empty constructor leaves.
    Unwritten,
    #[default]
    Unexplained,
}

impl Play {
    /// `outcomes` are those of the checks that play.
    pub fn of<'a>(outcomes: impl Iterator<Item = &'a Outcome>, has_right_game: bool) -> Self {
        let outcomes: Vec<&Outcome> = outcomes.filter(|one| one.void.is_none()).collect();
        let failed = || outcomes.iter().filter(|one| one.verdict != Verdict::Skipped);
        let has = |one: &Outcome, is_it: fn(&Difference) -> bool| {
            one.failure.iter().flat_map(|it| &it.finding.differences).any(is_it)
        };
        let (unwritten, rest): (Vec<&Outcome>, Vec<&Outcome>) =
            failed().partition(|one| has(one, |it| it.is_left_unwritten));
        let is_wrong_value = |one: &&Outcome| {
            one.verdict == Verdict::Mismatch
                && !has(one, |it| it.stub || matches!(it.detail, Some(Detail::Trace(_))))
        };
        if outcomes.is_empty() {
            Self::NotAsked
        } else if has_right_game || outcomes.iter().any(|one| one.verdict == Verdict::Pass) {
            Self::Passed
        } else if failed().next().is_none() {
            Self::Unexplained
        } else if failed().all(|one| one.verdict == Verdict::BuildError) {
            Self::Unbuilt
        } else if unwritten.len() > rest.len() && rest.iter().all(is_wrong_value) {
            Self::Unwritten
        } else {
            Self::Unexplained
        }
    }

    /// The same from the faults of each command that plays, where nothing else does.
    pub fn of_commands(faults: &[&[Remark]], build_errors: &[Remark]) -> Self {
        if faults.is_empty() {
            Self::NotAsked
        } else if faults.iter().any(|own| own.is_empty()) {
            Self::Passed
        } else if build_errors.is_empty() {
            Self::Unexplained
        } else {
            Self::Unbuilt
        }
    }
}

impl Evidence {
    /// Whether it has passed nothing, and its screen could not be read.
    pub fn is_unread(&self) -> bool {
        self.play == Play::Unexplained
            && self.failures().any(|it| it.verdict == Verdict::Unreadable)
    }

    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.checks.iter().flat_map(Examined::outcomes)
    }

    /// Every test that did not pass.
    pub fn failures(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes().filter(|one| one.verdict != Verdict::Pass)
    }

    /// Whether a tool's or a command's run was charged to the submission.
    fn has_failed_run(&self) -> bool {
        let is_run = |check: &Examined| matches!(check, Examined::Faults(faults) if faults.iter().any(|it| it.file.is_none()));
        !self.build_errors.is_empty() || self.checks.iter().any(is_run)
    }

    /// Whether anything that was run failed.
    pub fn has_failure(&self) -> bool {
        self.failures().next().is_some() || self.has_failed_run()
    }

    /// Whether anything failed in another way than by a wrong answer.
    pub fn has_stoppage(&self) -> bool {
        let is_stop = |one: &Outcome| !matches!(one.verdict, Verdict::Mismatch | Verdict::Skipped);
        self.failures().any(is_stop) || self.has_failed_run() || self.play == Play::Unexplained
    }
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
                Examined::NothingToCheck("nothing to check".into()),
                Examined::Pending("a person marks it".into()),
            ],
            repairs: Repairs { made: mark.repairs.clone(), doubts: mark.repairs.clone() },
            build_errors: mark.build_errors.clone(),
            provenance: mark.provenance.clone(),
            play: Play::Unwritten,
            misreadings: vec!["`win` never matched".into()],
            inferred_dialect: Some("cell: X".into()),
            was_cut_short: true,
            games_played: vec![0, 400],
        });
        comes_back(&Mark::not_graded("Game", mark.max, "no JDK".into(), Provenance::of_seed(1)));
        comes_back(&mark);
    }
}

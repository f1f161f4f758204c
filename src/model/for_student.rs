//! A mark as its student may see it.

use std::collections::HashMap;

use super::{CheckStatus, Doubt, Mark, Outcome, TestName, Verdict, Visibility, text};

impl Mark {
    /// The same mark with `repeat` commands that work where a student has the kit, and not the
    /// folders in which it was marked.
    pub fn with_repeats_for_a_kit(mut self) -> Self {
        let seed = self.provenance.seed.to_string();
        for outcome in self.checks.iter_mut().flat_map(|check| &mut check.scenarios) {
            let mut words = vec!["referee", "check"];
            let filter = outcome
                .title_of_extra()
                .map_or_else(|| text::filter_for(&outcome.name), |_| Vec::new());
            words.extend(filter.iter().map(String::as_str));
            words.extend(["--seed", &seed].iter().filter(|_| seed != "0"));
            let command =
                shlex::try_join(words).ok().filter(|_| outcome.visibility == Visibility::Visible);
            let Some(failure) = &mut outcome.failure else { continue };
            let example = failure.diagnosis.as_mut().and_then(|it| it.example.as_deref_mut());
            for repeat in example.map(|it| &mut it.repeat).into_iter().chain([&mut failure.repeat])
            {
                *repeat = repeat.take().and(command.clone());
            }
        }
        self
    }

    /// What a student may see: no note to staff, and of anything that is not yet `revealed`, only
    /// its weight and how it ended.
    pub fn for_student(mut self, revealed: Visibility) -> Self {
        self.checks.retain(|check| !check.note);
        if self.is_error_for_staff {
            self.error = Some("the course staff must first correct the assignment".into());
        }
        let mut hidden = 0;
        for check in &mut self.checks {
            if check.visibility > revealed {
                (check.findings, check.items, check.hint) = Default::default();
                if check.status == CheckStatus::Pending {
                    let why = "it waits for a person";
                    check.reason = Some(why.into());
                    let is_its = |it: &&mut Doubt| it.check.as_ref() == Some(&check.name);
                    for doubt in self.review.iter_mut().filter(is_its) {
                        doubt.why = why.into();
                    }
                }
            }
            check.scenarios.sort_by_key(|outcome| outcome.visibility > revealed);
            hide(&check.name, &mut check.scenarios, revealed, &mut hidden);
            hide(&check.name, &mut check.uncounted, revealed, &mut 0);
        }
        self
    }
}

/// Takes the details from those of a check's outcomes that are not `revealed`. `count` is the
/// number of hidden ones so far. It depends on what failed, so tests are numbered by themselves.
fn hide(check: &str, outcomes: &mut [Outcome], revealed: Visibility, count: &mut usize) {
    // Scenarios are numbered in their order, which a fault that fails none of them must not shift.
    let is_hidden_scenario =
        |it: &&Outcome| it.visibility > revealed && it.shown_by(outcomes).is_none();
    let tests = outcomes.iter().filter(is_hidden_scenario).map(|it| it.test_among(outcomes));
    let numbers: HashMap<TestName, usize> = tests.zip(1..).collect();
    for at in 0..outcomes.len() {
        let outcome = &outcomes[at];
        if outcome.visibility > revealed {
            let number = numbers.get(&outcome.test_among(outcomes)).unwrap_or(&0);
            outcomes[at].test = Some(if outcome.is_generated() {
                TestName::new(TestName::CHECKS, check)
            } else {
                TestName::new(Outcome::HIDDEN, format!("{check}: hidden scenario {number}"))
            });
        }
    }
    for outcome in outcomes.iter_mut().filter(|it| it.visibility > revealed) {
        *count += 1;
        *outcome = Outcome { test: outcome.test.take(), ..without_details(outcome, *count) };
    }
}

/// A hidden scenario as a student sees it: a number in place of its name, its weight and verdict.
fn without_details(outcome: &Outcome, number: usize) -> Outcome {
    let Outcome { verdict, points, visibility, .. } = *outcome;
    let message = (verdict != Verdict::Pass).then(|| "the details are hidden".into());
    let name = format!("hidden scenario {number}");
    Outcome { points, visibility, message, ..Outcome::new(Outcome::HIDDEN, 0, name, verdict) }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::model::{CheckMark, Concern};

    #[test]
    fn a_student_is_not_told_why_a_hidden_check_waits() {
        let pending = |name: &str, visibility| CheckMark {
            name: name.into(),
            status: CheckStatus::Pending,
            reason: Some("a secret".into()),
            visibility,
            ..CheckMark::default()
        };
        let about = |name: &str| Doubt::about(name, Concern::Unfinished, "in other words");
        let mark = Mark {
            checks: vec![pending("Open", Visibility::Visible), pending("Shut", Visibility::Hidden)],
            review: vec![about("Open"), about("Shut")],
            ..Mark::default()
        };
        let shown = serde_json::to_value(mark.for_student(Visibility::Visible)).unwrap();
        assert_eq!(shown["review"], json!(["Open: in other words", "Shut: it waits for a person"]));
        assert_eq!(shown["checks"][1]["reason"], "it waits for a person");
    }
}

//! What a student should fix, with what each thing costs. Together, causes bear all that the checks
//! have taken.

use std::collections::HashSet;

use super::{
    CheckMark, CheckStatus, Diagnosis, Excerpt, Failure, Location, Mark, Outcome, Points, Remark,
    Verdict, Way,
};

/// One thing to fix: what is behind some failed scenarios, or what a check found.
#[derive(Default)]
pub(crate) struct Cause<'a> {
    pub title: String,
    pub cost: Points,
    /// The scenarios that it fails. The one by which it is told comes first.
    pub outcomes: Vec<&'a Outcome>,
    /// The check that it is about, if it fails no scenario.
    pub check: Option<&'a CheckMark>,
    /// The compiler's errors, if it is that the code does not build.
    pub build_errors: &'a [Remark],
}

/// What the outcomes of one cause have in common.
#[derive(PartialEq)]
enum Key {
    Unbuilt,
    Diagnosed(usize),
    /// Nothing more is known, as of a JUnit test or in results that an earlier release stored.
    Title(String),
}

/// A message without its numbers, which say where a fault showed and not what it is.
fn without_numbers(message: &str) -> String {
    message.split(|c: char| c.is_ascii_digit() || c == '-').collect()
}

fn key_and_title(mark: &Mark, outcome: &Outcome) -> (Key, String) {
    let titled = |title: &str| (Key::Title(without_numbers(title)), title.into());
    let Some(failure) = &outcome.failure else {
        let title = if outcome.is_hidden() { Some("Hidden scenarios") } else { outcome.message() };
        return titled(title.unwrap_or("did not pass"));
    };
    let (symptom, first) = (failure.symptom(outcome.verdict), failure.finding.differences.first());
    let message = first.map_or("", |first| &first.message);
    match &failure.diagnosis {
        Some(Diagnosis { cause, title, .. }) => (Key::Diagnosed(*cause), title.clone()),
        None if outcome.verdict == Verdict::BuildError && !mark.build_errors.is_empty() => {
            (Key::Unbuilt, "The code does not compile".into())
        }
        None if let Some(title) = outcome.title_of_extra() => titled(title),
        None if symptom.op.is_empty() => titled(message),
        None if matches!(symptom.way, Way::Stopped(_)) => titled(message),
        None if matches!(symptom.way, Way::Breach(_)) => (
            Key::Title(without_numbers(message)),
            failure.first_wrong(outcome.verdict).1.headline(),
        ),
        None => titled(&symptom.to_string()),
    }
}

/// How well a failure stands for its cause. The least is the best.
fn clarity(outcome: &Outcome) -> (bool, bool, bool, usize) {
    let Some(failure) = &outcome.failure else { return (true, true, true, 0) };
    let has_example = failure.diagnosis.as_ref().is_some_and(|it| it.example.is_some());
    let steps = failure.finding.after.iter().map(String::len).sum();
    (false, !has_example, failure.departure.is_some(), steps)
}

/// What the title of a check's cause starts with.
fn lead(check: &CheckMark) -> &'static str {
    if check.note { "Note to staff: " } else { "" }
}

impl Mark {
    /// Its causes, the most costly first. Reports number them from 1 in this order.
    pub fn causes(&self) -> Vec<Cause<'_>> {
        let mut causes = self.causes_of_failures();
        for check in
            self.checks.iter().filter(|it| it.failed().next().is_none() && !it.is_unselected)
        {
            let cost = check.cost();
            let unbuilt = causes.iter_mut().find(|cause| !cause.build_errors.is_empty());
            if let Some(unbuilt) = unbuilt.filter(|_| check.status == CheckStatus::Skipped) {
                unbuilt.cost = unbuilt.cost + cost;
            } else if !check.findings.is_empty()
                || (cost > Points::ZERO && check.status != CheckStatus::Pending)
            {
                let title = [lead(check), &check.name].concat();
                causes.push(Cause { title, cost, check: Some(check), ..Cause::default() });
            }
        }
        causes.sort_by_key(|cause| std::cmp::Reverse(cause.cost));
        causes
    }

    /// A scenario that was skipped is charged to the failure that it needed.
    fn causes_of_failures<'a>(&'a self) -> Vec<Cause<'a>> {
        let all = Vec::from_iter(self.checks.iter().flat_map(CheckMark::failed));
        let needed =
            |it: &&Outcome| all.iter().copied().find(|own| Some(&own.name) == it.needs.as_ref());
        let root = |outcome: &'a Outcome| {
            std::iter::successors(Some(outcome), needed).take(all.len()).last().unwrap_or(outcome)
        };
        let mut causes: Vec<((bool, Key), Cause<'_>)> = Vec::new();
        for check in &self.checks {
            let whole: Points = check.failed().map(|outcome| outcome.points).sum();
            let mut parts: Vec<(usize, Points)> = Vec::new();
            for outcome in check.failed() {
                let key = (check.note, key_and_title(self, root(outcome)).0);
                let at = causes.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
                    let build_errors =
                        if key.1 == Key::Unbuilt { &self.build_errors[..] } else { &[] };
                    let title = lead(check).into();
                    causes.push((key, Cause { title, build_errors, ..Cause::default() }));
                    causes.len() - 1
                });
                causes[at].1.outcomes.push(outcome);
                parts.push((at, outcome.points));
            }
            // Running totals are rounded, so that the parts add up to the whole.
            parts.sort_by_key(|(at, _)| *at);
            let (mut weight, mut borne) = (Points::ZERO, Points::ZERO);
            for (at, points) in parts {
                weight = weight + points;
                let so_far = check.cost().share(weight, whole);
                (causes[at].1.cost, borne) = (causes[at].1.cost + so_far - borne, so_far);
            }
        }
        let mut causes = Vec::from_iter(causes.into_iter().map(|(_, cause)| cause));
        for cause in &mut causes {
            cause.outcomes.sort_by_key(|outcome| clarity(outcome));
            cause.title += &key_and_title(self, root(cause.outcomes[0])).1;
        }
        causes
    }
}

impl<'a> Cause<'a> {
    fn diagnosis(&self) -> Option<&'a Diagnosis> {
        self.outcomes.first()?.diagnosis()
    }

    /// The failure by which it is told.
    pub fn example(&self) -> Option<&'a Failure> {
        let own = self.diagnosis().and_then(|diagnosis| diagnosis.example.as_deref());
        own.or(self.outcomes.first()?.failure.as_deref()).filter(|_| self.build_errors.is_empty())
    }

    /// Code that shows it, or the lines to type.
    pub fn reproduce(&self) -> Option<&'a str> {
        self.diagnosis()?.reproduce.as_deref().filter(|text| !text.is_empty())
    }

    /// The likely places in the student's code, likeliest first, and at most three.
    pub fn locations(&self) -> Vec<Location> {
        let of_remark = |remark: &Remark| {
            let (file, line) = (remark.file.clone()?, remark.line?);
            let lines = vec![remark.quote.clone()];
            let source =
                (remark.quote.lines().count() == 1).then_some(Excerpt { from: line, lines });
            Some(Location { file, line, method: String::new(), source })
        };
        match self.diagnosis() {
            Some(diagnosis) => diagnosis.locations.clone(),
            None => self.remarks().iter().filter_map(of_remark).take(3).collect(),
        }
    }

    /// The compiler's errors, or the check's findings.
    pub fn remarks(&self) -> &'a [Remark] {
        self.check.map_or(self.build_errors, |check| &check.findings)
    }

    /// The other ways in which it shows: a title for each symptom that its example does not have.
    pub fn other_signs(&self) -> Vec<&'a str> {
        let mut all = Vec::from_iter(self.outcomes.iter().filter_map(|it| it.diagnosis()));
        let (mut symptoms, mut titles) = (HashSet::new(), HashSet::new());
        all.retain(|it| symptoms.insert(&it.symptom) && titles.insert(&it.title));
        all.into_iter().skip(1).map(|diagnosis| &*diagnosis.title).collect()
    }

    /// The names of the scenarios that it fails, each once.
    pub fn scenarios(&self) -> Vec<&'a str> {
        let mut seen = HashSet::new();
        let written = self.outcomes.iter().filter(|outcome| !outcome.is_generated());
        written.filter(|it| seen.insert((&it.file, &it.name))).map(|it| &*it.name).collect()
    }
}

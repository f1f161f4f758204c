//! The one result model that feeds every report.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Diagnosis, Failure, MutantInfo, Points, Protection, Verdict, Waiting};

/// When students may see a scenario, soonest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Visibility {
    #[default]
    Visible,
    AfterDueDate,
    AfterPublished,
    Hidden,
}

impl Visibility {
    pub const NAMES: [(&str, Self); 4] = [
        ("visible", Self::Visible),
        ("after_due_date", Self::AfterDueDate),
        ("after_published", Self::AfterPublished),
        ("hidden", Self::Hidden),
    ];
}

/// What became of one scenario.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub(crate) file: String,
    pub(crate) name: String,
    pub(crate) verdict: Verdict,
    pub(crate) line: usize,
    pub(crate) points: Points,
    pub(crate) visibility: Visibility,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) tags: Vec<String>,
    /// The failure in one line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) message: Option<String>,
    /// Why the scenario was skipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reason: Option<String>,
    /// The scenario for lack of which it was skipped, unless that one is hidden.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) needs: Option<String>,
    /// It was skipped because the subject cannot express it, and not for an unmet `needs`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) inexpressible: bool,
    /// Why everyone gets the credit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) void: Option<String>,
    /// The same requests got other answers on another run.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) flaky: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) failure: Option<Box<Failure>>,
    /// It is a mutant's, and says whether the suite caught that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) mutant: Option<MutantInfo>,
    /// How long it took. It is kept out of JSON, so that equal runs give equal files.
    #[serde(skip)]
    pub(crate) time: Duration,
    /// The test that it is part of, if [`Self::test_among`] could not tell that from the rest.
    #[serde(skip)]
    pub(crate) test: Option<TestName>,
}

/// What a CI service knows a test by from run to run. It is the same however the test ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TestName {
    pub class: String,
    pub name: String,
}

impl TestName {
    /// The class of whatever a mark has besides its scenarios.
    pub const CHECKS: &str = "checks";

    pub fn new(class: &str, name: impl Into<String>) -> Self {
        Self { class: class.into(), name: name.into() }
    }
}

impl Outcome {
    /// What results give as the file of generated games.
    const GENERATED: &str = "generated";

    /// The names of the faults that fail no scenario. Stored results have no other sign of them.
    pub(crate) const UNCLEAN_END: &str = "the program ends cleanly after the result";
    pub(crate) const GUESSED: &str = "the program does what its screen says";
    pub(crate) const STALE_GAME: &str = "`new` starts a fresh game";

    /// An outcome of generated games, which are in no file.
    pub(crate) fn generated(name: String, verdict: Verdict) -> Self {
        Self::new(Self::GENERATED, 0, name, verdict)
    }

    /// Whether [`Self::generated`] made it. Stored results have only the file and the line to show
    /// that, and no written scenario is on line 0.
    pub(crate) fn is_generated(&self) -> bool {
        self.file == Self::GENERATED && self.line == 0
    }

    /// What results give as the file of a scenario that is hidden from the student.
    pub(crate) const HIDDEN: &str = "hidden";

    pub(crate) fn is_hidden(&self) -> bool {
        self.file == Self::HIDDEN && self.line == 0
    }

    /// Whether it is a fault that fails no scenario.
    pub(crate) fn is_extra(&self) -> bool {
        [Self::UNCLEAN_END, Self::GUESSED, Self::STALE_GAME].contains(&&*self.name)
    }

    /// What is wrong, if it is a fault that fails no scenario.
    pub(crate) fn title_of_extra(&self) -> Option<&'static str> {
        match &*self.name {
            Self::UNCLEAN_END => Some("The program does not end cleanly after the result"),
            Self::STALE_GAME => Some("A new game keeps something of the one before"),
            _ => None,
        }
    }

    /// The scenario that showed this fault, if it is one that fails no scenario.
    pub(crate) fn shown_by<'a>(&self, all: &'a [Self]) -> Option<&'a Self> {
        self.title_of_extra()?;
        all.iter().find(|it| (&it.file, it.line) == (&self.file, self.line) && it.name != self.name)
    }

    /// The test that it is part of. What is there only after a failure joins a test that is
    /// always there.
    pub(crate) fn test_among(&self, all: &[Self]) -> TestName {
        match &self.test {
            Some(test) => test.clone(),
            None if self.is_generated() => {
                TestName::new(&self.file, "generated games follow the rules")
            }
            None => TestName::new(&self.file, &self.shown_by(all).unwrap_or(self).name),
        }
    }

    /// A visible outcome of weight 1.
    pub(crate) fn new(file: &str, line: usize, name: String, verdict: Verdict) -> Self {
        Self {
            file: file.into(),
            name,
            verdict,
            line,
            points: Points::ONE,
            visibility: Visibility::Visible,
            tags: Vec::new(),
            message: None,
            reason: None,
            needs: None,
            inexpressible: false,
            void: None,
            flaky: false,
            failure: None,
            mutant: None,
            time: Duration::ZERO,
            test: None,
        }
    }

    pub(crate) fn diagnosis(&self) -> Option<&Diagnosis> {
        self.failure.as_ref()?.diagnosis.as_ref()
    }

    /// What to call it in a report. A generated game is named in the game's words, and so is
    /// called by its cause if that is known.
    pub(crate) fn heading(&self) -> &str {
        self.diagnosis().filter(|_| self.is_generated()).map_or(&self.name, |it| &it.title)
    }

    /// The mutant, if it is one that nothing tells from the solution. Such a one fails no audit.
    pub(crate) fn set_apart(&self) -> Option<&MutantInfo> {
        self.mutant.as_ref().filter(|_| self.verdict == Verdict::Skipped)
    }

    pub(crate) fn failing(self, failure: Failure) -> Self {
        Self { message: Some(failure.finding.headline()), failure: Some(Box::new(failure)), ..self }
    }

    /// The scenario's file, as its path was given.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line on which the scenario starts, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The scenario's name, as typed.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How the scenario ended.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// One line on why it failed or was skipped. The wording may change between releases.
    pub fn message(&self) -> Option<&str> {
        self.message.as_deref().or(self.reason.as_deref())
    }
}

/// How many scenarios ended each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Scenarios that passed.
    pub passed: usize,
    /// Scenarios that neither passed nor were skipped.
    pub failed: usize,
    /// Scenarios that were skipped.
    pub skipped: usize,
}

impl Summary {
    pub(crate) fn of<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> Self {
        let mut summary = Self::default();
        for outcome in outcomes {
            match outcome.verdict {
                Verdict::Pass => summary.passed += 1,
                Verdict::Skipped => summary.skipped += 1,
                _ => summary.failed += 1,
            }
        }
        summary
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} passed, {} failed, {} skipped", self.passed, self.failed, self.skipped)
    }
}

/// The outcome of a run. It displays as the terminal report, without colour.
#[derive(Clone, Debug)]
pub struct Results {
    pub(crate) seed: u64,
    /// How the subject was isolated, if it was.
    pub(crate) isolation: Option<Protection>,
    /// How referee knew that a console game was waiting. Other subjects have none.
    pub(crate) waiting: Option<Waiting>,
    /// A console game's pauses were shortened where that was safe.
    pub(crate) pauses_shortened: bool,
    /// The command line named no subject, which the user may not have meant.
    pub(crate) is_of_the_reference: bool,
    pub(crate) outcomes: Vec<Outcome>,
}

impl Results {
    /// One outcome for each scenario, in the order of the files.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The counts.
    pub fn summary(&self) -> Summary {
        Summary::of(&self.outcomes)
    }

    /// Whether every scenario passed. A skipped one has not.
    pub fn passed(&self) -> bool {
        self.outcomes.iter().all(|outcome| outcome.verdict == Verdict::Pass)
    }

    /// The outcomes, file by file.
    pub(crate) fn by_file(&self) -> impl Iterator<Item = (&str, &[Outcome])> {
        let files = self.outcomes.chunk_by(|a, b| a.file == b.file);
        files.filter_map(|outcomes| Some((outcomes.first()?.file(), outcomes)))
    }
}

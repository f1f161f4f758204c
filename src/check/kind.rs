//! What a kind of check must provide, and what it is given.

use std::any::Any;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use super::Examined;
use crate::build::{Builder, Built, Needs};
use crate::explore::FailureClass;
use crate::games::Engine;
use crate::model::{Name, Outcome, Stop, Visibility};
use crate::spec::Suite;
use crate::yaml::{Key, Keys, Reader, Span};

/// An entry of the registry of checks.
pub(crate) struct CheckKind {
    /// Its key in a row of the marking table.
    pub key: Key,
    /// Where it stands when kinds are listed for people, lowest first.
    pub rank: u8,
    /// Reads the value of that key from the row's keys.
    pub read: fn(&mut Reader, Keys<'_>, &Context) -> Option<Box<dyn Check>>,
}

/// What a check's reader may ask of the rest of the assignment.
pub(crate) struct Context {
    /// Whether the check has `points`.
    pub earns: bool,
    /// Whether the assignment names a game.
    pub has_game: bool,
    /// The key of a language that can tell which files compile, if the submission's cannot.
    pub compiling_language: Option<&'static str>,
}

/// Refuses something that only submissions in this other language can have.
pub(crate) fn wrong_language<T>(reader: &mut Reader, span: Span, language: &str) -> Option<T> {
    let title = format!("this works only on a `{language}` submission");
    reader.fail(span, title, "use a `command` check instead")
}

/// One check of one assignment, as it was read.
pub(crate) trait Check: Any + Send + Sync {
    /// Does the work that all submissions share, and gives the function that examines one.
    fn prepare(&self, builder: &Builder) -> Result<Examine<'_>, Stop>;

    fn nature(&self) -> Nature {
        Nature::default()
    }

    /// Adds what it needs.
    fn needs(&self, _needs: &mut Needs) {}

    /// The scenario files and folders whose outcomes it is handed.
    fn scenarios(&self) -> &[PathBuf] {
        &[]
    }

    /// The paths that it requires of a submission. They help to find the project's folder.
    fn required_paths(&self) -> &[String] {
        &[]
    }
}

/// Examines one submission. It fails only for a fault that is not the student's. Here and in
/// `prepare`, [`Stop::Unchecked`] sends the mark to review, and any other error leaves no mark.
pub(crate) type Examine<'a> =
    Box<dyn Fn(&mut Job<'_>) -> Result<Examined, Stop> + Send + Sync + 'a>;

/// What the rest of referee must know of a check. The default suits one that only reads files.
#[derive(Clone, Copy, Default)]
pub(crate) struct Nature {
    /// It runs the submission's own code, so a pass shows that the work runs on this machine.
    pub plays: bool,
    /// It generates games, and so needs the game's rules.
    pub generates_games: bool,
    /// Each of its outcomes weighs as much as the games that it stands for.
    pub weighs_games: bool,
    /// It starts programs, so it is not begun once the submission's time is used up.
    pub starts_programs: bool,
    /// It runs no student code and is slow to start, so a spare job may do it early.
    pub may_overlap: bool,
    /// It is left out of the student kit.
    pub is_for_staff: bool,
}

/// One check's turn at one submission.
pub(crate) struct Job<'a> {
    pub built: &'a Built,
    pub builder: &'a Builder,
    pub game: Option<&'a Arc<Engine>>,
    /// The operations that the assignment asks for, if not all of the game's.
    pub operations: &'a [Name],
    /// All the scenarios of the assignment.
    pub suite: &'a Suite,
    pub seed: u64,
    pub jobs: NonZeroUsize,
    pub visibility: Visibility,
    /// Whether no other submission follows, so that a tool need not be kept running.
    pub is_last: bool,
    /// The outcomes of the check's scenarios.
    pub outcomes: Vec<Outcome>,
    /// The ways in which scenarios failed that are no more hidden than the check.
    pub explained: Vec<FailureClass>,
    /// A check sets this to the generated games that it has played.
    pub games: GamesPlayed,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct GamesPlayed {
    pub all: usize,
    /// Those that were played rightly to their end.
    pub right: usize,
}

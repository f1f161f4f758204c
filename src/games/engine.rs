//! What a game must provide, and the type-erased form in which the rest of referee holds it.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::Value;

use super::mistake::Override;
use super::{Choices, Generator, Mistake, Seen, judge};
use crate::model::{
    Board, Call, Difference, Name, Refusal, Reply, State, Stop, Verdict, Vocabulary, text,
};

/// A game in some position. `Default` is the position before any `new`.
pub(crate) trait Game: Clone + Default + Send + 'static {
    fn vocabulary() -> Vocabulary;

    /// Makes a call whose arguments fit its operation.
    ///
    /// Whatever the rules leave to the program or to chance must come from `choices`: that is how
    /// referee learns every outcome that is fair.
    fn play(&mut self, call: &Call, choices: &mut Choices) -> Result<Answer, Unplayable>;

    /// Every field of the vocabulary, once a game has been started.
    fn state(&self) -> Result<State, Unplayable>;

    /// The position for a person to look at, with what matters just now marked. `None` while
    /// there is nothing to see.
    fn picture(&self) -> Option<Board>;

    /// Goes on from what another subject did, if the rules allow it.
    ///
    /// The default tries every outcome of `play`. Override it for calls with too many to list,
    /// such as a deal, and check those by their properties.
    fn judge(&self, call: &Call, seen: &Seen<'_>) -> Result<Self, Vec<Difference>> {
        judge::by_listing(self, call, seen)
    }
}

/// What the rules say to a call.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Answer {
    Returns(Value),
    /// Returns nothing. The wording of what is printed is not judged.
    Prints(String),
    /// The error of any broken precondition is fair. The reference gives the first.
    Refuses(Vec<Name>),
    /// Any error at all is fair.
    Fails,
    /// Never fair: only a known mistake gives it.
    Crashes,
}

impl Answer {
    pub fn refusing(kinds: impl IntoIterator<Item = &'static str>) -> Self {
        Self::Refuses(kinds.into_iter().map(Name::from).collect())
    }

    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Refuses(_) | Self::Fails)
    }

    /// Picks one reply among the fair ones.
    pub fn into_reply(self, vocabulary: &Vocabulary, choices: &mut Choices) -> Result<Reply, Stop> {
        fn refuse<T: AsRef<str>>(kinds: &[T], choices: &mut Choices) -> Result<Value, Refusal> {
            let kind = kinds.get(choices.free(kinds.len()));
            Err(Refusal::of_kind(kind.map_or("error", AsRef::as_ref)))
        }
        let (answer, printed) = match self {
            Self::Returns(value) => (Ok(value), None),
            Self::Prints(text) => (Ok(Value::Null), Some(text)),
            Self::Refuses(kinds) => (refuse(&kinds, choices), None),
            Self::Fails => (refuse(&vocabulary.errors, choices), None),
            Self::Crashes => return Err(Stop::Fault(Verdict::Crash, "the program crashed".into())),
        };
        Ok(Reply { answer, printed })
    }
}

/// The rules give a call no meaning here. It is the caller's mistake, never a subject's.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Unplayable(pub String);

impl Unplayable {
    pub fn before_new() -> Self {
        Self("there is no game yet: start one with `new`".into())
    }

    pub fn unknown(call: &Call) -> Self {
        Self(format!("`{call}` is not a call of this game"))
    }
}

/// A [`Game`] whose type is forgotten.
pub(crate) trait Position: Send {
    fn play(&mut self, call: &Call, choices: &mut Choices) -> Result<Answer, Unplayable>;
    fn state(&self) -> Result<State, Unplayable>;
    fn picture(&self) -> Option<Board>;
    fn fork(&self) -> Box<dyn Position>;
    /// Whether the rules give this call a meaning here.
    fn admits(&self, call: &Call) -> bool {
        self.fork().play(call, &mut Choices::listed()).is_ok()
    }
    /// Leaves the position as it was when the rules were broken.
    fn judge(&mut self, call: &Call, seen: &Seen<'_>) -> Result<(), Vec<Difference>>;
}

pub(super) struct Erased<G> {
    pub game: G,
    pub slip: Override<G>,
}

impl<G: Game> Position for Erased<G> {
    fn play(&mut self, call: &Call, choices: &mut Choices) -> Result<Answer, Unplayable> {
        (self.slip)(&mut self.game, call, choices).map_or_else(|| self.game.play(call, choices), Ok)
    }

    fn state(&self) -> Result<State, Unplayable> {
        self.game.state()
    }

    fn picture(&self) -> Option<Board> {
        self.game.picture()
    }

    fn fork(&self) -> Box<dyn Position> {
        Box::new(Self { game: self.game.clone(), slip: self.slip })
    }

    fn judge(&mut self, call: &Call, seen: &Seen<'_>) -> Result<(), Vec<Difference>> {
        self.game = self.game.judge(call, seen)?;
        Ok(())
    }
}

pub(crate) type Start = Arc<dyn Fn() -> Box<dyn Position> + Send + Sync>;

/// A game as a value: a bundled one, or one from a game file.
pub(crate) struct Engine {
    pub vocabulary: Arc<Vocabulary>,
    pub generator: Generator,
    pub mistakes: Vec<Mistake>,
    /// `None` for a bundled game.
    pub origin: Option<Origin>,
    pub start: Start,
    pub check_reference: Arc<dyn Fn() -> Result<(), Stop> + Send + Sync>,
}

/// The game file from which a game comes.
#[derive(Clone)]
pub(crate) struct Origin {
    /// Its path as the user gave it.
    pub name: String,
    /// Its absolute path, with no link in it.
    pub path: PathBuf,
    /// Its reference's folder, and the other files that it names.
    pub reference_files: Vec<PathBuf>,
    pub has_reference: bool,
}

/// Two engines are the same game if they have the same name and the same file.
impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        self.vocabulary.name == other.vocabulary.name
            && self.origin.as_ref().map(|it| &it.path) == other.origin.as_ref().map(|it| &it.path)
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.vocabulary.name)
    }
}

impl Engine {
    /// A bundled game. The `generator` must meet every one of the `mistakes`.
    pub fn of<G: Game>(generator: Generator, mistakes: Vec<Mistake>) -> Self {
        Self {
            vocabulary: G::vocabulary().into(),
            generator,
            mistakes,
            origin: None,
            check_reference: Arc::new(|| Ok(())),
            start: Arc::new(|| Box::new(Erased { game: G::default(), slip: |_, _, _| None })),
        }
    }

    /// The game file and all that it names. Results depend on them, and no submission may read them.
    pub fn files(&self) -> Vec<PathBuf> {
        self.origin
            .iter()
            .flat_map(|it| [&it.path].into_iter().chain(&it.reference_files))
            .cloned()
            .collect()
    }

    /// False for a game file that names no reference.
    pub fn has_rules(&self) -> bool {
        self.origin.as_ref().is_none_or(|origin| origin.has_reference)
    }

    /// Fails if an instructor's reference cannot be built, or has been caught at a fault.
    ///
    /// A position cannot report that, so ask before and after relying on one.
    pub fn vouch(&self) -> Result<(), Stop> {
        if self.has_rules() { self.require_rules() } else { Ok(()) }
    }

    /// As [`Self::vouch`], for work that cannot be done without rules.
    pub fn require_rules(&self) -> Result<(), Stop> {
        (self.check_reference)()
    }

    /// The known mistake of that name, or advice on what to write instead.
    pub fn mistake(&self, name: &str) -> Result<&Mistake, String> {
        let found = self.mistakes.iter().find(|mistake| mistake.name == name);
        found.ok_or_else(|| text::suggest(name, self.mistakes.iter().map(|mistake| mistake.name)))
    }

    /// The position before any `new`.
    pub fn start(&self) -> Box<dyn Position> {
        (self.start)()
    }
}

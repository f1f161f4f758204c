//! Infers the dialects of any number of programs for one game.

use std::sync::{Arc, OnceLock};

use super::file::{self, Keys};
use super::learn::{Learner, dialect_of};
use super::program::{Program, Unread};
use super::search::Search;
use crate::console::ConsoleProgram;
use crate::console::dialect::Dialect;
use crate::console::examples::Examples;
use crate::console::ruling::console_of;
use crate::games::Engine;
use crate::model::{Remark, Stop, View};
use crate::sandbox::Launch;
use crate::subject::Launcher;

pub(crate) struct Inference {
    game: Arc<Engine>,
    examples: OnceLock<Result<Examples, Stop>>,
}

/// What was found out about one program.
pub(crate) struct Inferred {
    launch: Launch,
    found: Result<Found, Unread>,
    /// How often the program was started for it.
    pub starts: usize,
}

struct Found {
    dialect: Arc<Dialect>,
    keys: Keys,
    doubts: Vec<String>,
    view: View,
}

impl Inference {
    /// How often a program is started in the search for its first moves.
    pub const MAX_STARTS: usize = 80;

    /// Fails, with the reason, for a game whose dialects cannot be inferred.
    pub fn new(game: &Arc<Engine>) -> Result<Self, String> {
        let console = console_of(game).map_err(|stop| stop.to_string())?;
        if console.aim.is_none() {
            let name = &game.vocabulary.name;
            return Err(format!(
                "a dialect can be inferred only if each move is one cell or column, which is not so in {name}"
            ));
        }
        Ok(Self { game: Arc::clone(game), examples: OnceLock::new() })
    }

    /// Fails only for a fault that is not the program's.
    pub fn infer(&self, launch: &Launch, most_starts: usize) -> Result<Inferred, Stop> {
        let (game, console) = (&self.game, console_of(&self.game)?);
        let examples =
            self.examples.get_or_init(|| Examples::of(game)).as_ref().map_err(Stop::clone)?;
        let (Some(aim), Some(probe)) = (&console.aim, examples.probes.first()) else {
            return Err(Stop::Internal("the game has no moves to try".into()));
        };
        let size = console.board_in(&probe.states[0]).1;
        let program = &mut Program::new(launch, game.vocabulary.opening());
        let mut view = View::default();
        let mut find = || {
            let fit = match (Search { program, console, aim, probes: &examples.probes, size })
                .run(most_starts)?
            {
                Ok(fit) => fit,
                Err(unread) => return Ok(Err(unread)),
            };
            view = fit.view.clone();
            let (keys, doubts) =
                Learner { program, game, console, aim, examples, size, fit: &fit }.run()?;
            Ok(Ok(Found { dialect: dialect_of(&keys, game)?.into(), keys, doubts, view: fit.view }))
        };
        let found = match find() {
            Err(stop @ (Stop::Fault(..) | Stop::Inexpressible(_) | Stop::OutOfTime)) => {
                Err(Unread { why: stop.to_string(), view, has_board: false })
            }
            found => found?,
        };
        Ok(Inferred { launch: launch.clone(), found, starts: program.starts })
    }
}

impl Inferred {
    pub fn dialect(&self) -> Option<&Arc<Dialect>> {
        self.found.as_ref().ok().map(|found| &found.dialect)
    }

    /// Why the program does not play the game even on a wrong board, with its screen as the quote.
    pub fn why_no_game(&self) -> Option<Remark> {
        let unread = self.found.as_ref().err().filter(|unread| !unread.has_board)?;
        Some(Remark { quote: unread.view.screen.clone(), ..Remark::new(&unread.why) })
    }

    /// Why a person must look at the program.
    pub fn doubts(&self) -> Vec<String> {
        self.found
            .as_ref()
            .map_or_else(|unread| vec![unread.sentence()], |found| found.doubts.clone())
    }

    pub fn launcher(&self) -> Box<dyn Launcher> {
        match &self.found {
            Ok(Found { dialect, doubts, .. }) => Box::new(
                ConsoleProgram::new(self.launch.clone(), Arc::clone(dialect)).with_guesses(doubts),
            ),
            Err(unread) => Box::new(unread.clone()),
        }
    }

    /// The dialect file, which begins with a sample screen and these keys. If nothing was inferred,
    /// it is a start for a person.
    pub fn text(&self, first_keys: &[(&str, Option<&str>)]) -> String {
        let mut keys = Keys::default();
        for (key, text) in first_keys {
            keys.text(key, *text);
        }
        let doubts = self.doubts().into_iter().map(|doubt| format!("To check: {doubt}."));
        let (lead, view, rest) = match &self.found {
            Ok(found) => (
                "referee inferred this dialect by playing the program.",
                &found.view,
                found.keys.as_text(),
            ),
            Err(unread) => {
                ("To mark this program, add at least `cell`, `win` and `draw`.", &unread.view, "")
            }
        };
        let sentences = Vec::from_iter([lead.to_owned()].into_iter().chain(doubts));
        format!("{}{}{rest}", file::heading(&sentences, view), keys.as_text())
    }
}

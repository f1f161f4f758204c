//! How a program talks, and whether one that has been started plays the game.

use std::sync::Arc;

use crate::console::ConsoleProgram;
use crate::console::dialect::Dialect;
use crate::model::{Remark, Stop, Tally, Verdict};
use crate::sandbox::Launch;
use crate::subject::{Launcher, Program, Subject};

#[derive(Clone)]
pub(super) enum Talk {
    Protocol,
    Dialect(Arc<Dialect>),
}

/// The program as a subject, or why it is not the game, with its screen as the quote.
pub(super) type Played = Result<Box<dyn Launcher>, Remark>;

impl Talk {
    pub fn is_console(&self) -> bool {
        !matches!(self, Self::Protocol)
    }

    /// The program as a subject, whether it plays or not.
    pub fn launcher(&self, launch: Launch) -> Box<dyn Launcher> {
        match self {
            Self::Protocol => Box::new(Program(launch)),
            Self::Dialect(dialect) => Box::new(ConsoleProgram::new(launch, Arc::clone(dialect))),
        }
    }

    /// Whether a program plays the game. It does if its start and one legal move can be read, even
    /// if what is read is wrong.
    pub fn plays(&self, launch: &Launch) -> Result<Played, Stop> {
        let Self::Dialect(dialect) = self else { return Ok(Ok(self.launcher(launch.clone()))) };
        let mut is_first_try = true;
        loop {
            let mut subject = self.launcher(launch.clone()).launch(&dialect.game)?;
            match first_move(dialect, &mut *subject) {
                Ok(()) => return Ok(Ok(self.launcher(launch.clone()))),
                // A runtime's first start can be slow.
                Err(Stop::Fault(Verdict::Timeout, _)) if is_first_try => is_first_try = false,
                Err(Stop::Fault(_, why) | Stop::Inexpressible(why)) => {
                    let view = subject.screen().and_then(|screen| screen.view());
                    let quote = view.map(|view| view.screen).unwrap_or_default();
                    return Ok(Err(Remark { quote, ..Remark::new(why) }));
                }
                Err(stop) => return Err(stop),
            }
        }
    }
}

fn first_move(dialect: &Dialect, subject: &mut dyn Subject) -> Result<(), Stop> {
    let vocabulary = &dialect.game.vocabulary;
    let word = dialect.console.sample.split_whitespace().next().unwrap_or_default();
    let played =
        (vocabulary.shorthand.expand)(word, &Tally::default()).map_err(Stop::Unplayable)?;
    [vocabulary.opening()].iter().chain(&played.calls).try_for_each(|it| subject.call(it).map(drop))
}

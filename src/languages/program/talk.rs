//! Makes a subject of a program that has been built, and finds out whether it plays the game.

use std::sync::Arc;

use super::start::Commands;
use crate::console::{ConsoleProgram, DialectSource, Inference};
use crate::model::{Remark, Stop};
use crate::sandbox::Launch;
use crate::subject::{Launcher, Program, Unbuilt};

/// Why a program is started.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// Staff have named it.
    Marking,
    /// It may be the game.
    Trial,
    /// It may be the game, as an earlier one is. Less time is spent on finding that out.
    Rival,
}

pub(super) struct Player {
    pub launcher: Box<dyn Launcher>,
    /// Why it does not play the game, if that was tried. The quote is what it printed.
    pub fault: Option<Remark>,
    /// The dialect file, if there was none from staff.
    pub inferred: Option<String>,
}

impl Player {
    fn of(launcher: impl Launcher + 'static, fault: Option<Remark>) -> Self {
        Self { launcher: Box::new(launcher), fault, inferred: None }
    }

    pub fn unbuilt(cause: String) -> Self {
        Self::of(Unbuilt(cause), None)
    }

    /// A program that speaks the protocol, or else a console game with a `dialect`.
    pub fn new(
        dialect: Option<&DialectSource>,
        launch: Launch,
        commands: &Commands,
        purpose: Purpose,
    ) -> Result<Self, Stop> {
        match dialect {
            None => Ok(Self::of(Program::new(launch), None)),
            Some(DialectSource::Written(dialect)) => {
                let program = ConsoleProgram::new(launch, Arc::clone(dialect));
                let fault =
                    if purpose == Purpose::Marking { None } else { program.try_first_move()? };
                Ok(Self::of(program, fault))
            }
            Some(DialectSource::Inferred(inference)) => {
                let share = if purpose == Purpose::Rival { 8 } else { 1 };
                let found = inference.infer(&launch, Inference::MAX_STARTS / share)?;
                let text = found
                    .text(&[("build", commands.build.as_deref()), ("run", Some(&commands.run))]);
                Ok(Self {
                    launcher: found.launcher(),
                    fault: found.why_no_game(),
                    inferred: Some(text),
                })
            }
        }
    }
}

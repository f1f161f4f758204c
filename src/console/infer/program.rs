//! The program whose dialect is being inferred.

use crate::console::dialect::{TerminalSettings, Typing};
use crate::console::keyboard::Keyboard;
use crate::model::{Call, Stop, View};
use crate::sandbox::Launch;

pub(super) struct Program<'a> {
    launch: &'a Launch,
    opening: Call,
    pub starts: usize,
}

/// Why a program cannot be read, and the screen that shows it.
#[derive(Clone)]
pub(super) struct Unread {
    pub why: String,
    pub view: View,
    /// It does play the game, on a board that is not the game's.
    pub has_board: bool,
}

impl<'a> Program<'a> {
    pub fn new(launch: &'a Launch, opening: Call) -> Self {
        Self { launch, opening, starts: 0 }
    }

    /// Starts it, and types these lines.
    pub fn start(&mut self, setup: &[String]) -> Result<Keyboard, Stop> {
        let settings = TerminalSettings {
            typing: Typing::AsNeeded,
            keeps_nul: true,
            ..TerminalSettings::default()
        };
        let mut keyboard = Keyboard::start(self.launch, &settings, &self.opening)?;
        self.starts += 1;
        setup.iter().try_for_each(|line| keyboard.enter(line).map(drop))?;
        Ok(keyboard)
    }
}

//! Plays one probe in one notation, and sees whether a board follows it.

use std::collections::HashSet;

use super::frame::{self, Frame};
use super::notation::Notation;
use super::questions::has_board;
use crate::console::emulator::Page;
use crate::console::examples::Example;
use crate::console::keyboard::Keyboard;
use crate::model::console::{Aim, Size};
use crate::model::{Console, Stop, View};
use crate::sandbox::End;

/// A way to play that a probe has confirmed.
pub(super) struct Fit {
    pub setup: Vec<String>,
    pub notation: Notation,
    pub frame: Frame,
    /// The moves that the board followed, and after which play went on.
    pub probe: Example,
    /// The greeting, and the reply to each line of the set-up.
    pub openings: Vec<String>,
    /// For each of those moves, the reply to each of its lines.
    pub replies: Vec<Vec<Page>>,
    pub has_typed_keys: bool,
    pub took_keys_alone: bool,
    pub view: View,
}

pub(super) struct Played<'a> {
    probe: &'a Example,
    notation: Notation,
    size: Size,
    keyboard: Keyboard,
    openings: Vec<String>,
    /// For each move, the reply to each of its lines, and all of those as one.
    replies: Vec<Vec<Page>>,
    pages: Vec<Page>,
    /// The screen after two moves, if there is a board on it.
    pub early_view: Option<View>,
}

impl Fit {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.replies.iter().flatten().map(|page| &*page.text)
    }
}

impl<'a> Played<'a> {
    /// `keyboard` is at the question for the first move.
    pub fn of(
        probe: &'a Example,
        notation: &Notation,
        aim: &Aim,
        size: Size,
        mut keyboard: Keyboard,
    ) -> Result<Self, Stop> {
        let openings =
            keyboard.transcript.latest.outputs.iter().map(|it| it.page.text.clone()).collect();
        let (mut replies, mut pages, mut early_view) = (Vec::new(), Vec::<Page>::new(), None);
        for call in &probe.calls {
            let lines = aim.place_of(call, size).and_then(|place| notation.spell(aim, place, size));
            let Some(lines) = lines.filter(|_| keyboard.ending.is_none()) else { break };
            keyboard.transcript.begin(call);
            lines.iter().try_for_each(|line| keyboard.enter(line).map(drop))?;
            // A bug may end the game early, and still leave its board. A flood leaves none.
            if keyboard.ending.as_ref().is_none_or(|ending| matches!(ending.end, End::Exited(_))) {
                let exchange = &keyboard.transcript.latest;
                replies.push(exchange.outputs.iter().map(|output| output.page.clone()).collect());
                pages.push(exchange.joined().page);
            }
            if matches!(&pages[..], [_, second] if has_board(&second.text, size)) {
                early_view = Some(keyboard.view());
            }
        }
        Ok(Self {
            probe,
            notation: notation.clone(),
            size,
            keyboard,
            openings,
            replies,
            pages,
            early_view,
        })
    }

    pub fn has_timed_out(&self) -> bool {
        self.keyboard.ending.as_ref().is_some_and(|ending| ending.end == End::OutOfTime)
    }

    pub fn bytes(&self) -> usize {
        self.pages.iter().map(|page| page.text.len()).sum()
    }

    pub fn first_reply(&self) -> &str {
        self.pages.first().map_or("", |page| &page.text)
    }

    /// How many different replies have something like a board.
    pub fn boards(&self) -> usize {
        let texts =
            self.pages.iter().map(|page| &page.text).filter(|text| has_board(text, self.size));
        texts.collect::<HashSet<_>>().len()
    }

    /// The fit, if a board has followed so many of the first moves.
    pub fn fit(&self, moves: usize, setup: &[String], console: &Console) -> Option<Fit> {
        let frame = frame::fit(self.pages.get(..moves)?, &self.probe.states, console)?;
        // Only a move that was taken shows that the game had gone on after the one before it.
        let is_whole = moves == self.probe.calls.len() && self.keyboard.ending.is_none();
        let kept = moves.saturating_sub(usize::from(!is_whole));
        let (calls, states) = (self.probe.calls[..kept].into(), self.probe.states[..=kept].into());
        Some(Fit {
            setup: setup.into(),
            notation: self.notation.clone().on_screen(frame.symmetry, self.size),
            frame,
            probe: Example { calls, states, result: None },
            openings: self.openings.clone(),
            replies: self.replies[..kept].into(),
            has_typed_keys: self.keyboard.has_typed_keys,
            took_keys_alone: self.keyboard.took_keys_alone,
            view: self.keyboard.view(),
        })
    }
}

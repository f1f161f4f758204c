//! The record of one console game, as plain data: what was typed for each call, and what came back.

use super::dialect::{Dialect, Pattern};
use super::emulator::Page;
use crate::model::{Call, Stop, Verdict, text};
use crate::sandbox::End;

/// No board game prints this many bytes in a game. A program that does must not fill our memory.
const MAX_TEXT_LEN: usize = 1 << 20;

const LINES_KEPT: usize = 40;
/// Earlier lines fill a view up to this many.
const LINES_OF_CONTEXT: usize = 16;
const MAX_LINE_WIDTH: usize = 160;

/// What runtimes print when a program dies of an error.
const CRASH_WORDS: [&str; 6] =
    ["Traceback", "Exception", "Error", "panicked", "Segmentation fault", "Aborted"];

/// A text up to the line in which a runtime reports a crash.
pub(super) fn before_any_crash(text: &str) -> &str {
    let first = CRASH_WORDS.iter().filter_map(|word| text.find(word)).min();
    first.map_or(text, |at| &text[..text[..at].rfind('\n').unwrap_or(0)])
}

/// The exchanges of a game. The first is for the call that started the program.
pub(super) struct Transcript {
    pub earlier: Vec<Exchange>,
    pub latest: Exchange,
}

/// One call, and the output for each line that was typed for it.
pub(super) struct Exchange {
    pub call: Call,
    pub outputs: Vec<Output>,
}

/// All that a program printed until it waited for input, or ended.
#[derive(Clone, Default)]
pub(super) struct Output {
    /// The line that it answers. A greeting answers none.
    pub typed: Option<String>,
    pub page: Page,
    pub ending: Option<Ending>,
}

/// Why a program takes no more input.
#[derive(Clone)]
pub(super) struct Ending {
    pub end: End,
    /// It ran out of time while it was not computing.
    pub is_resting: bool,
    /// What to report if it should have gone on.
    pub fault: (Verdict, String),
}

impl Ending {
    /// The ending as a fault. `when` says at which point of the game, if the program has exited.
    pub fn blame(&self, when: &str) -> Stop {
        let (verdict, what) = &self.fault;
        let has_exited = matches!(self.end, End::Exited(_));
        Stop::Fault(*verdict, if has_exited { format!("{what} {when}") } else { what.clone() })
    }
}

impl Output {
    pub fn has(&self, pattern: &Option<Pattern>) -> Result<bool, Stop> {
        pattern.as_ref().map_or(Ok(false), |pattern| pattern.is_in(&self.page.text))
    }

    pub fn is_complaint(&self, dialect: &Dialect) -> Result<bool, Stop> {
        Ok(self.has(&dialect.error)? || self.has(&dialect.retry)?)
    }

    /// How the program ended, unless it simply exited. A status alone means little: a C program's
    /// `void main` leaves any.
    pub fn bad_ending(&self) -> Option<&Ending> {
        let has_crashed = || before_any_crash(&self.page.text) != self.page.text;
        self.ending.as_ref().filter(|ending| match ending.end {
            End::Exited(exit) => exit.code().is_none_or(|code| code != 0 && has_crashed()),
            _ => true,
        })
    }
}

impl Exchange {
    /// All of its outputs as one.
    pub fn joined(&self) -> Output {
        let mut all = Output::default();
        for output in &self.outputs {
            all.page.append(&output.page);
            all.ending.clone_from(&output.ending);
        }
        all
    }
}

impl Transcript {
    pub fn new(call: &Call) -> Self {
        Self { earlier: Vec::new(), latest: Exchange { call: call.clone(), outputs: Vec::new() } }
    }

    pub fn exchanges(&self) -> impl Iterator<Item = &Exchange> {
        self.earlier.iter().chain([&self.latest])
    }

    /// Starts the next exchange. A transcript that has grown too long loses its start.
    pub fn begin(&mut self, call: &Call) {
        let outputs = self.exchanges().flat_map(|exchange| &exchange.outputs);
        if outputs.map(|output| output.page.text.len()).sum::<usize>() > MAX_TEXT_LEN {
            self.earlier.clear();
        }
        self.earlier.push(std::mem::replace(&mut self.latest, Self::new(call).latest));
    }

    /// The last lines that a person would see, and how many are from before the latest call.
    pub fn screen(&self) -> (String, usize) {
        let (mut shown, mut fresh) = (Vec::<String>::new(), 0);
        for exchange in self.exchanges() {
            // The prompt that a call answers belongs to that call too.
            fresh = shown.len().min(1);
            for Output { typed, page, .. } in &exchange.outputs {
                let mut new: Vec<&str> =
                    page.text[page.cleared_at.unwrap_or(0)..].lines().collect();
                if page.cleared_at.is_some() {
                    shown.clear();
                } else if let Some((prompt, typed)) = shown.last_mut().zip(typed.as_ref()) {
                    *prompt += typed;
                    // The terminal does not echo, but some runtimes do so themselves.
                    if new.len() > 1 && new[0] == typed {
                        new.remove(0);
                    }
                }
                let new = &new[new.len().saturating_sub(LINES_KEPT)..];
                shown.extend(new.iter().map(|line| text::clip_to(line, MAX_LINE_WIDTH).into()));
                fresh += new.len();
            }
        }
        let lines = &shown[shown.len().saturating_sub(fresh.clamp(LINES_OF_CONTEXT, LINES_KEPT))..];
        (text::as_seen(&lines.join("\n")), lines.len().saturating_sub(fresh))
    }
}

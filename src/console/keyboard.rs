//! Types lines at a program and collects what it says to each. Knows nothing of games.

use std::ops::Range;
use std::sync::Arc;

use super::dialect::{Dialect, Pattern, Typing};
use super::screen::{Ink, Line, Page, Screen};
use crate::model::{Bytes, Stop, Verdict, text};
use crate::sandbox::{Clock, End, Heard, Launch, Limits, Terminal};

/// No board game prints this much for one move.
const MAX_OUTPUT: Bytes = Bytes::mebi(1);
/// A step that runs out of time after printing this much was printing in a loop.
const FLOOD: usize = 64 << 10;
/// Any place will do. Unanswered, the program would sit there as if it wanted a move.
const CURSOR_REPORT: &[u8] = b"\x1b[1;1R";
const MAX_CURSOR_REPORTS: usize = 64;

const LINES_KEPT: usize = 40;
/// Earlier lines fill a view up to this many.
const LINES_OF_CONTEXT: usize = 16;
const MAX_LINE_WIDTH: usize = 160;

/// What runtimes print when a program dies of an error.
const LAST_GASPS: [&str; 6] =
    ["Traceback", "Exception", "Error", "panicked", "Segmentation fault", "Aborted"];

/// All that a program printed for one or more lines.
#[derive(Default)]
pub(super) struct Said {
    pub lines: Vec<Line>,
    pub text: String,
    /// Why it is not waiting for more.
    pub end: Option<End>,
}

impl Said {
    pub fn has(&self, pattern: &Option<Pattern>) -> Result<bool, Stop> {
        pattern.as_ref().map_or(Ok(false), |pattern| pattern.is_in(&self.text))
    }

    pub fn extend(&mut self, more: Self) {
        self.lines.extend(more.lines);
        self.text += &more.text;
        self.end = more.end;
    }

    /// The colours of a part of `text`, as far as it is in one line.
    pub fn inks_in(&self, mut part: Range<usize>) -> Vec<Ink> {
        for line in &self.lines {
            let length = line.text.len();
            if part.start <= length {
                return line.inks_in(part.start..part.end.min(length));
            }
            part = part.start - length - 1..part.end - length - 1;
        }
        Vec::new()
    }

    pub fn last_words(&self) -> &str {
        self.text.trim_end().lines().next_back().unwrap_or_default()
    }

    /// A status alone means little: a C program's `void main` leaves any.
    pub fn ends_cleanly(&self) -> bool {
        let Some(End::Exited(exit)) = self.end else { return false };
        let has_gasped = || LAST_GASPS.iter().any(|gasp| self.text.contains(gasp));
        exit.code().is_some_and(|code| code == 0 || !has_gasped())
    }
}

pub(super) struct Keyboard {
    pub terminal: Terminal,
    dialect: Arc<Dialect>,
    limits: Limits,
    screen: Screen,
    /// The last lines that a person would see, with what was typed.
    shown: Vec<String>,
    /// How many of them came since [`Self::begin_step`].
    fresh: usize,
    printed: usize,
    end: Option<End>,
}

impl Keyboard {
    pub fn start(launch: &Launch, dialect: &Arc<Dialect>) -> Result<Self, Stop> {
        let limits = Limits { output: launch.limits.output.min(MAX_OUTPUT), ..launch.limits };
        Ok(Self {
            terminal: Terminal::start(&Launch { limits, ..launch.clone() }, dialect.idle_timeouts)?,
            dialect: Arc::clone(dialect),
            limits,
            screen: Screen::default(),
            shown: Vec::new(),
            fresh: 0,
            printed: 0,
            end: None,
        })
    }

    /// What the program says before anything is typed.
    pub fn greeting(&mut self) -> Result<Said, Stop> {
        self.listen(Clock::for_first_step(self.limits.step.0), true)?;
        Ok(self.said(None))
    }

    pub fn enter(&mut self, line: &str) -> Result<Said, Stop> {
        let keys = line.chars().map(String::from);
        let strokes: Vec<String> = match self.dialect.typing {
            Typing::Lines => vec![format!("{line}\n")],
            Typing::Keys => keys.chain(["\r".into()]).collect(),
            Typing::KeysWithoutEnter => keys.collect(),
        };
        for (at, stroke) in strokes.iter().enumerate() {
            if self.end.is_none() {
                self.terminal.send(stroke.as_bytes());
                self.listen(Clock::for_step(self.limits.step.0), at + 1 == strokes.len())?;
            }
        }
        Ok(self.said(Some(line)))
    }

    fn listen(&mut self, mut clock: Clock, ends_line: bool) -> Result<(), Stop> {
        let mut output = Vec::new();
        self.printed = 0;
        loop {
            let prompt = self.dialect.prompt.as_ref().filter(|_| ends_line);
            // A `prompt` only spares a wait, so one that gives up does no harm.
            let is_prompted =
                || prompt.is_some_and(|it| it.is_in(self.screen.last_words()) == Ok(true));
            match self.terminal.listen(&mut clock, &is_prompted, &mut output)? {
                Heard::Output => self.printed += output.len(),
                Heard::Waiting => return Ok(()),
                Heard::Ended(end) => {
                    self.end = Some(end);
                    return Ok(());
                }
            }
            for _ in 0..self.screen.feed(&output).min(MAX_CURSOR_REPORTS) {
                self.terminal.answer(CURSOR_REPORT);
            }
            output.clear();
        }
    }

    fn said(&mut self, typed: Option<&str>) -> Said {
        let page = self.screen.take();
        self.show(typed, &page);
        let text = page.lines.iter().flat_map(|line| [&line.text, "\n"]).collect();
        Said { lines: page.lines, text, end: self.end }
    }

    /// The terminal does not echo, but some runtimes do so themselves.
    fn show(&mut self, typed: Option<&str>, page: &Page) {
        if let Some((line, typed)) = self.shown.last_mut().zip(typed) {
            *line += typed;
        }
        let is_echo = |line: &Line| page.lines.len() > 1 && Some(&*line.text) == typed;
        let echoed = usize::from(page.lines.first().is_some_and(is_echo));
        if page.cleared_before.is_some() {
            self.shown.clear();
        }
        let new = &page.lines[page.cleared_before.unwrap_or(echoed)..];
        let new = &new[new.len().saturating_sub(LINES_KEPT)..];
        self.shown.extend(new.iter().map(|line| text::clip_to(&line.text, MAX_LINE_WIDTH).into()));
        self.shown.drain(..self.shown.len().saturating_sub(LINES_KEPT));
        self.fresh += new.len();
    }

    /// The prompt that is about to be answered belongs to the new step too.
    pub fn begin_step(&mut self) {
        self.fresh = 1;
    }

    /// The screen, and how many of its first lines are from before this step.
    pub fn screen(&self) -> (String, usize) {
        let lines =
            &self.shown[self.shown.len().saturating_sub(self.fresh.max(LINES_OF_CONTEXT))..];
        (text::as_seen(&lines.join("\n")), lines.len().saturating_sub(self.fresh))
    }

    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    /// `when` says at which point of the game, for a program that has exited.
    pub fn blame(&self, end: End, when: &str) -> Stop {
        let step = self.limits.step;
        let endless = "without asking for input: is it printing in an endless loop?";
        let (verdict, what) = match end {
            End::Exited(exit) => (Verdict::Crash, format!("{exit} {when}")),
            End::Flooded => {
                (Verdict::OutputLimit, format!("{} {endless}", end.describe(&self.limits)))
            }
            End::OutOfTime if self.printed > FLOOD => {
                (Verdict::OutputLimit, format!("kept printing for {step} {endless}"))
            }
            End::OutOfTime if self.terminal.is_restless() => (
                Verdict::Unreadable,
                format!(
                    "watched the terminal for {step} but never came to rest; \
                     if it polls for keys, add `silence: 100ms` to its dialect"
                ),
            ),
            End::OutOfTime => {
                let cause = if self.terminal.is_working() {
                    "is it in an endless loop?"
                } else {
                    "it is waiting for something else than the keyboard"
                };
                (Verdict::Timeout, format!("did not ask for input within {step}: {cause}"))
            }
            End::OutOfMemory | End::TooManyProcesses => {
                (Verdict::MemoryLimit, end.describe(&self.limits))
            }
            End::FolderFull => (Verdict::OutputLimit, end.describe(&self.limits)),
        };
        Stop::Fault(verdict, format!("the program {what}"))
    }
}

//! Types lines at a program, and records its output for each. Knows nothing of games.

use super::dialect::{TerminalSettings, Typing};
use super::emulator::Emulator;
use super::transcript::{Ending, Exchange, Output, Transcript};
use crate::model::{Bytes, Call, Stop, Verdict, View};
use crate::sandbox::{Awaited, Clock, End, Heard, Launch, Limits, Terminal};

/// No board game prints this much for one move.
const MAX_OUTPUT: Bytes = Bytes::mebi(1);
/// The answer to "where is the cursor?". Without one, a program sits as if it wanted a move.
const CURSOR_REPORT: &[u8] = b"\x1b[1;1R";
const MAX_CURSOR_REPORTS: usize = 64;

pub(super) struct Keyboard {
    pub terminal: Terminal,
    pub transcript: Transcript,
    pub ending: Option<Ending>,
    /// The program acted on the keys of the latest line, with no Enter after them.
    pub took_keys_alone: bool,
    /// Some line was typed key by key.
    pub has_typed_keys: bool,
    settings: TerminalSettings,
    limits: Limits,
    emulator: Emulator,
}

impl Keyboard {
    /// Starts the program for `call`, and records its greeting.
    pub fn start(launch: &Launch, settings: &TerminalSettings, call: &Call) -> Result<Self, Stop> {
        let limits = Limits { output: launch.limits.output.min(MAX_OUTPUT), ..launch.limits };
        let launch = Launch { limits, ..launch.clone() };
        let mut keyboard = Self {
            terminal: Terminal::start(&launch, settings.idle_timeouts)?,
            transcript: Transcript::new(call),
            ending: None,
            took_keys_alone: settings.typing == Typing::KeysWithoutEnter,
            has_typed_keys: false,
            settings: settings.clone(),
            limits,
            emulator: Emulator::new(settings.keeps_nul),
        };
        keyboard.listen(Clock::for_first_step(limits.step.0), true)?;
        keyboard.record(None);
        Ok(keyboard)
    }

    pub fn enter(&mut self, line: &str) -> Result<&Output, Stop> {
        let typing = match self.settings.typing {
            Typing::AsNeeded if self.terminal.takes_lines() => Typing::Lines,
            typing => typing,
        };
        if typing == Typing::Lines {
            self.took_keys_alone = false;
            self.strike(&format!("{line}\n"), true)?;
            return Ok(self.record(Some(line.into())));
        }
        self.has_typed_keys = true;
        for (at, key) in line.char_indices() {
            let ends_line = typing == Typing::KeysWithoutEnter && at + key.len_utf8() == line.len();
            self.strike(&key.to_string(), ends_line)?;
        }
        // A program that waits for Enter has done no more than echo the keys.
        let shown = self.emulator.page().text.trim_end_matches(' ');
        let is_waiting = !shown.contains('\n') && (shown.is_empty() || shown.ends_with(line));
        self.took_keys_alone = match typing {
            Typing::AsNeeded => !is_waiting,
            _ => typing == Typing::KeysWithoutEnter,
        };
        if !self.took_keys_alone {
            self.strike("\r", true)?;
        }
        Ok(self.record(Some(line.into())))
    }

    /// What the program has printed since the latest line.
    pub fn latest_text(&self) -> &str {
        self.transcript.latest.outputs.last().map_or("", |output| &output.page.text)
    }

    /// What a person at its terminal would see now.
    pub fn view(&self) -> View {
        let (screen, earlier_lines) = self.transcript.screen();
        let typed_in =
            |it: &Exchange| it.outputs.iter().filter_map(|it| it.typed.clone()).collect();
        let typed = self.transcript.exchanges().map(typed_in).collect();
        View { screen, earlier_lines, typed, ..View::default() }
    }

    fn strike(&mut self, keys: &str, ends_line: bool) -> Result<(), Stop> {
        if self.ending.is_some() {
            return Ok(());
        }
        self.terminal.send(keys.as_bytes());
        self.listen(Clock::for_step(self.limits.step.0), ends_line)
    }

    fn listen(&mut self, mut clock: Clock, ends_line: bool) -> Result<(), Stop> {
        let prompt = if ends_line { self.settings.prompt.as_ref() } else { None };
        let mut bytes = Vec::new();
        while self.ending.is_none() {
            // A `prompt` only spares a wait, so one that gives up does no harm.
            let is_prompted =
                || prompt.is_some_and(|it| it.is_in(self.emulator.page().last_line()) == Ok(true));
            match self.terminal.listen(&mut clock, &is_prompted, &mut bytes)? {
                Heard::Output => {
                    for _ in 0..self.emulator.feed(&bytes).min(MAX_CURSOR_REPORTS) {
                        self.terminal.answer(CURSOR_REPORT);
                    }
                    bytes.clear();
                }
                Heard::Waiting => break,
                Heard::Ended(end) => self.ending = Some(self.ending_of(end)),
            }
        }
        Ok(())
    }

    fn record(&mut self, typed: Option<String>) -> &Output {
        let output = Output { typed, page: self.emulator.take(), ending: self.ending.clone() };
        self.transcript.latest.outputs.push_mut(output)
    }

    /// Looks at the process as it ends, so that nobody needs it later.
    fn ending_of(&self, end: End) -> Ending {
        let is_resting = end == End::OutOfTime && !self.terminal.is_working();
        let fault = end.fault(&self.limits, Awaited::PROMPT, self.terminal.printed());
        Ending { end, is_resting, fault: fault.unwrap_or_else(|| self.blame_silence(is_resting)) }
    }

    fn blame_silence(&self, is_resting: bool) -> (Verdict, String) {
        let step = self.limits.step;
        if self.terminal.is_restless() {
            let what =
                format!("the program watched the terminal for {step} but never came to rest");
            let advice = "if it polls for keys, add `silence: 100ms` to its dialect";
            return (Verdict::Unreadable, format!("{what}; {advice}"));
        }
        let cause = if is_resting {
            "it is waiting for something else than the keyboard"
        } else {
            "is it in an endless loop?"
        };
        (Verdict::Timeout, format!("the program did not ask for input within {step}: {cause}"))
    }
}

//! Types lines at a program, and records its output for each. Knows nothing of games.

use super::dialect::{Dialect, Typing};
use super::emulator::Emulator;
use super::transcript::{Ending, Output, Transcript};
use crate::model::{Bytes, Call, Stop, Verdict};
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
    limits: Limits,
    emulator: Emulator,
}

impl Keyboard {
    /// Starts the program for `call`, and records its greeting.
    pub fn start(launch: &Launch, dialect: &Dialect, call: &Call) -> Result<Self, Stop> {
        let limits = Limits { output: launch.limits.output.min(MAX_OUTPUT), ..launch.limits };
        let terminal =
            Terminal::start(&Launch { limits, ..launch.clone() }, dialect.idle_timeouts)?;
        let (transcript, emulator) = (Transcript::new(call), Emulator::default());
        let mut keyboard = Self { terminal, transcript, ending: None, limits, emulator };
        keyboard.listen(Clock::for_first_step(limits.step.0), dialect, true)?;
        keyboard.record(None);
        Ok(keyboard)
    }

    pub fn enter(&mut self, line: &str, dialect: &Dialect) -> Result<&Output, Stop> {
        let keys = line.chars().map(String::from);
        let strokes: Vec<String> = match dialect.typing {
            Typing::Lines => vec![format!("{line}\n")],
            Typing::Keys => keys.chain(["\r".into()]).collect(),
            Typing::KeysWithoutEnter => keys.collect(),
        };
        for (at, stroke) in strokes.iter().enumerate() {
            if self.ending.is_none() {
                self.terminal.send(stroke.as_bytes());
                self.listen(Clock::for_step(self.limits.step.0), dialect, at + 1 == strokes.len())?;
            }
        }
        Ok(self.record(Some(line.into())))
    }

    fn listen(&mut self, mut clock: Clock, dialect: &Dialect, ends_line: bool) -> Result<(), Stop> {
        let prompt = if ends_line { dialect.prompt.as_ref() } else { None };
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

//! One game with one process: types the lines of each call, and asks the reader what came of them.

use std::sync::Arc;

use super::dialect::Dialect;
use super::keyboard::Keyboard;
use super::reader::{TranscriptReader, effect_of};
use super::spelling::{Speller, lacks, set_up_line};
use crate::model::console::Effect;
use crate::model::{Call, Console, Reply, Stop};
use crate::sandbox::Launch;

pub(super) struct ConsoleSession {
    dialect: Arc<Dialect>,
    pub keyboard: Keyboard,
    pub reader: TranscriptReader,
    speller: Speller,
    /// The first lines of a refused move, which the program has kept.
    kept: Vec<String>,
}

impl ConsoleSession {
    /// Starts the program for `call`, which must then be made like any other.
    pub fn start(launch: &Launch, dialect: &Arc<Dialect>, call: &Call) -> Result<Self, Stop> {
        let console = &dialect.console;
        let mut chosen = console.blanks.iter().filter(|blank| console.is_chosen(blank));
        if let Some(blank) = chosen.find(|it| !call.is_new() && dialect.asks_for(it.name) == 0) {
            return Err(lacks(&format!("no `{{{}}}` in `setup`", blank.name)));
        }
        Ok(Self {
            dialect: Arc::clone(dialect),
            keyboard: Keyboard::start(launch, dialect, call)?,
            reader: TranscriptReader::new(dialect, call)?,
            speller: Speller::default(),
            kept: Vec::new(),
        })
    }

    pub fn call(&mut self, call: &Call) -> Result<Reply, Stop> {
        let effect = effect_of(&self.dialect, call)?;
        if effect == Effect::SetsUp {
            self.type_set_up(0, !call.is_new())?;
        } else {
            let is_legal = self.reader.ruling.on(call, &self.dialect)?.is_legal;
            self.keyboard.transcript.begin(call);
            match effect {
                _ if !self.reader.may_accept(effect) => {}
                Effect::Chooses => self.type_choice(call, is_legal)?,
                _ => self.type_move(call, is_legal)?,
            }
        }
        self.reader.read(&self.keyboard.transcript.latest)
    }

    /// Types `setup` from one of its lines to its end, or with `pauses` only to the next choice.
    fn type_set_up(&mut self, from: usize, pauses: bool) -> Result<(), Stop> {
        let (dialect, names) = (&*self.dialect, &self.reader.seats.names);
        for (at, line) in dialect.setup.iter().enumerate().skip(from) {
            let is_choice = line.blanks().any(|blank| blank != Console::NAME);
            if self.keyboard.ending.is_some() || (pauses && is_choice) {
                break;
            }
            self.keyboard.enter(&set_up_line(dialect, at, names, None), dialect)?;
        }
        Ok(())
    }

    fn type_choice(&mut self, call: &Call, is_legal: bool) -> Result<(), Stop> {
        let (dialect, at) = (&*self.dialect, self.reader.set_up_lines);
        if !is_legal && dialect.error.is_none() && dialect.retry.is_none() {
            return Err(lacks("no `error`, by which to tell that a choice was refused"));
        }
        if at >= dialect.setup.len() {
            return Err(lacks("no choice left in `setup`"));
        }
        let fillings = (dialect.console.fill)(call).unwrap_or_default();
        let choice = fillings.first().map_or("", |(_, value)| value);
        let line = set_up_line(dialect, at, &self.reader.seats.names, Some(choice));
        let output = self.keyboard.enter(&line, dialect)?;
        if !self.reader.refuses_choice(output)? {
            return self.type_set_up(at + 1, true);
        }
        if output.has(&dialect.error)? { self.type_after_error() } else { Ok(()) }
    }

    /// Types the lines of a call, up to the first that is refused.
    fn type_move(&mut self, call: &Call, is_legal: bool) -> Result<(), Stop> {
        let lines = self.speller.lines(&self.dialect, call, &self.reader.ruling.state)?;
        let kept = std::mem::take(&mut self.kept);
        if !lines.starts_with(&kept) {
            return Err(lacks(&format!("no way to take back `{}`", kept.join("`, `"))));
        }
        if lines.is_empty() && !is_legal {
            return Err(lacks(&format!("nothing to type for `{}`", call.op)));
        }
        for (at, line) in lines.iter().enumerate().skip(kept.len()) {
            let output = self.keyboard.enter(line, &self.dialect)?;
            let is_retry = output.has(&self.dialect.retry)?;
            if is_retry {
                self.kept = lines[..at].to_vec();
            }
            if output.has(&self.dialect.error)? {
                return self.type_after_error();
            }
            if is_retry || output.ending.is_some() {
                break;
            }
        }
        Ok(())
    }

    fn type_after_error(&mut self) -> Result<(), Stop> {
        for line in &self.dialect.after_error {
            self.keyboard.enter(line, &self.dialect)?;
        }
        Ok(())
    }
}

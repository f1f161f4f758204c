//! A console program as a subject. Each game is a new process.

use std::sync::{Arc, Mutex};

use super::announcements::Announcements;
use super::dialect::Dialect;
use super::reader::{TranscriptReader, effect_of};
use super::session::ConsoleSession;
use crate::games::{Engine, Unplayable};
use crate::model::console::Effect;
use crate::model::{Call, Console, Difference, Reply, STATE, Stop, View, Waiting, lock};
use crate::sandbox::Launch;
use crate::subject::{Abilities, Conditions, Launcher, Screen, Subject};

#[derive(Clone)]
pub(crate) struct ConsoleProgram {
    launch: Launch,
    dialect: Arc<Dialect>,
    doubts: Arc<Mutex<Doubts>>,
}

/// The reasons to think that a program was misread, from all of its games.
#[derive(Default)]
struct Doubts {
    has_guessed: bool,
    announcements: Announcements,
}

impl ConsoleProgram {
    pub fn new(launch: Launch, dialect: Arc<Dialect>) -> Self {
        Self { launch, dialect, doubts: Arc::default() }
    }
}

impl Launcher for ConsoleProgram {
    fn abilities(&self) -> Abilities {
        Abilities { plays_once: true, ..Abilities::default() }
    }

    fn conditions(&self) -> Conditions {
        let doubts = lock(&self.doubts);
        let waiting = if doubts.has_guessed { Waiting::Silence } else { Waiting::ProcessState };
        let misreadings = doubts.announcements.unconfirmed();
        let pauses_shortened = self.dialect.idle_timeouts.shortens_pauses(&self.launch);
        Conditions {
            waiting: Some(waiting),
            pauses_shortened,
            misreadings,
            ..Conditions::of(&self.launch)
        }
    }

    fn launch(&self, game: &Arc<Engine>) -> Result<Box<dyn Subject>, Stop> {
        let (ours, theirs) = (&self.dialect.game.vocabulary.name, &game.vocabulary.name);
        if ours != theirs {
            return Err(Stop::BadInput(format!(
                "the dialect is for {ours}, but some scenarios are for {theirs}: run them apart"
            )));
        }
        Ok(Box::new(ConsoleSubject { program: self.clone(), session: None }))
    }
}

struct ConsoleSubject {
    program: ConsoleProgram,
    session: Option<ConsoleSession>,
}

fn no_game() -> Stop {
    Stop::Unplayable(Unplayable::before_new().0)
}

impl ConsoleSubject {
    fn reader(&self) -> Result<&TranscriptReader, Stop> {
        Ok(&self.session.as_ref().ok_or_else(no_game)?.reader)
    }
}

impl Subject for ConsoleSubject {
    fn begin(&mut self, _: u64) -> Result<(), Stop> {
        self.session = None;
        Ok(())
    }

    fn call(&mut self, call: &Call) -> Result<Reply, Stop> {
        if call.op == STATE {
            return Ok(Reply::of(Ok(self.reader()?.state().into())));
        }
        let ConsoleProgram { launch, dialect, doubts } = &self.program;
        if effect_of(dialect, call)? == Effect::SetsUp {
            // The old process ends before the new one starts.
            self.session = None;
            self.session = Some(ConsoleSession::start(launch, dialect, call)?);
        }
        let session = self.session.as_mut().ok_or_else(no_game)?;
        let reply = session.call(call);
        let mut doubts = lock(doubts);
        doubts.has_guessed |= session.keyboard.terminal.has_guessed;
        doubts.announcements.add(&session.reader.announcements);
        reply
    }

    fn screen(&mut self) -> Option<&mut dyn Screen> {
        Some(self)
    }
}

impl Screen for ConsoleSubject {
    fn shows(&self, field: &str) -> Result<(), Stop> {
        self.reader()?.field(field).map(drop)
    }

    /// After a refusal, plays any legal move and compares the board with the rules'. A refusal is
    /// judged by its effect, and a lost turn shows only in the next move.
    fn conclude(&mut self) -> Result<Vec<Difference>, Stop> {
        if !self.reader().is_ok_and(|reader| reader.is_after_refusal) {
            return Ok(Vec::new());
        }
        let calls = (self.program.dialect.console.any_move)(&self.reader()?.ruling.state);
        let tried = calls.iter().map(Call::to_string).collect::<Vec<_>>().join("; ");
        let lead = format!("a refusal must change nothing, but after `{tried}`");
        for call in &calls {
            if self.call(call)?.answer.is_err() {
                return Ok(vec![Difference::saying(format!("{lead} there is another"))]);
            }
        }
        let reader = self.reader()?;
        if let Some(grid) = self.program.dialect.game.vocabulary.field(Console::GRID)
            && let Some(want) = reader.ruling.state.get(Console::GRID)
            && let Ok(got) = reader.field(Console::GRID)
            && let Some(wrong) = Difference::in_field(grid, want, Some(&got))
        {
            return Ok(vec![Difference { message: format!("{lead}, {}", wrong.message), ..wrong }]);
        }
        Ok(Vec::new())
    }

    fn fault_after_game(&self) -> Option<Stop> {
        self.reader().ok()?.fault_after_game.clone()
    }

    fn view(&self) -> Option<View> {
        let ConsoleSession { keyboard, reader, .. } = self.session.as_ref()?;
        let (screen, earlier_lines) = keyboard.transcript.screen();
        let grid = self.program.dialect.game.vocabulary.field(Console::GRID);
        let board_as_read = grid.zip(reader.rows()).and_then(|(grid, rows)| (grid.draw)(&rows));
        Some(View { screen, earlier_lines, board_as_read })
    }
}

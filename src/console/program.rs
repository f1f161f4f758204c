//! A console program as a subject. Each game is a new process.

use std::sync::{Arc, Mutex};

use super::announcements::Announcements;
use super::dialect::Dialect;
use super::reader::{TranscriptReader, effect_of};
use super::session::ConsoleSession;
use crate::games::{Engine, Unplayable};
use crate::model::console::Effect;
use crate::model::{Call, Difference, Remark, Reply, STATE, Stop, Verdict, View, Waiting, lock};
use crate::sandbox::Launch;
use crate::subject::{Abilities, Conditions, Launcher, Screen, Subject};

#[derive(Clone)]
pub(crate) struct ConsoleProgram {
    launch: Launch,
    dialect: Arc<Dialect>,
    doubts: Arc<Mutex<Doubts>>,
    /// Where the dialect may have absorbed a fault.
    guesses: Arc<[String]>,
}

/// The reasons to think that a program was misread, from all of its games.
#[derive(Default)]
struct Doubts {
    has_guessed: bool,
    announcements: Announcements,
}

impl ConsoleProgram {
    pub fn new(launch: Launch, dialect: Arc<Dialect>) -> Self {
        Self { launch, dialect, doubts: Arc::default(), guesses: Arc::default() }
    }

    /// Plays the start of a game and one legal move. Gives why they cannot be read, if they cannot,
    /// with the screen as its quote. What is read need not be right.
    pub fn try_first_move(&self) -> Result<Option<Remark>, Stop> {
        let mut subject = ConsoleSubject { program: self.clone(), session: None };
        let mut play = || {
            subject
                .call(&self.dialect.game.vocabulary.opening())
                .and_then(|_| subject.play_any_move())
        };
        // A runtime's first start can be slow.
        let played = play().or_else(|stop| {
            if matches!(stop, Stop::Fault(Verdict::Timeout, _)) { play() } else { Err(stop) }
        });
        match played {
            Ok(_) => Ok(None),
            Err(Stop::Fault(_, why) | Stop::Inexpressible(why)) => {
                let quote = subject.view().map(|view| view.screen).unwrap_or_default();
                Ok(Some(Remark { quote, ..Remark::new(why) }))
            }
            Err(stop) => Err(stop),
        }
    }

    pub(super) fn with_guesses(self, guesses: &[String]) -> Self {
        Self { guesses: guesses.into(), ..self }
    }
}

impl Launcher for ConsoleProgram {
    fn abilities(&self) -> Abilities {
        Abilities { plays_once: true, ..Abilities::default() }
    }

    fn conditions(&self) -> Conditions {
        let doubts = lock(&self.doubts);
        let waiting = if doubts.has_guessed { Waiting::Silence } else { Waiting::ProcessState };
        let misreadings = [self.guesses.to_vec(), doubts.announcements.unconfirmed()].concat();
        let pauses_shortened = self.dialect.terminal.idle_timeouts.shortens_pauses(&self.launch);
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

    /// Makes legal calls, up to one that should change the board. Gives them, and whether the
    /// program accepted them all.
    fn play_any_move(&mut self) -> Result<(Vec<String>, bool), Stop> {
        let (dialect, mut calls) = (Arc::clone(&self.program.dialect), Vec::new());
        while let Some(session) = &self.session
            && let Some((call, _)) =
                session.reader.ruling.any_move(&dialect.game, |call| session.can_type(call))?
        {
            calls.push(call.to_string());
            let is_accepted = self.call(&call)?.answer.is_ok();
            if !is_accepted || effect_of(&dialect, &call)? == Effect::Marks {
                return Ok((calls, is_accepted));
            }
        }
        Ok((calls, true))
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
        let ConsoleProgram { launch, dialect, doubts, .. } = &self.program;
        let is_replay = self.session.as_ref().is_some_and(|session| session.can_play_again(call));
        if effect_of(dialect, call)? == Effect::SetsUp && !is_replay {
            // The old process ends before the new one starts.
            self.session = None;
            self.session = Some(ConsoleSession::start(launch, dialect, call)?);
        }
        let session = self.session.as_mut().ok_or_else(no_game)?;
        let reply = if is_replay { session.play_again(call) } else { session.call(call) };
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
        let (calls, is_accepted) = self.play_any_move()?;
        let lead = format!("a refusal must change nothing, but after `{}`", calls.join("; "));
        if !is_accepted {
            return Ok(vec![Difference::saying(format!("{lead} there is another"))]);
        }
        let (Dialect { game, console, .. }, reader) = (&*self.program.dialect, self.reader()?);
        if let Some(grid) = game.vocabulary.field(&console.grid)
            && let Some(want) = reader.ruling.state.get(&*console.grid)
            && let Ok(got) = reader.field(&console.grid)
            && let Some(wrong) = Difference::in_field(grid, want, Some(&got))
        {
            return Ok(vec![Difference { message: format!("{lead}, {}", wrong.message), ..wrong }]);
        }
        Ok(Vec::new())
    }

    fn fault_after_game(&self) -> Option<Stop> {
        let guess =
            self.program.guesses.first().map(|why| Stop::Fault(Verdict::Unreadable, why.clone()));
        guess.or_else(|| self.reader().ok()?.fault_after_game.clone())
    }

    fn view(&self) -> Option<View> {
        let ConsoleSession { keyboard, reader, arguments, .. } = self.session.as_ref()?;
        let grid = self.program.dialect.game.vocabulary.field(&self.program.dialect.console.grid);
        let board_as_read = grid.zip(reader.rows()).and_then(|(grid, rows)| (grid.draw)(&rows));
        Some(View { board_as_read, arguments: arguments.clone(), ..keyboard.view() })
    }
}

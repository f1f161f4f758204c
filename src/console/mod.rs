//! An unmodified console game, played at a pseudo-terminal as its dialect describes.
//!
//! `session` plays one game. This file answers `state` from what it has read.

mod announcements;
mod board;
pub(crate) mod dialect;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod keyboard;
mod screen;
mod seats;
mod session;
mod set_up;
mod spelling;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use crate::console::dialect::Dialect;
use crate::games::{Engine, Unplayable};
use crate::model::console::Effect;
use crate::model::{Call, Console, Difference, Reply, STATE, Stop, Verdict, View, Waiting};
use crate::sandbox::Launch;
use crate::subject::{Abilities, Conditions, Launcher, Screen, Subject};
use announcements::Announcements;
use session::ConsoleSession;

/// Completes "the dialect has ...".
fn lacks(what: &str) -> Stop {
    Stop::Inexpressible(format!("the dialect has {what}"))
}

fn unreadable(what: &str, why: &str) -> Stop {
    Stop::Fault(Verdict::Unreadable, format!("could not read {what}: {why}"))
}

#[derive(Clone)]
pub(crate) struct ConsoleProgram {
    launch: Launch,
    dialect: Arc<Dialect>,
    has_guessed: Arc<AtomicBool>,
    announcements: Arc<Announcements>,
}

impl ConsoleProgram {
    pub fn new(launch: Launch, dialect: Arc<Dialect>) -> Self {
        Self { launch, dialect, has_guessed: Arc::default(), announcements: Arc::default() }
    }
}

impl Launcher for ConsoleProgram {
    fn abilities(&self) -> Abilities {
        Abilities { plays_once: true, ..Abilities::default() }
    }

    fn conditions(&self) -> Conditions {
        let has_guessed = self.has_guessed.load(Ordering::Relaxed);
        Conditions {
            waiting: Some(if has_guessed { Waiting::Silence } else { Waiting::ProcessState }),
            misreadings: self.announcements.unconfirmed(&self.dialect),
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
        Ok(Box::new(Player { program: self.clone(), session: None }))
    }
}

/// Each game is a new process.
struct Player {
    program: ConsoleProgram,
    session: Option<ConsoleSession>,
}

impl Player {
    fn open(&mut self, call: &Call) -> Result<Reply, Stop> {
        let ConsoleProgram { launch, dialect, announcements, .. } = &self.program;
        let console = &dialect.console;
        let mut chosen = console.blanks.iter().filter(|blank| console.is_chosen(blank));
        if let Some(blank) = chosen.find(|it| !call.is_new() && dialect.asks_for(it.name) == 0) {
            return Err(lacks(&format!("no `{{{}}}` in `setup`", blank.name)));
        }
        let name =
            |at: usize| call.args.get(at).and_then(Value::as_str).unwrap_or(Console::NAMES[at]);
        self.session = None;
        let names = [0, 1].map(|at| name(at).into());
        let session = ConsoleSession::start(launch, dialect, names, Arc::clone(announcements))?;
        self.session.insert(session).open(call)
    }

    fn session(&self) -> Result<&ConsoleSession, Stop> {
        self.session.as_ref().ok_or_else(|| Stop::Unplayable(Unplayable::before_new().0))
    }

    fn field(&self, name: &str) -> Result<Value, Stop> {
        let (session, dialect) = (self.session()?, &self.program.dialect);
        let is_over = session.result.is_some() || session.program.has_ended();
        let read = match name {
            Console::RESULT => Ok(json!(session.result)),
            Console::TURN | Console::STARTER if dialect.turn.is_none() => {
                return Err(lacks("no `turn`"));
            }
            Console::STARTER if dialect.asks_for(Console::NAME) == 0 => {
                return Err(lacks("no `{name}` in `setup`"));
            }
            Console::UNUSED if dialect.unused.is_none() => return Err(lacks("no `unused`")),
            _ if !session.has_begun() => {
                return Err(lacks(&format!("no way to read `{name}` during the set-up")));
            }
            Console::GRID => match &session.board_trouble {
                Some(why) => return Err(unreadable("a board", why)),
                None => Ok(json!(session.board.rows(dialect.console.columns))),
            },
            Console::TURN if is_over => Ok(Value::Null),
            Console::TURN => session.seats.turn().map(Value::from),
            Console::STARTER => session.seats.starter().map(Value::from),
            Console::UNUSED => {
                session.unused.clone().map(Value::from).ok_or("the reply has no such list".into())
            }
            _ => return Err(Stop::Inexpressible(format!("a console does not show `{name}`"))),
        };
        read.map_err(|why| unreadable(&format!("`{name}`"), &why))
    }

    /// Only the fields that can be read.
    fn state(&self) -> Reply {
        let fields = self.program.dialect.game.vocabulary.fields.iter();
        let read = fields.filter_map(|it| Some((it.name.to_string(), self.field(&it.name).ok()?)));
        Reply { answer: Ok(Value::Object(read.collect())), printed: None }
    }

    fn make(&mut self, call: &Call) -> Result<Reply, Stop> {
        let effect = self.program.dialect.console.typed(&call.op).map(|typed| typed.effect);
        match (effect, &mut self.session) {
            _ if call.is_new() || effect == Some(Effect::SetsUp) => self.open(call),
            _ if call.op == STATE => self.session().map(|_| self.state()),
            (None, _) => Err(lacks(&format!("no way to type `{call}`"))),
            (_, None) => Err(Stop::Unplayable(Unplayable::before_new().0)),
            (Some(effect), Some(session)) => session.call(call, effect),
        }
    }

    /// Plays any legal move, and compares the board with the rules'.
    fn try_a_move(&mut self) -> Result<Option<Difference>, Stop> {
        let ruled = |player: &Self| Ok(player.session()?.rules.state().unwrap_or_default());
        let dialect = Arc::clone(&self.program.dialect);
        let calls = (dialect.console.any_move)(&ruled(self)?);
        let tried = calls.iter().map(Call::to_string).collect::<Vec<_>>().join("; ");
        let lead = format!("a refusal must change nothing, but after `{tried}`");
        for call in &calls {
            if self.make(call)?.answer.is_err() {
                return Ok(Some(Difference::saying(format!("{lead} there is another"))));
            }
        }
        let grid = dialect.game.vocabulary.field(Console::GRID);
        let (want, got) = (ruled(self)?.remove(Console::GRID), self.field(Console::GRID).ok());
        let wrong = grid
            .zip(want.zip(got))
            .and_then(|(grid, (want, got))| Difference::in_field(grid, &want, Some(&got)));
        Ok(wrong.map(|wrong| Difference { message: format!("{lead}, {}", wrong.message), ..wrong }))
    }
}

impl Subject for Player {
    fn begin(&mut self, _: u64) -> Result<(), Stop> {
        self.session = None;
        Ok(())
    }

    fn call(&mut self, call: &Call) -> Result<Reply, Stop> {
        let reply = self.make(call);
        if self.session.as_ref().is_some_and(|session| session.program.terminal.has_guessed) {
            self.program.has_guessed.store(true, Ordering::Relaxed);
        }
        reply
    }

    fn screen(&mut self) -> Option<&mut dyn Screen> {
        Some(self)
    }
}

impl Screen for Player {
    fn shows(&self, field: &str) -> Result<(), Stop> {
        self.field(field).map(drop)
    }

    /// A refusal is judged by its effect, and a lost turn shows only in the next move.
    fn conclude(&mut self) -> Result<Vec<Difference>, Stop> {
        if !self.session.as_ref().is_some_and(|session| session.is_after_refusal) {
            return Ok(Vec::new());
        }
        self.try_a_move().map(Vec::from_iter)
    }

    fn fault_after_game(&self) -> Option<Stop> {
        self.session.as_ref()?.fault_after_game.clone()
    }

    fn view(&self) -> Option<View> {
        let (session, dialect) = (self.session.as_ref()?, &self.program.dialect);
        let (screen, earlier_lines) = session.program.screen();
        let rows = session.board.rows(dialect.console.columns);
        let grid = dialect.game.vocabulary.field(Console::GRID);
        let board_as_read = grid.zip(rows).and_then(|(grid, rows)| (grid.draw)(&json!(rows)));
        Some(View { screen, earlier_lines, board_as_read })
    }
}

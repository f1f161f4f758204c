//! One game with one process: makes calls by typing, and tells from the screen what came of them.
//!
//! The engine plays along. It says what a move would put on the board, and whether a missing board
//! is a refusal or a failure to read. What is reported always comes from the screen.

use std::sync::Arc;

use serde_json::Value;

use super::announcements::{Announcements, Words};
use super::board::{self, Drawn};
use super::dialect::{Dialect, Pattern};
use super::keyboard::{Keyboard, Said};
use super::seats::Seats;
use super::set_up::SetUp;
use super::spelling::{self, Speller};
use super::{lacks, unreadable};
use crate::games::{Answer, Choices, Position, Seen};
use crate::model::console::Effect;
use crate::model::{Call, Console, Refusal, Reply, State, Stop, text};
use crate::sandbox::{End, Launch};

const MID_GAME: &str = "in the middle of the game";

pub(super) struct ConsoleSession {
    pub dialect: Arc<Dialect>,
    pub program: Keyboard,
    pub rules: Box<dyn Position>,
    pub seats: Seats,
    pub board: board::Reader,
    /// Why the board that was last read is not the current one, if it is not.
    pub board_trouble: Option<String>,
    pub unused: Option<Vec<String>>,
    pub result: Option<String>,
    /// The latest call was refused, and nothing has shown yet whose move is next.
    pub is_after_refusal: bool,
    pub fault_after_game: Option<Stop>,
    set_up: SetUp,
    speller: Speller,
    /// The first lines of a refused move, which the program has kept.
    kept: Vec<String>,
    /// What the program has said to moves that did not end the game.
    usual_words: Words,
    announcements: Arc<Announcements>,
}

/// What the rules say to a call.
struct Ruling {
    is_legal: bool,
    before: State,
    after: State,
}

fn word<'a>(state: &'a State, field: &str) -> Option<&'a str> {
    state.get(field)?.as_str()
}

impl ConsoleSession {
    pub fn start(
        launch: &Launch,
        dialect: &Arc<Dialect>,
        names: [String; 2],
        announcements: Arc<Announcements>,
    ) -> Result<Self, Stop> {
        Ok(Self {
            program: Keyboard::start(launch, dialect)?,
            dialect: Arc::clone(dialect),
            rules: dialect.game.start(),
            seats: Seats::new(dialect, names),
            board: board::Reader::default(),
            board_trouble: None,
            unused: None,
            result: None,
            is_after_refusal: false,
            fault_after_game: None,
            set_up: SetUp::default(),
            speller: Speller::default(),
            kept: Vec::new(),
            usual_words: Words::default(),
            announcements,
        })
    }

    /// `call` is `new`, or the operation that stops at each choice of the set-up.
    pub fn open(&mut self, call: &Call) -> Result<Reply, Stop> {
        for call in [&self.dialect.game.vocabulary.opening(), call] {
            self.rules.play(call, &mut Choices::reference(0))?;
        }
        let greeting = self.program.greeting()?;
        let parties = (&mut self.program, &*self.dialect, &self.seats.names);
        let said = self.set_up.go_on(parties, greeting, !call.is_new())?;
        self.take_in_opening(&said, &self.rules.state()?)?;
        Ok(Reply { answer: Ok(Value::Null), printed: None })
    }

    pub fn has_begun(&self) -> bool {
        self.set_up.is_done(&self.dialect)
    }

    fn take_in_opening(&mut self, said: &Said, state: &State) -> Result<(), Stop> {
        if self.has_begun() {
            self.seats.hear(&self.dialect, &said.text, false)?;
            self.seats.seat_the_asked(&self.dialect, word(state, Console::TURN));
            // A program need not draw the empty board, and may draw an example.
            let drawn = board::find(&said.lines, &self.dialect)?;
            self.board_trouble = self.read_board(drawn, None).err();
            self.unused = spelling::listed(&self.dialect, said, &self.board, state)?;
        }
        Ok(())
    }

    pub fn call(&mut self, call: &Call, effect: Effect) -> Result<Reply, Stop> {
        let mut next = self.rules.fork();
        let answer = next.play(call, &mut Choices::reference(0))?;
        if answer == Answer::refusing([self.dialect.console.out_of_turn]) {
            return Err(lacks(&format!("no way to type `{call}` at another question")));
        }
        let ruling = Ruling {
            is_legal: matches!(answer, Answer::Returns(_)),
            before: self.rules.state()?,
            after: next.state()?,
        };
        self.program.begin_step();
        let is_over = self.result.is_some() || self.program.has_ended();
        let is_accepted = match effect {
            _ if is_over => effect == Effect::Marks && self.plays_on(call, &ruling)?,
            Effect::Marks => self.mark(call, &ruling)?,
            Effect::Hands => self.hand(call, &ruling)?,
            Effect::Quits => self.quit(call, &ruling)?,
            Effect::Chooses | Effect::SetsUp => self.choose(call, &ruling)?,
        };
        self.is_after_refusal = !is_accepted && !is_over && !effect.is_set_up();
        let answer = is_accepted.then(|| self.result.clone().into());
        let reply = Reply { answer: answer.ok_or_else(Refusal::without_kind), printed: None };
        if is_accepted && ruling.is_legal {
            self.rules = next;
        } else if is_accepted {
            // The rules may leave the program that choice. If not, the scenario will say so.
            let vocabulary = &self.dialect.game.vocabulary;
            let _ =
                self.rules.judge(call, &Seen { vocabulary, reply: &reply, state: &State::new() });
        }
        Ok(reply)
    }

    /// Types the lines of a call, up to the first that is refused. Says whether one was.
    fn type_out(&mut self, call: &Call, ruling: &Ruling) -> Result<(Said, bool), Stop> {
        let lines = self.speller.lines(&self.dialect, call, &ruling.before)?;
        let kept = std::mem::take(&mut self.kept);
        if !lines.starts_with(&kept) {
            return Err(lacks(&format!("no way to take back `{}`", kept.join("`, `"))));
        }
        if lines.is_empty() && !ruling.is_legal {
            return Err(lacks(&format!("nothing to type for `{}`", call.op)));
        }
        let mut said = Said::default();
        for (at, line) in lines.iter().enumerate().skip(kept.len()) {
            let reply = self.program.enter(line)?;
            let (is_error, is_retry) =
                (reply.has(&self.dialect.error)?, reply.has(&self.dialect.retry)?);
            said.extend(reply);
            if is_retry {
                self.kept = lines[..at].to_vec();
            }
            if is_error || is_retry || said.end.is_some() {
                for line in self.dialect.after_error.iter().filter(|_| is_error) {
                    said.extend(self.program.enter(line)?);
                }
                return Ok((said, is_error || is_retry));
            }
        }
        Ok((said, false))
    }

    /// Whether the board has changed, or why none could be read.
    fn read_board(&mut self, drawn: Drawn, mark: Option<&str>) -> Result<bool, String> {
        let Console { rows, columns, .. } = &*self.dialect.console;
        let looks = match drawn {
            Drawn::Whole(looks) => looks,
            Drawn::Rows(found) => {
                let found = text::count(found, "line");
                return Err(format!(
                    "the reply has {found} with {columns} matches of `cell`, and a board has {rows}"
                ));
            }
        };
        self.board.read(looks, mark).map_err(|look| {
            format!("a cell holds `{look}`, which is neither `empty` nor anything that was played")
        })
    }

    /// The result that a reply announces. Of two, the wrong one counts.
    fn announced(&self, said: &Said, ruling: &Ruling) -> Result<Option<String>, Stop> {
        let win = self.dialect.win.as_ref();
        let label = win.map_or(Ok(None), |win| win.last_in(&said.text))?;
        let winner = match label.zip(win.map(Pattern::has_group)) {
            Some((label, true)) => {
                Some(self.seats.winner(label).map_err(|why| unreadable("the winner", &why))?)
            }
            Some(_) => word(&ruling.before, Console::TURN),
            None => None,
        };
        let results =
            winner.into_iter().chain(said.has(&self.dialect.draw)?.then_some(Console::DRAW));
        let right = word(&ruling.after, Console::RESULT);
        Ok(results.min_by_key(|result| Some(*result) == right).map(String::from))
    }

    fn mark(&mut self, call: &Call, ruling: &Ruling) -> Result<bool, Stop> {
        let is_first = self.board.marks() == 0;
        // This settles the seats better than the first question does: the rule about who is asked
        // for what may be the very one that the program breaks.
        if is_first && self.seats.knows_who_is_asked() {
            self.seats.seat_the_asked(&self.dialect, word(&ruling.before, Console::TURN));
        }
        let (said, has_complained) = self.type_out(call, ruling)?;
        let drawn = board::find(&said.lines, &self.dialect)?;
        let has_drawn = matches!(drawn, Drawn::Whole(_));
        let board = self.read_board(drawn, word(&ruling.before, self.dialect.console.mark));
        self.result = self.announced(&said, ruling)?;
        if let Some(result) = &self.result {
            self.announcements.note_read(result);
            self.board_trouble = board.err();
            self.note_fault_after_game(&said);
            return Ok(true);
        }
        if let Some(end) = said.end {
            self.excuse_ending(&said, end, ruling)?;
        }
        let is_news = self.usual_words.learn(&said, &self.dialect)?;
        if let Some(result) = word(&ruling.after, Console::RESULT).filter(|_| is_news) {
            self.announcements.note_unread(result);
        }
        let is_accepted = match &board {
            Ok(false) if is_first && ruling.is_legal => {
                let why = "the board stayed empty; are `setup`, `base` and `empty` right?";
                return Err(unreadable("the first move", why));
            }
            Ok(has_changed) => *has_changed,
            Err(_) if !has_drawn && (!ruling.is_legal || (has_complained && !is_first)) => false,
            Err(why) => return Err(unreadable("a board", why)),
        };
        self.seats.hear(&self.dialect, &said.text, !is_accepted)?;
        if is_accepted {
            self.board_trouble = None;
            self.unused = spelling::listed(&self.dialect, &said, &self.board, &ruling.after)?;
        }
        Ok(is_accepted)
    }

    /// A program that stops when the game is over, but names no result, has not crashed.
    fn excuse_ending(&self, said: &Said, end: End, ruling: &Ruling) -> Result<(), Stop> {
        let (key, pattern) = match word(&ruling.after, Console::RESULT) {
            None => return Err(self.program.blame(end, MID_GAME)),
            Some(_) if !said.ends_cleanly() => {
                return Err(self.program.blame(end, "before it named the result"));
            }
            Some(Console::DRAW) => ("draw", &self.dialect.draw),
            Some(_) => ("win", &self.dialect.win),
        };
        let why = format!("the program ended with the game, but `{key}` matched nothing");
        if pattern.is_some() { Err(unreadable("the result", &why)) } else { Ok(()) }
    }

    /// A pause before it exits is no fault, however long.
    fn note_fault_after_game(&mut self, said: &Said) {
        let is_resting = said.end == Some(End::OutOfTime) && !self.program.terminal.is_working();
        let end = said.end.filter(|_| !is_resting && !said.ends_cleanly());
        self.fault_after_game =
            end.map(|end| self.program.blame(end, "after it had named the result"));
    }

    /// Whether a program that has named the result still takes a move. It may be asking whether to
    /// play again, so nothing else that it does with the move is held against it.
    fn plays_on(&mut self, call: &Call, ruling: &Ruling) -> Result<bool, Stop> {
        if self.program.has_ended() || self.board_trouble.is_some() {
            return Ok(false);
        }
        let (said, _) = self.type_out(call, ruling)?;
        let mut board = self.board.clone();
        let Drawn::Whole(looks) = board::find(&said.lines, &self.dialect)? else {
            return Ok(false);
        };
        let has_played = board.read(looks, None).is_ok() && board.marks() > self.board.marks();
        if has_played {
            self.board = board;
        }
        Ok(has_played)
    }

    /// No board shows a piece being handed over. Unless the program complains or turns to the
    /// other player, the rules are taken to hold, and the next placing shows whether they did.
    fn hand(&mut self, call: &Call, ruling: &Ruling) -> Result<bool, Stop> {
        let (said, has_complained) = self.type_out(call, ruling)?;
        if let Some(end) = said.end {
            return Err(self.program.blame(end, MID_GAME));
        }
        let is_same_turn = has_complained || !ruling.is_legal || said.lines.is_empty();
        let has_turned = self.seats.hear(&self.dialect, &said.text, is_same_turn)?;
        if has_complained && ruling.is_legal && self.board.marks() == 0 {
            let why = format!("the program refused it; are `setup` and `{}` right?", call.op);
            return Err(unreadable("the first move", &why));
        }
        let is_accepted = !has_complained && (ruling.is_legal || has_turned);
        if is_accepted {
            self.unused = None;
        }
        Ok(is_accepted)
    }

    fn quit(&mut self, call: &Call, ruling: &Ruling) -> Result<bool, Stop> {
        let (said, _) = self.type_out(call, ruling)?;
        match said.end {
            Some(end) if !said.ends_cleanly() => Err(self.program.blame(end, "when told to quit")),
            end => Ok(end.is_some()),
        }
    }

    fn choose(&mut self, call: &Call, ruling: &Ruling) -> Result<bool, Stop> {
        let fillings = (self.dialect.console.fill)(call).unwrap_or_default();
        let choice = fillings.first().map_or("", |(_, value)| value);
        let can_tell = self.dialect.error.is_some() || self.dialect.retry.is_some();
        if !ruling.is_legal && !can_tell {
            return Err(lacks("no `error`, by which to tell that a choice was refused"));
        }
        let parties = (&mut self.program, &*self.dialect, &self.seats.names);
        let Some(said) = self.set_up.choose(parties, choice)? else { return Ok(false) };
        self.take_in_opening(&said, &ruling.after).map(|()| true)
    }
}

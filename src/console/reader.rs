//! Tells from a transcript what came of each call. It is pure, so one recording can be read again
//! and again, in any dialect that types the same lines.
//!
//! The engine plays along. It says what a move would put on the board, and whether a missing board
//! is a refusal or a failure to read. What is reported always comes from the screen.

use std::sync::Arc;

use serde_json::Value;

use super::announcements::{Announcements, Words, pattern_for};
use super::board::{self, BoardReader, Drawn};
use super::dialect::{Dialect, Pattern};
use super::emulator::Page;
use super::ruling::Ruling;
use super::seats::Seats;
use super::spelling::{self, lacks};
use super::transcript::{Exchange, Output};
use crate::model::console::Effect;
use crate::model::{Call, Console, Grid, Refusal, Reply, State, Stop, Verdict};

const MID_GAME: &str = "in the middle of the game";

fn unreadable(what: &str, why: &str) -> Stop {
    Stop::Fault(Verdict::Unreadable, format!("could not read {what}: {why}"))
}

fn pieces_in(ruling: &Ruling) -> usize {
    ruling.cells.iter().filter(|cell| *cell != Grid::EMPTY).count()
}

pub(super) fn effect_of(dialect: &Dialect, call: &Call) -> Result<Effect, Stop> {
    match dialect.console.typed(&call.op) {
        _ if call.is_new() => Ok(Effect::SetsUp),
        Some(typed) => Ok(typed.effect),
        None => Err(lacks(&format!("no way to type `{call}`"))),
    }
}

/// What the exchanges so far have shown. [`Self::read`] folds in the next one.
pub(super) struct TranscriptReader {
    dialect: Arc<Dialect>,
    /// The game as the rules have it, after the calls that the program accepted.
    pub ruling: Ruling,
    pub seats: Seats,
    /// How many lines of `setup` the program has taken, and the question that it asked next.
    pub set_up_lines: usize,
    question: String,
    /// All that came with that question.
    pub menu: String,
    board: BoardReader,
    /// Why the board that was last read is not the current one, if it is not.
    board_trouble: Option<String>,
    unused: Option<Vec<String>>,
    /// Some move has changed the board.
    has_moved: bool,
    result: Option<String>,
    has_ended: bool,
    /// The latest call was refused, and nothing has shown yet whose move is next.
    pub is_after_refusal: bool,
    pub fault_after_game: Option<Stop>,
    /// What the program has said to moves that did not end the game.
    usual_words: Words,
    pub announcements: Announcements,
}

impl TranscriptReader {
    /// A reader for a transcript whose first call is `opening`.
    pub fn new(dialect: &Arc<Dialect>, opening: &Call) -> Result<Self, Stop> {
        Ok(Self {
            dialect: Arc::clone(dialect),
            ruling: Ruling::new(&dialect.game)?,
            seats: Seats::new(dialect, opening),
            set_up_lines: 0,
            question: String::new(),
            menu: String::new(),
            board: BoardReader::default(),
            board_trouble: None,
            unused: None,
            has_moved: false,
            result: None,
            has_ended: false,
            is_after_refusal: false,
            fault_after_game: None,
            usual_words: Words::default(),
            announcements: Announcements::default(),
        })
    }

    /// Takes in the next exchange, and gives the reply to its call.
    pub fn read(&mut self, exchange: &Exchange) -> Result<Reply, Stop> {
        let (call, output) = (&exchange.call, &exchange.joined());
        let (effect, after) =
            (effect_of(&self.dialect, call)?, self.ruling.on(call, &self.dialect.game)?);
        let was_over = self.is_over();
        let is_pass = effect == Effect::Marks && after.is_legal && after.cells == self.ruling.cells;
        let is_accepted = match (effect, &exchange.outputs[..]) {
            _ if !self.may_accept(effect) => false,
            _ if was_over => self.plays_on(output)?,
            (Effect::Marks, lines)
                if !is_pass || after.word(&self.dialect.console.result).is_some() =>
            {
                self.mark(output, self.has_complaint(lines)?, &after)?
            }
            (Effect::Marks | Effect::Hands, lines) => {
                self.hand(call, output, self.has_complaint(lines)?, &after)?
            }
            (Effect::Quits, _) => match output.bad_ending() {
                Some(ending) => return Err(ending.blame("when told to quit")),
                None => output.ending.is_some(),
            },
            (Effect::Chooses, [first, ..]) if self.refuses_choice(first)? => false,
            (Effect::Chooses | Effect::SetsUp, lines) => self.set_up(lines, &after)?,
        };
        self.has_ended |= output.ending.is_some();
        self.is_after_refusal = !is_accepted && !was_over && !effect.is_set_up();
        let returns_result = !self.dialect.game.vocabulary.returns(call).is_nothing();
        let answer = is_accepted.then(|| self.result.clone().filter(|_| returns_result).into());
        let reply = Reply::of(answer.ok_or_else(Refusal::without_kind));
        if is_accepted && after.is_legal {
            self.ruling = after;
        } else if is_accepted {
            self.ruling.follow(call, &reply, &self.dialect)?;
        }
        Ok(reply)
    }

    /// Whether the program has named a result, and is still there to be asked for another game.
    pub fn may_play_again(&self) -> bool {
        self.result.is_some() && !self.has_ended
    }

    fn find_board(&self, page: &Page, ruling: &Ruling) -> Result<Drawn, Stop> {
        board::find(page, &self.dialect.layout, &self.dialect.empty, ruling.size)
    }

    fn is_over(&self) -> bool {
        self.result.is_some() || self.has_ended
    }

    /// Whether a call is worth typing. After the game, only a board can show that it was taken.
    pub fn may_accept(&self, effect: Effect) -> bool {
        let can_show = effect == Effect::Marks && !self.has_ended && self.board_trouble.is_none();
        !self.is_over() || can_show
    }

    fn has_complaint(&self, outputs: &[Output]) -> Result<bool, Stop> {
        outputs.iter().try_fold(false, |has, output| Ok(has || output.is_complaint(&self.dialect)?))
    }

    /// Whether this output, for the choice that is due in the set-up, refuses it.
    pub fn refuses_choice(&self, output: &Output) -> Result<bool, Stop> {
        // Before the last line, the same words may just as well be meant for the other player.
        let asks_again = self.set_up_lines + 1 == self.dialect.setup.len()
            && output.page.last_line().trim_end() == self.question;
        Ok(output.ending.is_none() && (asks_again || output.is_complaint(&self.dialect)?))
    }

    fn has_begun(&self) -> bool {
        self.set_up_lines >= self.dialect.setup.len()
    }

    /// Reads a stretch of the set-up. The output for its last line shows how the game begins.
    fn set_up(&mut self, outputs: &[Output], after: &Ruling) -> Result<bool, Stop> {
        let Some(Output { page, ending, .. }) = outputs.last() else { return Ok(false) };
        match (ending, outputs.last().and_then(Output::bad_ending)) {
            // This is how a program refuses its arguments.
            (Some(_), None) if !after.is_legal => return Ok(false),
            (Some(ending), _) => return Err(ending.blame("before the first move")),
            (None, _) => {}
        }
        self.set_up_lines += outputs.iter().filter(|output| output.typed.is_some()).count();
        (self.question, self.menu) = (page.last_line().trim_end().into(), page.text.clone());
        if self.has_begun() {
            self.seats.hear(&self.dialect, &page.text, false)?;
            self.seats.seat_the_asked(&self.dialect, after.word(&self.dialect.console.turn));
            // A program need not draw the empty board, and may draw an example.
            let (drawn, console) = (self.find_board(page, after)?, &self.dialect.console);
            self.board_trouble = self.board.read_first(drawn, console, &after.state).err();
            self.unused = spelling::listed(&self.dialect, page, &self.board, &after.state)?;
        }
        Ok(true)
    }

    /// The result that an output announces. Of two, the wrong one counts.
    fn announced(&self, output: &Output, after: &Ruling) -> Result<Option<String>, Stop> {
        let (win, console) = (self.dialect.win.as_ref(), &self.dialect.console);
        let winner = match win.map_or(Ok(None), |win| win.last_in(&output.page.text))? {
            Some(label) if win.is_some_and(Pattern::has_group) => {
                Some(self.seats.winner(label).map_err(|why| unreadable("the winner", &why))?)
            }
            Some(_) => self.ruling.word(&console.turn).or(console.seats.first().map(|it| &**it)),
            None => None,
        };
        let draw = output.has(&self.dialect.draw)?.then_some(Console::DRAW);
        let loss = output.has(&self.dialect.loss)?.then_some(Console::LOSS);
        let is_right = |result: &&str| Some(*result) == after.word(&console.result);
        Ok(winner.into_iter().chain(draw).chain(loss).min_by_key(is_right).map(String::from))
    }

    /// Whether a move that should put something on the board was accepted.
    fn mark(
        &mut self,
        output: &Output,
        has_complained: bool,
        after: &Ruling,
    ) -> Result<bool, Stop> {
        let (dialect, is_first) = (&*self.dialect, !self.has_moved);
        let (console, marks) = (&*dialect.console, self.board.marks());
        // This settles the seats better than the first question does: the rule about who is asked
        // for what may be the very one that the program breaks.
        if is_first && self.seats.knows_who_is_asked() {
            self.seats.seat_the_asked(dialect, self.ruling.word(&console.turn));
        }
        let drawn = self.find_board(&output.page, after)?;
        let has_drawn = drawn.is_ok();
        let board = self.board.read_move(drawn, console, [&self.ruling.state, &after.state]);
        let put = after.cells.iter().zip(&self.ruling.cells).find(|(now, before)| now != before);
        if let Some(text) = put.filter(|_| is_first).and_then(|(now, _)| self.board.text_of(now)) {
            self.seats.seat_by_piece(dialect, text);
        }
        self.result = self.announced(output, after)?;
        if let Some(result) = &self.result {
            self.announcements.read.insert(pattern_for(result, dialect).0);
            let has_restarted = self.board.marks() < marks.min(pieces_in(after));
            let cleared = has_restarted.then(|| "the program has begun another game".into());
            self.board_trouble = board.err().or(cleared);
            // A pause before it exits is no fault, however long.
            let ending = output.bad_ending().filter(|ending| !ending.is_resting);
            self.fault_after_game = ending.map(|it| it.blame("after it had named the result"));
            return Ok(true);
        }
        let is_news = self.usual_words.learn(&output.page, dialect, after.size)?;
        let due = after.word(&console.result).map(|result| pattern_for(result, dialect));
        match (due, &output.ending) {
            (None, Some(ending)) => return Err(ending.blame(MID_GAME)),
            _ if let Some(ending) = output.bad_ending() => {
                return Err(ending.blame("before it named the result"));
            }
            (Some((key, _)), _) if is_news && dialect.is_inferred => {
                let why = format!("the program says something new, but it is not known as a {key}");
                return Err(unreadable("the result", &why));
            }
            // A program that stops when the game is over, but names no result, has not crashed.
            (Some((key, Some(_))), Some(_)) if !dialect.is_inferred => {
                let why = format!("the program ended with the game, but `{key}` matched nothing");
                return Err(unreadable("the result", &why));
            }
            (Some((key, Some(_))), None) if is_news => _ = self.announcements.unread.insert(key),
            _ => {}
        }
        // Until a move has shown, a written dialect is the likelier fault.
        let is_unconfirmed = is_first && !dialect.is_inferred;
        let is_accepted = match &board {
            Ok(false) if is_unconfirmed && after.is_legal => {
                let why = "the board stayed empty; are `setup`, `base` and `empty` right?";
                return Err(unreadable("the first move", why));
            }
            // The first board that a program draws differs from none, whatever it shows.
            Ok(_) if is_first && self.board.is(&self.ruling.cells) => false,
            Ok(has_changed) => *has_changed,
            // It need not draw the last board, and it has said nothing of a result.
            Err(_) if !has_drawn && due.is_some() && !is_news && dialect.is_inferred => true,
            Err(_) if !has_drawn && (!after.is_legal || (has_complained && !is_unconfirmed)) => {
                false
            }
            Err(why) => return Err(unreadable("a board", why)),
        };
        self.seats.hear(dialect, &output.page.text, !is_accepted)?;
        if is_accepted {
            (self.board_trouble, self.has_moved) = (board.err(), true);
            self.unused = spelling::listed(dialect, &output.page, &self.board, &after.state)?;
        }
        Ok(is_accepted)
    }

    /// Whether a program that has named the result still takes a move. It may be asking whether to
    /// play again, so nothing else that it does with the move is held against it.
    fn plays_on(&mut self, output: &Output) -> Result<bool, Stop> {
        let (mut board, drawn) = (self.board.clone(), self.find_board(&output.page, &self.ruling)?);
        let marks = self.board.marks().max(pieces_in(&self.ruling));
        let has_played = board.read(drawn).is_ok() && board.marks() > marks;
        if has_played {
            self.board = board;
        }
        Ok(has_played)
    }

    /// Whether a piece was handed over. No board shows that, so unless the program complains or
    /// turns to the other player, the rules are taken to hold. The next placing shows if they did.
    fn hand(
        &mut self,
        call: &Call,
        output: &Output,
        has_complained: bool,
        after: &Ruling,
    ) -> Result<bool, Stop> {
        if let Some(ending) = &output.ending {
            return Err(ending.blame(MID_GAME));
        }
        let is_same_turn = has_complained || !after.is_legal || output.page.text.is_empty();
        let has_turned = self.seats.hear(&self.dialect, &output.page.text, is_same_turn)?;
        if has_complained && after.is_legal && !self.has_moved {
            let why = format!("the program refused it; are `setup` and `{}` right?", call.op);
            return Err(unreadable("the first move", &why));
        }
        let is_accepted = !has_complained && (after.is_legal || has_turned);
        if is_accepted {
            self.unused = None;
        }
        Ok(is_accepted)
    }

    /// The latest board that could be read, in scenario notation.
    pub fn rows(&self) -> Option<Value> {
        self.board.rows(self.ruling.size.columns)
    }

    /// One field of the game's state, as the screen has shown it.
    pub fn field(&self, name: &str) -> Result<Value, Stop> {
        let (dialect, console) = (&self.dialect, &self.dialect.console);
        let is_of_a_file = dialect.game.origin.is_some();
        let role = match name {
            _ if name == console.grid => Console::GRID,
            _ if name == console.turn => Console::TURN,
            _ if name == console.result => Console::RESULT,
            _ if is_of_a_file => "",
            other => other,
        };
        let read = match role {
            Console::RESULT => Ok(self.result.clone().into()),
            Console::TURN | Console::STARTER if dialect.turn.is_none() => {
                return Err(lacks("no `turn`"));
            }
            Console::STARTER if dialect.asks_for(Console::NAME) == 0 => {
                return Err(lacks("no `{name}` in `setup`"));
            }
            Console::UNUSED if dialect.unused.is_none() => return Err(lacks("no `unused`")),
            _ if !self.has_begun() => {
                return Err(lacks(&format!("no way to read `{name}` during the set-up")));
            }
            Console::GRID => match &self.board_trouble {
                Some(why) => return Err(unreadable("a board", why)),
                None => Ok(self.rows().into()),
            },
            Console::TURN if self.is_over() => Ok(Value::Null),
            Console::TURN => self.seats.turn().map(Value::from),
            Console::STARTER => self.seats.starter().map(Value::from),
            Console::UNUSED => {
                self.unused.clone().map(Value::from).ok_or("the reply has no such list".into())
            }
            _ => return Err(Stop::Inexpressible(format!("a console does not show `{name}`"))),
        };
        read.map_err(|why| unreadable(&format!("`{name}`"), &why))
    }

    /// All the fields that can be read.
    pub fn state(&self) -> State {
        let fields = self.dialect.game.vocabulary.fields.iter();
        fields.filter_map(|it| Some((it.name.to_string(), self.field(&it.name).ok()?))).collect()
    }
}

//! Plays moves once the board can be read, and keeps what the program says to them.

use super::phrases::{gist, is_word};
use super::program::Program;
use crate::console::board::{self, BoardReader};
use crate::console::dialect::Dialect;
use crate::console::examples::Example;
use crate::console::keyboard::Keyboard;
use crate::console::session::type_lines;
use crate::console::spelling::Speller;
use crate::console::transcript::{Output, before_any_crash};
use crate::model::{State, Stop};

/// Only so many of the last lines of a reply are searched for its words.
const MAX_LINES: usize = 60;

/// One game with one process.
pub(super) struct Table<'a> {
    pub dialect: &'a Dialect,
    pub keyboard: Keyboard,
    pub board: BoardReader,
}

/// What a program said in one game.
pub(super) struct Record<'a> {
    pub example: &'a Example,
    /// The reply to the set-up, and to each move after which the game went on.
    pub usual: Vec<Said>,
    /// The reply to the last move, if the program got so far.
    pub last: Option<Said>,
    /// How the piece of each seat is drawn.
    pub looks: Vec<Option<String>>,
}

#[derive(Clone, Default)]
pub(super) struct Said {
    pub text: String,
    /// Its lines that are no rows of the board, up to any report of a crash.
    pub lines: Vec<String>,
    pub has_ended: bool,
    pub has_crashed: bool,
    /// The board is the one that the rules have.
    pub is_right: bool,
    /// It drew a board with fewer pieces than before.
    pub has_restarted: bool,
}

impl Said {
    /// Its lines that may say something, even with spaces between the letters.
    pub fn prose(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.lines.iter().map(String::as_str).filter(|line| is_word(line))
    }

    pub fn last_line(&self) -> &str {
        self.lines.last().map_or("", |line| line)
    }
}

impl<'a> Table<'a> {
    /// Starts a game, and gives what the program has said before its first move.
    pub fn open(
        program: &mut Program<'_>,
        dialect: &'a Dialect,
        setup: &[String],
        start: &State,
    ) -> Result<(Self, Said), Stop> {
        let mut table =
            Self { dialect, keyboard: program.start(setup)?, board: BoardReader::default() };
        let output = table.keyboard.transcript.latest.outputs.last().cloned().unwrap_or_default();
        let drawn = board::find(
            &output.page,
            &dialect.layout,
            &dialect.empty,
            dialect.console.board_in(start).1,
        )?;
        // A program need not draw the empty board.
        let _ = table.board.read_first(drawn, &dialect.console, start);
        let said = table.said(&output, start)?;
        Ok((table, said))
    }

    /// Types the lines of a move, which leads from one state of the rules to the other.
    pub fn enter(&mut self, lines: &[String], states: [&State; 2]) -> Result<Said, Stop> {
        let Dialect { console, layout, empty, game, .. } = self.dialect;
        self.keyboard.transcript.begin(&game.vocabulary.opening());
        type_lines(&mut self.keyboard, self.dialect, lines, 0)?;
        let (output, marks) = (self.keyboard.transcript.latest.joined(), self.board.marks());
        let (cells, size) = console.board_in(states[1]);
        let is_read = self
            .board
            .read_move(board::find(&output.page, layout, empty, size)?, console, states)
            .is_ok();
        let (is_right, has_restarted) =
            (is_read && self.board.is(&cells), self.board.marks() < marks);
        Ok(Said { is_right, has_restarted, ..self.said(&output, states[1])? })
    }

    /// Makes one of the moves of an example.
    pub fn play(&mut self, example: &Example, at: usize) -> Result<Said, Stop> {
        let states = [&example.states[at], &example.states[at + 1]];
        self.enter(&Speller::default().lines(self.dialect, &example.calls[at], states[0])?, states)
    }

    fn said(&self, output: &Output, state: &State) -> Result<Said, Stop> {
        let (has_crashed, size) = (
            output.bad_ending().is_some_and(|it| !it.is_resting),
            self.dialect.console.board_in(state).1,
        );
        let text =
            if has_crashed { before_any_crash(&output.page.text) } else { &output.page.text };
        let mut lines = Vec::new();
        for line in text.lines().rev().filter(|line| !line.trim().is_empty()).take(MAX_LINES) {
            lines.extend((!board::is_row(line, self.dialect, size)?).then(|| line.to_owned()));
        }
        lines.reverse();
        Ok(Said {
            text: text.into(),
            lines,
            has_ended: output.ending.is_some(),
            has_crashed,
            ..Said::default()
        })
    }
}

impl<'a> Record<'a> {
    /// Plays an example, for as long as the program follows it.
    pub fn of(
        example: &'a Example,
        program: &mut Program<'_>,
        dialect: &Dialect,
        setup: &[String],
    ) -> Result<Self, Stop> {
        let (mut table, opening) = Table::open(program, dialect, setup, &example.states[0])?;
        let (mut usual, mut last) = (vec![opening], None);
        for at in 0..example.calls.len() {
            let said = table.play(example, at)?;
            if at + 1 == example.calls.len() {
                last = Some(said);
            } else if said.is_right && !said.has_ended {
                usual.push(said);
            } else {
                break;
            }
        }
        // Only a move that was taken shows that the game had gone on after the reply before it.
        if last.as_ref().is_none_or(|said| !said.is_right) && usual.len() > 1 {
            let unsure = usual.pop().unwrap_or_default();
            let is_asked =
                usual.iter().any(|said| gist(said.last_line()) == gist(unsure.last_line()));
            last = last.filter(|_| is_asked);
        }
        let piece = |seat: &str| {
            let at = example
                .states
                .iter()
                .position(|it| it.get(&*dialect.console.turn).is_some_and(|it| it == seat))?;
            let (cells, _) = dialect.console.board_in(example.states.get(at + 1)?);
            table
                .board
                .text_of(&cells[*example.changed_by(at, &dialect.console).first()?])
                .map(String::from)
        };
        Ok(Self {
            example,
            usual,
            last,
            looks: dialect.console.seats.iter().map(|seat| piece(seat)).collect(),
        })
    }
}

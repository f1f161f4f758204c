//! Builds a game or one part of it, and plays the calls on parts. `calls` plays the others.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::board::Board;
use super::calls::{self, arg};
use super::cards::{self, Card, HAND_SIZE};
use super::goes::{Book, Goes};
use super::moves::Moves;
use super::state::{self, Part};
use super::table::Table;
use super::{arrange, card_file, judge, notation, picture, vocabulary};
use crate::games::translate::{DONE, Playable, ensure};
use crate::games::{Answer, Choices, Game, Judged, Objection, Seen, Unplayable, judge_by_listing};
use crate::model::{self, Call, State, Vocabulary, text};

/// How many games `variety_of_new` sets up: enough to show four values all but surely.
const NEW_GAMES_TRIED: u64 = 40;

#[derive(Clone, Default)]
pub(super) struct Jackaroo(pub Option<Part>);

impl Jackaroo {
    pub fn table(&self) -> Option<&Table> {
        if let Some(Part::Game(table)) = &self.0 { Some(table) } else { None }
    }

    pub fn table_mut(&mut self) -> Option<&mut Table> {
        if let Some(Part::Game(table)) = &mut self.0 { Some(table) } else { None }
    }
}

impl Part {
    pub fn game(table: Table) -> Self {
        Self::Game(Box::new(table))
    }

    fn new(call: &Call, choices: &mut Choices) -> Playable<Self> {
        Ok(match &*arg::<String>(call, 0)? {
            "game" => Self::game(Book::set_up(choices)),
            "board" => Self::Board(Book::new_board(choices)),
            "deck" => Self::Deck(cards::deck()),
            "player" => Self::Player,
            _ => return Err(Unplayable::unknown(call)),
        })
    }

    pub fn board(&mut self) -> Playable<&mut Board> {
        match self {
            Self::Game(table) => Ok(&mut table.board),
            Self::Board(board) => Ok(board),
            _ => Err(Unplayable("there is no board: start with `new game` or `new board`".into())),
        }
    }

    fn perform(&mut self, call: &Call, choices: &mut Choices) -> Playable<Answer> {
        let value = match (&*call.op, &mut *self) {
            ("exception_message", _) => json!(arg::<String>(call, 1)?),
            ("set_traps", _) => {
                arrange::traps(self.board()?, &arg::<Vec<_>>(call, 0)?)?;
                Value::Null
            }
            ("assign_trap_cell", _) => {
                let board = self.board()?;
                ensure(!board.cells_without_a_trap().is_empty(), "every normal cell is a trap")?;
                Book::add_trap(board, choices);
                Value::Null
            }
            ("load_cards", Self::Deck(pool)) => {
                *pool = cards::deck();
                notation::runs(pool)
            }
            ("load_rows", Self::Deck(pool)) => load_rows(pool, &arg::<Vec<_>>(call, 0)?)?,
            ("draw_cards", Self::Deck(pool)) => {
                ensure(pool.len() >= HAND_SIZE, "a draw needs four cards in the pool")?;
                notation::card_names(&Book::draw(pool, choices))
            }
            ("variety_of_new", Self::Game(_)) => json!(variety_of_new(&arg::<String>(call, 0)?)),
            (_, Self::Game(table)) => return calls::perform::<Book>(table, call, choices),
            (op, _) => return Err(Unplayable(format!("`{op}` needs another part: change `new`"))),
        };
        Ok(Answer::Returns(value))
    }
}

/// Replaces the pool with the cards of these rows, in their order, and lists them.
fn load_rows(pool: &mut Vec<Card>, lines: &[String]) -> Playable<Value> {
    pool.clear();
    let mut listed = Vec::new();
    for line in lines {
        let row = card_file::read(line)
            .map_err(|why| Unplayable(format!("in the row `{}`, {why}", text::clip(line))))?;
        pool.extend(std::iter::repeat_n(row.card, row.frequency));
        listed.extend(std::iter::repeat_n(notation::card_in_full(&row), row.frequency));
    }
    Ok(json!(listed))
}

fn variety_of_new(field: &str) -> usize {
    let mut values = HashSet::new();
    for seed in 0..NEW_GAMES_TRIED {
        values.insert(state::of_table(&Book::set_up(&mut Choices::random(seed))).remove(field));
        if values.len() == calls::MAX_VARIETY {
            break;
        }
    }
    values.len()
}

impl Game for Jackaroo {
    fn vocabulary() -> Vocabulary {
        vocabulary::vocabulary()
    }

    fn play(&mut self, call: &Call, choices: &mut Choices) -> Playable<Answer> {
        if call.is_new() {
            self.0 = Some(Part::new(call, choices)?);
            return Ok(DONE);
        }
        // A call that turns out to be unplayable must leave no half of itself behind.
        let mut next = self.0.clone().ok_or_else(Unplayable::before_new)?;
        let answer = next.perform(call, choices)?;
        self.0 = Some(next);
        Ok(answer)
    }

    fn state(&self) -> Playable<State> {
        self.0.as_ref().map(state::describe).ok_or_else(Unplayable::before_new)
    }

    fn picture(&self) -> Option<model::Board> {
        self.table().map(picture::table)
    }

    fn judge(&self, call: &Call, seen: &Seen<'_>) -> Judged<Self> {
        let mut own = self.clone();
        own.play(call, &mut Choices::reference(0)).map_err(Objection::Undefined)?;
        if let Some(own) = own.0
            && let Some(next) = judge::by_properties(self.0.as_ref(), own, call, seen)?
        {
            return Ok(Self(Some(next)));
        }
        judge_by_listing(self, call, seen)
    }
}

//! The engine, which plays along with a console game.

use serde_json::Value;

use super::dialect::Dialect;
use super::spelling::lacks;
use crate::games::{Answer, Choices, Engine, Position, Seen};
use crate::model::console::Size;
use crate::model::{Call, Console, Reply, State, Stop};

pub(super) fn console_of(game: &Engine) -> Result<&Console, Stop> {
    let (name, console) = (&game.vocabulary.name, game.vocabulary.console.as_deref());
    console.ok_or_else(|| Stop::BadInput(format!("{name} is not played at a terminal")))
}

/// What the rules make of a game up to some call.
pub(super) struct Ruling {
    position: Box<dyn Position>,
    pub state: State,
    /// The cells of its board, row by row.
    pub cells: Vec<String>,
    pub size: Size,
    /// Whether that call was legal.
    pub is_legal: bool,
}

impl Ruling {
    pub fn new(game: &Engine) -> Result<Self, Stop> {
        Self::after(game.start(), &game.vocabulary.opening(), game, &State::new())
    }

    pub fn on(&self, call: &Call, game: &Engine) -> Result<Self, Stop> {
        Self::after(self.position.fork(), call, game, &self.state)
    }

    fn after(
        mut position: Box<dyn Position>,
        call: &Call,
        game: &Engine,
        before: &State,
    ) -> Result<Self, Stop> {
        let console = console_of(game)?;
        let answer = position.play(call, &mut Choices::reference(0))?;
        if console.out_of_turn.is_some_and(|kind| answer == Answer::refusing([kind])) {
            return Err(lacks(&format!("no way to type `{call}` at another question")));
        }
        let is_legal = !answer.is_refusal();
        let state = if call.is_new() && !is_legal { before.clone() } else { position.state()? };
        let (cells, size) = console.board_in(&state);
        // A fork holds no instance of a reference, and so leaves it to the next call.
        Ok(Self { position: position.fork(), state, cells, size, is_legal })
    }

    /// The first of the game's moves that is legal here and that `suits`, and the game after it.
    pub fn any_move(
        &self,
        game: &Engine,
        mut suits: impl FnMut(&Call) -> bool,
    ) -> Result<Option<(Call, Self)>, Stop> {
        for call in (console_of(game)?.options)(&self.state).into_iter().filter(|it| suits(it)) {
            if let Some(after) = self.legal(&call, game)? {
                return Ok(Some((call, after)));
            }
        }
        Ok(None)
    }

    /// A move that the rules refuse here: one on the board, or else one beyond its right edge.
    pub fn refused_move(&self, game: &Engine) -> Result<Option<Call>, Stop> {
        let console = console_of(game)?;
        let options = (console.options)(&self.state);
        let beyond = options.last().filter(|_| console.aim.is_some()).map(|last| {
            let one_more = |arg: &Value| match arg.as_str() {
                Some(text) => {
                    text.parse().map_or(arg.clone(), |it: i64| (it + 1).to_string().into())
                }
                None => arg.as_i64().map(|it| it + 1).into(),
            };
            Call::new(last.op.clone(), last.args.iter().map(one_more).collect::<Vec<_>>())
        });
        for call in options.into_iter().chain(beyond) {
            match self.on(&call, game) {
                Ok(after) if !after.is_legal => return Ok(Some(call)),
                Ok(_) | Err(Stop::Unplayable(_)) => {}
                Err(broken) => return Err(broken),
            }
        }
        Ok(None)
    }

    /// The game after a call, if the rules allow it.
    fn legal(&self, call: &Call, game: &Engine) -> Result<Option<Self>, Stop> {
        match self.on(call, game) {
            Ok(after) => Ok(Some(after).filter(|after| after.is_legal)),
            Err(Stop::Unplayable(_)) => Ok(None),
            Err(broken) => Err(broken),
        }
    }

    /// Follows a program that accepted a call which the reference refuses. The rules may leave it
    /// that choice. If they do not, the scenario will say so.
    pub fn follow(&mut self, call: &Call, reply: &Reply, dialect: &Dialect) -> Result<(), Stop> {
        let vocabulary = &dialect.game.vocabulary;
        match self.position.judge(call, &Seen { vocabulary, reply, state: &State::new() }) {
            Ok(_) | Err(Stop::Unplayable(_)) => {}
            Err(broken) => return Err(broken),
        }
        self.state = self.position.state()?;
        (self.cells, self.size) = dialect.console.board_in(&self.state);
        Ok(())
    }

    pub fn word(&self, field: &str) -> Option<&str> {
        self.state.get(field)?.as_str()
    }
}

//! Finds games on which to learn or to try a dialect, from the rules alone. They are the same on
//! every run.

use std::collections::HashSet;

use super::ruling::{Ruling, console_of};
use crate::games::{Choices, Engine, Position};
use crate::model::console::Size;
use crate::model::{Call, Console, Name, State, Stop, Type};

/// How many calls the search for wins may ask the rules about, and the search for draws.
const MAX_ASKED: usize = 8000;
const MAX_MOVES: usize = 600;
const MAX_RANDOM_GAMES: usize = 150;
/// How many wins are kept for each seat, and how many draws. A program's bugs may spoil some.
const KEPT: usize = 6;
const PROBES: usize = 4;
const MIN_PROBE_LEN: usize = 6;
/// How many moves are looked at for each move of a probe.
const MAX_CANDIDATES: usize = 24;
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A game of legal moves.
#[derive(Clone)]
pub(crate) struct Example {
    pub calls: Vec<Call>,
    /// The state at its start, and after each call.
    pub states: Vec<State>,
    pub result: Option<String>,
}

pub(crate) struct Examples {
    /// Games that change every row and every column after their first move, and do not end.
    pub probes: Vec<Example>,
    /// Short wins for each seat. Those that follow each other differ as much as they can.
    pub wins: Vec<Vec<Example>>,
    /// Draws or, in a game for one, losses.
    pub draws: Vec<Example>,
}

impl Example {
    /// The cells that a move changes, by their numbers in reading order.
    pub fn changed_by(&self, at: usize, console: &Console) -> Vec<usize> {
        let [before, after] = [at, at + 1].map(|at| console.board_in(&self.states[at]).0);
        (0..after.len()).filter(|&cell| before.get(cell) != after.get(cell)).collect()
    }

    /// The direction of the longest line through the last move. A message may depend on it.
    pub fn direction(&self, console: &Console) -> Option<usize> {
        let last = *self.changed_by(self.calls.len().checked_sub(1)?, console).first()?;
        let (cells, Size { columns, .. }) = console.board_in(self.states.last()?);
        let length = |(down, across): (isize, isize)| {
            let is_same = |steps: &isize| {
                let row = (last / columns).checked_add_signed(steps * down);
                let column = (last % columns).checked_add_signed(steps * across);
                let place = row.zip(column.filter(|column| *column < columns));
                place.is_some_and(|(row, column)| {
                    cells.get(row * columns + column) == cells.get(last)
                })
            };
            (1..).take_while(is_same).count()
                + (1..).map(|it: isize| -it).take_while(is_same).count()
        };
        (0..DIRECTIONS.len()).max_by_key(|&at| length(DIRECTIONS[at]))
    }

    fn push(&mut self, call: Call, state: State, console: &Console) {
        self.result = state.get(&*console.result).and_then(|it| it.as_str()).map(String::from);
        self.calls.push(call);
        self.states.push(state);
    }
}

impl Examples {
    pub fn of(game: &Engine) -> Result<Self, Stop> {
        let console = console_of(game)?;
        let mut finder = Finder { game, console, choices: Choices::random(0), asked: 0 };
        let probes = (0..PROBES).map(|_| finder.probe()).collect::<Result<_, _>>()?;
        let results = match game.vocabulary.field(&console.result).map(|field| field.of.core()) {
            Some(Type::Choice(words)) => &words[..],
            _ => &[],
        };
        let ended = if results.is_empty() { Vec::new() } else { finder.random_games()? };
        let with = |result: &str| {
            ended.iter().filter(|it| it.result.as_deref() == Some(result)).cloned().collect()
        };
        let wins = console.seats.iter().map(|seat| varied(with(seat), console)).collect();
        let mut draws: Vec<Example> = [Console::DRAW, Console::LOSS].map(with).concat();
        finder.asked = 0;
        while results.contains(&Console::DRAW.into())
            && draws.len() < KEPT
            && finder.asked < MAX_ASKED
        {
            let found = finder.playout(MAX_MOVES, |result| result == Console::DRAW)?;
            draws.extend(found.result.is_some().then_some(found));
        }
        draws.truncate(KEPT);
        Ok(Self { probes, wins, draws })
    }

    /// The games on which a person tries a dialect: one for each result, the first with a refusal.
    pub fn to_try(&self, game: &Engine) -> Result<Vec<Vec<Call>>, Stop> {
        let ended = self.wins.iter().chain([&self.draws]).filter_map(|all| all.first());
        let mut games: Vec<Vec<Call>> = ended.map(|it| it.calls.clone()).collect();
        if self.wins.iter().all(Vec::is_empty) {
            games.splice(0..0, self.probes.first().map(|it| it.calls.clone()));
        }
        if let Some(first) = games.first_mut().filter(|calls| calls.len() > 2) {
            let played =
                first[..2].iter().try_fold(Ruling::new(game)?, |at, call| at.on(call, game))?;
            first.splice(2..2, played.refused_move(game)?);
        }
        Ok(games)
    }
}

/// The shortest wins, with the directions taking turns.
fn varied(mut wins: Vec<Example>, console: &Console) -> Vec<Example> {
    wins.sort_by_key(|win| win.calls.len());
    let (mut seen, mut earlier) = (HashSet::new(), Vec::new());
    wins.retain(|win| seen.insert((win.calls.last().map(Call::to_string), win.direction(console))));
    let with_round = |win: Example| {
        let direction = win.direction(console);
        earlier.push(direction);
        (earlier.iter().filter(|other| **other == direction).count(), win)
    };
    let mut rounds: Vec<(usize, Example)> = wins.into_iter().map(with_round).collect();
    rounds.sort_by_key(|(round, _)| *round);
    rounds.into_iter().take(KEPT).map(|(_, win)| win).collect()
}

struct Finder<'a> {
    game: &'a Engine,
    console: &'a Console,
    choices: Choices,
    asked: usize,
}

impl Finder<'_> {
    fn begin(&mut self) -> Result<(Box<dyn Position>, Example), Stop> {
        let mut position = self.game.start();
        position.play(&self.game.vocabulary.opening(), &mut Choices::reference(0))?;
        self.asked += 1;
        let states = vec![position.state()?];
        Ok((position, Example { calls: Vec::new(), states, result: None }))
    }

    fn shuffled_options(&mut self, example: &Example) -> Vec<Call> {
        let mut options = example.states.last().map(&self.console.options).unwrap_or_default();
        for at in (1..options.len()).rev() {
            options.swap(at, self.choices.chance(at + 1));
        }
        options
    }

    /// Plays a call, and gives the state after it if it is legal.
    fn play(&mut self, position: &mut dyn Position, call: &Call) -> Result<Option<State>, Stop> {
        self.asked += 1;
        let played = position.play(call, &mut Choices::reference(0));
        match played.and_then(|answer| (!answer.is_refusal()).then(|| position.state()).transpose())
        {
            Err(Stop::Unplayable(_)) => Ok(None),
            other => other,
        }
    }

    /// A random game of at most so many moves, in which nobody plays for a result that is not wanted.
    fn playout(&mut self, most: usize, is_wanted: fn(&str) -> bool) -> Result<Example, Stop> {
        let (mut position, mut example) = self.begin()?;
        'moves: while example.result.is_none() && example.calls.len() < most {
            let before = position.fork();
            for call in self.shuffled_options(&example) {
                let Some(state) = self.play(&mut *position, &call)? else { continue };
                if state.get(&*self.console.result).and_then(|it| it.as_str()).is_none_or(is_wanted)
                {
                    example.push(call, state, self.console);
                    continue 'moves;
                }
                position = before.fork();
            }
            break;
        }
        Ok(example)
    }

    /// Random games that ended. Those that would be much longer than the shortest are given up.
    fn random_games(&mut self) -> Result<Vec<Example>, Stop> {
        let (mut ended, mut most) = (Vec::<Example>::new(), MAX_MOVES);
        self.asked = 0;
        for _ in 0..MAX_RANDOM_GAMES {
            let example = self.playout(most, |_| true)?;
            if example.result.is_some() {
                most = most.min(example.calls.len() * 2);
                ended.push(example);
            }
            let short = |seat: &Name| {
                ended
                    .iter()
                    .filter(|it| it.calls.len() <= most && it.result.as_deref() == Some(seat))
                    .count()
            };
            if self.asked > MAX_ASKED
                || self.console.seats.iter().all(|seat| short(seat) >= 2 * KEPT)
            {
                break;
            }
        }
        Ok(ended)
    }

    /// Each move is the one that changes the most rows and columns that no move has changed yet.
    fn probe(&mut self) -> Result<Example, Stop> {
        let (mut position, mut example) = self.begin()?;
        let Size { rows, columns } = self.console.board_in(&example.states[0]).1;
        let mut changed = HashSet::new();
        while (changed.len() < rows + columns || example.calls.len() < MIN_PROBE_LEN)
            && example.calls.len() < 2 * (rows + columns)
        {
            let (mut found, at) = (Vec::new(), example.calls.len());
            let mut options = self.shuffled_options(&example);
            if at == 0 {
                // Its cell is never seen empty, so its label must lie between those of others.
                let all = (self.console.options)(&example.states[0]);
                options.splice(0..0, all.get(all.len() / 2).cloned());
            }
            for call in options {
                let (mut next, mut longer) = (position.fork(), example.clone());
                let Some(state) = self.play(&mut *next, &call)? else { continue };
                longer.push(call, state, self.console);
                let cells = longer.changed_by(at, self.console).into_iter().filter(|_| at > 0);
                let lines = cells.flat_map(|cell| [cell / columns, rows + cell % columns]);
                let all: HashSet<usize> = lines.chain(changed.iter().copied()).collect();
                // A piece is in one row and one column.
                let is_best = at == 0 || all.len() >= (changed.len() + 2).min(rows + columns);
                let is_best = is_best && longer.result.is_none();
                found.extend(longer.result.is_none().then(|| (all, next.fork(), longer)));
                if is_best || found.len() == MAX_CANDIDATES {
                    break;
                }
            }
            let Some(best) = found.into_iter().max_by_key(|(all, ..)| all.len()) else { break };
            (changed, position, example) = best;
        }
        Ok(example)
    }
}

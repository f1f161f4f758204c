//! The generated games of a game file: which kind each one is, and that each is sound.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::answers::Oracle;
use super::position::OraclePosition;
use super::rare::RareGames;
use super::samples::Samples;
use super::writer::Writer;
use super::{Domain, Rule};
use crate::games::{Basis, Choices, Engine, Generator, Position};
use crate::model::{Call, Stop, Vocabulary, lock};

/// Enough games for the faults of ordinary play. Each costs many calls of the reference.
const GAMES: usize = 100;
/// How many games are searched for, which only one thread can do. Any more are random.
const MAX_SEARCHED: usize = 300;
const MAX_GAMES_KEPT: usize = 2000;
/// How many calls a random game has, where there are only functions to call.
const MIXED_CALLS: usize = 30;

impl Oracle {
    /// The game whose rule book this is.
    pub fn engine(self: &Arc<Self>) -> Arc<Engine> {
        self.engine_with(&self.vocabulary)
    }

    /// The game that the reference is started for.
    pub(super) fn own_game(self: &Arc<Self>) -> Arc<Engine> {
        self.engine_with(&self.own_vocabulary)
    }

    fn engine_with(self: &Arc<Self>, vocabulary: &Arc<Vocabulary>) -> Arc<Engine> {
        let [formed, shortened, played] = [self; 3].map(Arc::clone);
        let (search, kept) = Default::default();
        let games = Games { oracle: Arc::clone(self), search, kept };
        let generate =
            move |number, choices: &mut Choices, basis: &Basis| games.get(number, choices, basis);
        Arc::new(Engine {
            accepted: Vec::new(),
            vocabulary: Arc::clone(vocabulary),
            generator: Generator {
                keeps_form: Arc::new(move |game, shorter| formed.rules.keeps_form(game, shorter)),
                simpler: Arc::new(move |game| shortened.with_shorter_lists(game)),
                ..Generator::new(GAMES, Arc::new(generate))
            },
            mistakes: Vec::new(),
            origin: Some(self.origin.clone()),
            start: Arc::new(move || Box::new(OraclePosition::new(&played))),
        })
    }

    /// The game with one item left out of one list, in each way.
    fn with_shorter_lists(&self, game: &[Call]) -> Vec<Vec<Call>> {
        let mut variants = Vec::new();
        for (at, call) in game.iter().enumerate().rev() {
            let domains = self.rules.of(&call.op).into_iter().flat_map(|rule| &rule.domains);
            for (place, (domain, arg)) in domains.zip(&call.args).enumerate() {
                for shorter in domain.shorter(arg) {
                    let mut variant = game.to_vec();
                    variant[at].args[place] = shorter;
                    variants.push(variant);
                }
            }
        }
        variants
    }

    /// Whether it is only functions to call, with no game that goes from one position to the next.
    fn has_no_positions(&self) -> bool {
        self.vocabulary.fields.is_empty() && self.rules.moves.is_empty()
    }

    /// The operations whose answer depends on their arguments more than on a position.
    pub(super) fn functions(&self) -> Vec<&Rule> {
        let is_function = |rule: &&Rule| {
            let is_own = self.has_no_positions() || rule.domains.iter().any(Domain::has_supply);
            let is_play = self.rules.only_opens(&rule.op) || self.rules.is_move(&rule.op);
            is_own && !is_play && !rule.domains.is_empty()
        };
        self.rules.operations.iter().filter(is_function).collect()
    }
}

struct Games {
    oracle: Arc<Oracle>,
    search: Mutex<Option<Search>>,
    /// The games so far, by number, with their basis. A class plays the same ones.
    kept: Mutex<(Basis, HashMap<usize, Vec<Call>>)>,
}

/// The games that are searched for. Each depends on those before it, and on nothing else but the basis.
struct Search {
    basis: Basis,
    choices: Choices,
    rare: RareGames,
    /// One for each function.
    samples: Vec<Samples>,
    /// How many games have been given to functions.
    sampled: usize,
    /// `None` stands for a game for which nothing new was found.
    games: Vec<Option<Vec<Call>>>,
}

impl Games {
    fn get(&self, number: usize, choices: &mut Choices, basis: &Basis) -> Result<Vec<Call>, Stop> {
        self.oracle.require_reference()?;
        if let (own, games) = &*lock(&self.kept)
            && let Some(calls) = games.get(&number).filter(|_| own == basis)
        {
            return Ok(calls.clone());
        }
        // One game in two is random, or one in four where there is no position to play on from.
        let every = if self.oracle.has_no_positions() { 4 } else { 2 };
        let (round, place) = (number / every, number % every);
        let index = place.checked_sub(1).map(|place| round * (every - 1) + place);
        let searched =
            index.filter(|&index| index < MAX_SEARCHED).map(|it| self.searched(it, basis));
        let mut calls = match searched.transpose()?.flatten() {
            Some(calls) => calls,
            None => random_game(
                round,
                &starts(&self.oracle, basis),
                Writer::new(&self.oracle, choices),
            )?,
        };
        self.cut_to_what_is_sound(&mut calls)?;
        let (own, games) = &mut *lock(&self.kept);
        if own != basis {
            (*own, *games) = (basis.clone(), HashMap::new());
        }
        if games.len() < MAX_GAMES_KEPT {
            games.insert(number, calls.clone());
        }
        Ok(calls)
    }

    fn searched(&self, index: usize, basis: &Basis) -> Result<Option<Vec<Call>>, Stop> {
        let mut held = lock(&self.search);
        // It is put back only if all goes well, so that no later game rests on half a search.
        let mut search = held.take().filter(|it| it.basis == *basis).unwrap_or_else(|| Search {
            basis: basis.clone(),
            choices: Choices::reference(basis.seed),
            rare: RareGames::default(),
            samples: self.oracle.functions().iter().map(|_| Samples::default()).collect(),
            sampled: 0,
            games: Vec::new(),
        });
        while search.games.len() <= index {
            self.oracle.require_reference()?;
            let game = search.next_game(&self.oracle)?;
            search.games.push(game);
        }
        Ok(held.insert(search).games[index].clone())
    }

    /// A try that was left out may have had an effect, so a game counts only as it plays alone.
    fn cut_to_what_is_sound(&self, calls: &mut Vec<Call>) -> Result<(), Stop> {
        let mut position = OraclePosition::new(&self.oracle);
        for (at, call) in calls.iter().enumerate() {
            let is_covered = self.oracle.rules.cover(call);
            match position.play(call, &mut Choices::listed()) {
                Ok(answer) if is_covered || at == 0 || answer.is_refusal() => continue,
                Ok(_) | Err(Stop::Unplayable(_)) => calls.truncate(at.max(1)),
                Err(stop) => return Err(stop),
            }
            break;
        }
        Ok(())
    }
}

impl Search {
    fn next_game(&mut self, oracle: &Arc<Oracle>) -> Result<Option<Vec<Call>>, Stop> {
        let (functions, writer) = (oracle.functions(), &mut Writer::new(oracle, &mut self.choices));
        if oracle.has_no_positions() || self.games.len() % 2 == 1 {
            for _ in &functions {
                let at = self.sampled % functions.len();
                self.sampled += 1;
                if let Some(game) = self.samples[at].next_game(functions[at], writer)? {
                    return Ok(Some(game));
                }
            }
        }
        if oracle.has_no_positions() {
            return Ok(None);
        }
        self.rare.next_game(&starts(oracle, &self.basis), writer)
    }
}

/// The scenarios' games from which a generated one may go on.
fn starts<'b>(oracle: &Oracle, basis: &'b Basis) -> Vec<&'b [Call]> {
    let all = basis.starts.iter().map(Vec::as_slice);
    all.filter(|calls| !oracle.has_no_positions() && oracle.rules.opens_with_setup(calls)).collect()
}

/// A game of one of four themes: long and quiet, long and noisy, a middle, an opening. One in three
/// goes on from a scenario.
fn random_game(
    number: usize,
    starts: &[&[Call]],
    mut writer: Writer<'_>,
) -> Result<Vec<Call>, Stop> {
    let has_game = match starts.get(number / 3 % starts.len().max(1)) {
        _ if number % 16 == 3 && writer.open_wrongly()? => false,
        Some(start) if number % 3 == 1 => {
            // A scenario often ends with the game, so later rounds go back a little.
            let back = writer.choices.chance(1 + 3.min(number / 3 / starts.len() * 3));
            writer.go_to(start, back)?;
            writer.ask_getters(true).map(|_| true)?
        }
        _ => writer.open(number == 0)?,
    };
    if has_game && writer.oracle.has_no_positions() {
        (0..MIXED_CALLS).try_for_each(|_| writer.poke_any())?;
        writer.poke_all()?;
    } else if has_game {
        let (length, noise) = match number % 4 {
            0 => (writer.longest(), 0),
            1 => (writer.longest(), 3),
            2 => (writer.choices.chance(30), 5),
            _ => (writer.choices.chance(3), 8),
        };
        for _ in 0..length {
            if writer.choices.chance(10) < noise {
                writer.poke_any()?;
            }
            let is_other_first = noise > 0 && writer.choices.chance(8) == 0;
            let has_changed = is_other_first && writer.make_other_change()?;
            if !(has_changed || writer.make_move()? || writer.make_other_change()?) {
                break;
            }
        }
        writer.close()?;
    }
    Ok(std::mem::take(&mut writer.probe.calls))
}

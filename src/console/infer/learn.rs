//! Goes from a fit to a whole dialect, by playing the examples.

use std::sync::Arc;

use super::claims::Claims;
use super::endings::{Endings, Usual};
use super::file::Keys;
use super::phrases::{self, any_of};
use super::players::Players;
use super::probe::Fit;
use super::program::Program;
use super::refusals::{Refusals, Trial};
use super::results::Results;
use super::table::{Record, Said};
use crate::console::dialect::Dialect;
use crate::console::examples::{Example, Examples};
use crate::console::ruling::Ruling;
use crate::games::Engine;
use crate::model::console::{Aim, Size};
use crate::model::{Call, Console, Stop, Verdict};

pub(super) struct Learner<'a, 'p> {
    pub program: &'a mut Program<'p>,
    pub game: &'a Arc<Engine>,
    pub console: &'a Console,
    pub aim: &'a Aim,
    pub examples: &'a Examples,
    pub size: Size,
    pub fit: &'a Fit,
}

pub(super) fn dialect_of(keys: &Keys, game: &Arc<Engine>) -> Result<Dialect, Stop> {
    let read = Dialect::from_text(keys.as_text(), game);
    let why = |problems| {
        Stop::Fault(Verdict::Unreadable, format!("what it prints makes no dialect: {problems}"))
    };
    let dialect = read.map_err(why)?;
    Ok(Dialect { is_inferred: true, ..dialect })
}

impl<'a> Learner<'a, '_> {
    /// The keys of the dialect, and where it may hide a fault.
    pub fn run(&mut self) -> Result<(Keys, Vec<String>), Stop> {
        let Fit { setup, notation, frame, openings, .. } = self.fit;
        let (mut keys, mut doubts) = (Keys::default(), Vec::new());
        keys.lines("setup", setup);
        keys.notation(&self.aim.op, notation);
        keys.text("keys", self.fit.has_typed_keys.then_some("as_needed"));
        let next = self.next_question();
        keys.text("next", next.as_deref());
        if next.is_none() && notation.lines.len() > 1 {
            doubts.push("the questions for the lines of a move cannot be told apart".into());
        }
        keys.board(&frame.board);
        keys.text("cell", Some(&frame.cell));
        keys.text("empty", Some(&frame.empty));
        let (text, opening) = (openings.concat(), openings.last().map_or("", |it| it));
        let claims =
            Claims { text: &text, opening, row_labels: &frame.row_labels, size: self.size };
        doubts.extend(claims.contradiction(&notation.words, &notation.lines[0]));

        let dialect = dialect_of(&keys, self.game)?;
        let mut refusals = self.refusals(&dialect, &text)?;
        keys.text("quit", refusals.quit.as_deref());
        keys.lines("avoid", &refusals.avoid);
        let (records, players, results) = self.results(&dialect, &refusals)?;
        let usual = records.iter().flat_map(|record| &record.usual).map(|said| &*said.text);
        let usual = Vec::from_iter(usual.chain(self.fit.texts()));
        keys.text("error", refusals.pattern(&usual).as_deref());
        keys.text("retry", refusals.retry(&usual).as_deref());
        if !refusals.pauses.is_empty() {
            keys.lines("after_error", &[String::new()]);
        }
        let mut labels = vec![Vec::new(); self.console.seats.len()];
        let of_turns = players.turn.iter().flat_map(|(_, labels)| labels.iter().cloned().zip(0..));
        for (label, player) in of_turns.chain(results.labels) {
            if labels.iter().all(|own: &Vec<String>| !own.contains(&label)) {
                labels[player].push(label);
            }
        }
        // A program that always names one winner has shown no label for the others.
        for (player, own) in labels.clone().iter().enumerate() {
            if own.is_empty() && labels.iter().any(|it| !it.is_empty()) {
                labels[player].push(Console::name_of(player));
            }
        }
        keys.players(&labels);
        if !labels[0].is_empty() {
            keys.lines("pieces", &players.pieces);
        }
        keys.text("turn", players.turn.as_ref().map(|(pattern, _)| &**pattern));
        keys.text("win", results.win.as_deref());
        keys.text(
            if labels.len() > 1 { Console::DRAW } else { Console::LOSS },
            results.draw.as_deref(),
        );
        doubts.extend(results.doubts.into_iter().map(String::from));
        Ok((keys, [doubts, refusals.doubts, players.doubts].concat()))
    }

    /// A pattern for the question that follows the first line of a move, and never the last.
    fn next_question(&self) -> Option<String> {
        let replies = self.fit.replies.iter().filter_map(|pages| pages.split_last());
        let (lasts, earlier): (Vec<&str>, Vec<&[_]>) =
            replies.map(|(last, earlier)| (last.last_line(), earlier)).unzip();
        let asked: Vec<Vec<&str>> =
            earlier.into_iter().flatten().map(|page| vec![page.last_line()]).collect();
        if !asked.is_empty() && asked.iter().all(|lines| lines[0].is_empty()) {
            return Some("^$".into());
        }
        let found = phrases::common(&asked, &lasts).into_iter();
        // The longest is the least likely to be in a complaint.
        found.max_by_key(|phrase| phrase.len()).map(|phrase| any_of([phrase]))
    }

    fn refusals(&mut self, dialect: &Dialect, opening: &str) -> Result<Refusals, Stop> {
        let (probe, taken) = self.with_a_refusal(&self.fit.probe)?;
        let (program, setup) = (&mut *self.program, &self.fit.setup);
        let wants_single_keys = self.fit.took_keys_alone;
        let mut trial = Trial {
            program,
            dialect,
            setup,
            aim: self.aim,
            probe: &probe,
            taken: taken.as_ref(),
            wants_single_keys,
        };
        let lines =
            opening.lines().filter(|line| !line.trim().is_empty()).map(String::from).collect();
        trial.run(&Said { lines, ..Said::default() })
    }

    /// A probe with one more move, and a move that the rules refuse before that one.
    fn with_a_refusal(&self, probe: &Example) -> Result<(Example, Option<Call>), Stop> {
        let (game, mut longer) = (&**self.game, probe.clone());
        let ruling =
            probe.calls.iter().try_fold(Ruling::new(game)?, |at, call| at.on(call, game))?;
        let goes_on = |call: &Call| {
            ruling.on(call, game).is_ok_and(|after| after.word(&self.console.result).is_none())
        };
        let Some((call, after)) = ruling.any_move(game, goes_on)? else {
            return Ok((longer, None));
        };
        longer.calls.push(call);
        longer.states.push(after.state);
        Ok((longer, ruling.refused_move(game)?))
    }

    /// Plays draws until one has been played to its end, and wins until each player has been seen
    /// to win in two directions.
    fn results(
        &mut self,
        dialect: &Dialect,
        refusals: &Refusals,
    ) -> Result<(Vec<Record<'a>>, Players, Results), Stop> {
        let (Examples { wins, draws, .. }, Fit { setup, openings, .. }) = (self.examples, self.fit);
        let others = Vec::from_iter(self.fit.texts().chain(refusals.texts()));
        let (console, mut records) = (self.console, Vec::new());
        for example in draws {
            if records.push_mut(Record::of(example, self.program, dialect, setup)?).last.is_some() {
                break;
            }
        }
        let mut round = 0;
        loop {
            for example in wins.iter().filter_map(|of_seat| of_seat.get(round)) {
                records.push(Record::of(example, self.program, dialect, setup)?);
            }
            round += 1;
            let (players, usual) =
                (Players::learn(&records, console), Usual::of(&records, &others, openings));
            let endings = usual.endings(&records, &players, console);
            let (won, draws) = endings.iter().partition(|ending| ending.winner.is_some());
            let seen = Endings { usual: &usual, players: &players, wins: won, draws };
            let is_last = wins.iter().all(|of_seat| of_seat.len() <= round);
            if is_last || (0..players.count).all(|player| seen.directions_of(player) > 1) {
                let results = Results::learn(&seen);
                if is_last || !results.varies {
                    return Ok((records, players, results));
                }
            }
        }
    }
}

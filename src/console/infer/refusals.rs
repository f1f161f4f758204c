//! Learns what a program says to bad input, which of it is a command, and whether it then waits for
//! Enter or for the last line of the move. It judges nothing: that is for the scenarios.

use super::hints::{AGAIN, PAUSE};
use super::phrases::{self, any_of, is_word, words};
use super::program::Program;
use super::table::{Said, Table};
use crate::console::dialect::Dialect;
use crate::console::examples::Example;
use crate::console::spelling::Speller;
use crate::model::console::{Aim, Axis};
use crate::model::{Call, Console, Stop};

/// Numbers by which programs are often told to quit, besides those next to the board.
const QUIT_NUMBERS: [i64; 5] = [-1, 0, 9, 10, 99];

const UNCLEAR: &str = "after a refusal, the program either drops a move or waits for Enter";

#[derive(Default)]
pub(super) struct Refusals {
    /// The replies that refused something.
    pub said: Vec<Said>,
    pub quit: Option<String>,
    /// The other words that are commands, such as one that takes a move back.
    pub avoid: Vec<String>,
    /// The refusals after which only the last line of a move was asked again, in new words.
    retries: Vec<Said>,
    /// The reply to a move that could be refused only as a whole.
    of_whole_move: Option<String>,
    /// Those that end with a wait for Enter, and are not among `said`.
    pub pauses: Vec<Said>,
    pub doubts: Vec<String>,
}

impl Refusals {
    /// Takes in a refusal after which the next move was lost. To ask for a move and drop it is a
    /// fault, which the scenarios will show. To wait for Enter is none.
    fn add_dropped(&mut self, said: Said, opening: &Said) {
        let (question, usual) = (said.last_line().trim(), words(opening.last_line()));
        let shared = usual.iter().filter(|word| words(question).contains(word)).count();
        let is_as_usual = 2 * shared > usual.len();
        let may_ask =
            AGAIN.are_in(question) || question.is_empty() || question.ends_with([':', '?', '>']);
        if !is_as_usual && (PAUSE.are_in(question) || !may_ask) {
            return self.pauses.push(said);
        }
        self.doubts.extend((!is_as_usual).then(|| UNCLEAR.into()));
        self.said.push(said);
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.said.iter().chain(&self.pauses).chain(&self.retries).map(|said| &*said.text)
    }

    /// The pattern for `retry`, which matches none of the `usual` replies.
    pub fn retry(&mut self, usual: &[&str]) -> Option<String> {
        let others = Vec::from_iter(usual.iter().copied().chain(self.of_whole_move.as_deref()));
        let mut found = Vec::new();
        for said in &self.retries {
            let all = phrases::common(&[said.prose().collect()], &others).into_iter();
            found.push(all.filter(is_fixed).max_by_key(|phrase| phrase.len()));
        }
        let Some(found) = found.into_iter().collect::<Option<Vec<_>>>() else {
            self.doubts.push("after a refusal, it is unclear which line is asked again".into());
            return None;
        };
        (!found.is_empty()).then(|| any_of(found))
    }

    /// The pattern for `error`: for the refusals that wait for Enter if any does, and else for all.
    /// It matches none of the `usual` replies.
    pub fn pattern(&mut self, usual: &[&str]) -> Option<String> {
        let (mut others, mut found) = (usual.to_vec(), Vec::new());
        let groups: Vec<Vec<&str>> = if self.pauses.is_empty() {
            self.said.iter().map(|said| said.prose().collect()).collect()
        } else {
            others.extend(self.said.iter().map(|said| &*said.text));
            self.pauses.iter().map(|said| said.prose().rev().collect()).collect()
        };
        for lines in groups {
            let all = phrases::common(&[lines], &others).into_iter().filter(is_fixed);
            let is_short = |phrase: &&str| {
                phrases::tokens(phrase).len().abs_diff(if self.pauses.is_empty() { 2 } else { 1 })
            };
            match all.min_by_key(|phrase| (!PAUSE.are_in(phrase), is_short(phrase))) {
                Some(phrase) => found.push(phrase),
                None => self.doubts.extend((!self.pauses.is_empty()).then(|| UNCLEAR.into())),
            }
        }
        self.doubts.dedup();
        (!found.is_empty()).then(|| any_of(found))
    }
}

/// Whether a phrase has no label or number, which may differ from one refusal to the next.
fn is_fixed(phrase: &&str) -> bool {
    is_word(phrase) && words(phrase).iter().all(|it| is_word(it) && !Console::NAMES.contains(it))
}

/// Some bad input.
struct Slip {
    lines: Vec<String>,
    /// The word that fills each blank, and input of the same kind with another word.
    alike: Option<(String, Vec<String>)>,
    /// How many moves of the probe must come before it.
    after: usize,
}

enum Effect {
    Refused(Said),
    /// The next move was lost in a question that has no move for an answer.
    Paused(Said),
    /// The program ended with no sign of a fault.
    Left,
    /// It took pieces off the board.
    WentBack,
    Other,
}

pub(super) struct Trial<'a, 'p> {
    pub program: &'a mut Program<'p>,
    pub dialect: &'a Dialect,
    pub setup: &'a [String],
    pub aim: &'a Aim,
    pub probe: &'a Example,
    /// A move on the board that is refused before the last move of the probe.
    pub taken: Option<&'a Call>,
    pub wants_single_keys: bool,
}

impl<'a> Trial<'a, '_> {
    /// `opening` is all that the program has said before the first move.
    pub fn run(&mut self, opening: &Said) -> Result<Refusals, Stop> {
        let (mut found, mut game) = (Refusals::default(), None);
        let offered: Vec<String> = opening.prose().flat_map(offered_words).collect();
        let slips = self.slips(&offered)?;
        for slip in &slips {
            match self.try_out(&slip.lines, slip.after, &mut game)? {
                Effect::Refused(said) => {
                    if slip.alike.is_none() {
                        found.of_whole_move = Some(said.text.clone());
                    }
                    found.said.push(said);
                }
                Effect::Other => {}
                effect if self.is_special(slip, &offered, &mut game)? => {
                    let word = slip.alike.clone().map(|(word, _)| word);
                    match effect {
                        Effect::Left if found.quit.is_none() => found.quit = word,
                        _ => found.avoid.extend(word),
                    }
                }
                Effect::Paused(said) => found.add_dropped(said, opening),
                Effect::Left | Effect::WentBack => {}
            }
        }
        let templates = self.dialect.lines_of(&self.aim.op).unwrap_or_default();
        if matches!(templates, [_, .., last] if last.blanks().next().is_some()) {
            // A number and a letter, which programs refuse in different places.
            let others = Vec::from_iter(slips.iter().filter_map(|it| it.alike.as_ref()?.1.last()));
            for bad in others.first().into_iter().chain(others.last()) {
                found.retries.extend(self.try_last_line(bad, &mut game)?);
            }
        }
        Ok(found)
    }

    /// Whether the screen offers a word, and the program treats it unlike others of its kind.
    fn is_special(
        &mut self,
        slip: &Slip,
        offered: &[String],
        game: &mut Option<(Table<'a>, usize)>,
    ) -> Result<bool, Stop> {
        let Some((_, other)) = slip.alike.as_ref().filter(|(word, _)| offered.contains(word))
        else {
            return Ok(false);
        };
        Ok(matches!(self.try_out(other, 0, game)?, Effect::Refused(_) | Effect::Other))
    }

    fn slips(&self, offered: &[String]) -> Result<Vec<Slip>, Stop> {
        let (dialect, start) = (self.dialect, &self.probe.states[0]);
        let size = dialect.console.board_in(start).1;
        let templates = dialect.lines_of(&self.aim.op).unwrap_or_default();
        let typed = |word: &str| {
            Vec::from_iter(templates.iter().filter_map(|it| it.fill(|_| Some(word.into()))))
        };
        let slip = |word: String, other: String| Slip {
            lines: typed(&word),
            alike: Some((word, typed(&other))),
            after: 0,
        };
        let is_used =
            |axis: &Axis| templates.iter().flat_map(|it| it.blanks()).any(|it| it == axis.name());
        let count = Axis::ALL
            .iter()
            .filter(|axis| is_used(axis))
            .map(|axis| axis.len(size))
            .max()
            .unwrap_or(0);
        let (before, beyond) =
            (i64::from(dialect.base) - 1, i64::from(dialect.base) + count as i64);
        let is_offered =
            |it: &i64| (*it < before || *it > beyond) && offered.contains(&it.to_string());
        let numbers =
            [beyond, before].into_iter().chain(QUIT_NUMBERS.into_iter().filter(is_offered));
        let by_keys = self.wants_single_keys;
        let numbers = numbers.filter(|it| !by_keys || (0..10).contains(it));
        let further = |number: i64| {
            let step = if number > 0 { 1 } else { -1 };
            let mut all = (1..).map(|steps| (number + steps * step).to_string());
            all.find(|word| !offered.contains(word)).unwrap_or_default()
        };
        let mut all = Vec::from_iter(numbers.map(|it| slip(it.to_string(), further(it))));
        if let Some(call) = self.taken {
            let lines = Speller::default().lines(dialect, call, start)?;
            all.insert(0, Slip { lines, alike: None, after: self.probe.calls.len() - 1 });
        }
        all.push(slip("x".into(), "z".into()));
        all.sort_by_key(|slip| slip.after);
        Ok(all)
    }

    /// A game that has had at least one move, and at least `after`, and how many it has had. `game`
    /// is one that has stayed in order.
    fn resume(
        &mut self,
        after: usize,
        game: &mut Option<(Table<'a>, usize)>,
    ) -> Result<(Table<'a>, usize), Stop> {
        let probe = self.probe;
        let (mut table, made) = match game.take().filter(|(_, made)| *made < probe.calls.len()) {
            Some(game) => game,
            None => (Table::open(self.program, self.dialect, self.setup, &probe.states[0])?.0, 0),
        };
        let at = made.max(after).max(1);
        for at in made..at {
            table.play(probe, at)?;
        }
        Ok((table, at))
    }

    /// Types a move whose last line is bad. Gives the refusal if it is not the usual question for
    /// that line, and yet the good line alone then makes the move.
    fn try_last_line(
        &mut self,
        bad: &str,
        game: &mut Option<(Table<'a>, usize)>,
    ) -> Result<Option<Said>, Stop> {
        let (mut table, at) = self.resume(0, game)?;
        let states = [&self.probe.states[at], &self.probe.states[at + 1]];
        let mut lines = Speller::default().lines(self.dialect, &self.probe.calls[at], states[0])?;
        let (good, marks) = (Vec::from_iter(lines.pop()), table.board.marks());
        lines.push(bad.into());
        let said = table.enter(&lines, [states[0]; 2])?;
        if said.has_ended || table.board.marks() != marks {
            return Ok(None);
        }
        let is_usual =
            self.dialect.next.as_ref().map(|it| it.is_in(said.last_line())).transpose()?;
        let is_made = table.enter(&good, states)?.is_right;
        *game = is_made.then_some((table, at + 1));
        Ok((is_made && is_usual != Some(true)).then_some(said))
    }

    /// Types bad input, and then the next move of the probe.
    fn try_out(
        &mut self,
        lines: &[String],
        after: usize,
        game: &mut Option<(Table<'a>, usize)>,
    ) -> Result<Effect, Stop> {
        let (probe, (mut table, at)) = (self.probe, self.resume(after, game)?);
        let marks = table.board.marks();
        let said = table.enter(lines, [&probe.states[at]; 2])?;
        if said.has_ended || table.board.marks() != marks {
            return Ok(if said.has_ended && !said.has_crashed {
                Effect::Left
            } else if said.has_restarted {
                Effect::WentBack
            } else {
                Effect::Other
            });
        }
        let next = table.play(probe, at)?;
        let was_dropped = !next.has_ended && table.board.marks() == marks;
        *game = next.is_right.then_some((table, at + 1));
        Ok(if was_dropped { Effect::Paused(said) } else { Effect::Refused(said) })
    }
}

/// The numbers and single letters that a line offers, with any minus sign.
fn offered_words(line: &str) -> Vec<String> {
    let with_sign = |at: std::ops::Range<usize>| {
        let is_negative = line[..at.start]
            .strip_suffix('-')
            .is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
        line[at.start - usize::from(is_negative)..at.end].to_lowercase()
    };
    phrases::tokens(line).into_iter().map(with_sign).collect()
}

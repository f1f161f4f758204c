//! Games that test one function each, with as many different kinds of call as can be found.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Rule;
use super::features::{shape_of_answer, shape_of_arguments};
use super::writer::Writer;
use crate::model::{Call, Stop};

/// How many calls a game has, and how many for an operation with a time limit of its own.
const CALLS: usize = 40;
const SLOW_CALLS: usize = 12;
/// How many calls are answered for each that is taken.
const CHOICE: usize = 3;
/// How many are drawn for each that is answered, at most. Many may be unspecified or known.
const DRAWS: usize = 8;

/// The calls of one operation that have been tried.
#[derive(Default)]
pub(super) struct Samples {
    /// The calls after which they were tried.
    opening: Vec<Call>,
    tried: HashSet<Call>,
    /// Those that are in no game yet, by the shapes of their answer and of their arguments.
    groups: BTreeMap<(String, String), Group>,
    /// How many with each shape of answer are in a game.
    taken: HashMap<String, usize>,
}

#[derive(Default)]
struct Group {
    waiting: Vec<Call>,
    taken: usize,
}

impl Samples {
    /// A game of calls that no earlier game has, unless none is left.
    pub fn next_game(
        &mut self,
        rule: &Rule,
        writer: &mut Writer<'_>,
    ) -> Result<Option<Vec<Call>>, Stop> {
        let has_state = !writer.oracle.vocabulary.fields.is_empty();
        if !writer.open(has_state || self.opening.is_empty())? {
            return Ok(None);
        }
        if self.opening.first() != writer.probe.calls.first() {
            (self.tried, self.groups) = Default::default();
        }
        self.opening.clone_from(&writer.probe.calls);
        let length = if writer.is_slow(rule) { SLOW_CALLS } else { CALLS };
        self.add(length * CHOICE, rule, writer)?;
        let calls = Vec::from_iter(std::iter::from_fn(|| self.take_rarest()).take(length));
        Ok((!calls.is_empty()).then(|| [self.opening.clone(), calls].concat()))
    }

    fn add(&mut self, mut wanted: usize, rule: &Rule, writer: &mut Writer<'_>) -> Result<(), Stop> {
        let game = &writer.oracle.vocabulary;
        let may_refuse = rule.takes_any_exception || !rule.errors.is_empty();
        for _ in 0..wanted * DRAWS {
            let is_beyond = may_refuse && writer.choices.chance(5) == 0;
            let beyond = is_beyond.then(|| rule.draw_beyond(writer.choices)).flatten();
            let call = beyond.unwrap_or_else(|| rule.draw(writer.choices));
            if !self.tried.insert(call.clone()) {
                continue;
            }
            let Some(tried) = writer.attempt(rule, call)? else { continue };
            let mut answer = shape_of_answer(game.returns(&tried.call), &tried.answer);
            if !rule.covers(&tried.call) {
                answer += ", out of range";
            }
            let group = self.groups.entry((answer, shape_of_arguments(game, &tried.call)));
            group.or_default().waiting.push(tried.call);
            wanted -= 1;
            if wanted == 0 {
                break;
            }
        }
        Ok(())
    }

    /// A call with the kind of answer that has been taken least, and then the kind of arguments.
    fn take_rarest(&mut self) -> Option<Call> {
        let left = self.groups.iter_mut().filter(|(_, group)| !group.waiting.is_empty());
        let ((answer, _), group) =
            left.min_by_key(|((answer, _), group)| (self.taken.get(answer), group.taken))?;
        *self.taken.entry(answer.clone()).or_default() += 1;
        group.taken += 1;
        group.waiting.pop()
    }
}

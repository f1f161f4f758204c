//! Finds the numbers and the words that count for each argument.
//!
//! A value counts if a call with it did something, or had another answer than absurd values get.

use serde_json::Value;

use super::argument::{Argument, Values, between};
use super::names::{self, suggests};
use super::operation::{Operation, Outcome, Trial};
use super::play;
use super::probe::Probe;
use super::solution::Solution;
use super::types::distinct;
use crate::model::Stop;

const NONSENSE: &str = "nonsense";
/// The largest number in a solution that may be the end of a range.
const MAX_END: i64 = 1000;
const FOUND: &str = "the range that the solution takes";
const UNBOUNDED: &str = "the solution sets no bounds here, so write those of the handout";
/// The guess for a range whose ends are outside the board.
pub(super) const TURNED_DOWN: &str = "the solution turns down both ends by its result";

pub(super) fn find(
    ops: &mut [Operation<'_>],
    solution: &Solution,
    probe: &mut Probe,
) -> Result<(), Stop> {
    let numbers = solution.members().filter(|it| !it.is_helper).flat_map(|it| &it.numbers);
    let numbers = distinct(numbers.copied().filter(|it| *it <= MAX_END).chain([0, 12]));
    let far = 2 * numbers.iter().max().unwrap_or(&0) + 1;
    let attempt = |probe: &mut Probe, op: &Operation<'_>| {
        let mut parts = op.draw(&mut probe.choices);
        let at = probe.choices.chance(parts.len() * 4);
        let is_safe = !probe.fatal.contains(op.name);
        match op.parts().nth(at).filter(|_| is_safe).map(|it| &it.values) {
            Some(Values::Words(_)) => parts[at] = NONSENSE.into(),
            Some(Values::Range(..)) => {
                let near = numbers[probe.choices.chance(numbers.len())];
                let (low, high) =
                    [(far, far), (-2, 12), (near - 1, near + 1)][probe.choices.chance(3)];
                parts[at] = between(low, high, &mut probe.choices);
            }
            _ => {}
        }
        let is_open = |it: &Argument| matches!(it.values, Values::Range(..) | Values::Words(_));
        let may_hang = !is_safe && parts.iter().any(|it| it.as_i64().is_some_and(|it| it < 1));
        let is_needed = !may_hang && (!op.picks() || op.parts().any(is_open));
        is_needed.then(|| probe.call(op, parts)).transpose()
    };
    let mut games = Vec::new();
    while !play::are_enough(&games) {
        for op in ops.iter_mut() {
            change_parts(op, far, widen);
        }
        games.push(play::game(ops, probe, &attempt)?);
    }
    for op in ops.iter_mut() {
        change_parts(op, far, |part, seen| settle(part, seen, solution.main().is_dynamic));
    }
    let parts = ops.iter().flat_map(Operation::parts).filter(|it| it.guess == FOUND);
    let bounded = Vec::from_iter(parts.cloned());
    for part in ops.iter_mut().flat_map(Operation::parts_mut) {
        let is_unbounded = matches!(part.values, Values::Range(..)) && part.guess == UNBOUNDED;
        if let Some(like) = bounded.iter().find(|it| is_unbounded && it.name == part.name) {
            (part.values, part.guess) = (like.values.clone(), "as in another operation");
        }
    }
    Ok(())
}

/// What the calls so far say of one part of the arguments.
struct Seen {
    /// The values that count.
    counted: Vec<Value>,
    /// Those that only ever got the `false` or the text that an absurd value gets.
    turned_down: Vec<Value>,
    is_unbounded: bool,
    answers_nonsense: bool,
    refuses_nonsense: bool,
}

fn change_parts(op: &mut Operation<'_>, far: i64, change: impl Fn(&mut Argument, &Seen)) {
    let seen = Vec::from_iter(op.parts().enumerate().map(|(at, part)| {
        matches!(part.values, Values::Range(..) | Values::Words(_))
            .then(|| seen(&op.trials, at, far))
    }));
    for (part, seen) in op.parts_mut().zip(seen) {
        if let Some(seen) = seen {
            change(part, &seen);
        }
    }
}

fn seen(trials: &[Trial], at: usize, far: i64) -> Seen {
    let is_absurd = |value: &Value| *value == far || *value == NONSENSE;
    let absurd = || trials.iter().filter(|it| is_absurd(&it.parts[at]));
    let acts = |it: &Trial| it.changed_game || !it.changed_args.is_empty();
    let (ever_acts, idle) = (trials.iter().any(acts), distinct(absurd().filter_map(Trial::answer)));
    // A function may hand back the position that it was given, to say that nothing happened.
    let is_idle = |it: &Trial, answer: &Value| {
        idle.len() < 3 && idle.contains(&answer) || answer.is_array() && it.parts.contains(answer)
    };
    let counts = |it: &Trial| {
        if ever_acts { acts(it) } else { it.answer().is_some_and(|answer| !is_idle(it, answer)) }
    };
    let values = |is_wanted: &dyn Fn(&Trial) -> bool| {
        distinct(trials.iter().filter(|it| is_wanted(it)).map(|it| &it.parts[at]))
            .into_iter()
            .cloned()
    };
    let counted = Vec::from_iter(values(&counts));
    let says_no = |it: &Trial| {
        it.answer().is_some_and(|it| (*it == false || it.is_string()) && idle.contains(&it))
    };
    let failed = Vec::from_iter(values(&|it| matches!(it.outcome, Outcome::Failed(_))));
    Seen {
        is_unbounded: counted.is_empty() || counted.iter().any(is_absurd),
        turned_down: values(&says_no)
            .filter(|it| !counted.contains(it) && !failed.contains(it))
            .collect(),
        answers_nonsense: !idle.is_empty(),
        refuses_nonsense: absurd()
            .all(|it| matches!(it.outcome, Outcome::Refused | Outcome::Said(_))),
        counted,
    }
}

fn ends(seen: &Seen) -> Option<(i64, i64)> {
    let numbers = || seen.counted.iter().filter_map(Value::as_i64);
    numbers().min().zip(numbers().max()).filter(|(_, high)| !seen.is_unbounded && *high >= 0)
}

/// Makes a range a little wider than what has counted, for the next game.
fn widen(part: &mut Argument, seen: &Seen) {
    if let Values::Range(..) = part.values {
        part.values = match ends(seen) {
            Some((..0, high)) => Values::Range(-high - 2, high + 1),
            Some((low, high)) => Values::Range(low - 1, high + 2),
            None => Values::Range(0, 7),
        };
    }
}

fn settle(part: &mut Argument, seen: &Seen, is_dynamic: bool) {
    (part.values, part.guess) = match (&part.values, ends(seen)) {
        (Values::Words(all), _) if seen.is_unbounded || seen.answers_nonsense => {
            (Values::OneOf(all.clone()), "words from the solution, which takes any")
        }
        (Values::Words(all), _) => {
            let counted = all.iter().filter(|it| seen.counted.contains(it)).cloned();
            let is_refused = seen.refuses_nonsense
                && all.iter().any(|it| it.as_str().is_some_and(|it| it.len() > 1));
            let all = counted.chain(is_refused.then(|| NONSENSE.into())).collect();
            (Values::OneOf(all), "the words that the solution took, and any that it refused")
        }
        (_, None) if suggests(&part.name, names::PLAYER) => (Values::Range(1, 2), UNBOUNDED),
        (_, None) => (Values::Range(1, 8), UNBOUNDED),
        // A negative index may count from the end of a list, which no handout asks for.
        (_, Some((low @ ..0, high))) if low + high != 0 || high > 2 && is_dynamic => {
            let low = i64::from(low + high > 0 || -low > high + 1).min(high);
            (Values::Range(low, high), "the solution took these, and negative numbers by accident")
        }
        (_, Some((low, high))) => {
            let step = |beyond: i64| i64::from(seen.turned_down.contains(&beyond.into()));
            match (step(low - 1), step(high + 1)) {
                (1, 1) => (Values::Range(low - 1, high + 1), TURNED_DOWN),
                _ => (Values::Range(low, high), FOUND),
            }
        }
    };
}

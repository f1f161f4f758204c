//! Finds boards that make sense, for functions that take one.

use std::collections::HashSet;
use std::rc::Rc;

use serde_json::Value;

use super::argument::{Argument, Positions, Values};
use super::candidates::marks;
use super::names::{self, suggests};
use super::operation::Operation;
use super::probe::Probe;
use super::solution::Solution;
use super::types;
use crate::languages::outline::{Hint, Member, Role};
use crate::model::Stop;

/// How many games are played for their positions, and how many calls each may take.
const GAMES: usize = 40;
const CALLS: usize = 150;
/// About how many characters of a game file the positions may fill.
const ROOM: usize = 6000;

/// The positions that helpers list, or else the first positions that functions give.
pub(super) fn first(solution: &Solution, probe: &mut Probe) -> Result<Vec<Rc<Positions>>, Stop> {
    let is_source = |it: &&Member| {
        let is_plain = solution.reach(it).iter().all(|it| !it.reads_input);
        let is_open = it.is_helper || it.is_public && !it.uses_chance;
        let needs_nothing = it.parameters.iter().all(|it| it.has_default);
        it.role == Role::Function
            && it.returns != Hint::Null
            && needs_nothing
            && is_open
            && is_plain
    };
    let mut sources = Vec::from_iter(solution.main().members.iter().filter(is_source));
    sources.sort_by_key(|it| !it.is_helper);
    let mut found = Vec::<Rc<Positions>>::new();
    for Member { name, is_helper, .. } in sources {
        let Some(value) = probe.ask(name, Vec::new())? else { continue };
        let all = if *is_helper { types::items(&value).cloned() } else { Some(vec![value]) };
        let all = all.unwrap_or_default();
        let is_plain = !types::spell(&types::of_all(&all)).contains("object");
        let is_known =
            |value| found.iter().any(|it| types::fits(&types::of_all(&it.all[..1]), value));
        if !is_plain || all.first().is_none_or(|it| types::items(it).is_none() || is_known(it)) {
            continue;
        }
        let guess = if *is_helper {
            format!("`{name}` gives the values to try")
        } else {
            format!("positions that random games reached from `{name}`")
        };
        let own = if found.is_empty() {
            "position".into()
        } else {
            format!("position{}", found.len() + 1)
        };
        let helper = is_helper.then(|| name.clone());
        found.push(Positions { name: own, all, helper, guess }.into());
    }
    Ok(found)
}

/// Where among an operation's parts it takes these positions.
pub(super) fn place_of(positions: &Rc<Positions>, op: &Operation<'_>) -> Option<usize> {
    let is_it =
        |it: &Argument| matches!(&it.values, Values::Positions(own) if Rc::ptr_eq(own, positions));
    op.parts().position(is_it)
}

/// Gives the operations that take a first position all those that can be reached from it.
pub(super) fn grow(
    start: &Rc<Positions>,
    ops: &mut [Operation<'_>],
    solution: &Solution,
    probe: &mut Probe,
) -> Result<(), Stop> {
    let mut all = reachable(start, ops, probe)?;
    let values = if all.len() > 1 {
        let size: usize = all.iter().map(|it| it.to_string().matches(',').count() + 8).sum();
        all = all.into_iter().step_by(size.div_ceil(ROOM)).collect();
        let (name, guess) = (start.name.clone(), start.guess.clone());
        Values::Positions(Positions { name, all, helper: None, guess }.into())
    } else if let Some(values) = made_up_like(&start.all[0], solution) {
        values
    } else {
        return Ok(());
    };
    for op in ops {
        while let Some(part) = place_of(start, op).and_then(|at| op.parts_mut().nth(at)) {
            part.values = values.clone();
            if !matches!(values, Values::Positions(_)) {
                part.guess = "random cells, since no function returns the next position";
            }
        }
    }
    Ok(())
}

/// Plays random games with the functions that take a position and return the next.
fn reachable(
    start: &Rc<Positions>,
    ops: &[Operation<'_>],
    probe: &mut Probe,
) -> Result<Vec<Value>, Stop> {
    let first = &start.all[0];
    let is_next = |value: &Value| types::is_like(value, first);
    let taking =
        || ops.iter().filter(|op| !op.picks()).filter_map(|op| Some((op, place_of(start, op)?)));
    let moves =
        Vec::from_iter(taking().filter(|(op, _)| op.args.len() > 1 && op.answers().any(is_next)));
    let (mut all, mut seen) = (vec![first.clone()], HashSet::from([first.clone()]));
    for _ in 0..GAMES.min(GAMES * moves.len()) {
        let (mut position, mut made) = (first.clone(), 0);
        for _ in 0..CALLS {
            let (op, at) = moves[probe.choices.chance(moves.len())];
            let parts = parts_at(op, at, &position, made, probe);
            let trial = probe.call(op, parts)?;
            let Some(next) = trial.answer().filter(|it| is_next(it) && **it != position) else {
                continue;
            };
            position = next.clone();
            all.extend(seen.insert(next.clone()).then(|| next.clone()));
            let mut is_over = false;
            for (op, at) in taking().filter(|(op, _)| suggests(op.name, names::END)) {
                let parts = parts_at(op, at, &position, made, probe);
                let says_no = |it: &Value| it.is_null() || *it == false || *it == 0 || *it == "";
                is_over |= probe.call(op, parts)?.answer().is_some_and(|it| !says_no(it));
            }
            made += 1;
            if is_over {
                break;
            }
        }
    }
    Ok(all)
}

/// Random arguments for a position after so many moves, in which two players take turns.
fn parts_at(
    op: &Operation<'_>,
    at: usize,
    position: &Value,
    made: usize,
    probe: &mut Probe,
) -> Vec<Value> {
    let mut parts = op.draw(&mut probe.choices);
    for (value, part) in
        parts.iter_mut().zip(op.parts()).filter(|it| suggests(&it.1.name, names::PLAYER))
    {
        match &part.values {
            Values::OneOf(all) if !all.is_empty() => *value = all[made % all.len()].clone(),
            &Values::Range(low, high) => *value = (low + made as i64 % (high - low + 1)).into(),
            _ => {}
        }
    }
    parts[at] = position.clone();
    parts
}

/// Random boards of the size of an empty one.
fn made_up_like(first: &Value, solution: &Solution) -> Option<Values> {
    let own = types::cells([first])?;
    let [empty] = own[..] else { return None };
    let cells = if empty.is_i64() { vec![1.into(), 2.into()] } else { marks(solution) };
    let size = (first.as_array()?.len(), first[0].as_array()?.len());
    let cells = if cells.is_empty() { vec!["X".into(), "O".into()] } else { cells };
    Some(Values::Grid { cells, empty: empty.clone(), size })
}

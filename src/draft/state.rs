//! Chooses the state fields among the public calls that change nothing.

use std::cmp::Reverse;

use heck::ToSnakeCase;
use serde_json::Value;

use super::argument::{Argument, Values};
use super::names::{self, suggests};
use super::operation::{Operation, Outcome, Trial, idle_tries, moves};
use super::play::Game;
use super::probe::Probe;
use super::ranges::TURNED_DOWN;
use super::solution::{Solution, public_calls};
use super::types::{self, distinct};
use crate::languages::outline::{Hint, Role};
use crate::model::Stop;

/// The most moves of a game after which the fields are read, and the most calls for one field.
const MOVES: usize = 12;
const MAX_CALLS: usize = 144;
/// The most calls that reading one field may cost while a legal move is looked for.
const MAX_CALLS_A_MOVE: usize = 8000;

pub(super) struct Field {
    pub name: String,
    /// Its keys in a game file.
    pub keys: String,
    /// The call that reads it, with each list of arguments.
    call: String,
    args: Vec<Vec<Value>>,
    /// The operation that prints it, by its index.
    printer: Option<usize>,
}

/// The fields that tell positions apart. There are none unless they show nearly every move.
pub(super) fn fields(
    games: &[Game],
    ops: &[Operation<'_>],
    solution: &Solution,
    probe: &mut Probe,
) -> Result<Vec<Field>, Stop> {
    let fields = ops.iter().enumerate().flat_map(|(at, op)| candidates(at, op, solution));
    let tries = moves(ops).into_iter().map(idle_tries).max().unwrap_or(1);
    let most = (MAX_CALLS_A_MOVE / tries).clamp(1, MAX_CALLS);
    let fields = Vec::from_iter(fields.filter(|it| it.args.len() <= most));
    // For each game, and each position in it, the value of each field.
    let mut read = Vec::new();
    let mut games = Vec::from_iter(games);
    games.sort_by_key(|game| Reverse(moves_of(game, ops).len().min(MOVES)));
    for game in games.into_iter().take(3) {
        probe.opening.clone_from(&game.opening);
        probe.open()?;
        let mut positions = vec![values(&fields, ops, probe)?];
        for (op, trial) in moves_of(game, ops).into_iter().take(MOVES) {
            probe.call(op, trial.parts.clone())?;
            positions.push(values(&fields, ops, probe)?);
        }
        read.push(positions);
    }
    let is_telling = |&at: &usize| {
        let is_steady = read.iter().flatten().all(|position| position[at].is_some());
        is_steady && read.iter().any(|game| distinct(game.iter().map(|it| &it[at])).len() > 2)
    };
    let telling = Vec::from_iter((0..fields.len()).filter(is_telling));
    let steps = || read.iter().flat_map(|game| game.windows(2));
    let shown = steps().filter(|step| telling.iter().any(|&at| step[0][at] != step[1][at])).count();
    let is_enough = shown * 10 >= steps().count() * 9;
    let mut kept = Vec::<Field>::new();
    for (at, field) in fields.into_iter().enumerate() {
        if is_enough && telling.contains(&at) && kept.iter().all(|it| it.name != field.name) {
            kept.push(field);
        }
    }
    Ok(kept)
}

/// The moves that changed a game. Where no field shows that, they are those that were accepted.
fn moves_of<'o, 'a>(game: &Game, ops: &'o [Operation<'a>]) -> Vec<(&'o Operation<'a>, &'o Trial)> {
    let calls = game.calls.iter().map(|&(at, trial)| (&ops[at], &ops[at].trials[trial]));
    let made = calls.filter(|(op, trial)| {
        let is_hidden = || op.trials.iter().all(|it| !it.changed_game);
        let is_accepted = trial.answer().is_some_and(|it| *it != false);
        op.is_move() && (trial.changed_game || is_accepted && is_hidden())
    });
    made.collect()
}

fn values(
    fields: &[Field],
    ops: &[Operation<'_>],
    probe: &mut Probe,
) -> Result<Vec<Option<Value>>, Stop> {
    let read = |field: &Field| match field.printer {
        Some(at) => Ok(Some(probe.call(&ops[at], Vec::new())?.printed.into())),
        None => field.args.iter().map(|args| probe.ask(&field.call, args.clone())).collect(),
    };
    fields.iter().map(read).collect()
}

/// The numbers of a range that are on the board.
fn numbers(arg: &Argument) -> Option<(i64, i64)> {
    let Values::Range(low, high) = arg.values else { return None };
    let margin = i64::from(arg.guess == TURNED_DOWN);
    Some((low + margin, high - margin))
}

fn candidates(at: usize, op: &Operation<'_>, solution: &Solution) -> Vec<Field> {
    let is_getter =
        !op.changes_game && !op.picks() && op.held_back.is_none() && op.only_when.is_none();
    if !is_getter || !op.trials.iter().all(|it| matches!(it.outcome, Outcome::Answered(_))) {
        return Vec::new();
    }
    let (mut of, mut member) = (op.result(solution), String::new());
    // An object stands in a field as the first plain thing that it tells.
    if let Hint::Class(_) = of.core() {
        let Hint::Class(class) = op.member.returns.core() else { return Vec::new() };
        let mut calls = solution.class(class).into_iter().flat_map(public_calls);
        let Some(getter) = calls.find(|it| {
            let is_plain = matches!(it.returns, Hint::Int | Hint::Char | Hint::Text);
            is_plain && it.role == Role::Method && it.parameters.is_empty()
        }) else {
            return Vec::new();
        };
        (of, member) =
            (types::join(getter.returns.clone(), Hint::Null), format!(".{}", getter.name));
    }
    let own = op.name.to_snake_case();
    let own = own.strip_prefix("get_").filter(|it| names::is_fit(it)).unwrap_or(&own);
    let field = |name: &str, of: &str, written: &str, more: &str, args| Field {
        name: name.into(),
        keys: format!("{of}, call: \"{}({written}){member}\"{more}", op.name),
        call: format!("{}{member}", op.name),
        args,
        printer: None,
    };
    let plain = format!("type: {}", types::spell(&of));
    let is_cell = matches!(of.core(), Hint::Int | Hint::Char | Hint::Text | Hint::Words(_));
    let is_tidy =
        op.answers().filter_map(Value::as_str).all(|it| !it.trim().contains(char::is_whitespace));
    let grid = if *of.core() == Hint::Int { "grid: int" } else { "type: grid" };
    match &op.args[..] {
        [] if op.trials.iter().all(|it| !it.printed.is_empty()) => {
            let keys = format!("prints: {}", op.name);
            vec![Field { keys, printer: Some(at), ..field("printed", "", "", "", Vec::new()) }]
        }
        [] if suggests(op.name, names::UNORDERED) || plain.contains("object") => Vec::new(),
        [] if let Some(grid) = op.grid() => {
            vec![field(own, &format!("type: {grid}"), "", "", vec![Vec::new()])]
        }
        [] => vec![field(own, &plain, "", "", vec![Vec::new()])],
        [Argument { values: Values::OneOf(all), class: None, .. }]
            if all.len() <= 4 && of == Hint::Int =>
        {
            let words = all.iter().filter_map(Value::as_str).filter(|it| names::is_fit(it));
            let name = |word: &str| format!("{own}_{}", word.to_snake_case());
            words
                .map(|it| field(&name(it), &plain, &format!("'{it}'"), "", vec![vec![it.into()]]))
                .collect()
        }
        [only] if let Some((low, high)) = numbers(only).filter(|_| is_cell) => {
            let (of, more) =
                (format!("list: {}", types::spell(&of)), format!(", index: {low}..{high}"));
            vec![field(own, &of, "index", &more, (low..=high).map(|it| vec![it.into()]).collect())]
        }
        [first, second]
            if let Some(ends) =
                numbers(first).zip(numbers(second)).filter(|_| is_cell && is_tidy) =>
        {
            let is_turned = suggests(&first.name, names::COLUMN);
            let (rows, cols) = if is_turned { (ends.1, ends.0) } else { ends };
            let more = format!(", rows: {}..{}, cols: {}..{}", rows.0, rows.1, cols.0, cols.1);
            let line =
                |one: i64| (ends.1.0..=ends.1.1).map(move |other| vec![one.into(), other.into()]);
            let args = (ends.0.0..=ends.0.1).flat_map(line).take(MAX_CALLS + 1).collect();
            vec![field("board", grid, if is_turned { "col, row" } else { "row, col" }, &more, args)]
        }
        _ => Vec::new(),
    }
}

//! Turns calls into the lines that a dialect types, and a printed list back into pieces.

use serde_json::Value;

use super::board::BoardReader;
use super::dialect::Dialect;
use super::emulator::Page;
use crate::model::console::{Effect, Fillings, Spelling};
use crate::model::{Call, Console, Grid, State, Stop};

/// More items than this are no list of pieces.
const MAX_ITEMS: usize = 64;

/// The reason why a call cannot be made in a dialect. `what` completes "the dialect has ...".
pub(super) fn lacks(what: &str) -> Stop {
    Stop::Inexpressible(format!("the dialect has {what}"))
}

fn unused(state: &State) -> Vec<&str> {
    let pieces = state.get(Console::UNUSED).and_then(Value::as_array);
    pieces.into_iter().flatten().filter_map(Value::as_str).collect()
}

/// What is typed for one value of a blank. `None` for a piece that has no place in the list.
fn word(dialect: &Dialect, blank: &str, value: &str, state: &State) -> Option<String> {
    if let Some((.., word)) = dialect.words.iter().find(|it| it.0 == blank && it.1 == value) {
        return Some(word.clone());
    }
    let base = i64::from(dialect.base);
    match dialect.console.blank(blank)?.spelling {
        Spelling::AsItIs => Some(value.into()),
        Spelling::Counted => {
            let number = value.parse::<i32>().ok().filter(|number| number.to_string() == value);
            Some(number.map_or(value.into(), |number| (i64::from(number) - 1 + base).to_string()))
        }
        Spelling::Ranked => {
            let mut unused = unused(state);
            unused.sort_by_key(|piece| dialect.order.iter().position(|other| other == piece));
            Some((unused.iter().position(|piece| *piece == value)? as i64 + base).to_string())
        }
    }
}

/// One line of `setup`. Each blank is the first player's the first time, and then the second's.
pub(super) fn set_up_line(
    dialect: &Dialect,
    at: usize,
    names: &[String],
    choice: Option<&str>,
) -> String {
    let earlier = dialect.setup[..at].iter().flat_map(|line| line.blanks());
    let mut used: Vec<String> = earlier.map(String::from).collect();
    let filling = |blank: &str| {
        let player = used.iter().filter(|name| *name == blank).count();
        used.push(blank.into());
        let Some(choices) = dialect.console.blank(blank) else { return names.get(player).cloned() };
        let value = choice.or(choices.values.get(player).map(String::as_str))?;
        word(dialect, blank, value, &State::new())
    };
    dialect.setup[at].fill(filling).unwrap_or_default()
}

/// Fills in the lines of calls. It remembers each blank, for a program that wants the piece last.
#[derive(Default)]
pub(super) struct Speller(Fillings);

impl Speller {
    /// The lines for a call. `state` is the game before it, as the rules have it.
    pub fn lines(
        &mut self,
        dialect: &Dialect,
        call: &Call,
        state: &State,
    ) -> Result<Vec<String>, Stop> {
        let op = &call.op;
        let templates = dialect.lines_of(op).ok_or_else(|| lacks(&format!("no `{op}`")))?;
        let Some(fillings) = (dialect.console.fill)(call) else {
            let nonsense = call.args.iter().filter_map(Value::as_str).map(String::from);
            return Ok(nonsense.take(templates.len().min(1)).collect());
        };
        for (blank, value) in fillings {
            self.0.retain(|(other, _)| *other != blank);
            self.0.extend(word(dialect, blank, &value, state).map(|word| (blank, word)));
        }
        let filling = |blank: &str| self.0.iter().find(|it| it.0 == blank).map(|it| it.1.clone());
        let lines = templates.iter().map(|line| line.fill(filling));
        lines.collect::<Option<_>>().ok_or_else(|| lacks(&format!("no way to type `{call}`")))
    }
}

/// The pieces that a reply lists as unused. `None` if it has no list.
///
/// An item is known by what is typed for it, or by its look on the board. Pieces that are listed
/// by a look that has not been on the board yet can only be counted.
pub(super) fn listed(
    dialect: &Dialect,
    reply: &Page,
    board: &BoardReader,
    state: &State,
) -> Result<Option<Vec<String>>, Stop> {
    let console = &dialect.console;
    let ranked = console.blanks.iter().find(|it| it.spelling == Spelling::Ranked);
    let (Some(listing), Some(hands), Some(ranked)) =
        (&dialect.unused, console.with_effect(Effect::Hands), ranked)
    else {
        return Ok(None);
    };
    let list = match &listing.list {
        Some(list) => list.parts(&reply.text)?.pop(),
        None => Some(0..reply.text.len()),
    };
    let Some(list) = list else { return Ok(None) };
    let (op, pieces) = (hands.op, &ranked.values);
    let spelled = |piece: &String| {
        let call = Call::new(op, [piece.as_str().into()]);
        Speller::default().lines(dialect, &call, state).unwrap_or_default().join(" ")
    };
    let spellings: Vec<String> = pieces.iter().map(spelled).collect();
    let (mut known, mut strangers) = (Vec::new(), 0);
    for part in listing.item.parts_within(&reply.text, list)?.into_iter().take(MAX_ITEMS) {
        let item = reply.text[part.clone()].trim();
        let named = spellings.iter().position(|typed| typed == item).map(|at| &*pieces[at]);
        match named.or_else(|| board.symbol_drawn(item, &reply.styles_in(part))) {
            Some(piece) => known.push(piece),
            None => strangers += 1,
        }
    }
    let mut others = unused(state);
    others.retain(|piece| !known.contains(piece));
    known.extend(if others.len() == strangers { others } else { vec![Grid::ANYTHING; strangers] });
    Ok((!known.is_empty() || unused(state).is_empty())
        .then(|| known.into_iter().map(String::from).collect()))
}

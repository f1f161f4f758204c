//! Turns calls into the lines that a dialect types, and a printed list back into pieces.

use serde_json::Value;

use super::board::BoardReader;
use super::dialect::{Dialect, Template};
use super::emulator::Page;
use crate::model::console::{Blank, Effect, Fillings, Lines, Size, Spelling};
use crate::model::{Call, Console, Grid, NEW, State, Stop};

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

fn is_of(blank: &Blank, value: &str) -> bool {
    blank.values.iter().any(|known| known == value)
}

/// What is typed for one value of a blank. `None` for a piece that has no place in the list.
fn word(dialect: &Dialect, blank: &str, value: &str, state: &State) -> Option<String> {
    if let Some((.., word)) = dialect.words.iter().find(|it| it.0 == blank && it.1 == value) {
        return Some(word.clone());
    }
    let base = i64::from(dialect.base);
    let blank = dialect.console.blank(blank)?;
    match blank.spelling {
        Spelling::AsItIs => Some(value.into()),
        Spelling::Counted => {
            let number = value.parse::<i32>().ok().filter(|number| number.to_string() == value);
            Some(number.map_or(value.into(), |number| (i64::from(number) - 1 + base).to_string()))
        }
        Spelling::Ranked => {
            let mut unused = unused(state);
            unused.sort_by_key(|piece| dialect.order.iter().position(|other| other == piece));
            let after_the_last = (!is_of(blank, value)).then_some(unused.len());
            let at = unused.iter().position(|piece| *piece == value).or(after_the_last)?;
            Some((at as i64 + base).to_string())
        }
    }
}

/// One of the lines that open a game. A player's blank is the first player's the first time, and
/// then the next one's.
pub(super) fn opening_line(
    dialect: &Dialect,
    (lines, at): (&[Template], usize),
    (opening, names): (&Call, &[String]),
    choice: Option<&str>,
) -> String {
    let mut used: Vec<String> =
        lines[..at].iter().flat_map(Template::blanks).map(String::from).collect();
    let given = (dialect.console.fill)(opening, Size::default()).unwrap_or_default();
    let filling = |blank: &str| {
        let player = used.iter().filter(|name| *name == blank).count();
        used.push(blank.into());
        let value = match dialect.console.blank(blank) {
            None => return names.get(player).cloned(),
            Some(of_new) if of_new.op == NEW => &given.iter().find(|it| it.0 == blank)?.1,
            Some(chosen) => choice.or(chosen.values.get(player).map(String::as_str))?,
        };
        word(dialect, blank, value, &State::new())
    };
    lines[at].fill(filling).unwrap_or_default()
}

/// Fills in the lines of calls. It remembers each blank, for a program that wants the piece last.
#[derive(Clone, Default)]
pub(super) struct Speller {
    filled: Fillings,
    /// The program acts on each key, so it would take the `1` of `10` for a move.
    pub wants_single_keys: bool,
}

impl Speller {
    /// The lines for a call. `state` is the game before it, as the rules have it.
    pub fn lines(
        &mut self,
        dialect: &Dialect,
        call: &Call,
        state: &State,
    ) -> Result<Vec<String>, Stop> {
        let console = &dialect.console;
        let op = match console.typed(&call.op).map(|typed| &typed.lines) {
            Some(Lines::Of(other)) => other,
            _ => &call.op,
        };
        let templates = dialect.lines_of(op).ok_or_else(|| lacks(&format!("no `{op}`")))?;
        let Some(fillings) = (console.fill)(call, console.board_in(state).1) else {
            let nonsense = call.args.iter().filter_map(Value::as_str).map(String::from);
            return Ok(nonsense.take(templates.len().min(1)).collect());
        };
        self.fill(dialect, templates, fillings, state)
            .ok_or_else(|| lacks(&format!("no way to type `{call}`")))
    }

    pub fn fill(
        &mut self,
        dialect: &Dialect,
        templates: &[Template],
        fillings: Fillings,
        state: &State,
    ) -> Option<Vec<String>> {
        for (name, value) in fillings {
            let blank = dialect.console.blank(&name)?;
            let typed = word(dialect, &name, &value, state).map(|typed| {
                if is_of(blank, &value) { typed } else { self.harmless(dialect, blank, typed) }
            });
            self.filled.retain(|(other, _)| *other != name);
            self.filled.extend(typed.map(|typed| (name, typed)));
        }
        let filling = |blank: &str| Some(self.filled.iter().find(|it| it.0 == blank)?.1.clone());
        templates.iter().map(|line| line.fill(filling)).collect()
    }

    /// Bad input that can only be refused: this word, or else the nearest of its kind that is
    /// neither one of the program's commands nor a good one.
    fn harmless(&self, dialect: &Dialect, blank: &Blank, typed: String) -> String {
        let quit = dialect.lines_of(Console::QUIT).and_then(<[_]>::first);
        let quit = quit.and_then(|line| line.fill(|_| None)).unwrap_or_default();
        let good =
            blank.values.iter().filter_map(|it| word(dialect, &blank.name, it, &State::new()));
        let taken = Vec::from_iter(good.chain([quit]).chain(dialect.avoid.iter().cloned()));
        let is_fit = |typed: &String| {
            !taken.iter().any(|word| word.eq_ignore_ascii_case(typed))
                && (!self.wants_single_keys || typed.chars().count() == 1)
        };
        let number = typed.parse::<i32>().ok().map(i64::from);
        let numbers = number.into_iter().flat_map(|it| {
            (1..=3).map(move |steps| it + if it > 0 { steps } else { -steps }).chain([0, 9])
        });
        let others = numbers.map(|it| it.to_string()).chain(["z", "p", "%"].map(String::from));
        [typed.clone()].into_iter().chain(others).find(is_fit).unwrap_or(typed)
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
    let (op, pieces) = (&hands.op, &ranked.values);
    let spelled = |piece: &String| {
        let call = Call::new(op.clone(), [piece.as_str().into()]);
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

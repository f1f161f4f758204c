//! Judges the calls that have too many outcomes to list: a deal, and an unscripted game.
//!
//! Each takes the cards from where the subject says they are, if the rules could have put them
//! there, and works out the rest of the state from that.

use serde_json::json;

use super::pieces::{Card, ROUNDS, SEATS, Table, possible_stacks, require_distinct};
use super::rules::Rules;
use super::scene::Scene;
use super::{census, values};
use crate::games::{Choices, Judged, Objection, Seen, Unplayable};
use crate::model::{Call, Difference, Side};

fn breach(why: impl Into<String>) -> Objection {
    Difference::saying(why).into()
}

fn impossible(Unplayable(why): Unplayable) -> Objection {
    breach(why)
}

/// A field with a row of cards for each seat, unless the subject left it out.
fn by_seat(seen: &Seen<'_>, field: &str) -> Judged<Option<[Vec<Card>; SEATS]>> {
    let Some(value) = seen.state.get(field) else { return Ok(None) };
    let rows = values::read_rows(value).map_err(impossible)?.try_into();
    rows.map(Some).map_err(|_| breach(format!("`{field}` must have {SEATS} rows, one a seat")))
}

fn adopt_stacks(table: &mut Table, seen: &Seen<'_>) -> Judged<()> {
    if let Some(stacks) = seen.state.get("stacks") {
        table.stacks = values::read_rows(stacks).and_then(possible_stacks).map_err(impossible)?;
    }
    Ok(())
}

fn shows_all(seen: &Seen<'_>, fields: &[&str]) -> bool {
    fields.iter().all(|field| seen.state.contains_key(*field))
}

pub(super) fn judge_deal<R: Rules>(seen: &Seen<'_>) -> Judged<Scene<R>> {
    seen.require_success()?;
    let mut table = R::deal(&mut Choices::listed());
    if !shows_all(seen, &["stacks", "hands"]) {
        return Ok(Scene::dealt(table));
    }
    adopt_stacks(&mut table, seen)?;
    if let Some(at) = table.stacks.iter().position(|stack| stack.len() != 1) {
        return Err(breach(format!("stack {at} must start with one card")));
    }
    for (seat, mut hand) in by_seat(seen, "hands")?.into_iter().flatten().enumerate() {
        if hand.len() != ROUNDS {
            return Err(breach(format!("seat {seat} must get {ROUNDS} cards, not {}", hand.len())));
        }
        hand.sort();
        table.seats[seat].hand = hand;
    }
    let scene = Scene::dealt(table);
    require_distinct(scene.cards()).map_err(impossible)?;
    seen.require_state(&values::state(&scene))?;
    Ok(scene)
}

pub(super) fn judge_game<R: Rules>(
    before: &Scene<R>,
    call: &Call,
    seen: &Seen<'_>,
) -> Judged<Scene<R>> {
    let announced = seen.require_success()?;
    let mut scene = before.clone();
    let table = scene.table().map_err(impossible)?;
    adopt_stacks(table, seen)?;
    let piles = by_seat(seen, "piles")?.unwrap_or_default();
    for (player, pile) in table.seats.iter_mut().zip(piles) {
        (player.hand, player.pile) = (Vec::new(), pile);
    }
    let report = json!(scene.finish().map_err(impossible)?);
    if !shows_all(seen, &["stacks", "hands", "piles"]) {
        return Ok(scene);
    }
    census::every_card_is_in_one_place(Some(&values::state(before)), call, seen.state)
        .map_err(breach)?;
    if *announced != report {
        let returns = seen.vocabulary.returns(call);
        let expected = Side::result(returns.show(&report));
        return Err(Difference::in_reply(expected, returns, seen.reply).into());
    }
    seen.require_state(&values::state(&scene))?;
    Ok(scene)
}

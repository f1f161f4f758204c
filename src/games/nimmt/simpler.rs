//! Makes a generated game simpler in ways that dropping calls cannot.

use serde_json::json;

use super::game::Nimmt;
use super::pieces::FULL_STACK;
use super::rules::RuleBook;
use super::scene::Scene;
use crate::games::translate::Arguments;
use crate::games::{Choices, Game};
use crate::model::Call;

pub(super) fn simpler(calls: &[Call]) -> Vec<Vec<Call>> {
    // Other stacks could bring a tie into a whole game, and fewer cards make random play a lottery.
    let is_delicate = |call: &Call| {
        matches!(&*call.op, "play_game" | "run_app" | "play_card_randomly" | "play_out")
    };
    if calls.iter().any(is_delicate) {
        return Vec::new();
    }
    let mut games = Vec::from_iter(after_first_round(calls));
    for (at, call) in calls.iter().enumerate() {
        for smaller in smaller(call).unwrap_or_default() {
            games.push([&calls[..at], &[smaller], &calls[at + 1..]].concat());
        }
    }
    games
}

/// The same game, arranged as its first round leaves the stacks.
fn after_first_round(calls: &[Call]) -> Option<Vec<Call>> {
    let [new, _, round, rest @ ..] = calls else { return None };
    if round.op != "round" || rest.is_empty() {
        return None;
    }
    let mut game = Nimmt::<RuleBook>::default();
    for call in &calls[..3] {
        game.play(call, &mut Choices::listed()).ok()?;
    }
    let arrange = Call::new("arrange", [json!(game.0.as_ref().map(Scene::stacks)?)]);
    Some([&[new.clone(), arrange], rest].concat())
}

/// The call with fewer cards or one answer fewer. A stack keeps its top.
fn smaller(call: &Call) -> Option<Vec<Call>> {
    fn each_left_out<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
        let places = if items.len() > 1 { items.len() } else { 0 };
        (0..places).map(move |at| [&items[..at], &items[at + 1..]].concat())
    }
    let args = Arguments(call);
    Some(match &*call.op {
        "arrange" => {
            let stacks = args.rows(0).ok()?;
            let shorten = |at: usize, cut: usize| {
                let mut stacks = stacks.clone();
                let cut = cut.min(stacks[at].len().saturating_sub(1));
                stacks[at].drain(..cut);
                Call::new("arrange", [json!(stacks)])
            };
            let each_stack = |cut| (0..stacks.len()).map(move |at| shorten(at, cut));
            [FULL_STACK, 1].into_iter().flat_map(each_stack).collect()
        }
        "deal_cards" => {
            let (id, cards) = (args.text(0).ok()?, args.cards(1).ok()?);
            let deal = |cards: Vec<_>| Call::new("deal_cards", [json!(id), json!(cards)]);
            each_left_out(&cards).map(deal).collect()
        }
        _ => each_left_out(&call.input).map(|input| Call { input, ..call.clone() }).collect(),
    })
}

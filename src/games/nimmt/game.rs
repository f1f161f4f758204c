//! Plays calls on a scene, draws it, and sends what has too many outcomes to `chance` to be judged.

use serde_json::{Value, json};

use super::pieces::{Card, Input};
use super::rules::{RuleBook, Rules};
use super::scene::Scene;
use super::{chance, notation, values};
use crate::games::translate::{Arguments, DONE, Playable};
use crate::games::{Answer, Choices, Game, Judged, Seen, Unplayable, judge_by_listing};
use crate::model::{Board, Call, State, Vocabulary};

#[derive(Clone, Default)]
pub(super) struct Nimmt<R = RuleBook>(pub Option<Scene<R>>);

/// A card as the game prints it: `55(7)`.
fn face<R: Rules>(card: Card) -> String {
    format!("{card}({})", R::bull_heads(card))
}

fn perform<R: Rules>(scene: &mut Scene<R>, call: &Call, choices: &mut Choices) -> Playable<Value> {
    let (args, input) = (Arguments(call), &mut Input::new(&call.input, choices));
    let id = || args.text(0);
    let mut start_over = |next| {
        *scene = next;
        Value::Null
    };
    Ok(match &*call.op {
        "new_table" => start_over(Scene::dealt(R::deal(input.choices))),
        "arrange" => start_over(Scene::arranged(args.rows(0)?)?),

        "get_number" => json!(args.card(0)?.number()),
        "get_bull_head" => json!(R::bull_heads(args.card(0)?)),
        "card_to_string" => json!(face::<R>(args.card(0)?)),

        "new_player" => json!(scene.new_player(id()?, None)?),
        "new_named_player" => json!(scene.new_player(id()?, Some(args.text(1)?))?),
        "get_name" => json!(scene.player(id()?)?.name),
        "deal_cards" => json!(scene.deal_cards(id()?, &args.cards(1)?)?),
        "get_hand_card" => json!(R::hand_card(scene.player(id()?)?, args.int(1)?)),
        "play_card" => json!(scene.play_card(id()?, input)?),
        "play_card_randomly" => json!(scene.play_randomly(id()?, input.choices)?),
        "play_out" => json!(scene.play_out(id()?)?),
        "survey_random_play" => json!(Scene::<R>::survey_random_play(&args.cards(0)?)?),
        "move_to_pile" => {
            let mut slots = args.slots(1)?;
            scene.move_to_pile(id()?, &mut slots, args.int(2)?, input.choices)?;
            json!(slots)
        }
        "get_score" => json!(R::score(scene.player(id()?)?)),
        "print_pile" => json!(scene.player(id()?)?.pile),

        "survey_deals" => json!(Scene::<R>::survey_deals()),
        "find_stack_to_add" => {
            scene.find_stack_to_add(args.card(0)?)?.map_or(json!(-1), Value::from)
        }
        "print_table" => json!(scene.table()?.stacks),
        "round" => json!(scene.round(values::plays(args.cards(0)?)?, input)?),
        "play_game" => {
            let rounds: Playable<Vec<_>> = args.rows(0)?.into_iter().map(values::plays).collect();
            json!(scene.play_game(&rounds?, input)?)
        }
        "run_app" => json!(scene.run_app(input)?),
        _ => return Err(Unplayable::unknown(call)),
    })
}

impl<R: Rules> Game for Nimmt<R> {
    fn vocabulary() -> Vocabulary {
        notation::vocabulary()
    }

    /// Plays the call on a copy, since it can turn out to be unplayable halfway through.
    fn play(&mut self, call: &Call, choices: &mut Choices) -> Playable<Answer> {
        if call.is_new() {
            self.0 = Some(Scene::default());
            return Ok(DONE);
        }
        let mut scene = self.0.clone().ok_or_else(Unplayable::before_new)?;
        let value = perform(&mut scene, call, choices)?;
        self.0 = Some(scene);
        Ok(Answer::Returns(value))
    }

    fn state(&self) -> Playable<State> {
        self.0.as_ref().map(values::state).ok_or_else(Unplayable::before_new)
    }

    /// The stacks, and every hand and pile that holds a card.
    fn picture(&self) -> Option<Board> {
        let scene = self.0.as_ref()?;
        let row = |label: &str, at: usize, cards: &[Card]| {
            let faces = cards.iter().copied().map(face::<R>).collect();
            (!cards.is_empty()).then(|| (format!("{label} {at}"), faces))
        };
        let players = || scene.players().into_iter().enumerate();
        let stacks = scene.stacks().iter().enumerate().map(|(at, stack)| row("stack", at, stack));
        let hands = players().map(|(at, player)| row("hand", at, &player.hand));
        let piles = players().map(|(at, player)| row("pile", at, &player.pile));
        let board = Board::new([], stacks.chain(hands).chain(piles).flatten());
        (!board.rows.is_empty()).then_some(board)
    }

    fn judge(&self, call: &Call, seen: &Seen<'_>) -> Judged<Self> {
        let judged = match (&self.0, &*call.op) {
            (Some(_), "new_table") => chance::judge_deal(seen),
            (Some(scene), "run_app") if scene.require_fresh_deal().is_ok() => {
                chance::judge_game(scene, call, seen)
            }
            _ => return judge_by_listing(self, call, seen),
        };
        judged.map(|scene| Self(Some(scene)))
    }
}

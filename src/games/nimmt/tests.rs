use serde_json::{Value, json};

use super::census::every_card_is_in_one_place;
use super::game::Nimmt;
use super::notation;
use super::pieces::{Card, Table};
use super::rules::{RuleBook, Rules};
use crate::games::{Answer, Choices, Game, Objection, Seen, Unplayable};
use crate::model::{Call, Reply, State, Tally};

fn call(op: &'static str, args: Value) -> Call {
    Call::new(op, args.as_array().unwrap().clone())
}

fn unscripted_game() -> Call {
    Call { input: vec!["0".into(); 20], ..call("run_app", json!([])) }
}

fn after<R: Rules>(calls: &[Call], seed: u64) -> Result<(Nimmt<R>, Value), Unplayable> {
    let (mut game, choices) = (Nimmt::<R>::default(), &mut Choices::random(seed));
    let mut answer = game.play(&call("new", json!([])), choices)?;
    for call in calls {
        answer = game.play(call, choices)?;
    }
    let Answer::Returns(value) = answer else { panic!("{answer:?}") };
    Ok((game, value))
}

fn judge(game: &Nimmt, call: &Call, answer: Value, state: &State) -> Result<Nimmt, String> {
    let reply = Reply::of(Ok(answer));
    let seen = Seen { vocabulary: &notation::vocabulary(), reply: &reply, state };
    game.judge(call, &seen).map_err(|objection| match objection {
        Objection::Wrong(differences) => differences[0].message.clone(),
        Objection::Undefined(why) => panic!("{why:?}"),
    })
}

/// What the rule book says to the last of these calls, as a program with the rules `R` plays it.
fn verdict<R: Rules>(calls: &[Call], seed: u64) -> Result<(), String> {
    let mut referee = after::<RuleBook>(&[], 0).unwrap().0;
    for made in 1..=calls.len() {
        let (game, answer) = after::<R>(&calls[..made], seed).unwrap();
        referee = judge(&referee, &calls[made - 1], answer, &game.state().unwrap())?;
    }
    Ok(())
}

#[test]
fn the_deck_has_171_bull_heads() {
    let with = |heads| Card::all().filter(|card| RuleBook::bull_heads(*card) == heads).count();
    assert_eq!([7, 5, 3, 2, 1].map(with), [1, 8, 10, 9, 76]);
    assert_eq!(RuleBook::heads_in(&RuleBook::deck()), 171);
}

#[test]
fn every_random_game_keeps_its_44_cards_and_satisfies_the_judge() {
    let calls = [call("new_table", json!([])), unscripted_game()];
    for seed in 0..100 {
        assert_eq!(verdict::<RuleBook>(&calls, seed), Ok(()), "seed {seed}");
        let game = after::<RuleBook>(&calls, seed).unwrap().0;
        assert_eq!(game.0.unwrap().cards().len(), 44);
    }
}

#[derive(Clone, Default)]
struct DrawsWithReplacement;

impl Rules for DrawsWithReplacement {
    fn draw(deck: &mut Vec<Card>, choices: &mut Choices) -> Card {
        deck[choices.chance(deck.len())]
    }
}

#[derive(Clone, Default)]
struct LosesTheStack;

impl Rules for LosesTheStack {
    fn take_stack(table: &mut Table, _: usize, stack: usize, card: Card) {
        table.stacks[stack] = vec![card];
    }
}

#[derive(Clone, Default)]
struct ShortDeck;

impl Rules for ShortDeck {
    fn deck() -> Vec<Card> {
        Card::all().take(103).collect()
    }
}

#[test]
fn a_bad_deal_and_a_lost_card_are_found_by_their_properties() {
    let calls = [call("new_table", json!([])), unscripted_game()];
    assert!(verdict::<DrawsWithReplacement>(&calls[..1], 0).unwrap_err().contains("twice"));
    assert!(verdict::<LosesTheStack>(&calls, 0).unwrap_err().contains("has vanished"));
    let survey = [call("survey_deals", json!([]))];
    assert_eq!(verdict::<ShortDeck>(&survey, 0), Err("expected [], got [104]".into()));
}

#[test]
fn a_computer_may_take_any_cheapest_stack_and_no_other() {
    let game = after(&[call("arrange", json!([[[55], [41], [60], [42]]]))], 0).unwrap().0;
    let round = call("round", json!([[71, 1, 72, 73]]));
    let takes = |card: u8| {
        let state = State::from_iter([("piles".into(), json!([[], [card], [], []]))]);
        judge(&game, &round, Value::Null, &state).is_ok()
    };
    assert_eq!([55, 41, 60, 42].map(takes), [false, true, false, true]);
}

#[test]
fn slots_past_the_count_may_be_kept_or_emptied() {
    let game = after(&[call("new_player", json!(["p"]))], 0).unwrap().0;
    let moving = call("move_to_pile", json!(["p", [10, 20], 1]));
    let leaves = |slots| judge(&game, &moving, slots, &State::new()).is_ok();
    assert_eq!([json!([null, 20]), json!([null, null])].map(leaves), [true, true]);
    assert!(!leaves(json!([10, 20])));
}

#[test]
fn an_impossible_position_is_unplayable_and_says_why() {
    let arrange = |stacks: Value| call("arrange", json!([stacks]));
    let table = || arrange(json!([[10], [20], [30], [40]]));
    let round = |cards: Value| call("round", json!([cards]));
    let player = || call("new_player", json!(["p"]));
    for (calls, why) in [
        (vec![arrange(json!([[1], [2], [3]]))], "4 stacks"),
        (vec![arrange(json!([[1], [2], [3], [1]]))], "card 1 would be in the game twice"),
        (vec![arrange(json!([[1], [2], [3], [105]]))], "no card 105"),
        (vec![arrange(json!([[1], [], [3], [4]]))], "stack 1 must hold"),
        (vec![arrange(json!([[1], [2], [5, 3], [4]]))], "stack 2 must hold"),
        (vec![arrange(json!([[1], [2], [3], [4, 5, 6, 7, 8, 9]]))], "stack 3 must hold"),
        (vec![table(), round(json!([11, 20, 12, 13]))], "card 20 would be"),
        (vec![table(), round(json!([11, 12, 13]))], "4 cards"),
        (vec![table(), round(json!([1, 11, 12, 13]))], "no answer left"),
        (vec![table(), unscripted_game()], "`new_table`"),
        (vec![call("new_table", json!([])), round(json!([1, 2, 3, 4]))], "`arrange`"),
        (vec![call("get_score", json!(["p"]))], "no player `p`"),
        (vec![player(), call("play_card_randomly", json!(["p"]))], "hand is empty"),
        (vec![player(), call("deal_cards", json!(["p", Vec::from_iter(1..=11)]))], "at most 10"),
        (vec![player(), call("move_to_pile", json!(["p", [1, null], 2]))], "COUNT"),
    ] {
        let Err(Unplayable(said)) = after::<RuleBook>(&calls, 0) else { panic!("{why}") };
        assert!(said.contains(why), "{said}");
    }
}

#[test]
fn the_invariant_names_each_card_that_is_out_of_place() {
    let state = |stacks: Value, piles: Value| {
        State::from_iter([("stacks".into(), stacks), ("piles".into(), piles)])
    };
    let (before, round) = (state(json!([[10]]), json!([[]])), call("round", json!([[1, 2]])));
    let check =
        |stacks, piles| every_card_is_in_one_place(Some(&before), &round, &state(stacks, piles));
    assert_eq!(check(json!([[1, 2]]), json!([[10]])), Ok(()));
    assert_eq!(check(json!([[1]]), json!([[10]])), Err("card 2 has vanished".into()));
    assert_eq!(
        check(json!([[1, 2]]), json!([[10, 1, 7]])),
        Err("card 1 is in both stack 0 and pile 0; card 7 in pile 0 is not in the game".into())
    );
    assert!(check(json!("nonsense"), json!([null, {}])).is_err());
}

#[test]
fn a_move_is_a_round_with_the_answers_of_the_human() {
    let expand = |word| (notation::vocabulary().shorthand.expand)(word, &Tally::default());
    let round = &expand("1,61,62,63>4>2").unwrap().calls[0];
    assert_eq!(round.args, [json!([1, 61, 62, 63])]);
    assert_eq!(round.input, ["4", "2"]);
    for word in ["1", "1,2,3", "1,2,3,105", "1,2,3,4>", "1,2,3,x"] {
        assert!(expand(word).is_err(), "{word}");
    }
}

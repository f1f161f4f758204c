use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::cards::{self, Card};
use super::game::Jackaroo;
use super::{card_file, generate, invariant, notation};
use crate::games::{Answer, Basis, Choices, Game, Seen, Unplayable};
use crate::model::{Call, Reply, State, Vocabulary};

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(Jackaroo::vocabulary);

/// A call as a scenario spells it.
fn call(line: &str) -> Call {
    let mut words = line.split(' ');
    let operation = VOCABULARY.operation(words.next().unwrap()).unwrap();
    let args = operation.parameters.iter().map(|(_, of)| match of.item() {
        Some(_) => of.read(&words.by_ref().collect::<Vec<_>>().join(" "), false).unwrap(),
        None => of.read(words.next().unwrap(), false).unwrap(),
    });
    Call::new(operation.name.clone(), args.collect::<Vec<_>>())
}

fn after(lines: &str) -> Result<Jackaroo, Unplayable> {
    let (mut game, choices) = (Jackaroo::default(), &mut Choices::reference(1));
    for line in ["new game"].into_iter().chain(lines.split("; ")) {
        game.play(&call(line), choices)?;
    }
    Ok(game)
}

fn is_fair(game: &Jackaroo, line: &str, state: Value) -> bool {
    let reply = Reply::of(Ok(Value::Null));
    let seen = Seen { vocabulary: &VOCABULARY, reply: &reply, state: state.as_object().unwrap() };
    game.judge(&call(line), &seen).is_ok()
}

#[test]
fn whole_games_end_in_a_win_keep_every_piece_and_satisfy_the_judge() {
    for seed in 0..2 {
        let choices = &mut Choices::random(seed);
        let (mut game, mut judge) = (Jackaroo::default(), Jackaroo::default());
        let mut before: Option<State> = None;
        let mut make = |line: &str| {
            let call = call(line);
            let reply =
                game.play(&call, choices).unwrap().into_reply(&VOCABULARY, &call, choices).unwrap();
            let state = game.state().unwrap();
            assert_eq!(invariant::nothing_vanishes(before.as_ref(), &call, &state), Ok(()));
            assert_eq!(state["trap_count"], 8);
            let seen = Seen { vocabulary: &VOCABULARY, reply: &reply, state: &state };
            judge = judge.judge(&call, &seen).unwrap_or_else(|why| panic!("{line}: {why:?}"));
            (reply.answer.unwrap_or_default(), before.insert(state).clone())
        };
        make("new game");
        let is_won = (0..5000).any(|_| {
            match make("can_play_turn") {
                (Value::Bool(true), state) if state["active"] == "A" => {
                    make(&format!("play {}", state["hands"][0][0].as_str().unwrap()));
                }
                (Value::Bool(true), _) => drop(make("cpu_play")),
                _ => {}
            }
            make("end_player_turn");
            !make("check_win").0.is_null()
        });
        assert!(is_won, "seed {seed}");
    }
}

#[test]
fn an_impossible_position_is_unplayable_and_says_why() {
    for (lines, why) in [
        ("arrange A1 A2 A3 A4 As0", "fifth marble"),
        ("arrange A5 B5", "on one cell"),
        ("arrange As1 As1", "on one cell"),
        ("set_traps 25", "cannot be a trap"),
        ("set_hands burner / burner / /", "the deck has 1"),
        ("set_hands two two two two two / / /", "at most four"),
        ("set_hands two / two", "four hands"),
        ("set_hands saver / / /; set_pool saver", "the deck has 1"),
        ("set_turn 4", "no turn 4"),
        ("arrange B5; play six A5", "no marble `A5`"),
        ("set_turn 1; play ace", "skipped"),
        ("arrange Bs0 Bs1 Bs2 Bs3; play ace", "won"),
        ("validate_destroy 100", "0 to 99"),
        ("discard_card A", "its own player"),
        ("set_turn 3; set_active D; end_player_turn", "cards in hand"),
    ] {
        let Err(Unplayable(said)) = after(lines) else { panic!("{lines} was played") };
        assert!(said.contains(why), "{lines}: {said}");
    }
}

#[test]
fn generated_games_call_every_operation_but_the_boards_helpers_only_on_request() {
    let all = Vec::from_iter(VOCABULARY.operations.iter().map(|it| it.name.clone()));
    let left_out = |operations| {
        let (generator, basis) = (generate::generator(), Basis { operations, ..Basis::default() });
        let game = |at| (generator.generate)(at, &mut Choices::reference(at as u64), &basis);
        let calls = (0..generator.games / 2).flat_map(|at| game(at).unwrap());
        let called = BTreeSet::from_iter(calls.map(|call| call.op));
        Vec::from_iter(all.iter().filter(|op| !called.contains(*op)).map(ToString::to_string))
    };
    assert_eq!(left_out(all.clone()), [""; 0]);
    assert_eq!(
        left_out(Vec::new()),
        ["get_base_position", "get_entry_position", "get_safe_zone", "validate_destroy"]
    );
}

#[test]
fn a_place_has_one_spelling() {
    for word in ["A05", "A+5", "A100", "As4", "E5", "a5", "A", "As", "Ah0", "A-1", ""] {
        assert!(notation::read_place(word).is_err(), "{word}");
    }
}

#[test]
fn a_set_up_is_judged_by_its_properties() {
    let fair = |state| is_fair(&Jackaroo::default(), "new game", state);
    assert!(fair(json!({"traps": [1, 2, 3, 4, 5, 6, 7, 99]})));
    assert!(!fair(json!({"traps": [1, 2, 3, 4, 5, 6, 7, 98]})));
    assert!(!fair(json!({"traps": [1, 2, 3, 4, 5, 6, 7, 7]})));
    assert!(fair(json!({"colours": ["BLUE", "RED", "YELLOW", "GREEN"]})));
    assert!(!fair(json!({"colours": ["BLUE", "RED", "RED", "GREEN"]})));
    let hands = |last| {
        let hand = |card| [card, card, card, last];
        json!({"hands": [hand("two"), hand("six"), hand("ten"), hand("ace")]})
    };
    assert!(fair(hands("nine")) && !fair(hands("saver")));
}

#[test]
fn the_computer_must_play_if_it_can_and_may_keep_half_a_refused_seven() {
    let game = after("arrange B30 Bs3; set_active B; set_turn 2; set_hands / seven two / /");
    let game = game.unwrap();
    let fair = |card, board| {
        is_fair(&game, "cpu_play", json!({"selected_card": card, "board": [board, "Bs3"]}))
    };
    assert!(fair("two", "B32") && fair("seven", "B37") && fair("two", "B35"));
    assert!(!fair("two", "B30") && !fair("two", "B31") && !fair("six", "B36"));
}

#[test]
fn the_invariant_names_what_vanished_or_doubled() {
    let before = after("arrange A5; set_hands six / / /").unwrap().state().unwrap();
    let judge = |made: &str, field: &str, value| {
        let mut state = before.clone();
        state[field] = value;
        invariant::nothing_vanishes(Some(&before), &call(made), &state)
    };
    let breach = |field, value| judge("play six A5", field, value).unwrap_err();
    assert!(breach("board", json!([])).starts_with("a marble vanished: A has 3"));
    assert!(breach("board", json!(["A5", "A11"])).starts_with("a marble doubled: A has 5"));
    // The card that is played may leave the hand early. No other may.
    let empty = json!([[], [], [], []]);
    assert_eq!(judge("play six A5", "hands", empty.clone()), Ok(()));
    assert!(judge("play two A5", "hands", empty).unwrap_err().contains("10 of `six`, and now 9"));
    assert!(breach("fire_pit", json!(["six"])).starts_with("a card doubled"));
}

#[test]
fn a_card_that_is_handed_over_comes_from_another_hand_if_it_must() {
    let mut game = after("arrange B40; set_hands two six six six / / burner /").unwrap();
    let answer = game.play(&call("play burner B40"), &mut Choices::reference(0));
    assert_eq!(answer, Ok(Answer::Returns(Value::Null)));
    let hands = json!([["six", "six", "six", "burner"], [], ["two"], []]);
    assert_eq!(game.state().unwrap()["hands"], hands);
}

#[test]
fn the_bundled_card_file_holds_the_deck() {
    let rows = include_str!("../../../specs/jackaroo/Cards.csv").lines();
    let rows = rows.map(|line| card_file::read(line).unwrap());
    let pool: Vec<Card> = rows.flat_map(|row| vec![row.card; row.frequency]).collect();
    assert_eq!((pool.len(), pool), (102, cards::deck()));
}

#[test]
fn a_row_with_no_meaning_is_refused() {
    for row in ["", "1,1,Ace", "16,1,X,x,,", "0,1,X,x,4,CLUB", "1,1,X,x,1,STAR", "1,-1,X,x,1,CLUB"]
    {
        assert!(card_file::read(row).is_err(), "{row}");
    }
}

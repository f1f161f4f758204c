use proptest::prelude::*;
use serde_json::json;

use super::game::ClassicConnectFour;
use super::notation;
use super::rules::{Disc, Ending, Error, Match, Phase};
use crate::games::{Answer, Choices, Game};
use crate::model::Call;
use crate::model::samples::seeded;

fn seated() -> Match {
    Match::between(["A".into(), "B".into()])
}

/// Looks for a win by another method than the engine's: as text, with a gap between the rows.
fn has_four(game: &Match, disc: Disc) -> bool {
    let text = notation::rows(&game.rack).join("|").into_bytes();
    let holds = |at: usize| text.get(at) == disc.name().as_bytes().first();
    (0..text.len()).any(|at| [1, 7, 8, 9].iter().any(|step| (0..4).all(|n| holds(at + n * step))))
}

proptest! {
    #![proptest_config(seeded(5))]

    #[test]
    fn wins_agree_with_a_scan_and_refusals_change_nothing(
        columns in prop::collection::vec(-1..10i64, 0..120),
    ) {
        let mut game = seated();
        game.start(0);
        for column in columns {
            let before = game.clone();
            if game.drop(Some(column)).is_err() {
                prop_assert_eq!(&game, &before);
                continue;
            }
            let mover = before.mover().unwrap();
            prop_assert_eq!(game.phase == Phase::Over(Ending::Won(mover)), has_four(&game, mover));
            prop_assert_ne!(game.mover(), Ok(mover));
        }
    }
}

#[test]
fn the_toss_waits_for_two_different_colours() {
    let mut game = seated();
    assert_eq!(game.choose_colour(9, || 1), Err(Error::OutOfRange));
    assert_eq!(game.choose_colour(8, || 1), Ok(()));
    assert_eq!(game.choose_colour(8, || 1), Err(Error::ColourTaken));
    assert_eq!((game.starter, game.drop(Some(1))), (None, Err(Error::WrongPhase)));
    assert_eq!(game.choose_colour(1, || 1), Ok(()));
    assert_eq!((game.starter, game.mover()), (Some(1), Ok(Disc::X)));
}

fn fair_answers(typed: &str) -> Vec<Answer> {
    let mut fresh = ClassicConnectFour::default();
    fresh.play(&Call::new("new", []), &mut Choices::reference(0)).unwrap();
    let (mut choices, mut answers) = (Choices::listed(), Vec::new());
    loop {
        answers.push(fresh.clone().play(&Call::new("drop", [json!(typed)]), &mut choices).unwrap());
        if !choices.advance() {
            return answers;
        }
    }
}

#[test]
fn only_a_number_in_an_odd_form_may_be_taken_either_way() {
    let (played, refused) = (Answer::Returns(json!(null)), Answer::refusing(["not_a_number"]));
    for odd in ["3x", "+3", " 3", "03", "3.0"] {
        assert_eq!(fair_answers(odd), [refused.clone(), played.clone()], "{odd}");
    }
    assert_eq!(fair_answers("3"), [played]);
    assert_eq!(fair_answers("x3"), [refused]);
    assert_eq!(fair_answers("-3"), [Answer::refusing(["out_of_range"])]);
}

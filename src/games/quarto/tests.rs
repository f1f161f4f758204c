use proptest::prelude::*;

use super::notation;
use super::rules::{Ending, Error, Match, Phase, Piece, Seat, share_a_trait};
use crate::model::samples::seeded;

/// The ten lines written out, as cells in reading order.
const LINES: [&str; 10] =
    ["0123", "4567", "89ab", "cdef", "048c", "159d", "26ae", "37bf", "05af", "369c"];

/// Looks for a win by another method than the engine's: bits that all have, or all lack.
fn any_line_wins(game: &Match) -> bool {
    LINES.iter().any(|line| {
        let cells = line.chars().map(|digit| digit.to_digit(16).unwrap() as usize);
        let bits = cells.map(|at| game.tray.at((at / 4, at % 4)).map_or(0, |p| p.0 | !p.0 << 4));
        bits.fold(0xff, |common, bits| common & bits) != 0
    })
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn wins_agree_with_a_scan_and_refusals_change_nothing(
        turns in prop::collection::vec((0..16u8, 0..5usize, 0..5usize), 0..200),
    ) {
        let mut game = Match::new();
        for (piece, row, column) in turns {
            let before = game.clone();
            match game.give(Some(Piece(piece))) {
                Ok(()) => prop_assert_ne!(game.turn(), before.turn()),
                Err(_) => prop_assert_eq!(&game, &before),
            }
            let before = game.clone();
            if game.place(Some((row, column))).is_err() {
                prop_assert_eq!(&game, &before);
                continue;
            }
            let placer = before.turn().unwrap();
            prop_assert_eq!(game.phase == Phase::Over(Ending::Won(placer)), any_line_wins(&game));
            prop_assert_ne!(game.turn(), Ok(placer.other()));
        }
    }
}

/// Eight values with 70 sets each, less the 24 sets that share two and so are counted twice.
#[test]
fn of_all_sets_of_four_pieces_536_share_a_trait() {
    let sets = (0..=u16::MAX).filter(|set| set.count_ones() == 4);
    let pieces = |set: u16| Piece::all().filter(|p| set >> p.0 & 1 == 1).collect::<Vec<_>>();
    assert_eq!(sets.filter(|&set| share_a_trait(&pieces(set))).count(), 8 * 70 - 24);
}

#[test]
fn giving_and_placing_take_turns() {
    let mut game = Match::new();
    assert_eq!(game.place(Some((0, 0))), Err(Error::WrongPhase));
    assert_eq!(game.give(Some(Piece(3))), Ok(()));
    assert_eq!(game.give(Some(Piece(4))), Err(Error::WrongPhase));
    assert_eq!((game.turn(), game.unused().count()), (Ok(Seat::FirstPlacer), 15));
    assert_eq!(game.place(notation::cell("a0")), Err(Error::OffBoard));
    assert_eq!(game.place(notation::cell("é")), Err(Error::MalformedCell));
}

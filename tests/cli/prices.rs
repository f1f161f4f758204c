//! What the bundled assignments charge: much for a fault in ordinary play, little for a slip, and
//! nothing for another fair reading.

use std::ops::RangeInclusive;

use crate::workshop::{Workshop, quoted, repository};

/// A file of the correct solution, a text that it holds once, and what replaces that.
type Edit = (&'static str, &'static str, &'static str);

/// A student, their edits, and what those may cost.
type Price = (&'static str, &'static [Edit], RangeInclusive<f64>);

/// Marks are kept in hundredths, so any loss is more than this.
const SOMETHING: f64 = 0.005;

/// Marks one class by the assignment in `specs/GAME/PART`, with a student for each price. Gives the
/// number of examples to paste in their feedback, each of which it has run.
fn assert_prices(game: &str, part: &str, prices: &[Price]) -> usize {
    let shop = Workshop::new();
    shop.referee(&format!("init {game} hw")).exits(0);
    let assignment = format!("hw/{part}assignment.yaml");
    shop.write(&assignment, shop.read(&assignment) + "lines: false\n");
    let solution = quoted(&repository(&format!("fixtures/{game}/java")));
    for (student, edits, _) in prices {
        shop.shell(&format!("mkdir -p class && cp -R {solution} class/{student}")).exits(0);
        for (file, old, new) in *edits {
            let path = format!("class/{student}/{file}");
            let source = shop.read(&path);
            assert_eq!(source.matches(old).count(), 1, "{file} must hold `{old}` once");
            shop.write(&path, source.replace(old, new));
        }
    }
    shop.referee(&format!("grade {assignment} class --out out --layout folders")).exits(0);
    for (student, _, price) in prices {
        let mark = shop.result(student);
        assert_eq!(mark["status"], "graded", "{student}: {}", mark["review"]);
        assert_eq!(mark["build_errors"].as_array().map(Vec::len), Some(0), "{student}");
        // An edit may break a rule of style, so deductions are left out.
        let cost = 100.0 - mark["earned"].as_f64().unwrap();
        assert!(price.contains(&cost), "{student} loses {cost}, which is not in {price:?}");
    }
    let marks =
        prices.iter().map(|(student, ..)| (shop.result(student), format!("class/{student}")));
    let supplied = if shop.path("hw/support").exists() { &["hw/support"][..] } else { &[] };
    shop.paste(&Vec::from_iter(marks), &repository(&format!("fixtures/{game}/java")), supplied)
}

#[test]
fn connect_four_charges_for_missed_wins_and_hardly_for_a_wrong_exception() {
    const GAME: &str = "src/cs1302/game/ConnectFour.java";
    const EXCEPTION: Edit = (GAME, "StateException(\"column", "ArgumentException(\"column");
    let examples = assert_prices(
        "connect4",
        "",
        &[
            ("exception", &[EXCEPTION], SOMETHING..=2.0),
            ("rising", &[(GAME, " || hasFour(1, -1)", "")], 8.0..=100.0),
            ("falling", &[(GAME, " || hasFour(1, 1)", "")], 8.0..=100.0),
            ("winless", &[(GAME, "-right) >= 4", "-right) >= 99")], 35.0..=100.0),
        ],
    );
    assert_eq!(examples, 4, "each fault is one cause, with one example");
}

#[test]
fn jackaroo_charges_for_unplayable_games_and_not_for_fair_readings() {
    const GAME: &str = "src/engine/Game.java";
    const BOARD: &str = "src/engine/board/Board.java";
    const PLAYER: &str = "src/model/player/Player.java";
    const EARLY: &[Edit] = &[
        (PLAYER, ".act(selectedMarbles);", ".act(selectedMarbles); hand.remove(selectedCard);"),
        (GAME, "player.getHand().remove(card);", ""),
    ];
    const NO_RING: &[Edit] = &[(
        BOARD,
        "int toEntry =",
        "if (steps > 0 && position + steps > getEntryPosition(marble.getColour()) + 4) {
            throw new IllegalMovementException();
        }
        int toEntry =",
    )];
    const NO_FIELDING: &[Edit] = &[
        (GAME, "board.sendToBase(marble);", ""),
        (GAME, "activePlayer().getMarbles().remove(marble);", ""),
    ];
    const QUEEN: &[Edit] = &[(GAME, "1 + RANDOM.nextInt(players.size() - 1)", "RANDOM.nextInt(4)")];
    // Only its own marbles are actionable, a marble selected again can be a third, and the current
    // player is cached beside a field that starts out the same and must stay so.
    const FAIR: &[Edit] = &[
        (BOARD, "return marbles;", "marbles.removeIf(it -> !isActive(it)); return marbles;"),
        (PLAYER, ".contains(marble)", ".contains(marble) && selectedMarbles.size() < 2"),
        (GAME, "private int turn;", "private int turn; private Player current, human;"),
        (GAME, "colours.get(0)));", "colours.get(0))); current = human = players.get(0);"),
        (GAME, "= seatAfter(1);", "= seatAfter(1); current = players.get(currentPlayerIndex);"),
        (GAME, "players.get(currentPlayerIndex);\n    }", "current; }"),
        (GAME, "activePlayer().play();", "if (human == players.get(0)) { current.play(); }"),
    ];
    let examples = assert_prices(
        "jackaroo",
        "milestone2/",
        &[
            ("early", EARLY, SOMETHING..=10.0),
            ("ringless", NO_RING, 15.0..=100.0),
            ("unfielded", NO_FIELDING, 30.0..=100.0),
            ("queen", QUEEN, SOMETHING..=10.0),
            ("fair", FAIR, 0.0..=0.0),
        ],
    );
    assert!(examples >= 4, "only {examples} examples");
}

#[test]
fn nimmt_charges_for_leaving_a_fifth_card_out_of_the_cost_of_a_stack() {
    const FIFTH: Edit = ("Table.java", "heads += stacks", "heads += i == 4 ? 0 : stacks");
    assert_prices("nimmt", "", &[("fifth", &[FIFTH], SOMETHING..=10.0)]);
}

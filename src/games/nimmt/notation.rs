//! How the game is spelled in scenarios, and how its state is drawn.

use serde_json::{Value, json};

use super::census;
use super::pieces::{Card, SEATS};
use crate::model::Type::{self, Bool, Int, Text};
use crate::model::{Board, Call, Field, Move, Operation, Shorthand, Tally, Vocabulary};

/// One row for each list of cards.
fn draw(label: &str, rows: &Value) -> Option<Board> {
    let row = |(at, row): (usize, &Value)| {
        Some((format!("{label} {at}"), row.as_array()?.iter().map(Value::to_string).collect()))
    };
    let rows: Option<Vec<_>> = rows.as_array()?.iter().enumerate().map(row).collect();
    Some(Board::new([], rows?))
}

fn expand(word: &str, _: &Tally) -> Result<Move, String> {
    let advice = || {
        "a move is a round: four cards in seat order, like `11,21,31,41`, \
         and the stack that the human takes if asked, like `1,61,62,63>2`"
            .to_owned()
    };
    let mut parts = word.split('>');
    let number = |part: &str| part.parse::<i32>().map_err(|_| advice());
    let card = |part: &str| Card::new(number(part)?.into()).map(Card::number).map_err(|why| why.0);
    let cards: Vec<u8> =
        parts.next().unwrap_or("").split(',').map(card).collect::<Result<_, _>>()?;
    if cards.len() != SEATS {
        return Err(advice());
    }
    let input = parts.map(|part| number(part).map(|_| part.into())).collect::<Result<_, _>>()?;
    Ok(Move { calls: vec![Call { input, ..Call::new("round", [json!(cards)]) }], running: None })
}

fn card_operations() -> [Operation; 3] {
    let op = |name, about| Operation::new(name, about).taking("card", Int);
    [
        op("get_number", "the number of a new card").returning(Int),
        op("get_bull_head", "the bull heads of a new card").returning(Int),
        op("card_to_string", "a new card as text, like `55(7)`").returning(Text),
    ]
}

fn player_operations() -> [Operation; 12] {
    let op = |name, about| Operation::new(name, about).taking("player", Text);
    let slots = || Int.or_null().list();
    [
        op("new_player", "a player with the next default name; PLAYER is any word to know it by"),
        op("new_named_player", "a player with a name of its own").taking("name", Text),
        op("get_name", "the name; at a table, PLAYER is a seat from 0").returning(Text),
        op("deal_cards", "deals these cards one at a time").taking("cards", Int.list()),
        op("get_hand_card", "the card at an index of the hand, or null")
            .taking("index", Int)
            .returning(Int.or_null()),
        op(
            "play_card",
            "shows the hand, reads `input` until it is an index, and gives up that card",
        )
        .returning(Int),
        op("play_card_randomly", "gives up any card of the hand").returning(Int),
        op("play_out", "plays at random once for each card of the hand; returns what was played")
            .returning(Int.bag()),
        Operation::new(
            "survey_random_play",
            "every card that 500 new players with this hand play first",
        )
        .taking("cards", Int.list())
        .returning(Int.bag()),
        op("move_to_pile", "moves the first COUNT cards to the pile; returns the slots afterwards")
            .taking("slots", slots())
            .taking("count", Int)
            .returning(slots()),
        op("get_score", "the bull heads in the pile").returning(Int),
        op("print_pile", "prints the pile; returns the cards printed").returning(Int.bag()),
    ]
}

fn table_operations() -> [Operation; 8] {
    let op = Operation::new;
    [
        op("new_table", "starts over with a table dealt at random"),
        op("survey_deals", "every card that 100 new tables deal either always or never")
            .returning(Int.bag()),
        op("arrange", "starts over with these four stacks, and seats that play what they are told")
            .taking("stacks", Int.list().list()),
        op("find_stack_to_add", "the stack whose top is the highest below the card, or -1")
            .taking("card", Int)
            .returning(Int),
        op("print_table", "prints the table; returns the stacks printed")
            .returning(Int.list().bag()),
        op(
            "round",
            "places one card for each seat; the human's choice of stack is read from `input`",
        )
        .taking("cards", Int.list()),
        op(
            "play_game",
            "ten scripted rounds on an arranged table; returns the score lines printed",
        )
        .taking("rounds", Int.list().list())
        .returning(Text.list()),
        op(
            "run_app",
            "an unscripted game on a dealt table, reading `input`; returns the score lines printed",
        )
        .returning(Text.list()),
    ]
}

fn fields() -> Vec<Field> {
    let drawn = |name, of: Type, about, draw| Field { draw, ..Field::new(name, of.list(), about) };
    vec![
        drawn("stacks", Int.list(), "each stack, bottom card first", |rows| draw("stack", rows)),
        drawn(
            "hands",
            Int.list(),
            "the hand of each seat, or of each player, oldest first",
            |rows| draw("hand", rows),
        ),
        drawn("piles", Int.bag(), "the cards that each has taken", |rows| draw("pile", rows)),
        Field::new("played", Int.bag(), "the cards that players on their own have given up"),
        Field::new("names", Text.list(), "the name of each seat or player"),
        Field::new("stack_sizes", Int.list(), "the number of cards in each stack"),
        Field::new("hand_sizes", Int.list(), "the number of cards in each hand"),
        Field::new("stacks_legal", Bool, "whether every stack holds one to five cards, ascending"),
        Field::new("hands_ascending", Bool, "whether every hand is in ascending order"),
        Field::new("hand_shown", Int.list(), "the cards that the latest `play_card` printed"),
        Field::new("tables_shown", Int, "how many scripted rounds opened with the stacks printed"),
        drawn(
            "piles_shown",
            Int.bag(),
            "the cards printed under each line of the score report",
            |rows| draw("pile", rows),
        ),
    ]
}

pub(super) fn vocabulary() -> Vocabulary {
    let mut operations =
        vec![Operation::new("new", "forgets every player and table; makes nothing")];
    operations.extend(card_operations());
    operations.extend(player_operations());
    operations.extend(table_operations());
    Vocabulary {
        name: "nimmt".into(),
        about: "6 nimmt! as cards, players and a table, for one human and three computers".into(),
        default_new: Vec::new(),
        operations,
        fields: fields().into_iter().map(Into::into).collect(),
        errors: Vec::new(),
        invariant: Some(census::every_card_is_in_one_place),
        console: None,
        shorthand: Shorthand {
            about: "a `round`: four cards in seat order, then `>` and each answer of the human, like `1,61,62,63>2`".into(),
            expand: Box::new(expand),
        },
    }
}

//! How the game is spelled in scenarios, and how its state is drawn.

use serde_json::{Value, json};

use super::census;
use super::pieces::{Card, SEATS};
use crate::games::translate::shared;
use crate::model::Type::{self, Bool, Int, Text};
use crate::model::{Board, Call, Field, Move, Operation, Shorthand, Tally, Vocabulary};

/// Draws one row for each list of cards.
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
    let card = |part: &str| Card::new(number(part)?.into()).map_err(|why| why.0);
    let cards: Vec<Card> =
        parts.next().unwrap_or("").split(',').map(card).collect::<Result<_, _>>()?;
    if cards.len() != SEATS {
        return Err(advice());
    }
    let input = parts.map(|part| number(part).map(|_| part.into())).collect::<Result<_, _>>()?;
    Ok(Move { calls: vec![Call { input, ..Call::new("round", [json!(cards)]) }], running: None })
}

fn operations() -> Vec<Operation> {
    let op = Operation::new;
    let on_card = |name, about| op(name, about).taking("card", Int);
    let on_player = |name, about| op(name, about).taking("player", Text);
    let slots = || Int.or_null().list();
    vec![
        op("new", "forgets every player and table; makes nothing"),
        on_card("get_number", "the number of a new card")
            .told("Ask a new card {card} for its number").returning(Int),
        on_card("get_bull_head", "the bull heads of a new card")
            .told("Ask a new card {card} for its bull heads").returning(Int),
        on_card("card_to_string", "a new card as text, like `55(7)`")
            .told("Turn a new card {card} into text")
            .trying("toString").returning(Text),
        // Players
        on_player(
            "new_player",
            "a player with the next default name; PLAYER is any word to know it by",
        )
            .told("Make player {player}, and give no name")
            .trying("Player"),
        on_player("new_named_player", "a player with a name of its own")
            .told("Make player {player} with the name {name}")
            .trying("Player").taking("name", Text),
        on_player("get_name", "the name; at a table, PLAYER is a seat from 0")
            .told("Ask player {player} for their name").returning(Text),
        on_player("deal_cards", "deals these cards one at a time")
            .told("Deal player {player} the cards {cards}")
            .trying("dealCard").taking("cards", Int.list()),
        on_player("get_hand_card", "the card at an index of the hand, or null")
            .told("Ask player {player} for the hand card at index {index}")
            .taking("index", Int)
            .returning(Int.or_null()),
        on_player(
            "play_card",
            "shows the hand, reads `input` until it is an index, and gives up that card",
        )
            .told("Let player {player} choose a card to play")
        .returning(Int),
        on_player("play_card_randomly", "gives up any card of the hand")
            .told("Let player {player} play a card at random").returning(Int),
        on_player(
            "play_out",
            "plays at random once for each card of the hand; returns what was played",
        )
            .told("Let player {player} play the whole hand at random")
            .trying("playCardRandomly")
        .returning(Int.bag()),
        op("survey_random_play", "every card that 500 new players with this hand play first")
            .told("Deal {cards} to 500 new players, and list the cards that they play first at random")
            .trying("playCardRandomly")
            .taking("cards", Int.list())
            .returning(Int.bag()),
        on_player(
            "move_to_pile",
            "moves the first COUNT cards to the pile; returns the slots afterwards",
        )
            .told("Move the first {count} of the cards {slots} to the pile of player {player}, and look at that array")
        .taking("slots", slots())
        .taking("count", Int)
        .returning(slots()),
        on_player("get_score", "the bull heads in the pile")
            .told("Ask player {player} for their score").returning(Int),
        on_player("print_pile", "prints the pile; returns the cards printed")
            .told("Print the pile of player {player}").returning(Int.bag()),
        // Tables
        op("new_table", "starts over with a table dealt at random")
            .told("Make a new table")
            .trying("Table"),
        op("survey_deals", "every card that 100 new tables deal either always or never")
            .told("Make 100 new tables, and list the cards that are dealt always or never")
            .trying("Table")
            .returning(Int.bag()),
        op("arrange", "starts over with these four stacks, and seats that play what they are told")
            .told("Start from a table with the stacks {stacks}")
            .taking("stacks", Int.list().list()),
        on_card("find_stack_to_add", "the stack whose top is the highest below the card, or -1")
            .told("Ask the table for the stack that card {card} goes on")
            .returning(Int),
        op("print_table", "prints the table; returns the stacks printed")
            .told("Print the table")
            .trying("print")
            .returning(Int.list().bag()),
        op(
            "round",
            "places one card for each seat; the human's choice of stack is read from `input`",
        )
            .told("Play a round in which the seats, from seat 0, play {cards}")
            .trying("runApp")
        .taking("cards", Int.list()),
        op(
            "play_game",
            "ten scripted rounds on an arranged table; returns the score lines printed",
        )
            .told("Play a whole game with the rounds {rounds}")
            .trying("runApp")
        .taking("rounds", Int.list().list())
        .returning(Text.list()),
        op(
            "run_app",
            "an unscripted game on a dealt table, reading `input`; returns the score lines printed",
        )
            .told("Play a whole game")
        .returning(Text.list()),
    ]
}

fn fields() -> Vec<Field> {
    let rows = |name, row: Type, about| Field::new(name, row.list(), about);
    let stacks = rows("stacks", Int.list(), "each stack, bottom card first");
    let hands = rows("hands", Int.list(), "the hand of each seat, or of each player, oldest first");
    let piles = |name, about| Field { draw: |it| draw("pile", it), ..rows(name, Int.bag(), about) };
    vec![
        Field { draw: |it| draw("stack", it), ..stacks },
        Field { draw: |it| draw("hand", it), ..hands },
        piles("piles", "the cards that each has taken"),
        Field::new("played", Int.bag(), "the cards that players on their own have given up"),
        Field::new("names", Text.list(), "the name of each seat or player"),
        Field::new("stack_sizes", Int.list(), "the number of cards in each stack"),
        Field::new("hand_sizes", Int.list(), "the number of cards in each hand"),
        Field::new("stacks_legal", Bool, "whether every stack holds one to five cards, ascending"),
        Field::new("hands_ascending", Bool, "whether every hand is in ascending order"),
        Field::new("hand_shown", Int.list(), "the cards that the latest `play_card` printed"),
        Field::new("tables_shown", Int, "how many scripted rounds opened with the stacks printed"),
        piles("piles_shown", "the cards printed under each line of the score report"),
    ]
}

pub(super) fn vocabulary() -> Vocabulary {
    Vocabulary {
        name: "nimmt".into(),
        about: "6 nimmt! as cards, players and a table, for one human and three computers".into(),
        default_new: Vec::new(),
        operations: operations(),
        fields: shared(fields()),
        errors: Vec::new(),
        invariant: Some(census::every_card_is_in_one_place),
        console: None,
        shorthand: Shorthand {
            about: "a `round`: four cards in seat order, then `>` and each answer of the human, like `1,61,62,63>2`".into(),
            expand: Box::new(expand),
        },
    }
}

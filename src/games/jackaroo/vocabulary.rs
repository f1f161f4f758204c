//! The operations and state fields.

use serde_json::json;
use strum::VariantNames;

use super::board::Seat;
use super::cards::Card;
use super::table::{Colour, Error};
use super::{invariant, notation, picture};
use crate::games::translate::{names, shared};
use crate::model::Type::{self, Bool, Int, Text};
use crate::model::{Field, Operation, Shorthand, Vocabulary};

fn seat() -> Type {
    Type::choice(Seat::ALL.map(Seat::name))
}

fn card() -> Type {
    Type::choice(Card::ALL.map(Card::name))
}

fn colour() -> Type {
    Type::choice(Colour::ALL.map(Colour::name))
}

fn marble() -> Type {
    let check = |word: &str| notation::read_place(word).map(drop);
    Type::Word { what: "a marble, like A5, As0 or Ah", check }
}

fn operations() -> Vec<Operation> {
    let op = Operation::new;
    vec![
        op("new", "a whole game for Ann, or one part alone, whose other state fields are null")
            .told("Make a new {part}")
            .taking("part", Type::choice(["game", "board", "deck", "player"])),
        op("load_cards", "with a deck alone: loads Cards.csv, and lists the pool in runs")
            .told("Load Cards.csv, and list the pool")
            .trying("loadCardPool")
            .returning(Text.list()),
        op("load_rows", "with a deck alone: loads a card file of these rows, and lists the pool")
            .told("Load a card file with the rows {rows}, and list the pool")
            .trying("loadCardPool")
            .taking("rows", Text.list())
            .returning(Text.list()),
        op("draw_cards", "with a deck alone: takes four random cards out of the pool")
            .told("Draw four cards")
            .returning(card().bag()),
        op("assign_trap_cell", "adds one trap on a random normal cell")
            .told("Add one trap"),
        op("exception_message", "the message of an exception that was built with this one")
            .told("Make the exception for {kind} with the message {message}, and read its message")
            .taking("kind", Type::Choice(names(Error::VARIANTS)))
            .taking("message", Text)
            .returning(Text.or_null()),
        op("wrong_accessors", "the getters and setters that do not read or write their field")
            .told("List the getters and setters that do not read or write their field")
            .returning(Text.bag()),
        op("wrong_managers", "the manager fields that hold neither this game nor its board")
            .told("List the manager fields that hold neither this game nor its board")
            .returning(Text.bag()),
        op("variety_of_new", "how many values a field takes over many new games, counting to 4")
            .told("Make many new games, and count how many different {field} they have, up to 4")
            .trying("Game")
            .taking("field", Type::choice(["colours", "traps", "hands"]))
            .returning(Int),
        // Arranging a position
        op("arrange", "puts these marbles out and the rest at home; clears the traps")
            .told("Clear the board, and put marbles on {marbles} (A5 is seat A's marble on cell 5, and As0 one on its first safe cell)")
            .taking("marbles", marble().list()),
        op("set_traps", "makes these cells the only traps")
            .told("Put traps on the cells {cells}").taking("cells", Int.list()),
        op("set_hands", "exchanges the four hands for these")
            .told("Give the seats A to D the hands {hands}").taking("hands", card().list().list()),
        op("set_pool", "leaves only these cards in the pool; the rest go to the fire pit")
            .told("Leave only {cards} in the pool")
            .taking("cards", card().list()),
        op("set_active", "makes it this seat's go")
            .told("Make it the go of seat {seat}").taking("seat", seat()),
        op("set_turn", "sets the turn, from 0 to 3")
            .told("Set the turn to {turn}").taking("turn", Int),
        // Playing
        op("play", "hands the active player the card if need be, selects afresh and plays; the go does not end")
            .told("Select the {card} and the marbles {marbles}, and play")
            .taking("card", card())
            .taking("marbles", marble().list()),
        op("variety", "how many values a field takes over many tries of one play, counting to 4; changes nothing")
            .told("Play the {card} with the marbles {marbles} many times, and count the different {field} that it leaves, up to 4")
            .trying("play")
            .taking("field", Type::choice(["board", "traps", "hand_sizes", "fire_pit"]))
            .taking("card", card())
            .taking("marbles", marble().list())
            .returning(Int),
        op("select_card", "selects a card of the active player's hand")
            .told("Select the {card}").taking("card", card()),
        op("select_marble", "selects up to two marbles")
            .told("Select the marble {marble}").taking("marble", marble()),
        op("deselect_all", "clears the selection"),
        op("edit_split_distance", "how far a split seven's first marble goes, from 1 to 6")
            .taking("distance", Int),
        op("can_play_turn", "whether the active hand has 4 - turn cards").returning(Bool),
        op("play_player_turn", "plays the selection, as a person would in any seat")
            .told("Play what is selected"),
        op("cpu_play", "lets the computer in seat B, C or D choose and play")
            .told("Let the computer play")
            .trying("play"),
        op("end_player_turn", "burns the selected card and passes on; deals after the last turn"),
        op("check_win", "the first seat with a full safe zone")
            .told("Ask which seat has won").returning(seat().or_null()),
        op("get_active_player_colour", "the seat whose go it is")
            .told("Ask for the active player's colour, as a seat").returning(seat()),
        op("get_next_player_colour", "the seat after it")
            .told("Ask for the next player's colour, as a seat").returning(seat()),
        op("get_actionable_marbles", "the active player's marbles that are out, with or without the others on the track")
            .told("Ask the board for the actionable marbles")
            .returning(marble().bag()),
        op("get_pool_size", "the number of cards in the pool").returning(Int),
        op("move_by", "moves a marble with no card; back if negative, as a King if destroying")
            .told("Move the marble {marble} by {steps} steps, with destroy set to {destroy}")
            .taking("marble", marble())
            .taking("steps", Int)
            .taking("destroy", Bool),
        op("field_marble", "fields with no card"),
        op("discard_card", "makes another seat discard, with no card")
            .told("Make seat {seat} discard a card").taking("seat", seat()),
        // The board's private helpers
        op("get_base_position", "the base cell of this seat's colour, or -1 for no colour")
            .told("Ask the board for the base position of seat {seat}")
            .taking("seat", seat().or_null())
            .returning(Int),
        op("get_entry_position", "the entry cell of this seat's colour, or -1 for no colour")
            .told("Ask the board for the entry position of seat {seat}")
            .taking("seat", seat().or_null())
            .returning(Int),
        op("get_safe_zone", "whose safe cells the board finds for this seat's colour, or null for no colour")
            .told("Ask the board for the safe zone of seat {seat}")
            .taking("seat", seat().or_null())
            .returning(seat().or_null()),
        op("validate_destroy", "refuses a track cell with a protected marble, and -1")
            .taking("cell", Int),
    ]
}

fn fields() -> Vec<Field> {
    let field = |name, of: Type, about| Field::new(name, of.or_null(), about);
    let board = field("board", marble().bag(), "the marbles that are out");
    vec![
        Field { draw: picture::marbles, ..board },
        field("home", Int.list(), "how many marbles each seat has at home"),
        field("traps", Int.bag(), "the track cells that are traps"),
        field("trap_count", Int, "the number of traps"),
        field("misplaced_traps", Int, "the traps that are not on normal cells"),
        field("split", Int, "how far a split seven's first marble goes"),
        field("track_length", Int, "the number of track cells"),
        field("normal_cells", Int, "the number of normal track cells"),
        field("bases", Int.bag(), "the base cells"),
        field("entries", Int.bag(), "the entry cells"),
        field("safe_cells", Int.list(), "the number of safe cells in each safe zone"),
        field("zone_owners", seat().list(), "the seat that has each safe zone's colour"),
        field("names", Text.list(), "the players' names"),
        field("cpus", seat().bag(), "the seats that the computer plays"),
        field("colours", colour().list(), "each seat's colour"),
        field("colour_set", colour().bag(), "the seats' colours, in any order"),
        Field { draw: picture::hands, ..field("hands", card().bag().list(), "each seat's cards") },
        field("hand_sizes", Int.list(), "how many cards each seat holds"),
        field("pool", card().bag(), "the cards left to draw"),
        field("pool_size", Int, "how many cards are left to draw"),
        field("fire_pit", card().bag(), "the cards played, lost or discarded"),
        field("fire_pit_size", Int, "how many cards are in the fire pit"),
        field(
            "copies",
            Int.list(),
            "how many of each card there are in all: ace to king, burner, saver",
        ),
        field("active", seat(), "the seat whose go it is"),
        field("turn", Int, "the turn within the round, from 0"),
        field("selected_card", card(), "the active player's selected card"),
        field("marbles_selected", Int, "how many marbles the active player has selected"),
    ]
}

pub(super) fn vocabulary() -> Vocabulary {
    Vocabulary {
        name: "jackaroo".into(),
        about: "Jackaroo: four players race marbles round a track of 100 cells, by cards".into(),
        default_new: vec![json!("game")],
        operations: operations(),
        fields: shared(fields()),
        errors: names(Error::VARIANTS),
        invariant: Some(invariant::nothing_vanishes),
        console: None,
        shorthand: Shorthand {
            about: "a whole go, then `check_win`: a play such as `ace`, `six:A5` or `jack:A5:B40`, or `lose:CARD`, `cpu` or `skip`".into(),
            expand: Box::new(notation::expand),
        },
    }
}

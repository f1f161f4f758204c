//! How the game is spelled in scenarios and on the wire.

use serde_json::json;
use strum::VariantNames;

use super::rules::{Error, Phase, Rack, Token};
use crate::games::translate::{Arguments, advise_spaces, names, shared};
use crate::model::{Call, Field, Move, Operation, Shorthand, Tally, Type, Vocabulary};

pub(super) const CHECK: &str = "is_last_drop_connect_four";

impl Token {
    pub fn name(self) -> &'static str {
        self.into()
    }

    fn letter(self) -> &'static str {
        &self.name()[..1]
    }
}

/// The two arguments of `set_player_tokens`, each `None` if it is null.
pub(super) fn tokens(call: &Call) -> [Option<Token>; 2] {
    [0, 1].map(|at| Arguments(call).text(at).ok()?.parse().ok())
}

pub(super) fn rows(rack: &Rack) -> Vec<String> {
    let spell = |cells: &[Option<Token>]| {
        let mut row = String::with_capacity(cells.len());
        row.extend(cells.iter().flat_map(|cell| cell.map_or(".", Token::letter).chars()));
        row
    };
    rack.grid[..rack.rows as usize].iter().map(|row| spell(&row[..rack.cols as usize])).collect()
}

/// The grid in a frame, with row and column numbers.
pub(super) fn printout(rack: &Rack) -> String {
    let rule = |left: &str, joint: &str, right: &str| {
        format!("{left}{}{right}\n", vec!["───"; rack.cols as usize].join(joint))
    };
    let line = |row: i64| {
        let cell = |col| format!(" {} │", rack.at((row, col)).map_or(" ", Token::letter));
        format!("│{} {row}\n", (0..rack.cols).map(cell).collect::<String>())
    };
    let body = (0..rack.rows).map(line).collect::<Vec<_>>().join(&rule("├", "┼", "┤"));
    let footer: String = (0..rack.cols).map(|col| format!("  {col} ")).collect();
    format!("{}{body}{}{footer}\n", rule("┌", "┬", "┐"), rule("└", "┴", "┘"))
}

fn expand(word: &str, so_far: &Tally) -> Result<Move, String> {
    let digits = word.bytes().all(|byte| byte.is_ascii_digit());
    if digits && (word.len() > 2 || (word.len() == 2 && word.starts_with('0'))) {
        return Err(advise_spaces(word));
    }
    let col: i32 = word.parse().map_err(|_| "a move is a column from 0, like `3`")?;
    let player = so_far.of("drop_token") % 2;
    let calls = vec![Call::new("drop_token", [json!(player), json!(col)]), Call::new(CHECK, [])];
    Ok(Move { calls, running: Some(json!(false)) })
}

pub(super) fn vocabulary() -> Vocabulary {
    use Type::{Bool, Int};
    let token = || Type::Choice(names(Token::VARIANTS));
    let phase = || Type::Choice(names(Phase::VARIANTS));
    let letters = Token::VARIANTS.iter().map(|name| name[..1].into()).collect();
    let op = Operation::new;
    Vocabulary {
        name: "connect4".into(),
        about: "Connect Four as a class with phases, on 6 to 9 rows and 7 to 9 columns".into(),
        default_new: vec![json!(6), json!(7)],
        operations: vec![
            op("new", "an empty game in phase NEW").taking("rows", Int).taking("cols", Int),
            op("set_player_tokens", "two different tokens, before the first drop; makes the game READY")
                .taking("token0", token().or_null())
                .taking("token1", token().or_null()),
            op("drop_token", "fills the lowest free cell; makes the game PLAYABLE and never ends it")
                .taking("player", Int)
                .taking("col", Int),
            op(CHECK, "whether the latest token is in a run of four; a run or a full grid makes the game OVER")
                .returning(Bool),
            op("is_in_bounds", "whether the cell is on the grid")
                .taking("row", Int)
                .taking("col", Int)
                .returning(Bool),
            op("get_token_at", "the token in a cell; row 0 is the top")
                .taking("row", Int)
                .taking("col", Int)
                .returning(token().or_null()),
            op("get_player_token", "the token of player 0 or 1, once set")
                .taking("player", Int)
                .returning(token()),
            op("get_rows", "the number of rows").returning(Int),
            op("get_cols", "the number of columns").returning(Int),
            op("get_phase", "the phase").returning(phase()),
            op("get_num_dropped", "accepted drops, once there is one").returning(Int),
            op("get_last_drop_row", "the row of the latest token, once there is one").returning(Int),
            op("get_last_drop_col", "the column of the latest token, once there is one").returning(Int),
            op("print_grid", "prints the grid in a frame; supplied to students, so not marked"),
        ],
        fields: shared([
            Field::new("phase", phase(), "the phase"),
            Field::new("grid", Type::grid(letters), "each token's first letter, top row first"),
            Field::new("rows", Int, "the number of rows"),
            Field::new("cols", Int, "the number of columns"),
            Field::new("player", token().or_null().list(), "the two players' tokens"),
            Field::new("num_dropped", Int, "accepted drops"),
            Field::new("last_drop_row", Int, "the row of the latest token, or -1"),
            Field::new("last_drop_col", Int, "the column of the latest token, or -1"),
        ]),
        errors: names(Error::VARIANTS),
        invariant: None,
        console: None,
        shorthand: Shorthand {
            about: "a column from 0: `drop_token` by the player whose turn it is, then `is_last_drop_connect_four`".into(),
            expand: Box::new(expand),
        },
    }
}

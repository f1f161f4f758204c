//! How the game is spelled in scenarios and on the wire.

use serde_json::json;

use super::rules::{Error, Phase, Rack, Token};
use crate::model::{Call, Field, Move, Operation, Shorthand, Tally, Type, Vocabulary};

pub(super) const TOKENS: [Token; 6] =
    [Token::Red, Token::Green, Token::Yellow, Token::Blue, Token::Purple, Token::Cyan];
const PHASES: [Phase; 4] = [Phase::New, Phase::Ready, Phase::Playable, Phase::Over];
const ERRORS: [Error; 4] =
    [Error::IllegalArgument, Error::IllegalState, Error::IndexOutOfBounds, Error::NullPointer];

impl Token {
    pub fn name(self) -> &'static str {
        match self {
            Self::Red => "RED",
            Self::Green => "GREEN",
            Self::Yellow => "YELLOW",
            Self::Blue => "BLUE",
            Self::Purple => "PURPLE",
            Self::Cyan => "CYAN",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        TOKENS.into_iter().find(|token| token.name() == name)
    }

    fn letter(self) -> &'static str {
        &self.name()[..1]
    }
}

impl Phase {
    pub fn name(self) -> &'static str {
        match self {
            Self::New => "NEW",
            Self::Ready => "READY",
            Self::Playable => "PLAYABLE",
            Self::Over => "OVER",
        }
    }
}

pub(super) fn error_kind(error: Error) -> &'static str {
    match error {
        Error::IllegalArgument => "illegal_argument",
        Error::IllegalState => "illegal_state",
        Error::IndexOutOfBounds => "index_out_of_bounds",
        Error::NullPointer => "null_pointer",
    }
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
        let spaced: Vec<String> = word.chars().take(60).map(String::from).collect();
        return Err(format!("put spaces between the moves: `{}`", spaced.join(" ")));
    }
    let col: i32 = word.parse().map_err(|_| "a move is a column from 0, like `3`".to_owned())?;
    let player = so_far.of("drop_token") % 2;
    let calls = vec![
        Call::new("drop_token", [json!(player), json!(col)]),
        Call::new("is_last_drop_connect_four", []),
    ];
    Ok(Move { calls, running: Some(json!(false)) })
}

pub(super) fn vocabulary() -> Vocabulary {
    use Type::{Bool, Int};
    let token = || Type::choice(TOKENS.map(Token::name));
    let phase = || Type::choice(PHASES.map(Phase::name));
    let letters = TOKENS.map(|token| token.letter().into());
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
            op("is_last_drop_connect_four", "whether the latest token is in a run of four; a run or a full grid makes the game OVER")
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
        fields: [
            Field::new("phase", phase(), "the phase"),
            Field::new("grid", Type::Grid(letters.into()), "each token's first letter, top row first"),
            Field::new("rows", Int, "the number of rows"),
            Field::new("cols", Int, "the number of columns"),
            Field::new("player", token().or_null().list(), "the two players' tokens"),
            Field::new("num_dropped", Int, "accepted drops"),
            Field::new("last_drop_row", Int, "the row of the latest token, or -1"),
            Field::new("last_drop_col", Int, "the column of the latest token, or -1"),
        ].map(Into::into).into(),
        errors: ERRORS.map(|error| error_kind(error).into()).into(),
        invariant: None,
        console: None,
        shorthand: Shorthand {
            about: "a column from 0: `drop_token` by the player whose turn it is, then `is_last_drop_connect_four`".into(),
            expand: Box::new(expand),
        },
    }
}

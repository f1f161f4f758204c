//! What the words in a name suggest. Probing has the last word wherever it can tell.

use heck::ToSnakeCase;

pub(super) const BOARD: &str = "board grid state field piles heaps cells tiles";
pub(super) const NUMBER: &str = "row col column r c x y i j k n index count number num amount length pit pile tile stones \
     sticks seeds lives tries attempts points players";
pub(super) const COLUMN: &str = "col column c x";
pub(super) const SIZE: &str = "size rows cols columns width height dim dimension n d";
pub(super) const PAIR: &str = "action move cell position pos square point coord";
pub(super) const PLAYER: &str = "player piece mark token symbol colour color disc turn";
pub(super) const NAME: &str = "name";
pub(super) const WORD: &str = "word secret phrase";
pub(super) const LETTER: &str = "letter letters guess guessed guesses char ch";
pub(super) const FLAG: &str = "is horizontal vertical across";
pub(super) const TILES: &str = "tiles";

/// Operations that prepare a game.
pub(super) const SETUP: &str = "set setup start init initialize initialise begin load register";
/// Operations that say whether a game has ended.
pub(super) const END: &str = "terminal over finished ended done winner win wins won winning solved";
/// Operations that pick one answer of several.
pub(super) const PICK: &str =
    "best choose pick suggest hint minimax computer ai solve optimal search";
/// Operations that list things in no order that a handout would give.
pub(super) const UNORDERED: &str =
    "moves actions legal valid available possible neighbours neighbors options";

/// Whether a name has one of these words.
pub(super) fn suggests(name: &str, words: &str) -> bool {
    let name = name.to_snake_case();
    let mut own = name.split('_').map(|word| word.trim_end_matches(char::is_numeric));
    own.any(|word| words.split(' ').any(|known| known == word))
}

/// Whether a game file can have this name for an operation, an argument or a field.
pub(super) fn is_fit(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// The kind of error for the class of an exception, or for a sentence.
pub(super) fn error_kind(words: &str) -> String {
    let words = words.trim_end_matches("Exception").trim_end_matches("Error").to_snake_case();
    let words = words.split('_').filter(|word| is_fit(word));
    Vec::from_iter(words.take(8)).join("_")
}

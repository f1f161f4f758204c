//! The words of `moves` in an instructor's game.

use crate::model::{Call, Move, NEW, Name, Operation, Shorthand, Tally, Type, text};

/// The game's shorthand. A move is the arguments of one of the kinds of move, with commas between
/// them, or the name of an operation that takes none.
pub(crate) fn shorthand(operations: &[Operation], moves: &[Name]) -> Shorthand {
    let named = |name: &Name| operations.iter().find(|operation| operation.name == *name).cloned();
    let kinds: Vec<Operation> = moves.iter().filter_map(named).collect();
    let bare = operations.iter().filter(|it| it.parameters.is_empty() && it.name != NEW);
    let bare: Vec<Name> = bare.map(|operation| operation.name.clone()).collect();
    let spelled = kinds.iter().filter(|kind| !kind.parameters.is_empty()).map(|kind| {
        let names: Vec<_> = kind.parameters.iter().map(|(name, _)| name.to_uppercase()).collect();
        format!("`{}` for `{kind}`", names.join(","))
    });
    let forms: Vec<_> = spelled.chain(bare.iter().map(|name| format!("`{name}`"))).collect();
    let (about, advice) = if forms.is_empty() {
        ("none".into(), "give the game file a `move`, or write `do` steps".into())
    } else {
        (text::either(&forms), format!("write {}", text::either(&forms)))
    };
    let expand = move |word: &str, tally: &Tally| {
        let call = match bare.iter().find(|name| *name == word) {
            Some(name) => Call::new(name.clone(), []),
            None => {
                read_move(word, &kinds, tally).unwrap_or_else(|| Err(String::clone(&advice)))?
            }
        };
        Ok(Move { calls: vec![call], running: None })
    };
    Shorthand { about: about.into(), expand: Box::new(expand) }
}

/// A move of the first kind that the word fits, starting from the kind whose turn it is. `None` if
/// no kind has as many arguments as the word has parts.
fn read_move(word: &str, kinds: &[Operation], tally: &Tally) -> Option<Result<Call, String>> {
    let parts: Vec<&str> = word.split([',', ':']).collect();
    let made: usize = kinds.iter().map(|kind| tally.of(&kind.name)).sum();
    let in_turn = kinds.iter().cycle().skip(made).take(kinds.len());
    let read = in_turn.filter_map(|kind| {
        let args = Type::read_parts(kind.parameters.iter().map(|(_, of)| of), &parts)?;
        Some(args.map(|args| Call::new(kind.name.clone(), args)))
    });
    read.min_by_key(Result::is_err)
}

//! What a game file says of its operations: their rules, and the moves that stand for them.

use super::Domain;
use crate::model::{Call, Move, Name, Operation, Shorthand, Tally, text};

/// What a game file says of an operation besides its types.
#[derive(Debug)]
pub(crate) struct Rule {
    pub op: Name,
    pub domains: Vec<Domain>,
    pub errors: Vec<Name>,
    /// Where the reference refuses the call, any of `errors` is fair.
    pub any_error: bool,
    pub is_move: bool,
}

impl Rule {
    /// Whether every argument of the call is within its domain.
    pub(super) fn covers(&self, call: &Call) -> bool {
        self.domains.iter().zip(&call.args).all(|(domain, arg)| domain.contains(arg))
    }
}

/// The game's shorthand. A move is the arguments of the operation that is `played`, with commas
/// between them, or the name of an operation that takes none.
pub(crate) fn shorthand(operations: &[Operation], played: Option<&str>) -> Shorthand {
    let played = operations.iter().find(|operation| Some(&*operation.name) == played).cloned();
    let bare = operations.iter().filter(|it| it.parameters.is_empty() && it.name != "new");
    let bare: Vec<Operation> = bare.cloned().collect();
    let spelled = played.as_ref().filter(|played| !played.parameters.is_empty()).map(|played| {
        let names: Vec<_> = played.parameters.iter().map(|(name, _)| name.to_uppercase()).collect();
        format!("`{}` for `{played}`", names.join(","))
    });
    let forms: Vec<_> =
        spelled.into_iter().chain(bare.iter().map(|it| format!("`{it}`"))).collect();
    let (about, advice) = if forms.is_empty() {
        ("none".into(), "give the game file a `move`, or write `do` steps".into())
    } else {
        (text::either(&forms), format!("write {}", text::either(&forms)))
    };
    let expand = move |word: &str, _: &Tally| {
        let parts: Vec<&str> = word.split([',', ':']).collect();
        let call = match (bare.iter().find(|operation| operation.name == word), &played) {
            (Some(operation), _) => Call::new(operation.name.clone(), []),
            (None, Some(played)) if played.parameters.len() == parts.len() => {
                let args =
                    played.parameters.iter().zip(parts).map(|((_, of), it)| of.read(it, false));
                Call::new(played.name.clone(), args.collect::<Result<Vec<_>, _>>()?)
            }
            _ => return Err(String::clone(&advice)),
        };
        Ok(Move { calls: vec![call], running: None })
    };
    Shorthand { about: about.into(), expand: Box::new(expand) }
}

//! An instructor's own game. A game file declares its calls, and their solution is its rule book.
//!
//! Nothing here starts a process: the solution arrives as a [`Solution`].

mod domain;
mod follower;
mod oracle;
mod scout;

use std::sync::Arc;

pub(crate) use domain::Domain;
pub(crate) use oracle::{Build, Instance, Oracle, Solution};

use super::{Choices, Engine, Generator, Position};
use crate::model::{Call, Move, Operation, Shorthand, Stop, Tally, Vocabulary, text};
use follower::Follower;

/// Enough for the faults of ordinary play. Each game costs many calls of the reference.
const GAMES: usize = 100;

/// What a game file says of an operation besides its types.
#[derive(Debug)]
pub(crate) struct Rule {
    pub op: &'static str,
    pub domains: Vec<Domain>,
    pub errors: Vec<&'static str>,
    /// Where the reference refuses the call, any of `errors` is fair.
    pub any_error: bool,
    pub is_move: bool,
}

impl Rule {
    fn covers(&self, call: &Call) -> bool {
        self.domains.iter().zip(&call.args).all(|(domain, arg)| domain.contains(arg))
    }
}

impl Engine {
    fn declared(vocabulary: Vocabulary, oracle: &'static Oracle) -> Self {
        let generate = move |number, dice: &mut Choices| scout::generate(oracle, number, dice);
        let start = move || -> Box<dyn Position> { Box::new(Follower::new(oracle)) };
        Self::asking(oracle, vocabulary, Generator::new(GAMES, Arc::new(generate)), Arc::new(start))
    }

    /// False for a game file that names no reference.
    pub fn has_rules(&self) -> bool {
        self.oracle.is_none_or(Oracle::has_reference)
    }

    /// Fails if an instructor's reference cannot be built, or has been caught at a fault.
    ///
    /// A position cannot report that, so ask before and after relying on one.
    pub fn vouch(&self) -> Result<(), Stop> {
        self.oracle.filter(|_| self.has_rules()).map_or(Ok(()), Oracle::vouch)
    }

    /// As [`Self::vouch`], for work that cannot be done without rules.
    pub fn require_rules(&self) -> Result<(), Stop> {
        self.oracle.map_or(Ok(()), Oracle::vouch)
    }
}

/// A move is the arguments of one operation, with commas between them, or the name of an
/// operation that takes none.
pub(crate) fn shorthand(operations: &'static [Operation], played: Option<&str>) -> Shorthand {
    let played = operations.iter().find(|operation| Some(&*operation.name) == played);
    let bare = || operations.iter().filter(|it| it.parameters.is_empty() && it.name != "new");
    let spelled = played.filter(|played| !played.parameters.is_empty()).map(|played| {
        let names: Vec<_> = played.parameters.iter().map(|(name, _)| name.to_uppercase()).collect();
        format!("`{}` for `{played}`", names.join(","))
    });
    let forms: Vec<_> = spelled.into_iter().chain(bare().map(|it| format!("`{it}`"))).collect();
    let (about, advice) = match forms.is_empty() {
        true => ("none".into(), "give the game file a `move`, or write `do` steps".into()),
        false => (text::either(&forms), format!("write {}", text::either(&forms))),
    };
    let expand = move |word: &str, _: &Tally| {
        let parts: Vec<&str> = word.split([',', ':']).collect();
        let call = match (bare().find(|operation| operation.name == word), played) {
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
    Shorthand { about: about.into(), expand: Box::leak(Box::new(expand)) }
}

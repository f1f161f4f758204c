//! An operation, with what has been found out about it.

use serde_json::Value;

use super::argument::{Argument, Values};
use super::names;
use super::solution::Solution;
use super::types;
use crate::games::Choices;
use crate::languages::outline::{Hint, Member, Role};
use crate::model::NEW;

pub(super) struct Operation<'a> {
    pub name: &'a str,
    pub member: &'a Member,
    pub args: Vec<Argument>,
    /// The classes of the exceptions that its code raises on purpose.
    pub raises: Vec<&'a str>,
    /// The calls since its arguments last changed.
    pub trials: Vec<Trial>,
    /// Whether it has raised an exception by accident, even for a value out of range.
    pub has_failed: bool,
    pub has_refused: bool,
    pub changes_game: bool,
    pub is_setup: bool,
    pub only_when: Option<&'a str>,
    pub any_of: Option<&'a str>,
    /// Why the game file has it only as a comment.
    pub held_back: Option<String>,
}

/// One call, and what came of it.
#[derive(Clone)]
pub(super) struct Trial {
    /// The value of each part of the arguments.
    pub parts: Vec<Value>,
    pub outcome: Outcome,
    pub printed: String,
    /// Whether a field of the game is different after it.
    pub changed_game: bool,
    /// The arguments that it changed, by their index.
    pub changed_args: Vec<usize>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Outcome {
    Answered(Value),
    /// It returned a fixed sentence and changed nothing, which may be a refusal.
    Said(String),
    /// It raised an exception on purpose.
    Refused,
    /// It raised an exception by accident, or ended the process.
    Failed(String),
    TimedOut,
}

impl Trial {
    pub fn answer(&self) -> Option<&Value> {
        if let Outcome::Answered(value) = &self.outcome { Some(value) } else { None }
    }
}

impl<'a> Operation<'a> {
    pub fn new(member: &'a Member, solution: &'a Solution) -> Self {
        let mut raises = Vec::new();
        for class in solution.reach(member).into_iter().flat_map(|it| &it.raises) {
            let is_stub =
                ["NotImplementedError", "UnsupportedOperationException"].contains(&&**class);
            if class.starts_with(char::is_uppercase) && !is_stub && !raises.contains(&&**class) {
                raises.push(&**class);
            }
        }
        Self {
            name: if member.role == Role::Constructor { NEW } else { &member.name },
            member,
            args: Vec::new(),
            raises,
            trials: Vec::new(),
            has_failed: false,
            has_refused: false,
            changes_game: false,
            is_setup: false,
            only_when: None,
            any_of: None,
            held_back: None,
        }
    }

    pub fn parts(&self) -> impl Iterator<Item = &Argument> {
        self.args.iter().flat_map(Argument::parts)
    }

    pub fn parts_mut(&mut self) -> impl Iterator<Item = &mut Argument> {
        self.args.iter_mut().flat_map(Argument::parts_mut)
    }

    pub fn draw(&self, choices: &mut Choices) -> Vec<Value> {
        self.parts().map(|part| part.draw(choices)).collect()
    }

    pub fn encode(&self, parts: &[Value]) -> Vec<Value> {
        let mut parts = parts.iter().cloned();
        self.args.iter().map(|arg| arg.encode(&mut parts)).collect()
    }

    pub fn keep(&mut self, trial: Trial) {
        self.has_failed |= matches!(trial.outcome, Outcome::Failed(_));
        self.has_refused |= trial.outcome == Outcome::Refused;
        self.changes_game |= trial.changed_game;
        self.trials.push(trial);
    }

    /// Whether a game may have it as a kind of move.
    pub fn is_move(&self) -> bool {
        self.changes_game && !self.is_setup && !self.args.is_empty() && self.held_back.is_none()
    }

    pub fn answers(&self) -> impl Iterator<Item = &Value> {
        self.trials.iter().filter_map(Trial::answer)
    }

    /// The fixed sentences that its own code returns, if it has arguments to refuse.
    pub fn sentences(&self) -> impl Iterator<Item = &'a String> + use<'a> {
        let Member { returned_texts, parameters, .. } = self.member;
        returned_texts.iter().filter(|it| it.trim().contains(' ') && !parameters.is_empty())
    }

    /// The sentences that stand for refusals, since it otherwise returns no text.
    pub fn refusing_sentences(&self) -> Vec<&'a String> {
        let is_fixed = |value: &Value| self.sentences().any(|it| value == it);
        let gives_other = self.answers().any(|it| !it.is_string()) && !self.answers().any(is_fixed);
        self.sentences().filter(|_| gives_other).collect()
    }

    /// The type of its result, from what it declares and from what it has returned.
    pub fn result(&self, solution: &Solution) -> Hint {
        let refuses_in_words = !self.refusing_sentences().is_empty();
        let declared = match &self.member.returns {
            Hint::Either(all) => all.clone(),
            only => vec![only.clone()],
        };
        let declared = declared.iter().filter(|it| !refuses_in_words || **it != Hint::Text);
        let declared = declared.map(|it| with_enums(it, solution)).fold(Hint::Unknown, types::join);
        let has_said = !refuses_in_words && self.sentences().next().is_some();
        let seen = types::of_all(self.answers());
        types::join(types::join(declared, seen), if has_said { Hint::Text } else { Hint::Unknown })
    }

    /// The type of grid that it returns, if it always returns one.
    pub fn grid(&self) -> Option<&'static str> {
        let cells = types::cells(self.answers())
            .filter(|_| self.member.returns.core() == &self.member.returns)?;
        Some(if cells.iter().any(|it| it.is_i64()) { "{grid: int}" } else { "grid" })
    }

    /// Whether it returns a new version of a list that it is given, and leaves that list alone.
    pub fn remakes(&self, arg: usize) -> bool {
        let is_remade = |trial: &Trial| {
            let (given, answer) = (&self.encode(&trial.parts)[arg], trial.answer());
            given.is_array() && answer.is_some_and(|it| types::is_like(it, given))
        };
        self.trials.iter().any(is_remade)
            && self.trials.iter().all(|it| !it.changed_args.contains(&arg))
    }

    /// Whether it seems to choose one answer where several may be as good.
    pub fn picks(&self) -> bool {
        let is_choice = |answer: &Value| !answer.is_boolean();
        let is_named = names::suggests(self.name, names::PICK)
            && !names::suggests(self.name, "score value moves")
            && self.answers().all(is_choice);
        self.any_of.is_some() || is_named && (!self.changes_game || self.args.is_empty())
    }
}

/// The kinds of move. Where kinds take turns, a game is replayed after each try that changes
/// nothing, so one that needs many tries stays an ordinary operation.
pub(super) fn moves<'o, 'a>(ops: &'o [Operation<'a>]) -> Vec<&'o Operation<'a>> {
    let mut all = Vec::from_iter(ops.iter().filter(|op| op.is_move()));
    let most = all.iter().map(|op| idle_tries(op)).min().unwrap_or(0).max(100);
    all.retain(|op| idle_tries(op) <= most);
    all
}

/// How often generated games may read the state to find one move. If the move refuses by returning
/// `false`, they read it after each try.
pub(super) fn idle_tries(op: &Operation<'_>) -> usize {
    let count = |part: &Argument| match &part.values {
        Values::Range(low, high) => (high - low + 1) as usize,
        Values::OneOf(all) => all.len(),
        _ => 10,
    };
    let says_no = op.trials.iter().any(|it| it.answer() == Some(&false.into()) && !it.changed_game);
    if says_no { op.parts().map(count).fold(1, usize::saturating_mul).max(1) } else { 1 }
}

/// A type with the words of each enum in it. What any other class is, only its values can show.
fn with_enums(hint: &Hint, solution: &Solution) -> Hint {
    let inner = |hint: &Hint| with_enums(hint, solution);
    match hint {
        Hint::Class(name) => {
            let constants = solution.class(name).map(|it| it.constants.clone());
            constants.filter(|it| !it.is_empty()).map_or(Hint::Unknown, Hint::Words)
        }
        Hint::Many(form, item) => Hint::Many(form, inner(item).into()),
        Hint::Tuple(all) => Hint::Tuple(all.iter().map(inner).collect()),
        Hint::Map(key, value) => Hint::Map(inner(key).into(), inner(value).into()),
        Hint::Either(all) => all.iter().map(inner).fold(Hint::Unknown, types::join),
        _ => hint.clone(),
    }
}

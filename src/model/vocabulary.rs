//! What can be said about a game: its operations, state fields, errors and move shorthand.

use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use super::words::as_words;
use super::{Board, Call, Console, Getter, Grid, NEW, Name, Reply, State, TimeLimit, Type, text};

pub(crate) struct Vocabulary {
    pub name: Name,
    pub about: Name,
    /// The arguments of the `new` that opens a scenario which has none of its own.
    pub default_new: Vec<Value>,
    pub operations: Vec<Operation>,
    pub fields: Vec<Arc<Field>>,
    pub errors: Vec<Name>,
    pub shorthand: Shorthand,
    pub invariant: Option<Invariant>,
    /// How two people play the game at a terminal, if they can.
    pub console: Option<Arc<Console>>,
}

/// What no call may break, whatever a scenario expects: given the subject's state before a call
/// (none before `new`) and after it, says what went missing or doubled.
pub(crate) type Invariant = fn(Option<&State>, &Call, &State) -> Result<(), String>;

impl Vocabulary {
    pub fn operation(&self, name: &str) -> Option<&Operation> {
        self.operations.iter().find(|operation| operation.name == name)
    }

    /// The operation of a call. One helper may serve operations whose arguments differ.
    pub fn operation_of(&self, call: &Call) -> Option<&Operation> {
        let mut named = self.operations.iter().filter(|operation| operation.name == call.op);
        let first = named.next()?;
        let other = || named.find(|other| other.accepts(&call.args));
        (first.is_helper && !first.accepts(&call.args)).then(other).flatten().or(Some(first))
    }

    /// The name of an argument that a call was to keep, and changed.
    pub fn changed_argument(&self, call: &Call, reply: &Reply) -> Option<&Name> {
        let at = reply.changed.first()?;
        let operation =
            self.operation(&call.op).filter(|operation| operation.keeps.contains(at))?;
        operation.parameters.get(*at).map(|(name, _)| name)
    }

    pub fn field(&self, name: &str) -> Option<&Arc<Field>> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// Each field that a state has, with its value.
    pub fn values_in<'a>(&'a self, state: &'a State) -> impl Iterator<Item = FieldValue<'a>> {
        self.fields.iter().filter_map(|field| Some((&**field, state.get(&*field.name)?)))
    }

    /// A call as a report shows it: on one line, and with the lines that it may read.
    pub fn describe(&self, call: &Call) -> String {
        let joined = |row: &Vec<Value>| row.iter().map(as_words).collect::<Vec<_>>().join(" ");
        let row = |row: &Value| row.as_array().map(joined);
        let parameters = self.operation(&call.op).map_or(&[][..], |it| &it.parameters);
        let words = |(at, arg): (usize, &Value)| {
            let rows = arg.as_array().filter(|rows| !rows.is_empty());
            let rows = rows.and_then(|rows| rows.iter().map(row).collect::<Option<Vec<_>>>());
            let words = match parameters.get(at) {
                Some((_, of)) if !of.is_plain() => of.spell(arg),
                _ => rows.map_or_else(|| as_words(arg), |rows| rows.join(" / ")),
            };
            format!(" {words}")
        };
        let args: String = call.args.iter().enumerate().map(words).collect();
        match call.input.as_slice() {
            [] => format!("{}{args}", call.op),
            lines => format!("{}{args} (input {})", call.op, text::clip(&lines.join(", "))),
        }
    }

    /// The picture of the first grid among a call's arguments.
    pub fn picture_in(&self, call: &Call) -> Option<Board> {
        fn find(of: &Type, value: &Value) -> Option<Board> {
            match of.core() {
                Type::Grid(_) => Grid::read(value).map(Grid::draw),
                Type::Tuple(all) => {
                    all.iter().zip(value.as_array()?).find_map(|(of, it)| find(of, it))
                }
                _ => None,
            }
        }
        let parameters = self.operation(&call.op)?.parameters.iter();
        parameters.zip(&call.args).find_map(|((_, of), arg)| find(of, arg))
    }

    pub fn opening(&self) -> Call {
        Call::new(NEW, self.default_new.clone())
    }

    /// The type of what a call returns.
    pub fn returns(&self, call: &Call) -> &Type {
        self.operation_of(call).map_or(&Type::Nothing, |operation| &operation.returns)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Operation {
    pub name: Name,
    pub about: Name,
    pub parameters: Vec<(Name, Type)>,
    pub returns: Type,
    /// The student's name for it, if that is not its own.
    pub method: Option<Name>,
    /// A sentence for a student, where a call is no single call of their code. `{name}` stands for
    /// the argument of that name.
    pub sentence: Option<&'static str>,
    /// The student's method that such a call tries out, if the call is not named after it.
    pub tries: Option<&'static str>,
    /// The arguments that it must not change, by their index.
    pub keeps: Vec<usize>,
    /// Its time limit, if that is not the usual one.
    pub timeout: Option<TimeLimit>,
    /// Only the reference has it, and only the reference's own vocabulary lists it.
    pub is_helper: bool,
}

impl Operation {
    pub fn new(name: impl Into<Name>, about: &'static str) -> Self {
        Self {
            name: name.into(),
            about: about.into(),
            parameters: Vec::new(),
            returns: Type::Nothing,
            method: None,
            sentence: None,
            tries: None,
            keeps: Vec::new(),
            timeout: None,
            is_helper: false,
        }
    }

    pub fn taking(mut self, parameter: &'static str, of: Type) -> Self {
        self.parameters.push((parameter.into(), of));
        self
    }

    pub fn returning(self, returns: Type) -> Self {
        Self { returns, ..self }
    }

    pub fn told(self, sentence: &'static str) -> Self {
        Self { sentence: Some(sentence), ..self }
    }

    pub fn trying(self, method: &'static str) -> Self {
        Self { tries: Some(method), ..self }
    }

    pub fn accepts(&self, args: &[Value]) -> bool {
        args.len() == self.parameters.len()
            && self.parameters.iter().zip(args).all(|((_, of), arg)| of.holds(arg))
    }
}

/// Its name and parameters: `drop_token PLAYER COL`.
impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.parameters.iter().try_for_each(|(name, _)| write!(f, " {}", name.to_uppercase()))
    }
}

#[derive(Debug)]
pub(crate) struct Field {
    pub name: Name,
    pub about: Name,
    pub of: Type,
    /// How a value is pictured in a diff; `None` for one that reads well as words.
    pub draw: fn(&Value) -> Option<Board>,
    /// The calls that read it, if it is not in the subject's reply to `state`.
    pub getter: Option<Getter>,
}

/// A state field, with a value for it.
pub(super) type FieldValue<'a> = (&'a Field, &'a Value);

impl Field {
    pub fn new(name: impl Into<Name>, of: Type, about: &'static str) -> Self {
        let draw: fn(&Value) -> Option<Board> = match of.core() {
            Type::Grid(_) => |value| Grid::read(value).map(Grid::draw),
            _ => |_| None,
        };
        Self { name: name.into(), about: about.into(), of, draw, getter: None }
    }
}

/// What one word of a scenario's `moves` stands for.
pub(crate) struct Shorthand {
    pub about: Name,
    pub expand: Box<Expand>,
}

/// Takes a word and the calls so far. Fails, with advice, on a word that is no move.
type Expand = dyn Fn(&str, &Tally) -> Result<Move, String> + Send + Sync;

#[derive(Debug)]
pub(crate) struct Move {
    /// Its calls, which are made until one is refused. The move returns what the last one returns.
    pub calls: Vec<Call>,
    /// What the move returns while the game goes on, if that can be told from it.
    pub running: Option<Value>,
}

/// How many calls of each operation a subject has accepted since `new`.
///
/// It lets a shorthand know whose turn it is without asking the subject.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally(Vec<(Name, usize)>);

impl Tally {
    pub fn record(&mut self, call: &Call) {
        if call.is_new() {
            self.0.clear();
        } else if let Some((_, count)) = self.0.iter_mut().find(|(op, _)| *op == call.op) {
            *count += 1;
        } else {
            self.0.push((call.op.clone(), 1));
        }
    }

    pub fn of(&self, op: &str) -> usize {
        self.0.iter().find(|(name, _)| name == op).map_or(0, |(_, count)| *count)
    }
}

//! What was expected and what came, as data. This is the only place where an answer is worded.

use serde_json::Value;

use super::{Refusal, Reply, Type, text};

/// The most fair answers that a message lists.
const MAX_ALTERNATIVES: usize = 12;

/// What the answer to a call should be, whether a scenario or the rules say so. The methods take
/// the type of the call's result as `returns`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Wanted {
    /// Any result, and no error.
    #[default]
    Success,
    Returns(Value),
    /// Any of several results.
    OneOf(Vec<Value>),
    /// An error of one of these kinds.
    Error(Vec<String>),
    AnyError,
    /// Any answer, since it is left to the rules in a judged scenario.
    Anything,
}

impl Wanted {
    pub fn is_error(&self) -> bool {
        matches!(self, Self::Error(_) | Self::AnyError)
    }

    pub fn is_met_by(&self, reply: &Reply, returns: &Type) -> bool {
        let returned_kind = reply.answer.as_ref().ok().and_then(|got| returns.kind_of_refusal(got));
        match (self, &reply.answer) {
            (Self::Anything, _) => true,
            (Self::Success, Ok(_)) => returned_kind.is_none(),
            (Self::Returns(want), Ok(got)) => returns.matches(want, got),
            (Self::OneOf(all), Ok(got)) => all.iter().any(|want| returns.matches(want, got)),
            (Self::Error(kinds), Ok(_)) => {
                returned_kind.is_some_and(|kind| kinds.iter().any(|it| it == kind))
            }
            (Self::Error(kinds), Err(refusal)) => {
                refusal.is_among(kinds) && returns.value_of_refusal(&refusal.kind).is_none()
            }
            (Self::AnyError, Ok(_)) => returned_kind.is_some(),
            (Self::AnyError, Err(refusal)) => !refusal.is_stub(),
            _ => false,
        }
    }

    /// Whether both expect the same, however their values are spelled.
    pub fn is_same_as(&self, other: &Self, returns: &Type) -> bool {
        match (self, other) {
            (Self::Returns(own), Self::Returns(other)) => returns.matches(own, other),
            (Self::OneOf(own), Self::OneOf(other)) => returns.matches_in_any_order(own, other),
            _ => self == other,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sides {
    pub expected: Side,
    pub got: Side,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Side {
    pub kind: SideKind,
    /// How a message shows it. A value is in scenario notation.
    pub words: String,
    /// The answers that it stands for, if they are all known. Stored results do not keep them.
    pub answers: Vec<Wanted>,
    /// The exception that was thrown, with its own class. Stored results do not keep it.
    pub thrown: Option<Refusal>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SideKind {
    /// A result, or anything else that refuses nothing.
    Result,
    NamedError,
    /// An error of any kind, or a console's refusal, which has no kind.
    UnnamedError,
}

impl Side {
    fn new(kind: SideKind, words: impl Into<String>) -> Self {
        Self { kind, words: words.into(), answers: Vec::new(), thrown: None }
    }

    pub fn result(words: impl Into<String>) -> Self {
        Self::new(SideKind::Result, words)
    }

    pub fn value(value: &Value, of: &Type) -> Self {
        Self::wanted(&Wanted::Returns(value.clone()), of)
    }

    pub fn wanted(wanted: &Wanted, returns: &Type) -> Self {
        let (kind, words) = match wanted {
            Wanted::Success | Wanted::Anything => (SideKind::Result, "no error".into()),
            Wanted::Returns(value) => (SideKind::Result, returns.show(value)),
            Wanted::OneOf(all) => {
                let shown = all.iter().take(MAX_ALTERNATIVES).map(|value| returns.show(value));
                let more = (all.len() > MAX_ALTERNATIVES).then(|| "another fair result".into());
                (SideKind::Result, text::either(shown.chain(more)))
            }
            Wanted::Error(any) => {
                let thrown = any.iter().filter(|kind| returns.value_of_refusal(kind).is_none());
                let thrown = Some(Vec::from_iter(thrown)).filter(|thrown| !thrown.is_empty());
                let thrown = thrown.map(|thrown| format!("error {}", text::either(thrown)));
                let returned = any.iter().filter_map(|kind| returns.value_of_refusal(kind));
                let all = thrown.into_iter().chain(returned.map(Value::to_string));
                (SideKind::NamedError, text::either(all))
            }
            Wanted::AnyError => (SideKind::UnnamedError, "any error".into()),
        };
        Self { answers: vec![wanted.clone()], ..Self::new(kind, words) }
    }

    /// Several fair answers. They count as an error if the first one names its kind.
    pub fn any_of<'a>(fair: impl IntoIterator<Item = &'a Wanted>, returns: &Type) -> Self {
        let answers = Vec::from_iter(fair.into_iter().cloned());
        let named = answers.iter().take(MAX_ALTERNATIVES);
        let mut sides: Vec<Self> = named.map(|wanted| Self::wanted(wanted, returns)).collect();
        sides.dedup_by(|one, other| one.words == other.words);
        let kind = match &sides[..] {
            [first] | [first @ Self { kind: SideKind::NamedError, .. }, ..] => first.kind,
            _ => SideKind::Result,
        };
        Self { answers, ..Self::new(kind, text::either(sides.iter().map(|side| &side.words))) }
    }

    /// A subject's answer, without its own message for an error.
    pub fn replied(reply: &Reply, returns: &Type) -> Self {
        let side = match &reply.answer {
            Ok(value) if returns.kind_of_refusal(value).is_some() => {
                Self::new(SideKind::NamedError, value.to_string())
            }
            Ok(Value::Null) if matches!(returns, Type::Nothing) => Self::result("no error"),
            Ok(value) => Self::value(value, returns),
            Err(refusal) if refusal.is_stub() => Self::result(refusal.name()),
            Err(refusal) if refusal.kindless => Self::new(SideKind::UnnamedError, refusal.name()),
            Err(refusal) => Self::new(SideKind::NamedError, refusal.name()),
        };
        Self { thrown: reply.answer.clone().err(), ..side }
    }

    pub fn is_error(&self) -> bool {
        self.kind != SideKind::Result
    }
}

impl Sides {
    /// The sides of a wrong answer that was stored. The stored format has only the message, so this
    /// must go on reading the wording of every release. No mark depends on it.
    pub(super) fn of_stored(message: &str) -> Option<Self> {
        let (expected, got) = message.strip_prefix("expected ")?.split_once(", got ")?;
        let side = |words: &str| {
            let kind = match words {
                "any error" | "a refusal" => SideKind::UnnamedError,
                _ if words.starts_with("error ") => SideKind::NamedError,
                _ => SideKind::Result,
            };
            Side::new(kind, words)
        };
        let got = text::gist(got.trim_end_matches(", though the game goes on"));
        Some(Self { expected: side(expected), got: side(got) })
    }
}

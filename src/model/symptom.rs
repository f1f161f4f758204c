//! What a failure looks like from outside, wherever on the board it shows.

use std::fmt;

use super::{Console, Difference, Failure, Finding, Sides, Verdict, text};

/// The way in which a call went wrong.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Way {
    /// It got no reply.
    Stopped(Verdict),
    Unwritten,
    /// It left this state field wrong.
    State(String),
    Printing,
    /// It broke an invariant, or changed an argument. These words say how, but not where.
    Breach(String),
    /// It gave this error, where another answer was due.
    Error(String),
    Unrefused,
    MissedDraw,
    FalseDraw,
    /// It wrongly gave `true`, `false` or `null`.
    Returns(String),
    WrongValue,
}

impl Way {
    pub fn of(verdict: Verdict, first: Option<&Difference>) -> Self {
        let Some(first) = first.filter(|_| verdict == Verdict::Mismatch) else {
            return Self::Stopped(verdict);
        };
        match (&first.field, first.sides.as_deref()) {
            _ if first.stub => Self::Unwritten,
            (Some(field), _) => Self::State(field.clone()),
            _ if first.is_in_printing() => Self::Printing,
            (None, None) => {
                let words = first.gist().split(' ').filter(|word| word.parse::<i64>().is_err());
                Self::Breach(Vec::from_iter(words).join(" "))
            }
            (None, Some(sides)) => Self::between(sides),
        }
    }

    fn between(Sides { expected, got }: &Sides) -> Self {
        match text::gist(&got.words) {
            error if got.is_error() => Self::Error(error.into()),
            _ if expected.is_error() => Self::Unrefused,
            _ if expected.words == Console::DRAW => Self::MissedDraw,
            Console::DRAW => Self::FalseDraw,
            value @ ("true" | "false" | "null") => Self::Returns(value.into()),
            _ => Self::WrongValue,
        }
    }
}

/// The words that follow the name of an operation.
impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped(verdict) => write!(f, "ends in {verdict}"),
            Self::Unwritten => f.write_str("is not implemented"),
            Self::State(field) => write!(f, "leaves {field} wrong"),
            Self::Printing => f.write_str("prints the wrong text"),
            Self::Breach(_) => f.write_str("breaks a rule"),
            Self::Error(error) => write!(f, "wrongly gives {error}"),
            Self::Unrefused => f.write_str("is not refused"),
            Self::MissedDraw => f.write_str("misses a draw"),
            Self::FalseDraw => f.write_str("wrongly calls a draw"),
            Self::Returns(value) => write!(f, "wrongly returns {value}"),
            Self::WrongValue => f.write_str("returns a wrong value"),
        }
    }
}

/// An operation, and the way in which it went wrong.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symptom {
    /// Empty for a failure that is at no call, such as that of a JUnit test.
    pub op: String,
    pub way: Way,
}

impl Symptom {
    pub fn of(verdict: Verdict, finding: &Finding) -> Self {
        let op = finding.op().into();
        // A game's `result` is an answer, whether a call returns it or the state holds it.
        let is_result = |it: &&Difference| it.field.as_deref() == Some(Console::RESULT);
        let result = finding.differences.iter().find(is_result).and_then(|it| it.sides.as_deref());
        let way =
            result.map_or_else(|| Way::of(verdict, finding.differences.first()), Way::between);
        Self { op, way }
    }
}

impl Failure {
    /// That of the call that went wrong first. `verdict` is that of the whole failure.
    pub fn symptom(&self, verdict: Verdict) -> Symptom {
        let (verdict, finding) = self.first_wrong(verdict);
        Symptom::of(verdict, finding)
    }
}

impl fmt::Display for Symptom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.way {
            Way::Breach(what) => write!(f, "{} {}: {what}", self.op, self.way),
            way => write!(f, "{} {way}", self.op),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::model::{Refusal, Reply, Side, Type, Wanted};

    #[test]
    fn a_way_comes_from_the_sides_and_never_from_the_message() {
        let describe = |it: &Difference| Way::of(Verdict::Mismatch, Some(it)).to_string();
        let returns = Type::choice(["draw", "X", "O"]).or_null();
        let (value, error) = (|it: Value| Wanted::Returns(it), |kind| Err(Refusal::of_kind(kind)));
        for (wanted, answer, class) in [
            (Wanted::AnyError, Ok(json!("draw")), "is not refused"),
            (Wanted::Error(vec!["full".into()]), error("over"), "wrongly gives error over"),
            (Wanted::Success, error("full (column 3)"), "wrongly gives error full"),
            (Wanted::Success, Err(Refusal::without_kind()), "wrongly gives a refusal"),
            (Wanted::AnyError, error(Refusal::STUB), "is not implemented"),
            (value(json!("draw")), Ok(Value::Null), "misses a draw"),
            (value(json!("X")), Ok(json!("draw")), "wrongly calls a draw"),
            (value(json!("X")), Ok(Value::Null), "wrongly returns null"),
            (value(json!("X")), Ok(json!("O")), "returns a wrong value"),
        ] {
            let reply = Reply::of(answer);
            let difference =
                Difference::in_reply(Side::wanted(&wanted, &returns), &returns, &reply);
            assert_eq!(describe(&Difference { message: String::new(), ..difference }), class);
        }
        assert_eq!(describe(&Difference::saying("expected 1, got 2")), "breaks a rule");
        assert_eq!(describe(&Difference::in_words("1", "2").about("turn")), "leaves turn wrong");
    }
}

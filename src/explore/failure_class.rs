//! What makes two disagreements the same fault, wherever on the board they show.

use crate::model::{Console, Difference, Sides, Verdict, text};

/// A kind of disagreement. A `fuzz` check can take points off for each.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct FailureClass {
    pub verdict: Verdict,
    /// A name for its scenario: the topic of the call, and what went wrong.
    pub name: String,
}

impl FailureClass {
    pub fn new(verdict: Verdict, topic: String, first: Option<&Difference>) -> Self {
        let what = match (verdict, first) {
            (Verdict::Mismatch, Some(difference)) => describe(difference),
            (other, _) => format!("ends in {other}"),
        };
        Self { verdict, name: format!("{topic} {what}") }
    }
}

fn describe(difference: &Difference) -> String {
    let Sides { expected, got } = match (&difference.field, difference.sides.as_deref()) {
        _ if difference.stub => return "is not implemented".into(),
        (Some(field), _) => return format!("leaves {field} wrong"),
        _ if difference.is_in_printing() => return "prints the wrong text".into(),
        (None, None) => return "breaks a rule".into(),
        (None, Some(sides)) => sides,
    };
    match text::gist(&got.words) {
        error if got.is_error() => format!("wrongly gives {error}"),
        _ if expected.is_error() => "is not refused".into(),
        _ if expected.words == Console::DRAW => "misses a draw".into(),
        Console::DRAW => "wrongly calls a draw".into(),
        value @ ("true" | "false" | "null") => format!("wrongly returns {value}"),
        _ => "returns a wrong value".into(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::model::{Refusal, Reply, Side, Type, Wanted};

    #[test]
    fn a_class_comes_from_the_sides_and_never_from_the_message() {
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

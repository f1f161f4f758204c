//! Decides whether a reply and a state meet a step's expectations.
//!
//! Pure: running the subject is `play`'s job.

use serde_json::Value;

use crate::model::{Difference, Reply, State, Type, text};
use crate::spec::{Expected, Prints, Wanted};

pub(super) fn answer_fits(wanted: &Wanted, returns: &Type, reply: &Reply) -> bool {
    match (wanted, &reply.answer) {
        (Wanted::Success, Ok(_)) | (Wanted::Anything, _) => true,
        (Wanted::Returns(want), Ok(got)) => returns.matches(want, got),
        (Wanted::Error(kinds), Err(refusal)) => refusal.is_among(kinds),
        (Wanted::AnyError, Err(refusal)) => !refusal.is_stub(),
        _ => false,
    }
}

/// For a reply that fits none of the wanted answers.
pub(super) fn wrong_answer<'a>(
    wanted: impl IntoIterator<Item = &'a Wanted>,
    returns: &Type,
    reply: &Reply,
) -> Difference {
    let describe = |wanted: &Wanted| match wanted {
        Wanted::Success | Wanted::Anything => "no error".into(),
        Wanted::Returns(Value::Null) if matches!(returns, Type::Nothing) => "null".into(),
        Wanted::Returns(value) => returns.show(value),
        Wanted::Error(kinds) => format!("error {}", text::either(kinds)),
        Wanted::AnyError => "any error".into(),
    };
    let mut described: Vec<String> = wanted.into_iter().take(12).map(describe).collect();
    described.dedup();
    Difference::in_reply(&text::either(described), returns, reply)
}

/// Everything but the answer.
pub(super) fn differences(expected: &Expected, printed: &str, state: &State) -> Vec<Difference> {
    let printing = expected.prints.as_ref().and_then(|prints| wrong_printing(prints, printed));
    let fields = expected.state.iter();
    let fields = fields
        .filter_map(|(field, want)| Difference::in_field(field, want, state.get(&*field.name)));
    printing.into_iter().chain(fields).collect()
}

fn wrong_printing(prints: &Prints, printed: &str) -> Option<Difference> {
    let (want, got, message) = match prints {
        Prints::Exactly(want) => {
            (want.clone(), printed.into(), "printed other text than exactly this")
        }
        Prints::Lines(want) => (text::as_seen(want), text::as_seen(printed), "printed other text"),
        Prints::Contains(want) => {
            (text::as_seen(want), text::as_seen(printed), "did not print this text")
        }
    };
    let fits =
        if matches!(prints, Prints::Contains(_)) { got.contains(&want) } else { got == want };
    let message = if printed.is_empty() { "reported no `printed` text" } else { message };
    (!fits).then(|| Difference::in_printing(message, &want, &got))
}

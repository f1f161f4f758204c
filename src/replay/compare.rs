//! Decides whether what was printed and the state meet a step's expectations.
//!
//! Pure: running the subject is `play`'s job.

use crate::model::{Difference, State, text};
use crate::spec::{Expected, Prints};

/// How everything but the answer differs from one fair outcome.
pub(super) fn differences(expected: &Expected, printed: &str, state: &State) -> Vec<Difference> {
    let printing = expected.prints.as_ref().and_then(|prints| wrong_printing(prints, printed));
    let fields = expected.state.iter().map(|(field, value)| (&**field, value));
    printing.into_iter().chain(Difference::in_state(fields, state)).collect()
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

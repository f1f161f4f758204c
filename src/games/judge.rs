//! Decides whether what a subject did is one of the outcomes that the rules allow.

use super::{Answer, Choices, Game};
use crate::model::{Call, Difference, Reply, State, Type, Vocabulary, text};

/// A game whose call has more outcomes than this must judge it by its properties.
const MAX_OUTCOMES: usize = 20_000;

/// A subject's answer to a call, and its state afterwards.
pub(crate) struct Seen<'a> {
    pub vocabulary: &'a Vocabulary,
    pub reply: &'a Reply,
    /// Only the fields that are present are judged.
    pub state: &'a State,
}

impl Seen<'_> {
    pub fn is(&self, answer: &Answer, returns: &Type) -> bool {
        match (answer, &self.reply.answer) {
            (Answer::Returns(_) | Answer::Prints(_), Ok(_)) if matches!(returns, Type::Nothing) => {
                true
            }
            (Answer::Returns(want), Ok(got)) => returns.matches(want, got),
            (Answer::Refuses(kinds), Err(refusal)) => refusal.is_among(kinds),
            (Answer::Fails, Err(refusal)) => !refusal.is_stub(),
            _ => false,
        }
    }

    pub fn differences_from(&self, expected: &State) -> Vec<Difference> {
        let compare = |field: &std::sync::Arc<crate::model::Field>| {
            let (want, got) = expected.get(&*field.name).zip(self.state.get(&*field.name))?;
            Difference::in_field(field, want, Some(got))
        };
        self.vocabulary.fields.iter().filter_map(compare).collect()
    }
}

/// Plays every outcome of the call. When none was seen, says how the nearest one differs.
pub(super) fn by_listing<G: Game>(
    at: &G,
    call: &Call,
    seen: &Seen<'_>,
) -> Result<G, Vec<Difference>> {
    let returns = seen.vocabulary.returns(call);
    let mut choices = Choices::listed();
    let mut fair_answers = Vec::new();
    let mut nearest: Option<Vec<Difference>> = None;
    for _ in 0..MAX_OUTCOMES {
        let mut next = at.clone();
        let Ok(answer) = next.play(call, &mut choices) else { return Ok(at.clone()) };
        if seen.is(&answer, returns) {
            let differences = seen.differences_from(&next.state().unwrap_or_default());
            if differences.is_empty() {
                return Ok(next);
            }
            if nearest.as_ref().is_none_or(|nearest| differences.len() < nearest.len()) {
                nearest = Some(differences);
            }
        } else if fair_answers.len() < 8 && !fair_answers.contains(&answer) {
            fair_answers.push(answer);
        }
        if !choices.advance() {
            break;
        }
    }
    Err(nearest.unwrap_or_else(|| {
        let expected = text::either(fair_answers.iter().map(|answer| describe(answer, returns)));
        vec![Difference::in_reply(&expected, returns, seen.reply)]
    }))
}

pub(crate) fn describe(answer: &Answer, returns: &Type) -> String {
    match answer {
        Answer::Returns(value) if !matches!(returns, Type::Nothing) => returns.show(value),
        Answer::Returns(_) | Answer::Prints(_) => "no error".into(),
        Answer::Refuses(kinds) => format!("error {}", text::either(kinds)),
        Answer::Fails => "any error".into(),
        Answer::Crashes => "a crash".into(),
    }
}

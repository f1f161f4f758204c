//! What a bundled game must provide, and how a subject's call is judged by it.

use serde_json::Value;

use super::{Answer, Choices, Unplayable};
use crate::model::{
    Board, Call, Difference, Nearest, Reply, Side, State, Type, Vocabulary, Wanted,
};

/// The most outcomes of one call that are listed. With more, a game must judge by properties.
const MAX_OUTCOMES: usize = 20_000;
/// The most fair answers that are named when a subject gave none of them.
const MAX_ANSWERS_NAMED: usize = 8;

/// A game in some position. `Default` is the position before any `new`.
pub(crate) trait Game: Clone + Default + Send + 'static {
    fn vocabulary() -> Vocabulary;

    /// Makes a call whose arguments fit its operation.
    ///
    /// Whatever the rules leave to the program or to chance must come from `choices`: that is how
    /// referee learns every outcome that is fair.
    fn play(&mut self, call: &Call, choices: &mut Choices) -> Result<Answer, Unplayable>;

    /// Every field of the vocabulary, once a game has been started.
    fn state(&self) -> Result<State, Unplayable>;

    /// The position for a person to look at, with what matters just now marked. `None` while
    /// there is nothing to see.
    fn picture(&self) -> Option<Board>;

    /// Goes on from what another subject did, if the rules allow it.
    ///
    /// The default tries every outcome of `play`. Override it for calls with too many to list,
    /// such as a deal, and check those by their properties.
    fn judge(&self, call: &Call, seen: &Seen<'_>) -> Judged<Self> {
        judge_by_listing(self, call, seen)
    }
}

/// Why the rules do not go on from what a subject did.
#[derive(Debug)]
pub(crate) enum Objection {
    /// The call has no meaning here, so no answer to it is right or wrong.
    Undefined(Unplayable),
    Wrong(Vec<Difference>),
}

pub(crate) type Judged<T> = Result<T, Objection>;

impl From<Difference> for Objection {
    fn from(difference: Difference) -> Self {
        Self::Wrong(vec![difference])
    }
}

/// A subject's answer to a call, and its state afterwards.
pub(crate) struct Seen<'a> {
    pub vocabulary: &'a Vocabulary,
    pub reply: &'a Reply,
    /// The fields that it showed. A console cannot show them all, so `replay` asks for the rest.
    pub state: &'a State,
}

impl Seen<'_> {
    /// How the fields that were shown differ from the expected state.
    pub fn differences_from(&self, expected: &State) -> Vec<Difference> {
        let expected = self.vocabulary.values_in(expected);
        let shown = expected.filter(|(field, _)| self.state.contains_key(&*field.name));
        Difference::in_state(shown, self.state)
    }

    pub fn require_state(&self, expected: &State) -> Judged<()> {
        let differences = self.differences_from(expected);
        if differences.is_empty() { Ok(()) } else { Err(Objection::Wrong(differences)) }
    }

    /// The result, unless the call was refused.
    pub fn require_success(&self) -> Judged<&Value> {
        let success = || Side::wanted(&Wanted::Success, &Type::Nothing);
        let refused = |_| Difference::in_reply(success(), &Type::Nothing, self.reply).into();
        self.reply.answer.as_ref().map_err(refused)
    }
}

/// Plays every outcome of the call. When none was seen, says how the nearest one differs.
pub(super) fn judge_by_listing<G: Game>(at: &G, call: &Call, seen: &Seen<'_>) -> Judged<G> {
    judge_outcomes_of(G::play, at, call, seen)
}

/// The same for any way of playing the call.
pub(super) fn judge_outcomes_of<G: Game>(
    play: impl Fn(&mut G, &Call, &mut Choices) -> Result<Answer, Unplayable>,
    at: &G,
    call: &Call,
    seen: &Seen<'_>,
) -> Judged<G> {
    let returns = seen.vocabulary.returns(call);
    let mut choices = Choices::listed();
    let mut fair = Vec::new();
    let mut nearest = Nearest::default();
    for _ in 0..MAX_OUTCOMES {
        let mut next = at.clone();
        let wanted =
            play(&mut next, call, &mut choices).map_err(Objection::Undefined)?.into_wanted(returns);
        if wanted.is_met_by(seen.reply, returns) {
            let differences = seen.differences_from(&next.state().unwrap_or_default());
            if differences.is_empty() {
                return Ok(next);
            }
            nearest.offer(differences);
        } else if fair.len() < MAX_ANSWERS_NAMED && !fair.contains(&wanted) {
            fair.push(wanted);
        }
        if !choices.advance() {
            break;
        }
    }
    let wrong_answer = || Difference::in_reply(Side::any_of(&fair, returns), returns, seen.reply);
    Err(nearest.differences().map_or_else(|| wrong_answer().into(), Objection::Wrong))
}

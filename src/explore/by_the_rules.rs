//! Plays a scenario's calls on the rules, whatever it expects, to learn what it could expect.

use crate::games::{Choices, Position};
use crate::model::{Call, Reply, State, Stop, Type, Wanted};
use crate::replay::{Cursor, Reached};
use crate::spec::Scenario;

/// What the rules said to the last call of a step.
pub(super) struct Ruling<'a> {
    pub wanted: Wanted,
    /// The reference's own reply, which is one of those that are wanted.
    pub reply: Reply,
    pub returns: &'a Type,
}

/// What one step led to.
pub(super) struct StepResult<'a> {
    /// Its answer, unless the step only looks.
    pub ruling: Option<Ruling<'a>>,
    /// The state afterwards. It is empty if the step expects nothing of it.
    pub state: State,
}

pub(super) struct RuledPlay<'a> {
    /// One result for each step, up to the one that cannot be played.
    pub steps: Vec<StepResult<'a>>,
    /// Why that step cannot be played.
    pub stuck: Option<String>,
    pub position: Box<dyn Position>,
    /// The calls that lead to that position: the last `new`, and those accepted after it.
    pub accepted: Vec<Call>,
}

impl<'a> RuledPlay<'a> {
    /// Plays in the way that `choices` says. Fails if the reference is broken.
    pub fn of(scenario: &'a Scenario, choices: &mut Choices) -> Result<Self, Stop> {
        let (steps, stuck, accepted) = Default::default();
        let mut play = Self { steps, stuck, position: scenario.game.start(), accepted };
        match play.walk(scenario, choices) {
            Err(Stop::Unplayable(why)) => play.stuck = Some(why),
            walked => walked?,
        }
        Ok(play)
    }

    fn walk(&mut self, scenario: &'a Scenario, choices: &mut Choices) -> Result<(), Stop> {
        let (vocabulary, mut cursor) = (&scenario.game.vocabulary, Cursor::new(scenario));
        while let Some(step) = cursor.step() {
            let mut ruling = None;
            while let Some(call) = cursor.next_call()? {
                let (answer, returns) =
                    (self.position.play(&call, choices)?, vocabulary.returns(&call));
                let reply = answer.clone().into_reply(vocabulary, &call, &mut Choices::listed())?;
                let is_accepted = !answer.is_refusal();
                if call.is_new() {
                    self.accepted.clear();
                }
                self.accepted.extend(is_accepted.then(|| call.as_ref().clone()));
                if let Reached::EndOfMove(going_on) = cursor.record(&call, is_accepted)
                    && !going_on.is_met_by(&reply, returns)
                {
                    let what = if is_accepted { "ends the game" } else { "is refused" };
                    let why = format!("move {} {what}, and is not the last", cursor.at.moves);
                    return Err(Stop::Unplayable(why));
                }
                ruling = Some(Ruling { wanted: answer.into_wanted(returns), reply, returns });
            }
            let looks = step.fair.iter().any(|one| !one.state.is_empty());
            let state = if looks { self.position.state()? } else { State::new() };
            self.steps.push(StepResult { ruling, state });
            cursor.end_step();
        }
        Ok(())
    }
}

//! Plays a scenario's calls on the rules, whatever it expects, to learn what it could expect.

use crate::games::{Choices, Position};
use crate::model::{Call, Reply, State, Stop, Type, Vocabulary, Wanted};
use crate::replay::{Cursor, Reached};
use crate::spec::{Scenario, Step};

/// What the rules, or a program that stands for them, said to the last call of a step.
pub(super) struct Ruling<'a> {
    pub wanted: Wanted,
    /// The reply that was given, which is one of those that are wanted.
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
        let (vocabulary, position) = (&scenario.game.vocabulary, scenario.game.start());
        let mut rules = Rules { vocabulary, position, choices, accepted: Vec::new() };
        let mut steps = Vec::new();
        let stuck = match walk(scenario, &mut rules, &mut steps) {
            Ok(()) => None,
            Err(Stop::Unplayable(why)) => Some(why),
            Err(stop) => return Err(stop),
        };
        Ok(Self { steps, stuck, position: rules.position, accepted: rules.accepted })
    }
}

/// Whatever a [`walk`] takes its answers from.
pub(super) trait Answers {
    /// Makes a call. Gives what to expect of it, and the reply.
    fn call(&mut self, call: &Call) -> Result<(Wanted, Reply), Stop>;

    /// The state after a step that expects something of it.
    fn state(&mut self, step: &Step) -> Result<State, Stop>;
}

struct Rules<'a> {
    vocabulary: &'a Vocabulary,
    position: Box<dyn Position>,
    choices: &'a mut Choices,
    accepted: Vec<Call>,
}

impl Answers for Rules<'_> {
    fn call(&mut self, call: &Call) -> Result<(Wanted, Reply), Stop> {
        let answer = self.position.play(call, self.choices)?;
        let reply = answer.clone().into_reply(self.vocabulary, call, &mut Choices::listed())?;
        if call.is_new() {
            self.accepted.clear();
        }
        self.accepted.extend((!answer.is_refusal()).then(|| call.clone()));
        Ok((answer.into_wanted(self.vocabulary.returns(call)), reply))
    }

    fn state(&mut self, _: &Step) -> Result<State, Stop> {
        self.position.state()
    }
}

/// Adds the result of each step to `steps`, and fails at the first step that has none.
pub(super) fn walk<'a>(
    scenario: &'a Scenario,
    answers: &mut dyn Answers,
    steps: &mut Vec<StepResult<'a>>,
) -> Result<(), Stop> {
    let mut cursor = Cursor::new(scenario);
    while let Some(step) = cursor.step() {
        let mut ruling = None;
        while let Some(call) = cursor.next_call()? {
            let (wanted, reply) = answers.call(&call)?;
            let (returns, is_accepted) =
                (scenario.game.vocabulary.returns(&call), !wanted.is_error());
            if let Reached::EndOfMove(going_on) = cursor.record(&call, is_accepted)
                && !going_on.is_met_by(&reply, returns)
            {
                let what = if is_accepted { "ends the game" } else { "is refused" };
                let why = format!("move {} {what}, and is not the last", cursor.at.moves);
                return Err(Stop::Unplayable(why));
            }
            ruling = Some(Ruling { wanted, reply, returns });
        }
        let looks = step.fair.iter().any(|one| !one.state.is_empty());
        let state = if looks { answers.state(step)? } else { State::new() };
        steps.push(StepResult { ruling, state });
        cursor.end_step();
    }
    Ok(())
}

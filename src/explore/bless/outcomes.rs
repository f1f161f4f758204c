//! Plays a scenario's calls on the rules, whatever it expects, in every fair way.

use serde_json::Value;

use crate::games::{Answer, Choices, Position, Unplayable};
use crate::model::{Call, State, Tally, Vocabulary};
use crate::spec::{Action, Scenario};

/// Fair plays that are tried in order. If there are more, as after a deal, some at random too.
const MAX_LISTED: usize = 1000;
const MAX_SAMPLED: u64 = 1000;

/// What one step led to.
pub(super) struct Outcome {
    /// The step's last call and its answer, unless it only looks.
    pub answer: Option<(Call, Answer)>,
    /// Empty if the step expects nothing of it.
    pub state: State,
}

pub(super) struct Play {
    /// One for each step, up to the one that cannot be played.
    pub outcomes: Vec<Outcome>,
    pub stuck: Option<String>,
}

pub(super) fn play(scenario: &Scenario, choices: &mut Choices) -> Play {
    let mut table = Table { position: scenario.game.start(), tally: Tally::default(), choices };
    let mut outcomes = Vec::new();
    let played = scenario.steps().try_for_each(|step| {
        let answer = match &step.action {
            Action::Do(call) => Some((call.clone(), table.call(call)?)),
            Action::Moves(words) => table.moves(words, &scenario.game.vocabulary)?,
            Action::Look => None,
        };
        let looks = step.fair.iter().any(|one| !one.state.is_empty());
        let state = if looks { table.position.state()? } else { State::new() };
        outcomes.push(Outcome { answer, state });
        Ok(())
    });
    Play { outcomes, stuck: played.err().map(|Unplayable(why)| why) }
}

pub(super) fn every_play(scenario: &Scenario, mut see: impl FnMut(Play)) {
    let mut choices = Choices::listed();
    for _ in 0..MAX_LISTED {
        see(play(scenario, &mut choices));
        if !choices.advance() {
            return;
        }
    }
    (0..MAX_SAMPLED).for_each(|seed| see(play(scenario, &mut Choices::random(seed))));
}

struct Table<'a> {
    position: Box<dyn Position>,
    tally: Tally,
    choices: &'a mut Choices,
}

impl Table<'_> {
    fn call(&mut self, call: &Call) -> Result<Answer, Unplayable> {
        let answer = self.position.play(call, self.choices)?;
        if !answer.is_refusal() {
            self.tally.record(call);
        }
        Ok(answer)
    }

    fn moves(
        &mut self,
        words: &str,
        vocabulary: &Vocabulary,
    ) -> Result<Option<(Call, Answer)>, Unplayable> {
        let mut last: Option<(Call, Answer)> = None;
        let mut running: Option<Value> = None;
        for (at, word) in words.split(' ').enumerate() {
            match (&last, &running) {
                (Some((_, answer)), _) if answer.is_refusal() => {
                    return Err(Unplayable(format!("move {at} is refused, and is not the last")));
                }
                (Some((_, Answer::Returns(value))), Some(running)) if value != running => {
                    return Err(Unplayable(format!(
                        "move {at} ends the game, and is not the last"
                    )));
                }
                _ => {}
            }
            let played = (vocabulary.shorthand.expand)(word, &self.tally).map_err(Unplayable)?;
            running = played.running;
            for call in played.calls {
                let answer = self.call(&call)?;
                if last.insert((call, answer)).1.is_refusal() {
                    break;
                }
            }
        }
        Ok(last)
    }
}

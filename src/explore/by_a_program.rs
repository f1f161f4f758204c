//! Plays a scenario's calls on a program, whatever it expects, to learn what the program answers.

use serde_json::Value;

use super::by_the_rules::{Answers, StepResult, walk};
use crate::model::{Call, Reply, State, Stop, Type, Verdict, Vocabulary, Wanted};
use crate::sandbox::interrupt;
use crate::spec::{Scenario, Step};
use crate::subject::{Launcher, Subject};

/// A program that is asked for its answers. One instance serves for as long as it replies.
pub(crate) struct Implementation<'a> {
    launcher: &'a dyn Launcher,
    instance: Option<Box<dyn Subject>>,
}

pub(super) struct ProgramPlay<'s> {
    /// One result for each step, up to the one that has none.
    pub steps: Vec<StepResult<'s>>,
    /// Why that step has none: a fault, an inexpressible call, or a move that ends too soon.
    pub stop: Option<Stop>,
}

impl<'a> Implementation<'a> {
    pub fn new(launcher: &'a dyn Launcher) -> Self {
        Self { launcher, instance: None }
    }

    /// Fails for what is neither the program's doing nor the scenario's.
    pub(super) fn play<'s>(
        &mut self,
        scenario: &'s Scenario,
        seed: u64,
    ) -> Result<ProgramPlay<'s>, Stop> {
        let mut steps = Vec::new();
        match self.try_play(scenario, seed, &mut steps).err() {
            _ if interrupt::received().is_some() => Err(Stop::Interrupted),
            stop
            @ (None | Some(Stop::Fault(..) | Stop::Inexpressible(_) | Stop::Unplayable(_))) => {
                Ok(ProgramPlay { steps, stop })
            }
            Some(stop) => Err(stop),
        }
    }

    fn try_play<'s>(
        &mut self,
        scenario: &'s Scenario,
        seed: u64,
        steps: &mut Vec<StepResult<'s>>,
    ) -> Result<(), Stop> {
        let game = &scenario.game;
        let mut subject = self.instance.take().map_or_else(|| self.launcher.launch(game), Ok)?;
        subject.begin(seed)?;
        walk(scenario, &mut Asked { subject: &mut *subject, vocabulary: &game.vocabulary }, steps)?;
        self.instance = Some(subject);
        Ok(())
    }
}

struct Asked<'a> {
    subject: &'a mut dyn Subject,
    vocabulary: &'a Vocabulary,
}

impl Asked<'_> {
    /// Makes a call. An operation that is not written yet has no answer to go by.
    fn ask(&mut self, call: &Call) -> Result<Reply, Stop> {
        let vocabulary = self.vocabulary;
        let about = |why: &str| format!("{}: {why}", vocabulary.describe(call));
        match self.subject.call(call) {
            Ok(Reply { answer: Err(refusal), .. }) if refusal.is_stub() => {
                Err(Stop::Inexpressible(about(&refusal.to_string())))
            }
            Err(Stop::Fault(verdict, why)) => Err(Stop::Fault(verdict, about(&why))),
            other => other,
        }
    }
}

impl Answers for Asked<'_> {
    fn call(&mut self, call: &Call) -> Result<(Wanted, Reply), Stop> {
        let (reply, returns) = (self.ask(call)?, self.vocabulary.returns(call));
        let wanted = match &reply.answer {
            Ok(value) if let Some(kind) = returns.kind_of_refusal(value) => {
                Wanted::Error(vec![kind.to_string()])
            }
            Ok(_) if returns.is_nothing() => Wanted::Success,
            Ok(value) => Wanted::Returns(value.clone()),
            Err(refusal) if refusal.kindless => Wanted::AnyError,
            Err(refusal) => Wanted::Error(vec![refusal.kind.clone()]),
        };
        Ok((wanted, reply))
    }

    fn state(&mut self, step: &Step) -> Result<State, Stop> {
        let fields = step.fair.iter().flat_map(|one| &one.state).map(|(field, _)| &*field.name);
        for field in fields.clone() {
            self.subject.shows(field)?;
        }
        let mut state = match self.ask(&Call::state())?.answer {
            Ok(Value::Object(state)) => state,
            Ok(_) => {
                let why = "the reply to `state` is not an object of state fields";
                return Err(Stop::Fault(Verdict::ProtocolError, why.into()));
            }
            Err(refusal) => return Err(Stop::Unplayable(format!("`state` gives {refusal}"))),
        };
        for field in fields {
            state.entry(field).or_insert_with(|| Type::misfit("no such field"));
        }
        Ok(state)
    }
}

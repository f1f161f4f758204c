//! What is being tested, behind the [`Subject`] trait.

mod hosted;
mod pool;
mod protocol;
mod reference;
mod serve;
mod typed;
mod values;

pub(crate) use hosted::{HostError, Hosted, TRY};
pub(crate) use pool::Pool;
pub(crate) use protocol::Program;
pub(crate) use reference::{Mistaken, Reference, ReferenceEngines};
pub(crate) use serve::serve;
pub(crate) use typed::ValueForm;
pub(crate) use values::encode;

use std::sync::Arc;

use crate::games::Engine;
use crate::model::{
    Call, Difference, Outcome, Protection, Reply, Results, Stop, Verdict, View, Waiting,
};
use crate::sandbox::Launch;
use crate::wire::{Conversation, Hangs};

/// One running instance of what is being tested. After a [`Stop`] it is of no further use.
pub(crate) trait Subject: Send {
    /// Announces a scenario. `seed` is for whatever chance the subject lets referee control.
    fn begin(&mut self, seed: u64) -> Result<(), Stop>;

    fn call(&mut self, call: &Call) -> Result<Reply, Stop>;

    /// What it has printed besides its replies since `begin`.
    fn output(&mut self) -> String {
        String::new()
    }

    /// Lets it end by itself. Dropping it ends it at once, unless its launcher keeps it for reuse.
    fn finish(&mut self) {}

    /// Keeps it from being reused after it is dropped.
    fn retire(&mut self) {}

    /// The part that only a subject behind a pipe has.
    fn pipeline(&mut self) -> Option<&mut dyn Pipeline> {
        None
    }

    /// The part that only a console game has.
    fn screen(&mut self) -> Option<&mut dyn Screen> {
        None
    }
}

/// A subject whose requests wait in a pipe, so that several can be sent at once.
pub(crate) trait Pipeline {
    /// Whether [`Self::send_ahead`] may be used just now.
    fn takes_calls_ahead(&self) -> bool;

    /// Sends the next calls of the scenario, which may end first. Each still goes through `call`.
    fn send_ahead(&mut self, calls: Vec<Call>);

    /// Gets past the calls that were sent ahead in vain. If it cannot, it is of no further use.
    fn catch_up(&mut self) -> bool;

    /// The conversation with its program, if it has one.
    fn conversation(&mut self) -> Option<&mut Conversation> {
        None
    }
}

/// A subject whose answers are read off a terminal.
pub(crate) trait Screen {
    /// Fails if a reply to `state` would lack this field through no fault in the game's rules.
    fn shows(&self, field: &str) -> Result<(), Stop>;

    /// Finishes a check that the last step of a scenario left open, and says what is wrong.
    fn conclude(&mut self) -> Result<Vec<Difference>, Stop>;

    /// What went wrong after the game was over. It is reported once, and fails no scenario.
    fn fault_after_game(&self) -> Option<Stop>;

    /// What a person at its terminal would see now.
    fn view(&self) -> Option<View>;
}

impl dyn Subject + '_ {
    /// Fails for a field that a screen does not show. Any other subject must show every field.
    pub fn shows(&mut self, field: &str) -> Result<(), Stop> {
        self.screen().map_or(Ok(()), |screen| screen.shows(field))
    }

    pub fn conversation(&mut self) -> Option<&mut Conversation> {
        self.pipeline()?.conversation()
    }
}

/// Starts instances of one subject, from any thread.
pub(crate) trait Launcher: Send + Sync {
    /// Starts an instance that has played nothing.
    fn launch(&self, game: &Arc<Engine>) -> Result<Box<dyn Subject>, Stop>;

    /// Gives an instance that is as good as new. It may be one that was dropped.
    fn reuse(&self, game: &Arc<Engine>) -> Result<Box<dyn Subject>, Stop> {
        self.launch(game)
    }

    /// Ends the instances that it keeps for [`Self::reuse`].
    fn shut_down_idle(&self) {}

    /// What its instances have shown of hangs, if those can be cut short.
    fn hangs(&self) -> Option<&Hangs> {
        None
    }

    fn abilities(&self) -> Abilities {
        Abilities::default()
    }

    fn conditions(&self) -> Conditions {
        Conditions::default()
    }

    /// Whether no more scenarios may be started.
    fn is_out_of_time(&self) -> bool {
        false
    }
}

impl dyn Launcher + '_ {
    /// Does work during which hangs may be cut short. [`Hangs::cutting_short`] may do it twice.
    pub fn cutting_hangs_short<T>(&self, work: impl Fn() -> Result<T, Stop>) -> Result<T, Stop> {
        self.hangs().map_or_else(&work, |hangs| hangs.cutting_short(&work))
    }
}

/// How a subject has run so far.
#[derive(Default)]
pub(crate) struct Conditions {
    /// How it was isolated, if it was.
    pub isolation: Option<Protection>,
    /// For a console, how referee knew that it was waiting.
    pub waiting: Option<Waiting>,
    /// For a console, whether its pauses were shortened where that was safe.
    pub pauses_shortened: bool,
    /// Why what a console has been seen to do may have been misread.
    pub misreadings: Vec<String>,
}

impl Conditions {
    pub fn of(launch: &Launch) -> Self {
        let isolation = launch.isolation.as_ref().map(|isolation| isolation.layers.protection());
        Self { isolation, ..Self::default() }
    }

    /// The results of a run under these conditions.
    pub fn results(self, seed: u64, outcomes: Vec<Outcome>) -> Results {
        let Self { isolation, waiting, pauses_shortened, .. } = self;
        Results { seed, isolation, waiting, pauses_shortened, is_of_the_reference: false, outcomes }
    }
}

/// What a runner may rely on in a kind of subject.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Abilities {
    /// It is the engine itself, so there is nothing to explain and nobody to be unfair to.
    pub is_reference: bool,
    /// `begin` leaves nothing of earlier scenarios, so a retry needs no new instance.
    pub forgets: bool,
    /// Each game starts a process, so scenarios gain nothing by sharing an instance.
    pub plays_once: bool,
    /// An instance takes several hundred scenarios to get up to speed, as a JVM does.
    pub is_slow_to_warm_up: bool,
}

impl Abilities {
    /// How many scenarios one instance plays: enough to make starting it cheap, and few enough to
    /// share a suite among jobs.
    pub fn batch_size(self) -> usize {
        match self {
            Self { plays_once: true, .. } => 1,
            Self { forgets: true, is_slow_to_warm_up: true, .. } => 512,
            _ => 128,
        }
    }
}

/// A submission that did not build, and why.
pub(crate) struct Unbuilt(pub String);

impl Launcher for Unbuilt {
    fn launch(&self, _: &Arc<Engine>) -> Result<Box<dyn Subject>, Stop> {
        Err(Stop::Fault(Verdict::BuildError, self.0.clone()))
    }
}

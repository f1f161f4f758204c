//! What is being tested, behind the [`Subject`] trait.

mod console;
mod java;
mod protocol;
mod reference;
mod serve;

pub(crate) use console::ConsoleProgram;
pub(crate) use java::JavaClasses;
pub(crate) use protocol::Program;
pub(crate) use reference::{Mistaken, Reference, ReferenceEngines};
pub(crate) use serve::serve;

use crate::games::Engine;
use crate::model::{Call, Difference, Outcome, Reply, Results, Stop, Verdict, View, Waiting};
use crate::sandbox::Isolation;

/// One running instance of what is being tested. After a [`Stop`] it is of no further use.
pub(crate) trait Subject: Send {
    /// Announces a scenario. `seed` is for whatever chance the subject lets referee control.
    fn begin(&mut self, seed: u64) -> Result<(), Stop>;

    fn call(&mut self, call: &Call) -> Result<Reply, Stop>;

    /// Whether [`Self::send_ahead`] may be used just now.
    fn takes_calls_ahead(&self) -> bool {
        false
    }

    /// These are the next calls, unless the scenario ends first. Each still goes through `call`.
    fn send_ahead(&mut self, _calls: Vec<Call>) {}

    /// Gets past the calls that were sent ahead in vain. If it cannot, it is of no further use.
    fn catch_up(&mut self) -> bool {
        true
    }

    /// Fails if a reply to `state` would lack this field through no fault in the game's rules.
    fn shows(&self, _field: &str) -> Result<(), Stop> {
        Ok(())
    }

    /// Finishes a check that the last step of a scenario left open, and says what is wrong.
    fn conclude(&mut self) -> Result<Vec<Difference>, Stop> {
        Ok(Vec::new())
    }

    /// What went wrong after the game was over. It is reported once, and fails no scenario.
    fn aftermath(&self) -> Option<Stop> {
        None
    }

    /// Whether it ran out of time without having read its latest request.
    fn was_deaf(&self) -> bool {
        false
    }

    /// What a person at its terminal would see now.
    fn view(&self) -> Option<View> {
        None
    }

    /// What it has printed besides its replies since `begin`.
    fn output(&mut self) -> String {
        String::new()
    }

    /// Lets it end by itself. Dropping it ends it at once.
    fn finish(&mut self) {}
}

/// An instance that is left over and as good as new, which spares starting another.
pub(crate) type Spare = Option<Box<dyn Subject>>;

/// Starts instances of one subject, from any thread.
pub(crate) trait Launcher: Send + Sync {
    fn abilities(&self) -> Abilities;

    fn isolation(&self) -> Option<&Isolation> {
        None
    }

    /// For a console, how its turns have been told so far.
    fn waiting(&self) -> Option<Waiting> {
        None
    }

    /// Why what it has been seen to do so far may have been misread.
    fn misreadings(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether no more scenarios may be started.
    fn is_out_of_time(&self) -> bool {
        false
    }

    fn launch(&self, game: &'static Engine) -> Result<Box<dyn Subject>, Stop>;

    /// These outcomes, with the conditions under which the subject ran.
    fn results(&self, seed: u64, outcomes: Vec<Outcome>) -> Results {
        let isolation = self.isolation().map(|isolation| isolation.layers.protection());
        Results { seed, isolation, waiting: self.waiting(), is_of_the_reference: false, outcomes }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Abilities {
    /// It is the engine itself, so there is nothing to explain and nobody to be unfair to.
    pub is_reference: bool,
    /// `begin` leaves nothing of earlier scenarios, so a retry needs no new instance.
    pub forgets: bool,
    /// Each game starts a process, so scenarios gain nothing by sharing an instance.
    pub plays_once: bool,
}

impl Abilities {
    /// How many scenarios one instance plays: enough to make starting it cheap, and few enough to
    /// share a suite among jobs. A JVM takes several hundred to get up to speed.
    pub fn batch_size(self) -> usize {
        match self {
            Self { plays_once: true, .. } => 1,
            Self { forgets: true, is_reference: false, .. } => 512,
            _ => 128,
        }
    }
}

/// A submission that did not build, and why.
pub(crate) struct Unbuilt(pub String);

impl Launcher for Unbuilt {
    fn abilities(&self) -> Abilities {
        Abilities::default()
    }

    fn launch(&self, _: &'static Engine) -> Result<Box<dyn Subject>, Stop> {
        Err(Stop::Fault(Verdict::BuildError, self.0.clone()))
    }
}

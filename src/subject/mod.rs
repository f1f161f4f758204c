//! What is being tested, behind the [`Subject`] trait.

mod java;
mod protocol;
mod reference;
mod serve;

pub(crate) use java::JavaClasses;
pub(crate) use protocol::Program;
pub(crate) use reference::{Reference, ReferenceEngines};
pub(crate) use serve::serve;

use crate::games::Engine;
use crate::model::{Call, Reply, Stop, Verdict};
use crate::sandbox::Isolation;

/// One running instance of what is being tested. After a [`Stop`] it is of no further use.
pub(crate) trait Subject {
    /// Announces a scenario. `seed` is for whatever chance the subject lets referee control.
    fn begin(&mut self, seed: u64) -> Result<(), Stop>;

    fn call(&mut self, call: &Call) -> Result<Reply, Stop>;

    /// What it has printed besides its replies since `begin`.
    fn output(&mut self) -> String {
        String::new()
    }

    /// Lets it end by itself. Dropping it ends it at once.
    fn finish(&mut self) {}
}

/// Starts instances of one subject, from any thread.
pub(crate) trait Launcher: Sync {
    fn abilities(&self) -> Abilities;

    fn isolation(&self) -> Option<&Isolation> {
        None
    }

    fn launch(&self, game: &'static Engine) -> Result<Box<dyn Subject>, Stop>;
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Abilities {
    /// It is the engine itself, so there is nothing to explain and nobody to be unfair to.
    pub is_reference: bool,
    /// `begin` leaves nothing of earlier scenarios, so a retry needs no new instance.
    pub forgets: bool,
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

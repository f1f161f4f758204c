//! A program in any language that speaks the protocol.

use std::sync::Arc;

use super::{Abilities, Conditions, Launcher, Pipeline, Subject};
use crate::games::Engine;
use crate::model::{Call, Reply, Stop};
use crate::sandbox::Launch;
use crate::wire::Conversation;

pub(crate) struct Program(pub Launch);

impl Launcher for Program {
    fn abilities(&self) -> Abilities {
        Abilities::default()
    }

    fn conditions(&self) -> Conditions {
        Conditions::of(&self.0)
    }

    fn launch(&self, _: &Arc<Engine>) -> Result<Box<dyn Subject>, Stop> {
        Ok(Box::new(Conversation::open(&self.0)?))
    }
}

impl Subject for Conversation {
    fn begin(&mut self, _: u64) -> Result<(), Stop> {
        self.forget_output();
        Ok(())
    }

    fn call(&mut self, call: &Call) -> Result<Reply, Stop> {
        Conversation::call(self, call)
    }

    fn output(&mut self) -> String {
        Conversation::output(self)
    }

    fn finish(&mut self) {
        self.shut_down();
    }

    fn pipeline(&mut self) -> Option<&mut dyn Pipeline> {
        Some(self)
    }
}

impl Pipeline for Conversation {
    fn takes_calls_ahead(&self) -> bool {
        Conversation::takes_calls_ahead(self)
    }

    fn send_ahead(&mut self, calls: Vec<Call>) {
        Conversation::send_ahead(self, calls);
    }

    fn catch_up(&mut self) -> bool {
        Conversation::catch_up(self, |_| true)
    }

    fn was_deaf(&self) -> bool {
        self.was_deaf
    }
}

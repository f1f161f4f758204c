//! A program that could not be read, as a subject. Each scenario says why, and shows its screen.

use std::sync::Arc;

use super::program::Unread;
use crate::games::Engine;
use crate::model::{Call, Difference, Reply, Stop, Verdict, View};
use crate::subject::{Conditions, Launcher, Screen, Subject};

impl Unread {
    pub fn sentence(&self) -> String {
        format!("could not work out how to play the program: {}", self.why)
    }
}

impl Launcher for Unread {
    fn launch(&self, _: &Arc<Engine>) -> Result<Box<dyn Subject>, Stop> {
        Ok(Box::new(self.clone()))
    }

    fn conditions(&self) -> Conditions {
        Conditions { misreadings: vec![self.sentence()], ..Conditions::default() }
    }
}

impl Subject for Unread {
    fn begin(&mut self, _: u64) -> Result<(), Stop> {
        Ok(())
    }

    fn call(&mut self, _: &Call) -> Result<Reply, Stop> {
        Err(Stop::Fault(Verdict::Unreadable, self.sentence()))
    }

    fn screen(&mut self) -> Option<&mut dyn Screen> {
        Some(self)
    }
}

impl Screen for Unread {
    fn shows(&self, _: &str) -> Result<(), Stop> {
        Err(Stop::Fault(Verdict::Unreadable, self.sentence()))
    }

    fn conclude(&mut self) -> Result<Vec<Difference>, Stop> {
        Ok(Vec::new())
    }

    fn fault_after_game(&self) -> Option<Stop> {
        None
    }

    fn view(&self) -> Option<View> {
        Some(self.view.clone())
    }
}

//! A program in any language that speaks the protocol.

use std::sync::Arc;

use super::typed::Typed;
use super::{Conditions, Launcher, Pipeline, Subject, ValueForm};
use crate::games::Engine;
use crate::model::{Call, Reply, Stop};
use crate::sandbox::Launch;
use crate::wire::{Conversation, Hangs};

pub(crate) struct Program {
    launch: Launch,
    hangs: Arc<Hangs>,
}

impl Program {
    pub fn new(launch: Launch) -> Self {
        Self { launch, hangs: Arc::default() }
    }
}

impl Launcher for Program {
    fn conditions(&self) -> Conditions {
        Conditions::of(&self.launch)
    }

    fn hangs(&self) -> Option<&Hangs> {
        Some(&self.hangs)
    }

    fn launch(&self, game: &Arc<Engine>) -> Result<Box<dyn Subject>, Stop> {
        let mut conversation = Conversation::open(&self.launch)?;
        conversation.time_by(&game.vocabulary);
        conversation.share(&self.hangs);
        Ok(Box::new(Typed::new(conversation, &game.vocabulary, ValueForm::Json)))
    }
}

impl Subject for Conversation {
    fn begin(&mut self, _: u64) -> Result<(), Stop> {
        Conversation::begin(self);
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

    fn conversation(&mut self) -> Option<&mut Conversation> {
        Some(self)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::model::{Type, Wanted};
    use crate::sandbox::Limits;

    #[test]
    fn a_whole_number_with_a_fraction_matches_inside_lists_and_bags() {
        let script = r#"read request; echo '{"id":1,"ok":[[7.0,25.0],[1e1]]}'; read end"#;
        let command = ["sh", "-c", script].map(Into::into).into();
        let program = Program::new(Launch { command, limits: Limits::DEFAULT, isolation: None });
        let reply = program.launch(&crate::games::all()[0]).unwrap().call(&Call::state()).unwrap();
        let is_met = |value, of: Type| Wanted::Returns(value).is_met_by(&reply, &of);
        assert!(is_met(json!([[7, 25], [10]]), Type::Int.list().list()));
        assert!(is_met(json!([[10], [25, 7]]), Type::Int.bag().bag()));
        assert!(!is_met(json!([[10], [25, 8]]), Type::Int.bag().bag()));
    }
}

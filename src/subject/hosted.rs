//! Students' unmodified code, run by a host: a protocol program of referee's own, one for each
//! language. docs/hosts.md says what every host must do.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::pool::{Lent, Pool};
use super::typed::Typed;
use super::{Abilities, Conditions, Launcher, Pipeline, Subject, ValueForm};
use crate::games::Engine;
use crate::model::{Bytes, Call, Field, Operation, Refusal, Reply, Stop, Type, Verdict};
use crate::sandbox::Launch;
use crate::wire::{Conversation, Hangs};

/// The request that says how a host is to play the scenarios that follow. It has no answer.
pub(crate) const TRY: &str = "@try";

/// An error by which a host says that the student's code gave no answer at all.
#[derive(Clone, Copy, PartialEq, strum::EnumString)]
pub(crate) enum HostError {
    /// The code tried to end the process, or overflowed its stack.
    #[strum(serialize = "@crash")]
    Crash,
    #[strum(serialize = "@memory")]
    Memory,
    /// A class or a module is not there. The message is its name.
    #[strum(serialize = "@class")]
    MissingClass,
    /// A method or a field is not there.
    #[strum(serialize = "@member")]
    MissingMember,
}

impl HostError {
    /// The host's error of this kind. An ordinary exception is none.
    pub fn of(kind: &str) -> Option<Self> {
        kind.parse().ok()
    }
}

/// Says why the class or module of this name is not there.
pub(crate) type WhyMissing = dyn Fn(&str) -> String + Send + Sync;

/// Starts one language's host on one submission.
#[derive(Clone)]
pub(crate) struct Hosted {
    /// The language's name, for errors.
    pub name: &'static str,
    pub launch: Launch,
    pub abilities: Abilities,
    pub values: ValueForm,
    /// What `@hello` tells this host besides the game's errors and fields, as a JSON object.
    pub hello: Value,
    /// A class or module without which nothing can be played, if the build knows it is missing.
    pub missing: Option<String>,
    pub why_missing: Arc<WhyMissing>,
    pub pool: Arc<Pool>,
    pub hangs: Arc<Hangs>,
    /// Whether the step's limit also holds for operations that have one of their own.
    pub is_hurried: bool,
}

impl Launcher for Hosted {
    fn abilities(&self) -> Abilities {
        self.abilities
    }

    fn conditions(&self) -> Conditions {
        Conditions::of(&self.launch)
    }

    fn launch(&self, game: &Arc<Engine>) -> Result<Box<dyn Subject>, Stop> {
        self.instance(game, false)
    }

    fn reuse(&self, game: &Arc<Engine>) -> Result<Box<dyn Subject>, Stop> {
        self.instance(game, true)
    }

    fn shut_down_idle(&self) {
        self.pool.clear();
    }

    fn hangs(&self) -> Option<&Hangs> {
        Some(&self.hangs)
    }
}

impl Hosted {
    fn instance(&self, game: &Arc<Engine>, may_be_used: bool) -> Result<Box<dyn Subject>, Stop> {
        if let Some(name) = &self.missing {
            return Err(Stop::Fault(Verdict::BuildError, (self.why_missing)(name)));
        }
        let vocabulary = &game.vocabulary;
        let mut hello = self.hello.clone();
        hello["errors"] = vocabulary.errors.clone().into();
        hello["fields"] = Map::from_iter(vocabulary.fields.iter().filter_map(field)).into();
        // In reverse, so that an operation which is also used as a helper has the last word.
        let operations = vocabulary.operations.iter().rev();
        hello["operations"] = Map::from_iter(operations.map(operation)).into();
        let start = |greeting: &Call| Conversation::greet(&self.launch, greeting, self.name);
        let mut conversation = self.pool.lend(Call::new("@hello", [hello]), may_be_used, start)?;
        conversation.share(&self.hangs);
        conversation.batches_replies = self.hello["batches_replies"] == true;
        if !self.is_hurried {
            conversation.time_by(vocabulary);
        }
        let (why_missing, memory) = (Arc::clone(&self.why_missing), self.launch.limits.memory);
        let host = Host { conversation, why_missing, memory, unsent: Vec::new() };
        Ok(Box::new(Typed::new(host, vocabulary, self.values)))
    }
}

/// A field that the host is to read, and whether it is to make rows of text of it.
fn field(field: &Arc<Field>) -> Option<(String, Value)> {
    let is_rows = matches!(field.of.core(), Type::Grid(cells) if cells.empty.is_none());
    field.getter.is_none().then(|| (field.name.to_string(), is_rows.into()))
}

fn operation(Operation { name, method, keeps, is_helper, .. }: &Operation) -> (String, Value) {
    let mut about = json!({});
    if let Some(method) = method {
        about["method"] = method.as_ref().into();
    }
    if !keeps.is_empty() {
        about["keeps"] = keeps.clone().into();
    }
    if *is_helper {
        about["helper"] = true.into();
    }
    (name.to_string(), about)
}

struct Host {
    conversation: Lent,
    why_missing: Arc<WhyMissing>,
    memory: Bytes,
    /// The requests that prepare a scenario, until they go with its first calls.
    unsent: Vec<Call>,
}

impl Host {
    fn ask(&mut self, call: &Call) -> Result<Reply, Stop> {
        if call.op == TRY {
            self.unsent.push(call.clone());
            return Ok(Reply::of(Ok(Value::Null)));
        }
        for request in std::mem::take(&mut self.unsent) {
            self.conversation.call(&request)?;
        }
        let reply = self.conversation.call(call)?;
        let Err(refusal) = reply.answer else { return Ok(reply) };
        Ok(Reply { answer: Err(self.interpret(refusal)?), ..reply })
    }

    /// Turns a [`HostError`] into what it means, and leaves any other refusal as it is.
    fn interpret(&self, refusal: Refusal) -> Result<Refusal, Stop> {
        let message = refusal.message.as_deref().unwrap_or_default();
        let place = refusal.place().map(|place| format!(" ({place})")).unwrap_or_default();
        let (verdict, cause) = match HostError::of(&refusal.kind) {
            None => return Ok(refusal),
            Some(HostError::MissingMember) => {
                let kind = Refusal::STUB.into();
                return Ok(Refusal { kind, class: None, is_absent: true, ..refusal });
            }
            Some(HostError::Crash) => (Verdict::Crash, format!("{message}{place}")),
            Some(HostError::Memory) => (
                Verdict::MemoryLimit,
                format!("the code needed more than {} of memory{place}", self.memory),
            ),
            Some(HostError::MissingClass) => (Verdict::BuildError, (self.why_missing)(message)),
        };
        Err(Stop::Fault(verdict, cause))
    }
}

impl Subject for Host {
    fn begin(&mut self, _: u64) -> Result<(), Stop> {
        self.unsent.push(Call::new("@begin", []));
        self.conversation.begin();
        Ok(())
    }

    fn call(&mut self, call: &Call) -> Result<Reply, Stop> {
        self.ask(call).inspect_err(|_| self.conversation.retire())
    }

    fn output(&mut self) -> String {
        self.conversation.output()
    }

    fn retire(&mut self) {
        self.conversation.retire();
    }

    fn pipeline(&mut self) -> Option<&mut dyn Pipeline> {
        Some(self)
    }
}

impl Pipeline for Host {
    fn takes_calls_ahead(&self) -> bool {
        self.conversation.takes_calls_ahead()
    }

    fn send_ahead(&mut self, calls: Vec<Call>) {
        self.conversation.send_ahead(self.unsent.iter().cloned().chain(calls));
    }

    fn catch_up(&mut self) -> bool {
        let is_fatal = |refusal: &Refusal| {
            matches!(HostError::of(&refusal.kind), Some(HostError::Crash | HostError::Memory))
        };
        let is_fit = self.conversation.catch_up(|it| !it.answer.as_ref().is_err_and(is_fatal));
        if !is_fit {
            self.conversation.retire();
        }
        is_fit
    }

    fn conversation(&mut self) -> Option<&mut Conversation> {
        Some(&mut self.conversation)
    }
}

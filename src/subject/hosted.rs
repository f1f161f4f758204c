//! Unmodified Java classes, run by the embedded host.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::{Abilities, Conditions, Launcher, Pipeline, Subject};
use crate::games::Engine;
use crate::languages::java::{Compiled, JavaToolchain};
use crate::model::{Bytes, Call, Refusal, Reply, Stop, Type, Verdict};
use crate::sandbox::{Launch, Limits};
use crate::wire::Conversation;

pub(crate) struct JavaClasses {
    kit: Arc<JavaToolchain>,
    compiled: Arc<Compiled>,
    launch: Launch,
    forgets: bool,
}

impl JavaClasses {
    pub fn new(
        kit: Arc<JavaToolchain>,
        compiled: Arc<Compiled>,
        limits: Limits,
    ) -> Result<Self, Stop> {
        let isolation = compiled.shown_in(kit.isolation.clone());
        let launch = kit.launch(&[], &["referee.Host".into()], isolation, limits)?;
        Ok(Self { forgets: compiled.leaves_no_trace()?, kit, compiled, launch })
    }

    fn hello(&self, game: &Engine) -> Call {
        let (words, adapter) = (&game.vocabulary, self.kit.adapter.as_ref());
        let supplied = adapter.map(|(folder, _)| folder).into_iter().chain(&self.kit.support);
        let is_grid = |of: &Type| Value::from(matches!(of.without_null(), Type::Grid(_)));
        let fields: Map<_, _> =
            words.fields.iter().map(|field| (field.name.to_string(), is_grid(&field.of))).collect();
        let setup = json!({
            "class": self.kit.work.class,
            "adapter": adapter.map(|(_, name)| name),
            "supplied": supplied.map(|path| Path::to_string_lossy(path)).collect::<Vec<_>>(),
            "student": self.compiled.classes().to_string_lossy(),
            "errors": words.errors,
            "fields": fields,
        });
        Call::new("@hello", [setup])
    }
}

impl Launcher for JavaClasses {
    fn abilities(&self) -> Abilities {
        Abilities { forgets: self.forgets, ..Abilities::default() }
    }

    fn conditions(&self) -> Conditions {
        Conditions::of(&self.launch)
    }

    fn launch(&self, game: &Arc<Engine>) -> Result<Box<dyn Subject>, Stop> {
        // An adapter may still be able to test the classes that did compile.
        let Compiled { sources, broken, .. } = &*self.compiled;
        if broken.len() == sources.len()
            || (self.kit.adapter.is_none() && !self.compiled.errors_of(0).is_empty())
        {
            return Err(Stop::Fault(
                Verdict::BuildError,
                self.compiled.why_missing(&self.kit.work.class),
            ));
        }
        let conversation = Conversation::greet(&self.launch, &self.hello(game), "Java")?;
        Ok(Box::new(Host {
            conversation,
            compiled: Arc::clone(&self.compiled),
            memory: self.launch.limits.memory,
            begin: None,
        }))
    }
}

struct Host {
    conversation: Conversation,
    compiled: Arc<Compiled>,
    memory: Bytes,
    /// The request that starts a scenario, until it goes with that scenario's first calls.
    begin: Option<Call>,
}

impl Host {
    /// Kinds that start with `@` are the host's word for what is no answer at all.
    fn interpret(&self, refusal: Refusal) -> Result<Refusal, Stop> {
        let message = refusal.message.as_deref().unwrap_or_default();
        let place = refusal.trace.as_ref().and_then(|trace| trace.lines().next());
        let place = place.map(|place| format!(" ({place})")).unwrap_or_default();
        let (verdict, cause) = match &*refusal.kind {
            "@crash" => (Verdict::Crash, format!("{message}{place}")),
            "@memory" => (
                Verdict::MemoryLimit,
                format!("the code needed more than {} of memory{place}", self.memory),
            ),
            "@class" => {
                (Verdict::BuildError, self.compiled.why_missing(&message.replace('/', ".")))
            }
            "@member" => {
                return Ok(Refusal {
                    kind: Refusal::STUB.into(),
                    class: None,
                    is_absent: true,
                    ..refusal
                });
            }
            _ => return Ok(refusal),
        };
        Err(Stop::Fault(verdict, cause))
    }
}

impl Subject for Host {
    fn begin(&mut self, _: u64) -> Result<(), Stop> {
        self.begin = Some(Call::new("@begin", []));
        self.conversation.forget_output();
        Ok(())
    }

    fn call(&mut self, call: &Call) -> Result<Reply, Stop> {
        if let Some(begin) = self.begin.take() {
            self.conversation.call(&begin)?;
        }
        let Reply { answer, printed } = self.conversation.call(call)?;
        let answer = match answer {
            Ok(value) => Ok(value),
            Err(refusal) => Err(self.interpret(refusal)?),
        };
        Ok(Reply { answer, printed })
    }

    fn output(&mut self) -> String {
        self.conversation.output()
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
        self.conversation.send_ahead(self.begin.iter().cloned().chain(calls));
    }

    fn catch_up(&mut self) -> bool {
        let is_fatal = |refusal: &Refusal| matches!(&*refusal.kind, "@crash" | "@memory");
        self.conversation.catch_up(|reply| !reply.answer.as_ref().is_err_and(is_fatal))
    }
}

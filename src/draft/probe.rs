//! The running solution, on which calls are tried with no declared types.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::operation::{Operation, Outcome, Trial};
use crate::games::{Choices, Engine};
use crate::model::{Call, NEW, Reply, STATE, Stop, Verdict, text};
use crate::subject::{Launcher, Subject};

/// The time that the slow calls of one operation may take, and what counts as slow.
const ALLOWANCE: Duration = Duration::from_secs(3);
const SLOW: Duration = Duration::from_millis(200);
/// What a call costs if it hangs, and if it ends the solution in another way.
const HANG: Duration = Duration::from_secs(2);
const CRASH: Duration = Duration::from_secs(1);

/// The calls with which a game opens, `new` first.
pub(super) type Opening = Vec<(String, Vec<Value>)>;

pub(super) struct Probe {
    instance: Option<Box<dyn Subject>>,
    launcher: Box<dyn Launcher>,
    /// A game that lists every field, and asks every operation to keep its arguments.
    game: Arc<Engine>,
    pub opening: Opening,
    /// The game's fields, even the private ones. They serve only to see that a call changed it.
    fields: Value,
    spent: HashMap<String, Duration>,
    /// The names of the calls that have hung or ended the solution.
    pub fatal: HashSet<String>,
    pub choices: Choices,
}

impl Probe {
    pub fn new(launcher: Box<dyn Launcher>, game: Arc<Engine>) -> Self {
        let (instance, opening, fields, spent, fatal) = Default::default();
        Self {
            instance,
            launcher,
            game,
            opening,
            fields,
            spent,
            fatal,
            choices: Choices::random(0),
        }
    }

    /// Starts a fresh game.
    pub fn open(&mut self) -> Result<(), Stop> {
        let instance = self.instance.take().map_or_else(|| self.launcher.launch(&self.game), Ok)?;
        self.instance.insert(instance).begin(0)?;
        for (name, args) in self.opening.clone() {
            drop(self.send(&name, args)?);
        }
        self.look_for_change().map(drop)
    }

    /// Gives new time to the operations that were only slow.
    pub fn renew_time(&mut self) {
        self.spent.retain(|name, _| self.fatal.contains(name));
    }

    pub fn has_time_for(&self, name: &str) -> bool {
        self.spent.get(name).is_none_or(|spent| *spent < ALLOWANCE)
    }

    /// The reply to a call, or else how it ended the solution.
    fn send(&mut self, name: &str, args: Vec<Value>) -> Result<Result<Reply, Outcome>, Stop> {
        let has_time = self.has_time_for(name);
        let Some(instance) = self.instance.as_mut().filter(|_| has_time) else {
            return Ok(Err(Outcome::TimedOut));
        };
        // With this mark a host makes the same call, and its values are not read by any type.
        let (call, start) = (Call::new(format!("?{name}"), args), Instant::now());
        let reply = match instance.call(&call) {
            Ok(reply) => Ok(reply),
            Err(Stop::Fault(Verdict::Timeout, _)) => Err(Outcome::TimedOut),
            Err(Stop::Fault(_, why)) => Err(Outcome::Failed(text::clip(&why).into())),
            Err(stop) => return Err(stop),
        };
        *self.spent.entry(name.into()).or_default() += match reply {
            Err(Outcome::TimedOut) => HANG,
            Err(_) => CRASH,
            // The first call of a game also loads the code.
            Ok(_) if start.elapsed() < SLOW || [NEW, STATE].contains(&name) => Duration::ZERO,
            Ok(_) => start.elapsed(),
        };
        if reply.is_err() {
            self.fatal.insert(name.into());
            self.instance = None;
        }
        Ok(reply)
    }

    fn look_for_change(&mut self) -> Result<bool, Stop> {
        if self.game.vocabulary.fields.is_empty() {
            return Ok(false);
        }
        let now = self.send(STATE, Vec::new())?.ok().and_then(|it| it.answer.ok());
        Ok(now.is_some_and(|now| std::mem::replace(&mut self.fields, now) != self.fields))
    }

    /// Starts the solution again if a call has ended it.
    fn revive(&mut self) -> Result<(), Stop> {
        if self.instance.is_none() { self.open() } else { Ok(()) }
    }

    /// What a helper or a getter returns, if anything.
    pub fn ask(&mut self, name: &str, args: Vec<Value>) -> Result<Option<Value>, Stop> {
        self.revive()?;
        Ok(self.send(name, args)?.ok().and_then(|reply| reply.answer.ok()))
    }

    /// Calls an operation with these parts for its arguments.
    pub fn call(&mut self, op: &Operation<'_>, parts: Vec<Value>) -> Result<Trial, Stop> {
        self.revive()?;
        let (answer, printed, changed_args) = match self.send(op.name, op.encode(&parts))? {
            Ok(reply) => (Ok(reply.answer), reply.printed.unwrap_or_default(), reply.changed),
            Err(end) => (Err(end), String::new(), Vec::new()),
        };
        let changed_game = matches!(answer, Ok(Ok(_))) && self.look_for_change()?;
        let outcome = match answer {
            Ok(Ok(Value::String(said)))
                if !changed_game && op.sentences().any(|it| *it == said) =>
            {
                Outcome::Said(said)
            }
            Ok(Ok(value)) => Outcome::Answered(value),
            Ok(Err(refusal)) => {
                let class = refusal.class.as_deref().and_then(|it| it.rsplit(['.', '$']).next());
                if class.is_some_and(|class| op.raises.contains(&class)) {
                    Outcome::Refused
                } else {
                    let place = refusal.place().map(|it| format!(" {it}")).unwrap_or_default();
                    let name = class.map_or_else(|| refusal.name(), String::from);
                    Outcome::Failed(format!("{name}{}{place}", refusal.remark()))
                }
            }
            Err(end) => end,
        };
        // An accident may leave a change half made, which is not the next call's doing.
        if let Outcome::Failed(_) = outcome {
            self.look_for_change()?;
        }
        Ok(Trial { parts, outcome, printed, changed_game, changed_args })
    }

    /// Calls an operation with random arguments, unless its helper says that the call is unspecified.
    pub fn try_out(&mut self, op: &Operation<'_>) -> Result<Option<Trial>, Stop> {
        let parts = op.draw(&mut self.choices);
        if let Some(helper) = op.only_when
            && self.ask(helper, op.encode(&parts))? != Some(true.into())
        {
            return Ok(None);
        }
        self.call(op, parts).map(Some)
    }
}

//! Asks an instructor's solution what the rules say, and trusts it only as far as it has to.
//!
//! Every call goes to two instances with different pasts. If either crashes, they differ, or an
//! answer does not fit the game file, the reference is at fault, and stays so for the whole run.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::Value;

use super::Rule;
use crate::games::{Answer, Origin};
use crate::model::{Call, Field, Grid, Reply, Side, State, Stop, Type, Vocabulary, lock, text};
use crate::subject::{Launcher, Subject};

/// How often the second instance is replaced, besides after games 1, 2, 4 and so on.
const RENEWAL: usize = 32;
const CALLS_SHOWN: usize = 12;

/// Builds the reference. It is called when the reference is first needed.
pub(crate) type Build = Box<dyn Fn() -> Result<Box<dyn Launcher>, Stop> + Send + Sync>;

/// One running copy of the reference.
pub(super) type Instance = Box<dyn Subject>;

/// The instance's reply. If it ends without one, the stop quotes what it printed last.
fn reply_of(instance: &mut Instance, call: &Call) -> Result<Reply, Stop> {
    instance.call(call).map_err(|stop| match stop {
        Stop::Fault(verdict, why) => {
            Stop::Fault(verdict, why + &text::last_words(&instance.output()))
        }
        other => other,
    })
}

/// A call, and what the reference made of it.
pub(super) struct Turn {
    pub id: u64,
    pub call: Call,
    pub answer: Answer,
    /// The state afterwards. There is none after a refused `new`.
    pub state: Option<State>,
}

/// Two copies of the reference, which must agree.
pub(super) struct InstancePair {
    pub first: Instance,
    second: Instance,
    /// The latest turn that both have played.
    pub at: Option<u64>,
    games: usize,
}

#[derive(Default)]
pub(super) struct Memory {
    fault: Option<Stop>,
    idle: Vec<InstancePair>,
    /// What is known, by the turn before and the call.
    pub turns: HashMap<(Option<u64>, Call), Arc<Turn>>,
    /// The generated games, by number and seed. A class plays the same ones.
    pub games: HashMap<(usize, u64), Vec<Call>>,
}

/// An instructor's reference, and all that it has said.
pub(crate) struct Oracle {
    pub(super) origin: Origin,
    pub(super) vocabulary: Arc<Vocabulary>,
    pub(super) rules: Vec<Rule>,
    build: Option<Build>,
    /// What is remembered. It comes first, so that its instances end before `solution`'s files go.
    memory: Mutex<Memory>,
    solution: Mutex<Option<Result<Arc<dyn Launcher>, Stop>>>,
    next_id: AtomicU64,
}

impl Oracle {
    pub fn new(
        origin: Origin,
        vocabulary: Vocabulary,
        rules: Vec<Rule>,
        build: Option<Build>,
    ) -> Self {
        let (solution, memory, next_id) = Default::default();
        Self { origin, vocabulary: vocabulary.into(), rules, build, solution, memory, next_id }
    }

    pub(super) fn memory(&self) -> MutexGuard<'_, Memory> {
        lock(&self.memory)
    }

    /// Ends the reference's processes, removes its files, and forgets all that it said.
    pub fn release(&self) {
        *self.memory() = Memory::default();
        *lock(&self.solution) = None;
    }

    fn solution(&self) -> Result<Arc<dyn Launcher>, Stop> {
        let Some(build) = &self.build else {
            return Err(Stop::BadInput(format!(
                "{} names no `reference`, so only written scenarios can be run, and only on a program",
                self.origin.name
            )));
        };
        let build = || build().map(Arc::from).map_err(|stop| self.blame(stop, "cannot be built"));
        lock(&self.solution).get_or_insert_with(build).clone()
    }

    /// Fails if the reference cannot be built, or has been caught at a fault.
    pub(super) fn require_reference(&self) -> Result<(), Stop> {
        self.solution()?;
        self.memory().fault.clone().map_or(Ok(()), Err)
    }

    fn blame(&self, stop: Stop, what: &str) -> Stop {
        match stop {
            Stop::Internal(_) | Stop::Interrupted => stop,
            _ => Stop::BadInput(format!("the reference of {} {what}: {stop}", self.origin.name)),
        }
    }

    /// Records a fault of the reference's at a call that came after the earlier ones.
    pub(super) fn record_fault(&self, stop: Stop, earlier: &[Call], call: &Call) -> Stop {
        let skipped = (earlier.len() + 1).saturating_sub(CALLS_SHOWN);
        let shown = earlier[skipped..].iter().chain([call]);
        let gap = (skipped > 0).then(|| format!("({})", text::count(skipped, "call")));
        let shown = shown.map(|call| text::clip(&call.described()).into());
        let parts: Vec<String> = gap.into_iter().chain(shown).collect();
        let fault = self.blame(stop, &format!("is at fault in `{}`", parts.join("; ")));
        self.memory().fault.get_or_insert(fault).clone()
    }

    pub(super) fn borrow(self: &Arc<Self>) -> Result<InstancePair, Stop> {
        if let Some(idle) = self.memory().idle.pop() {
            return Ok(idle);
        }
        let launch = || self.solution()?.launch(&self.engine());
        Ok(InstancePair { first: launch()?, second: launch()?, at: None, games: 0 })
    }

    pub(super) fn give_back(&self, pair: InstancePair) {
        self.memory().idle.push(pair);
    }

    pub(super) fn rule(&self, call: &Call) -> Option<&Rule> {
        self.rules.iter().find(|rule| rule.op == call.op)
    }

    /// Asks both instances a call after these turns, the first of which is a `new`.
    pub(super) fn ask_both(
        self: &Arc<Self>,
        history: &[Arc<Turn>],
        call: &Call,
        pair: &mut InstancePair,
    ) -> Result<Turn, Stop> {
        let at = pair.at.take();
        if at.is_none() || at != history.last().map(|turn| turn.id) {
            let solution = self.solution()?;
            let is_due = pair.games.is_power_of_two() || pair.games.is_multiple_of(RENEWAL);
            if pair.games > 0 && is_due && !solution.abilities().forgets {
                pair.second = solution.launch(&self.engine())?;
            }
            pair.games += 1;
            for instance in [&mut pair.first, &mut pair.second] {
                instance.begin(0)?;
                for turn in history {
                    self.confirm(instance, &turn.call, &turn.answer)?;
                }
            }
        }
        let answer = self.answer(&mut pair.first, call)?;
        self.confirm(&mut pair.second, call, &answer)?;
        let mut state = None;
        if !(call.is_new() && answer.is_refusal()) {
            let (one, other) = (self.state(&mut pair.first)?, self.state(&mut pair.second)?);
            for (Field { name, of, .. }, one) in self.vocabulary.values_in(&one) {
                let other = &other[&**name];
                if !of.matches(one, other) {
                    return Err(unrepeatable(name, &of.show(one), &of.show(other)));
                }
            }
            state = Some(one);
        }
        let id = *pair.at.insert(self.next_id.fetch_add(1, Ordering::Relaxed));
        Ok(Turn { id, call: call.clone(), answer, state })
    }

    /// Fails unless an instance gives the answer that is known for this call after the same turns.
    fn confirm(&self, instance: &mut Instance, call: &Call, known: &Answer) -> Result<(), Stop> {
        let (again, returns) = (self.answer(instance, call)?, self.vocabulary.returns(call));
        let [one, other] = [known.clone(), again].map(|answer| answer.into_wanted(returns));
        if one.is_same_as(&other, returns) {
            return Ok(());
        }
        let [one, other] = [one, other].map(|wanted| Side::wanted(&wanted, returns).words);
        Err(unrepeatable(&call.op, &one, &other))
    }

    /// An instance's reply to a call, held to what the game file declares.
    pub(super) fn answer(&self, instance: &mut Instance, call: &Call) -> Result<Answer, Stop> {
        let (reply, returns) = (reply_of(instance, call)?, self.vocabulary.returns(call));
        let rule =
            self.rule(call).ok_or_else(|| Stop::Unplayable(format!("`{call}` is unknown")))?;
        let refusal = match reply.answer {
            Ok(_) if matches!(returns, Type::Nothing) => {
                return Ok(reply.printed.map_or(Answer::Returns(Value::Null), Answer::Prints));
            }
            Ok(value) => return fit(value, returns, "its result").map(Answer::Returns),
            Err(refusal) => refusal,
        };
        if let Some(kind) = rule.errors.iter().find(|kind| **kind == refusal.kind) {
            let others = rule.errors.iter().filter(|&other| rule.any_error && other != kind);
            return Ok(Answer::Refuses([kind].into_iter().chain(others).cloned().collect()));
        }
        let place = refusal.trace.as_ref().and_then(|trace| trace.lines().next());
        let place = place.map(|place| format!(" {place}")).unwrap_or_default();
        let why =
            format!("gave {refusal}{place}, which is not among the `errors` of `{}`", call.op);
        if rule.covers(call) {
            return Err(Stop::BadInput(format!("it {why}")));
        }
        Err(Stop::Unplayable(format!("an argument is out of range, and the reference {why}")))
    }

    /// An instance's state, with exactly the declared fields.
    pub(super) fn state(&self, instance: &mut Instance) -> Result<State, Stop> {
        let mut state = match reply_of(instance, &Call::state())?.answer {
            Ok(Value::Object(state)) => state,
            Ok(_) => return Err(Stop::BadInput("its `state` is not an object".into())),
            Err(refusal) => return Err(Stop::BadInput(format!("its `state` gave {refusal}"))),
        };
        let take = |Field { name, of, .. }: &Field| {
            let missing = || Stop::BadInput(format!("its `state` has no `{name}`"));
            let value = state.remove(&**name).ok_or_else(missing)?;
            Ok((name.to_string(), fit(value, of, &format!("`{name}`"))?))
        };
        self.vocabulary.fields.iter().map(|it| &**it).map(take).collect()
    }
}

fn unrepeatable(name: &str, one: &str, other: &str) -> Stop {
    Stop::BadInput(format!(
        "it answers differently on a second run: `{name}` gave {one}, and then {other}. \
         It must take any chance as an argument, and keep nothing from one game to the next"
    ))
}

/// The value, if it is of the type that is declared for it.
fn fit(value: Value, of: &Type, what: &str) -> Result<Value, Stop> {
    let why = match (of.without_null(), Grid::read(&value)) {
        _ if !of.holds(&value) => format!("is {}, but is declared as {of}", of.show(&value)),
        (Type::Grid(_), Some(grid)) => {
            let rows: Vec<String> = grid.spaced_rows().collect();
            match of.read_rows(rows.iter().map(String::as_str)) {
                Err(why) => format!("is not the grid that is declared: {why}"),
                Ok(_) if rows.iter().any(|row| row.split(' ').any(|it| it == Grid::ANYTHING)) => {
                    "has a cell `?`, which in a scenario means anything: use another".into()
                }
                Ok(_) => return Ok(value),
            }
        }
        _ => return Ok(value),
    };
    Err(Stop::BadInput(format!("{what} {why}")))
}

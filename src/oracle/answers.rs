//! Asks an instructor's solution what the rules say, and trusts it only as far as it has to.
//!
//! Every call goes to two instances with different pasts, and only the first is asked for helpers.
//! If they differ, the reference is at fault, and stays so for the whole run.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use super::ruling::{Judge, Trouble};
use super::{Rules, shorthand};
use crate::games::{Answer, Origin};
use crate::model::{Call, Field, Name, Side, State, Stop, Vocabulary, Wanted, lock, text};
use crate::subject::{Launcher, Subject};

/// How often the second instance is replaced, besides after games 1, 2, 4 and so on.
const RENEWAL: usize = 32;

/// Builds the reference. It is called when the reference is first needed.
pub(crate) type Build = Box<dyn Fn() -> Result<Box<dyn Launcher>, Stop> + Send + Sync>;

/// One running copy of the reference.
pub(super) type Instance = Box<dyn Subject>;

/// A call, and what the reference made of it.
pub(super) struct Turn {
    pub id: u64,
    pub call: Call,
    pub answer: Answer,
    /// The state afterwards. There is none after a refused `new`.
    pub state: Option<State>,
    /// The game is still being set up afterwards, so its state is nobody's business yet.
    pub is_in_setup: bool,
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
    pub fault: Option<Stop>,
    idle: Vec<InstancePair>,
    /// What is known, by the turn before and the call.
    pub turns: HashMap<(Option<u64>, Call), Arc<Turn>>,
    /// The operations for which a generated call has had an answer.
    pub answered: HashSet<Name>,
    /// How many generated calls of each operation have had none, and how many of these hung.
    pub unanswered: HashMap<Name, (usize, usize)>,
}

/// An instructor's reference, and all that it has said.
pub(crate) struct Oracle {
    pub(super) origin: Origin,
    pub(super) vocabulary: Arc<Vocabulary>,
    pub(super) rules: Rules,
    /// The game as the reference is told it, helpers included.
    pub(super) own_vocabulary: Arc<Vocabulary>,
    build: Option<Build>,
    /// What is remembered. It comes first, so that its instances end before `solution`'s files go.
    memory: Mutex<Memory>,
    solution: Mutex<Option<Result<Arc<dyn Launcher>, Stop>>>,
    next_id: AtomicU64,
}

impl Oracle {
    pub fn new(origin: Origin, vocabulary: Vocabulary, rules: Rules, build: Option<Build>) -> Self {
        let own_vocabulary = Arc::new(Vocabulary {
            name: vocabulary.name.clone(),
            about: vocabulary.about.clone(),
            default_new: vocabulary.default_new.clone(),
            operations: rules.operations_of_reference(&vocabulary),
            fields: vocabulary.fields.clone(),
            errors: vocabulary.errors.clone(),
            shorthand: shorthand(&[], &[]),
            invariant: None,
            console: vocabulary.console.clone(),
        });
        let (vocabulary, (solution, memory, next_id)) = (vocabulary.into(), Default::default());
        Self { origin, vocabulary, rules, own_vocabulary, build, solution, memory, next_id }
    }

    pub(super) fn memory(&self) -> MutexGuard<'_, Memory> {
        lock(&self.memory)
    }

    /// Ends the reference's processes, removes its files, and forgets all that it said.
    pub fn release(&self) {
        *self.memory() = Memory::default();
        *lock(&self.solution) = None;
    }

    pub(super) fn judge<'a>(&'a self, instance: &'a mut Instance) -> Judge<'a> {
        Judge { instance: &mut **instance, vocabulary: &self.vocabulary, rules: &self.rules }
    }

    fn solution(self: &Arc<Self>) -> Result<Arc<dyn Launcher>, Stop> {
        let Some(build) = &self.build else {
            return Err(Stop::BadInput(format!(
                "{} names no `reference`, so only written scenarios can be run, and only on a program",
                self.origin.name
            )));
        };
        let prepare = || {
            let solution = build().map_err(|stop| self.blame(stop, "cannot be built"))?;
            let filled = self.fill_supplies(&*solution).map_err(Trouble::into_stop);
            filled.map_err(|stop| self.blame(stop, "is at fault")).map(|()| solution.into())
        };
        lock(&self.solution).get_or_insert_with(prepare).clone()
    }

    /// Asks each `from` helper for its values.
    fn fill_supplies(self: &Arc<Self>, solution: &dyn Launcher) -> Result<(), Trouble> {
        if self.rules.supplies.is_empty() {
            return Ok(());
        }
        let mut instance = solution.launch(&self.own_game())?;
        for supply in &self.rules.supplies {
            instance.begin(0)?;
            // The helper may be a method of the game. If `new` is refused, it must not be.
            instance.call(&self.vocabulary.opening())?;
            self.judge(&mut instance).fill(supply)?;
        }
        Ok(())
    }

    /// Fails if the reference cannot be built, or has been caught at a fault.
    pub(super) fn require_reference(self: &Arc<Self>) -> Result<(), Stop> {
        self.solution()?;
        self.memory().fault.clone().map_or(Ok(()), Err)
    }

    pub(super) fn blame(&self, stop: Stop, what: &str) -> Stop {
        match stop {
            Stop::Internal(_) | Stop::Interrupted => stop,
            _ => Stop::BadInput(format!("the reference of {} {what}: {stop}", self.origin.name)),
        }
    }

    pub(super) fn borrow(self: &Arc<Self>) -> Result<InstancePair, Stop> {
        if let Some(idle) = self.memory().idle.pop() {
            return Ok(idle);
        }
        let launch = || self.solution()?.launch(&self.own_game());
        Ok(InstancePair { first: launch()?, second: launch()?, at: None, games: 0 })
    }

    pub(super) fn give_back(&self, pair: Option<InstancePair>) {
        self.memory().idle.extend(pair);
    }

    /// Asks two instances a call after these turns, the first of which is a `new`. They are
    /// borrowed if `held` has none, and are left in it unless one has ended.
    pub(super) fn ask(
        self: &Arc<Self>,
        history: &[Arc<Turn>],
        call: &Call,
        held: &mut Option<InstancePair>,
    ) -> Result<Turn, Trouble> {
        let pair = held.take().map_or_else(|| self.borrow(), Ok)?;
        let asked = self.ask_both(history, call, held.insert(pair));
        held.take_if(|_| asked.as_ref().is_err_and(Trouble::has_ended_instance));
        asked
    }

    fn ask_both(
        self: &Arc<Self>,
        history: &[Arc<Turn>],
        call: &Call,
        pair: &mut InstancePair,
    ) -> Result<Turn, Trouble> {
        let at = pair.at.take();
        if at.is_none() || at != history.last().map(|turn| turn.id) {
            let solution = self.solution()?;
            let is_due = pair.games.is_power_of_two() || pair.games.is_multiple_of(RENEWAL);
            if pair.games > 0 && is_due && !solution.abilities().forgets {
                pair.second = solution.launch(&self.own_game())?;
            }
            pair.games += 1;
            for instance in [&mut pair.first, &mut pair.second] {
                instance.begin(0)?;
                for turn in history {
                    self.confirm(instance, &turn.call, &turn.answer)?;
                }
            }
        }
        let answer = self.judge(&mut pair.first).ruling(call)?;
        self.confirm(&mut pair.second, call, &answer)?;
        let is_in_setup = self.rules.is_in_setup(history.iter().map(|it| &it.call).chain([call]));
        let mut state = None;
        if !(call.is_new() && answer.is_refusal()) {
            let one = self.judge(&mut pair.first).state(is_in_setup)?;
            let other = self.judge(&mut pair.second).state(is_in_setup)?;
            for (Field { name, of, .. }, one) in self.vocabulary.values_in(&one) {
                let other = other.get(&**name).unwrap_or_default();
                if !of.matches(one, other) {
                    return Err(self.unrepeatable(call, name, [of.show(one), of.show(other)]));
                }
            }
            state = Some(one);
        }
        let id = *pair.at.insert(self.next_id.fetch_add(1, Ordering::Relaxed));
        Ok(Turn { id, call: call.clone(), answer, state, is_in_setup })
    }

    /// Fails unless an instance gives the answer that is known for this call after the same turns.
    fn confirm(&self, instance: &mut Instance, call: &Call, known: &Answer) -> Result<(), Trouble> {
        let (again, returns) = (self.judge(instance).answer(call)?, self.vocabulary.returns(call));
        let printed = [known, &again].map(|it| text::as_seen(it.split().1.unwrap_or_default()));
        if printed[0] != printed[1] && self.rules.of(&call.op).is_some_and(|rule| rule.prints) {
            let shown = printed.map(|it| format!("the printed text {:?}", text::clip(&it)));
            return Err(self.unrepeatable(call, &call.op, shown));
        }
        let both = [known.clone(), again].map(|answer| answer.into_wanted(returns));
        match &both {
            [Wanted::OneOf(all), Wanted::Returns(own)]
                if all.iter().any(|fair| returns.matches(fair, own)) => {}
            [one, other] if one.is_same_as(other, returns) => {}
            _ => {
                let shown = both.map(|wanted| Side::wanted(&wanted, returns).words);
                return Err(self.unrepeatable(call, &call.op, shown));
            }
        }
        Ok(())
    }

    fn unrepeatable(&self, call: &Call, name: &str, [one, other]: [String; 2]) -> Trouble {
        let helpers = self.rules.of(&call.op).into_iter().flat_map(|rule| rule.helpers());
        let helpers = helpers.map(|helper| format!(". Its helper `{helper}` must change nothing"));
        Trouble::lasting(format!(
            "it answers differently on a second run: `{name}` gave {one}, and then {other}. \
             It must take any chance as an argument, and keep nothing from one game to the next{}",
            String::from_iter(helpers)
        ))
    }
}

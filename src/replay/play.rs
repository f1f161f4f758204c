//! Plays one scenario once on one subject, up to the first thing that goes wrong.

use serde_json::Value;

use super::compare;
use super::explain::Watcher;
use super::foresee::Foresight;
use crate::model::{
    Call, Difference, Finding, Reply, State, Stop, Tally, Type, Verdict, Vocabulary,
};
use crate::spec::{Action, Expected, Scenario, Step, Wanted};
use crate::subject::Subject;

/// The most steps, and the most moves of one step, that a finding lists as leading up to it.
const MAX_TRAIL_LEN: usize = 100;

/// A call of a scenario. Earlier ones sort first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub step: usize,
    /// How many of the step's moves have been begun.
    moves: usize,
    call: usize,
}

impl Place {
    pub fn finding(self, scenario: &Scenario, call: &str, differences: Vec<Difference>) -> Finding {
        let describe = |step: &Step, moves: usize| match &step.action {
            Action::Do(call) if moves > 0 => Some(call.described()),
            Action::Moves(words) if moves > 0 => {
                let words: Vec<&str> = words.split(' ').take(moves).collect();
                let skipped = words.len().saturating_sub(MAX_TRAIL_LEN);
                let gap = if skipped > 0 { "... " } else { "" };
                Some(format!("moves {gap}{}", words[skipped..].join(" ")))
            }
            _ => None,
        };
        let mut steps = scenario.steps();
        let earlier = steps.by_ref().take(self.step).skip(self.step.saturating_sub(MAX_TRAIL_LEN));
        let mut after: Vec<String> =
            earlier.filter_map(|step| describe(step, usize::MAX)).collect();
        let step = steps.next();
        // A wrong state is what the call left behind, so the call is part of the way there.
        let is_past = differences.iter().all(|difference| difference.field.is_some());
        after.extend(step.and_then(|step| describe(step, self.moves.max(is_past.into()))));
        let line = step.map(|step| step.span.line).filter(|&line| line > 0);
        let line = line.unwrap_or(scenario.span.line) as usize;
        Finding { line, after, call: call.into(), differences }
    }
}

/// Where and why a scenario ended early.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Halt {
    pub at: Place,
    pub call: String,
    pub why: Why,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Why {
    Mismatch(Vec<Difference>),
    Stopped(Stop),
}

impl Halt {
    pub fn at_start(scenario: &Scenario, stop: Stop) -> Self {
        let call = scenario.first_call().map(Call::described).unwrap_or_default();
        Self { at: Place::default(), call, why: Why::Stopped(stop) }
    }

    /// After the last step, which is named as the way there and not as the call at fault.
    pub fn at_end(scenario: &Scenario, why: Why) -> Self {
        let at = Place { step: scenario.steps().count(), ..Place::default() };
        Self { at, call: "then".into(), why }
    }

    pub fn verdict(&self) -> Verdict {
        match self.why {
            Why::Mismatch(_) => Verdict::Mismatch,
            Why::Stopped(Stop::Fault(verdict, _)) => verdict,
            Why::Stopped(Stop::Inexpressible(_) | Stop::OutOfTime) => Verdict::Skipped,
            Why::Stopped(_) => Verdict::InternalError,
        }
    }

    /// Messages may hold addresses or times, so they do not count.
    pub fn is_like(&self, other: &Self) -> bool {
        self.at == other.at && self.verdict() == other.verdict()
    }

    pub fn finding(&self, scenario: &Scenario) -> Finding {
        let differences = match &self.why {
            Why::Mismatch(differences) => differences.clone(),
            Why::Stopped(stop) => vec![Difference::saying(stop.to_string())],
        };
        self.at.finding(scenario, &self.call, differences)
    }
}

struct Player<'a> {
    vocabulary: &'a Vocabulary,
    subject: &'a mut dyn Subject,
    watcher: Option<&'a mut Watcher>,
    is_judged: bool,
    tally: Tally,
    at: Place,
    /// The reply to `state` since the latest call, once it has been asked for.
    state: Option<Reply>,
    /// An invariant that the latest call broke.
    breach: Option<Halt>,
}

/// How calls reach a subject that reads ahead. Any other gets them one by one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// As many at once as are sure. After a failure, some may have been made in vain.
    Ahead,
    /// Each after the reply to the last, so that all that was printed came before the failure.
    LockStep,
}

pub(super) fn play<'a>(
    scenario: &'a Scenario,
    subject: &'a mut dyn Subject,
    watcher: Option<&'a mut Watcher>,
    pace: Pace,
) -> Result<(), Halt> {
    let vocabulary = &scenario.game.vocabulary;
    // An explanation stops asking for the state at a call that nobody can foresee.
    let looks_ahead = pace == Pace::Ahead && (watcher.is_none() || scenario.judged);
    let mut player = Player {
        vocabulary,
        subject,
        watcher,
        is_judged: scenario.judged,
        tally: Tally::default(),
        at: Place::default(),
        state: None,
        breach: None,
    };
    for (index, step) in scenario.steps().enumerate() {
        // A fair choice of the subject's can leave the rest of a judged game without meaning.
        let watched = player.watcher.as_ref().filter(|_| scenario.judged).zip(step.call());
        if watched.is_some_and(|(watcher, call)| !watcher.admits(call)) {
            break;
        }
        if looks_ahead && player.subject.pipeline().is_some_and(|it| it.takes_calls_ahead()) {
            let calls = player.foresight().calls(scenario.steps().skip(index));
            if let Some(pipeline) = player.subject.pipeline() {
                pipeline.send_ahead(calls);
            }
        }
        player.at = Place { step: index, ..Place::default() };
        player.step(step)?;
        player.breach.take().map_or(Ok(()), Err)?;
    }
    match player.subject.screen().map_or(Ok(Vec::new()), |screen| screen.conclude()) {
        Ok(differences) if differences.is_empty() => Ok(()),
        Ok(differences) => Err(Halt::at_end(scenario, Why::Mismatch(differences))),
        Err(stop) => Err(Halt::at_end(scenario, Why::Stopped(stop))),
    }
}

impl Player<'_> {
    fn foresight(&self) -> Foresight<'_> {
        Foresight {
            vocabulary: self.vocabulary,
            is_watched: self.watcher.is_some(),
            tally: Some(self.tally.clone()),
            has_state: self.state.is_some(),
        }
    }

    fn halt(&self, call: &Call, why: Why) -> Halt {
        Halt { at: self.at, call: call.described(), why }
    }

    fn step(&mut self, step: &Step) -> Result<(), Halt> {
        match &step.action {
            Action::Do(call) => {
                let reply = self.call(call)?;
                self.check(&step.fair, call, &reply)
            }
            Action::Moves(words) => self.moves(words, &step.fair),
            Action::Look => self.check(
                &step.fair,
                &Call::state(),
                &Reply { answer: Ok(Value::Null), printed: None },
            ),
        }
    }

    fn moves(&mut self, words: &str, fair: &[Expected]) -> Result<(), Halt> {
        let mut words = words.split(' ').peekable();
        while let Some(word) = words.next() {
            self.at.moves += 1;
            let played = (self.vocabulary.shorthand.expand)(word, &self.tally).map_err(|why| {
                Halt { at: self.at, call: word.into(), why: Why::Stopped(Stop::Unplayable(why)) }
            })?;
            let mut last = None;
            for (index, call) in played.calls.iter().enumerate() {
                self.at.call = index;
                if last.insert((call, self.call(call)?)).1.answer.is_err() {
                    break;
                }
            }
            let Some((call, reply)) = last else { continue };
            if words.peek().is_none() {
                return self.check(fair, call, &reply);
            }
            let finished = self.at.call + 1 == played.calls.len();
            let wanted =
                played.running.filter(|_| finished).map_or(Wanted::Success, Wanted::Returns);
            let returns = self.vocabulary.returns(call);
            if !compare::answer_fits(&wanted, returns, &reply) {
                let mut difference = compare::wrong_answer([&wanted], returns, &reply);
                if reply.answer.is_ok() {
                    difference.message.push_str(", though the game goes on");
                }
                return Err(self.halt(call, Why::Mismatch(vec![difference])));
            }
        }
        Ok(())
    }

    /// A broken invariant waits for the step's own expectations, which usually say more.
    fn call(&mut self, call: &Call) -> Result<Reply, Halt> {
        self.breach.take().map_or(Ok(()), Err)?;
        let before = self.state.take().filter(|_| !call.is_new());
        let before = before.as_ref().and_then(|before| before.answer.as_ref().ok()?.as_object());
        let reply = self.subject.call(call).map_err(|stop| self.halt(call, Why::Stopped(stop)))?;
        if reply.answer.is_ok() {
            self.tally.record(call);
        }
        let there_is_a_game = reply.answer.is_ok() || !call.is_new();
        let mut shown = None;
        if self.watcher.as_ref().is_some_and(|watcher| watcher.follows(self.at)) {
            shown = there_is_a_game.then(|| self.ask_state()).transpose()?;
            let state = shown.as_ref().and_then(|shown| shown.answer.as_ref().ok()?.as_object());
            if let Some(watcher) = &mut self.watcher {
                watcher.watch(self.at, call, &reply, state.unwrap_or(&State::new()));
            }
        }
        if let Some(breach) =
            self.watcher.as_ref().filter(|_| self.is_judged).and_then(|watcher| watcher.breach())
        {
            return Err(self.halt(call, Why::Mismatch(breach)));
        }
        self.state = shown;
        if self.is_judged && self.state.is_some() {
            self.require_whole_state(call)?;
        }
        if let Some(invariant) = self.vocabulary.invariant.filter(|_| there_is_a_game)
            && let Err(breach) = invariant(before, call, self.state()?)
        {
            self.breach = Some(self.halt(call, Why::Mismatch(vec![Difference::saying(breach)])));
        }
        Ok(reply)
    }

    /// The rules judge only the fields that are shown, so a subject must not keep any back.
    fn require_whole_state(&mut self, call: &Call) -> Result<(), Halt> {
        let fields = &self.vocabulary.fields;
        let state = self.state()?;
        let absent: Vec<_> = fields.iter().filter(|it| !state.contains_key(&*it.name)).collect();
        if absent.is_empty() {
            return Ok(());
        }
        let ruled = self.watcher.as_ref().map(|watcher| watcher.state()).unwrap_or_default();
        let withheld = absent.into_iter().filter(|field| self.subject.shows(&field.name).is_ok());
        let differences: Vec<_> = withheld
            .filter_map(|field| Difference::in_field(field, ruled.get(&*field.name)?, None))
            .collect();
        if differences.is_empty() {
            Ok(())
        } else {
            Err(self.halt(call, Why::Mismatch(differences)))
        }
    }

    fn check(&mut self, fair: &[Expected], call: &Call, reply: &Reply) -> Result<(), Halt> {
        let returns = self.vocabulary.returns(call);
        let printed = reply.printed.as_deref().unwrap_or_default();
        let mut nearest: Option<Vec<Difference>> = None;
        for expected in fair.iter().filter(|one| compare::answer_fits(&one.answer, returns, reply))
        {
            for (field, _) in &expected.state {
                let shown = self.subject.shows(&field.name);
                shown.map_err(|stop| self.halt(call, Why::Stopped(stop)))?;
            }
            let found = if expected.state.is_empty() {
                compare::differences(expected, printed, &State::new())
            } else {
                compare::differences(expected, printed, self.state()?)
            };
            if found.is_empty() {
                return Ok(());
            }
            if nearest.as_ref().is_none_or(|nearest| found.len() < nearest.len()) {
                nearest = Some(found);
            }
        }
        let wrong_answer =
            || vec![compare::wrong_answer(fair.iter().map(|one| &one.answer), returns, reply)];
        Err(self.halt(call, Why::Mismatch(nearest.unwrap_or_else(wrong_answer))))
    }

    fn state(&mut self) -> Result<&State, Halt> {
        let reply = self.state.take().map_or_else(|| self.ask_state(), Ok)?;
        let reply = &*self.state.insert(reply);
        if let Ok(Value::Object(state)) = &reply.answer {
            return Ok(state);
        }
        let wrong = Difference::in_reply("an object of state fields", &Type::Text, reply);
        let why = match reply.answer {
            Ok(_) => Why::Stopped(Stop::Fault(Verdict::ProtocolError, wrong.message)),
            Err(_) => Why::Mismatch(vec![wrong]),
        };
        Err(Halt { at: self.at, call: Call::state().described(), why })
    }

    fn ask_state(&mut self) -> Result<Reply, Halt> {
        let call = Call::state();
        self.subject.call(&call).map_err(|stop| self.halt(&call, Why::Stopped(stop)))
    }
}

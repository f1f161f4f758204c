//! Plays one scenario once on one subject, up to the first thing that goes wrong.

use std::borrow::Cow;

use serde_json::Value;

use super::cursor::{Cursor, Reached};
use super::halt::{Attempt, Halt, Site};
use super::lookahead::Lookahead;
use super::watcher::Watcher;
use crate::games::Seen;
use crate::model::{
    Call, Difference, Nearest, Reply, STATE, Side, State, Stop, Type, Verdict, Vocabulary, Wanted,
    text,
};
use crate::spec::{Action, Expected, Prints, Scenario, Step};
use crate::subject::{Reference, Subject};
use crate::wire::Transcript;

/// How a scenario's requests reach a subject.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    /// All that are sure go at once, if the subject reads ahead. Some may be made in vain.
    Pipelined,
    /// Each waits for the reply to the last, so that all that was printed came before the failure.
    LockStep,
    /// They go one by one, with `state` after each call, so that a failure can be explained.
    Explained,
}

struct Player<'a, 's> {
    scenario: &'s Scenario,
    vocabulary: &'s Vocabulary,
    cursor: Cursor<'s>,
    subject: &'a mut dyn Subject,
    watcher: Option<&'a mut Watcher<'s>>,
    /// The reply to `state` since the latest call, once it has been asked for.
    state: Option<Reply>,
    /// An invariant that the latest call broke, or an argument that it had to keep.
    breach: Option<Halt>,
    /// The calls so far, and whether each was refused.
    made: Vec<(Cow<'s, Call>, bool)>,
}

pub(super) fn play<'s>(
    scenario: &'s Scenario,
    subject: &mut dyn Subject,
    watcher: Option<&mut Watcher<'s>>,
    mode: Mode,
) -> Result<(), Halt> {
    play_unless_known(scenario, subject, watcher, mode, None)
}

/// The same, but it passes at once where the subject is seen to reply as in a play that passed.
pub(super) fn play_unless_known<'s>(
    scenario: &'s Scenario,
    subject: &mut dyn Subject,
    watcher: Option<&mut Watcher<'s>>,
    mode: Mode,
    passed: Option<&Transcript>,
) -> Result<(), Halt> {
    let (vocabulary, cursor) = (&scenario.game.vocabulary, Cursor::new(scenario));
    let (state, breach, made) = Default::default();
    let mut player = Player { scenario, vocabulary, cursor, subject, watcher, state, breach, made };
    player.all_steps(mode, passed).map_err(|mut halt| {
        let calls = player.made.into_iter().map(|(call, refused)| (call.into_owned(), refused));
        halt.failure.played.calls = calls.collect();
        halt
    })
}

/// How the rules themselves fail a scenario, if they do. Fails if the reference is broken.
pub(super) fn play_on_rules<'s>(
    scenario: &'s Scenario,
    rules: &mut Reference,
    watcher: Option<&mut Watcher<'s>>,
) -> Attempt {
    match play(scenario, rules, watcher, Mode::LockStep) {
        Err(Halt { stop: Some(fault), .. }) if !matches!(fault, Stop::Unplayable(_)) => Err(fault),
        played => Ok(played.err()),
    }
}

impl<'s> Player<'_, 's> {
    fn all_steps(&mut self, mode: Mode, passed: Option<&Transcript>) -> Result<(), Halt> {
        // A fair choice of the subject's can leave the rest of a judged game without meaning.
        while let Some(step) = self.cursor.step().filter(|step| self.has_meaning(step)) {
            if mode == Mode::Pipelined && self.send_ahead() && self.replies_as(passed)? {
                return Ok(());
            }
            self.step(step)?;
            self.breach.take().map_or(Ok(()), Err)?;
            self.cursor.end_step();
        }
        let concluded = self.subject.screen().map_or(Ok(Vec::new()), |screen| screen.conclude());
        let differences = concluded.map_err(|stop| Site::end(self.scenario).stopped(stop))?;
        Site::end(self.scenario).require_none(differences)
    }

    fn site(&self, call: &Call) -> Site<'s> {
        Site { scenario: self.scenario, at: self.cursor.at, call: self.vocabulary.describe(call) }
    }

    /// The watcher, if what it finds decides the scenario.
    fn judge(&self) -> Option<&Watcher<'s>> {
        self.watcher.as_deref().filter(|_| self.scenario.judged || self.has_strayed())
    }

    /// Whether an accepted mistake has been made. Only the rules can judge what follows it.
    fn has_strayed(&self) -> bool {
        self.watcher.as_ref().is_some_and(|watcher| watcher.position.has_strayed())
    }

    fn has_meaning(&self, step: &Step) -> bool {
        self.judge().zip(step.call()).is_none_or(|(judge, call)| judge.position.admits(call))
    }

    /// Sends all the calls that are sure, if the subject takes them now. Says whether it did.
    fn send_ahead(&mut self) -> bool {
        let Some(pipeline) = self.subject.pipeline().filter(|it| it.takes_calls_ahead()) else {
            return false;
        };
        let mut ahead = Lookahead {
            always_looks: self.watcher.is_some() || self.vocabulary.invariant.is_some(),
            has_state: self.state.is_some(),
            calls: Vec::new(),
        };
        ahead.follow(self.cursor.clone());
        pipeline.send_ahead(ahead.calls);
        true
    }

    fn replies_as(&mut self, passed: Option<&Transcript>) -> Result<bool, Halt> {
        let same =
            passed.zip(self.subject.conversation()).map(|(passed, it)| it.replies_as(passed));
        same.unwrap_or(Ok(false)).map_err(|stop| Site::start(self.scenario).stopped(stop))
    }

    fn step(&mut self, step: &Step) -> Result<(), Halt> {
        if matches!(step.action, Action::Look) {
            let nothing = Reply::of(Ok(Value::Null));
            return self.check(&step.fair, &Call::state(), &nothing);
        }
        while let Some(call) = self.cursor.next_call().map_err(|stop| {
            let (at, call) = (self.cursor.at, self.cursor.word().into());
            Site { scenario: self.scenario, at, call }.stopped(stop)
        })? {
            self.breach.take().map_or(Ok(()), Err)?;
            self.made.push((call.clone(), false));
            let reply = self.call(&call)?;
            match self.cursor.record(&call, reply.answer.is_ok()) {
                Reached::MiddleOfMove => {}
                Reached::EndOfMove(wanted) => self.check_game_goes_on(&wanted, &call, &reply)?,
                Reached::EndOfStep => self.check(&step.fair, &call, &reply)?,
            }
        }
        Ok(())
    }

    /// Makes a call, and holds it to the rules and the invariant. A broken invariant waits for the
    /// step's own expectations, which usually say more.
    fn call(&mut self, call: &Call) -> Result<Reply, Halt> {
        let before = self.state.take();
        let reply = self.ask(call)?;
        if let Some((_, was_refused)) = self.made.last_mut() {
            *was_refused = reply.answer.is_err();
        }
        let there_is_a_game = reply.answer.is_ok() || !call.is_new();
        if self.watcher.as_ref().is_some_and(|watcher| watcher.follows(self.cursor.at)) {
            if there_is_a_game {
                self.state = Some(self.ask(&Call::state())?);
            }
            self.show_watcher(call, &reply)?;
        }
        if let Some(name) = self.vocabulary.changed_argument(call, &reply) {
            let changed = format!("changed its argument `{name}`, which it must leave as it was");
            self.breach = Some(self.site(call).mismatch(vec![Difference::saying(changed)]));
        }
        let invariant =
            self.vocabulary.invariant.filter(|_| there_is_a_game && !self.has_strayed());
        if let Some(invariant) = invariant {
            let before = if call.is_new() { None } else { fields_of(before.as_ref()) };
            if let Err(breach) = invariant(before, call, self.state()?) {
                self.breach = Some(self.site(call).mismatch(vec![Difference::saying(breach)]));
            }
        }
        Ok(reply)
    }

    fn show_watcher(&mut self, call: &Call, reply: &Reply) -> Result<(), Halt> {
        if let Some(watcher) = &mut self.watcher {
            let (vocabulary, unseen) = (self.vocabulary, State::new());
            let state = fields_of(self.state.as_ref()).unwrap_or(&unseen);
            let watched = watcher.watch(self.cursor.at, call, &Seen { vocabulary, reply, state });
            watched.map_err(|fault| self.site(call).stopped(fault))?;
        }
        match self.judge() {
            Some(Watcher { departure: Some(departure), .. }) => Err(departure.halt.clone()),
            Some(judge) if self.state.is_some() && !judge.position.judges_missing_fields() => {
                self.require_whole_state(call)
            }
            _ => Ok(()),
        }
    }

    /// Fails if the subject keeps a field back, since the rules judge only those that are shown.
    fn require_whole_state(&mut self, call: &Call) -> Result<(), Halt> {
        let (vocabulary, shown) = (self.vocabulary, self.state()?);
        let mut withheld: Vec<_> =
            vocabulary.fields.iter().filter(|field| !shown.contains_key(&*field.name)).collect();
        withheld.retain(|field| self.subject.shows(&field.name).is_ok());
        if withheld.is_empty() {
            return Ok(());
        }
        let ruled = self.judge().and_then(|judge| judge.position.state().ok()).unwrap_or_default();
        let expected = withheld.into_iter().filter_map(|it| Some((&**it, ruled.get(&*it.name)?)));
        self.site(call).require_none(Difference::in_state(expected, &State::new()))
    }

    fn check_game_goes_on(&self, wanted: &Wanted, call: &Call, reply: &Reply) -> Result<(), Halt> {
        let returns = self.vocabulary.returns(call);
        if wanted.is_met_by(reply, returns) || self.has_strayed() {
            return Ok(());
        }
        let wrong = Difference::in_reply(Side::wanted(wanted, returns), returns, reply);
        let remark = if reply.answer.is_ok() { ", though the game goes on" } else { "" };
        Err(self.site(call).mismatch(vec![wrong.adding(remark)]))
    }

    /// Fails unless one of the fair outcomes is met, and then says how the nearest one differs.
    fn check(&mut self, fair: &[Expected], call: &Call, reply: &Reply) -> Result<(), Halt> {
        if self.has_strayed() {
            return Ok(());
        }
        let returns = self.vocabulary.returns(call);
        let (printed, unseen) = (reply.printed.as_deref().unwrap_or_default(), State::new());
        let mut nearest = Nearest::default();
        for expected in fair.iter().filter(|one| one.answer.is_met_by(reply, returns)) {
            for (field, _) in &expected.state {
                self.subject.shows(&field.name).map_err(|stop| self.site(call).stopped(stop))?;
            }
            let state = if expected.state.is_empty() { &unseen } else { self.state()? };
            let found = differences(expected, printed, state);
            if found.is_empty() {
                return Ok(());
            }
            nearest.offer(found);
        }
        Err(self.site(call).mismatch(nearest.differences().unwrap_or_else(|| {
            let expected = Side::any_of(fair.iter().map(|one| &one.answer), returns);
            vec![Difference::in_reply(expected, returns, reply)]
        })))
    }

    /// The subject's state, which is asked for only once after each call.
    fn state(&mut self) -> Result<&State, Halt> {
        let reply = self.state.take().map_or_else(|| self.ask(&Call::state()), Ok)?;
        let reply = &*self.state.insert(reply);
        if let Ok(Value::Object(state)) = &reply.answer {
            return Ok(state);
        }
        let site = Site { scenario: self.scenario, at: self.cursor.at, call: STATE.into() };
        let wrong =
            Difference::in_reply(Side::result("an object of state fields"), &Type::Text, reply);
        Err(match reply.answer {
            Ok(_) => site.stopped(Stop::Fault(Verdict::ProtocolError, wrong.message)),
            Err(_) => site.mismatch(vec![wrong]),
        })
    }

    fn ask(&mut self, call: &Call) -> Result<Reply, Halt> {
        self.subject.call(call).map_err(|stop| self.site(call).stopped(stop))
    }
}

/// The fields in a reply to `state`, if it has any.
fn fields_of(reply: Option<&Reply>) -> Option<&State> {
    reply?.answer.as_ref().ok()?.as_object()
}

/// How everything but the answer differs from one fair outcome.
fn differences(expected: &Expected, printed: &str, state: &State) -> Vec<Difference> {
    let printing = expected.prints.as_ref().and_then(|prints| wrong_printing(prints, printed));
    let fields = expected.state.iter().map(|(field, value)| (&**field, value));
    printing.into_iter().chain(Difference::in_state(fields, state)).collect()
}

fn wrong_printing(prints: &Prints, printed: &str) -> Option<Difference> {
    let (want, message) = match prints {
        Prints::Exactly(want) => (want, "printed other text than exactly this"),
        Prints::Lines(want) => (want, "printed other text"),
        Prints::Contains(want) => (want, "did not print this text"),
    };
    let as_compared = if let Prints::Exactly(_) = prints { str::to_owned } else { text::as_seen };
    let (want, got) = (as_compared(want), as_compared(printed));
    let fits = if let Prints::Contains(_) = prints { got.contains(&want) } else { got == want };
    let message = if printed.is_empty() { "reported no `printed` text" } else { message };
    (!fits).then(|| Difference::in_printing(message, &want, &got))
}

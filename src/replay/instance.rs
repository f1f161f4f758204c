//! Keeps one instance of the subject alive from scenario to scenario, while it is of use.

use std::sync::{Arc, Mutex};

use super::halt::{Attempt, Halt, Site};
use super::play::{Mode, play, play_unless_known};
use super::varies::VariesCheck;
use super::watcher::Watcher;
use crate::games::{Choices, Engine};
use crate::model::{Stop, Verdict, Visibility, lock};
use crate::sandbox::interrupt;
use crate::spec::Scenario;
use crate::subject::{Launcher, Reference, Subject};
use crate::wire::Transcript;

/// The replies with which one scenario was last passed, by any program of one assignment.
#[derive(Default)]
pub(crate) struct LastPass(Mutex<Option<Arc<Transcript>>>);

impl LastPass {
    /// Gives the replies, and has a subject that is about to play keep its own.
    fn look_up(&self, subject: &mut dyn Subject) -> Option<Arc<Transcript>> {
        subject.conversation()?.record();
        lock(&self.0).clone()
    }

    /// Takes those of a subject that has just passed, if it had others.
    fn renew(&self, subject: &mut dyn Subject) {
        if let Some(own) = subject.conversation().and_then(|it| it.take_transcript()) {
            *lock(&self.0) = Some(Arc::new(own));
        }
    }
}

/// How a scenario is played.
#[derive(Clone, Copy)]
struct Manner<'a> {
    mode: Mode,
    /// Whether a failure gets the boards that led to it.
    has_frames: bool,
    last_pass: Option<&'a LastPass>,
}

const QUICKLY: Manner<'_> = Manner { mode: Mode::Pipelined, has_frames: false, last_pass: None };

pub(crate) struct InstanceSlot<'a> {
    launcher: &'a dyn Launcher,
    seed: u64,
    /// Whether it takes instances that earlier slots have left.
    may_reuse: bool,
    /// The instance that plays next. Without one, it gets another.
    pub instance: Option<Box<dyn Subject>>,
    /// What went wrong after the game of the latest attempt was over.
    pub(super) fault_after_game: Option<Halt>,
}

impl<'a> InstanceSlot<'a> {
    pub fn new(launcher: &'a dyn Launcher, seed: u64) -> Self {
        Self { launcher, seed, may_reuse: true, instance: None, fault_after_game: None }
    }

    /// A slot whose instances have played only what it gave them.
    pub(super) fn of_new_instances(launcher: &'a dyn Launcher, seed: u64) -> Self {
        Self { may_reuse: false, ..Self::new(launcher, seed) }
    }

    fn take(&mut self, game: &Arc<Engine>) -> Result<Box<dyn Subject>, Stop> {
        match self.instance.take() {
            Some(subject) => Ok(subject),
            None if self.may_reuse => self.launcher.reuse(game),
            None => self.launcher.launch(game),
        }
    }

    /// Sees to it that the next scenario meets nothing of the earlier ones.
    pub fn forget(&mut self) {
        if !self.launcher.abilities().forgets {
            self.instance = None;
        }
    }

    /// The instance that plays next, which is started if need be.
    pub fn ready(&mut self, game: &Arc<Engine>) -> Result<&mut dyn Subject, Stop> {
        let subject = self.take(game)?;
        Ok(&mut **self.instance.insert(subject))
    }

    /// Plays a scenario with no retry, for `explore`. Fails unless the subject is at fault.
    pub fn play(&mut self, scenario: &Scenario) -> Attempt {
        self.play_in(QUICKLY, scenario)
    }

    /// The same, for a failure that a person will see.
    pub fn play_with_frames(&mut self, scenario: &Scenario) -> Attempt {
        self.play_in(Manner { has_frames: true, ..QUICKLY }, scenario)
    }

    /// The same as [`Self::play`], for a scenario that many programs play.
    pub fn play_like(&mut self, last_pass: &LastPass, scenario: &Scenario) -> Attempt {
        self.play_in(Manner { last_pass: Some(last_pass), ..QUICKLY }, scenario)
    }

    /// The same, one call at a time, and with the first call that left the rules.
    pub fn explain(&mut self, scenario: &Scenario) -> Attempt {
        self.play_in(Manner { mode: Mode::Explained, ..QUICKLY }, scenario)
    }

    fn play_in(&mut self, manner: Manner<'_>, scenario: &Scenario) -> Attempt {
        let halt = self.attempt_in(manner, scenario)?.or(self.fault_after_game.take());
        match halt.as_ref().and_then(|halt| halt.stop.as_ref()) {
            None | Some(Stop::Fault(..) | Stop::Inexpressible(_)) => Ok(halt),
            Some(stop) => Err(stop.clone()),
        }
    }

    /// The first of these that the subject fails, with its index. It does not fail one that it
    /// cannot express, or that the rules give no meaning.
    pub fn first_failure<'s>(
        &mut self,
        scenarios: impl IntoIterator<Item = &'s Scenario>,
    ) -> Result<Option<(usize, Halt)>, Stop> {
        for (at, scenario) in scenarios.into_iter().enumerate() {
            match self.play(scenario) {
                Ok(Some(halt)) if halt.verdict() != Verdict::Skipped => {
                    return Ok(Some((at, halt)));
                }
                Ok(_) | Err(Stop::Unplayable(_)) => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(None)
    }

    /// Plays all of a scenario's runs. Fails for what leaves a whole run without results: a signal,
    /// a command that cannot be started, or a broken reference.
    pub(super) fn attempt(&mut self, scenario: &Scenario, mode: Mode) -> Attempt {
        self.attempt_in(Manner { mode, has_frames: true, last_pass: None }, scenario)
    }

    fn attempt_in(&mut self, manner: Manner<'_>, scenario: &Scenario) -> Attempt {
        self.fault_after_game = None;
        let game = &scenario.game;
        let halt = match self.take(game) {
            Ok(mut subject) => {
                // It could print what it has seen here in a scenario that is less hidden.
                if scenario.visibility != Visibility::Visible {
                    subject.retire();
                }
                let halt = self.play_runs(scenario, manner, &mut *subject).err();
                let has_replied = halt.as_ref().is_none_or(|halt| halt.stop.is_none());
                if has_replied && subject.pipeline().is_none_or(|pipeline| pipeline.catch_up()) {
                    self.instance = Some(subject);
                }
                halt
            }
            Err(stop) => Some(Site::start(scenario).stopped(stop)),
        };
        match halt.as_ref().and_then(|halt| halt.stop.as_ref()) {
            _ if interrupt::received().is_some() => return Err(Stop::Interrupted),
            Some(stop @ Stop::BadInput(_)) => return Err(stop.clone()),
            // If the machine failed the reference, it would spoil every later scenario too.
            Some(Stop::Internal(_)) if game.has_rules() => game.require_rules()?,
            _ => {}
        }
        Ok(halt.filter(|halt| !is_accepted_crash(scenario, halt)))
    }

    fn play_runs(
        &mut self,
        scenario: &Scenario,
        Manner { mode, has_frames, last_pass }: Manner<'_>,
        subject: &mut dyn Subject,
    ) -> Result<(), Halt> {
        let mut varies = VariesCheck::of(scenario);
        for run in 0..scenario.repeat {
            if varies.is_some() && !self.launcher.abilities().is_reference {
                VariesCheck::pause_before(run);
            }
            let is_watched =
                mode == Mode::Explained || scenario.judged || !scenario.game.accepted.is_empty();
            let mut watcher = is_watched.then(|| {
                if has_frames {
                    Watcher::new(scenario, None)
                } else {
                    Watcher::without_frames(scenario)
                }
            });
            let begun = subject.begin(seed_for(self.seed, scenario, run));
            let passed = last_pass.and_then(|last| last.look_up(subject));
            let passed = passed.as_deref();
            let has_varied = begun
                .map_err(|stop| Site::start(scenario).stopped(stop))
                .and_then(|()| play_unless_known(scenario, subject, watcher.as_mut(), mode, passed))
                .and_then(|()| varies.as_mut().map_or(Ok(false), |it| it.is_shown_by(subject)))
                .map_err(|halt| with_evidence(halt, subject, watcher))?;
            if let Some(last_pass) = last_pass {
                last_pass.renew(subject);
            }
            if let Some(stop) = subject.screen().and_then(|screen| screen.fault_after_game()) {
                let halt = Site::end(scenario).stopped(stop);
                self.fault_after_game = Some(with_evidence(halt, subject, None));
            }
            if has_varied {
                return Ok(());
            }
        }
        varies.map_or(Ok(()), |varies| Err(with_evidence(varies.missing(), subject, None)))
    }
}

/// Whether an accepted mistake crashes at the same call. The rules judge only calls that end.
fn is_accepted_crash(scenario: &Scenario, halt: &Halt) -> bool {
    let crashes_alike = |mistake| {
        let mut mistaken = Reference::making(Some(mistake), &scenario.game, Choices::reference(0));
        play(scenario, &mut mistaken, None, Mode::LockStep).is_err_and(|own| own.is_like(halt))
    };
    halt.verdict() == Verdict::Crash && scenario.game.accepted.iter().any(crashes_alike)
}

/// Adds what the subject printed and showed, and what the watcher saw.
fn with_evidence(mut halt: Halt, subject: &mut dyn Subject, watcher: Option<Watcher<'_>>) -> Halt {
    halt.failure.output = subject.output();
    halt.failure.view = subject.screen().and_then(|screen| screen.view());
    halt.was_deaf = subject.conversation().is_some_and(|conversation| conversation.was_deaf);
    if let Some(watcher) = watcher {
        watcher.explain(&mut halt);
    }
    halt
}

/// The seed of one run. It goes by the scenario's name, so what else is selected does not count.
fn seed_for(seed: u64, scenario: &Scenario, run: u32) -> u64 {
    let bytes =
        seed.to_le_bytes().into_iter().chain(run.to_le_bytes()).chain(scenario.name.bytes());
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

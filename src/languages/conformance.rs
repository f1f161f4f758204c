//! What must hold for every language in the registry: the contract of docs/hosts.md.
//!
//! A language that can be a reference has a folder `sample`, which plays [`GAME`] when it is
//! started as that language's `reference_example` says.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::{ALL, Language};
use crate::assignment::Games;
use crate::build::{Builder, Built};
use crate::check;
use crate::games::Engine;
use crate::model::{Call, Refusal, Stop, TimeLimit, Verdict};
use crate::sandbox::Limits;
use crate::subject::{Launcher, Subject};
use crate::submission::Submission;
use crate::yaml::Problems;

const GAME: &str = "
name: counter
state: {total: int}
operations:
  add: {args: {amount: int}, returns: int, errors: illegal_argument}
  games_started: {returns: int, about: counts each `new` in a global variable}
  shout: {returns: int, about: prints `noise` and returns 1}
  echo: {returns: text, about: returns a line of input}
  hang: {about: never ends}
  quit: {about: ends the process with status 0}
  unwritten: {about: is not in the sample}
";

/// One language's way of building the counter.
struct Trial {
    name: &'static str,
    game: Arc<Engine>,
    builder: Builder,
}

impl Trial {
    /// The trial and its built sample. `None` for a language that cannot be a reference.
    fn of(language: &Language) -> Option<(Self, Built)> {
        let (name, example) = (language.name, language.reference_example?);
        let sample =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("src/languages").join(name).join("sample");
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.yaml");
        fs::write(&path, format!("{GAME}reference: {{{name}: {{dir: {sample:?}, {example}}}}}"))
            .unwrap();
        let mut problems = Problems::default();
        let file =
            Games::default().file(&path, &mut problems).unwrap_or_else(|| panic!("{problems}"));
        let limits = Limits { step: TimeLimit(Duration::from_secs(1)), ..Limits::DEFAULT };
        let builder = Builder::new(&file.reference.as_ref().unwrap().setup, limits, &[]).unwrap();
        let trial = Self { name, game: Arc::clone(&file.engine), builder };
        let built = trial.build(&sample);
        assert_eq!(built.build.errors(), [], "{name}");
        Some((trial, built))
    }

    fn build(&self, work: &Path) -> Built {
        self.builder.build(Submission::open(work).ok().unwrap(), None, None).unwrap()
    }

    fn start(&self, built: &Built) -> Box<dyn Subject> {
        let mut subject = built.launch(&self.game).unwrap();
        begin(&mut *subject);
        subject
    }
}

fn begin(subject: &mut dyn Subject) {
    subject.begin(0).unwrap();
    answer(subject, Call::new("new", [])).unwrap();
}

fn answer(subject: &mut dyn Subject, call: Call) -> Result<Value, Refusal> {
    subject.call(&call).unwrap().answer
}

fn verdict<T>(result: Result<T, Stop>) -> Option<Verdict> {
    if let Err(Stop::Fault(verdict, _)) = result { Some(verdict) } else { None }
}

fn answers_calls(trial: &Trial, built: &Built) {
    let (subject, name) = (&mut *trial.start(built), trial.name);
    assert_eq!(answer(subject, Call::new("add", [json!(3)])), Ok(json!(3)), "{name}");
    let refusal = answer(subject, Call::new("add", [json!(-1)])).unwrap_err();
    assert_eq!(refusal.kind, "illegal_argument", "{name}");
    assert!(answer(subject, Call::new("unwritten", [])).unwrap_err().is_stub(), "{name}");
    let echo = Call { input: vec!["hello".into()], ..Call::new("echo", []) };
    assert_eq!(answer(subject, echo), Ok(json!("hello")), "{name}");

    let shouted = subject.call(&Call::new("shout", [])).unwrap();
    assert_eq!(shouted.answer, Ok(json!(1)), "{name}");
    assert!((shouted.printed.unwrap_or_default() + &subject.output()).contains("noise"), "{name}");
    assert_eq!(answer(subject, Call::state()), Ok(json!({"total": 3})), "{name}");
}

fn forgets_if_it_says_so(trial: &Trial, built: &Built) {
    let (subject, count) = (&mut *trial.start(built), || Call::new("games_started", []));
    assert_eq!(answer(subject, count()), Ok(json!(1)), "{}", trial.name);
    begin(subject);
    let expected = if built.abilities().forgets { 1 } else { 2 };
    assert_eq!(answer(subject, count()), Ok(json!(expected)), "{}", trial.name);
}

fn is_blamed_for_a_hang_and_an_exit(trial: &Trial, built: &Built) {
    for (op, expected) in [("hang", Verdict::Timeout), ("quit", Verdict::Crash)] {
        let stopped = verdict(trial.start(built).call(&Call::new(op, [])));
        assert_eq!(stopped, Some(expected), "{}: {op}", trial.name);
    }
}

fn gives_a_build_error_for_work_with_no_code(trial: &Trial) {
    let work = tempfile::tempdir().unwrap();
    fs::write(work.path().join("notes.txt"), "I ran out of time").unwrap();
    let built = trial.build(work.path());
    assert_eq!(verdict(built.launch(&trial.game)), Some(Verdict::BuildError), "{}", trial.name);
    assert!(!built.work.repairs.doubts.is_empty(), "{}", trial.name);
}

/// One test, so that each toolchain is prepared only once.
#[test]
fn every_language_keeps_the_contract_of_a_host() {
    let trials: Vec<_> = ALL.iter().filter_map(Trial::of).collect();
    assert!(trials.len() >= 3);
    for (trial, built) in &trials {
        answers_calls(trial, built);
        forgets_if_it_says_so(trial, built);
        is_blamed_for_a_hang_and_an_exit(trial, built);
        gives_a_build_error_for_work_with_no_code(trial);
    }
}

#[test]
fn no_two_languages_or_checks_share_a_key() {
    let checks = check::KINDS.iter().chain(ALL.iter().flat_map(|language| language.checks));
    let checks: Vec<_> = checks.map(|kind| kind.key.name).collect();
    for keys in [checks, ALL.iter().map(|language| language.name).collect()] {
        assert_eq!(BTreeSet::from_iter(&keys).len(), keys.len(), "{keys:?}");
    }
}

//! Nothing passes because an instructor's reference broke.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::json;

use super::{Scripted, run_all, written};
use crate::games::{Engine, Origin};
use crate::model::{Call, NEW, Operation, Reply, STATE, Stop, Verdict, Vocabulary};
use crate::oracle::{self, Build, Oracle, Rule, Rules};
use crate::replay::{InstanceSlot, fair_failure, prepare};
use crate::spec::{Action, Scenario, Suite};
use crate::subject::{Launcher, ReferenceEngines};
use crate::yaml::Problems;

/// A program of a game with no state, which meets this stop at `tick`, if one is given.
fn program(stop: Option<Stop>) -> impl Launcher {
    Scripted(move |_: &Arc<Engine>| {
        let stop = stop.clone();
        move |call: &Call| match (&*call.op, &stop) {
            ("tick", Some(stop)) => Err(stop.clone()),
            (op, _) => Ok(Reply::of(Ok(if op == STATE { json!({}) } else { json!(null) }))),
        }
    })
}

fn game(reference_stop: Option<Stop>) -> Arc<Engine> {
    let operations = vec![Operation::new(NEW, ""), Operation::new("tick", "")];
    let rule = |it: &Operation| Rule { op: it.name.clone(), ..Rule::default() };
    let rules = Rules { operations: operations.iter().map(rule).collect(), ..Rules::default() };
    let vocabulary = Vocabulary {
        name: "clock".into(),
        about: "".into(),
        default_new: Vec::new(),
        shorthand: oracle::shorthand(&operations, &[]),
        operations,
        fields: Vec::new(),
        errors: Vec::new(),
        invariant: None,
        console: None,
    };
    let origin = Origin {
        name: "game.yaml".into(),
        path: PathBuf::new(),
        reference_files: Vec::new(),
        has_reference: true,
        has_open_points: false,
    };
    let build: Build = Box::new(move || Ok(Box::new(program(reference_stop.clone()))));
    Arc::new(Oracle::new(origin, vocabulary, rules, Some(build))).engine()
}

fn suite(reference_stop: Option<Stop>) -> Suite {
    let scenario = written(&game(reference_stop), [Action::Do(Call::new("tick", []))]);
    Suite { scenarios: vec![Scenario { judged: true, ..scenario }] }
}

fn crash() -> Stop {
    Stop::Fault(Verdict::Crash, "it ended".into())
}

const BLAME: &str = "the reference of game.yaml is at fault in `new; tick`: it ended";

#[test]
fn a_sound_reference_passes_a_right_program() {
    assert!(run_all(&suite(None), &program(None), 1).unwrap().passed());
}

#[test]
fn a_fault_of_the_reference_is_an_error_wherever_it_is_first_met() {
    let machine = Stop::Internal("no memory".into());
    for (stop, error) in [(crash(), Stop::BadInput(BLAME.into())), (machine.clone(), machine)] {
        let (suite, error) = (|| suite(Some(stop.clone())), Some(error));
        assert_eq!(run_all(&suite(), &program(None), 1).err(), error);
        assert_eq!(run_all(&suite(), &ReferenceEngines, 1).err(), error);
        assert_eq!(InstanceSlot::new(&program(None), 0).play(&suite().scenarios[0]).err(), error);
        assert_eq!(fair_failure(&suite().scenarios[0]).err(), error);
    }
}

#[test]
fn vetting_blames_the_reference_once_and_not_the_scenario() {
    let (mut suite, mut problems) = (suite(Some(crash())), Problems::default());
    suite.scenarios.push(written(&suite.scenarios[0].game, []));
    prepare(&suite, &[], false, &mut problems);
    assert_eq!(problems.len(), 1);
    assert!(problems.to_string().contains(BLAME), "{problems}");
}

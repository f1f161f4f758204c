//! The number of jobs changes no verdict.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use super::{Scripted, moves, rules, run_all, written};
use crate::games::{self, Engine};
use crate::model::{Call, Refusal, Reply, Stop, Verdict};
use crate::spec::{Action, Suite};
use crate::subject::{Launcher, Subject};

/// Enough scenarios for three batches.
const SCENARIOS: usize = 300;

/// Every tenth scenario opens with a grid of eight rows. Each drops one token, in the next column.
fn suite() -> Suite {
    let game = games::named("connect4").unwrap();
    let scenario = |number: usize| {
        let tokens = Action::Do(Call::new("set_player_tokens", [json!("RED"), json!("BLUE")]));
        let mut scenario = written(&game, [tokens, moves(&(number % 7).to_string())]);
        if number % 10 == 9 {
            scenario.own_steps[0].action = Action::Do(Call::new("new", [json!(8), json!(7)]));
        }
        scenario
    };
    Suite { scenarios: (0..SCENARIOS).map(scenario).collect() }
}

/// The name and verdict of each outcome, which must be the same for any number of jobs.
fn verdicts(launcher: &dyn Launcher) -> Vec<(String, Verdict)> {
    let [alone, shared @ ..] =
        [1, 2, 5].map(|jobs| run_all(&suite(), launcher, jobs).unwrap().outcomes);
    for outcomes in shared {
        assert_eq!(json!(outcomes), json!(alone));
    }
    alone.into_iter().map(|outcome| (outcome.name, outcome.verdict)).collect()
}

#[test]
fn scenarios_of_one_game_share_an_instance() {
    let launches = AtomicUsize::new(0);
    let counting = Scripted(|game: &Arc<Engine>| {
        launches.fetch_add(1, Ordering::Relaxed);
        let mut rules = rules(game);
        move |call: &Call| rules.call(call)
    });
    assert!(run_all(&suite(), &counting, 1).unwrap().passed());
    assert_eq!(launches.into_inner(), 3);
}

#[test]
fn an_opening_that_hangs_fails_its_own_scenarios_and_no_others() {
    let hanging = Scripted(|game: &Arc<Engine>| {
        let mut rules = rules(game);
        move |call: &Call| {
            if call.is_new() && call.args[0] != 8 {
                return Err(Stop::Fault(Verdict::Timeout, "no reply".into()));
            }
            rules.call(call)
        }
    });
    let expected =
        (0..SCENARIOS).map(|it| if it % 10 == 9 { Verdict::Pass } else { Verdict::Timeout });
    assert!(verdicts(&hanging).into_iter().map(|(_, verdict)| verdict).eq(expected));
}

#[test]
fn state_that_leaks_is_one_entry_and_fails_no_scenario() {
    let leaking = Scripted(|game: &Arc<Engine>| {
        let (mut rules, mut drops) = (rules(game), 0);
        move |call: &Call| {
            drops += usize::from(call.op == "drop_token");
            if drops > 5 && !call.is_new() {
                return Ok(Reply::of(Err(Refusal::of_kind("full"))));
            }
            rules.call(call)
        }
    });
    let mut found = verdicts(&leaking);
    assert_eq!(found.remove(6), ("`new` starts a fresh game".into(), Verdict::Mismatch));
    assert_eq!(found, vec![(String::new(), Verdict::Pass); SCENARIOS]);
}

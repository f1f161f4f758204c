//! Replays on scripted subjects, with no process.

mod broken_reference;
mod cursor;
mod jobs;
mod lookahead;

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::{InstanceSlot, Plan, run};
use crate::games::{self, Choices, Engine};
use crate::model::{Call, Reply, Results, Stop, Verdict};
use crate::spec::{Action, Expected, Scenario, Step, Suite};
use crate::subject::{Abilities, Launcher, Reference, Subject};

/// Starts instances that each answer as a new closure does.
struct Scripted<F>(F);

struct Script<A>(A);

impl<F, A> Launcher for Scripted<F>
where
    F: Fn(&Arc<Engine>) -> A + Send + Sync,
    A: FnMut(&Call) -> Result<Reply, Stop> + Send + 'static,
{
    fn abilities(&self) -> Abilities {
        Abilities::default()
    }

    fn launch(&self, game: &Arc<Engine>) -> Result<Box<dyn Subject>, Stop> {
        Ok(Box::new(Script(self.0(game))))
    }
}

impl<A: FnMut(&Call) -> Result<Reply, Stop> + Send> Subject for Script<A> {
    fn begin(&mut self, _: u64) -> Result<(), Stop> {
        Ok(())
    }

    fn call(&mut self, call: &Call) -> Result<Reply, Stop> {
        self.0(call)
    }
}

fn rules(game: &Arc<Engine>) -> Reference {
    Reference::new(game, Choices::reference(0))
}

/// A scenario of the default `new` and these actions, each of which must succeed.
fn written(game: &Arc<Engine>, actions: impl IntoIterator<Item = Action>) -> Scenario {
    let step = |action| Step { span: Default::default(), action, fair: vec![Expected::default()] };
    let actions = [Action::Do(game.vocabulary.opening())].into_iter().chain(actions);
    Scenario {
        judged: false,
        own_steps: actions.map(step).collect(),
        ..Scenario::judged(game, &[])
    }
}

fn moves(words: &str) -> Action {
    Action::Moves(words.split(' ').map(String::from).collect())
}

fn run_all(suite: &Suite, launcher: &dyn Launcher, jobs: usize) -> Result<Results, Stop> {
    let selected: &Vec<_> = &(0..suite.scenarios.len()).collect();
    let jobs = NonZeroUsize::new(jobs).unwrap();
    run(&Plan { suite, selected, launcher, seed: 0, jobs, repeat: &|_| None, progress: &|| {} })
}

#[test]
fn a_judged_scenario_fails_when_any_state_field_is_removed() {
    for game in games::all() {
        for field in &game.vocabulary.fields {
            let withholding = Scripted(|game: &Arc<Engine>| {
                let (mut rules, name) = (rules(game), field.name.clone());
                move |call: &Call| {
                    let mut reply = rules.call(call)?;
                    if let Ok(serde_json::Value::Object(state)) = &mut reply.answer {
                        state.remove(&*name);
                    }
                    Ok(reply)
                }
            });
            let scenario = Scenario::judged(game, &[game.vocabulary.opening()]);
            let halt = InstanceSlot::new(&withholding, 0).play(&scenario).unwrap();
            assert_eq!(halt.map(|it| it.verdict()), Some(Verdict::Mismatch), "{}", field.name);
        }
    }
}

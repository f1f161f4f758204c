//! Gives helpers to the operations that they plainly serve.

use serde_json::Value;

use super::operation::Operation;
use super::probe::Probe;
use super::solution::Solution;
use super::types;
use crate::languages::outline::{Hint, Member, Role};
use crate::model::Stop;

const SAMPLES: usize = 8;

pub(super) fn of(solution: &Solution) -> impl Iterator<Item = &Member> {
    let is_call = |it: &&Member| matches!(it.role, Role::Method | Role::Function);
    solution.main().members.iter().filter(is_call).filter(|it| it.is_helper && it.is_public)
}

/// Sets `only_when` and `any_of`. A helper must take the arguments of its operation, and either be
/// fit for no other or name it in its doc comment.
pub(super) fn wire<'a>(
    ops: &mut [Operation<'a>],
    solution: &'a Solution,
    probe: &mut Probe,
) -> Result<(), Stop> {
    probe.open()?;
    for helper in of(solution) {
        // A test that the operations make themselves is one of the rules, and not an open point.
        let calls_it = |op: &Operation<'_>| {
            solution.reach(op.member).iter().any(|it| std::ptr::eq(*it, helper))
        };
        let is_a_rule = ops.iter().any(calls_it);
        let (mut conditions, mut lists) = (Vec::new(), Vec::new());
        for (at, op) in ops.iter().enumerate().filter(|(_, op)| takes_the_same(helper, op.member)) {
            let parts = op.draw(&mut probe.choices);
            match probe.ask(&helper.name, op.encode(&parts))? {
                Some(Value::Bool(_)) if !is_a_rule => conditions.push(at),
                Some(Value::Bool(_)) => {}
                _ if !op.changes_game && lists_answers_of(helper, op, probe)? => lists.push(at),
                _ => {}
            }
        }
        let is_plain = |at: usize, all: &[usize], ops: &[Operation<'_>]| {
            let forms = [
                format!("`{}`", ops[at].name),
                format!("#{}", ops[at].name),
                format!("{}()", ops[at].name),
            ];
            forms.iter().any(|it| helper.doc.contains(it))
                || all.len() == 1 && !helper.parameters.is_empty()
        };
        for &at in &conditions {
            if is_plain(at, &conditions, ops) {
                ops[at].only_when.get_or_insert(&helper.name);
            }
        }
        for &at in &lists {
            if is_plain(at, &lists, ops) || ops[at].picks() {
                ops[at].any_of.get_or_insert(&helper.name);
            }
        }
    }
    Ok(())
}

fn takes_the_same(helper: &Member, op: &Member) -> bool {
    let mut pairs = helper.parameters.iter().zip(&op.parameters);
    helper.parameters.len() == op.parameters.len()
        && pairs.all(|(own, other)| {
            own.name == other.name || own.hint != Hint::Unknown && own.hint == other.hint
        })
}

/// Whether what the operation returns is always among what the helper does.
fn lists_answers_of(helper: &Member, op: &Operation<'_>, probe: &mut Probe) -> Result<bool, Stop> {
    let mut has_listed = false;
    for _ in 0..SAMPLES {
        let args = op.encode(&op.draw(&mut probe.choices));
        let Some(answer) = probe.ask(op.name, args.clone())? else { continue };
        let Some(fair) = probe.ask(&helper.name, args)? else { continue };
        match types::items(&fair) {
            Some(fair) if fair.contains(&answer) => has_listed |= !answer.is_null(),
            Some(fair) if fair.is_empty() && answer.is_null() => {}
            _ => return Ok(false),
        }
    }
    Ok(has_listed)
}

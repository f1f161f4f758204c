//! The mutants that nothing tells from the solution, as two short lists.

use std::fmt::Write;

use super::style::YELLOW;
use crate::model::Outcome;
use crate::model::text::visible;

const UNSEEN: &str = "No scenario and no generated game tells these mutants from the solution.\n\
                      Each is equivalent to it, or is a bug that the games do not reach:";
const NEVER_RUN: &str = "No scenario and no generated game runs these lines:";

pub(super) fn list_apart(outcomes: &[Outcome], out: &mut String) {
    let apart = |is_run| {
        let all = outcomes.iter().filter_map(|it| Some((it, it.set_apart()?)));
        Vec::from_iter(all.filter(|(_, mutant)| mutant.is_run == is_run))
    };
    let unseen =
        apart(true).into_iter().map(|(it, _)| format!("{}:{}  {}", it.file, it.line, it.name));
    let never_run = apart(false);
    let functions =
        never_run.chunk_by(|(a, f), (b, g)| a.file == b.file && f.function == g.function);
    let never_run = functions.map(|all| {
        let mut lines = Vec::from_iter(all.iter().map(|(it, _)| it.line.to_string()));
        lines.dedup();
        format!("{}:{}  {}", all[0].0.file, lines.join(","), all[0].1.function)
    });
    for (title, lines) in [(UNSEEN, Vec::from_iter(unseen)), (NEVER_RUN, never_run.collect())] {
        if !lines.is_empty() {
            let lines = Vec::from_iter(lines.iter().map(|line| visible(line))).join("\n  ");
            let _ = writeln!(out, "{YELLOW}{title}{YELLOW:#}\n  {lines}\n");
        }
    }
}

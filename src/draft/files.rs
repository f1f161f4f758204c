//! Writes the files of a draft.

use std::fs;
use std::path::Path;

use super::game_file::{game_file, keys, positions_in};
use super::probe::Probe;
use super::solution::{Solution, is_reserved, public_calls};
use super::study::Study;
use super::types::distinct;
use super::{helpers, names};
use crate::assignment::Games;
use crate::languages::outline::Role;
use crate::model::Stop;
use crate::yaml::Problems;
use crate::yaml::emit::in_brackets;
use crate::yaml::quote::{Quotes, scalar};

pub(crate) const GAME_FILE: &str = "game.yaml";
pub(crate) const SCENARIO_FILE: &str = "scenarios.yaml";

/// Writes all but the scenarios to an empty folder. It gives what the instructor must look into.
pub(crate) fn write(solution: &Solution, dir: &Path) -> Result<Vec<String>, Stop> {
    for (folder, files) in [("solution", &solution.files), ("support", &solution.support)] {
        for (path, bytes) in files {
            save(&dir.join(folder).join(path), bytes)?;
        }
    }
    let study = Study::of(solution, &mut start(solution, &dir.join(GAME_FILE))?)?;
    let notes = notes(&study);
    if study.ops.iter().all(|op| op.held_back.is_some()) {
        let name = &solution.main().name;
        let why = if study.ops.is_empty() && study.left_out.is_empty() {
            "is public"
        } else {
            "can be tested"
        };
        let notes: String = notes.iter().map(|note| format!(" {note}")).collect();
        return Err(Stop::BadInput(format!("no function or method of `{name}` {why}.{notes}")));
    }
    save(&dir.join(GAME_FILE), game_file(&study).as_bytes())?;
    save(&dir.join("assignment.yaml"), assignment(solution).as_bytes())?;
    Ok(notes)
}

fn save(path: &Path, bytes: &[u8]) -> Result<(), Stop> {
    let saved =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
    saved.map_err(|error| Stop::Internal(format!("cannot write {}: {error}", path.display())))
}

/// Builds and starts the solution, by way of a game file that has only names.
fn start(solution: &Solution, path: &Path) -> Result<Probe, Stop> {
    let (main, keys) = (solution.main(), keys(solution));
    let mut text = format!(
        "name: draft\nreference: {{{}: {{dir: solution, {keys}}}, timeout: 2s}}\n",
        solution.language
    );
    text += "operations:\n  new: {}\n";
    let mut named = Vec::new();
    for member in public_calls(main).filter(|it| names::is_fit(&it.name) && !is_reserved(&it.name))
    {
        let count = member.parameters.iter().take_while(|it| !it.has_default).count();
        let args = || (0..count).map(|at| format!("a{at}"));
        let typed = Vec::from_iter(args().map(|it| it + ": int")).join(", ");
        if count > 0 && !named.contains(&&member.name) {
            named.push(&member.name);
            text += &format!(
                "  {}: {{args: {{{typed}}}, keeps: {}}}\n",
                member.name,
                in_brackets(args())
            );
        }
    }
    let fields = main.members.iter().filter(|it| it.role == Role::Field);
    let fields =
        distinct(fields.map(|it| it.name.trim_start_matches('_')).filter(|it| names::is_fit(it)));
    if !fields.is_empty() {
        text += &format!("state: {{{}: object}}\n", fields.join(": object, "));
    }
    save(path, text.as_bytes())?;
    let mut problems = Problems::default();
    let file = Games::default().file(path, &mut problems);
    let Some((reference, game)) =
        file.and_then(|it| Some((it.reference.clone()?, it.engine.clone())))
    else {
        return Err(Stop::BadInput(format!(
            "a game file cannot name `{}` by `{keys}`; rename it",
            main.name
        )));
    };
    let launcher = reference.build().map_err(|stop| match stop {
        Stop::BadInput(why) => Stop::BadInput(format!("the solution does not build: {why}")),
        other => other,
    })?;
    Ok(Probe::new(launcher, game))
}

fn assignment(solution: &Solution) -> String {
    format!(
        "name: {}\ngame: {GAME_FILE}\n\nsubmission:\n  {}: {{{}}}\n\n\
         checks:  # guess: the points\n  \
         - {{name: Scenarios, points: 60, scenarios: {SCENARIO_FILE}}}\n  \
         - {{name: Generated games, points: 40, fuzz: true}}\n",
        scalar(&solution.main().name, Quotes::UnlessPhrase),
        solution.language,
        keys(solution),
    )
}

/// What the draft leaves out or could not know.
fn notes(study: &Study<'_>) -> Vec<String> {
    let (solution, mut notes) = (study.solution, study.left_out.clone());
    let mut note = |names: Vec<&str>, what: &str| {
        if !names.is_empty() {
            notes.push(format!("`{}`{what}", names.join("`, `")));
        }
    };
    for op in &study.ops {
        if let Some(why) = &op.held_back {
            note(vec![op.name], &format!(" is left out, since it {why}."));
        }
    }
    let changing =
        study.ops.iter().filter(|op| op.trials.iter().any(|it| !it.changed_args.is_empty()));
    note(
        changing.map(|op| op.name).collect(),
        ": what it does to its argument is not tested. Have it return the result.",
    );
    let used = study.ops.iter().flat_map(|op| [op.only_when, op.any_of]).flatten();
    let used = Vec::from_iter(
        used.chain(positions_in(study).into_iter().filter_map(|it| it.helper.as_deref())),
    );
    let unused = helpers::of(solution).map(|it| &*it.name).filter(|it| !used.contains(it));
    note(
        unused.collect(),
        ": taken for helpers, and not used. Name one under `only_when`, `any_of` or `from` if it is for that.",
    );
    let fields = solution
        .main()
        .members
        .iter()
        .filter(|it| it.role == Role::Field && it.is_public && !solution.main().is_module);
    note(
        fields.map(|it| &*it.name).collect(),
        ": fields are not tested. Add one to `state` if the handout names it.",
    );
    note(
        solution.rivals.iter().map(|it| &**it).collect(),
        &format!(
            ": not tested, except through `{}`. To test one in its place, use `--class`.",
            solution.main().name
        ),
    );
    notes
}

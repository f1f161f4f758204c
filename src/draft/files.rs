//! Writes the files of a draft.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use heck::ToKebabCase;

use super::argument::{Argument, Positions, Values};
use super::helpers;
use super::names::{self, suggests};
use super::operation::Operation;
use super::probe::Probe;
use super::solution::{Solution, is_reserved, public_calls};
use super::study::Study;
use super::types::{self, distinct};
use crate::assignment::Games;
use crate::languages::outline::{Hint, Member, Role};
use crate::model::{Stop, text};
use crate::yaml::Problems;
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
                types::listed(args())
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

/// The keys that a `reference` and a `submission` share.
fn keys(solution: &Solution) -> String {
    let own = solution.main().keys.iter();
    let own =
        own.map(|(key, value)| format!("{key}: {}", scalar(value, Quotes::IfNeededInBrackets)));
    let support = (!solution.support.is_empty()).then(|| "support: support".into());
    Vec::from_iter(own.chain(support)).join(", ")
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

/// A line of YAML, with a comment if it is a guess.
fn line(text: String, guess: &str) -> String {
    if guess.is_empty() {
        text + "\n"
    } else {
        format!("{text}  # guess: {}\n", text::visible(guess))
    }
}

fn positions_in<'s>(study: &'s Study<'_>) -> Vec<&'s Rc<Positions>> {
    let mut all = Vec::<&Rc<Positions>>::new();
    for part in study.ops.iter().chain([&study.new]).flat_map(Operation::parts) {
        if let Values::Positions(own) = &part.values
            && all.iter().all(|it| it.name != own.name)
        {
            all.push(own);
        }
    }
    all
}

fn game_file(study: &Study<'_>) -> String {
    let solution = study.solution;
    let name = solution.main().name.to_kebab_case();
    let name = if name.is_empty() || crate::games::named(&name).is_ok() {
        format!("my-{name}")
    } else {
        name
    };
    let mut text = format!("name: {}\n", scalar(&name, Quotes::UnlessPhrase));
    text += &line(
        format!("reference: {{{}: {{dir: solution, {}}}}}", solution.language, keys(solution)),
        if solution.rivals.is_empty() { "" } else { "this is what students write" },
    );
    text += "operations:\n";
    if !study.new.args.is_empty() {
        text += &operation(&study.new, study);
    }
    for op in &study.ops {
        let own = operation(op, study);
        match &op.held_back {
            Some(why) => {
                text += &format!("  # `{}` {}.\n", op.name, text::visible(why));
                text.extend(own.lines().map(|line| format!("  # {}\n", &line[2..])));
            }
            None => text += &own,
        }
    }
    if !study.setup.is_empty() && study.ops.iter().all(|op| !op.is_setup || op.held_back.is_none())
    {
        text +=
            &line(format!("setup: {}", types::listed(study.setup.clone())), "each game opens so");
    }
    match &Vec::from_iter(study.ops.iter().filter(|op| op.is_move()).map(|op| op.name))[..] {
        [] => {}
        [only] => text += &line(format!("move: {only}"), "it changes the game"),
        all => {
            text +=
                &line(format!("move: [{}]", all.join(", ")), "they change the game, and take turns")
        }
    }
    if !study.fields.is_empty() {
        text += "state:\n";
    }
    for field in &study.fields {
        text += &line(
            format!("  {}: {{{}}}", field.name, field.keys),
            "it is compared after every call",
        );
    }
    let positions = positions_in(study);
    if !positions.is_empty() {
        text += "types:\n";
    }
    for it in positions {
        let (keys, all) = it.spell();
        let Some(helper) = &it.helper else {
            text += &line(format!("  {}: {{{keys}, from: [", it.name), &it.guess);
            let per_line = (100 / all.iter().map(|it| it.len() + 2).max().unwrap_or(1)).max(1);
            text.extend(all.chunks(per_line).map(|row| format!("    {},\n", row.join(", "))));
            text += "    ]}\n";
            continue;
        };
        text += &line(format!("  {}: {{{keys}, from: {helper}}}", it.name), &it.guess);
    }
    text
}

fn operation(op: &Operation<'_>, study: &Study<'_>) -> String {
    let mut text = String::from(if op.args.is_empty() { "" } else { "    args:\n" });
    for arg in &op.args {
        let guesses =
            arg.parts().into_iter().chain([arg]).map(|it| it.guess).filter(|it| !it.is_empty());
        text +=
            &line(format!("      {}: {}", arg.name, arg.spell()), &distinct(guesses).join("; "));
    }
    let mut add =
        |key: &str, value: &str, guess: &str| text += &line(format!("    {key}: {value}"), guess);
    if std::ptr::eq(op, &study.new) {
        let is_plain =
            |it: &Argument| !matches!(it.values, Values::Positions(_) | Values::Grid { .. });
        if let Some(trial) =
            op.trials.iter().find(|it| it.answer().is_some()).filter(|_| !op.parts().all(is_plain))
        {
            let mut parts = trial.parts.clone();
            for (value, part) in parts.iter_mut().zip(op.parts()) {
                if let Values::Positions(own) = &part.values {
                    value.clone_from(&own.all[0]);
                }
            }
            let pairs = op.args.iter().zip(op.encode(&parts));
            let pairs =
                pairs.map(|(arg, value)| format!("{}: {}", arg.name, types::literal(&value)));
            add("default", &format!("{{{}}}", Vec::from_iter(pairs).join(", ")), "");
        }
    } else if let Some((of, guess)) = result(op, study) {
        add("returns", &of, guess);
    }
    if let Some((errors, guess)) = errors(op, study.solution) {
        add("errors", &errors, guess);
    }
    let is_kept = |&(at, arg): &(usize, &Argument)| {
        let is_remade = |it: &super::operation::Trial| {
            let given = &op.encode(&it.parts)[at];
            it.answer().is_some_and(|answer| {
                given.is_array()
                    && types::fits(&types::of_all([answer]), given)
                    && answer.is_array()
            })
        };
        arg.parts().len() == 1
            && op.trials.iter().any(is_remade)
            && op.trials.iter().all(|it| !it.changed_args.contains(&at))
    };
    let kept =
        Vec::from_iter(op.args.iter().enumerate().filter(is_kept).map(|(_, arg)| arg.name.clone()));
    if !kept.is_empty() {
        add("keeps", &types::listed(kept), "the solution returns a new one, and leaves this alone");
    }
    if op.trials.iter().any(|it| it.answer().is_some() && !it.printed.is_empty()) {
        add("prints", "true", "students must print the same words");
    }
    if let Some(helper) = op.only_when {
        add("only_when", helper, "the helper says whether the handout settles a call");
    }
    if let Some(helper) = op.any_of {
        add("any_of", helper, "the helper lists every fair result");
    }
    if op.picks() {
        add("timeout", "60s", "a student's search may be slow");
    }
    format!("  {}:{}\n{text}", op.name, if text.is_empty() { " {}" } else { "" })
}

fn result(op: &Operation<'_>, study: &Study<'_>) -> Option<(String, &'static str)> {
    let of = op.result(study.solution);
    let is_declared = op.member.returns != Hint::Unknown;
    let guess = if is_declared { "" } else { "no type hint" };
    let is_like = |it: &&&Rc<Positions>| {
        let cells = types::cells(&it.all).zip(types::cells(op.answers()));
        cells.is_some_and(|(known, own)| own.iter().all(|cell| known.contains(cell)))
    };
    Some(match &of {
        Hint::Null if op.member.returns == Hint::Null || !op.refusing_sentences().is_empty() => {
            return None;
        }
        _ if let Some(grid) = op.grid() => (
            positions_in(study).iter().find(is_like).map_or(grid.into(), |it| it.name.clone()),
            guess,
        ),
        Hint::Many("list", item) if suggests(op.name, names::UNORDERED) => {
            (types::spell(&Hint::Many("unordered", item.clone())), "any order will do")
        }
        _ if matches!(of.core(), Hint::Class(_)) => (types::spell(&of), "any object will do"),
        Hint::Null | Hint::Unknown => (types::spell(&of), "no result was seen; write its type"),
        _ => (types::spell(&of), guess),
    })
}

fn errors(op: &Operation<'_>, solution: &Solution) -> Option<(String, &'static str)> {
    // What another operation raises is this one's too only if it has been seen to come through.
    let is_own = |it: &&Member| !it.is_public || std::ptr::eq(*it, op.member);
    let has_own =
        solution.reach(op.member).into_iter().filter(is_own).any(|it| !it.raises.is_empty());
    let raises = if op.has_refused || has_own { &op.raises[..] } else { &[] };
    let is_built_in = |class: &&str| solution.main().is_dynamic && solution.class(class).is_none();
    // With `any`, an accident of the solution would become something that students must copy.
    let takes_any = !raises.is_empty() && raises.iter().all(is_built_in) && !op.has_failed;
    let kind = |class: &&str| match names::error_kind(class) {
        kind if is_built_in(class) && class.ends_with("Error") => kind + "_error",
        kind if kind.is_empty() => "exception".into(),
        kind => kind,
    };
    let mut all = if takes_any { vec!["any".into()] } else { distinct(raises.iter().map(kind)) };
    for (at, sentence) in distinct(op.refusing_sentences()).into_iter().enumerate() {
        let kind = names::error_kind(sentence);
        let is_taken = kind.is_empty() || all.iter().any(|it| it.contains(&kind));
        let kind = if is_taken { format!("refusal{}", at + 1) } else { kind };
        all.push(format!("{{{kind}: {{returns: {}}}}}", scalar(sentence, Quotes::Double)));
    }
    match all.len() {
        0 => None,
        1 if takes_any => Some(("any".into(), "any exception will do")),
        1 => Some((types::listed(all), "the handout names this refusal")),
        _ => Some((
            types::listed(all),
            "the handout says which comes first, or add `any_error: true`",
        )),
    }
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
            note(vec![op.name], &format!(" {why}. Until then it is a comment in {GAME_FILE}."));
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

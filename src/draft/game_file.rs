//! The text of a drafted game file.

use std::rc::Rc;

use heck::ToKebabCase;

use super::argument::{Argument, Positions, Values};
use super::names::{self, suggests};
use super::operation::{Operation, moves};
use super::solution::Solution;
use super::study::Study;
use super::types::{self, distinct};
use crate::languages::outline::{Hint, Member};
use crate::model::text;
use crate::yaml::emit::in_brackets;
use crate::yaml::quote::{Quotes, scalar};

/// The keys that a `reference` and a `submission` share.
pub(super) fn keys(solution: &Solution) -> String {
    let own = solution.main().keys.iter();
    let own =
        own.map(|(key, value)| format!("{key}: {}", scalar(value, Quotes::IfNeededInBrackets)));
    let support = (!solution.support.is_empty()).then(|| "support: support".into());
    Vec::from_iter(own.chain(support)).join(", ")
}

/// A line of YAML, with a comment if it is a guess.
fn line(text: String, guess: &str) -> String {
    if guess.is_empty() {
        text + "\n"
    } else {
        format!("{text}  # guess: {}\n", text::visible(guess))
    }
}

pub(super) fn positions_in<'s>(study: &'s Study<'_>) -> Vec<&'s Rc<Positions>> {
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

pub(super) fn game_file(study: &Study<'_>) -> String {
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
        text += &line(format!("setup: {}", in_brackets(study.setup.clone())), "each game opens so");
    }
    match &Vec::from_iter(moves(&study.ops).into_iter().map(|op| op.name))[..] {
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
        if let Some(default) = default_of(op) {
            add("default", &default, "");
        }
    } else if let Some((of, guess)) = result(op, study) {
        add("returns", &of, guess);
    }
    if let Some((errors, guess)) = errors(op, study.solution) {
        add("errors", &errors, guess);
    }
    let kept = op.args.iter().enumerate().filter(|(at, _)| op.remakes(*at));
    let kept = Vec::from_iter(kept.map(|(_, arg)| arg.name.clone()));
    if !kept.is_empty() {
        add("keeps", &in_brackets(kept), "the solution returns a new one, and leaves this alone");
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

/// The arguments that open a scenario, unless the first value of each will do.
fn default_of(new: &Operation<'_>) -> Option<String> {
    let is_board = |it: &Argument| matches!(it.values, Values::Positions(_) | Values::Grid { .. });
    let trial = new.trials.iter().find(|it| it.answer().is_some());
    let parts = trial.filter(|_| new.parts().any(is_board))?.parts.iter().zip(new.parts());
    let parts = parts.map(|(value, part)| match &part.values {
        Values::Positions(own) => own.all[0].clone(),
        _ => value.clone(),
    });
    let pairs = new.args.iter().zip(new.encode(&Vec::from_iter(parts)));
    let pairs = pairs.map(|(arg, value)| format!("{}: {}", arg.name, types::literal(&value)));
    Some(format!("{{{}}}", Vec::from_iter(pairs).join(", ")))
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
        1 => Some((in_brackets(all), "the handout names this refusal")),
        _ => {
            Some((in_brackets(all), "the handout says which comes first, or add `any_error: true`"))
        }
    }
}

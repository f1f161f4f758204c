//! Writes scenarios as a person would, so that reading them back gives the same.

use serde_json::Value;

use super::{Expected, Scenario, Step, Wanted};
use crate::model::{Call, Grid, Type};

/// Whether it stands for itself, unquoted, anywhere in YAML.
fn is_word(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphanumeric())
        && text.chars().all(|c| c.is_alphanumeric() || "_-.@+".contains(c))
        && !text.eq_ignore_ascii_case("null")
}

/// In flow style. JSON is YAML, except for a few characters that YAML wants escaped.
fn inline(value: &Value) -> String {
    match value {
        Value::String(text) if is_word(text) => text.clone(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        other => other
            .to_string()
            .chars()
            .map(|c| if c.is_control() { format!("\\u{:04x}", c as u32) } else { c.into() })
            .collect(),
    }
}

fn call(call: &Call) -> String {
    let is_bare = |value: &Value| !value.is_array() && value.as_str().is_none_or(is_word);
    // A last argument that is a list takes the remaining words.
    let words: Vec<&Value> = match call.args.split_last() {
        Some((Value::Array(rest), first)) if !rest.is_empty() => first.iter().chain(rest).collect(),
        _ => call.args.iter().collect(),
    };
    if words.iter().copied().all(is_bare) {
        words.into_iter().fold(call.op.to_string(), |line, word| line + " " + &inline(word))
    } else {
        inline(&[call.op.as_ref().into()].into_iter().chain(call.args.iter().cloned()).collect())
    }
}

fn expected(one: &Expected) -> Vec<String> {
    let mut lines = Vec::from_iter(match &one.answer {
        Wanted::Success | Wanted::Anything => None,
        Wanted::Returns(value) => Some(format!("returns: {}", inline(value))),
        Wanted::Error(kinds) if kinds.len() == 1 => Some(format!("error: {}", kinds.concat())),
        Wanted::Error(kinds) => Some(format!("error: [{}]", kinds.join(", "))),
        Wanted::AnyError => Some("error: any".into()),
    });
    lines.extend((!one.state.is_empty()).then(|| "expect:".into()));
    for (field, value) in &one.state {
        match Grid::read(value).filter(|_| matches!(field.of, Type::Grid(_))) {
            Some(grid) => {
                lines.push(format!("  {}: |", field.name));
                lines.extend(grid.spaced_rows().map(|row| format!("    {row}")));
            }
            None => lines.push(format!("  {}: {}", field.name, inline(value))),
        }
    }
    lines
}

/// The lines as one item of a list, indented by two.
fn item(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines
        .into_iter()
        .enumerate()
        .map(|(at, line)| format!("  {} {line}", if at == 0 { '-' } else { ' ' }))
}

fn step(step: &Step) -> Vec<String> {
    let mut lines = Vec::from_iter(step.call().map(|made| format!("do: {}", call(made))));
    let input = step.call().map(|made| &made.input).filter(|input| !input.is_empty());
    lines.extend(input.map(|input| format!("input: {}", inline(&input.clone().into()))));
    match &step.fair[..] {
        [only] => lines.extend(expected(only)),
        several => {
            lines.push("one_of:".into());
            lines.extend(several.iter().map(expected).flat_map(item));
        }
    }
    lines
}

fn name(name: &str) -> String {
    format!(
        "name: {}",
        if name.split(' ').all(is_word) { name.into() } else { inline(&name.into()) }
    )
}

/// A scenario of `do` steps, as an item of a file's `scenarios`.
pub(crate) fn scenario(scenario: &Scenario) -> String {
    let mut lines = vec![name(&scenario.name)];
    lines.extend(scenario.judged.then(|| "judged: true".into()));
    lines.push("steps:".into());
    lines.extend(scenario.steps().map(step).flat_map(item));
    item(lines).map(|line| line + "\n").collect()
}

/// A whole file of such items.
pub(crate) fn file<'a>(game: &str, scenarios: impl Iterator<Item = &'a str>) -> String {
    format!(
        "game: {}\nscenarios:\n{}",
        inline(&game.into()),
        scenarios.collect::<Vec<_>>().join("\n")
    )
}

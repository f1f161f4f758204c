//! Says what a pasted example must do and check. The host writes the code, since only it knows the
//! student's types. docs/hosts.md has the form. Pure.

use serde_json::{Value, json};

use super::words::Names;
use crate::model::{
    Call, Detail, Difference, Failure, Field, Getter, Grid, Type, Verdict, Vocabulary, Wanted, text,
};
use crate::subject::encode;

/// It is `None` if no check would be fair to every correct program.
pub(super) fn request(
    example: &Failure,
    verdict: Verdict,
    game: &Vocabulary,
    names: &Names,
) -> Option<Value> {
    let mut calls = example.played.calls.clone();
    let (last, _) = calls.last()?.clone();
    let check = match example.finding.differences.first()? {
        _ if verdict != Verdict::Mismatch => json!({}),
        first if first.stub => return None,
        first if first.field.is_some() => {
            let mut fields = example.finding.differences.iter();
            let (check, getter) =
                fields.find_map(|it| of_field(game.field(it.field.as_ref()?)?, it))?;
            calls.extend(getter.map(|call| (call, false)));
            check
        }
        first if first.is_in_printing() => of_printing(first)?,
        first if first.sides.is_some() => of_answer(first, game.returns(&last), names)?,
        _ => match game.operation_of(&last)?.keeps[..] {
            [kept] => json!({"keeps": kept}),
            _ => return None,
        },
    };
    let step = |(call, refused): &(Call, bool)| {
        let types = game.operation_of(call).into_iter().flat_map(|it| &it.parameters);
        let mut types = types.map(|(_, of)| of);
        let encoded = |arg: &Value| types.next().map_or(arg.clone(), |of| encode(of, arg));
        let args = Vec::from_iter(call.args.iter().map(encoded));
        json!({"op": call.op, "args": args, "input": call.input, "refused": refused})
    };
    Some(json!({"calls": Vec::from_iter(calls.iter().map(step)), "check": check}))
}

/// The value of a side that is one result.
fn value_of(answers: &[Wanted]) -> Option<&Value> {
    match answers {
        [Wanted::Returns(value)] if Type::words_of_misfit(value).is_none() => Some(value),
        _ => None,
    }
}

fn of_answer(difference: &Difference, returns: &Type, names: &Names<'_>) -> Option<Value> {
    let sides = difference.sides.as_ref()?;
    let (mut values, mut errors) = (Vec::new(), Vec::new());
    for answer in &sides.expected.answers {
        match answer {
            Wanted::Returns(value) => values.push(value),
            Wanted::OneOf(all) => values.extend(all),
            Wanted::Error(kinds) => {
                for kind in kinds {
                    match returns.value_of_refusal(kind) {
                        Some(value) => values.push(value),
                        None => errors.push(names.exception(kind)),
                    }
                }
            }
            Wanted::AnyError if sides.expected.answers.len() == 1 => {
                return Some(json!({"throws": []}));
            }
            Wanted::Success if sides.got.thrown.is_some() && sides.expected.answers.len() == 1 => {
                return Some(json!({}));
            }
            Wanted::Success | Wanted::AnyError | Wanted::Anything => return None,
        }
    }
    let mut check = match (&values[..], &errors[..], returns.core()) {
        ([], [_, ..], _) => return Some(json!({"throws": errors})),
        ([], ..) | (_, [_, ..], _) | (.., Type::Float(_) | Type::Printed) => return None,
        ([value], _, Type::Object) if !value.is_null() => json!({"is_not": [null]}),
        _ => json!({"is": Vec::from_iter(values.iter().map(|value| encode(returns, value)))}),
    };
    if matches!(returns.core(), Type::Bag(_)) {
        check["is_unordered"] = true.into();
    }
    if let ([expected], Some(found)) = (&values[..], value_of(&sides.got.answers)) {
        (check["expected"], check["found"]) = ((*expected).clone(), found.clone());
    }
    Some(check)
}

/// One line that must be printed and is not, or else one that is and must not be.
fn of_printing(difference: &Difference) -> Option<Value> {
    let Some(Detail::Texts { expected, actual }) = &difference.detail else { return None };
    let is_whole = |text: &str| text.chars().count() <= Difference::MAX_TEXT_LEN;
    let only_in = |one: &str, other: &str| {
        let mut lines = one.lines().map(str::trim).filter(|line| !line.contains("    "));
        lines.find(|line| !text::as_seen(other).contains(line)).map(String::from)
    };
    let missing = only_in(expected, actual).map(|line| (line, true));
    let (line, is_there) = missing.or_else(|| Some((only_in(actual, expected)?, false)))?;
    (is_whole(expected) && is_whole(actual)).then(|| json!({"prints": line, "is_there": is_there}))
}

/// The check of a state field, and the call that reads it, if one does.
fn of_field(field: &Field, difference: &Difference) -> Option<(Value, Option<Call>)> {
    if let Some(Getter::Printed(call)) = &field.getter {
        return Some((of_printing(difference)?, Some(call.clone())));
    }
    let sides = difference.sides.as_ref()?;
    let (expected, found) = (value_of(&sides.expected.answers)?, value_of(&sides.got.answers)?);
    let (path, mut check) = first_difference(&field.of, expected, found)?;
    let getter = match (&field.getter, &path[..]) {
        (None, _) => {
            (check["field"], check["path"]) = (field.name.as_ref().into(), path.into());
            (check["expected"], check["found"]) = (expected.clone(), found.clone());
            return Some((check, None));
        }
        (Some(Getter::Result(call)), _) => {
            check = json!({"is": [encode(&field.of, expected)]});
            call
        }
        (Some(Getter::Items(calls)), &[at]) => calls.get(at)?,
        (Some(Getter::Cells { calls, width }), &[row, column]) => {
            calls.get(row * width + column)?
        }
        _ => return None,
    };
    Some((check, Some(getter.clone())))
}

/// The indexes that lead to the first part of a value that is wrong, and the check of that part.
fn first_difference(of: &Type, expected: &Value, found: &Value) -> Option<(Vec<usize>, Value)> {
    match (of.core(), expected.as_array().zip(found.as_array())) {
        (Type::Grid(cells), _) => {
            let [want, got] = [expected, found].map(|grid| cells.as_in_code(grid));
            let places = want
                .iter()
                .enumerate()
                .flat_map(|(row, all)| (0..all.len()).map(move |at| (row, at)));
            let mut pairs = places
                .filter_map(|(row, at)| Some((row, at, &want[row][at], got.get(row)?.get(at)?)));
            let (row, at, want, got) =
                pairs.find(|(.., want, got)| want != got && *want != Grid::ANYTHING)?;
            // Each program has its own value for an empty cell, unless the game says.
            let is_open = want.is_null() && cells.empty.is_none();
            let mut check = if is_open { json!({"is_not": [got]}) } else { json!({"is": [want]}) };
            check["empty"] = cells.empty.clone().into();
            Some((vec![row, at], check))
        }
        (Type::List(item), Some((want, got))) if want.len() == got.len() => {
            let at = want.iter().zip(got).position(|(want, got)| !item.matches(want, got))?;
            let (path, check) = first_difference(item, &want[at], &got[at])?;
            Some(([vec![at], path].concat(), check))
        }
        (Type::Float(_) | Type::Printed, _) => None,
        (core, _) => {
            let mut check = json!({"is": [encode(of, expected)]});
            if matches!(core, Type::Bag(_)) {
                check["is_unordered"] = true.into();
            }
            Some((Vec::new(), check))
        }
    }
}

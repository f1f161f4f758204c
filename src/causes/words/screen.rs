//! A failure of a console game, as sentences about what was typed and shown.

use crate::model::{
    Call, Console, Detail, Difference, Finding, Sides, Told, View, Vocabulary, Way,
};

/// A finding about the last of these calls.
pub(super) fn told(
    game: &Vocabulary,
    finding: &Finding,
    view: &View,
    calls: &[(Call, bool)],
) -> Told {
    let line = |line: &'_ str| if line.is_empty() { "(Enter)".into() } else { line.to_owned() };
    let typed = Vec::from_iter(view.typed_in(calls.len()).map(line)).join(", ");
    let start =
        (!view.arguments.is_empty()).then(|| format!("start it with {}", view.arguments.join(" ")));
    let after =
        start.into_iter().chain((!typed.is_empty()).then(|| format!("type {typed}"))).collect();
    Told { after, sentences: finding.differences.iter().map(|it| sentence(game, it)).collect() }
}

/// Whether a difference is in how the game stands: running, won or drawn.
fn is_result(game: &Vocabulary, wrong: &Difference) -> bool {
    let result = game.console.as_ref().map(|console| &*console.result);
    wrong.field.is_none() || wrong.field.as_deref() == result
}

/// What a program does to show a result, and the same in the past.
fn showing(result: &str) -> [String; 2] {
    let what = match result {
        "null" | "no error" => return ["go on with the game".into(), "went on".into()],
        Console::DRAW | Console::WIN | Console::LOSS => format!("a {result}"),
        seat => format!("that {seat} wins"),
    };
    [format!("announce {what}"), format!("announced {what}")]
}

/// What a state field is, to follow "wrong about".
fn topic(game: &Vocabulary, field: &str) -> String {
    let about = game.field(field).map(|field| field.about.to_string()).filter(|it| !it.is_empty());
    about.unwrap_or_else(|| format!("the {}", field.replace('_', " ")))
}

fn sentence(game: &Vocabulary, wrong: &Difference) -> String {
    let Some(Sides { expected, got }) = wrong.sides.as_deref() else {
        return wrong.message.clone();
    };
    match (&wrong.field, &wrong.detail) {
        (Some(_), Some(Detail::Boards { .. })) => {
            format!("The board is wrong: {}.", wrong.message.split_once(": ").unwrap_or_default().1)
        }
        (None, _) if expected.is_error() => {
            "The program should refuse the last of that and ask again, but it went on.".into()
        }
        (None, _) if got.is_error() => {
            "The program refused the last of that, but it is legal.".into()
        }
        (Some(field), _) if !is_result(game, wrong) => {
            let (topic, got, expected) = (topic(game, field), &got.words, &expected.words);
            format!("The program is wrong about {topic}: it has {got}, where {expected} is right.")
        }
        _ => {
            let ([should, _], [_, did]) = (showing(&expected.words), showing(&got.words));
            format!("The program should {should}, but it {did}.")
        }
    }
}

/// What the program does wrong, to follow "The program".
pub(super) fn predicate(game: &Vocabulary, way: &Way, finding: &Finding) -> String {
    let result = finding.differences.iter().find(|wrong| is_result(game, wrong));
    let is_early =
        result.and_then(|it| it.sides.as_ref()).is_some_and(|it| it.expected.words == "null");
    let console = game.console.as_deref();
    match way {
        Way::Unrefused => "takes a line that it should refuse".into(),
        Way::Error(_) => "refuses a legal move".into(),
        Way::Returns(_) => "misses a win".into(),
        Way::WrongValue if is_early => "announces a win that nobody has".into(),
        Way::WrongValue => "announces the wrong winner".into(),
        Way::State(field) if console.is_some_and(|it| it.grid == *field) => {
            "draws the wrong board".into()
        }
        Way::State(field) if console.is_some_and(|it| it.turn == *field) => {
            "asks the wrong player".into()
        }
        Way::State(field) => format!("is wrong about {}", topic(game, field)),
        other => other.to_string(),
    }
}

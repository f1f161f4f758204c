//! What a dialect read off a game, call by call.

use super::board;
use super::style::{BOLD, DIM, GREEN, RED};
use crate::model::text::{self, visible};
use crate::model::{Reading, Type, Vocabulary};

/// The readings of some games as text, with colour codes. Of each game but the first, only the last
/// call is shown.
pub(crate) fn render(games: &[Vec<Reading>], vocabulary: &Vocabulary) -> String {
    let (mut lines, mut last_board) = (Vec::new(), None);
    let Some((console, (first, others))) = vocabulary.console.as_ref().zip(games.split_first())
    else {
        return String::new();
    };
    let lasts = others.iter().filter_map(|readings| {
        let remark =
            format!(", in another game, after {}", text::count(readings.len() - 1, "call"));
        Some((readings.last()?, remark))
    });
    for (reading, remark) in first.iter().map(|reading| (reading, String::new())).chain(lasts) {
        lines.push(format!("{BOLD}{}{BOLD:#}{remark}", visible(&reading.call)));
        if let Some(view) = &reading.view {
            let printed = view.screen.lines().skip(view.earlier_lines);
            let line = |line| format!("  {DIM}>{DIM:#} {}", visible(line)).trim_end().to_owned();
            lines.extend(printed.map(line));
        }
        let fields = vocabulary.fields.iter().filter(|field| field.name != console.grid);
        let fields = fields.filter_map(|field| {
            let value = reading.state.get(&*field.name).filter(|value| !value.is_null())?;
            Some(format!("{} {}", field.name, field.of.show(value)))
        });
        let read: Vec<String> =
            reading.is_refused.then(|| "refused".into()).into_iter().chain(fields).collect();
        if !read.is_empty() {
            lines.push(format!("  read: {}", visible(&read.join(", "))));
        }
        let board = reading.view.as_ref().and_then(|view| view.board_as_read.as_ref());
        if board != last_board {
            last_board = board;
            lines.extend(board.into_iter().flat_map(board::alone).map(|line| format!("  {line}")));
        }
        for difference in &reading.differences {
            lines.push(format!("  {RED}{}{RED:#}", visible(&difference.message)));
        }
        lines.push(String::new());
    }
    let readings = || games.iter().flatten();
    lines.push(if readings().all(|reading| reading.differences.is_empty()) {
        let seen =
            Vec::from_iter(readings().filter_map(|it| it.state.get(&*console.result)?.as_str()));
        let results = match vocabulary.field(&console.result).map(|field| field.of.core()) {
            Some(Type::Choice(words)) => &words[..],
            _ => &[],
        };
        let unseen =
            results.iter().filter(|word| !seen.contains(&&***word)).map(|word| format!("`{word}`"));
        let unseen = match Vec::from_iter(unseen) {
            none if none.is_empty() => String::new(),
            words => format!("; no game ended in {}", text::either(words)),
        };
        format!("{GREEN}all that was read agrees with the rules{GREEN:#}{unseen}\n")
    } else {
        format!("{RED}stopped here{RED:#}: if the screen is right, the dialect is not\n")
    });
    lines.join("\n")
}

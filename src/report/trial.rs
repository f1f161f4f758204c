//! What a dialect read off a game, call by call.

use super::board;
use super::style::{BOLD, DIM, GREEN, RED};
use crate::model::text::visible;
use crate::model::{Console, Reading, Vocabulary};

/// The readings as text, with colour codes.
pub(crate) fn render(readings: &[Reading], vocabulary: &Vocabulary) -> String {
    let mut lines = Vec::new();
    let mut last_board = None;
    for reading in readings {
        lines.push(format!("{BOLD}{}{BOLD:#}", visible(&reading.call)));
        if let Some(view) = &reading.view {
            let printed = view.screen.lines().skip(view.earlier_lines);
            let line = |line| format!("  {DIM}>{DIM:#} {}", visible(line)).trim_end().to_owned();
            lines.extend(printed.map(line));
        }
        let fields = vocabulary.fields.iter().filter(|field| field.name != Console::GRID);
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
    lines.push(if readings.iter().all(|reading| reading.differences.is_empty()) {
        format!("{GREEN}all that was read agrees with the rules{GREEN:#}\n")
    } else {
        format!("{RED}stopped here{RED:#}: if the screen is right, the dialect is not\n")
    });
    lines.join("\n")
}

//! Generated games. Random play seldom reaches an edge and almost never fills the grid, so each
//! game has a theme.
//!
//! Each game also pries with only a few kinds of call, so that one faulty getter does not end
//! every game before its theme is reached.

use std::sync::Arc;

use serde_json::{Value, json};
use strum::VariantNames;

use super::game::ConnectFour;
use super::notation::CHECK;
use super::rules::{Cell, DIRECTIONS, Phase, Rack, Token};
use crate::games::generator::{Generator, Script};
use crate::model::Call;

const BAD_SIZES: [Cell; 9] =
    [(-1, 7), (5, 7), (6, 6), (6, 10), (10, 9), (0, 0), (6, -1), (9, 10), (5, 10)];
const PRYING: [&str; 12] = [
    "get_rows",
    "get_cols",
    "get_phase",
    "get_num_dropped",
    "get_last_drop_row",
    "get_last_drop_col",
    "is_in_bounds",
    "get_token_at",
    "get_player_token",
    "set_player_tokens",
    "drop_token",
    CHECK,
];

pub(super) fn generator() -> Generator {
    Generator { simpler: Arc::new(simpler), ..Generator::scripted(400, write) }
}

struct Writer<'a, 'b> {
    script: &'a mut Script<'b, ConnectFour>,
    pries_with: Vec<&'static str>,
    /// Whether the win check follows each drop, as it does in real play.
    checks: bool,
}

fn write(number: usize, script: &mut Script<'_, ConnectFour>) {
    let (theme, round) = (number % 8, number / 8);
    let pries_with = match theme {
        0 | 1 => vec![PRYING[(2 * round + theme) % PRYING.len()]],
        2 => PRYING.into_iter().filter(|_| script.one_in(3)).collect(),
        _ => Vec::new(),
    };
    let checks = script.one_in(2);
    let mut writer = Writer { script, pries_with, checks };
    if theme == 2 {
        let (rows, cols) = BAD_SIZES[round % BAD_SIZES.len()];
        writer.call("new", [json!(rows), json!(cols)]);
    }
    writer.open();
    match theme {
        2 => writer.take_turns(),
        3 if round % 2 == 0 => writer.fill_grid(),
        3 => writer.fill_column(),
        _ => writer.build_line(),
    }
    writer.call(CHECK, []);
    writer.pry(4);
}

impl Writer<'_, '_> {
    fn call(&mut self, op: &'static str, args: impl Into<Vec<Value>>) {
        self.script.call(Call::new(op, args));
    }

    fn rack(&self) -> Option<&Rack> {
        self.script.game.0.as_ref()
    }

    fn size(&self) -> Cell {
        self.rack().map_or((0, 0), |rack| (rack.rows, rack.cols))
    }

    fn open(&mut self) {
        let (rows, cols) = (self.script.at_an_edge(6, 9), self.script.at_an_edge(7, 9));
        self.call("new", [json!(rows), json!(cols)]);
        self.pry(2);
        let (first, step) = (self.script.choices.chance(6), 1 + self.script.choices.chance(5));
        if self.rack().is_some_and(|rack| rack.phase == Phase::New) {
            let tokens = [first, (first + step) % 6].map(|at| json!(Token::VARIANTS[at]));
            self.call("set_player_tokens", tokens);
        }
        self.pry(2);
    }

    /// A place on one axis of the grid, or just off it.
    fn index(&mut self, size: i64) -> Value {
        json!(if self.script.one_in(3) {
            self.script.pick(&[-1, size, size, size + 1]).unwrap_or(-1)
        } else {
            self.script.at_an_edge(0, size - 1)
        })
    }

    fn pry(&mut self, times: usize) {
        let (rows, cols) = self.size();
        for _ in 0..times {
            let Some(op) = self.script.pick(&self.pries_with) else { return };
            let player = json!(self.script.pick(&[0, 1, 0, 1, -1, 2]));
            let args = match op {
                "is_in_bounds" | "get_token_at" => vec![self.index(rows), self.index(cols)],
                "get_player_token" => vec![player],
                "drop_token" => vec![player, self.index(cols)],
                "set_player_tokens" => {
                    let tokens = [json!("RED"), json!("GREEN"), json!("CYAN"), Value::Null];
                    (0..2).filter_map(|_| self.script.pick(&tokens)).collect()
                }
                _ => Vec::new(),
            };
            self.call(op, args);
        }
    }

    fn drop(&mut self, player: i64, col: i64) {
        self.call("drop_token", [json!(player), json!(col)]);
        if self.checks {
            self.call(CHECK, []);
        }
        if self.script.one_in(3) {
            self.pry(1);
        }
    }

    fn would_win(&self, player: i64, col: i64) -> bool {
        let Some(mut rack) = self.rack().cloned() else { return false };
        rack.drop_token(player, col).is_ok() && rack.last_drop_wins()
    }

    /// A player whose token makes no run in this column, if there is one.
    fn harmless(&mut self, col: i64) -> Option<i64> {
        let first = self.script.between(0, 1);
        [first, 1 - first].into_iter().find(|&player| !self.would_win(player, col))
    }

    fn is_free(&self, (row, col): Cell) -> bool {
        let Some(rack) = self.rack() else { return false };
        rack.phase != Phase::Over && rack.is_in_bounds(row, col) && rack.at((row, col)).is_none()
    }

    fn take_turns(&mut self) {
        self.checks = true;
        for turn in 0..self.script.between(1, 60) {
            let col = self.script.between(0, self.size().1 - 1);
            if self.is_free((0, col)) {
                self.drop(turn % 2, col);
            }
        }
    }

    fn fill_column(&mut self) {
        let (rows, cols) = self.size();
        let col = self.script.at_an_edge(0, cols - 1);
        for turn in 0..=rows {
            self.drop(turn % 2, col);
        }
        self.drop(0, (col + 1) % cols);
    }

    /// Fills the grid with stripes that hold no run, with the last cell free to be either colour.
    /// Half the time the three cells under it are made ready for it to win.
    fn fill_grid(&mut self) {
        let (rows, cols) = self.size();
        let (last, wins) = (self.script.at_an_edge(0, cols - 1), self.script.one_in(2));
        let stripe = |row: i64, col: i64| (row / 2 + col) % 2;
        for row in (0..rows).rev() {
            for col in (0..cols).filter(|&col| (row, col) != (0, last)) {
                let wanted = if wins && col == last && row <= 4 {
                    stripe(0, last) ^ i64::from(row == 4)
                } else {
                    stripe(row, col)
                };
                self.drop(wanted ^ i64::from(self.would_win(wanted, col)), col);
            }
        }
        self.drop(stripe(0, last), last);
    }

    /// Builds a line of four or five, or one that only nearly is, finished at any of its cells.
    fn build_line(&mut self) {
        let (rows, cols) = self.size();
        let (down, across) = self.script.pick(&DIRECTIONS).unwrap_or((0, 1));
        let length = self.script.pick(&[3, 4, 4, 4, 4, 5, 5]).unwrap_or(4);
        let reach = length - 1;
        let top = self.script.at_an_edge(0, rows - 1 - reach * down);
        // One line in eight runs over the side, and comes back in on the other.
        let overhang = i64::from(self.script.one_in(8)) * across * self.script.between(1, reach);
        let (least, most) = ((-across).max(0) * reach, cols - 1 - across.max(0) * reach);
        let left = self.script.at_an_edge(least, most) + overhang;
        let cell = |at: i64| (top + at * down, (left + at * across).rem_euclid(cols));
        let mut line: Vec<Cell> = (0..length).rev().map(cell).collect();
        let player = self.script.between(0, 1);
        let spoilt = if self.script.one_in(5) { self.script.pick(&line) } else { None };
        let last =
            if across == 0 { line.len() - 1 } else { self.script.choices.chance(line.len()) };
        line[last..].rotate_left(1);
        for (row, col) in line {
            while self.is_free((row + 1, col)) {
                let support = self.harmless(col).unwrap_or(1 - player);
                self.drop(support, col);
            }
            if self.is_free((row, col)) {
                self.drop(if spoilt == Some((row, col)) { 1 - player } else { player }, col);
            }
        }
    }
}

/// The same game on the smallest grid, and with the bottom token of each column taken away.
fn simpler(calls: &[Call]) -> Vec<Vec<Call>> {
    let smallest = |call: &Call| {
        if call.is_new() { Call::new("new", [json!(6), json!(7)]) } else { call.clone() }
    };
    let (mut columns, mut lower) = (Vec::new(), Vec::new());
    for call in calls {
        match &call.args[..] {
            [_, col] if call.op == "drop_token" && !columns.contains(&col) => columns.push(col),
            _ => lower.push(call.clone()),
        }
    }
    vec![lower, calls.iter().map(smallest).collect()]
}

//! Boards as tables, and a game to step through.
//!
//! The steps are radio buttons, so the arrow keys and screen readers work with no script.

use maud::{Markup, PreEscaped, html};

use crate::model::text::visible;
use crate::model::{Board, Grid, Still};

/// How many classes the style sheet has for one-letter pieces.
const TINTS: u32 = 6;

/// One cell. A page holds thousands, so it goes without the end tag, which HTML makes optional.
fn cell(text: &str, is_marked: bool) -> Markup {
    let mut letters = text.chars();
    let start = match (letters.next(), letters.next()) {
        _ if text == Grid::EMPTY => "<td>".into(),
        (Some(letter), None) if letter.is_alphabetic() => {
            format!("<td class=t{}>", u32::from(letter) % TINTS)
        }
        _ => "<td class=t>".into(),
    };
    html! {
        (PreEscaped(start))
        @if is_marked { mark { (visible(text)) } } @else { (visible(text)) }
    }
}

pub(super) fn table(board: &Board, caption: Markup) -> Markup {
    html! {
        table.board {
            caption { (caption) }
            @if !board.columns.is_empty() {
                tr { td {} @for column in &board.columns { th { (visible(column)) } } }
            }
            @for row in &board.rows {
                tr {
                    th { (visible(&row.label)) }
                    @for (at, text) in row.cells.iter().enumerate() {
                        (cell(text, row.marked.contains(&at)))
                    }
                }
            }
        }
    }
}

/// Boards to step through, open at the last. `id` must be the only one of its name on the page.
pub(super) fn stepper(id: &str, stills: &[Still]) -> Markup {
    let last = stills.len().saturating_sub(1);
    let button = |text: &str, from: usize, to: usize| {
        html! {
            @if from == to { span { (text) } } @else { label for={ (id) "-" (to) } { (text) } }
        }
    };
    html! {
        fieldset.stepper {
            legend { "The game by the rules, move by move" }
            @for (at, still) in stills.iter().enumerate() {
                @let call = visible(&still.call);
                input type="radio" name=(id) id={ (id) "-" (at) } aria-label=(call) checked[at == last];
                div {
                    p.buttons aria-hidden="true" {
                        (button("First", at, 0))
                        (button("Back", at, at.saturating_sub(1)))
                        (button("Next", at, last.min(at + 1)))
                        (button("Last", at, last))
                        (at + 1) " of " (stills.len())
                    }
                    (table(&still.board, html! { "call " (still.number) ": " code { (call) } }))
                }
            }
        }
    }
}

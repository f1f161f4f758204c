//! The fuzz target for what a console game draws.

use std::path::Path;
use std::sync::LazyLock;

use super::board::{self, Drawn, Reader};
use super::dialect::Dialect;
use super::screen::{Ink, Line, Page, Screen};
use crate::games;
use crate::yaml::Problems;

/// One finds its cells anywhere in a line, and the other only within a row.
static DIALECTS: LazyLock<[Dialect; 2]> = LazyLock::new(|| {
    ["connect4-classic", "quarto"].map(|name| {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("specs/{name}/dialect.yaml"));
        let mut game = games::named(name).unwrap();
        Dialect::load(&path, None, &mut game, &mut Problems::default()).unwrap()
    })
});

/// The page is the same however the bytes are cut, and a board that is read has its game's size.
pub(crate) fn screens(input: &[u8]) {
    let (page, queries) = draw(input, usize::MAX);
    for length in [1, 2, 3, 7] {
        let (other, other_queries) = draw(input, length);
        assert_eq!(looks(&other), looks(&page), "in pieces of {length}");
        assert_eq!((other.cleared_before, other_queries), (page.cleared_before, queries));
    }
    let (before, after) = page.lines.split_at(page.cleared_before.unwrap_or(0));
    for dialect in &*DIALECTS {
        let mut reader = Reader::default();
        for (lines, mark) in [(before, None), (after, Some("X")), (before, Some("O"))] {
            if let Ok(Drawn::Whole(cells)) = board::find(lines, dialect)
                && reader.read(cells, mark).is_ok()
            {
                let rows = reader.rows(dialect.console.columns).unwrap();
                assert_eq!(rows.len(), dialect.console.rows);
            }
        }
    }
}

/// The page, and how often the cursor was asked for, when the bytes come in pieces of this length.
fn draw(input: &[u8], length: usize) -> (Page, usize) {
    let mut screen = Screen::default();
    let queries = input.chunks(length).map(|piece| screen.feed(piece)).sum();
    assert!(!screen.last_words().contains('\n'));
    (screen.take(), queries)
}

fn looks(page: &Page) -> Vec<(&str, Vec<Ink>)> {
    let inks = |line: &Line| line.inks_in(0..line.text.len());
    page.lines.iter().map(|line| (&*line.text, inks(line))).collect()
}

//! The fuzz target for what a console game draws.

use std::path::Path;
use std::sync::LazyLock;

use super::board::{self, BoardReader};
use super::dialect::Dialect;
use super::emulator::{Emulator, Page, Style};
use super::ruling::Ruling;
use crate::games;
use crate::yaml::Problems;

/// Two bundled dialects. One finds its cells anywhere in a line, and the other only within a row.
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
        assert_eq!((other.cleared_at, other_queries), (page.cleared_at, queries));
    }
    let halves = input.split_at(input.len() / 2);
    let (before, after) = (draw(halves.0, usize::MAX).0, draw(halves.1, usize::MAX).0);
    for dialect in &*DIALECTS {
        let (Dialect { console, layout, empty, game, .. }, mut reader) =
            (dialect, BoardReader::default());
        let mut ruling = Ruling::new(game).unwrap();
        for page in [&before, &after, &page] {
            let (_, next) = ruling.any_move(game, |_| true).unwrap().unwrap();
            let drawn = board::find(page, layout, empty, next.size);
            if drawn
                .is_ok_and(|it| reader.read_move(it, console, [&ruling.state, &next.state]).is_ok())
            {
                let rows = reader.rows(next.size.columns).unwrap();
                assert_eq!(rows.as_array().unwrap().len(), next.size.rows);
            }
            ruling = next;
        }
    }
}

/// The page, and how often the cursor was asked for, when the bytes come in pieces of this length.
fn draw(input: &[u8], length: usize) -> (Page, usize) {
    let mut emulator = Emulator::default();
    let queries = input.chunks(length).map(|piece| emulator.feed(piece)).sum();
    assert!(!emulator.page().last_line().contains('\n'));
    (emulator.take(), queries)
}

/// Each character of a page, with its colours.
fn looks(page: &Page) -> Vec<(char, Vec<Style>)> {
    let look = |(at, one): (usize, char)| (one, page.styles_in(at..at + one.len_utf8()));
    page.text.char_indices().map(look).collect()
}

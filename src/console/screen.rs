//! Reduces what a program prints to lines of coloured text.
//!
//! Nothing is ever erased, since a program may clear away its own message. Whatever takes the
//! cursor elsewhere starts a new line.

use std::ops::Range;

use vte::{Params, Parser, Perform};

/// The most blanks that one movement of the cursor stands for.
const MAX_SKIP_WIDTH: u16 = 200;

/// The colours of a character, as the codes that set them. All zeros are the terminal's own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Ink {
    text: [u16; 4],
    ground: [u16; 4],
    reversed: bool,
}

impl Ink {
    /// A blank shows only its ground.
    fn of(self, character: char) -> Self {
        let is_unseen = character.is_whitespace() && !self.reversed;
        Self { text: if is_unseen { [0; 4] } else { self.text }, ..self }
    }

    fn set(&mut self, params: &Params) {
        let mut codes = params.iter().flatten().copied();
        while let Some(code) = codes.next() {
            let mut next = || codes.next().unwrap_or(0);
            let colour = match code {
                38 | 48 if next() == 2 => [2, next(), next(), next()],
                38 | 48 => [5, next(), 0, 0],
                30..=37 | 40..=47 => [5, code % 10, 0, 0],
                90..=97 | 100..=107 => [5, 8 + code % 10, 0, 0],
                _ => [0; 4],
            };
            match code {
                0 => *self = Self::default(),
                7 | 27 => self.reversed = code == 7,
                30..=39 | 90..=97 => self.text = colour,
                40..=49 | 100..=107 => self.ground = colour,
                _ => {}
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub text: String,
    /// Each ink, and the byte from which it holds.
    inks: Vec<(usize, Ink)>,
}

impl Line {
    /// The colours that can be seen in a part of the line, besides the terminal's own.
    pub fn inks_in(&self, part: Range<usize>) -> Vec<Ink> {
        let ink_at = |at: usize| {
            let begun = &self.inks[..self.inks.partition_point(|(from, _)| *from <= at)];
            begun.last().map(|(_, ink)| *ink).unwrap_or_default()
        };
        let characters = self.text[part.clone()].char_indices();
        let inks = characters.map(|(at, character)| ink_at(part.start + at).of(character));
        let mut inks: Vec<Ink> = inks.filter(|ink| *ink != Ink::default()).collect();
        inks.dedup();
        inks
    }
}

/// All that was printed since the latest [`Screen::take`].
#[derive(Default)]
pub(super) struct Page {
    pub lines: Vec<Line>,
    /// The first line that was printed after the screen was last cleared.
    pub cleared_before: Option<usize>,
}

#[derive(Default)]
struct Pen {
    page: Page,
    line: Line,
    ink: Ink,
    /// The cursor has gone back, so the next character starts a line.
    has_returned: bool,
    cursor_queries: usize,
}

impl Pen {
    fn end_line(&mut self) {
        self.has_returned = false;
        self.page.lines.push(std::mem::take(&mut self.line));
    }

    fn clear(&mut self) {
        if !self.line.text.is_empty() {
            self.end_line();
        }
        self.page.cleared_before = Some(self.page.lines.len());
    }
}

impl Perform for Pen {
    fn print(&mut self, character: char) {
        if std::mem::take(&mut self.has_returned) && !self.line.text.is_empty() {
            self.end_line();
        }
        if self.line.inks.last().is_none_or(|(_, ink)| *ink != self.ink) {
            self.line.inks.push((self.line.text.len(), self.ink));
        }
        self.line.text.push(character);
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\n' => self.end_line(),
            b'\r' => self.has_returned = true,
            b'\t' => self.print('\t'),
            b'\x08' => {
                self.line.text.pop();
                let length = self.line.text.len();
                while self.line.inks.pop_if(|(from, _)| *from >= length).is_some() {}
            }
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, private: &[u8], _: bool, action: char) {
        let mut numbers = params.iter().flatten().copied();
        let (first, second) = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
        match action {
            _ if !private.is_empty() => {}
            'm' => self.ink.set(params),
            'n' if first == 6 => self.cursor_queries += 1,
            'J' if first == 2 => self.clear(),
            'H' | 'f' if first <= 1 && second <= 1 => self.clear(),
            'H' | 'f' | 'A' | 'B' | 'E' | 'F' | 'd' => self.has_returned = true,
            'G' if first <= 1 => self.has_returned = true,
            'C' => (0..first.clamp(1, MAX_SKIP_WIDTH)).for_each(|_| self.print(' ')),
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, intermediates: &[u8], _: bool, byte: u8) {
        if intermediates.is_empty() && byte == b'c' {
            self.clear();
        }
    }
}

#[derive(Default)]
pub(super) struct Screen {
    parser: Parser,
    pen: Pen,
    /// The first bytes of a character whose last have not come yet. The parser can drop the
    /// character that follows one which it got in two pieces.
    unfinished: Vec<u8>,
}

impl Screen {
    /// Returns how often the program asked where the cursor is.
    pub fn feed(&mut self, bytes: &[u8]) -> usize {
        let bytes = [&self.unfinished, bytes].concat();
        let last = bytes.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
        let may_go_on = str::from_utf8(last).is_err_and(|error| error.error_len().is_none());
        self.unfinished = if may_go_on { last.into() } else { Vec::new() };
        self.parser.advance(&mut self.pen, &bytes[..bytes.len() - self.unfinished.len()]);
        std::mem::take(&mut self.pen.cursor_queries)
    }

    /// The last line that is not blank.
    pub fn last_words(&self) -> &str {
        let mut lines = self.pen.page.lines.iter().chain([&self.pen.line]).map(|line| &*line.text);
        lines.rfind(|line| !line.trim().is_empty()).unwrap_or_default()
    }

    /// Its last line is the one that the cursor is in. The colour in use carries over.
    pub fn take(&mut self) -> Page {
        self.pen.end_line();
        std::mem::take(&mut self.pen.page)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(output: &str) -> Page {
        let mut screen = Screen::default();
        output.as_bytes().chunks(1).for_each(|byte| _ = screen.feed(byte));
        screen.take()
    }

    #[test]
    fn what_was_cleared_away_is_kept() {
        let page = page("full!\x1b[H\x1b[2J🔴\x1b[2Cab\x08\r\r\n10%\r20%\x1b[?25l");
        let lines: Vec<&str> = page.lines.iter().map(|line| &*line.text).collect();
        assert_eq!(lines, ["full!", "🔴  a", "10%", "20%"]);
        assert_eq!(page.cleared_before, Some(1));
    }

    #[test]
    fn only_colours_that_can_be_seen_count() {
        let page = page("\x1b[31mO \x1b[1;38;5;1mO\x1b[38;2;1;2;3mO\x1b[0mO\x1b[41m \x1b[m ");
        let inks: Vec<_> = (0..7).map(|at| page.lines[0].inks_in(at..at + 1)).collect();
        assert!(inks[0] == inks[2] && inks[0] != inks[3] && inks[0] != inks[5]);
        let coloured: Vec<bool> = inks.iter().map(|inks| !inks.is_empty()).collect();
        assert_eq!(coloured, [true, false, true, true, false, true, false]);
    }
}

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
pub(super) struct Style {
    text: [u16; 4],
    ground: [u16; 4],
    reversed: bool,
}

impl Style {
    /// What can be seen of the style on a character. A blank shows only its ground.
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

/// What was printed between two lines of input.
#[derive(Clone, Default)]
pub(super) struct Page {
    /// Its lines, each with a line break once the page is taken.
    pub text: String,
    /// Each style, and the byte from which it holds.
    styles: Vec<(usize, Style)>,
    /// The first byte that was printed after the screen was last cleared.
    pub cleared_at: Option<usize>,
    /// Whether a NUL was left out of the text.
    pub lost_nul: bool,
}

impl Page {
    /// The colours in a part of the text, up to the end of its line, besides the terminal's own.
    pub fn styles_in(&self, part: Range<usize>) -> Vec<Style> {
        let style_at = |at: usize| {
            let begun = &self.styles[..self.styles.partition_point(|(from, _)| *from <= at)];
            begun.last().map(|(_, style)| *style).unwrap_or_default()
        };
        let characters = self.text[part.clone()].char_indices().take_while(|(_, c)| *c != '\n');
        let styles = characters.map(|(at, character)| style_at(part.start + at).of(character));
        let mut styles: Vec<Style> = styles.filter(|style| *style != Style::default()).collect();
        styles.dedup();
        styles
    }

    /// The last line that is not blank.
    pub fn last_line(&self) -> &str {
        self.text.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default()
    }

    pub fn append(&mut self, more: &Self) {
        self.styles
            .extend(more.styles.iter().map(|&(from, style)| (self.text.len() + from, style)));
        self.text += &more.text;
        self.lost_nul |= more.lost_nul;
    }
}

#[derive(Default)]
struct Pen {
    page: Page,
    style: Style,
    /// The cursor has gone back, so the next character starts a line.
    has_returned: bool,
    cursor_queries: usize,
    keeps_nul: bool,
}

impl Pen {
    fn is_in_a_line(&self) -> bool {
        self.page.text.ends_with(|last| last != '\n')
    }

    fn end_line(&mut self) {
        self.has_returned = false;
        self.page.text.push('\n');
    }

    fn clear(&mut self) {
        if self.is_in_a_line() {
            self.end_line();
        }
        self.page.cleared_at = Some(self.page.text.len());
    }
}

impl Perform for Pen {
    fn print(&mut self, character: char) {
        if std::mem::take(&mut self.has_returned) && self.is_in_a_line() {
            self.end_line();
        }
        if self.page.styles.last().is_none_or(|(_, style)| *style != self.style) {
            self.page.styles.push((self.page.text.len(), self.style));
        }
        self.page.text.push(character);
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\n' => self.end_line(),
            b'\r' => self.has_returned = true,
            b'\t' => self.print('\t'),
            0 if self.keeps_nul => self.print('\0'),
            0 => self.page.lost_nul = true,
            b'\x08' if self.is_in_a_line() => {
                self.page.text.pop();
                self.page.styles.pop_if(|(from, _)| *from >= self.page.text.len());
            }
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, private: &[u8], _: bool, action: char) {
        let mut numbers = params.iter().flatten().copied();
        let (first, second) = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
        match action {
            _ if !private.is_empty() => {}
            'm' => self.style.set(params),
            'n' if first == 6 => self.cursor_queries += 1,
            'J' if first == 2 => self.clear(),
            'H' | 'f' if first <= 1 && second <= 1 => self.clear(),
            'H' | 'f' | 'A' | 'B' | 'E' | 'F' | 'd' => self.has_returned = true,
            'G' if first <= 1 => self.has_returned = true,
            'C' => {
                for _ in 0..first.clamp(1, MAX_SKIP_WIDTH) {
                    self.print(' ');
                }
            }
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
pub(super) struct Emulator {
    parser: Parser,
    pen: Pen,
    /// The first bytes of a character whose last have not come yet. The parser can drop the
    /// character that follows one which it got in two pieces.
    unfinished: Vec<u8>,
}

impl Emulator {
    pub fn new(keeps_nul: bool) -> Self {
        Self { pen: Pen { keeps_nul, ..Pen::default() }, ..Self::default() }
    }

    /// Takes in output, and returns how often the program asked where the cursor is.
    pub fn feed(&mut self, bytes: &[u8]) -> usize {
        let bytes = [&self.unfinished, bytes].concat();
        let last = bytes.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
        let may_go_on = str::from_utf8(last).is_err_and(|error| error.error_len().is_none());
        self.unfinished = if may_go_on { last.into() } else { Vec::new() };
        self.parser.advance(&mut self.pen, &bytes[..bytes.len() - self.unfinished.len()]);
        std::mem::take(&mut self.pen.cursor_queries)
    }

    /// What has been printed since the latest [`Self::take`].
    pub fn page(&self) -> &Page {
        &self.pen.page
    }

    /// Ends the page with the line that the cursor is in. The colour in use carries over.
    pub fn take(&mut self) -> Page {
        self.pen.end_line();
        std::mem::take(&mut self.pen.page)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(output: &str) -> Page {
        let mut screen = Emulator::default();
        for byte in output.bytes() {
            screen.feed(&[byte]);
        }
        screen.take()
    }

    #[test]
    fn what_was_cleared_away_is_kept() {
        let page = page("full!\x1b[H\x1b[2J🔴\x1b[2Cab\x08\r\r\n10%\r20%\x1b[?25l");
        let lines: Vec<&str> = page.text.lines().collect();
        assert_eq!(lines, ["full!", "🔴  a", "10%", "20%"]);
        assert_eq!(page.cleared_at, Some("full!\n".len()));
    }

    #[test]
    fn only_colours_that_can_be_seen_count() {
        let page = page("\x1b[31mO \x1b[1;38;5;1mO\x1b[38;2;1;2;3mO\x1b[0mO\x1b[41m \x1b[m ");
        let styles: Vec<_> = (0..7).map(|at| page.styles_in(at..at + 1)).collect();
        assert!(styles[0] == styles[2] && styles[0] != styles[3] && styles[0] != styles[5]);
        let coloured: Vec<bool> = styles.iter().map(|styles| !styles.is_empty()).collect();
        assert_eq!(coloured, [true, false, true, true, false, true, false]);
    }
}

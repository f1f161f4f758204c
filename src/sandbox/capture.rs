//! Keeps the start and the end of any amount of output. The cause of a crash is at the end.

use crate::model::text;

/// Bytes kept at each end.
const KEPT: usize = 1200;

#[derive(Debug, Default)]
pub(crate) struct Capture {
    head: Vec<u8>,
    tail: Vec<u8>,
    total: u64,
}

impl Capture {
    pub fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len() as u64;
        let (head, rest) = bytes.split_at(bytes.len().min(KEPT - self.head.len()));
        self.head.extend_from_slice(head);
        self.tail.extend_from_slice(&rest[rest.len().saturating_sub(KEPT)..]);
        self.tail.drain(..self.tail.len().saturating_sub(KEPT));
    }

    pub fn text(&self) -> String {
        let read = |bytes: &[u8]| text::as_seen(&String::from_utf8_lossy(bytes));
        if self.total == (self.head.len() + self.tail.len()) as u64 {
            return read(&[&self.head[..], &self.tail].concat());
        }
        // Whole lines where there are any.
        let head =
            memchr::memrchr(b'\n', &self.head).map_or(&self.head[..], |at| &self.head[..=at]);
        let tail = match memchr::memchr(b'\n', &self.tail) {
            Some(at) if !self.tail[at..].trim_ascii().is_empty() => &self.tail[at + 1..],
            _ => &self.tail,
        };
        let cut = self.total - (head.len() + tail.len()) as u64;
        format!("{}\n[{cut} bytes cut]\n{}", read(head), read(tail)).trim_matches('\n').into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_output_is_whole() {
        let mut capture = Capture::default();
        capture.push(&[b'a'; KEPT - 1]);
        capture.push("é\nend\n".as_bytes());
        assert_eq!(capture.text(), format!("{}é\nend", "a".repeat(KEPT - 1)));
    }

    #[test]
    fn long_output_keeps_both_ends_and_counts_the_rest() {
        let mut capture = Capture::default();
        for line in 0..1000 {
            capture.push(format!("line {line:04}\n").as_bytes());
        }
        let text = capture.text();
        let kept = text.lines().filter(|line| line.starts_with("line")).count();
        assert!(text.starts_with("line 0000\n") && text.ends_with("\nline 0999"));
        assert!(text.contains(&format!("\n[{} bytes cut]\n", (1000 - kept) * 10)), "{text}");
    }
}

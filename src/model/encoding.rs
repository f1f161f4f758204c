//! Turns the bytes of any text file into text: specs, sheets, sources and quiz answers.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How bytes are read that are neither UTF-8 nor UTF-16.
#[derive(Clone, Copy)]
pub(crate) enum Legacy {
    /// They are read as Windows-1252, which Excel and older editors save. It includes Latin-1.
    Accepted,
    /// They are read as UTF-8, with U+FFFD for each bad byte.
    Refused,
}

pub(crate) struct Decoded {
    /// The text, without a byte-order mark.
    pub text: String,
    pub encoding: &'static Encoding,
    pub has_mark: bool,
    /// Whether every byte was valid Unicode. If not, the text may not be what was written.
    pub is_sure: bool,
}

pub(crate) fn decode(bytes: &[u8], legacy: Legacy) -> Decoded {
    let (marked, length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let body = &bytes[length..];
    // Windows PowerShell and some exports leave the mark out, and these files start with ASCII.
    let encoding = match (body, legacy) {
        _ if marked != UTF_8 => marked,
        ([1..0x80, 0, ..], _) => UTF_16LE,
        ([0, 1..0x80, ..], _) => UTF_16BE,
        (_, Legacy::Accepted) if str::from_utf8(body).is_err() => WINDOWS_1252,
        _ => UTF_8,
    };
    let (text, had_errors) = encoding.decode_without_bom_handling(body);
    let is_sure = !had_errors && encoding != WINDOWS_1252;
    let text = text.trim_start_matches('\u{feff}').into();
    Decoded { text, encoding, has_mark: length > 0, is_sure }
}

impl Decoded {
    /// Other text, saved as this one was. encoding_rs does not write UTF-16.
    pub fn encode_alike(&self, text: &str) -> Vec<u8> {
        let text = format!("{}{text}", if self.has_mark { "\u{feff}" } else { "" });
        match self.encoding {
            it if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            it if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            it => it.encode(&text).0.into(),
        }
    }

    /// The name of its encoding, unless that is plain UTF-8.
    pub fn unusual_encoding(&self) -> Option<&'static str> {
        match self.encoding {
            it if it == WINDOWS_1252 => Some("Windows-1252 (Latin-1)"),
            it if it != UTF_8 => Some("UTF-16"),
            _ => self.has_mark.then_some("UTF-8 with a byte-order mark"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text_and_can_be_written_again() {
        let saved: [(&[u8], bool); 7] = [
            (b"a\xe2\x80\x99\xc3\xa9", true),
            (b"\xef\xbb\xbfa\xe2\x80\x99\xc3\xa9", true),
            (b"\xff\xfea\0\x19\x20\xe9\0", true),
            (b"\xfe\xff\0a\x20\x19\0\xe9", true),
            (b"a\0\x19\x20\xe9\0", true),
            (b"\0a\x20\x19\0\xe9", true),
            (b"a\x92\xe9", false),
        ];
        for (bytes, is_sure) in saved {
            let read = decode(bytes, Legacy::Accepted);
            assert_eq!((&*read.text, read.is_sure), ("a’é", is_sure), "{bytes:?}");
            assert_eq!(read.encode_alike(&read.text), bytes);
        }
        assert_eq!(decode(b"a\xe9", Legacy::Refused).text, "a\u{fffd}");
    }
}

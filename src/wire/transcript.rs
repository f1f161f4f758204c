//! A program's replies to one scenario, in a form that is quick to compare.
//!
//! Most students give the very same replies to most games. Once those have been judged right, the
//! next student's need be neither parsed nor judged.

use std::borrow::Cow;

use serde_json::{Map, Value};

/// The longest that is kept. Longer ones would cost memory, and seldom come again.
const MAX_LEN: usize = 1 << 16;
/// The keys of a refusal that no verdict depends on, and that differ from student to student.
const REMARKS: [&str; 3] = ["message", "class", "trace"];

/// A line for each reply, without its id and its remarks.
#[derive(Default)]
pub(crate) struct Transcript(Vec<u8>);

impl Transcript {
    /// Adds a line that is the reply with this id and no more. False for any other.
    pub(super) fn add(&mut self, line: &[u8], id: u64) -> bool {
        let Some(entry) = entry(line, id) else { return false };
        self.0.extend_from_slice(&entry);
        self.0.push(b'\n');
        self.0.len() <= MAX_LEN
    }

    /// The entries that follow those of `start`, if it starts with them.
    pub(super) fn after(&self, start: &Self) -> Option<Vec<&[u8]>> {
        let mut rest = self.0.strip_prefix(&start.0[..])?;
        let next = || {
            let (entry, after) = rest.split_at(memchr::memchr(b'\n', rest)?);
            rest = &after[1..];
            Some(entry)
        };
        Some(std::iter::from_fn(next).collect())
    }
}

/// What a transcript has of a line.
pub(super) fn entry(line: &[u8], id: u64) -> Option<Cow<'_, [u8]>> {
    let rest = after_id(line, id)?;
    if is_success(rest) {
        return Some(Cow::Borrowed(rest));
    }
    let mut reply: Map<String, Value> = serde_json::from_slice(line).ok()?;
    reply.retain(|key, _| key != "id" && !REMARKS.contains(&&**key));
    serde_json::to_vec(&reply).ok().map(Cow::Owned)
}

pub(super) fn is_success(entry: &[u8]) -> bool {
    entry.starts_with(b"\"ok\":")
}

/// The rest of a line that starts as the reply with this id usually does.
pub(super) fn after_id(line: &[u8], id: u64) -> Option<&[u8]> {
    let rest = line.strip_prefix(b"{\"id\":")?;
    let (own, rest) = rest.split_at(memchr::memchr(b',', rest)?);
    (serde_json::from_slice::<u64>(own).ok()? == id).then(|| rest[1..].trim_ascii())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_same(one: &str, other: &str) -> bool {
        let (one, other) = (format!("{{\"id\":1,{one}}}\n"), format!("{{\"id\":2,{other}}}\n"));
        entry(one.as_bytes(), 1).unwrap() == entry(other.as_bytes(), 2).unwrap()
    }

    #[test]
    fn two_replies_are_the_same_only_if_they_differ_in_no_more_than_their_remarks() {
        assert!(is_same(r#""error":"full","message":"no""#, r#""error":"full","trace":"at""#));
        for (one, other) in [
            (r#""ok":1"#, r#""ok":2"#),
            (r#""ok":{"message":1}"#, r#""ok":{"message":2}"#),
            (r#""ok":1"#, r#""ok":1,"changed":[0]"#),
            (r#""error":"full""#, r#""error":"over""#),
            (r#""error":"full""#, r#""error":"full","printed":"a""#),
        ] {
            assert!(!is_same(one, other), "{one} and {other}");
        }
    }

    #[test]
    fn a_line_that_is_not_just_the_reply_has_no_entry() {
        for line in [r#"{"id":2,"ok":1}"#, r#"> {"id":1,"ok":1}"#, r#"{"id":1,"error":"a"} b"#] {
            assert_eq!(entry(line.as_bytes(), 1), None, "{line}");
        }
    }
}

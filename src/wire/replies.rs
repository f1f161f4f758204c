//! Picks the awaited reply out of whatever a program prints. Everything else is its output.

use std::collections::VecDeque;

use serde_json::{Map, Value};

use super::transcript::{Transcript, after_id};
use crate::model::{Refusal, Reply, number};
use crate::sandbox::Capture;

/// A reply must lie within this many bytes of the end of its line.
const MAX_REPLY_LEN: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Replies {
    awaited: u64,
    /// An unfinished line, from its first `{`.
    line: Vec<u8>,
    /// Whether `line` has been searched since it last grew.
    searched: bool,
    reply: Option<Reply>,
    /// What is wrong with the latest thing that looked meant as the reply.
    near_miss: Option<String>,
    /// Whether later requests have been sent, so that their replies may follow the awaited one.
    expects_more: bool,
    /// What followed the awaited reply while more were expected.
    held: VecDeque<u8>,
    /// What followed it on its own line, and so comes before `held`.
    tail: Vec<u8>,
    /// Whether a reply has said `read_ahead`.
    pub reads_ahead: bool,
    pub output: Capture,
    /// Where a host has reported the awaited call to be.
    pub reports: Vec<i64>,
    /// Whether results may be read as null, since nobody will look at them.
    pub skims: bool,
    /// The replies so far, if they are wanted and each has been a line to itself.
    pub transcript: Option<Transcript>,
}

impl Replies {
    pub fn await_id(&mut self, id: u64, expects_more: bool) {
        self.release_line();
        (self.awaited, self.reply, self.near_miss) = (id, None, None);
        self.expects_more = expects_more;
        self.reports.clear();
        let mut held = std::mem::take(&mut self.held);
        while let Some(byte) = self.tail.pop() {
            held.push_front(byte);
        }
        let left = self.read(held.make_contiguous()).len();
        held.drain(..held.len() - left);
        self.held = held;
    }

    pub fn take(&mut self) -> Option<Reply> {
        self.reply.take()
    }

    pub fn near_miss(&self) -> Option<&str> {
        self.near_miss.as_deref()
    }

    /// Keeps a piece of standard output for the requests that are not yet awaited.
    pub fn hold(&mut self, bytes: &[u8]) {
        self.held.extend(bytes);
    }

    /// All that is kept in that way, unless a part of a line comes before it.
    pub fn held(&mut self) -> Option<&mut VecDeque<u8>> {
        (self.line.is_empty() && self.tail.is_empty()).then_some(&mut self.held)
    }

    /// Takes the next piece of standard output.
    pub fn feed(&mut self, bytes: &[u8]) {
        let left = self.read(bytes);
        self.held.extend(left);
    }

    /// Reads up to the awaited reply, and gives what is left for later requests.
    fn read<'a>(&mut self, mut bytes: &'a [u8]) -> &'a [u8] {
        while !bytes.is_empty() && (self.reply.is_none() || !self.expects_more) {
            if self.line.is_empty() {
                let brace = if self.reply.is_none() { memchr::memchr(b'{', bytes) } else { None };
                let (plain, rest) = bytes.split_at(brace.unwrap_or(bytes.len()));
                self.output.push(plain);
                bytes = rest;
            }
            let end = memchr::memchr(b'\n', bytes);
            let (part, rest) = bytes.split_at(end.map_or(bytes.len(), |end| end + 1));
            self.line.extend_from_slice(part);
            self.searched = false;
            bytes = rest;
            if end.is_some() {
                self.search();
                self.release_line();
            } else if self.line.len() > 2 * MAX_REPLY_LEN {
                let excess = self.line.len() - MAX_REPLY_LEN;
                self.output.push(&self.line[..excess]);
                self.line.drain(..excess);
            }
        }
        bytes
    }

    /// Looks in the current line even if it has no end yet: a reply may lack its line break.
    pub fn search(&mut self) {
        if std::mem::replace(&mut self.searched, true) || self.reply.is_some() {
            return;
        }
        #[cfg(test)]
        tests::count_work(self.line.len());
        if let Some(value) = read_plain_success(&self.line, self.awaited, self.skims) {
            self.accept(Reply::of(Ok(with_whole_numbers(value))));
            return;
        }
        if let Some(place) = read_report(&self.line) {
            self.reports.push(place);
            self.line.clear();
            return;
        }
        self.mend_line();
        let mut from = 0;
        while let Some(start) = memchr::memchr(b'{', &self.line[from..]).map(|at| from + at) {
            let candidate = &self.line[start..];
            let Some((object, length)) = read_object(candidate) else {
                if looks_like_a_reply(candidate) {
                    self.near_miss =
                        Some("is not one line of valid JSON; use a JSON library".into());
                }
                from = start + 1;
                continue;
            };
            from = start + length;
            let reads_ahead = object.get("read_ahead") == Some(&Value::Bool(true));
            match read_reply(object, self.awaited) {
                Ok(reply) => {
                    self.reads_ahead |= reads_ahead;
                    self.output.push(&self.line[..start]);
                    let rest = &self.line[from..];
                    if self.expects_more && rest.contains(&b'{') {
                        self.tail = rest.into();
                    } else if start > 0 || !rest.trim_ascii().is_empty() {
                        self.output.push(rest);
                    }
                    self.accept(reply);
                    return;
                }
                Err(Some(fault)) => self.near_miss = Some(fault),
                Err(None) => {}
            }
        }
    }

    /// Takes the current line as the reply.
    fn accept(&mut self, reply: Reply) {
        self.transcript.take_if(|transcript| !transcript.add(&self.line, self.awaited));
        self.reply = Some(reply);
        self.line.clear();
    }

    /// Replaces the bytes that are not UTF-8: a `message` in another encoding must not cost the
    /// reply. Bad bytes at the very end stay, since the rest of a character may yet come.
    fn mend_line(&mut self) {
        if str::from_utf8(&self.line).is_err() {
            let unfinished = self.line.utf8_chunks().last().map_or(0, |last| last.invalid().len());
            let (whole, end) = self.line.split_at(self.line.len() - unfinished);
            self.line = [String::from_utf8_lossy(whole).as_bytes(), end].concat();
        }
    }

    /// Gives up on the current line as a reply.
    pub fn release_line(&mut self) {
        self.output.push(&self.line);
        self.line.clear();
    }
}

/// Reads the most common lines quickly, which are `{"id": N, "ok": VALUE}` and no more.
fn read_plain_success(line: &[u8], awaited: u64, skims: bool) -> Option<Value> {
    let value = after_id(line, awaited)?.strip_prefix(b"\"ok\":")?.strip_suffix(b"}")?;
    if skims && line.ends_with(b"\n") && memchr::memmem::find(value, b"\"id\"").is_none() {
        return Some(Value::Null);
    }
    serde_json::from_slice(value).ok()
}

/// Reads a host's report of where a call is, which is `{"@at":N}`.
fn read_report(line: &[u8]) -> Option<i64> {
    serde_json::from_slice(line.strip_prefix(b"{\"@at\":")?.strip_suffix(b"}\n")?).ok()
}

fn read_object(bytes: &[u8]) -> Option<(Map<String, Value>, usize)> {
    if !bytes[1..].trim_ascii_start().starts_with(b"\"") {
        return None;
    }
    let mut objects = serde_json::Deserializer::from_slice(bytes).into_iter();
    let object = objects.next()?;
    #[cfg(test)]
    tests::count_work(object.as_ref().map_or_else(|it| it.column(), |_| objects.byte_offset()));
    Some((object.ok()?, objects.byte_offset()))
}

/// Writes `7.0` as `7`, at any depth. Some languages have only one kind of number, and nothing
/// after this point needs to know.
fn with_whole_numbers(mut value: Value) -> Value {
    fn mend(value: &mut Value) {
        match value {
            Value::Number(float) if float.is_f64() => {
                *value = float.as_f64().and_then(number).unwrap_or_default();
            }
            Value::Array(items) => items.iter_mut().for_each(mend),
            Value::Object(fields) => fields.values_mut().for_each(mend),
            _ => {}
        }
    }
    mend(&mut value);
    value
}

/// Whether bad JSON is a printed dictionary, a reply with a slip, or the start of an indented one.
fn looks_like_a_reply(candidate: &[u8]) -> bool {
    let body = candidate[1..].trim_ascii_start();
    let start = &body[..body.len().min(40)];
    let has = |word: &[u8]| memchr::memmem::find(start, word).is_some();
    body.is_empty() || (has(b"id") && (has(b"ok") || has(b"error")))
}

/// Reads the awaited reply. An error says what is wrong, if the object seems meant as one.
fn read_reply(mut object: Map<String, Value>, awaited: u64) -> Result<Reply, Option<String>> {
    let (ok, error) = (object.remove("ok"), object.remove("error"));
    let answers = ok.is_some() || error.is_some();
    let fault = |fault: &str| Err(Some(fault.to_owned()));
    if object.contains_key("op") {
        return Err(
            answers.then(|| "has an `op`; build a new object, with only `id` and `ok`".into())
        );
    }
    if object.get("id").and_then(Value::as_f64) != Some(awaited as f64) {
        return Err(answers.then(|| format!("lacks the request's `id`, the number {awaited}")));
    }
    let changed = object.remove("changed").and_then(|it| serde_json::from_value(it).ok());
    let lacked_input = object.get("lacked_input") == Some(&Value::Bool(true));
    let mut text = |key| match object.remove(key) {
        Some(Value::String(text)) => Some(text),
        _ => None,
    };
    let answer = match (ok, error) {
        (Some(value), None) => Ok(with_whole_numbers(value)),
        (None, Some(Value::String(kind))) => Err(Refusal {
            kind,
            message: text("message"),
            class: text("class"),
            trace: text("trace"),
            lacked_input,
            ..Refusal::default()
        }),
        (None, Some(_)) => return fault("has an `error` that is not a string"),
        (Some(_), Some(_)) => return fault("has both `ok` and `error`; send only one"),
        (None, None) => {
            return fault("has neither `ok` nor `error`; send `\"ok\":null` for no result");
        }
    };
    Ok(Reply { answer, printed: text("printed"), changed: changed.unwrap_or_default() })
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::model::samples::seeded;

    thread_local! {
        /// The bytes that searches and the JSON parser have gone through.
        static WORK: Cell<usize> = const { Cell::new(0) };
    }

    pub(super) fn count_work(bytes: usize) {
        WORK.set(WORK.get() + bytes);
    }

    /// Scraps of JSON and stray bytes. None holds a 7, so no mix of them is the awaited reply.
    fn noise() -> impl Strategy<Value = Vec<u8>> {
        let scraps = ["{", "}", "[", "\"", "\\", "\n", " ", "{\"a\":", "{\"id\":6,\"ok\":0}", "é"];
        let scrap = prop_oneof![
            4 => prop::sample::select(scraps.to_vec()).prop_map(Vec::from),
            1 => any::<u8>().prop_map(|byte| vec![if byte == b'7' { b'8' } else { byte }]),
        ];
        prop::collection::vec(scrap, 0..30).prop_map(|scraps| scraps.concat())
    }

    proptest! {
        #![proptest_config(seeded(1))]

        #[test]
        fn any_noise_in_any_pieces_gives_the_same_reply(
            before in noise(),
            after in noise(),
            pieces in prop::collection::vec((1..40_usize, any::<bool>()), 1..8),
        ) {
            // After `{"a":` a reply is a value inside the noise, so a prompt comes between them.
            let printed = [&before, "> {\"id\":7,\"ok\":[\"é}\"]}".as_bytes(), &after].concat();
            let (mut replies, mut rest) = (fed(b"", 1), &printed[..]);
            for &(length, is_quiet) in pieces.iter().cycle() {
                let Some(piece) = rest.split_off(..length.min(rest.len()).max(1)) else { break };
                replies.feed(piece);
                if is_quiet || rest.is_empty() {
                    replies.search();
                }
            }
            prop_assert_eq!(replies.take().map(|reply| reply.answer), Some(Ok(json!(["é}"]))));
        }
    }

    #[test]
    fn the_work_grows_no_faster_than_the_noise() {
        let scraps: [&[u8]; 6] =
            [b"{", b"{\"", b"{\"a\":", b"{\"a\":[1,", b"{\"name\":\"Zo\xeb\"}", b"{}\n"];
        for scrap in scraps {
            let work = |repeats: usize| {
                WORK.set(0);
                let printed = [&scrap.repeat(repeats)[..], b"> {\"id\":7,\"ok\":1}\n"].concat();
                assert!(fed(&printed, 7).take().is_some());
                WORK.get()
            };
            let (little, much) = (work(300), work(600));
            assert!(little >= 300 && much < 3 * little, "{scrap:?}: {little}, then {much}");
        }
    }

    fn fed(bytes: &[u8], piece: usize) -> Replies {
        let mut replies = Replies::default();
        replies.await_id(7, false);
        for piece in bytes.chunks(piece) {
            replies.feed(piece);
        }
        replies
    }

    #[test]
    fn the_reply_is_found_among_any_noise_in_any_pieces() {
        let noise: [&[u8]; 9] = [
            b"",
            b"debug\n",
            b"Column (1-7): ",
            b"{{{ {\"a\": ",
            b"\xff\xfe\x00",
            b"{\"id\":7,\"op\":\"new\",\"args\":[]}\n",
            b"{\"id\":6,\"ok\":0}{\"id\":7}",
            b"{\"log\":{\"id\":7,\"ok\":0}}\n",
            b"{\"id\":7,\"ok\":0,\"error\":\"x\"}\n",
        ];
        for noise in noise {
            for piece in [1, 3, 1000] {
                let mut replies = fed(&[noise, b"{\"id\":7,\"ok\":1} \r\n"].concat(), piece);
                assert_eq!(replies.take().unwrap().answer, Ok(json!(1)), "{noise:?}");
            }
        }
    }

    #[test]
    fn text_around_the_reply_is_kept_as_output() {
        let replies = fed(b"one\ntwo {\"id\":7,\"ok\":1}three\nfour {}\n", 1000);
        assert_eq!(replies.output.text(), "one\ntwo three\nfour {}");
    }

    #[test]
    fn replies_that_come_together_are_taken_in_turn_with_their_own_output() {
        let printed = b"a\n{\"id\":1,\"ok\":1}\nb {\"id\":2,\"ok\":2}\n{\"id\":3,\"ok\":3}\nc";
        for piece in [1, 7, 1000] {
            let (mut replies, mut pieces) = (Replies::default(), printed.chunks(piece));
            for (id, output) in [(1, "a"), (2, "a\nb"), (3, "a\nb")] {
                replies.await_id(id, true);
                while replies.reply.is_none() {
                    replies.feed(pieces.next().unwrap());
                }
                assert_eq!(replies.take().unwrap().answer, Ok(json!(id)));
                assert_eq!(replies.output.text().trim_end(), output);
            }
        }
    }

    #[test]
    fn replies_that_come_together_need_no_line_breaks_either() {
        let mut replies = Replies::default();
        replies.await_id(1, true);
        replies.feed(b"{\"id\":1,\"ok\":1,\"message\":\"\xe9\"}{\"id\":2,\"ok\":2}{\"id\":3,");
        for id in 1..=3 {
            replies.search();
            assert_eq!(replies.take().unwrap().answer, Ok(json!(id)));
            replies.await_id(id + 1, true);
            replies.feed(if id == 2 { b"\"ok\":3}" } else { b"" });
        }
    }

    #[test]
    fn a_reply_needs_no_line_break() {
        let mut replies = fed(b"{\"id\":7,\"ok\":1}", 1000);
        replies.search();
        assert!(replies.take().is_some());
    }

    #[test]
    fn a_reply_survives_an_endless_line_before_it_and_latin_1_within_it() {
        let line =
            [&b"{"[..], &vec![b'x'; 5 << 20], b"{\"id\":7,\"error\":\"e\",\"message\":\"\xe9\"}\n"];
        assert_eq!(fed(&line.concat(), 1 << 16).take().unwrap().answer.unwrap_err().kind, "e");
    }

    #[test]
    fn a_line_in_another_encoding_is_converted_once_and_not_for_each_object() {
        let mut replies = fed(&b"{\"name\":\"Zo\xeb\"}".repeat(1000), usize::MAX);
        replies.search();
        assert_eq!(replies.line, "{\"name\":\"Zo\u{fffd}\"}".repeat(1000).as_bytes());
        for byte in "{\"id\":7,\"ok\":\"é\"}".bytes() {
            replies.feed(&[byte]);
            replies.search();
        }
        assert_eq!(replies.take().unwrap().answer, Ok(json!("é")));
    }

    #[test]
    fn whole_numbers_lose_their_fraction_at_any_depth() {
        for line in ["{\"id\":7,\"ok\":VALUE}\n", "{\"ok\":VALUE,\"id\":7.0}\n"] {
            let line = line.replace("VALUE", r#"{"a":[7.0,-0.0,1e2,2.5,"7.0"]}"#);
            let answer = fed(line.as_bytes(), 1000).take().unwrap().answer;
            assert_eq!(answer, Ok(json!({"a": [7, 0, 100, 2.5, "7.0"]})));
        }
    }

    #[test]
    fn a_near_miss_is_named() {
        for (line, cause) in [
            ("{'id': 7, 'ok': None}\n", "valid JSON"),
            ("{\n  \"id\": 7,\n  \"ok\": null\n}\n", "one line"),
            ("{\"id\":\"7\",\"ok\":null}\n", "the number 7"),
            ("{\"id\":7}\n", "neither"),
            ("{\"id\":7,\"op\":\"new\",\"ok\":null}\n", "`op`"),
        ] {
            let mut replies = fed(line.as_bytes(), 1000);
            assert!(replies.take().is_none());
            assert!(replies.near_miss().unwrap().contains(cause), "{line}");
        }
    }
}

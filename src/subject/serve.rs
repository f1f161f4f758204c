//! The program's side of the protocol, played by a game's engine.

use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Reference, Subject};
use crate::games::{Choices, Engine, Mistake};
use crate::model::{Call, Field, Getter, Refusal, Reply, STATE, Stop, Vocabulary, text};

const MAX_REQUEST_LEN: u64 = 1 << 20;

/// The error kind for a request that no scenario could have made.
const BAD_REQUEST: &str = "bad_request";

#[derive(Deserialize)]
struct Request {
    op: String,
    #[serde(default)]
    args: Vec<Value>,
    #[serde(default)]
    input: Vec<String>,
}

/// Answers each line until the input ends. A bad request gets an error, and play goes on.
///
/// A known mistake that crashes ends it without a reply. It gives the fault of an instructor's
/// reference, if it met one.
pub(crate) fn serve(
    game: &Arc<Engine>,
    mistake: Option<&Mistake>,
    seed: u64,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<Option<Stop>> {
    let mut engine = Reference::making(mistake, game, Choices::reference(seed));
    let (mut line, mut fault) = (Vec::new(), None);
    loop {
        line.clear();
        let length = input.by_ref().take(MAX_REQUEST_LEN).read_until(b'\n', &mut line)?;
        if length == 0 {
            return Ok(fault);
        }
        if length as u64 == MAX_REQUEST_LEN && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        if text.is_empty() {
            continue;
        }
        let request: Value = serde_json::from_slice(text).unwrap_or_default();
        let id = &request["id"];
        let call = read_call(&request, &game.vocabulary).map_err(Stop::Unplayable);
        let reply = call.and_then(|call| match read_by(&call, &game.vocabulary) {
            Some((field, getter, at)) => {
                let state = engine.call(&Call::state())?.answer.unwrap_or_default();
                Ok(getter.reply(at, &field.of, &state[&*field.name]))
            }
            None => engine.call(&call),
        });
        if let Err(stop @ (Stop::BadInput(_) | Stop::Internal(_) | Stop::Interrupted)) = &reply {
            fault = Some(stop.clone());
        }
        let reply = match reply {
            Ok(Reply { answer: Ok(value), printed: None, .. }) => json!({"id": id, "ok": value}),
            Ok(Reply { answer: Ok(value), printed, .. }) => {
                json!({"id": id, "ok": value, "printed": printed})
            }
            Ok(Reply { answer: Err(Refusal { kind, .. }), .. }) => json!({"id": id, "error": kind}),
            Err(Stop::Fault(..)) => return Ok(fault),
            Err(why) => json!({"id": id, "error": BAD_REQUEST, "message": why.to_string()}),
        };
        output.write_all(format!("{reply}\n").as_bytes())?;
        output.flush()?;
    }
}

/// The field that a call reads, and which of its getter's calls it is, if it is no operation.
fn read_by<'v>(call: &Call, game: &'v Vocabulary) -> Option<(&'v Field, &'v Getter, usize)> {
    game.fields.iter().filter(|_| game.operation(&call.op).is_none()).find_map(|field| {
        let getter = field.getter.as_ref()?;
        Some((&**field, getter, getter.calls().iter().position(|own| own == call)?))
    })
}

fn read_call(request: &Value, vocabulary: &Vocabulary) -> Result<Call, String> {
    let Ok(Request { op, args, input }) = Request::deserialize(request) else {
        return Err(r#"send one JSON object a line, like {"id":1,"op":"new","args":[]}"#.into());
    };
    let call = Call { op: op.into(), args, input };
    match vocabulary.operation(&call.op) {
        None if call.op == STATE || read_by(&call, vocabulary).is_some() => Ok(call),
        None => {
            let advice = text::suggest(&call.op, vocabulary.operations.iter().map(|op| &op.name));
            Err(format!("unknown operation `{}`; {advice}", text::clip(&call.op)))
        }
        Some(operation) if operation.accepts(&call.args) => Ok(call),
        Some(_) if call.is_new() && call.args.is_empty() => Ok(vocabulary.opening()),
        Some(operation) => Err(format!("the arguments do not fit `{operation}`")),
    }
}

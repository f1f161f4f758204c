//! The JSON Schema of dialect files, for editors.

use serde_json::{Map, Value, json};

use super::{KEYS, MARK, typed_ops};
use crate::games;

fn shape(key: &str, games: &[&str]) -> Value {
    let text = json!({"type": ["string", "number", "boolean"]});
    let texts = json!({"anyOf": [text, {"type": "array", "items": text}]});
    match key {
        "game" => json!({"enum": games}),
        "players" => json!({"type": "array", "minItems": 2, "maxItems": 2, "items": texts}),
        "base" => json!({"type": "integer", "default": 1}),
        "keys" => json!({"enum": [true, false, "without_enter"]}),
        "words" => json!({"type": "object", "additionalProperties": {"type": ["array", "object"]}}),
        "unused" => json!({
            "type": ["string", "object"],
            "properties": {"list": text, "item": text},
            "required": ["item"],
            "additionalProperties": false,
        }),
        "setup" | "after_error" | "order" => texts,
        _ => text,
    }
}

pub(crate) fn schema() -> Value {
    let consoles = || {
        let vocabularies = games::all().iter().map(|game| &game.vocabulary);
        vocabularies.filter_map(|words| Some((&*words.name, words.console.as_deref()?)))
    };
    let games: Vec<&str> = consoles().map(|(name, _)| name).collect();
    let mut properties = Map::new();
    let mut add = |key: &str, mut shape: Value, about: String| {
        shape["description"] = about.into();
        properties.insert(key.into(), shape);
    };
    for (key, about) in KEYS {
        add(key, shape(key, &games), about.into());
    }
    for typed in consoles().flat_map(|(_, console)| typed_ops(console)) {
        let about = format!("The lines that are typed for `{}`.", typed.op);
        add(typed.op, shape("setup", &games), about);
    }
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "referee dialect file",
        "type": "object",
        "properties": properties,
        "required": [MARK],
        "additionalProperties": false,
    })
}

//! The JSON Schema of scenario files, for editors. Each game's part comes from its vocabulary.

use serde_json::{Map, Value, json};

use super::scenario_file::MAX_REPEATS;
pub(crate) use crate::assignment::schema as assignment;
use crate::games;
use crate::model::{Type, Visibility, Vocabulary};

/// An editor sees YAML's guess at a scalar's type, where referee sees the text.
pub(crate) fn text(description: &str) -> Value {
    json!({"type": ["string", "number", "boolean"], "description": description})
}

pub(crate) fn one_or_list(item: &Value, description: &str) -> Value {
    json!({"description": description, "anyOf": [item, {"type": "array", "items": item}]})
}

/// A bundled game's name, or the path of a game file.
pub(crate) fn game() -> Value {
    let names: Vec<_> = games::all().iter().map(|engine| &engine.vocabulary.name).collect();
    json!({"anyOf": [{"enum": names}, {"type": "string", "pattern": r"/|\.ya?ml$"}]})
}

pub(crate) fn object(properties: Value, required: &[&str]) -> Value {
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

pub(crate) fn list(item: Value, description: &str) -> Value {
    json!({"type": "array", "minItems": 1, "items": item, "description": description})
}

fn of_type(of: &Type) -> Value {
    match of {
        Type::Nothing => json!({"type": "null"}),
        Type::Bool => json!({"type": "boolean"}),
        Type::Int => json!({"type": "integer"}),
        Type::Text => text("Text, kept as typed."),
        Type::Choice(words) => json!({"enum": words}),
        Type::Nullable(inner) => json!({"anyOf": [of_type(inner), {"type": "null"}]}),
        Type::Word { what, .. } => text(what),
        Type::List(item) | Type::Bag(item) => {
            json!({"type": ["array", "string", "number"], "items": of_type(item)})
        }
        Type::Grid(_) => json!({"type": ["array", "string"], "items": text("A row.")}),
    }
}

fn outcome_keys(words: &Vocabulary) -> Map<String, Value> {
    let fields = words.fields.iter().map(|field| {
        let mut schema = of_type(&field.of);
        schema["description"] = json!(field.about);
        (field.name.to_string(), schema)
    });
    let mut expect = object(fields.collect(), &[]);
    expect["description"] = json!("The state afterwards. Name only the fields that matter.");
    let kinds: Vec<&str> = words.errors.iter().map(AsRef::as_ref).chain(["any"]).collect();
    let part = json!({"contains": text("A part of the text."), "exactly": text("Byte for byte.")});
    let keys = [
        ("returns", json!({"description": "What the call, or the last move, must return."})),
        (
            "error",
            one_or_list(&json!({"enum": kinds}), "The call must be refused with such an error."),
        ),
        ("prints", json!({"anyOf": [text("What the call must print."), object(part, &[])]})),
        ("expect", expect),
    ];
    keys.into_iter().map(|(key, schema)| (key.into(), schema)).collect()
}

fn step(words: &Vocabulary) -> Value {
    let names: Vec<&str> = words.operations.iter().map(|operation| &*operation.name).collect();
    let examples: Vec<String> = words.operations.iter().map(ToString::to_string).collect();
    let mut keys = outcome_keys(words);
    let group = object(keys.clone().into(), &[]);
    keys.insert("one_of".into(), list(group, "Outcomes that are all fair."));
    keys.insert(
        "do".into(),
        json!({
            "description": "An operation and its arguments: words, or a list.",
            "anyOf": [
                {"type": "string", "pattern": format!(r"^\s*({})(\s|$)", names.join("|"))},
                {"type": "array", "minItems": 1, "items": [{"enum": names}]},
            ],
            "examples": examples,
        }),
    );
    keys.insert("moves".into(), one_or_list(&text(&words.shorthand.about), "Ordinary play."));
    keys.insert("input".into(), one_or_list(&text("A line."), "The lines that the call reads."));
    object(keys.into(), &[])
}

pub(crate) fn scenario_file() -> Value {
    let vocabularies = || games::all().iter().map(|engine| &engine.vocabulary);
    let scenario = json!({
        "name": text("What the scenario shows. Unique in its file."),
        "steps": list(json!({"type": "object"}), "The steps, in order."),
        "points": {"type": "number", "minimum": 0, "default": 1, "description": "Its weight."},
        "tags": one_or_list(&text("A tag."), "Words for `--filter`."),
        "hint": text("Advice shown beside a failure."),
        "needs": one_or_list(&text("A scenario's name."), "Scenarios that must pass first."),
        "repeat": {"type": "integer", "minimum": 1, "maximum": MAX_REPEATS, "description": "Every run must pass."},
        "judged": {"type": "boolean", "description": "The rules judge every call, besides any written expectation."},
        "varies": text("A state field that must not end the same on all `repeat` runs."),
        "visibility": {"enum": Visibility::NAMES.map(|(name, _)| name), "description": "When students may see it."},
        "void": text("Why everyone gets the credit."),
        "overrides_reference": text("Why the instructor rules otherwise than the reference."),
    });
    let file = json!({
        "game": game(),
        "needs": one_or_list(&text("A scenario's name."), "What every scenario in this file needs."),
        "setup": {"type": "array", "description": "Steps that open every scenario in this file."},
        "scenarios": list(object(scenario, &["name", "steps"]), "The scenarios."),
    });
    let by_game = vocabularies().map(|words| {
        let steps = json!({"items": {"$ref": format!("#/definitions/{}", words.name)}});
        json!({
            "if": {"properties": {"game": {"const": words.name}}, "required": ["game"]},
            "then": {"properties": {"setup": steps, "scenarios": {"items": {"properties": {"steps": steps}}}}},
        })
    });
    let mut schema = object(file, &["game", "scenarios"]);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("referee scenario file");
    schema["allOf"] = by_game.collect();
    schema["definitions"] = vocabularies().map(|words| (&*words.name, step(words))).collect();
    schema
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::scenario_file::{FILE_KEYS, SCENARIO_KEYS};
    use crate::spec::step::{OUTCOME_KEYS, STEP_KEYS};
    use std::collections::BTreeSet;

    #[test]
    fn the_schema_has_exactly_the_keys_that_the_reader_takes() {
        let schema = scenario_file();
        let step = &schema["definitions"][&*games::all()[0].vocabulary.name];
        for (part, keys) in [
            (&schema, &FILE_KEYS[..]),
            (&schema["properties"]["scenarios"]["items"], &SCENARIO_KEYS),
            (step, &STEP_KEYS),
            (&step["properties"]["one_of"]["items"], &OUTCOME_KEYS),
        ] {
            let listed = part["properties"].as_object().unwrap().keys().map(String::as_str);
            assert_eq!(listed.collect::<BTreeSet<_>>(), keys.iter().copied().collect());
        }
    }
}

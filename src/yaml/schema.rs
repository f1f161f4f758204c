//! JSON Schemas for editors, made from the tables that the readers use.

use serde_json::{Value, json};

use super::table::{Key, Need, Shape};

/// The schema of a whole file. `kind` names that kind of file.
pub(crate) fn file(kind: &str, table: &[Key]) -> Value {
    let mut schema = object(table);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!(format!("referee {kind} file"));
    schema
}

pub(crate) fn object(table: &[Key]) -> Value {
    let property = |key: &Key| (key.name, described(of(key.shape), key.about));
    let required = table.iter().filter(|key| matches!(key.need, Need::Required(_)));
    let mut schema = json!({
        "type": "object",
        "properties": Value::from_iter(table.iter().map(property)),
        "required": Value::from_iter(required.map(|key| key.name)),
        "additionalProperties": false,
    });
    let mut groups: Vec<Need> =
        table.iter().map(|key| key.need).filter(|need| matches!(need, Need::OneOf(_))).collect();
    groups.dedup();
    let exactly_one = |&group: &Need| {
        let keys = table.iter().filter(|key| key.need == group);
        json!({"oneOf": Value::from_iter(keys.map(|key| json!({"required": [key.name]})))})
    };
    if !groups.is_empty() {
        schema["allOf"] = groups.iter().map(exactly_one).collect();
    }
    schema
}

pub(crate) fn of(shape: Shape) -> Value {
    match shape {
        // An editor sees YAML's guess at a scalar's type, where referee sees the text.
        Shape::Text | Shape::Path(_) => json!({"type": ["string", "number", "boolean"]}),
        Shape::Quantity => json!({"type": "string", "pattern": "[A-Za-z:]"}),
        Shape::Points => {
            json!({"type": ["number", "string"], "minimum": 0, "pattern": r"^\d+(\.\d+)?$"})
        }
        Shape::Switch => json!({"type": "boolean"}),
        Shape::Whole(min, max) => json!({"type": "integer", "minimum": min, "maximum": max}),
        Shape::Several(item) => several(of(*item)),
        Shape::List(item) => json!({"type": "array", "minItems": 1, "items": of(*item)}),
        Shape::Map(table) => object(table),
        Shape::Or(short, table) => json!({"anyOf": [of(*short), object(table)]}),
        Shape::Other(schema) => schema(),
    }
}

/// One such value, or a list of them.
pub(crate) fn several(item: Value) -> Value {
    json!({"anyOf": [item, {"type": "array", "items": item}]})
}

/// One of the words that `Reader::choice` takes.
pub(crate) fn choice<T>(among: &[(&str, T)]) -> Value {
    json!({"enum": Value::from_iter(among.iter().map(|(word, _)| *word))})
}

pub(crate) fn described(mut schema: Value, about: &str) -> Value {
    if !about.is_empty() {
        schema["description"] = about.into();
    }
    schema
}

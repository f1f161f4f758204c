//! The JSON Schema of scenario files, for editors. Each game's part comes from its vocabulary.

use serde_json::{Value, json};

use super::{scenario_file, step};
use crate::games;
use crate::model::{Type, Vocabulary};
use crate::yaml::Shape;
use crate::yaml::schema::{self, described, several};

fn text(about: &str) -> Value {
    described(schema::of(Shape::Text), about)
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
        // Only game files have the other types, and the schema describes the bundled games.
        _ => json!({}),
    }
}

/// Adds what the game says of a key to what the table says.
fn fill_in(map: &mut Value, key: &str, of_the_game: &Value) {
    for (keyword, value) in of_the_game.as_object().into_iter().flatten() {
        map["properties"][key][keyword] = value.clone();
    }
}

fn step(vocabulary: &Vocabulary) -> Value {
    let Vocabulary { operations, fields, errors, shorthand, .. } = vocabulary;
    let names: Vec<&str> = operations.iter().map(|operation| &*operation.name).collect();
    let call = json!({
        "anyOf": [
            {"type": "string", "pattern": format!(r"^\s*({})(\s|$)", names.join("|"))},
            {"type": "array", "minItems": 1, "items": [{"enum": names}]},
        ],
        "examples": Value::from_iter(operations.iter().map(ToString::to_string)),
    });
    let kinds: Vec<&str> = errors.iter().map(AsRef::as_ref).chain(["any"]).collect();
    let mut state = schema::object(&[]);
    state["properties"] =
        fields.iter().map(|it| (&*it.name, described(of_type(&it.of), &it.about))).collect();

    let mut step = schema::object(step::STEP);
    fill_in(&mut step, "do", &call);
    fill_in(&mut step, "moves", &several(text(&shorthand.about)));
    for (key, of_the_game) in [("error", several(json!({"enum": kinds}))), ("expect", state)] {
        fill_in(&mut step, key, &of_the_game);
        fill_in(&mut step["properties"]["one_of"]["items"], key, &of_the_game);
    }
    step
}

pub(crate) fn scenario_file() -> Value {
    let vocabularies = || games::all().iter().map(|engine| &engine.vocabulary);
    let by_game = vocabularies().map(|vocabulary| {
        let steps = json!({"items": {"$ref": format!("#/definitions/{}", vocabulary.name)}});
        json!({
            "if": {"properties": {"game": {"const": vocabulary.name}}, "required": ["game"]},
            "then": {"properties": {"setup": steps, "scenarios": {"items": {"properties": {"steps": steps}}}}},
        })
    });
    let mut schema = schema::file("scenario", scenario_file::FILE);
    schema["allOf"] = by_game.collect();
    schema["definitions"] = vocabularies().map(|it| (&*it.name, step(it))).collect();
    schema
}

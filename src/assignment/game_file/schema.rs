//! The JSON Schema of game files, for editors.

use serde_json::{Value, json};

use super::types::WORDS;
use crate::spec::schema::{object, one_or_list, text};

pub(crate) fn schema() -> Value {
    let of = json!({"$ref": "#/definitions/type"});
    let range = json!({"type": "string", "pattern": r"^-?\d+\s*\.\.\s*-?\d+$"});
    let words = json!({"type": "array", "minItems": 1, "items": text("A word.")});
    let snake = json!({"type": "string", "pattern": "^[a-z][a-z0-9_]*$"});
    let named = |value: &Value, description: &str| json!({"type": "object", "minProperties": 1, "propertyNames": snake, "additionalProperties": value, "description": description});
    let forms = json!({"list": of, "unordered": of, "optional": of, "shuffled": {"anyOf": [range, words]}, "grid": words});
    let operation = json!({
        "about": text("What it does."),
        "args": named(&of, "Its arguments, in order."),
        "returns": of,
        "errors": one_or_list(&snake, "The kinds of error that it may give."),
        "any_error": {"type": "boolean", "description": "Where it is refused, any of its errors is fair."},
        "default": {"type": "object", "description": "For `new`: the arguments that open a scenario."},
    });
    let paths = |description: &str| one_or_list(&text("A path."), description);
    let (dir, data) =
        (text("The solution's folder."), paths("Copied into the folder in which it runs."));
    let java = json!({
        "dir": dir,
        "class": text("The full name of the class that `new` constructs."),
        "release": {"type": "integer", "minimum": 8},
        "support": paths("Jars and sources that the course supplies."),
        "adapter": text("An adapter's source file."),
        "stubs": paths("Sources against which the adapter is compiled."),
        "data": data,
    });
    let program = json!({"dir": dir, "build": text("A shell command."), "run": text("A shell command."), "data": data});
    let reference = json!({
        "java": object(java, &["dir", "class"]),
        "program": object(program, &["dir", "run"]),
        "timeout": text("Its time limit for one call."),
    });
    let operation = json!({"anyOf": [object(operation, &[]), {"type": "null"}]});
    let file = json!({
        "name": text("The game's name."),
        "about": text("The game in one line."),
        "reference": object(reference, &[]),
        "operations": named(&operation, "The calls of the game."),
        "move": text("The operation that a word of `moves` stands for."),
        "state": named(&of, "The fields that describe a game."),
    });
    let mut schema = object(file, &["name", "operations", "state"]);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("referee game file");
    schema["definitions"] =
        json!({"type": {"anyOf": [{"enum": WORDS}, range, words, object(forms, &[])]}});
    schema
}

#[cfg(test)]
mod tests {
    use super::super::read::{KEYS, OPERATION_KEYS, REFERENCE_KEYS};
    use super::super::types::FORMS;

    #[test]
    fn the_schema_has_exactly_the_keys_that_the_reader_takes() {
        let schema = super::schema();
        for (part, keys) in [
            ("", &KEYS[..]),
            ("/properties/reference", &REFERENCE_KEYS),
            ("/properties/operations/additionalProperties/anyOf/0", &OPERATION_KEYS),
            ("/definitions/type/anyOf/3", &FORMS),
        ] {
            let listed = schema.pointer(part).unwrap()["properties"].as_object().unwrap();
            assert_eq!(listed.keys().collect::<Vec<_>>(), keys);
        }
    }
}

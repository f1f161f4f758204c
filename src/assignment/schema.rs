//! The JSON Schema of assignment files, for editors.

use serde_json::{Value, json};

use super::Change;
use super::checks::KINDS;
use crate::model::{Layer, Visibility};
use crate::spec::schema::{list, object, one_or_list, text};

fn texts(description: &str) -> Value {
    one_or_list(&text(description), description)
}

fn points(description: &str) -> Value {
    json!({"type": ["number", "string"], "minimum": 0, "pattern": r"^\d+(\.\d+)?$", "description": description})
}

/// A time or a size, which needs its unit.
fn quantity(description: &str) -> Value {
    json!({"type": "string", "pattern": "[A-Za-z:]", "description": description})
}

fn due(description: &str) -> Value {
    json!({"type": "string", "pattern": r"\[.+\]$", "description": description})
}

/// Makes an object need exactly one key of each list.
fn with_one_of(mut object: Value, lists: &[&[&str]]) -> Value {
    let one = |keys: &&[&str]| json!({"oneOf": Vec::from_iter(keys.iter().map(|key| json!({"required": [key]})))});
    object["allOf"] = lists.iter().map(one).collect();
    object
}

fn whole(description: &str) -> Value {
    json!({"type": "integer", "minimum": 1, "description": description})
}

fn switch(description: &str) -> Value {
    json!({"type": "boolean", "description": description})
}

fn submission() -> Value {
    let java = json!({
        "class": text("The full name of the class by which the work is found."),
        "release": whole("The language level."),
        "support": texts("Jars and sources that the course supplies."),
        "adapter": text("An adapter's source file."),
        "stubs": texts("Sources that stand in for the student's while the adapter is compiled."),
        "data": texts("Files that are copied to where the classes run."),
    });
    let program = json!({
        "build": text("A shell command that builds it."),
        "run": text("A shell command that starts it."),
        "data": texts("Files that are copied over the submission."),
    });
    let mut console = program.clone();
    console["dialect"] = text("The file that says how it talks.");
    let kinds = json!({
        "java": object(java, &["class"]),
        "program": object(program, &["run"]),
        "console": object(console, &["run", "dialect"]),
    });
    with_one_of(object(kinds, &[]), &[&["java", "program", "console"]])
}

fn check() -> Value {
    let each = json!({"each": points("For each fault."), "max": points("The most in all.")});
    let before = json!({"before": quantity("How long before the assignment's deadline.")});
    let files = json!({
        "require": texts("Paths that must exist."),
        "require_any": texts("Patterns of which some file must match one."),
        "forbid": texts("Patterns that no other file may match."),
        "allow": texts("Exceptions to `forbid`."),
        "compile": switch("The required Java sources must compile as they are."),
    });
    let checkstyle = json!({
        "config": text("The configuration file."),
        "files": texts("Patterns for the sources to check."),
        "jar": text("An all-in-one jar, in place of the `checkstyle` on PATH."),
    });
    let types =
        json!({"type": "object", "description": "Each type's first line, with its members."});
    let changes = json!({"enum": Change::NAMES.map(|(name, _)| name)});
    let structure = json!({
        "types": {"anyOf": [text("The file that describes the types."), types]},
        "packages": texts("Packages that must exist."),
        "forbid": one_or_list(&changes, "Only these differences from the types are faults."),
    });
    let source = json!({
        "forbid": texts("Library classes or members, like `java.util.*List` or `System::exit`."),
        "allow": texts("Exceptions to `forbid`."),
        "leftover": texts("Words that no comment may hold."),
        "unchanged": texts("Methods that must stay as in the starter, like `Table.main`."),
        "starter": texts("The sources that students were given."),
        "files": texts("Patterns for the sources to check."),
    });
    let junit = json!({
        "tests": texts("Test sources, or folders of them."),
        "against": texts("A solution or skeleton with which the tests are compiled and listed."),
        "jars": texts("JUnit's jars, in place of the system's."),
        "weights": {"type": "object", "additionalProperties": points("A test's weight.")},
        "timeout": quantity("The time for one test, like `10s`."),
    });
    let command = json!({
        "run": text("A shell command."),
        "prints": text("What its output must contain."),
        "trust_exit": switch("It runs no student code, so status 0 may earn points."),
        "data": texts("Files that are copied over the submission."),
    });
    let keys = json!({
        "name": text("Its row in the marking table. Unique."),
        "points": points("What it earns."),
        "lose_each": points("What each fault costs, in place of a proportion."),
        "deduct": {"anyOf": [text("Points, or a percentage of the maximum."), object(each, &["each"])]},
        "note": {"const": true, "description": "Only staff are told."},
        "needs": texts("Earlier checks that must pass in full."),
        "due": {"anyOf": [due("Its own deadline."), object(before, &["before"])]},
        "visibility": {"enum": Visibility::NAMES.map(|(name, _)| name), "description": "When students may see its details."},
        "hint": text("Advice shown beside its findings."),
        "scenarios": texts("Scenario files, or folders of them."),
        "fuzz": {"description": "Generated games.", "anyOf": [{"const": true}, object(json!({"games": {"type": "integer", "minimum": 1}}), &["games"])]},
        "structure": {"anyOf": [text("The file that describes the types."), object(structure, &[])]},
        "source": object(source, &[]),
        "files": object(files, &[]),
        "junit": {"anyOf": [texts("Test sources, or folders of them."), object(junit, &["tests"])]},
        "quiz": text("The file of questions and right answers."),
        "checkstyle": {"anyOf": [text("The configuration file."), object(checkstyle, &["config"])]},
        "command": {"anyOf": [text("A shell command."), object(command, &["run"])]},
        "manual": text("What a person is to judge."),
    });
    with_one_of(object(keys, &["name"]), &[&["points", "deduct", "note"], &KINDS])
}

fn deadline() -> Value {
    let early = json!({
        "days": whole("At least this many days early."),
        "by": quantity("At least this long before, like `12h`."),
        "add": points("The bonus."),
    });
    let late = json!({
        "under": quantity("Less than this late, like `24h`."),
        "days": whole("At most this many days late."),
        "keep": text("The percentage that is kept."),
        "deduct": points("The points that are lost."),
        "round": {"const": "down", "description": "Rounds what is kept down to whole points."},
    });
    let keys = json!({
        "due": due("Like `2024-02-09T23:55[America/New_York]`."),
        "grace": quantity("Every cut-off is this much later, like `15m`."),
        "early": list(with_one_of(object(early, &["add"]), &[&["days", "by"]]), "Bonuses. The largest that is met counts."),
        "late": list(with_one_of(object(late, &[]), &[&["keep", "deduct"]]), "Tiers, least late first."),
    });
    object(keys, &[])
}

pub(crate) fn schema() -> Value {
    let limits = json!({
        "step": quantity("The time for one request, like `2s`."),
        "memory": quantity("Like `256MiB`."),
        "output": quantity("The output of one request."),
        "processes": whole("Processes and threads at one time."),
        "file": quantity("The size of one file."),
        "build": quantity("The time for a build, or for a check's tool."),
    });
    let layers: Vec<&str> = Layer::ALL.map(Layer::name).into_iter().chain(["full"]).collect();
    let isolation = json!({
        "require": one_or_list(&json!({"enum": layers}), "Without these, nothing is marked."),
        "readable": texts("More folders that submissions may read."),
    });
    let score = json!({"floor": points("The lowest mark."), "cap": points("The highest mark.")});
    let keys = json!({
        "name": text("The assignment's title."),
        "game": crate::spec::schema::game(),
        "submission": submission(),
        "limits": object(limits, &[]),
        "isolation": object(isolation, &[]),
        "checks": list(check(), "The rows of the marking table."),
        "deadline": deadline(),
        "score": object(score, &[]),
    });
    let mut schema = object(keys, &["name", "game", "submission", "checks"]);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("referee assignment file");
    schema
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::Path;

    use super::*;
    use crate::yaml::Reader;
    use crate::yaml::Source;
    use crate::yaml::{Problems, tree};

    /// The reader answers an empty map with the keys that it takes there.
    fn keys_offered(file: &str) -> Option<BTreeSet<String>> {
        let (source, problems) =
            (Source::decode("test".into(), file.as_bytes()).unwrap(), &mut Problems::default());
        let root = tree::parse(&source, problems).unwrap();
        Reader { source: &source, problems }.assignment(
            &root,
            Path::new(""),
            &mut Default::default(),
        );
        let mut helps = problems.iter().flat_map(|problem| &problem.helps);
        let offer = helps.find_map(|help| help.strip_prefix("write keys such as "))?;
        Some(offer.split('`').filter_map(|key| key.strip_suffix(": ")).map(String::from).collect())
    }

    /// `file` has `@` where the part belongs. Gives the number of maps that were compared.
    fn compare(part: &Value, file: &str) -> usize {
        let choices = part["anyOf"].as_array().into_iter().flatten();
        let mut maps = choices.map(|choice| compare(choice, file)).sum();
        maps += part.get("items").map_or(0, |item| compare(item, &file.replace('@', "[@]")));
        if let Some(keys) = part["properties"].as_object() {
            let listed = keys.keys().cloned().collect();
            assert_eq!(keys_offered(&file.replace('@', "{}")), Some(listed), "at {file}");
            let inner = |(key, part)| compare(part, &file.replace('@', &format!("{{{key}: @}}")));
            maps += 1 + keys.iter().map(inner).sum::<usize>();
        }
        maps
    }

    #[test]
    fn the_schema_and_the_reader_agree_on_values_and_on_what_is_required() {
        let validator = jsonschema::validator_for(&schema()).unwrap();
        let good = "{name: a, game: connect4, submission: {program: {run: x}}, limits: {step: 2s}, \
            checks: [{name: b, points: 1, manual: c}], deadline: {due: '2027-02-12T23:55[UTC]', late: [{keep: 0%}]}}";
        for (old, new, is_valid) in [
            ("", "", true),
            ("points: 1", "points: '1'", true),
            ("{program: {run: x}}", "{}", false),
            ("{program: {run: x}}", "{program: {run: x}, java: {class: A}}", false),
            (", manual: c", "", false),
            ("points: 1, ", "", false),
            ("2s", "2", false),
            ("2s", "true", false),
            ("[UTC]", ":00Z", false),
            ("{keep: 0%}", "{days: 1}", false),
        ] {
            let file = good.replacen(old, new, 1);
            let (source, problems) =
                (Source::decode("test".into(), file.as_bytes()).unwrap(), &mut Problems::default());
            let root = tree::parse(&source, problems).unwrap();
            Reader { source: &source, problems }.assignment(
                &root,
                Path::new(""),
                &mut Default::default(),
            );
            assert_eq!(!problems.has_error(), is_valid, "the reader, on {file}");
            let value: Value = serde_yaml::from_str(&file).unwrap();
            assert_eq!(validator.is_valid(&value), is_valid, "the schema, on {file}");
        }
    }

    #[test]
    fn the_schema_has_exactly_the_keys_that_the_reader_takes() {
        assert!(compare(&schema(), "@") >= 20);
    }
}

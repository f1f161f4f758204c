//! The `python` key: what an assignment says of a Python submission.

use std::path::PathBuf;
use std::sync::OnceLock;

use heck::ToLowerCamelCase;

use super::interpreter::Interpreter;
use crate::games::Engine;
use crate::model::{Stop, Vocabulary};
use crate::yaml::{Key, Keys, Reader, Shape};

#[rustfmt::skip]
pub(super) const KEYS: &[Key] = &[
    Key::new("file", Shape::Text, "The file that students write.").required("game.py"),
    Key::new("class", Shape::Text, "The class that `new` constructs. Without it, the operations are the file's functions."),
    Key::new("support", Shape::PATHS, "Modules that the course supplies."),
    Key::new("data", Shape::PATHS, "Files that are copied to where the code runs."),
];

/// The value of each of the [`KEYS`], and what the game calls the parts of the work.
#[derive(Clone)]
pub(super) struct PythonRecipe {
    pub file: String,
    pub class: Option<String>,
    /// Supplied code, which wins over a student's own copies.
    pub support: Vec<PathBuf>,
    pub data: Vec<PathBuf>,
    /// The names that the game's operations may have. A reference is read before they are known.
    pub operations: Option<Vec<String>>,
    /// The names that the game's state fields may have.
    pub fields: Vec<String>,
    interpreter: OnceLock<Interpreter>,
}

fn file_name(path: &str) -> Result<String, &'static str> {
    let is_part = |part: &str| !part.is_empty() && !part.contains(['.', '\\']);
    let is_file = path.strip_suffix(".py").is_some_and(|stem| stem.split('/').all(is_part));
    is_file.then(|| path.into()).ok_or("write the file's name, like `game.py` or `hw/game.py`")
}

fn class_name(name: &str) -> Result<String, &'static str> {
    let is_name = name.starts_with(|c: char| !c.is_numeric())
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name.then(|| name.into()).ok_or("write the class's own name, like `Game`")
}

fn spellings(name: &str) -> [String; 2] {
    let first = name.split('.').next().unwrap_or(name);
    [first.into(), first.to_lower_camel_case()]
}

/// What the student's code is asked to do, by the names that it has there.
fn functions_of(game: &Vocabulary) -> impl Iterator<Item = &str> {
    let getters = game.fields.iter().filter_map(|field| field.getter.as_ref()?.calls().first());
    let getters = getters.map(|call| &*call.op).filter(|op| game.operation(op).is_none());
    game.operations.iter().map(|it| &**it.method.as_ref().unwrap_or(&it.name)).chain(getters)
}

impl PythonRecipe {
    pub fn read(reader: &mut Reader, keys: Keys<'_>, game: Option<&Engine>) -> Option<Self> {
        let file = keys.parse_with(reader, "file", file_name);
        let vocabulary = game.map(|game| &game.vocabulary);
        let fields = vocabulary.iter().flat_map(|it| &it.fields).flat_map(|it| spellings(&it.name));
        Some(Self {
            class: keys.parse_with(reader, "class", class_name),
            support: keys.paths(reader, "support"),
            data: keys.paths(reader, "data"),
            file: file?,
            operations: vocabulary.map(|it| functions_of(it).flat_map(spellings).collect()),
            fields: fields.flat_map(|name| [format!("_{name}"), name]).collect(),
            interpreter: OnceLock::new(),
        })
    }

    /// The machine's Python. It is found once, since that takes starting it.
    pub fn interpreter(&self) -> Result<Interpreter, Stop> {
        let found = self.interpreter.get().cloned().map_or_else(Interpreter::find, Ok)?;
        Ok(self.interpreter.get_or_init(|| found).clone())
    }
}

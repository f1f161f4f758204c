//! What a language must provide.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::json;

use super::Grammar;
use super::outline::Unit;
use crate::build::{Needs, Recipe, RequiredIsolation, Setup};
use crate::check::CheckKind;
use crate::console::DialectSource;
use crate::games::Engine;
use crate::sandbox::{Limits, find_program};
use crate::spec::GameLoader;
use crate::yaml::{Key, Keys, Node, Problem, Reader, Shape};

/// An entry of the registry: one way of handing in work. [`Self::new`] omits what is optional.
pub(crate) struct Language {
    /// Its key under `submission`.
    pub name: &'static str,
    /// The keys of the map under that key.
    pub keys: &'static [Key],
    pub read: Read,
    /// Whether the word `auto` may stand for a map with none of its keys.
    pub may_be_auto: bool,
    /// The least that a game file's reference says in this language, such as `run: ./game`. `None`
    /// if it cannot play every game, and so cannot be a reference.
    pub reference_example: Option<&'static str>,
    /// The help of the flag `--NAME DIR`, if the commands that take a subject are to have one.
    pub flag_help: Option<&'static str>,
    /// The kinds of check that work only on this language.
    pub checks: &'static [CheckKind],
    /// Whether its builds can say why a source did not compile.
    pub compiles: bool,
    /// Its syntax, if its builds have an editor, so that a solution can be mutated.
    pub grammar: Option<&'static Grammar>,
    /// Whether a source may have this name, so that it is restored after an upload changed it.
    pub is_source_name: fn(&str) -> bool,
    /// Looks for the tools that `referee doctor` lists.
    pub tools: fn() -> Vec<Tool>,
    /// The Ubuntu packages for those of the needed commands that are this language's.
    pub packages: fn(&Needs) -> Result<Vec<String>, Problem>,
    /// The steps of a GitHub workflow that install the same commands, as lines of YAML.
    pub ci_steps: fn(&Needs) -> String,
    /// What `referee draft` needs to know of a source, if it can draft in this language.
    pub outline: Option<Outline>,
}

/// Gives what a source declares, from its name and its text.
type Outline = fn(&str, &str) -> Vec<Unit>;

/// Reads a language's map. The game is the assignment's, and is `None` for a reference.
type Read =
    fn(&mut Reader, Keys<'_>, Option<&Arc<Engine>>, &mut dyn GameLoader) -> Option<Arc<dyn Recipe>>;

impl Language {
    pub const fn new(name: &'static str, keys: &'static [Key], read: Read) -> Self {
        Self {
            name,
            keys,
            read,
            may_be_auto: false,
            reference_example: None,
            flag_help: None,
            checks: &[],
            compiles: false,
            grammar: None,
            is_source_name: |_| false,
            tools: Vec::new,
            packages: |_| Ok(Vec::new()),
            ci_steps: |_| String::new(),
            outline: None,
        }
    }

    /// Its key, as one of the group of which a `submission` or a `reference` has one.
    pub fn key(&self) -> Key {
        const AUTO: Shape = Shape::Other(|| json!({"const": DialectSource::AUTO}));
        let shape =
            if self.may_be_auto { Shape::Or(&AUTO, self.keys) } else { Shape::Map(self.keys) };
        Key::new(self.name, shape, "").one_of("language")
    }

    /// Reads what stands under its key.
    pub fn setup(
        &self,
        reader: &mut Reader,
        node: &Node,
        game: Option<&Arc<Engine>>,
        loader: &mut dyn GameLoader,
    ) -> Option<Setup> {
        let keys = match node.scalar().filter(|_| self.may_be_auto) {
            Some(word) => {
                reader.among((&word.text, node.span), "word", [DialectSource::AUTO].into_iter())?;
                Keys::unchecked(node, self.keys)
            }
            None => Keys::read(reader, node, &format!("`{}`", self.name), self.keys)?,
        };
        Some(Setup {
            language: self.name,
            recipe: (self.read)(reader, keys, game, loader)?,
            is_source_name: self.is_source_name,
            limits: Limits::BUILD,
            required_isolation: RequiredIsolation::default(),
            readable: Vec::new(),
            secret: Vec::new(),
            required_paths: Vec::new(),
        })
    }
}

/// A tool that this machine has, or lacks.
pub(crate) struct Tool {
    pub name: &'static str,
    pub path: Option<PathBuf>,
    /// Where and what it is, or else what is wrong.
    pub description: String,
}

impl Tool {
    pub fn on_path(name: &'static str) -> Self {
        let path = find_program(name);
        let description = path.as_ref().map_or("not found".into(), |it| it.display().to_string());
        Self { name, path, description }
    }
}

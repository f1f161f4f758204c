//! The `java` key: what an assignment says of a Java submission.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::jdk::Jdk;
use crate::model::Stop;
use crate::yaml::{Key, Keys, Reader, Shape};

#[rustfmt::skip]
pub(super) const KEYS: &[Key] = &[
    Key::new("class", Shape::Text, "The full name of the class by which the work is found.").required("package.Name"),
    Key::new("release", Shape::Whole(8, 99), "The language level."),
    Key::new("support", Shape::PATHS, "Jars and sources that the course supplies."),
    Key::new("adapter", Shape::PATH, "An adapter's source file."),
    Key::new("stubs", Shape::PATHS, "Sources that stand in for the student's while the adapter is compiled."),
    Key::new("data", Shape::PATHS, "Files that are copied to where the classes run."),
];

/// The value of each of the [`KEYS`].
#[derive(Clone)]
pub(super) struct JavaRecipe {
    /// The class that `new` constructs, unless there is an adapter.
    pub class: String,
    pub release: Option<u32>,
    /// Supplied code, which wins over a student's own copies.
    pub support: Vec<PathBuf>,
    /// The adapter. The other sources in its folder are compiled with it.
    pub adapter: Option<PathBuf>,
    pub stubs: Vec<PathBuf>,
    pub data: Vec<PathBuf>,
    jdk: OnceLock<Jdk>,
}

fn class_name(name: &str) -> Result<String, &'static str> {
    let is_part = |part: &str| {
        part.starts_with(|c: char| !c.is_numeric())
            && part.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '$'))
    };
    let is_file = name.ends_with(".java") || name.ends_with(".class");
    let is_name = name.split('.').all(is_part) && !is_file;
    is_name.then(|| name.into()).ok_or("write the class's full name, like `game.Board`")
}

impl JavaRecipe {
    pub fn read(reader: &mut Reader, keys: Keys<'_>) -> Option<Self> {
        let class = keys.parse_with(reader, "class", class_name);
        Some(Self {
            release: keys.whole(reader, "release"),
            support: keys.paths(reader, "support"),
            adapter: keys.path(reader, "adapter"),
            stubs: keys.paths(reader, "stubs"),
            data: keys.paths(reader, "data"),
            class: class?,
            jdk: OnceLock::new(),
        })
    }

    /// The machine's JDK. It is found once, since that may take starting `javac`.
    pub fn jdk(&self) -> Result<Jdk, Stop> {
        let jdk = self.jdk.get().cloned().map_or_else(Jdk::find, Ok)?;
        Ok(self.jdk.get_or_init(|| jdk).clone())
    }
}

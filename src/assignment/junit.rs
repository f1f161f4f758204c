//! The `junit` check: an instructor's own JUnit tests.

use std::path::{Path, PathBuf};

use crate::model::{Points, TimeLimit};
use crate::yaml::{Keys, Kind, Node, Reader};

#[derive(Debug, Default)]
pub(crate) struct Junit {
    /// Sources, or folders of them.
    pub tests: Vec<PathBuf>,
    /// A solution or a skeleton, with which the tests are compiled and listed.
    pub against: Vec<PathBuf>,
    /// In place of the system's JUnit.
    pub jars: Vec<PathBuf>,
    /// By a pattern for the end of a test's name. The last that fits counts.
    pub weights: Vec<(String, Points)>,
    /// For one test, in place of the limit for a step.
    pub timeout: Option<TimeLimit>,
}

impl Reader<'_> {
    pub(super) fn junit(&mut self, check: Keys<'_>, node: &Node, folder: &Path) -> Option<Junit> {
        if !matches!(node.kind, Kind::Map(_)) {
            return Some(Junit { tests: self.paths(check, "junit", folder), ..Junit::default() });
        }
        let keys =
            self.keys(node, "`junit`", &["tests", "against", "jars", "weights", "timeout"])?;
        let weights = match keys.get("weights") {
            Some(node) if node.entries().is_empty() => {
                self.misshapen(node, "`weights`", "tests and numbers, like `{testDeal: 3}`")
            }
            weights => self.each(weights.map_or(&[][..], Node::entries), |reader, entry| {
                Some((entry.key.to_string(), reader.parse(&entry.value, "a weight")?))
            }),
        };
        self.required(keys, "tests", "GameTest.java");
        Some(Junit {
            tests: self.paths(keys, "tests", folder),
            against: self.paths(keys, "against", folder),
            jars: self.paths(keys, "jars", folder),
            timeout: self.optional(keys, "timeout"),
            weights: weights?,
        })
    }
}

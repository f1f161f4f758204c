//! The `reference` key: the instructor's solution, built and isolated like a submission.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::Value;

use crate::build::{Builder, Setup};
use crate::languages::{self, Language};
use crate::model::{Stop, TimeLimit, text};
use crate::sandbox::Limits;
use crate::spec::GameLoader;
use crate::subject::Launcher;
use crate::submission::{Submission, Unreadable};
use crate::yaml::{Key, Keys, Kind, Node, Reader, Shape, real, schema};

/// The usual limit for a call. It is above a student's, since a late reference stops all marking.
const TIMEOUT: TimeLimit = TimeLimit(Duration::from_secs(10));

/// The key that a reference has besides those of its language.
const DIR: &[Key] = &[Key::new("dir", Shape::PATH, "The solution's folder.").required("solution")];

fn table() -> Vec<Key> {
    let able = languages::ALL.iter().filter(|language| language.reference_example.is_some());
    let timeout = Key::new("timeout", Shape::Quantity, "Its time limit for one call.");
    able.map(Language::key).chain([timeout]).collect()
}

pub(super) fn schema() -> Value {
    let mut schema = schema::object(&table());
    for key in table().iter().filter(|key| !key.shape.table().is_empty()) {
        schema["properties"][key.name] = schema::object(&[DIR, key.shape.table()].concat());
    }
    schema
}

#[derive(Clone)]
pub(crate) struct Reference {
    /// The solution, laid out like a submission.
    pub dir: PathBuf,
    pub setup: Setup,
    pub(super) timeout: TimeLimit,
}

impl Reference {
    pub fn read(reader: &mut Reader, node: &Node, loader: &mut dyn GameLoader) -> Option<Self> {
        let table = table();
        let keys = Keys::read(reader, node, "`reference`", &table)?;
        let timeout = keys.parse(reader, "timeout").unwrap_or(TIMEOUT);
        let entry = keys.one_of(reader, "a reference", "language")?;
        let (language, inner) = (languages::named(&entry.key)?, &entry.value);
        let example = language.reference_example?;
        if inner.entries().is_empty() {
            let wanted = format!("keys such as `dir: solution` and `{example}`");
            return reader.misshapen(inner, &format!("`{}`", entry.key), wanted);
        }
        let own = Keys::unchecked(inner, DIR);
        own.require_all(reader);
        let dir = own.path(reader, "dir");
        let rest = inner.entries().iter().filter(|entry| &*entry.key != "dir").cloned();
        let rest = Node { span: inner.span, kind: Kind::Map(rest.collect()) };
        if rest.entries().is_empty() {
            let help = format!("add `{example}`");
            return reader.fail(inner.span, "nothing says how to start it", help);
        }
        let (setup, dir) = (language.setup(reader, &rest, None, loader), dir?);
        if dir.canonicalize().is_ok_and(|dir| reader.folder.starts_with(dir)) {
            let help = "give it a folder of its own, which can be kept from students";
            let title = "the reference's folder holds the game file";
            return reader.fail(own.get("dir")?.span, title, help);
        }
        let named = reader.files.iter().map(|file| file.path.clone());
        let secret =
            [reader.folder.join("."), real(&reader.source.name)].into_iter().chain(named).collect();
        Some(Self { dir, setup: Setup { secret, ..setup? }, timeout })
    }

    pub fn limits(&self) -> Limits {
        Limits { step: self.timeout, ..Limits::DEFAULT }
    }

    pub fn build(&self) -> Result<Box<dyn Launcher>, Stop> {
        let submission = Submission::open(&self.dir).map_err(|unreadable| match unreadable {
            Unreadable::Theirs(_) => Stop::BadInput("its `dir` holds no files to use".into()),
            Unreadable::Internal(stop) => stop,
        })?;
        let built = Builder::new(&self.setup, self.limits(), &[])?.build(submission, None, None)?;
        if let Some(remark) = built.first_fault() {
            // A remark about a file quotes its source, and any other quotes a tool's output.
            let output = if remark.file.is_some() { "" } else { &remark.quote };
            return Err(Stop::BadInput(format!("{remark}{}", text::last_words(output))));
        }
        Ok(Box::new(built))
    }
}

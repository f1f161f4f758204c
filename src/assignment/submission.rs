//! The `submission` key: what students hand in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::console::dialect::Dialect;
use crate::games::Engine;
use crate::yaml::{Keys, Node, Reader};

#[derive(Clone, Debug)]
pub(crate) enum Work {
    Java(JavaWork),
    Program(ProgramWork),
}

#[derive(Clone, Debug)]
pub(crate) struct JavaWork {
    /// The full name of the class by which the work is found, and that `new` constructs.
    pub class: String,
    pub release: Option<u32>,
    /// Jars and sources that the course supplies. They win over a student's own copies.
    pub support: Vec<PathBuf>,
    /// The adapter's source file. The other sources in its folder are compiled with it.
    pub adapter: Option<PathBuf>,
    /// Sources that stand in for the student's classes while the adapter is compiled.
    pub stubs: Vec<PathBuf>,
    /// Copied into the folder in which the classes run.
    pub data: Vec<PathBuf>,
}

/// A program in any language. Its commands are lines for `sh`.
#[derive(Clone, Debug, Default)]
pub(crate) struct ProgramWork {
    pub build: Option<String>,
    pub run: String,
    /// Copied over the submission before it is built.
    pub data: Vec<PathBuf>,
    /// How it talks, if it is a console game and not a protocol program.
    pub dialect: Option<Arc<Dialect>>,
}

impl ProgramWork {
    /// A dialect that says how to start the program also says how to build it, or not to.
    pub fn speaking(&self, dialect: &Arc<Dialect>) -> Self {
        let inherited = self.build.clone().filter(|_| dialect.run.is_none());
        Self {
            build: dialect.build.clone().or(inherited),
            run: dialect.run.clone().unwrap_or_else(|| self.run.clone()),
            data: self.data.clone(),
            dialect: Some(Arc::clone(dialect)),
        }
    }

    /// Whether a path is, or is in, something that `data` copies over the submission.
    pub fn supplies(&self, path: &str) -> bool {
        self.data
            .iter()
            .filter_map(|data| data.file_name())
            .any(|it| Path::new(path).starts_with(it))
    }

    pub fn lines(&self) -> impl Iterator<Item = &String> {
        self.build.iter().chain([&self.run])
    }
}

impl Work {
    pub fn is_console(&self) -> bool {
        matches!(self, Self::Program(program) if program.dialect.is_some())
    }
}

fn is_class_name(name: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|c: char| !c.is_numeric())
            && part.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '$'))
    };
    name.split('.').all(is_part) && !name.ends_with(".java") && !name.ends_with(".class")
}

impl Reader<'_> {
    pub(crate) fn work(
        &mut self,
        node: &Node,
        folder: &Path,
        game: Option<&Arc<Engine>>,
    ) -> Option<Work> {
        let kinds = ["java", "program", "console"];
        let keys = self.keys(node, "`submission`", &kinds)?;
        let (kind, node) = self.one_of(keys, "a submission", &kinds)?;
        match kind {
            "java" => self.java_work(node, folder).map(Work::Java),
            "console" => self.console_work(node, folder, game).map(Work::Program),
            _ => {
                let keys = self.keys(node, "`program`", &["build", "run", "data"])?;
                self.program_work(keys, folder).map(Work::Program)
            }
        }
    }

    pub(crate) fn java_work(&mut self, node: &Node, folder: &Path) -> Option<JavaWork> {
        let keys = self.keys(
            node,
            "`java`",
            &["class", "release", "support", "adapter", "stubs", "data"],
        )?;
        let class = self.required(keys, "class", "package.Name").and_then(|node| {
            let name = &*self.scalar(node, "`class`")?.text;
            if is_class_name(name) {
                Some(name.to_owned())
            } else {
                self.invalid(
                    node.span,
                    name,
                    "`class`",
                    "write the class's full name, like `game.Board`",
                )
            }
        });
        Some(JavaWork {
            release: keys.get("release").and_then(|node| self.whole(node, "`release`", 8..=99)),
            support: self.paths(keys, "support", folder),
            adapter: self.path(keys, "adapter", folder),
            stubs: self.paths(keys, "stubs", folder),
            data: self.paths(keys, "data", folder),
            class: class?,
        })
    }

    fn program_work(&mut self, keys: Keys<'_>, folder: &Path) -> Option<ProgramWork> {
        let build = keys.get("build").and_then(|node| self.shell_line(node, "`build`"));
        let run =
            self.required(keys, "run", "./game").and_then(|node| self.shell_line(node, "`run`"));
        Some(ProgramWork {
            build,
            data: self.paths(keys, "data", folder),
            run: run?,
            dialect: None,
        })
    }

    fn console_work(
        &mut self,
        node: &Node,
        folder: &Path,
        game: Option<&Arc<Engine>>,
    ) -> Option<ProgramWork> {
        let keys = self.keys(node, "`console`", &["build", "run", "dialect", "data"])?;
        let program = self.program_work(keys, folder);
        self.required(keys, "dialect", "dialect.yaml")?;
        let dialect = Dialect::load(
            &self.path(keys, "dialect", folder)?,
            Some(game?),
            &mut super::Games::default(),
            self.problems,
        );
        Some(program?.speaking(&Arc::new(dialect?)))
    }

    pub(crate) fn shell_line(&mut self, node: &Node, what: &str) -> Option<String> {
        let line = self.text(node, what)?.trim();
        if line.is_empty() {
            return self.fail(node.span, format!("{what} is empty"), "write a shell command");
        }
        Some(line.into())
    }
}

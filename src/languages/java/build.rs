//! A Java submission once it is compiled: what starts the host on it, and what checks ask of it.

use std::any::Any;
use std::sync::Arc;

use serde_json::json;

use super::editor::JavaEditor;
use super::{Compiled, JavaToolchain};
use crate::build::{Build, Builder, Built, Editor, Toolchain, Work};
use crate::model::{Remark, Stop};
use crate::sandbox::{Isolation, Scratch};
use crate::subject::{Abilities, Hosted, Launcher, Pool, ValueForm};

pub(super) struct JavaBuild {
    pub toolchain: Arc<JavaToolchain>,
    pub compiled: Arc<Compiled>,
    errors: Vec<Remark>,
    host: Hosted,
    /// The folder for changed copies, which the host can read.
    copies: Scratch,
}

/// A toolchain or a build as Java's own. It cannot fail, since only Java has Java's checks.
fn downcast<T: Any>(part: &dyn Any) -> Result<&T, Stop> {
    part.downcast_ref().ok_or_else(|| Stop::Internal("a Java check met other work".into()))
}

impl JavaToolchain {
    pub fn of(builder: &Builder) -> Result<&Self, Stop> {
        downcast(&*builder.toolchain)
    }
}

impl JavaBuild {
    pub fn of(built: &Built) -> Result<&Self, Stop> {
        downcast(&*built.build)
    }
}

impl Toolchain for JavaToolchain {
    fn build(self: Arc<Self>, work: &mut Work) -> Result<Box<dyn Build>, Stop> {
        let (class, adapter) = (&self.recipe.class, self.adapter.as_ref());
        let compiled = Arc::new(Compiled::build(&self, &work.submission, &mut work.repairs)?);
        if compiled.sources.is_empty() {
            work.repairs.doubts.push(Remark::new(compiled.why_missing(class)));
        }
        // An adapter may still be able to test the classes that did compile.
        let is_missing = compiled.broken.len() == compiled.sources.len()
            || (adapter.is_none() && !compiled.errors_of(0).is_empty());
        let supplied = adapter.map(|(folder, _)| folder).into_iter().chain(&self.support);
        let (copies, classes) = (Scratch::new()?, Arc::clone(&compiled));
        let isolation = compiled.shown_in(self.isolation.clone()).reading(copies.path());
        let forgets = compiled.leaves_no_trace()?;
        let abilities = Abilities { forgets, is_slow_to_warm_up: true, ..Abilities::default() };
        let host = Hosted {
            name: "Java",
            launch: self.launch(&[], &["referee.Host".into()], isolation, work.limits)?,
            abilities,
            values: ValueForm::Declared,
            hello: json!({
                "class": class,
                "adapter": adapter.map(|(_, name)| name),
                "supplied": Vec::from_iter(supplied.map(|path| path.to_string_lossy())),
                "student": compiled.classes().to_string_lossy(),
                // Such code cannot end the JVM while replies wait in it.
                "batches_replies": forgets,
            }),
            missing: is_missing.then(|| class.clone()),
            why_missing: Arc::new(move |name| classes.why_missing(name)),
            pool: Pool::new(abilities),
            hangs: Arc::default(),
            is_hurried: false,
        };
        Ok(Box::new(JavaBuild {
            errors: compiled.errors(),
            host,
            copies,
            compiled,
            toolchain: self,
        }))
    }

    fn shut_down_idle(&self) {
        self.compiler.shut_down_idle();
    }
}

impl Build for JavaBuild {
    fn launcher(&self) -> &dyn Launcher {
        &self.host
    }

    fn errors(&self) -> &[Remark] {
        &self.errors
    }

    fn excuses(&self) -> Vec<Remark> {
        self.compiled.excuses()
    }

    fn why_not_compiled(&self, root: &str, path: &str) -> Option<String> {
        if !path.ends_with(".java") {
            return None;
        }
        let sources = &self.compiled.sources;
        let source = sources.iter().position(|file| file.path.strip_prefix(root) == Some(path));
        match source.map(|at| (&sources[at], self.compiled.blame(at))) {
            None => Some("was not compiled with the rest of the work".into()),
            Some((_, Some(_))) => Some("does not compile".into()),
            Some((file, _)) if file.was_moved || !path.ends_with(&file.compiled_name()) => {
                Some("does not have the required package line and class name".into())
            }
            Some(_) => None,
        }
    }

    fn editor(&self) -> Option<Box<dyn Editor + '_>> {
        let Self { toolchain, compiled, host, copies, .. } = self;
        let editor = || Box::new(JavaEditor::new(toolchain, compiled, host, copies)) as _;
        self.host.missing.is_none().then(editor)
    }

    fn environment(&self, isolation: Isolation) -> Isolation {
        let class_path = [&self.toolchain.support[..], &[self.compiled.classes()]].concat();
        let isolation = class_path.iter().fold(isolation, |all, path| all.reading(path));
        isolation.with_variable("CLASSPATH", std::env::join_paths(class_path).unwrap_or_default())
    }
}

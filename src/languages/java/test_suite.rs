//! An instructor's JUnit tests: compiled and listed once, with no submission, and then run on each.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde_json::json;

use super::compiler::Compiler;
use super::toolchain::files_in;
use super::{CLASSES, JavaFile, JavaToolchain, simple_name, sources_in};
use crate::model::{Call, Points, Stop, TimeLimit};
use crate::sandbox::{Isolation, Limits, Scratch};
use crate::wire::Conversation;

static RUNNERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/languages/java/runners/referee");

/// Where Debian's `junit4` and `junit5` packages put their jars.
pub(crate) const SYSTEM_JARS: &str = "/usr/share/java";
const JUNIT_4: [&str; 2] = ["junit4", "hamcrest-core"];
const JUNIT_5: [&str; 8] = [
    "junit-jupiter-api",
    "junit-jupiter-engine",
    "junit-jupiter-params",
    "junit-platform-commons",
    "junit-platform-engine",
    "junit-platform-launcher",
    "opentest4j",
    "apiguardian-api",
];

/// What a `junit` check says.
#[derive(Default)]
pub(super) struct Junit {
    /// Sources, or folders of them.
    pub tests: Vec<PathBuf>,
    /// A solution or a skeleton, with which the tests are compiled and listed.
    pub against: Vec<PathBuf>,
    /// Jars in place of the system's JUnit.
    pub jars: Vec<PathBuf>,
    /// Weights, by a pattern for the end of a test's name. The last that fits counts.
    pub weights: Vec<(String, Points)>,
    /// The time for one test, in place of the limit for a step.
    pub timeout: Option<TimeLimit>,
}

/// One class's tests.
pub(crate) struct TestClass {
    pub name: String,
    /// The path of its source.
    pub file: String,
    /// Each as `package.Class.method`, with its line.
    pub tests: Vec<(String, usize)>,
}

/// Compiled tests. They lie apart from the toolchain, so that no other run can read them.
pub(crate) struct TestSuite {
    pub classes: Vec<TestClass>,
    /// JUnit and the runner.
    class_path: Vec<PathBuf>,
    runner: &'static str,
    scratch: Scratch,
}

/// The system's jars for these tests, or the package that is missing.
fn system_jars(is_five: bool, sources: &[JavaFile]) -> Result<Vec<PathBuf>, &'static str> {
    let is_four = |file: &JavaFile| {
        ["org.junit.Test", "org.junit.*", "junit.framework"].iter().any(|it| file.text.contains(it))
    };
    let names = match is_five {
        false => JUNIT_4.to_vec(),
        true if !sources.iter().any(is_four) => JUNIT_5.to_vec(),
        true => [&JUNIT_5[..], &JUNIT_4, &["junit-vintage-engine"]].concat(),
    };
    let jars = names.iter().map(|name| Path::new(SYSTEM_JARS).join(format!("{name}.jar")));
    let jars: Option<_> = jars.map(|jar| jar.is_file().then_some(jar)).collect();
    jars.ok_or(if is_five { "junit5" } else { "junit4" })
}

impl TestSuite {
    /// Compiles and lists the tests. `limits` are the compiler's.
    pub fn prepare(junit: &Junit, toolchain: &JavaToolchain, limits: Limits) -> Result<Self, Stop> {
        let sources = sources_in(&junit.tests)?;
        let is_five = sources.iter().any(|file| file.names().contains("jupiter"));
        let (scratch, solution) = (Scratch::new()?, Scratch::new()?);
        let mut class_path = Vec::new();
        for (at, jar) in files_in(&junit.jars, "jar")?.iter().enumerate() {
            class_path.push(scratch.copy_in(jar, format!("jars/{at}.jar"))?);
        }
        if junit.jars.is_empty() {
            class_path = system_jars(is_five, &sources).map_err(|package| {
                let remedy = format!("install `{package}`, or name its `jars`");
                Stop::Unchecked(format!("there is no JUnit on this machine: {remedy}"))
            })?;
        }

        let isolation =
            toolchain.isolation.clone().reading(scratch.path()).reading(solution.path());
        let compiler = Compiler::new(&toolchain.jdk, &toolchain.host, limits, isolation);
        let compile = |sources: &[JavaFile], with: &[PathBuf], into, at, advice: &str| {
            let class_path = [&class_path, &toolchain.support, with].concat();
            compiler.compile_own(sources, &class_path, None, into, at).map_err(|stop| match stop {
                Stop::BadInput(why) => Stop::BadInput(format!("{why}{advice}")),
                other => other,
            })
        };
        let runner = if is_five { "Five" } else { "Four" };
        let own = RUNNERS.files().filter_map(|file| {
            let read = JavaFile::new(file.path().to_str()?.into(), file.contents());
            [runner, "TestHost"].contains(&read.stem()).then_some(read)
        });
        let advice = "; `jars` must hold all of JUnit, and for JUnit 5 its launcher and engine";
        let host = [toolchain.host.clone()];
        let own = compile(&own.collect::<Vec<_>>(), &host, &scratch, "runner", advice)?;
        let against =
            if junit.against.is_empty() { &toolchain.recipe.stubs } else { &junit.against };
        let mut against = sources_in(against)?;
        against.retain(|file| !sources.iter().any(|test| test.path == file.path));
        let against = Vec::from_iter(compile(&against, &[], &solution, CLASSES, "")?);
        let advice = "; if the tests name the students' classes, give a solution under `against`";
        compile(&sources, &against, &scratch, "tests", advice)?;

        class_path.extend(own);
        let mut suite = Self { classes: Vec::new(), class_path, runner, scratch };
        let classes = solution.path().join(CLASSES);
        let isolation = toolchain.isolation.clone().reading(&classes);
        let mut lister = suite.start(toolchain, &classes, isolation, limits)?;
        for file in &sources {
            for name in file.types.iter().map(|simple| file.full_name(simple)) {
                suite.list(&mut lister, file, name)?;
            }
        }
        if suite.classes.is_empty() {
            return Err(Stop::BadInput("a `junit` check has no test: look at its files".into()));
        }
        Ok(suite)
    }

    fn list(&mut self, jvm: &mut Conversation, file: &JavaFile, name: String) -> Result<(), Stop> {
        let refused = |why| Stop::BadInput(format!("JUnit cannot list {}: {why}", file.path));
        let reply = jvm.call(&Call::new("list", [json!(name)])).map_err(Stop::blaming_us)?;
        let listed = reply.answer.map_err(|it| refused(it.message.unwrap_or_default()))?;
        let listed = Vec::<String>::deserialize(listed).map_err(|it| refused(it.to_string()))?;
        // A suite class names the tests of others again.
        let new = listed.into_iter().filter(|test| !self.tests().any(|known| known == test));
        let lines = file.first_lines();
        let placed = |test: String| {
            let line = lines.get(simple_name(&test)).copied();
            (test, line.unwrap_or(1))
        };
        let tests: Vec<_> = new.map(placed).collect();
        if !tests.is_empty() {
            self.classes.push(TestClass { name, file: file.path.clone(), tests });
        }
        Ok(())
    }

    pub fn tests(&self) -> impl Iterator<Item = &str> {
        self.classes.iter().flat_map(|class| &class.tests).map(|(name, _)| &**name)
    }

    /// A JVM in which the tests meet these classes. It has its own copy of the assignment's data.
    pub fn start(
        &self,
        toolchain: &JavaToolchain,
        classes: &Path,
        isolation: Isolation,
        limits: Limits,
    ) -> Result<Conversation, Stop> {
        let main = ["-ea".into(), format!("referee.{}", self.runner)];
        let isolation = isolation.reading(self.scratch.path());
        let launch = toolchain.launch(&self.class_path, &main, isolation, limits)?;
        let supplied = [&[self.scratch.path().join("tests")], &toolchain.support[..]].concat();
        let supplied: Vec<_> = supplied.iter().map(|path| path.to_string_lossy()).collect();
        let setup = json!({"supplied": supplied, "student": classes.to_string_lossy()});
        Conversation::greet(&launch, &Call::new("@hello", [setup]), "JUnit")
    }
}

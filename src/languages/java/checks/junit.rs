//! The `junit` check: every test that was listed gets a verdict, whatever becomes of the JVM.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::json;

use crate::build::{Builder, Built, Needs};
use crate::check::{Check, CheckKind, Context, Examine, Examined, Nature};
use crate::languages::java::test_suite::{Junit, SYSTEM_JARS, TestClass, TestSuite};
use crate::languages::java::{Compiled, JavaBuild, JavaToolchain, simple_name};
use crate::model::{
    Call, Detail, Difference, Failure, Finding, Outcome, Points, Refusal, Stop, Verdict, text,
};
use crate::sandbox::Limits;
use crate::subject::HostError;
use crate::wire::Conversation;
use crate::yaml::{Key, Keys, Node, Reader, Role, Shape, schema};

const SOURCES: Shape = Shape::Several(&Shape::Path(Role::Secret));
const WEIGHTS: Shape =
    Shape::Other(|| json!({"type": "object", "additionalProperties": schema::of(Shape::Points)}));
#[rustfmt::skip]
const KEYS: &[Key] = &[
    Key::new("tests", SOURCES, "Test sources, or folders of them.").required("GameTest.java"),
    Key::new("against", SOURCES, "A solution or skeleton with which the tests are compiled and listed."),
    Key::new("jars", Shape::PATHS, "JUnit's jars, in place of the system's."),
    Key::new("weights", WEIGHTS, "Each test's weight."),
    Key::new("timeout", Shape::Quantity, "The time for one test, like `10s`."),
];

pub(super) const KIND: CheckKind = CheckKind {
    key: Key::new("junit", Shape::Or(&SOURCES, KEYS), "Test sources, or folders of them."),
    rank: 70,
    read,
};

fn read(reader: &mut Reader, row: Keys<'_>, _: &Context) -> Option<Box<dyn Check>> {
    if !row.has_map("junit") {
        return Some(Box::new(Junit { tests: row.paths(reader, "junit"), ..Junit::default() }));
    }
    let keys = row.map(reader, "junit")?;
    let weights = match keys.get("weights") {
        Some(node) if node.entries().is_empty() => {
            reader.misshapen(node, "`weights`", "tests and numbers, like `{testDeal: 3}`")
        }
        weights => reader.each(weights.map_or(&[][..], Node::entries), |reader, entry| {
            Some((entry.key.to_string(), reader.parse(&entry.value, "a weight")?))
        }),
    };
    Some(Box::new(Junit {
        tests: keys.paths(reader, "tests"),
        against: keys.paths(reader, "against"),
        jars: keys.paths(reader, "jars"),
        timeout: keys.parse(reader, "timeout"),
        weights: weights?,
    }))
}

impl Check for Junit {
    fn prepare(&self, builder: &Builder) -> Result<Examine<'_>, Stop> {
        let suite = TestSuite::prepare(self, JavaToolchain::of(builder)?, builder.setup.limits)?;
        check_weights(self, &suite)?;
        Ok(Box::new(move |job| examine(self, &suite, job.built)))
    }

    fn nature(&self) -> Nature {
        // What the tests are compiled against may be the solution.
        let is_for_staff = !self.against.is_empty();
        Nature { plays: true, starts_programs: true, is_for_staff, ..Nature::default() }
    }

    fn needs(&self, needs: &mut Needs) {
        needs.machine_paths.push(SYSTEM_JARS.into());
        needs.ci_packages.insert("junit4 junit5");
        if self.jars.is_empty() {
            needs.packages.extend(["junit4", "junit5"]);
        }
    }
}

#[derive(Deserialize)]
#[serde(tag = "what", rename_all = "snake_case")]
enum Event {
    Started { test: String },
    Finished { test: String, fault: Option<Thrown> },
    Ended { fault: Option<Thrown> },
}

#[derive(Deserialize)]
struct Thrown {
    /// The exception's kind, or a [`HostError`].
    error: String,
    class: String,
    message: String,
    trace: Option<String>,
}

#[derive(Clone)]
struct Fault {
    verdict: Verdict,
    message: String,
    trace: Option<String>,
    output: String,
    /// Whether the student's code threw `UnsupportedOperationException`, as a starter does.
    is_left_unwritten: bool,
}

impl Fault {
    fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        let (message, output) = (message.into(), String::new());
        Self { verdict, message, trace: None, output, is_left_unwritten: false }
    }
}

fn is_for(pattern: &str, test: &str) -> bool {
    text::fits(pattern, test) || text::fits(&format!("*.{pattern}"), test)
}

fn weight(junit: &Junit, test: &str) -> Points {
    let given = junit.weights.iter().rfind(|(pattern, _)| is_for(pattern, test));
    given.map_or(Points::ONE, |(_, weight)| *weight)
}

fn check_weights(junit: &Junit, suite: &TestSuite) -> Result<(), Stop> {
    for (pattern, _) in &junit.weights {
        if !suite.tests().any(|test| is_for(pattern, test)) {
            let advice = text::nearest(simple_name(pattern), suite.tests().map(simple_name));
            let advice = advice.as_deref().unwrap_or("write `method` or `Class.method`");
            let why = format!("`weights` names `{pattern}`, which is no test: {advice}");
            return Err(Stop::BadInput(why));
        }
    }
    if suite.tests().all(|test| weight(junit, test) == Points::ZERO) {
        return Err(Stop::BadInput("`weights` leaves no test with any weight".into()));
    }
    Ok(())
}

fn examine(junit: &Junit, suite: &TestSuite, built: &Built) -> Result<Examined, Stop> {
    let JavaBuild { toolchain, compiled: java, .. } = JavaBuild::of(built)?;
    let limits = built.work.limits;
    let limits = Limits { step: junit.timeout.unwrap_or(limits.step), ..limits };
    let run = Run { suite, toolchain, java, limits };
    let mut outcomes = Vec::new();
    for class in &suite.classes {
        let mut results = Results::new();
        while results.len() < class.tests.len() {
            run.run_rest(class, &mut results)?;
        }
        for (test, line) in &class.tests {
            let package = class.name.strip_suffix(simple_name(&class.name)).unwrap_or_default();
            let name = test.strip_prefix(package).unwrap_or(test).into();
            let passed = Outcome::new(&class.file, *line, name, Verdict::Pass);
            let passed = Outcome { points: weight(junit, test), ..passed };
            outcomes.push(match results.remove(&**test).flatten() {
                Some(fault) => failed(passed, fault),
                None => passed,
            });
        }
    }
    Ok(Examined::Tests(outcomes))
}

fn failed(outcome: Outcome, fault: Fault) -> Outcome {
    let Fault { verdict, message, trace, output, is_left_unwritten } = fault;
    let detail = trace.map(Detail::Trace);
    let differences = vec![Difference { detail, is_left_unwritten, ..Difference::saying(message) }];
    let finding = Finding { line: outcome.line, differences, ..Finding::default() };
    Outcome { verdict, ..outcome }.failing(Failure { output, ..finding.into() })
}

/// Each test's fault, which is `None` if it passed.
type Results<'a> = HashMap<&'a str, Option<Fault>>;

struct Run<'a> {
    suite: &'a TestSuite,
    toolchain: &'a JavaToolchain,
    java: &'a Compiled,
    limits: Limits,
}

impl Run<'_> {
    /// Runs the tests that have no result yet in a new JVM. At least one gets a result.
    fn run_rest<'c>(&self, class: &'c TestClass, results: &mut Results<'c>) -> Result<(), Stop> {
        let names = class.tests.iter().map(|(name, _)| &**name);
        let mut left: Vec<&str> = names.filter(|name| !results.contains_key(name)).collect();
        if self.java.broken.len() == self.java.sources.len() {
            let why = self.java.why_missing(&self.toolchain.recipe.class);
            let fault = Some(Fault::new(Verdict::BuildError, why));
            results.extend(left.into_iter().map(|test| (test, fault.clone())));
            return Ok(());
        }
        let isolation = self.java.shown_in(self.toolchain.isolation.clone());
        let mut jvm =
            self.suite.start(self.toolchain, &self.java.classes(), isolation, self.limits)?;
        let mut call = Call::new("run", [json!(class.name), json!(left)]);
        let mut running = None;
        let fault = loop {
            let reply = jvm.call(&std::mem::replace(&mut call, Call::new("next", [])));
            let event = match reply.map(|reply| reply.answer.map(Option::<Event>::deserialize)) {
                Ok(Ok(Ok(event))) => event,
                Ok(_) => break Fault::new(Verdict::ProtocolError, "JUnit's report was garbled"),
                Err(Stop::Fault(verdict, cause)) => break self.stopped(verdict, cause, running),
                Err(other) => return Err(other),
            };
            match event {
                None => {}
                Some(Event::Started { test }) => {
                    running = left.iter().copied().find(|it| *it == test);
                }
                Some(Event::Finished { test, fault }) => {
                    let fault = fault.map(|thrown| self.fault(thrown, &mut jvm));
                    let is_full =
                        fault.as_ref().is_some_and(|it| it.verdict == Verdict::MemoryLimit);
                    let Some(at) = left.iter().position(|name| *name == test) else { continue };
                    results.insert(left.remove(at), fault);
                    if is_full || left.is_empty() {
                        return Ok(());
                    }
                    running = None;
                    jvm.begin();
                }
                Some(Event::Ended { fault: Some(thrown) }) => break self.fault(thrown, &mut jvm),
                Some(Event::Ended { fault: None }) => {
                    break Fault::new(Verdict::Mismatch, "the test never reported a result");
                }
            }
        };
        // With no test running, it was the set-up that all of them need.
        let fault = Some(Fault { output: jvm.output(), ..fault });
        let blamed = running.map_or(left, |test| vec![test]);
        results.extend(blamed.into_iter().map(|test| (test, fault.clone())));
        Ok(())
    }

    fn stopped(&self, verdict: Verdict, cause: String, running: Option<&str>) -> Fault {
        let what = if running.is_some() { "the test" } else { "the tests' set-up" };
        let message = match verdict {
            Verdict::Timeout => format!("{what} did not finish within {}", self.limits.step),
            Verdict::Crash => format!("Java ended during {what}"),
            _ => cause,
        };
        Fault::new(verdict, message)
    }

    fn fault(&self, thrown: Thrown, jvm: &mut Conversation) -> Fault {
        let Thrown { error, class, message, trace } = thrown;
        let message = message.split_whitespace().collect::<Vec<_>>().join(" ");
        let (verdict, message) = match (HostError::of(&error), &*error) {
            (Some(HostError::Crash), _) => (Verdict::Crash, message),
            (Some(HostError::Memory), _) => {
                (Verdict::MemoryLimit, format!("the test needed more than {}", self.limits.memory))
            }
            (Some(HostError::MissingClass), _) => {
                (Verdict::BuildError, self.java.why_missing(&message))
            }
            _ if message.is_empty() => (Verdict::Mismatch, simple_name(&class).into()),
            (Some(HostError::MissingMember), _)
            | (_, "assertion_error" | "assertion_failed_error" | "comparison_failure") => {
                (Verdict::Mismatch, message)
            }
            _ => (Verdict::Mismatch, format!("{}: {message}", simple_name(&class))),
        };
        let (message, output) = (text::clip_to(&message, 400).into(), jvm.output());
        Fault { verdict, message, trace, output, is_left_unwritten: error == Refusal::STUB }
    }
}

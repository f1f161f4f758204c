//! Runs Checkstyle on one submission after another, isolated, and gives its XML reports.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use globset::GlobSet;
use serde_json::json;

use super::host::JAR;
use super::{JavaFile, JavaToolchain};
use crate::build::{Builder, beside};
use crate::languages::warm::Warm;
use crate::model::{Call, Stop, text};
use crate::sandbox::{Isolation, Launch, Scratch, find_program, no_scratch, run_to_end};

const CONFIG: &str = "config.xml";
const REPORT: &str = "report.xml";
/// The JVM's options. Gradle and Eclipse set `config_loc`, and configurations rely on it.
const OPTIONS: &str = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xms32m -Xmx512m \
                       -Duser.language=en -Dconfig_loc=.";

/// What a `checkstyle` check says.
pub(crate) struct Checkstyle {
    pub config: PathBuf,
    pub files: Option<GlobSet>,
    pub jar: Option<PathBuf>,
}

pub(crate) struct StyleChecker {
    /// The command as a person would run it, less the sources.
    once: Launch,
    warm: Warm,
    /// Whether this machine's Checkstyle has shown that it cannot be kept warm.
    is_cold: AtomicBool,
    /// Holds a numbered folder for each submission while it is checked.
    scratch: Scratch,
    checked: AtomicU64,
}

impl StyleChecker {
    /// Makes a checker, and starts nothing yet. `None` if the machine has no Checkstyle.
    pub fn prepare(style: &Checkstyle, builder: &Builder) -> Result<Option<Self>, Stop> {
        let (toolchain, config) = (JavaToolchain::of(builder)?, &style.config);
        let scratch = Scratch::new()?;
        let mut isolation = builder.isolation.clone().reading(scratch.path());
        let mut command: Vec<OsString> = match (&style.jar, find_program("checkstyle")) {
            (Some(jar), _) => {
                toolchain.jdk.command(["-jar".into(), scratch.copy_in(jar, "checkstyle.jar")?])
            }
            (None, Some(program)) => {
                isolation = isolation.needing(std::slice::from_ref(&program));
                vec![program.into()]
            }
            (None, None) => return Ok(None),
        };
        command.extend(["-c", CONFIG, "-f", "xml", "-o", REPORT].map(OsString::from));
        // A configuration may name the files beside it, such as its suppressions.
        let beside = beside(config, "xml").into_iter();
        let isolation = beside.fold(isolation, Isolation::supplying).holding(config, CONFIG);
        let launch = |isolation: Isolation, options: &str| Launch {
            command: command.clone(),
            limits: builder.setup.limits,
            isolation: Some(Arc::new(isolation.with_variable("JAVA_TOOL_OPTIONS", options))),
        };
        let with_agent = isolation.clone().holding(&toolchain.host, JAR);
        let warm = launch(with_agent, &format!("{OPTIONS} -javaagent:{JAR}"));
        let (once, warm) = (launch(isolation, OPTIONS), Warm::new(warm, "Checkstyle"));
        Ok(Some(Self { once, warm, is_cold: false.into(), scratch, checked: 0.into() }))
    }

    /// What `read` makes of the report and of the sources' paths in it; `None` if it is not whole.
    ///
    /// `beside` are empty files that stand in for those which a rule looks for, by their paths
    /// among the sources. With no whole report, it gives [`Stop::Unchecked`].
    pub fn check<T>(
        &self,
        sources: &[&JavaFile],
        beside: &[PathBuf],
        read: impl Fn(&str, &[PathBuf]) -> Option<T>,
    ) -> Result<T, Stop> {
        let number = PathBuf::from(self.checked.fetch_add(1, Ordering::Relaxed).to_string());
        let write = |file: &&JavaFile| {
            self.scratch.write(number.join(file.compiled_name()), file.text.as_bytes())
        };
        let paths: Vec<PathBuf> = sources.iter().map(write).collect::<Result<_, _>>()?;
        for path in beside {
            self.scratch.write(number.join(path), b"")?;
        }
        let folder = self.scratch.path().join(number);
        // The command has the last word on anything unusual.
        let found = match self.check_warm(&paths).and_then(|report| read(&report, &paths)) {
            Some(found) => Ok(found),
            None => self.check_once(&folder, &paths, |report| read(report, &paths)),
        };
        fs::remove_dir_all(&folder).map_err(no_scratch)?;
        found
    }

    fn check_warm(&self, paths: &[PathBuf]) -> Option<String> {
        if self.is_cold.load(Ordering::Relaxed) {
            return None;
        }
        let paths: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
        let call = Call::new("check", [json!(CONFIG), json!(REPORT), json!(paths)]);
        let report = self.warm.serve(|jvm| {
            let finished = jvm.call(&call)?.answer.is_ok();
            let report = jvm.folder().filter(|_| finished).map(|folder| folder.join(REPORT));
            Ok(report.and_then(|report| fs::read_to_string(report).ok()))
        });
        if let Err(Stop::Internal(_)) = report {
            self.is_cold.store(true, Ordering::Relaxed);
        }
        report.ok()?
    }

    /// Runs the command itself on the sources in `folder`.
    fn check_once<T>(
        &self,
        folder: &Path,
        paths: &[PathBuf],
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Stop> {
        let mut launch = self.once.clone();
        launch.command.extend(paths.iter().map(OsString::from));
        let ran = run_to_end(&launch).map_err(Stop::blaming_us)?;
        // Its exit status is a count of errors, and a report that is missing is never clean.
        let report =
            ran.cell.as_ref().and_then(|cell| fs::read_to_string(cell.work().join(REPORT)).ok());
        report.and_then(|report| read(&report)).ok_or_else(|| {
            let mut lines = ran.output.lines().rev();
            let cause = lines.find(|it| it.starts_with("Caused by") || it.contains("Exception:"));
            let cause = cause.unwrap_or_default().replace(&format!("{}/", folder.display()), "");
            let (ending, cause) = (ran.ending(), text::clip(&cause));
            Stop::Unchecked(format!("Checkstyle {ending} with no whole report: {cause}"))
        })
    }

    /// Frees the memory of the JVMs that are not at work.
    pub fn shut_down_idle(&self) {
        self.warm.shut_down_idle();
    }
}

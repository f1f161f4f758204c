//! The JDK on this machine.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::model::Stop;
use crate::sandbox::{Launch, Limits, find_program, run_to_end};

const OLDEST: u32 = 17;

/// Flags that send a JVM's own messages to standard error, and make it the same in any locale.
const FLAGS: [&str; 9] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:ActiveProcessorCount=2",
    "-XX:-UsePerfData",
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Djava.awt.headless=true",
];

#[derive(Clone, Debug)]
pub(crate) struct Jdk {
    home: PathBuf,
    /// The full version, such as `17.0.15`.
    pub version: String,
    pub feature: u32,
}

impl Jdk {
    /// Finds the JDK in `JAVA_HOME`, or else the one whose `javac` is on `PATH`.
    pub fn find() -> Result<Self, Stop> {
        let missing = |why: &str| {
            Stop::Internal(format!(
                "{why}: install a JDK, {OLDEST} or newer, and put it on PATH or in JAVA_HOME"
            ))
        };
        let home = env::var_os("JAVA_HOME").filter(|home| !home.is_empty());
        let named = home.map(|home| Path::new(&home).join("bin/javac"));
        let javac = named.filter(|javac| javac.is_file()).or_else(|| find_program("javac"));
        let javac = javac.and_then(|javac| javac.canonicalize().ok());
        let javac = javac.ok_or_else(|| missing("there is no `javac`"))?;
        let around = javac.ancestors().nth(2).and_then(Self::in_home);
        match around.or_else(|| Self::in_home(&ask_for_home(&javac)?)) {
            Some(jdk) if jdk.feature >= OLDEST => Ok(jdk),
            Some(Self { home, version, .. }) => {
                Err(missing(&format!("the JDK in {} is version {version}", home.display())))
            }
            None => Err(missing(&format!("{} belongs to no working JDK", javac.display()))),
        }
    }

    fn in_home(home: &Path) -> Option<Self> {
        let release = fs::read_to_string(home.join("release")).ok()?;
        let version =
            release.lines().find_map(|line| line.strip_prefix("JAVA_VERSION="))?.trim_matches('"');
        let feature = version.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        Some(Self { home: home.into(), version: version.into(), feature })
    }

    pub fn java(&self) -> PathBuf {
        self.home.join("bin/java")
    }

    /// `java` with the usual flags, and then these words.
    pub fn command(&self, words: impl IntoIterator<Item = impl Into<OsString>>) -> Vec<OsString> {
        let start = [self.java().into()].into_iter().chain(FLAGS.map(OsString::from));
        start.chain(words.into_iter().map(Into::into)).collect()
    }
}

/// Asks for the home of a `javac` that is only a launcher, as on macOS and with version managers.
fn ask_for_home(javac: &Path) -> Option<PathBuf> {
    let ask = r#""$0" -J-XshowSettings:properties -version 2>&1 | grep -F java.home"#;
    let command = vec!["/bin/sh".into(), "-c".into(), ask.into(), javac.into()];
    let ran = run_to_end(&Launch { command, limits: Limits::BUILD, isolation: None }).ok()?;
    ran.output.lines().find_map(|line| line.trim().strip_prefix("java.home = ")).map(PathBuf::from)
}

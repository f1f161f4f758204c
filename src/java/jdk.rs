//! The JDK on this machine, and the host's classes compiled by it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use include_dir::{Dir, include_dir};
use sha2::{Digest, Sha256};

use crate::model::Stop;
use crate::sandbox::{Isolation, Launch, Limits, Scratch, find_program, no_scratch, run_to_end};

static HOST: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/java/host/referee");

const OLDEST: u32 = 17;

/// A JVM's own messages go to standard error, and its work is the same in any locale.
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
    /// Such as `17.0.15`.
    pub version: String,
    pub feature: u32,
}

impl Jdk {
    /// The one in `JAVA_HOME`, or else the one whose `javac` is on `PATH`.
    pub fn find() -> Result<Self, Stop> {
        let missing = |why: &str| {
            Stop::Ours(format!(
                "{why}: install a JDK, {OLDEST} or newer, and put it on PATH or in JAVA_HOME"
            ))
        };
        let named = env::var_os("JAVA_HOME")
            .filter(|home| !home.is_empty())
            .map(|home| Path::new(&home).join("bin/javac"));
        let javac = named.filter(|javac| javac.is_file()).or_else(|| find_program("javac"));
        let javac = javac
            .and_then(|javac| javac.canonicalize().ok())
            .ok_or_else(|| missing("there is no `javac`"))?;
        let jdk = javac
            .ancestors()
            .nth(2)
            .and_then(Self::in_home)
            .or_else(|| Self::in_home(&ask_for_home(&javac)?));
        match jdk {
            Some(jdk) if jdk.feature >= OLDEST => Ok(jdk),
            Some(jdk) => Err(missing(&format!(
                "the JDK in {} is version {}",
                jdk.home.display(),
                jdk.version
            ))),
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

    /// Puts the host's classes into a folder of `scratch`. They are compiled once for each JDK and
    /// kept in the user's cache, where no submission can write.
    pub(super) fn install_host(
        &self,
        scratch: &Scratch,
        isolation: &Isolation,
    ) -> Result<PathBuf, Stop> {
        let cached = self.cache_folder();
        if let Some(cached) =
            cached.as_ref().filter(|cached| cached.join("referee/Host.class").is_file())
        {
            return scratch.copy_in(cached, "host");
        }
        let mut command: Vec<OsString> = vec![self.home.join("bin/javac").into()];
        command.extend(FLAGS.map(|flag| format!("-J{flag}").into()));
        command.extend(
            ["-J-Xmx256m", "-proc:none", "-XDstringConcat=inline", "-d", "."].map(OsString::from),
        );
        for file in HOST.files() {
            command.push(
                scratch.write(Path::new("host-source").join(file.path()), file.contents())?.into(),
            );
        }
        let isolation = Some(Arc::new(isolation.clone()));
        let ran = run_to_end(&Launch { command, limits: Limits::BUILD, isolation })
            .map_err(Stop::blaming_us)?;
        let Some(cell) = ran.cell.as_ref().filter(|_| ran.succeeded()) else {
            return Err(Stop::Ours(format!(
                "the JDK does not work: javac {}: {}",
                ran.ending(),
                ran.output
            )));
        };
        let host = scratch.copy_in(&cell.work(), "host")?;
        // Without a cache, the next run only takes longer.
        let _ = cached.map(|cached| keep(&host, &cached));
        Ok(host)
    }

    fn cache_folder(&self) -> Option<PathBuf> {
        let cache =
            env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
        let cache = cache.or_else(|| Some(env::home_dir()?.join(".cache")))?;
        let digest =
            HOST.files().fold(Sha256::new(), |digest, file| digest.chain_update(file.contents()));
        let digest: String =
            digest.finalize()[..10].iter().map(|byte| format!("{byte:02x}")).collect();
        Some(cache.join(format!("referee/host-java{}-{digest}", self.feature)))
    }
}

/// All at once, since another run may be reading.
fn keep(host: &Path, cached: &Path) -> Result<(), Stop> {
    let keep = || {
        let parent = cached.parent().unwrap_or(cached);
        fs::create_dir_all(parent)?;
        let staging = tempfile::tempdir_in(parent)?;
        fs::create_dir(staging.path().join("referee"))?;
        for class in fs::read_dir(host.join("referee"))? {
            let class = class?;
            let copy = staging.path().join("referee").join(class.file_name());
            fs::copy(class.path(), &copy)?;
            fs::File::open(copy)?.sync_all()?;
        }
        fs::rename(staging.path(), cached)
    };
    keep().map_err(no_scratch)
}

/// For a `javac` that is only a launcher, as on macOS and with version managers.
fn ask_for_home(javac: &Path) -> Option<PathBuf> {
    let ask = r#""$0" -J-XshowSettings:properties -version 2>&1 | grep -F java.home"#;
    let command = vec!["/bin/sh".into(), "-c".into(), ask.into(), javac.into()];
    let ran = run_to_end(&Launch { command, limits: Limits::BUILD, isolation: None }).ok()?;
    ran.output.lines().find_map(|line| line.trim().strip_prefix("java.home = ")).map(PathBuf::from)
}

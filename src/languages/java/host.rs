//! The jar of referee's own Java. It is compiled once for each JDK and kept in the user's cache,
//! where no submission can write.

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use include_dir::{Dir, include_dir};
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::Jdk;
use super::compiler::Compiler;
use crate::model::Stop;
use crate::sandbox::{Scratch, no_scratch};

static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/languages/java/host/referee");

pub(super) const JAR: &str = "referee.jar";
const MANIFEST: &str = "Manifest-Version: 1.0\nPremain-Class: referee.Style\n";
const BOOTSTRAP: &str = include_str!("host/Bootstrap.java");
const JAVAC: [&str; 6] =
    ["-d", "host", "-encoding", "UTF-8", "-proc:none", "-XDstringConcat=inline"];

/// Puts [`JAR`] into `scratch`, where `compiler` expects it.
pub(super) fn install(jdk: &Jdk, compiler: &Compiler, scratch: &Scratch) -> Result<(), Stop> {
    let cached = cache_file(jdk);
    if let Some(jar) = cached.as_deref().and_then(take) {
        return scratch.write(JAR, &jar).map(drop);
    }
    let jar = build(compiler, scratch)?;
    // Without a cache, the next run only takes longer.
    if let Some(cached) = cached {
        let _ = keep(&jar, &cached);
    }
    scratch.write(JAR, &jar).map(drop)
}

/// Compiles the host. The same JVM goes on to compile submissions, so javac warms up only once.
fn build(compiler: &Compiler, scratch: &Scratch) -> Result<Vec<u8>, Stop> {
    let mut words = vec![scratch.write("Bootstrap.java", BOOTSTRAP.as_bytes())?];
    words.extend(JAVAC.map(PathBuf::from));
    for file in SOURCES.files() {
        words.push(scratch.write(Path::new("host").join(file.path()), file.contents())?);
    }
    pack(&compiler.start_with(&words)?.join("host/referee")).map_err(no_scratch)
}

/// Makes the jar. It is not compressed, since every JVM of a run reads it.
fn pack(classes: &Path) -> io::Result<Vec<u8>> {
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    jar.start_file("META-INF/MANIFEST.MF", stored)?;
    jar.write_all(MANIFEST.as_bytes())?;
    for class in fs::read_dir(classes)? {
        let class = class?;
        jar.start_file(format!("referee/{}", class.file_name().display()), stored)?;
        jar.write_all(&fs::read(class.path())?)?;
    }
    Ok(jar.finish()?.into_inner())
}

fn cache_file(jdk: &Jdk) -> Option<PathBuf> {
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let cache = cache.or_else(|| Some(env::home_dir()?.join(".cache")))?;
    let digest = Sha256::new().chain_update(MANIFEST);
    let digest = SOURCES.files().fold(digest, |digest, file| digest.chain_update(file.contents()));
    let digest: String = digest.finalize()[..10].iter().map(|byte| format!("{byte:02x}")).collect();
    Some(cache.join(format!("referee/host-java{}-{digest}.jar", jdk.feature)))
}

/// The cached jar, unless it does not have the digest that [`keep`] put after it.
fn take(cached: &Path) -> Option<Vec<u8>> {
    let mut jar = fs::read(cached).ok()?;
    let digest = jar.split_off(jar.len().checked_sub(Sha256::output_size())?);
    (Sha256::digest(&jar)[..] == digest[..]).then_some(jar)
}

/// Writes the jar to the cache, all at once, since another run may be reading.
fn keep(jar: &[u8], cached: &Path) -> io::Result<()> {
    let parent = cached.parent().unwrap_or(cached);
    fs::create_dir_all(parent)?;
    let mut draft = tempfile::NamedTempFile::new_in(parent)?;
    draft.write_all(jar)?;
    draft.write_all(&Sha256::digest(jar))?;
    draft.as_file().sync_all()?;
    draft.persist(cached).map(drop).map_err(|failed| failed.error)
}

//! Loads into Ruby, Node.js and Java the code that asks referee before it sleeps.

use std::ffi::OsString;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

use walkdir::WalkDir;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::model::Stop;
use crate::sandbox::{
    Launch, Limits, Scratch, find_program, mark_if_program, no_scratch, run_to_end,
};

/// Each file, its text, and the variable and the flag that load it.
const SCRIPTS: [(&str, &str, &str, &str); 2] = [
    ("pauses.rb", include_str!("pauses.rb"), "RUBYOPT", "-r"),
    ("pauses.cjs", include_str!("pauses.cjs"), "NODE_OPTIONS", "--require="),
];
const AGENT: &str = "RefereePauses";
/// The most files that are searched for a sleep in Java.
const MAX_SEARCHED: usize = 2000;

pub(in crate::sandbox) struct Preload {
    pub folder: Scratch,
    has_java: bool,
}

impl Preload {
    /// `None` if the temporary folder has a name that the runtimes' variables cannot hold.
    pub fn for_launch(launch: &Launch) -> Result<Option<Self>, Stop> {
        let folder = Scratch::new()?;
        let is_plain =
            |it: &&str| it.chars().all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c));
        let Some(path) = folder.path().to_str().filter(is_plain) else { return Ok(None) };
        for (name, text, ..) in SCRIPTS {
            folder.write(name, text.as_bytes())?;
        }
        let agent = if sleeps_in_java(launch) { agent() } else { None };
        if let Some((java, jar)) = agent {
            // The JVM prints a line about any option that it takes from a variable.
            let script = format!("#!/bin/sh\nexec {java} -javaagent:{path}/pauses.jar \"$@\"\n");
            folder.write("pauses.jar", jar)?;
            mark_if_program(&folder.write("java", script.as_bytes())?).map_err(no_scratch)?;
        }
        Ok(Some(Self { folder, has_java: agent.is_some() }))
    }

    /// Adds to the variables of a command. One that is isolated inherits none.
    pub fn furnish(&self, command: &mut Command, is_isolated: bool) {
        let mut put_first = |name: &str, mut value: OsString, separator: &str| {
            let own = command.get_envs().find(|(it, _)| *it == name).and_then(|(_, it)| it);
            let old = own.map(Into::into).or_else(|| env::var_os(name).filter(|_| !is_isolated));
            value.extend(old.into_iter().flat_map(|old| [separator.into(), old]));
            command.env(name, value);
        };
        let folder = self.folder.path();
        for (file, _, name, flag) in SCRIPTS {
            put_first(name, format!("{flag}{}", folder.join(file).display()).into(), " ");
        }
        if self.has_java {
            put_first("PATH", folder.into(), ":");
        }
    }
}

/// Whether a launch starts `java` on code that may sleep. Other code is spared the agent's start.
fn sleeps_in_java(launch: &Launch) -> bool {
    let names_java = |word: &OsString| word.to_string_lossy().split(' ').any(|it| it == "java");
    let folders: Vec<PathBuf> = match &launch.isolation {
        Some(it) => {
            it.contents.iter().map(|(from, _)| from.clone()).chain(it.start_in.clone()).collect()
        }
        None => vec![".".into()],
    };
    let entries = folders.iter().flat_map(WalkDir::new).flatten().take(MAX_SEARCHED);
    let mut files = entries.filter(|it| it.file_type().is_file()).map(|it| it.into_path());
    let sleeps = |file: PathBuf| {
        file.extension().is_some_and(|it| it == "class" || it == "java")
            && fs::read(file).is_ok_and(|bytes| memchr::memmem::find(&bytes, b"sleep").is_some())
    };
    launch.command.iter().any(names_java) && files.any(sleeps)
}

/// The `java` on `PATH` as a word for `sh`, and the agent, which its own JDK compiles once.
fn agent() -> Option<&'static (String, Vec<u8>)> {
    static COMPILED: OnceLock<Option<(String, Vec<u8>)>> = OnceLock::new();
    let compile = || {
        let java = find_program("java")?;
        let jar = compile_agent(&java.canonicalize().ok()?.with_file_name("javac"))?;
        Some((shlex::try_quote(java.to_str()?).ok()?.into(), jar))
    };
    COMPILED.get_or_init(compile).as_ref()
}

fn compile_agent(javac: &Path) -> Option<Vec<u8>> {
    let folder = Scratch::new().ok()?;
    let source =
        folder.write(format!("{AGENT}.java"), include_bytes!("RefereePauses.java")).ok()?;
    let flags = ["-J-XX:TieredStopAtLevel=1", "-proc:none", "-cp"].map(OsString::from);
    let command =
        [&[javac.into()], &flags[..], &[folder.path().into(), source.clone().into()]].concat();
    run_to_end(&Launch { command, limits: Limits::BUILD, isolation: None }).ok()?;
    let files = [
        ("META-INF/MANIFEST.MF".into(), format!("Premain-Class: {AGENT}\n").into_bytes()),
        (format!("{AGENT}.class"), fs::read(source.with_extension("class")).ok()?),
    ];
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        jar.start_file(name, SimpleFileOptions::default()).ok()?;
        jar.write_all(&bytes).ok()?;
    }
    Some(jar.finish().ok()?.into_inner())
}

//! C#: compiled by .NET where that is installed, and otherwise by Mono's `mcs`.

use std::fs;
use std::path::{Path, PathBuf};

use super::kind::{Commands, Entry, Installed, Kind, OUTPUT, Program};
use super::source::Source;
use crate::build::shell;
use crate::sandbox::find_program;

/// The namespaces that a new .NET project uses without saying so.
const IMPLIED: &str = "System System.Collections.Generic System.IO System.Linq System.Threading \
    System.Threading.Tasks";

pub(super) const CSHARP: Kind = Kind {
    endings: &["cs"],
    interpreter: None,
    tools: &["mcs", "mono", "dotnet"],
    packages: &["mono-mcs"],
    installed,
    offers: |source| source.declared(&["class", "struct", "interface", "enum", "record"]),
    uses: Source::identifiers,
    entry: |source, _| {
        let tokens = source.tokens();
        let has_main =
            tokens.windows(3).any(|it| matches!(it, ["void" | "int" | "Task" | ">", "Main", "("]));
        // A call before any brace is a statement at the top of the file, unless it is an attribute.
        let mut top = tokens.iter().take_while(|it| !["{", "[", "record", "class"].contains(it));
        if has_main || top.any(|&it| it == "(") { Entry::Main } else { Entry::No }
    },
    commands,
};

fn dotnet_folder() -> Option<PathBuf> {
    Some(find_program("dotnet")?.canonicalize().ok()?.parent()?.into())
}

/// The folders of .NET's compiler and of its libraries, as words of a line. `dotnet build` is not
/// used, since it writes to `/tmp`, and a student's project may ask for another version.
fn dotnet_parts() -> Option<[String; 2]> {
    let numbers = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Vec::from_iter(name.split('.').map_while(|it| it.parse::<u32>().ok()))
    };
    let root = dotnet_folder()?;
    let newest = |folder| {
        fs::read_dir(root.join(folder)).ok()?.flatten().map(|it| it.path()).max_by_key(numbers)
    };
    let word = |path: &Path| path.to_str().map(shell::word);
    Some([
        word(&newest("sdk")?.join("Roslyn/bincore"))?,
        word(&newest("shared/Microsoft.NETCore.App")?)?,
    ])
}

fn installed() -> Installed {
    Installed {
        folders: Vec::from_iter(dotnet_folder()),
        // Without these, .NET wants sockets and shared memory, and follows the machine's locale.
        variables: [
            ("DOTNET_EnableDiagnostics", "0"),
            ("DOTNET_EnableWriteXorExecute", "0"),
            ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
        ]
        .map(|(name, value)| (name, value.into()))
        .into(),
        ..Installed::asking(&["mcs", "dotnet"], "--version")
    }
}

fn commands(program: &Program) -> Vec<Commands> {
    // Nothing names the file of an extension method, or the second part of a class.
    let sets = [program.sources.clone(), [&program.sources[..], &program.others].concat()];
    let with_mono = |sources: &Vec<&Source>| {
        let build =
            format!("mcs -langversion:latest -warn:0 -out:game.exe {}", program.words(sources));
        program.at_home(Some(build), "mono game.exe")
    };
    let with_dotnet = |sources: &Vec<&Source>, [compiler, libraries]: &[String; 2]| {
        let build = format!(
            "mkdir -p {OUTPUT} && printf 'global using %s;' {IMPLIED} > {OUTPUT}/Usings.cs && \
             printf -- '-r:\"%s\" ' {libraries}/*.dll > {OUTPUT}/libraries && \
             dotnet {compiler}/csc.dll -nologo -warn:0 -unsafe -out:{OUTPUT}/game.dll \
             @{OUTPUT}/libraries {} {OUTPUT}/Usings.cs",
            program.words(sources)
        );
        let settings = format!("--runtimeconfig {compiler}/csc.runtimeconfig.json");
        program.at_home(Some(build), &format!("dotnet exec {settings} {OUTPUT}/game.dll"))
    };
    let dotnet = dotnet_parts();
    let mono = sets.iter().filter(|_| dotnet.is_none() || find_program("mcs").is_some());
    let dotnet = sets.iter().filter_map(|sources| Some(with_dotnet(sources, dotnet.as_ref()?)));
    dotnet.chain(mono.map(with_mono)).collect()
}

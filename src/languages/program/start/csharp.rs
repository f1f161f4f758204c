//! C#: compiled by .NET where that is installed, and otherwise by Mono's `mcs`.

use super::kind::{Commands, Entry, Installed, Kind, OUTPUT, Program};
use super::source::Source;
use crate::build::shell;
use crate::sandbox::find_program;

/// A project for whichever .NET is installed. The student's own may ask for another version.
const PROJECT: &str = "<Project Sdk=\"Microsoft.NET.Sdk\"><PropertyGroup><OutputType>Exe</OutputType>\
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>\
    <ImplicitUsings>enable</ImplicitUsings><UseAppHost>false</UseAppHost>\
    <InvariantGlobalization>true</InvariantGlobalization></PropertyGroup></Project>";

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

fn installed() -> Installed {
    let dotnet = find_program("dotnet").and_then(|it| it.canonicalize().ok());
    Installed {
        folders: Vec::from_iter(dotnet.and_then(|it| Some(it.parent()?.into()))),
        // Without these, .NET wants sockets, shared memory and more address space than it is given.
        variables: [
            ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
            ("DOTNET_NOLOGO", "1"),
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
    let with_dotnet = |sources: &Vec<&Source>| {
        let files = program.words(sources);
        let build = format!(
            "mkdir -p {OUTPUT} && cp {files} {OUTPUT} && echo {} > {OUTPUT}/game.csproj && \
             dotnet build {OUTPUT} --source {OUTPUT} -o {OUTPUT}/out \
             --disable-build-servers -m:1 -v:q",
            shell::word(PROJECT)
        );
        program.at_home(Some(build), &format!("dotnet {OUTPUT}/out/game.dll"))
    };
    let [has_mono, has_dotnet] = ["mcs", "dotnet"].map(|tool| find_program(tool).is_some());
    let mono = sets.iter().filter(|_| has_mono || !has_dotnet).map(with_mono);
    sets.iter().filter(|_| has_dotnet).map(with_dotnet).chain(mono).collect()
}

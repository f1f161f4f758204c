//! Ruby: a script, with its project's `lib` in reach.

use std::path::PathBuf;

use super::kind::{Commands, Entry, Installed, Kind, Program, ask};
use super::source::{Source, folders_above, stem};
use crate::build::shell;
use crate::submission::quoted_in;

pub(super) const RUBY: Kind = Kind {
    endings: &["rb"],
    interpreter: Some("ruby"),
    tools: &["ruby"],
    packages: &["ruby"],
    installed,
    offers: |source| Vec::from_iter(source.path.ends_with(".rb").then(|| source.stem().into())),
    uses: |source| required(source, &["require", "load"]).map(|it| stem(it).into()).collect(),
    entry: |source, _| {
        let is_guard = |it: &str| it.contains("__FILE__") && it.contains("==");
        if source.text.lines().any(is_guard) { Entry::Main } else { Entry::Script }
    },
    commands,
};

fn installed() -> Installed {
    let question = r#"print ["", RUBY_VERSION, *Gem.path, ""].join("|")"#;
    let answer = ask("ruby", &["-e", question]).unwrap_or_default();
    let [_, version, gems @ .., _] = &Vec::from_iter(answer.split('|'))[..] else {
        return Installed::default();
    };
    Installed {
        versions: vec![("ruby", (*version).into())],
        folders: gems.iter().map(PathBuf::from).filter(|it| it.is_dir()).collect(),
        variables: vec![("GEM_PATH", gems.join(":"))],
        linked_as: None,
    }
}

fn required<'a>(source: &'a Source, by: &'a [&str]) -> impl Iterator<Item = &'a str> {
    source.lines_starting(by).flat_map(quoted_in)
}

fn commands(program: &Program) -> Vec<Commands> {
    let names = program.sources.iter().flat_map(|it| required(it, &["require ", "require("]));
    let files: Vec<_> = names.map(|name| format!("{}.rb", name.trim_end_matches(".rb"))).collect();
    let mut run = String::from("ruby");
    for folder in folders_above(&program.main.path).flat_map(|it| [it.into(), format!("{it}lib/")])
    {
        let mut inside = program.sources.iter().filter_map(|it| it.path.strip_prefix(&*folder));
        if inside.any(|path| files.iter().any(|file| file == path)) {
            run += &format!(" -I {}", shell::word(&program.way_to(&folder)));
        }
    }
    vec![program.at_home(None, &format!("{run} {}", program.words([&program.main])))]
}

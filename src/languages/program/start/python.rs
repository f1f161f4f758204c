//! Python: a script, or a module of a package.

use std::collections::BTreeSet;
use std::env;
use std::path::PathBuf;

use super::kind::{Commands, Entry, Installed, Kind, OUTPUT, Program};
use super::source::{Source, folders_above, is_in_name};
use crate::build::shell;
use crate::languages::python::Interpreter;
use crate::submission::{file_name, names};

pub(super) const PYTHON: Kind = Kind {
    endings: &["py"],
    interpreter: Some("python"),
    tools: &["python3"],
    packages: &[],
    installed,
    offers: |source| {
        let package = file_name(source.folder().trim_end_matches('/'));
        match source.stem() {
            "__init__" => vec![package.into()],
            stem => vec![stem.into(), format!("{package}.{stem}")],
        }
    },
    uses,
    entry: |source, _| match source.stem() {
        "__main__" => Entry::Named,
        _ if source.lines_starting(&["if"]).any(|line| line.contains("__main__")) => Entry::Main,
        _ if source.text.trim().is_empty() => Entry::No,
        _ => Entry::Script,
    },
    commands,
};

fn installed() -> Installed {
    let Ok(Interpreter { program, version, path }) = Interpreter::find() else {
        return Installed::default();
    };
    // The interpreter comes before any version manager's script, which is slow to start.
    let own = program.parent().map(PathBuf::from);
    let search = env::var_os("PATH").unwrap_or_default();
    let search = own.iter().cloned().chain(env::split_paths(&search).filter(|it| it.is_absolute()));
    let mut variables = Vec::from_iter(
        env::join_paths(search).ok().and_then(|it| Some(("PATH", it.into_string().ok()?))),
    );
    // `pip install --user` puts packages below the home folder, and a submission has another.
    let bases = path.iter().filter_map(|it| Some(it.split_once("/lib/python")?.0));
    let user = bases.filter(|base| base.ends_with("/.local"));
    variables.extend(user.map(|base| ("PYTHONUSERBASE", base.into())));
    let folders = own.into_iter().chain(path.iter().map(PathBuf::from)).collect();
    Installed { versions: vec![("python", version)], folders, variables, linked_as: None }
}

/// Each module that a source imports, as it is written, with the names that it takes from it.
fn imports(source: &Source) -> impl Iterator<Item = (&str, &str)> {
    source.lines_starting(&["import ", "from "]).flat_map(|line| {
        let line = line.split(['#', ';']).next().unwrap_or_default();
        let (modules, names) = line.split_once(" import").unwrap_or((line, ""));
        let modules = modules.split_once(' ').map_or("", |(_, modules)| modules).split(',');
        modules.filter_map(move |module| Some((module.split_whitespace().next()?, names)))
    })
}

fn uses(source: &Source) -> Vec<String> {
    let mut used = Vec::new();
    for (module, names) in imports(source) {
        used.extend(module.split('.').map(String::from));
        let last = module.rsplit('.').next().unwrap_or_default();
        let names = names.split(|c| !is_in_name(c));
        used.extend(names.map(|name| format!("{last}.{name}").trim_start_matches('.').into()));
    }
    used.retain(|name| !name.is_empty());
    used
}

/// The folders of the submission, besides the main file's, in which its imports are found.
fn import_roots<'a>(program: &Program, main: &'a str) -> BTreeSet<&'a str> {
    let modules = program.sources.iter().flat_map(|source| imports(source));
    let tops: BTreeSet<&str> = modules.filter_map(|(it, _)| it.split('.').next()).collect();
    let root_of = |top: &str| {
        folders_above(main).find(|folder| {
            let (module, package) = (format!("{folder}{top}.py"), format!("{folder}{top}/"));
            let mut paths = program.project.submission.paths();
            paths.any(|it| {
                (it == module && it != main) || (it.starts_with(&package) && it.ends_with(".py"))
            })
        })
    };
    tops.into_iter().filter_map(root_of).filter(|&it| it != names::folder_of(main)).collect()
}

fn commands(program: &Program) -> Vec<Commands> {
    let dots = |(module, _): (&str, &str)| module.len() - module.trim_start_matches('.').len();
    let levels = imports(program.main).map(dots).max().unwrap_or(0);
    // A package that was handed in without its folder needs a name.
    let root = match program.project.root {
        "" if levels > 0 => "game/",
        root => root,
    };
    let main = format!("{root}{}", program.main.path);
    let mut roots = import_roots(program, &main);
    let mut started = program.words([&program.main]);
    if let Some(base) = folders_above(&main).nth(levels).filter(|_| levels > 0) {
        let module = main[base.len()..].trim_end_matches(".py").replace('/', ".");
        started = format!("-m {}", shell::word(&module));
        roots.insert(base);
    }
    let (mut search, mut links) = (Vec::new(), Vec::new());
    for folder in roots {
        search.push(program.way_to(folder.strip_prefix(root).unwrap_or(OUTPUT)));
        // The project's folder is itself a package, and has another name where it runs.
        if let Some(package) = root.strip_prefix(folder).and_then(|it| it.strip_suffix('/')) {
            let link = format!("{OUTPUT}/{package}");
            let (above, up) = (names::folder_of(&link), "../".repeat(link.matches('/').count()));
            let (above, link) = (shell::word(above), shell::word(&link));
            links.push(format!("mkdir -p {above} && ln -sfn {up} {link}"));
        }
    }
    let run = match &*search.join(":") {
        "" => format!("python3 {started}"),
        search => format!("env PYTHONPATH={} python3 {started}", shell::word(search)),
    };
    let build = (!links.is_empty()).then(|| links.join(" && "));
    vec![Commands { build, ..program.at_home(None, &run) }]
}

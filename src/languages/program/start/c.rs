//! C and C++: compiled without optimisation or warnings, as on a student's machine.

use std::collections::BTreeSet;

use super::kind::{Commands, Entry, Installed, Kind, Program};
use super::source::{Source, folders_above, stem};
use crate::build::shell;
use crate::submission::{file_name, names, quoted_in};

const PRODUCT: &str = "./game.out";
const HEADERS: [&str; 4] = ["h", "hh", "hpp", "hxx"];
/// The compiler with its likeliest standard, and then with others.
const FOR_C: [&str; 3] = [
    "cc -fcommon -std=gnu17",
    "cc -fcommon -std=gnu89",
    "cc -fcommon -std=gnu2x -include stdbool.h",
];
const FOR_CPP: [&str; 3] = ["c++ -std=gnu++17", "c++ -std=gnu++11", "c++ -std=gnu++20"];
/// Parts of the names of headers, and the library that each needs.
const LIBRARIES: [(&str, &str); 3] =
    [("cs50.h", " -lcs50"), ("curses.h", " -lncurses"), ("readline.h", " -lreadline")];

pub(super) const C: Kind = Kind {
    endings: &["c", "cc", "cpp", "cxx", "c++", "h", "hh", "hpp", "hxx"],
    interpreter: None,
    tools: &["cc", "c++", "make"],
    packages: &["build-essential"],
    installed: || Installed::asking(&["cc", "c++"], "-dumpversion"),
    // `board.h` stands for `board.c` too.
    offers: |source| {
        let as_stem = (!is_header(source) && !has_main(source)).then(|| source.stem());
        as_stem.into_iter().chain([file_name(&source.path)]).map(str::to_lowercase).collect()
    },
    uses: |source| {
        included(source).flat_map(|it| [file_name(it), stem(it)]).map(str::to_lowercase).collect()
    },
    entry: |source, _| if has_main(source) && !is_header(source) { Entry::Main } else { Entry::No },
    commands,
};

fn is_header(source: &Source) -> bool {
    HEADERS.contains(&&*names::ending(&source.path))
}

fn has_main(source: &Source) -> bool {
    source
        .tokens()
        .windows(3)
        .any(|it| matches!(it, ["int" | "void" | "auto" | "}" | ";" | ">", "main", "("]))
}

fn included(source: &Source) -> impl Iterator<Item = &str> {
    source.lines_starting(&["#"]).filter(|line| line.contains("include")).flat_map(quoted_in)
}

/// The line that compiles these sources, less those that another of them includes.
fn compile(program: &Program, sources: &[&Source], standard: usize, libraries: &str) -> String {
    let inner: BTreeSet<&str> = sources.iter().flat_map(|it| included(it)).map(file_name).collect();
    let is_unit = |it: &&&Source| {
        it.path == program.main.path || (!is_header(it) && !inner.contains(file_name(&it.path)))
    };
    let units = sources.iter().filter(is_unit);
    let is_c = units.clone().all(|it| it.path.ends_with(".c"));
    let compiler = if is_c { FOR_C[standard] } else { FOR_CPP[standard] };
    let headers = sources.iter().filter(|it| is_header(it));
    let folders = headers.flat_map(|it| folders_above(&it.path).take(2));
    // The assignment's `data` may put a header into the project's folder.
    let folders = folders.chain([""]);
    let folders: BTreeSet<String> = folders.map(|it| program.way_to(it)).collect();
    let search: String = folders.iter().map(|it| format!(" -I{}", shell::word(it))).collect();
    let units = program.words(units);
    format!("{compiler} -O0 -w -fpermissive{search} {units} -o {PRODUCT} -lm -pthread{libraries}")
}

/// The student's own makefile, if it tells what it makes.
fn make(program: &Program) -> Option<Commands> {
    let (folder, text) = folders_above(&program.main.path).find_map(|folder| {
        let mut names = ["Makefile", "makefile"].into_iter();
        Some((folder, names.find_map(|name| program.project.text(&format!("{folder}{name}")))?))
    })?;
    let value = |word: &str| {
        let Some(name) = word.strip_prefix('$') else { return Some(word.to_owned()) };
        let mut settings = text.lines().filter_map(|line| line.split_once('='));
        let name = name.trim_matches(['(', ')', '{', '}']);
        Some(
            settings
                .find(|(it, _)| it.trim_end_matches([' ', '\t', ':', '?']) == name)?
                .1
                .trim()
                .into(),
        )
    };
    let words: Vec<&str> = text.split_whitespace().collect();
    let outputs = words.windows(2).filter(|it| it[0] == "-o").map(|it| it[1]);
    let targets = text.lines().filter_map(|line| Some(line.split_once(':')?.0));
    let is_program = |it: &String| {
        let is_other = it.starts_with('.') || it.ends_with(".o") || it == "all" || it == "clean";
        shell::word(it) == *it && !is_other
    };
    let product = outputs.chain(targets).filter_map(value).find(is_program)?;
    let [build, run] = ["make -B", &format!("./{product}")].map(|it| shell::in_folder(folder, it));
    Some(Commands { build: Some(build), run })
}

fn commands(program: &Program) -> Vec<Commands> {
    let (used, all) = (&program.sources, &[&program.sources[..], &program.others].concat());
    let wanted = LIBRARIES.iter().filter(|(header, _)| used.iter().any(|it| it.has_any(&[header])));
    let libraries: &str = &wanted.map(|(_, flag)| *flag).collect::<String>();
    let way = |sources: &[&Source], standard, libraries| {
        Some(program.at_home(Some(compile(program, sources, standard, libraries)), PRODUCT))
    };
    let ways = [
        way(used, 0, ""),
        way(used, 0, libraries),
        way(all, 0, libraries),
        make(program),
        way(used, 1, libraries),
        way(used, 2, libraries),
    ];
    ways.into_iter().flatten().collect()
}

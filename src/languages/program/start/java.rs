//! Java: `javac` is given only the sources that the main class uses, wherever they are.

use super::kind::{Commands, Entry, Installed, Kind, OUTPUT, Program};
use super::source::Source;
use crate::build::shell;

const TYPES: [&str; 4] = ["class", "interface", "enum", "record"];
/// A JVM that starts quickly, and prints the same on every machine.
const JAVA_FLAGS: &str =
    "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8";
const JAVAC_FLAGS: &str = "-J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -proc:none";

pub(super) const JAVA: Kind = Kind {
    endings: &["java"],
    interpreter: None,
    tools: &["javac", "java"],
    packages: &[],
    installed: || Installed::asking(&["java"], "-fullversion"),
    offers: |source| outline(source).types,
    uses: Source::identifiers,
    entry: |source, _| if outline(source).main.is_some() { Entry::Main } else { Entry::No },
    commands,
};

/// What a source declares at its top.
#[derive(Default)]
struct Outline {
    /// The parts of its package's name.
    package: Vec<String>,
    types: Vec<String>,
    public: Option<String>,
    /// The class that has `main`, as the JVM names it within its package.
    main: Option<String>,
}

fn outline(source: &Source) -> Outline {
    let (tokens, mut outline) = (source.tokens(), Outline::default());
    // For each open brace, the type whose body it starts.
    let (mut open, mut next, mut is_public) = (Vec::new(), None, false);
    for at in 0..tokens.len() {
        match tokens[at..] {
            ["package", ref rest @ ..] => {
                let parts = rest.iter().take_while(|&&it| it != ";").step_by(2);
                outline.package = parts.map(|&it| it.into()).collect();
            }
            ["{", ..] => open.push(next.take()),
            ["}", ..] => (_, is_public) = (open.pop(), false),
            ["public", ..] => is_public = true,
            [keyword, name, ..]
                if TYPES.contains(&keyword) && name.starts_with(char::is_alphabetic) =>
            {
                next = Some(name);
                if open.is_empty() {
                    outline.types.push(name.into());
                    outline.public = outline.public.or(is_public.then(|| name.into()));
                }
            }
            ["void", "main", "(", ..] if outline.main.is_none() => {
                let around: Vec<&str> = open.iter().flatten().copied().collect();
                let name = if around.is_empty() { source.stem().into() } else { around.join("$") };
                outline.main = Some(name);
            }
            _ => {}
        }
    }
    outline
}

fn commands(program: &Program) -> Vec<Commands> {
    let Outline { package, main, .. } = outline(program.main);
    let folders: String = package.iter().map(|part| format!("{part}/")).collect();
    let folder = program.main.folder();
    let root = folder.strip_suffix(&folders).filter(|it| it.is_empty() || it.ends_with('/'));
    let root = root.unwrap_or(folder);
    // Editors start a program above the folders of its packages.
    let home =
        if program.home.len() > root.len() && program.home == folder { root } else { program.home };
    let program =
        &Program { home, sources: program.sources.clone(), others: Vec::new(), ..*program };

    let is_library =
        |it: &&str| it.ends_with(".jar") && it.split('/').any(|it| it.starts_with("lib"));
    let jars = program.project.paths().filter(is_library).map(|jar| program.way_to(jar));
    let libraries = [OUTPUT.into()].into_iter().chain(jars).collect::<Vec<_>>().join(":");
    let resources = [root.into(), format!("{}resources/", root.trim_end_matches("java/"))];
    let resources = resources.iter().filter(|it| program.project.has_folder(it));
    let all: String = resources.map(|it| format!(":{}", program.way_to(it))).collect();
    let class = [package, Vec::from_iter(main)].concat().join(".");
    let (all, class) = (shell::word(&format!("{libraries}{all}")), shell::word(&class));
    let run = format!("java {JAVA_FLAGS} -cp {all} {class}");

    // An upload may have renamed a file, and `javac` wants a public class in a file of its name.
    let (mut copies, mut files) = (String::new(), Vec::new());
    for source in &program.sources {
        let mut file = program.words([source]);
        if let Some(name) = outline(source).public.filter(|name| name != source.stem()) {
            copies += &format!("mkdir -p {OUTPUT} && cp {file} {OUTPUT}/{name}.java && ");
            file = format!("{OUTPUT}/{name}.java");
        }
        files.push(file);
    }
    let javac = format!("javac {JAVAC_FLAGS} -d {OUTPUT} -cp {}", shell::word(&libraries));
    let mut builds = vec![format!("{copies}{javac} {}", files.join(" "))];
    // Two packages may each have a class of one name, and only `javac` knows which is meant.
    if !folders.is_empty() {
        let (root, main) = (shell::word(&program.way_to(root)), program.words([&program.main]));
        builds.push(format!("{javac} -sourcepath {root} {main}"));
    }
    builds.into_iter().map(|build| program.at_home(Some(build), &run)).collect()
}

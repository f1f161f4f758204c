//! JavaScript: a script or an ES module, for Node.js.

use std::env;

use serde_json::Value;

use super::kind::{Entry, Installed, Kind, Project};
use super::source::{Source, folders_above, stem};
use crate::submission::{file_name, quoted_in};

pub(super) const JAVASCRIPT: Kind = Kind {
    endings: &["js", "mjs", "cjs"],
    interpreter: Some("node"),
    tools: &["node"],
    packages: &["nodejs"],
    installed,
    offers: |source| {
        let folder = file_name(source.folder().trim_end_matches('/'));
        let as_folder = (source.stem() == "index").then_some(folder);
        as_folder.into_iter().chain([source.stem()]).map(Into::into).collect()
    },
    uses: |source| {
        let lines = source.text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let lines =
            lines.filter(|it| ["require", "import", "from"].iter().any(|by| it.contains(by)));
        let paths = lines.flat_map(quoted_in).filter(|path| path.starts_with('.'));
        paths.map(|path| stem(path).into()).collect()
    },
    entry: |source, project| match source.has_any(&["require.main", "import.meta.main"]) {
        _ if is_named(source, project) => Entry::Named,
        true => Entry::Main,
        false => Entry::Script,
    },
    commands: |program| {
        vec![program.at_home(None, &format!("node {}", program.words([&program.main])))]
    },
};

/// `import` ignores `NODE_PATH`, so packages are linked into a `node_modules` above the program.
fn installed() -> Installed {
    let [named, search] = ["NODE_PATH", "PATH"].map(|name| env::var_os(name).unwrap_or_default());
    let global = env::split_paths(&search).map(|bin| bin.with_file_name("lib/node_modules"));
    let folders = env::split_paths(&named).chain(global).filter(|it| it.is_absolute());
    let folders = folders.filter_map(|it| it.canonicalize().ok()).collect();
    Installed { folders, linked_as: Some("node_modules"), ..Installed::asking(&["node"], "-v") }
}

/// Whether a `package.json` starts this source. Its `main` counts only without a better word.
fn is_named(source: &Source, project: &Project) -> bool {
    folders_above(&source.path).any(|folder| {
        let text = project.text(&format!("{folder}package.json")).unwrap_or_default();
        let package: Value = serde_json::from_str(&text).unwrap_or_default();
        let first_command = package["bin"].as_object().and_then(|all| all.values().next());
        let said = [&package["scripts"]["start"], first_command.unwrap_or(&package["bin"])];
        let line = said.into_iter().chain([&package["main"]]).find_map(Value::as_str);
        let own = source.path[folder.len()..].trim_end_matches(".js");
        let mut words = line.unwrap_or_default().split(' ');
        words.any(|word| word.trim_start_matches("./").trim_end_matches(".js") == own)
    })
}

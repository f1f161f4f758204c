//! Finds the work among a submission's files, wherever and under whatever name it is.

use std::cmp::Reverse;

use super::recipe::PythonRecipe;
use super::source::Source;
use crate::build::Work;
use crate::model::{Bytes, Remark, Stop, text};
use crate::submission::{file_name, names};

const MAX_SOURCE_SIZE: Bytes = Bytes::mebi(2);
const MAX_SOURCES: usize = 500;
const MAX_SOURCE_TEXT: Bytes = Bytes::mebi(8);

#[derive(Clone)]
pub(super) struct Found {
    /// The main file, and then all that it might import.
    pub sources: Vec<Source>,
    /// The folder, ending in `/` or empty, in which the code would be started.
    pub root: String,
}

/// A name's letters and digits, without its endings or an upload's counter.
fn plain_name(path: &str) -> String {
    let path = names::without_counter(path).map_or(path.into(), |(plain, _)| plain);
    let stem = file_name(&path).split('.').next().unwrap_or_default();
    stem.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a file may be Python, even if an editor or a mail program has changed its ending.
fn may_be_source(path: &str, wanted: &str) -> bool {
    let is_renamed = || file_name(path).contains(".py.") || plain_name(path) == wanted;
    let ending = names::ending(path);
    !names::is_hidden(path)
        && (matches!(&*ending, "py" | "pyw") || (matches!(&*ending, "txt" | "") && is_renamed()))
}

fn read_all(work: &mut Work, wanted: &str) -> Result<Vec<Source>, Stop> {
    let mut paths: Vec<&str> =
        work.submission.paths().filter(|path| may_be_source(path, wanted)).collect();
    paths.sort_by_cached_key(|path| (plain_name(path) != wanted, path.matches('/').count()));
    let (mut sources, mut size) = (Vec::new(), 0);
    for path in paths {
        if sources.len() >= MAX_SOURCES || size > MAX_SOURCE_TEXT.0 {
            work.repairs.doubts.push(Remark::new(format!(
                "sources past the first {MAX_SOURCES} files or {MAX_SOURCE_TEXT} were left out"
            )));
            break;
        }
        let Some(bytes) = work.submission.read(path, MAX_SOURCE_SIZE)? else {
            let why = format!("is larger than {MAX_SOURCE_SIZE}, and was left out");
            work.repairs.doubts.push(Remark::about(path, why));
            continue;
        };
        size += bytes.len() as u64;
        sources.push(Source::new(path, &bytes));
    }
    Ok(sources)
}

/// How many of the definitions that the assignment asks for a source has.
fn definitions_in(source: &Source, recipe: &PythonRecipe) -> usize {
    match &recipe.class {
        Some(class) => source.defines("class", class).into(),
        None => recipe.operations.iter().flatten().filter(|it| source.defines("def", it)).count(),
    }
}

/// The work, or `None` if no file can be taken for it. `supplied` are the course's own modules.
pub(super) fn sources(
    work: &mut Work,
    recipe: &PythonRecipe,
    supplied: &[Source],
) -> Result<Option<Found>, Stop> {
    let (file, wanted) = (&recipe.file, plain_name(&recipe.file));
    let mut sources = read_all(work, &wanted)?;
    let expected = format!("{}{file}", work.root);
    let is_supplied = |it: &Source| supplied.iter().any(|own| own.path == file_name(&it.path));
    let likeness = |it: &Source| (plain_name(&it.path) == wanted, definitions_in(it, recipe));
    let candidates = || sources.iter().enumerate().filter(|(_, it)| !is_supplied(it));
    let best = candidates().min_by_key(|(_, it)| (it.path != expected, Reverse(likeness(it))));
    let Some((at, main)) = best else { return Ok(None) };
    let is_like_nothing = main.path != expected && likeness(main) == (false, 0);
    if is_like_nothing && (candidates().count() > 1 || recipe.operations.is_none()) {
        return Ok(None);
    }

    let root = main.path.strip_suffix(file).filter(|it| it.is_empty() || it.ends_with('/'));
    let repairs = &mut work.repairs;
    if is_like_nothing {
        let why = format!("was taken as {file}, since there is no other Python file");
        repairs.doubts.push(Remark::about(&main.path, why));
    } else if root.is_none() {
        repairs.made.push(Remark::about(&main.path, format!("was taken as {file}")));
    } else if let Some(root) = root.filter(|root| !root.is_empty()) {
        repairs.made.push(Remark::about(&main.path, format!("was found in the folder {root}")));
    }
    let is_rival = |other: &&Source| {
        let ((is_named, count), own) = (likeness(other), likeness(main));
        // Beside the file that was asked for, `game_gui.py` is no other version of it.
        let is_as_likely = (is_named || !own.0) && count >= own.1 && (is_named || count > 0);
        other.text != main.text
            && (is_as_likely || (own.1 == 0 && count > 0 && !imports(main, other)))
    };
    let rival = match work.submission.rival(&work.root, &work.main_files)? {
        Some(pair) => Some(pair),
        None => sources.iter().find(is_rival).map(|other| (&*main.path, &*other.path)),
    };
    if let Some((own, other)) = rival {
        let why = format!("was marked, but {} is another copy that differs", text::clip(other));
        repairs.doubts.push(Remark::about(own, why));
    }
    let root = root.unwrap_or(names::folder_of(&main.path)).into();
    sources[..=at].rotate_right(1);
    Ok(Some(Found { sources, root }))
}

/// Whether a source seems to take its definitions from another.
fn imports(source: &Source, other: &Source) -> bool {
    let name = file_name(&other.path).trim_end_matches(".py");
    source.text.lines().any(|line| line.contains("import") && line.contains(name))
}

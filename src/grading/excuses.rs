//! Looks for signs that work which failed here would not have failed on the student's machine.

use crate::build::{Built, Work};
use crate::check::NO_SANITIZER;
use crate::model::{Detail, Failure, Remark, Stop, text};
use crate::sandbox::sanitizer_gave_up;
use crate::submission::{Packed, file_name, names};

/// What runtimes say when a library, or a module of the student's, cannot be found.
const NO_MODULE: [&str; 5] = [
    "No module named",
    "Cannot find module",
    "Cannot find package",
    "cannot load such file",
    "error while loading shared",
];
const NO_FILE: [&str; 4] = ["No such file", "no such file", "no_such_file", "NoSuchFile"];

/// All that the program said in a failure.
fn said_in(failure: &Failure) -> String {
    let differences = failure.finding.differences.iter();
    let traces = differences.clone().filter_map(|difference| match &difference.detail {
        Some(Detail::Trace(trace)) => Some(trace),
        _ => None,
    });
    let texts = differences.map(|it| &it.message).chain(traces).chain([&failure.output]);
    let texts = texts.chain(failure.view.as_ref().map(|view| &view.screen));
    texts.map(String::as_str).collect::<Vec<_>>().join("\n")
}

fn said_by_command(fault: &Remark) -> String {
    match fault.detail.as_deref() {
        Some(Detail::Texts { actual, .. }) => format!("{actual}\n{}", fault.quote),
        _ => fault.quote.clone(),
    }
}

/// A remark for each sign. None quotes the program, which may have been in a hidden scenario.
/// `commands` are the faults of the commands that play.
pub(super) fn find(
    built: &Built,
    failures: &[&Failure],
    commands: &[Remark],
) -> Result<Vec<Remark>, Stop> {
    let mut remarks = built.build.excuses();
    if failures.is_empty() && commands.is_empty() {
        return Ok(remarks);
    }
    remarks.extend_from_slice(built.build.guesses());
    let said = failures.iter().map(|failure| said_in(failure));
    let said: Vec<String> = said.chain(commands.iter().map(said_by_command)).collect();
    let any_says =
        |words: &[&str]| said.iter().any(|it| words.iter().all(|word| it.contains(word)));
    if any_says(&["import_module", "in <module>", "EOFError"]) {
        remarks.push(Remark::new(
            "the file asks for input as soon as it is imported: the code that plays a game belongs \
             under `if __name__ == \"__main__\":`",
        ));
    }
    if NO_MODULE.iter().any(|words| any_says(&[words])) {
        let why = "the program needs a library or a module that it does not find here";
        remarks.push(Remark::new(why));
    }
    if said.iter().any(|it| sanitizer_gave_up(it)) {
        remarks.push(Remark::new(NO_SANITIZER));
    }
    remarks.extend(unfound_file(&built.work, &said));
    remarks.extend(packed_copy(&built.work)?);
    Ok(remarks)
}

/// A data file that was handed in, and that the program looks for at another path.
fn unfound_file(work: &Work, said: &[String]) -> Option<Remark> {
    let lines = said.iter().flat_map(|it| it.lines());
    let lines = lines.filter(|it| NO_FILE.iter().any(|words| it.contains(words)));
    let mut lines: Vec<String> = lines.map(str::to_lowercase).collect();
    lines.dedup();
    let mut data = work.submission.paths().filter(|it| it.contains('.') && !names::is_source(it));
    let path =
        data.find(|path| lines.iter().any(|it| it.contains(&file_name(path).to_lowercase())))?;
    let why = "was handed in, but the program looks for it at a path that is not here";
    Some(Remark::about(path, why))
}

/// An archive beside the work that holds another version of it, which may be the intended one.
fn packed_copy(work: &Work) -> Result<Option<Remark>, Stop> {
    let own = &work.submission;
    for Packed { archive, inner } in own.packed()? {
        let Ok(inner) = inner else { continue };
        for name in work.main_files.iter().map(|path| file_name(path)) {
            let marked = own.named(name).find(|path| path.starts_with(&work.root));
            if let Some((marked, packed)) = marked.zip(inner.named(name).next())
                && own.differs(marked, &inner, packed)?
            {
                let archive = text::clip(&archive);
                let why = format!("was marked, but {archive} holds another copy that differs");
                return Ok(Some(Remark::about(marked, why)));
            }
        }
    }
    Ok(None)
}

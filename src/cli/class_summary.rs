//! The end of `grade` and `merge`: the files for the whole class, and where staff should look.

use std::path::Path;

use super::{Refused, Status, output};
use crate::class::{self, ClassSummary, Folder, INDEX, Ledger};
use crate::model::text::visible;
use crate::report::style::BOLD;

pub(super) const EXIT_HELP: &str = "\
Exit codes:
  0  every submission was marked, or queued for review
  2  your input is wrong: flags, a spec, a sheet, the download, a folder that is in use
  3  referee or the machine failed, for any submission";

/// How many lines of one list are shown. The staff report has them all.
const LINES_SHOWN: usize = 10;

/// Writes the files for the whole class, and prints the summary. `out` is the folder as the user
/// named it, and `effort` says what this run had to do.
pub(super) fn deliver(
    folder: &Folder,
    ledger: &Ledger,
    out: &Path,
    effort: &str,
) -> Result<Status, Refused> {
    let summary = class::write_tables(folder, ledger)?;
    output::print(&render(ledger, &summary, out, effort))?;
    Ok(if summary.not_graded.is_empty() { Status::Passed } else { Status::Broken })
}

fn render(ledger: &Ledger, summary: &ClassSummary, out: &Path, effort: &str) -> String {
    let doubts = summary.doubts();
    let queues = [
        ("Not graded", &summary.not_graded),
        ("Needs review", &doubts),
        ("To mark by hand", &summary.tasks),
    ];
    let notices = summary.notices.0.iter().map(|(title, it)| (&**title, it));
    let lists = queues.into_iter().chain(notices);
    let mut lines = Vec::new();
    for (title, items) in lists.filter(|(_, items)| !items.is_empty()) {
        lines.push(format!("{BOLD}{title} ({}){BOLD:#}", items.len()));
        lines.extend(items.iter().take(LINES_SHOWN).map(|item| format!("  {}", visible(item))));
        if items.len() > LINES_SHOWN {
            lines.push(format!("  and {} more, in {INDEX}", items.len() - LINES_SHOWN));
        }
        lines.push(String::new());
    }
    lines.push(format!("In {}:", visible(&out.display().to_string())));
    lines.extend(summary.files.iter().map(|(file, about)| format!("  {file:15}{about}")));
    let shard = ledger.shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
    lines.push(format!(
        "\n{effort}\n{BOLD}{}{shard}: {} graded, {} to review, {} not graded, {} missing{BOLD:#}\n",
        visible(&ledger.assignment),
        summary.graded,
        summary.to_review,
        summary.not_graded.len(),
        summary.missing
    ));
    lines.join("\n")
}

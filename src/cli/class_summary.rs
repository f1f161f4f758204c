//! The end of `grade` and `merge`: the files for the whole class, and where staff should look.

use std::path::Path;

use anstyle::Style;

use super::{Refused, Status, output};
use crate::class::{self, Folder, INDEX, Ledger, Tables, Tally};
use crate::model::text::visible;
use crate::report::html::{self, Entry, Overview};

pub(super) const EXIT_HELP: &str = "\
Exit codes:
  0  every submission was marked, or queued for review
  2  your input is wrong: flags, a spec, a CSV file, the download, a folder that is in use
  3  referee or the machine failed, for any submission";

const BOLD: Style = Style::new().bold();
/// Of one list. The staff report has all.
const LINES_SHOWN: usize = 10;

/// `out` is the folder as the user named it, and `effort` says what this run had to do.
pub(super) fn deliver(
    folder: &Folder,
    ledger: &Ledger,
    out: &Path,
    effort: &str,
) -> Result<Status, Refused> {
    let mut overview = Overview::new(&ledger.assignment);
    let tables = Tables::write(folder, ledger, &mut |row, mark| {
        let page = &class::staff_page(&row.folder);
        overview.add(Entry { id: &row.id, name: &row.name, page, mark });
    })?;
    for (title, lines) in &tables.tally.notices.0 {
        overview.notice(title, lines.clone());
    }
    folder.write(INDEX, html::staff_report(&overview).as_bytes())?;
    let tally = tables.close()?;
    output::print(&summary(&ledger.assignment, &tally, out, effort))?;
    Ok(if tally.not_graded.is_empty() { Status::Passed } else { Status::Broken })
}

fn summary(assignment: &str, tally: &Tally, out: &Path, effort: &str) -> String {
    let queues = [("Not graded", &tally.not_graded), ("Needs review", &tally.needs_review)];
    let lists = queues.into_iter().chain(tally.notices.0.iter().map(|(title, it)| (&**title, it)));
    let mut lines = Vec::new();
    for (title, items) in lists.filter(|(_, items)| !items.is_empty()) {
        lines.push(format!("{BOLD}{title} ({}){BOLD:#}", items.len()));
        lines.extend(items.iter().take(LINES_SHOWN).map(|item| format!("  {}", visible(item))));
        if items.len() > LINES_SHOWN {
            lines.push(format!("  and {} more, in {INDEX}", items.len() - LINES_SHOWN));
        }
        lines.push(String::new());
    }
    let first =
        [(INDEX, "the staff report: start here"), ("students/", "safe to send, each its own")];
    lines.push(format!("In {}:", visible(&out.display().to_string())));
    lines.extend(
        first.iter().chain(&tally.files).map(|(file, about)| format!("  {file:14}{about}")),
    );
    let shard = tally.shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
    lines.push(format!(
        "\n{effort}\n{BOLD}{}{shard}: {} graded, {} to review, {} not graded, {} missing{BOLD:#}\n",
        visible(assignment),
        tally.graded,
        tally.needs_review.len(),
        tally.not_graded.len(),
        tally.missing
    ));
    lines.join("\n")
}

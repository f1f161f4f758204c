//! The changes to a file, as a unified diff.

use similar::TextDiff;

use super::style::{BOLD, GREEN, RED};
use crate::model::text::visible;
use crate::yaml::Source;

/// The diff with colour codes. Its lines end in `\n`, whatever those of the file end in.
pub(crate) fn unified(old: &Source, new: &Source) -> String {
    let name = visible(&old.name);
    let mut diff = format!("{BOLD}--- {name}{BOLD:#}\n{BOLD}+++ {name}{BOLD:#}\n");
    for line in TextDiff::from_lines(&old.text, &new.text).unified_diff().to_string().lines() {
        let style = match line.chars().next() {
            Some('-') => RED,
            Some('+') => GREEN,
            _ => anstyle::Style::new(),
        };
        // A tab stays one, so that `patch` finds the line.
        let line = Vec::from_iter(line.split('\t').map(visible)).join("\t");
        diff += &format!("{style}{line}{style:#}\n");
    }
    diff
}

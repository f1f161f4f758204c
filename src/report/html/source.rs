//! A student's source files, with what was found shown on its line.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::parts::prose;
use crate::model::text::{self, count, visible};
use crate::model::{Cause, Remark};

/// With no more files than this, all are open at first.
const FEW_FILES: usize = 3;
const MAX_LINE_LEN: usize = 1000;

/// Something to show below a line, with the number of its entry on the page if it has one.
type Note = (Option<usize>, String);

struct File<'a> {
    path: &'a str,
    lines: Vec<String>,
    /// The notes by their line, from 1. Those about the whole file are at 0.
    notes: BTreeMap<usize, Vec<Note>>,
}

pub(super) struct Sources<'a>(Vec<File<'a>>);

impl<'a> Sources<'a> {
    pub fn new(
        texts: &'a [(String, String)],
        causes: &[Cause<'_>],
        build_errors: &[Remark],
    ) -> Self {
        let file = |(path, text): &'a (String, String)| {
            let lines = text::with_line_feeds(text).lines().map(String::from).collect();
            File { path, lines, notes: BTreeMap::new() }
        };
        let mut sources = Self(texts.iter().map(file).collect());
        for (number, cause) in (1..).zip(causes) {
            let lead = cause.check.map(|_| format!("{}: ", cause.title)).unwrap_or_default();
            sources.add_remarks(Some(number), &lead, cause.remarks());
            if cause.remarks().is_empty() {
                for (rank, place) in cause.locations().iter().enumerate() {
                    let how = if rank == 0 { "Likely here" } else { "Perhaps here" };
                    let note = (Some(number), format!("{how}: {}", cause.title));
                    sources.add(&place.file, place.line, place.quote(), note);
                }
            }
        }
        if causes.iter().all(|cause| cause.build_errors.is_empty()) {
            sources.add_remarks(None, "", build_errors);
        }
        sources
    }

    fn add_remarks(&mut self, number: Option<usize>, lead: &str, remarks: &[Remark]) {
        for Remark { file, line, message, .. } in remarks {
            if let Some(file) = file {
                self.add(file, line.unwrap_or(0), None, (number, format!("{lead}{message}")));
            }
        }
    }

    /// The file that was handed in at this path. The sources have lost their wrapper folders.
    fn find(&self, path: &str) -> Option<usize> {
        let fits =
            |own: &str| path.strip_suffix(own).is_some_and(|it| it.is_empty() || it.ends_with('/'));
        (0..self.0.len())
            .filter(|&at| fits(self.0[at].path))
            .max_by_key(|&at| self.0[at].path.len())
    }

    /// Adds a note, unless the file has no such line, or one that does not start as the `quote` does.
    fn add(&mut self, path: &str, line: usize, quote: Option<&str>, note: Note) {
        let Some(file) = self.find(path).map(|at| &mut self.0[at]) else { return };
        let word = quote.and_then(|quote| quote.split_whitespace().next()).unwrap_or_default();
        let is_there = |text: &String| text.trim_start().starts_with(word);
        if line == 0 || file.lines.get(line - 1).is_some_and(is_there) {
            file.notes.entry(line).or_default().push(note);
        }
    }

    /// The link to a line that has a note.
    pub fn link_to(&self, path: &str, line: usize) -> Option<String> {
        let at = self.find(path).filter(|&at| line > 0 && self.0[at].notes.contains_key(&line))?;
        Some(format!("#line-{at}-{line}"))
    }

    /// Every file, with those that have findings first.
    pub fn listing(&self) -> Markup {
        let mut files = Vec::from_iter(self.0.iter().enumerate());
        files.sort_by_key(|(_, file)| file.notes.is_empty());
        html! {
            @for (at, file) in files {
                @let findings = file.notes.values().map(Vec::len).sum();
                details.scenario open[findings > 0 || self.0.len() <= FEW_FILES] {
                    summary {
                        (visible(file.path)) " " small { (count(file.lines.len(), "line")) }
                        @if findings > 0 { " " span.tag { (count(findings, "finding")) } }
                    }
                    @if let Some(notes) = file.notes.get(&0) { (shown(notes)) }
                    ol.source {
                        @for (number, line) in (1..).zip(&file.lines) {
                            @let line = line.replace('\t', "    ");
                            @let line = text::clip_to(&line, MAX_LINE_LEN);
                            @match file.notes.get(&number) {
                                Some(notes) => li.found id={ "line-" (at) "-" (number) } { (visible(&line)) (shown(notes)) },
                                None => li { (visible(&line)) },
                            }
                        }
                    }
                }
            }
        }
    }
}

fn shown(notes: &[Note]) -> Markup {
    html! {
        @for (number, text) in notes {
            p.note {
                @if let Some(number) = number { a href={ "#fault-" (number) } { (number) "." } " " }
                (prose(text))
            }
        }
    }
}

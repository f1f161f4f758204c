//! Errors and warnings about what a user wrote, shown as a compiler would.

use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

use super::{Source, Span};
use crate::model::text;

/// A longer line is named but not quoted, so that many errors on it stay cheap.
const MAX_QUOTED_LINE_LEN: usize = 1000;
const MAX_SHOWN: usize = 200;

#[derive(Clone, Debug, Default)]
pub(crate) struct Problem {
    pub is_error: bool,
    pub title: String,
    /// Places in files. The first is where the problem is; others are related places.
    places: Vec<Location>,
    /// Lines of a tool's output, or of a submission.
    quotes: Vec<String>,
    pub helps: Vec<String>,
}

#[derive(Clone, Debug)]
struct Location {
    source: Arc<Source>,
    span: Span,
    label: Option<&'static str>,
}

impl Problem {
    pub fn error(title: impl Into<String>) -> Self {
        Self { is_error: true, title: title.into(), ..Self::default() }
    }

    pub fn warning(title: impl Into<String>) -> Self {
        Self { is_error: false, ..Self::error(title) }
    }

    pub fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::error(format!("cannot read {}: {error}", path.display()))
            .help("check the path, and that you may read it")
    }

    pub fn at(mut self, source: &Arc<Source>, span: Span) -> Self {
        self.places.insert(0, Location { source: Arc::clone(source), span, label: None });
        self
    }

    pub fn also(mut self, source: &Arc<Source>, span: Span, label: &'static str) -> Self {
        self.places.push(Location { source: Arc::clone(source), span, label: Some(label) });
        self
    }

    pub fn quoting(mut self, line: &str) -> Self {
        self.quotes.push(line.into());
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.helps.push(help.into());
        self
    }

    /// The file, and the line and column from 1.
    pub fn position(&self) -> Option<(&str, u32, u32)> {
        let Location { source, span, .. } = self.places.first()?;
        Some((&source.name, span.line, span.column + 1))
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let quote = |line| Level::NOTE.no_name().message(text::visible(line));
        let group = Group::with_title(level.primary_title(text::visible(&self.title)))
            .elements(self.places.iter().map(Location::element))
            .elements(self.quotes.iter().map(|line| quote(line)))
            .elements(self.helps.iter().map(|help| Level::HELP.message(text::visible(help))));
        renderer.render(&[group])
    }
}

impl Location {
    fn element(&self) -> Element<'_> {
        let Self { source, span, label } = self;
        let (line, name) = (source.line(span.line), text::visible(&source.name));
        if line.len() > MAX_QUOTED_LINE_LEN || line.is_empty() {
            let origin = Origin::path(name).line(span.line as usize);
            return origin.char_column(span.column as usize + 1).into();
        }
        let offset =
            |column| line.char_indices().nth(column as usize).map_or(line.len(), |at| at.0);
        let start = offset(span.column);
        let end = if span.end_line == span.line { offset(span.end_column) } else { line.len() };
        let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
        let snippet = Snippet::source(line).line_start(span.line as usize).path(name);
        snippet.annotation(kind.span(start..end.max(start)).label(*label)).into()
    }
}

/// Everything that is wrong with the specs of one run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Problems {
    found: Vec<Problem>,
}

impl Problems {
    pub fn push(&mut self, problem: Problem) {
        self.found.push(problem);
    }

    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.found.iter()
    }

    pub fn len(&self) -> usize {
        self.found.len()
    }

    /// Whether an error has come since there were `count` problems.
    pub fn has_error_since(&self, count: usize) -> bool {
        self.found.iter().skip(count).any(|problem| problem.is_error)
    }

    pub fn has_error(&self) -> bool {
        self.has_error_since(0)
    }

    /// Puts them in reading order, once each: a shared step is met by many scenarios.
    pub fn tidy(&mut self) {
        self.found.sort_by(|a, b| (a.position(), &a.title).cmp(&(b.position(), &b.title)));
        self.found.dedup_by(|a, b| (a.position(), &a.title) == (b.position(), &b.title));
    }

    /// Replaces each problem that points into a secret file by what `instead` makes of that place.
    /// Warnings about such a file go.
    pub fn withhold(
        &mut self,
        mut is_secret: impl FnMut(&Arc<Source>) -> bool,
        instead: impl Fn(&Source, Span) -> Problem,
    ) {
        self.found.retain_mut(|problem| {
            let secret = problem.places.iter().find(|it| is_secret(&it.source));
            match secret {
                Some(secret) if problem.is_error => *problem = instead(&secret.source, secret.span),
                _ => return secret.is_none(),
            }
            true
        });
    }

    /// The text with colour codes, for a stream that strips them when it should.
    pub fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let (shown, rest) = self.found.split_at(self.found.len().min(MAX_SHOWN));
        let title = format!("{} not shown", text::count(rest.len(), "more problem"));
        let is_error = rest.iter().any(|problem| problem.is_error);
        let more = (!rest.is_empty()).then(|| Problem { is_error, ..Problem::error(title) });
        shown.iter().chain(&more).map(|problem| problem.render(renderer) + "\n\n").collect()
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self { found: vec![problem] }
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render(&Renderer::plain()).trim_end())
    }
}

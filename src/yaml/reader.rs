//! Takes a tree apart, noting every problem and carrying on, so that all are reported at once.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use super::{Entry, Kind, Node, Problem, Problems, Role, Scalar, Source, Span, tree};
use crate::model::text;

/// The state of reading one file. A method that returns `None` has reported why.
pub(crate) struct Reader<'a> {
    pub source: &'a Arc<Source>,
    pub problems: &'a mut Problems,
    /// The folder to which the file's paths are relative.
    pub folder: PathBuf,
    /// The files and folders that it has named so far.
    pub files: Vec<NamedFile>,
}

/// A file or folder that a spec names.
#[derive(Clone, Debug)]
pub(crate) struct NamedFile {
    /// The key under which it is named.
    pub key: String,
    pub role: Role,
    pub path: PathBuf,
    pub span: Span,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Arc<Source>, problems: &'a mut Problems) -> Self {
        let folder = Path::new(&source.name).parent().unwrap_or(Path::new("")).into();
        Self { source, problems, folder, files: Vec::new() }
    }

    /// Parses a file, and hands its root to `read`. `None` after any error in it.
    pub fn read_file<T>(
        path: &Path,
        problems: &mut Problems,
        read: impl FnOnce(&mut Reader, &Node) -> Option<T>,
    ) -> Option<T> {
        let before = problems.len();
        let source = Source::read(path).map_err(|problem| problems.push(problem)).ok()?;
        let root = tree::parse(&source, problems)?;
        let mut reader = Reader { folder: path.parent()?.into(), ..Reader::new(&source, problems) };
        let read = read(&mut reader, &root);
        if problems.has_error_since(before) { None } else { read }
    }

    pub fn report(&mut self, span: Span, problem: Problem) {
        self.problems.push(problem.at(self.source, span));
    }

    pub fn fail<T>(&mut self, span: Span, title: impl Display, help: impl Display) -> Option<T> {
        self.report(span, Problem::error(title.to_string()).help(help.to_string()));
        None
    }

    pub fn unknown<T>(&mut self, span: Span, what: &str, word: &str, advice: String) -> Option<T> {
        let retype = "it holds a no-break space, as text from a web page does: retype its spaces";
        let advice = if word.contains('\u{a0}') { retype } else { &advice };
        self.fail(span, format!("unknown {what} `{}`", text::clip(word)), advice)
    }

    /// Reports a node of the wrong shape. `what` names its role, and `wanted` what to write.
    pub fn misshapen<T>(&mut self, node: &Node, what: &str, wanted: impl Display) -> Option<T> {
        let found = match &node.kind {
            Kind::Empty | Kind::Blank => "is empty",
            Kind::Scalar(_) => "cannot be a single value",
            Kind::List(items) if items.is_empty() => "is an empty list",
            Kind::List(_) => "cannot be a list",
            Kind::Map(entries) if entries.is_empty() => "is an empty map",
            Kind::Map(_) => "cannot be a map",
        };
        self.fail(node.span, format!("{what} {found}"), format!("write {wanted}"))
    }

    /// Reports each key of a map that is not among these. False if there is any.
    pub fn known_keys<'k>(
        &mut self,
        node: &Node,
        what: &str,
        known: impl Iterator<Item = &'k str> + Clone,
    ) -> Option<bool> {
        if node.entries().is_empty() {
            let keys = text::either(known.map(|key| format!("`{key}: `")));
            return self.misshapen(node, what, format!("keys such as {keys}"));
        }
        let mut are_known = true;
        for Entry { key, key_span, .. } in node.entries() {
            are_known &= self.among((key, *key_span), "key", known.clone()).is_some();
        }
        Some(are_known)
    }

    pub fn missing<T>(&mut self, span: Span, key: &str, example: &str) -> Option<T> {
        self.fail(span, format!("`{key}` is missing"), format!("add `{key}: {example}`"))
    }

    /// The place of a word among the known ones. Reports any other as an unknown `what`.
    pub fn among<'k>(
        &mut self,
        (word, span): (&str, Span),
        what: &str,
        known: impl Iterator<Item = &'k str> + Clone,
    ) -> Option<usize> {
        let found = known.clone().position(|known| known == word);
        found.or_else(|| self.unknown(span, what, word, text::suggest(word, known)))
    }

    /// The meaning of one of a few words.
    pub fn choice<T: Copy>(&mut self, node: &Node, what: &str, among: &[(&str, T)]) -> Option<T> {
        let word = &*self.scalar(node, what)?.text;
        let at = self.among((word, node.span), what, among.iter().map(|(name, _)| *name))?;
        Some(among[at].1)
    }

    /// The file or folder of this name, which must exist. It is recorded in `files`.
    pub fn path(&mut self, key: &str, role: Role, name: &str, span: Span) -> Option<PathBuf> {
        let path = self.folder.join(name.replace('\\', "/"));
        if path.exists() && !name.is_empty() {
            self.files.push(NamedFile { key: key.into(), role, path: path.clone(), span });
            return Some(path);
        }
        let beside = std::fs::read_dir(self.folder.join(".")).into_iter().flatten().flatten();
        let beside = beside.map(|entry| entry.file_name().to_string_lossy().into_owned());
        let advice = text::nearest(name, beside)
            .unwrap_or_else(|| "a path is relative to the folder of this file".into());
        self.fail(span, format!("there is no file or folder `{}`", text::clip(name)), advice)
    }

    /// A list of at least one item.
    pub fn list<'n>(&mut self, node: &'n Node, what: &str) -> Option<&'n [Node]> {
        match &node.kind {
            Kind::List(items) if !items.is_empty() => Some(items),
            _ => self.misshapen(node, what, "a list, each item starting with `- `"),
        }
    }

    pub fn scalar<'n>(&mut self, node: &'n Node, what: &str) -> Option<&'n Scalar> {
        let wanted = "one value, in quotes if it starts with `#` or holds `: `";
        node.scalar().or_else(|| self.misshapen(node, what, wanted))
    }

    /// Free text, exactly as typed.
    pub fn text<'n>(&mut self, node: &'n Node, what: &str) -> Option<&'n str> {
        let scalar = self.scalar(node, what)?;
        if scalar.cut {
            let title = format!("{what} ends at ` #`, which starts a comment");
            let help = "put quotes round the text, with or without the rest of the line";
            self.report(node.span, Problem::warning(title).help(help));
        }
        Some(&scalar.text)
    }

    /// One text or a list of them, each with its place.
    pub fn texts<'n>(&mut self, node: &'n Node, what: &str) -> Option<Vec<(&'n str, Span)>> {
        self.each(node.items(), |reader, item| Some((reader.text(item, what)?, item.span)))
    }

    pub fn parse<T: FromStr<Err: Display>>(&mut self, node: &Node, what: &str) -> Option<T> {
        let word = &self.scalar(node, what)?.text;
        word.parse().map_or_else(|advice| self.invalid(node.span, word, what, advice), Some)
    }

    /// Reports a word that is no good as `what`.
    pub fn invalid<T>(
        &mut self,
        span: Span,
        word: &str,
        what: &str,
        advice: impl Display,
    ) -> Option<T> {
        let title = if word.trim().contains('\n') {
            format!("this does not fit {what}")
        } else {
            format!("`{}` does not fit {what}", text::clip(word))
        };
        self.fail(span, title, advice)
    }

    /// Reads every item, even after one has failed.
    pub fn each<I, T>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut read: impl FnMut(&mut Self, I) -> Option<T>,
    ) -> Option<Vec<T>> {
        let items = items.into_iter();
        let mut all = Vec::with_capacity(items.size_hint().0);
        let mut whole = true;
        for item in items {
            match read(self, item) {
                Some(item) => all.push(item),
                None => whole = false,
            }
        }
        whole.then_some(all)
    }

    /// The words of a scalar, each with its own place when the scalar is written on one line.
    pub fn words(scalar: &Scalar, span: Span) -> impl Iterator<Item = (&str, Span)> {
        let mut column = span.column;
        scalar.text.split(char::is_whitespace).filter_map(move |word| {
            let end_column = column + word.chars().count() as u32;
            let own = Span { column, end_column, ..span };
            column = end_column + 1;
            let exact = !scalar.quoted && span.line == span.end_line;
            (!word.is_empty()).then_some((word, if exact { own } else { span }))
        })
    }
}

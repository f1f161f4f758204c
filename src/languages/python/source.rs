//! One Python file, as text.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use serde::Serialize;
use walkdir::WalkDir;

use crate::model::{Legacy, Stop, decode, text};
use crate::submission::names;
use crate::yaml::read_bytes;

#[derive(Clone, Default, Serialize)]
pub(super) struct Source {
    pub path: String,
    /// The text, with `\n` for every line end.
    pub text: String,
    /// The name of its encoding, unless Python itself would have read it.
    #[serde(skip)]
    pub encoding: Option<&'static str>,
    #[serde(skip)]
    pub is_read_surely: bool,
}

/// The encoding that a comment such as `# -*- coding: gbk -*-` names in the first two lines.
fn declared_encoding(text: &str) -> Option<&'static Encoding> {
    let mut comments = text.lines().take(2).filter(|line| line.trim_start().starts_with('#'));
    let (_, rest) =
        comments.find_map(|it| it.split_once("coding:").or(it.split_once("coding=")))?;
    Encoding::for_label(rest.split_whitespace().next()?.as_bytes())
}

impl Source {
    pub fn new(path: &str, bytes: &[u8]) -> Self {
        let read = decode(bytes, Legacy::Accepted);
        let declared = declared_encoding(&read.text).filter(|_| !read.is_sure);
        let declared =
            declared.and_then(|it| it.decode_without_bom_handling_and_without_replacement(bytes));
        let text = declared.as_deref().unwrap_or(&read.text);
        Self {
            path: path.into(),
            text: text::with_line_feeds(text),
            encoding: read.unusual_encoding().filter(|_| declared.is_none()),
            is_read_surely: read.is_sure || declared.is_some(),
        }
    }

    /// A file of the assignment's, whose path counts from `base`.
    fn of_assignment(file: &Path, base: Option<&Path>) -> Result<Self, Stop> {
        let bytes = read_bytes(file).map_err(|problem| Stop::BadInput(problem.title))?;
        let inner = base.and_then(|base| file.strip_prefix(base).ok()).unwrap_or(file);
        Ok(Self::new(&inner.to_string_lossy(), &bytes))
    }

    /// Whether it has `def NAME` or `class NAME` at the start of a line.
    pub fn defines(&self, keyword: &str, name: &str) -> bool {
        let rests = self.text.lines().filter_map(|line| line.strip_prefix(keyword));
        let mut rests =
            rests.filter_map(|it| it.strip_prefix(' ')?.trim_start().strip_prefix(name));
        rests.any(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
    }
}

/// The modules that are, or are in, these paths. A package keeps its folder's name.
pub(super) fn supplied(paths: &[PathBuf]) -> Result<Vec<Source>, Stop> {
    let mut sources = Vec::new();
    for root in paths {
        let is_module = root.is_file() || root.join("__init__.py").is_file();
        let base = if is_module { root.parent() } else { Some(&**root) };
        for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
            let unreadable = |why| Stop::BadInput(format!("cannot read {}: {why}", root.display()));
            let entry = entry.map_err(unreadable)?;
            let name = entry.file_name().to_string_lossy();
            if name.ends_with(".py") && !names::is_hidden(&name) {
                sources.push(Source::of_assignment(entry.path(), base)?);
            }
        }
    }
    Ok(sources)
}

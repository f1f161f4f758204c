//! The `source` check: what Java code must not use, hold or change.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use globset::GlobSet;

use crate::languages::java::signature::simple_name;
use crate::model::text;
use crate::yaml::{Keys, Node, Reader};

#[derive(Debug)]
pub(crate) struct SourceRules {
    pub forbid: Vec<Api>,
    /// Exceptions to `forbid`.
    pub allow: Vec<Api>,
    /// Words that no comment may hold.
    pub leftover: Vec<String>,
    /// Each a class's simple name and one of its methods.
    pub unchanged: Vec<(String, String)>,
    /// The sources that students were given.
    pub starter: Vec<PathBuf>,
    /// Without these, every source of the work.
    pub files: Option<GlobSet>,
}

/// Library classes, or members of them: `java.util.*List`, `System::arraycopy`.
#[derive(Debug)]
pub(crate) struct Api {
    class: String,
    pub member: Option<String>,
}

impl Api {
    /// `class` is a full name.
    pub fn covers(&self, class: &str, member: Option<&str>) -> bool {
        let class = if self.class.contains('.') { class } else { simple_name(class) };
        text::fits(&self.class, class)
            && self.member.as_ref().is_none_or(|own| member.is_some_and(|to| text::fits(own, to)))
    }
}

impl FromStr for Api {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (class, member) = text.split_once("::").map_or((text, None), |(a, b)| (a, Some(b)));
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_*".contains(c))
        };
        if !class.split('.').chain(member).all(is_name) || class.starts_with(char::is_numeric) {
            return Err("write a class like `java.util.List`, or a member like `System::exit`");
        }
        if simple_name(class).starts_with(char::is_lowercase) {
            return Err("write a whole package like `java.util.*`, a member like `System::exit`");
        }
        Ok(Self { class: class.into(), member: member.map(String::from) })
    }
}

impl Reader<'_> {
    pub(super) fn source_rules(&mut self, node: &Node, folder: &Path) -> Option<SourceRules> {
        let known = ["forbid", "allow", "leftover", "unchanged", "starter", "files"];
        let keys = self.keys(node, "`source`", &known)?;
        let forbid = self.parsed_texts(keys, "forbid", str::parse);
        let allow = self.parsed_texts(keys, "allow", str::parse);
        let leftover = self.parsed_texts(keys, "leftover", |word| match word.trim() {
            "" => Err("write a word, like `TODO`"),
            word => Ok(word.to_owned()),
        });
        let unchanged = self.parsed_texts(keys, "unchanged", |name| {
            let parts = name.rsplit_once('.').ok_or("write a class and a method: `Table.main`");
            parts.map(|(class, method)| (simple_name(class).to_owned(), method.to_owned()))
        });
        let (starter, files) = (self.paths(keys, "starter", folder), self.globs(keys, "files"));
        let (forbid, allow, leftover, unchanged) = (forbid?, allow?, leftover?, unchanged?);
        if !unchanged.is_empty() {
            self.required(keys, "starter", "FOLDER")?;
        } else if forbid.is_empty() && leftover.is_empty() && !keys.has_unknown {
            let help = "add `forbid`, `leftover` or `unchanged`";
            return self.fail(node.span, "this check could never fail", help);
        }
        Some(SourceRules { forbid, allow, leftover, unchanged, starter, files })
    }

    /// Empty if the key is absent.
    fn parsed_texts<T>(
        &mut self,
        keys: Keys<'_>,
        key: &str,
        parse: impl Fn(&str) -> Result<T, &'static str>,
    ) -> Option<Vec<T>> {
        let what = format!("`{key}`");
        let texts = keys.get(key).map_or(Some(Vec::new()), |node| self.texts(node, &what))?;
        self.each(texts, |reader, (text, span)| {
            parse(text).map_or_else(|advice| reader.invalid(span, text, &what, advice), Some)
        })
    }
}

//! Finds the project's own folder in a submission, and any other copy of the work.

use super::names::{self, is_source};
use super::{Submission, file_name};
use crate::model::{Bytes, Stop};

/// The largest file that is compared. A larger one is no source.
const MAX_COMPARED_SIZE: Bytes = Bytes::mebi(4);

/// Words in the name of a folder that is less likely to hold the final work.
const STALE: [&str; 5] = ["backup", "old", "copy", "starter", "draft"];

impl Submission {
    /// The folders that hold this relative path, likeliest first. Each ends in `/`, or is empty.
    fn folders_holding(&self, landmark: &str, is_it: fn(&str, &str) -> bool) -> Vec<&str> {
        let above = |path: &'_ str| {
            let at = path.len().checked_sub(landmark.len())?;
            let (root, rest) = path.split_at_checked(at)?;
            (is_it(rest, landmark) && (root.is_empty() || root.ends_with('/'))).then_some(at)
        };
        let mut roots: Vec<&str> = self.paths().filter_map(|it| Some(&it[..above(it)?])).collect();
        // Editors keep old versions in hidden folders.
        if roots.iter().any(|root| !names::is_hidden(root)) {
            roots.retain(|root| !names::is_hidden(root));
        }
        roots.sort_by_key(|root| {
            let name = root.to_lowercase();
            (root.matches('/').count(), STALE.iter().any(|word| name.contains(word)))
        });
        roots
    }

    /// The folder, ending in `/` or empty, that is the project's own: the outermost that holds
    /// one of these relative paths, in its own letter case or else in any. Without one, it is the
    /// folder inside any wrappers.
    pub fn root_for(&self, landmarks: &[impl AsRef<str>]) -> &str {
        let found =
            |is_it| landmarks.iter().flat_map(|it| self.folders_holding(it.as_ref(), is_it)).next();
        found(|a, b| a == b).or_else(|| found(str::eq_ignore_ascii_case)).unwrap_or_else(|| {
            let (first, last) =
                (self.paths().next().unwrap_or_default(), self.paths().last().unwrap_or_default());
            let folders = first.match_indices('/').map(|(at, _)| &first[..=at]);
            folders.take_while(|folder| last.starts_with(folder)).last().unwrap_or_default()
        })
    }

    /// Whether two files differ in more than their line ends.
    pub fn differs(&self, path: &str, other: &Self, its_path: &str) -> Result<bool, Stop> {
        let without_returns = |bytes: Option<Vec<u8>>| {
            bytes.map(|bytes| bytes.into_iter().filter(|&byte| byte != b'\r').collect::<Vec<u8>>())
        };
        Ok(without_returns(self.read(path, MAX_COMPARED_SIZE)?)
            != without_returns(other.read(its_path, MAX_COMPARED_SIZE)?))
    }

    /// A file below `root`, and another copy of it that differs: one in another folder that holds
    /// one of the `started` paths, or one beside it under a name such as `game (1).py`.
    pub fn rival(&self, root: &str, started: &[String]) -> Result<Option<(&str, &str)>, Stop> {
        let roots =
            started.iter().flat_map(|it| self.folders_holding(it, str::eq_ignore_ascii_case));
        let roots: Vec<&str> = roots.filter(|other| *other != root).collect();
        let is_started = |inner: &str| started.iter().any(|it| it.eq_ignore_ascii_case(inner));
        // Makefiles differ from folder to folder of one project, so they prove nothing.
        let counts =
            |inner: &str| is_source(inner) || (is_started(inner) && !names::is_makefile(inner));
        for copy in self.paths() {
            let elsewhere =
                roots.iter().filter_map(|other| copy.strip_prefix(other)).map(String::from);
            let inside = copy.strip_prefix(root);
            let renamed = inside.and_then(names::original_of_copy);
            // `level-2.py` beside `level.py` is a copy only if that is what the assignment starts.
            let numbered = inside.and_then(names::without_counter);
            let numbered = numbered.map(|(plain, _)| plain).filter(|plain| is_started(plain));
            let recased = inside.filter(|inner| is_started(inner)).map(String::from);
            let originals = elsewhere.chain(renamed).chain(numbered).chain(recased);
            for inner in originals.filter(|it| counts(it)) {
                let named = started.iter().find(|it| it.eq_ignore_ascii_case(&inner));
                let own = [Some(&inner), named].into_iter().flatten();
                let own = own.filter_map(|it| self.files.get_key_value(&format!("{root}{it}")));
                for (own, _) in own {
                    if own != copy && self.differs(own, self, copy)? {
                        return Ok(Some((own, copy)));
                    }
                }
            }
        }
        Ok(None)
    }

    /// The paths whose file has this name, in any letter case and with any counter.
    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.paths().filter(move |path| {
            let plain = names::without_counter(file_name(path)).map(|(plain, _)| plain);
            let is_it = |own: &str| own.eq_ignore_ascii_case(name);
            !names::is_hidden(path)
                && (is_it(file_name(path)) || plain.as_deref().is_some_and(is_it))
        })
    }
}

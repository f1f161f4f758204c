//! The `checks` key: the rows of the marking table.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use super::{Junit, OwnDue, Quiz, SourceRules, Structure, Work};
use crate::model::{Percent, Points, Visibility, text};
use crate::yaml::{Keys, Kind, Node, Reader, Span};

pub(crate) const COMMON_KEYS: [&str; 9] =
    ["name", "points", "lose_each", "deduct", "note", "needs", "due", "visibility", "hint"];
pub(crate) const KINDS: [&str; 10] = [
    "scenarios",
    "fuzz",
    "structure",
    "source",
    "files",
    "checkstyle",
    "junit",
    "command",
    "quiz",
    "manual",
];

#[derive(Debug)]
pub(crate) struct CheckRow {
    pub name: String,
    pub span: Span,
    pub worth: Worth,
    /// Indexes of earlier checks that must pass in full.
    pub needs: Vec<usize>,
    pub due: Option<OwnDue>,
    pub visibility: Visibility,
    pub hint: Option<String>,
    pub kind: CheckKind,
}

impl CheckRow {
    pub fn quiz(&self) -> Option<&Quiz> {
        if let CheckKind::Quiz(quiz) = &self.kind { Some(quiz) } else { None }
    }

    /// Whether it runs the submission's own code against tests that pass or fail one by one.
    pub fn plays(&self) -> bool {
        matches!(self.kind, CheckKind::Scenarios(_) | CheckKind::Fuzz(_) | CheckKind::Junit(_))
    }

    pub fn max(&self) -> Points {
        match self.worth {
            Worth::Earns { points, .. } => points,
            _ => Points::ZERO,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Worth {
    /// In proportion to what passes, or less `lose_each` for each fault.
    Earns {
        points: Points,
        lose_each: Option<Points>,
    },
    Deducts(Deduction),
    /// Only staff are told.
    Note,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Deduction {
    Once(Points),
    /// Of the assignment's maximum.
    Share(Percent),
    Each {
        each: Points,
        most: Option<Points>,
    },
}

#[derive(Debug)]
pub(crate) enum CheckKind {
    Scenarios(Vec<PathBuf>),
    /// So many generated games, or else as many as the game needs.
    Fuzz(Option<usize>),
    Structure(Structure),
    Source(SourceRules),
    Files(Layout),
    Checkstyle(Checkstyle),
    Junit(Junit),
    Command(CommandCheck),
    Quiz(Quiz),
    /// A person gives the mark. This says what they are to judge.
    Manual(String),
}

#[derive(Debug)]
pub(crate) struct Layout {
    pub require: Vec<String>,
    /// Patterns, as they were written, of which some file must match one.
    pub require_any: Option<(String, GlobSet)>,
    pub forbid: GlobSet,
    /// Exceptions to `forbid`, besides the required files.
    pub allow: GlobSet,
    /// The required Java sources must compile as they are.
    pub compile: bool,
}

#[derive(Debug)]
pub(crate) struct Checkstyle {
    pub config: PathBuf,
    /// Without these, every source of the work.
    pub files: Option<GlobSet>,
    /// An all-in-one jar, in place of the `checkstyle` on `PATH`.
    pub jar: Option<PathBuf>,
}

#[derive(Debug)]
pub(crate) struct CommandCheck {
    pub run: String,
    /// What its output must contain.
    pub prints: Option<String>,
    /// Copied over the submission first.
    pub data: Vec<PathBuf>,
}

impl Reader<'_> {
    pub(super) fn checks(
        &mut self,
        node: &Node,
        folder: &Path,
        work: Option<&Work>,
    ) -> Option<Vec<CheckRow>> {
        let nodes = self.list(node, "`checks`")?;
        let mut names = Vec::new();
        let checks =
            self.each(nodes, |reader, node| reader.check(node, folder, work, &mut names))?;
        // Staff give an answer by its question's id alone.
        let mut ids = Vec::new();
        for (check, quiz) in checks.iter().filter_map(|check| Some((check, check.quiz()?))) {
            if let Some(twice) = quiz.questions.iter().find(|one| ids.contains(&&one.id)) {
                let title = format!("an earlier quiz has a question `{}` too", twice.id);
                return self.fail(check.span, title, "give each question its own id");
            }
            ids.extend(quiz.questions.iter().map(|question| &question.id));
        }
        Some(checks)
    }

    fn check<'n>(
        &mut self,
        node: &'n Node,
        folder: &Path,
        work: Option<&Work>,
        names: &mut Vec<&'n str>,
    ) -> Option<CheckRow> {
        let keys = self.keys(node, "a check", &[&COMMON_KEYS[..], &KINDS].concat())?;
        let name = self.required(keys, "name", "TEXT").and_then(|node| {
            match self.text(node, "`name`")? {
                name if names.contains(&name) => self.fail(
                    node.span,
                    format!("two checks are named `{}`", text::clip(name)),
                    "give each its own name",
                ),
                name => Some(name),
            }
        });
        let needs =
            keys.get("needs").and_then(|node| self.texts(node, "`needs`")).unwrap_or_default();
        let needs = self.each(needs, |reader, (need, span)| {
            names.iter().position(|name| *name == need).or_else(|| {
                let advice = text::nearest(need, &*names)
                    .unwrap_or_else(|| "name a check that is listed above this one".into());
                reader.unknown(span, "earlier check", need, advice)
            })
        });
        names.push(name.unwrap_or_default());
        let worth = self.worth(keys);
        let kind = self.check_kind(keys, folder, work, worth);
        Some(CheckRow {
            span: node.span,
            due: self.own_due(keys),
            visibility: keys
                .get("visibility")
                .and_then(|node| self.visibility(node))
                .unwrap_or_default(),
            hint: keys.get("hint").and_then(|node| self.text(node, "`hint`")).map(String::from),
            name: name?.into(),
            needs: needs?,
            worth: worth?,
            kind: kind?,
        })
    }

    fn worth(&mut self, keys: Keys<'_>) -> Option<Worth> {
        let (key, node) = self.one_of(keys, "a check", &["points", "deduct", "note"])?;
        if let Some(stray) = ["lose_each", "due"]
            .into_iter()
            .find_map(|only| keys.entry(only).filter(|_| key != "points"))
        {
            return self.fail(
                stray.key_span,
                format!("`{}` goes with `points`", stray.key),
                "remove it, or give the check points",
            );
        }
        match (key, &node.kind) {
            ("points", _) => Some(Worth::Earns {
                lose_each: self.optional(keys, "lose_each"),
                points: self.parse(node, "`points`")?,
            }),
            ("note", _) => self.choice(node, "value of `note`:", &[("true", Worth::Note)]),
            (_, Kind::Map(_)) => {
                let keys = self.keys(node, "`deduct`", &["each", "max"])?;
                let most = self.optional(keys, "max");
                let each =
                    self.required(keys, "each", "5").and_then(|node| self.parse(node, "`each`"))?;
                Some(Worth::Deducts(Deduction::Each { each, most }))
            }
            (_, Kind::Scalar(scalar)) if scalar.text.ends_with('%') => {
                self.parse(node, "`deduct`").map(Deduction::Share).map(Worth::Deducts)
            }
            _ => self.parse(node, "`deduct`").map(Deduction::Once).map(Worth::Deducts),
        }
    }

    fn check_kind(
        &mut self,
        keys: Keys<'_>,
        folder: &Path,
        work: Option<&Work>,
        worth: Option<Worth>,
    ) -> Option<CheckKind> {
        let (kind, node) = self.one_of(keys, "a check", &KINDS)?;
        if matches!(kind, "structure" | "source" | "checkstyle" | "junit") {
            self.java_only(node, work)?;
        }
        match kind {
            "scenarios" => match self.paths(keys, "scenarios", folder) {
                _ if matches!(&node.kind, Kind::List(items) if items.is_empty()) => {
                    self.misshapen(node, "`scenarios`", "a file or a list of files")
                }
                paths => Some(CheckKind::Scenarios(paths)),
            },
            "fuzz" if matches!(&node.kind, Kind::Scalar(switch) if &*switch.text == "true") => {
                Some(CheckKind::Fuzz(None))
            }
            "fuzz" => {
                let keys = self.keys(node, "`fuzz`", &["games"])?;
                let games = self.whole(keys.get("games")?, "`games`", 1..=1_000_000)?;
                Some(CheckKind::Fuzz(Some(games as usize)))
            }
            "files" => self.layout(node, work).map(CheckKind::Files),
            "structure" => self.structure(keys, node, folder).map(CheckKind::Structure),
            "source" => self.source_rules(node, folder).map(CheckKind::Source),
            "checkstyle" => self.checkstyle(keys, node, folder).map(CheckKind::Checkstyle),
            "junit" => self.junit(keys, node, folder).map(CheckKind::Junit),
            "quiz" => self.quiz(keys, node, folder).map(CheckKind::Quiz),
            "command" => self.command(node, folder, worth).map(CheckKind::Command),
            _ => self.text(node, "`manual`").map(|what| CheckKind::Manual(what.into())),
        }
    }

    pub(super) fn java_only(&mut self, node: &Node, work: Option<&Work>) -> Option<()> {
        match work {
            None | Some(Work::Java(_)) => Some(()),
            Some(_) => self.fail(
                node.span,
                "this works only on a `java` submission",
                "use a `command` check instead",
            ),
        }
    }

    /// `*` stays within a folder and `**` crosses them. A bare name matches in any folder.
    pub(super) fn globs(&mut self, keys: Keys<'_>, key: &str) -> Option<GlobSet> {
        let (node, what) = (keys.get(key)?, format!("`{key}`"));
        let mut set = GlobSetBuilder::new();
        for (pattern, span) in self.texts(node, &what)? {
            let anywhere = if pattern.contains('/') { "" } else { "**/" };
            match GlobBuilder::new(&format!("{anywhere}{pattern}")).literal_separator(true).build()
            {
                Ok(glob) => drop(set.add(glob)),
                Err(error) => drop(self.invalid::<()>(span, pattern, &what, error.kind())),
            }
        }
        set.build().map_or_else(
            |error| self.fail(node.span, format!("{what} is too complex"), error),
            Some,
        )
    }

    fn layout(&mut self, node: &Node, work: Option<&Work>) -> Option<Layout> {
        let keys =
            self.keys(node, "`files`", &["require", "require_any", "forbid", "allow", "compile"])?;
        let require =
            keys.get("require").and_then(|node| self.texts(node, "`require`")).unwrap_or_default();
        let compile = self.switch(keys, "compile");
        if compile {
            self.java_only(node, work);
        }
        let require_any = self.globs(keys, "require_any").and_then(|set| {
            let written = self.texts(keys.get("require_any")?, "`require_any`")?;
            Some((text::either(written.iter().map(|(pattern, _)| pattern)), set))
        });
        if require.is_empty()
            && keys.get("require_any").or(keys.get("forbid")).is_none()
            && !keys.has_unknown
        {
            return self.fail(
                node.span,
                "this check could never fail",
                "add `require` or `forbid`",
            );
        }
        Some(Layout {
            require_any,
            require: require
                .iter()
                .map(|(path, _)| path.replace('\\', "/").trim_start_matches("./").into())
                .collect(),
            forbid: self.globs(keys, "forbid").unwrap_or_default(),
            allow: self.globs(keys, "allow").unwrap_or_default(),
            compile,
        })
    }

    fn checkstyle(&mut self, check: Keys<'_>, node: &Node, folder: &Path) -> Option<Checkstyle> {
        if !matches!(node.kind, Kind::Map(_)) {
            return Some(Checkstyle {
                config: self.path(check, "checkstyle", folder)?,
                files: None,
                jar: None,
            });
        }
        let keys = self.keys(node, "`checkstyle`", &["config", "files", "jar"])?;
        let (files, jar) = (self.globs(keys, "files"), self.path(keys, "jar", folder));
        self.required(keys, "config", "style.xml")?;
        Some(Checkstyle { config: self.path(keys, "config", folder)?, files, jar })
    }

    fn command(
        &mut self,
        node: &Node,
        folder: &Path,
        worth: Option<Worth>,
    ) -> Option<CommandCheck> {
        let (check, trusted) = if matches!(node.kind, Kind::Map(_)) {
            let keys = self.keys(node, "`command`", &["run", "prints", "trust_exit", "data"])?;
            let prints =
                keys.get("prints").and_then(|node| self.text(node, "`prints`")).map(text::as_seen);
            let (data, trusted) =
                (self.paths(keys, "data", folder), self.switch(keys, "trust_exit"));
            let run = self
                .required(keys, "run", "COMMAND")
                .and_then(|node| self.shell_line(node, "`run`"))?;
            (CommandCheck { run, prints: prints.filter(|text| !text.is_empty()), data }, trusted)
        } else {
            (
                CommandCheck {
                    run: self.shell_line(node, "`command`")?,
                    prints: None,
                    data: Vec::new(),
                },
                false,
            )
        };
        if matches!(worth, Some(Worth::Earns { .. })) && check.prints.is_none() && !trusted {
            let help = "write `{run: ..., prints: TEXT}`; or `{run: ..., trust_exit: true}` if it runs no student code";
            return self.fail(
                node.span,
                "exit status 0 alone would earn these points, and any program can exit with 0",
                help,
            );
        }
        Some(check)
    }
}

//! Reads a file of scenarios.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Action, Expected, GameLoader, Scenario, Step, Wanted, read_game};
use crate::games::Engine;
use crate::model::{Field, Points, Visibility, text};
use crate::yaml::{Keys, Kind, Node, Problem, Reader, Span};

pub(super) const FILE_KEYS: [&str; 4] = ["game", "needs", "setup", "scenarios"];
pub(super) const SCENARIO_KEYS: [&str; 12] = [
    "name",
    "steps",
    "points",
    "tags",
    "hint",
    "needs",
    "repeat",
    "varies",
    "judged",
    "visibility",
    "void",
    "overrides_reference",
];
pub(super) const MAX_REPEATS: u32 = 1000;

/// A scenario whose `needs` are still names.
pub(crate) struct Unlinked {
    pub scenario: Scenario,
    pub needs: Vec<(String, Span)>,
}

/// What the scenarios of one file share.
struct Shared {
    game: Arc<Engine>,
    /// `setup`, after the default `new` if it has none of its own.
    opening: Arc<[Step]>,
    has_setup: bool,
    needs: Vec<(String, Span)>,
}

impl Reader<'_> {
    /// The scenarios that have no error of their own.
    pub fn scenario_file(
        &mut self,
        root: &Node,
        loader: &mut dyn GameLoader,
    ) -> Option<Vec<Unlinked>> {
        let keys = self.keys(root, "the file", &FILE_KEYS)?;
        let game =
            self.required(keys, "game", "NAME").and_then(|node| read_game(self, node, loader));
        let scenarios = self.required(keys, "scenarios", "[...]");
        let scenarios = scenarios.and_then(|node| self.list(node, "`scenarios`"));
        let game = game?;

        let setup = match keys.get("setup") {
            Some(Node { kind: Kind::List(steps), .. }) if steps.is_empty() => Some(Vec::new()),
            Some(node) => self.steps(node, "`setup`", &game),
            None => Some(Vec::new()),
        };
        let setup_is_whole = setup.is_some();
        let mut opening = setup.unwrap_or_default();
        let has_setup = !opening.is_empty();
        if !opening.first().is_some_and(Step::is_new) {
            let action = Action::Do(game.vocabulary.opening());
            opening
                .insert(0, Step { span: Span::default(), action, fair: vec![Expected::default()] });
        }
        let needs = keys.get("needs").and_then(|node| self.texts(node, "`needs`"));
        let needs = needs.into_iter().flatten().map(|(name, span)| (name.into(), span)).collect();
        let shared = Shared { game, opening: opening.into(), has_setup, needs };

        let mut names = HashMap::new();
        let read = scenarios?.iter().filter_map(|node| self.scenario(node, &shared, &mut names));
        Some(read.collect()).filter(|_| setup_is_whole)
    }

    fn steps(&mut self, node: &Node, what: &str, game: &Arc<Engine>) -> Option<Vec<Step>> {
        let nodes = self.list(node, what)?;
        let steps = self.each(nodes, |reader, node| reader.step(node, &game.vocabulary))?;
        for (at, step) in steps.iter().enumerate() {
            self.check_refused_new(step, steps.get(at + 1));
        }
        Some(steps)
    }

    /// A constructor that throws leaves no object, so there is nothing to call or look at.
    fn check_refused_new(&mut self, step: &Step, next: Option<&Step>) {
        let mut refusals = step.fair.iter().filter(|one| step.is_new() && one.answer.is_error());
        let culprit = match next {
            _ if refusals.clone().any(|one| !one.state.is_empty()) => step,
            Some(next) if !next.is_new() && refusals.next().is_some() => next,
            _ => return,
        };
        let title = "after a refused `new`, only `new` may follow";
        self.fail::<()>(culprit.span, title, "there is no game to call or to `expect` anything of");
    }

    fn scenario<'n>(
        &mut self,
        node: &'n Node,
        shared: &Shared,
        names: &mut HashMap<&'n str, Span>,
    ) -> Option<Unlinked> {
        let before = self.problems.len();
        let keys = self.keys(node, "a scenario", &SCENARIO_KEYS)?;
        let name = self.required(keys, "name", "TEXT").and_then(|node| self.name(node, names));
        let steps = self.required(keys, "steps", "[...]");
        let mut own_steps = steps.and_then(|node| self.steps(node, "`steps`", &shared.game));
        let first = own_steps.as_ref().and_then(|steps| steps.first());
        if let Some(last) = shared.opening.last().filter(|_| first.is_some()) {
            self.check_refused_new(last, first);
        }
        let opens_itself = !shared.has_setup && first.is_some_and(Step::is_new);

        let mut texts = |key: &str| {
            let texts = keys.get(key).and_then(|node| self.texts(node, &format!("`{key}`")));
            texts.unwrap_or_default().into_iter().map(|(text, span)| (text.to_owned(), span))
        };
        let tags = texts("tags").map(|(tag, _)| tag).collect();
        // What a whole file needs may be one of its own scenarios, which cannot need itself.
        let is_needed = shared.needs.iter().any(|(needed, _)| Some(&**needed) == name);
        let of_file = shared.needs.iter().filter(|_| !is_needed).cloned();
        let needs = of_file.chain(texts("needs")).collect();
        let judged = self.switch(keys, "judged");
        let steps = own_steps.iter_mut().flatten().filter(|step| judged && step.call().is_some());
        for expected in
            steps.flat_map(|step| &mut step.fair).filter(|one| one.answer == Wanted::Success)
        {
            expected.answer = Wanted::Anything;
        }
        let scenario = Scenario {
            judged,
            source: Arc::clone(self.source),
            span: node.span,
            game: Arc::clone(&shared.game),
            opening: if opens_itself { Arc::default() } else { Arc::clone(&shared.opening) },
            points: keys
                .get("points")
                .and_then(|node| self.parse(node, "`points`"))
                .unwrap_or(Points::ONE),
            tags,
            hint: keys.get("hint").and_then(|node| self.text(node, "`hint`")).map(String::from),
            needs: Vec::new(),
            wave: 0,
            repeat: keys
                .get("repeat")
                .and_then(|node| self.whole(node, "`repeat`", 1..=MAX_REPEATS))
                .unwrap_or(1),
            varies: self.varies(keys, &shared.game),
            visibility: keys
                .get("visibility")
                .and_then(|node| self.visibility(node))
                .unwrap_or_default(),
            void: self.reason(keys, "void"),
            overrides_reference: self.reason(keys, "overrides_reference"),
            name: name?.into(),
            own_steps: own_steps?,
        };
        (!self.problems.has_error_since(before)).then_some(Unlinked { scenario, needs })
    }

    fn name<'n>(&mut self, node: &'n Node, names: &mut HashMap<&'n str, Span>) -> Option<&'n str> {
        let name = self.text(node, "`name`")?;
        if name.trim().is_empty() {
            return self.fail(node.span, "`name` is empty", "say what the scenario shows");
        }
        if let Some(first) = names.insert(name, node.span) {
            let problem = Problem::error(format!("two scenarios are named `{}`", text::clip(name)))
                .also(self.source, first, "first used here")
                .help("give each scenario of a file its own name");
            self.report(node.span, problem);
        }
        Some(name)
    }

    fn varies(&mut self, keys: Keys<'_>, game: &Arc<Engine>) -> Option<Arc<Field>> {
        let (node, words) = (keys.get("varies")?, &game.vocabulary);
        let name = &*self.scalar(node, "`varies`")?.text;
        if keys.get("repeat").is_none() {
            let help = "add `repeat: 40`, after which a fair toss has all but surely varied";
            return self.fail(node.span, "`varies` compares runs, so it needs `repeat`", help);
        }
        words.field(name).cloned().or_else(|| {
            let advice = text::suggest(name, words.fields.iter().map(|field| &field.name));
            self.unknown(node.span, "state field", name, advice)
        })
    }

    pub fn visibility(&mut self, node: &Node) -> Option<Visibility> {
        self.choice(node, "visibility", &Visibility::NAMES)
    }

    /// `void: false` must not void a scenario, so a reason has to be words.
    fn reason(&mut self, keys: Keys<'_>, key: &str) -> Option<String> {
        let node = keys.get(key)?;
        let reason = self.text(node, &format!("`{key}`"))?;
        let switches = ["", "true", "false", "yes", "no", "on", "off", "null", "~", "0", "1"];
        if switches.contains(&&*reason.trim().to_lowercase()) {
            let help = "write why, in a few words, or remove the key";
            return self.fail(node.span, format!("`{key}` takes a reason"), help);
        }
        Some(reason.into())
    }
}

//! Reads a dialect file.

use std::sync::Arc;

use super::{Dialect, Emptiness, KEYS, Listing, MARK, Pattern, Template, Typing, typed_ops};
use crate::games::{self, Engine};
use crate::model::console::{Blank, Effect, Spelling};
use crate::model::{Console, TimeLimit, text};
use crate::sandbox::IdleTimeouts;
use crate::spec::{GameLoader, read_game};
use crate::yaml::{Keys, Kind, Node, Reader};

/// A terminal takes no longer line.
const MAX_LINE_LEN: usize = 1000;

fn quoted<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    text::either(names.into_iter().map(|name| format!("`{name}`")))
}

impl Reader<'_> {
    pub(super) fn dialect(
        &mut self,
        root: &Node,
        game: Option<&Arc<Engine>>,
        loader: &mut dyn GameLoader,
    ) -> Option<Dialect> {
        let before = self.problems.len();
        let (game, console) = self.dialect_game(root, game, loader)?;
        let (shared, console) = (Arc::clone(&console), &*console);
        let ops = typed_ops(console).map(|typed| typed.op);
        let known: Vec<&str> = KEYS.iter().map(|(key, _)| *key).chain(ops).collect();
        let keys = self.keys(root, "a dialect", &known)?;

        let mut time = |key: &str| {
            keys.get(key).and_then(|node| self.parse::<TimeLimit>(node, &format!("`{key}`")))
        };
        let idle_timeouts = IdleTimeouts {
            settle: time("settle").map(|time| time.0).unwrap_or_default(),
            silence: time("silence").map(|time| time.0),
        };
        self.required(keys, MARK, r"'\| (.) '");
        let [turn, win, draw, error, retry, row, cell, prompt] =
            ["turn", "win", "draw", "error", "retry", "row", MARK, "prompt"]
                .map(|key| self.parse::<Pattern>(keys.get(key)?, &format!("`{key}`")));
        let empty = keys.get("empty").and_then(|node| self.text(node, "`empty`"));
        let after_error = keys.get("after_error").and_then(|node| self.lines(node, "after_error"));
        let dialect = Dialect {
            game,
            console: shared,
            build: keys.get("build").and_then(|node| self.shell_line(node, "`build`")),
            run: keys.get("run").and_then(|node| self.shell_line(node, "`run`")),
            setup: keys.get("setup").and_then(|node| self.setup(node, console)).unwrap_or_default(),
            lines: self.typed_lines(keys, console),
            players: keys.get("players").and_then(|node| self.players(node)).unwrap_or_default(),
            turn,
            win,
            draw,
            error,
            retry,
            after_error: after_error.into_iter().flatten().map(|(line, _)| line.into()).collect(),
            row,
            empty: empty.map(Emptiness::new).unwrap_or_default(),
            unused: keys.get("unused").and_then(|node| self.listing(node, console)),
            base: keys.get("base").and_then(|node| self.base(node)).unwrap_or(1),
            words: keys
                .get("words")
                .and_then(|node| self.word_tables(node, console))
                .unwrap_or_default(),
            order: keys.get("order").and_then(|node| self.order(node, console)).unwrap_or_default(),
            typing: keys.get("keys").and_then(|node| self.typing(node)).unwrap_or_default(),
            idle_timeouts,
            prompt,
            cell: cell?,
        };
        if !self.problems.has_error_since(before) {
            self.check_labels(keys, &dialect);
        }
        (!self.problems.has_error_since(before)).then_some(dialect)
    }

    fn dialect_game(
        &mut self,
        root: &Node,
        wanted: Option<&Arc<Engine>>,
        loader: &mut dyn GameLoader,
    ) -> Option<(Arc<Engine>, Arc<Console>)> {
        let consoles = games::all().iter().filter(|game| game.vocabulary.console.is_some());
        let advice = format!("use {}", quoted(consoles.map(|game| &*game.vocabulary.name)));
        let node = root.entries().iter().find(|entry| &*entry.key == "game");
        let span = node.map_or(root.span, |entry| entry.value.span);
        let game = match (node, wanted) {
            (Some(entry), _) => read_game(self, &entry.value, loader)?,
            (None, Some(game)) => Arc::clone(game),
            (None, None) => return self.fail(span, "`game` is missing", advice),
        };
        let name = &game.vocabulary.name;
        match (wanted.map(|game| &game.vocabulary.name), &game.vocabulary.console) {
            (Some(wanted), _) if wanted != name => self.fail(
                span,
                format!("this dialect is for {name}, but the scenarios are for {wanted}"),
                "name a dialect and scenarios of the same game",
            ),
            (_, Some(console)) => Some((Arc::clone(&game), Arc::clone(console))),
            (_, None) => self.fail(span, format!("{name} is not played at a terminal"), advice),
        }
    }

    /// One line or a list of them.
    fn lines<'n>(&mut self, node: &'n Node, key: &str) -> Option<Vec<(&'n str, &'n Node)>> {
        let items = match &node.kind {
            Kind::List(items) => items,
            _ => std::slice::from_ref(node),
        };
        self.each(items, |reader, item| {
            let what = format!("a line of `{key}`");
            if !matches!(item.kind, Kind::Scalar(_)) {
                let wanted = "the line in quotes if it starts with `{`, and `''` for Enter alone";
                return reader.misshapen(item, &what, wanted);
            }
            match reader.text(item, &what)? {
                line if line.len() > MAX_LINE_LEN || line.contains('\n') => {
                    reader.invalid(item.span, line, &what, "write a list of short lines")
                }
                line => Some((line, item)),
            }
        })
    }

    fn templates(&mut self, node: &Node, key: &str, known: &[&str]) -> Option<Vec<Template>> {
        let lines = self.lines(node, key)?;
        self.each(lines, |reader, (line, item)| {
            let template = Template::new(line);
            if let Some(name) = template.blanks().find(|name| !known.contains(name)) {
                return reader.unknown(item.span, "blank", name, text::suggest(name, known));
            }
            Some(template)
        })
    }

    fn setup(&mut self, node: &Node, console: &Console) -> Option<Vec<Template>> {
        let chosen = console.blanks.iter().filter(|blank| console.is_chosen(blank));
        let known: Vec<&str> = chosen.map(|blank| blank.name).chain([Console::NAME]).collect();
        let lines = self.templates(node, "setup", &known)?;
        for name in known {
            let uses = lines.iter().flat_map(Template::blanks).filter(|used| *used == name).count();
            if !matches!(uses, 0 | 2) {
                let title = format!("`setup` has `{{{name}}}` {}", text::count(uses, "time"));
                self.fail::<()>(node.span, title, "write it twice: once for each player");
            }
        }
        Some(lines)
    }

    fn typed_lines(
        &mut self,
        keys: Keys<'_>,
        console: &Console,
    ) -> Vec<(&'static str, Vec<Template>)> {
        let played = console.blanks.iter().filter(|blank| !console.is_chosen(blank));
        let known: Vec<&str> = played.map(|blank| blank.name).collect();
        let mut all = Vec::new();
        for typed in typed_ops(console) {
            let Some(node) = keys.get(typed.op) else {
                all.extend(typed.usually.map(|line| (typed.op, vec![Template::new(line)])));
                continue;
            };
            let Some(lines) = self.templates(node, typed.op, &known) else { continue };
            let is_own = |name: &str| console.blank(name).is_some_and(|blank| blank.op == typed.op);
            if typed.effect == Effect::Marks && !lines.iter().flat_map(Template::blanks).any(is_own)
            {
                let example = typed.usually.unwrap_or_default();
                let title = format!("`{}` does not say where to play", typed.op);
                self.fail::<()>(node.span, title, format!("use a blank, as in `'{example}'`"));
            }
            all.push((typed.op, lines));
        }
        all
    }

    fn players(&mut self, node: &Node) -> Option<[Vec<String>; 2]> {
        let items = self.list(node, "`players`")?;
        let labels = self.each(items, |reader, item| {
            let labels = reader.texts(item, "a player")?;
            Some(labels.into_iter().map(|(label, _)| label.trim().to_owned()).collect::<Vec<_>>())
        })?;
        let help = "write two different labels, like `[X, O]`, or a list of labels for each player";
        match <[Vec<String>; 2]>::try_from(labels) {
            Ok([one, other]) if one.iter().all(|label| !other.contains(label)) => {
                Some([one, other])
            }
            _ => self.fail(node.span, "`players` does not tell two players apart", help),
        }
    }

    /// A label that is read off the screen must lead to a player.
    fn check_labels(&mut self, keys: Keys<'_>, dialect: &Dialect) {
        let has_labels = keys.get("players").is_some() || dialect.asks_for(Console::NAME) > 0;
        for (key, pattern) in [("turn", &dialect.turn), ("win", &dialect.win)] {
            let Some((node, pattern)) = keys.get(key).zip(pattern.as_ref()) else { continue };
            if key == "turn" && !pattern.has_group() {
                let help = r"put brackets round the player's label, as in `Player (\w+)`";
                self.fail::<()>(node.span, "`turn` has no group", help);
            } else if pattern.has_group() && !has_labels {
                let help = "add `players: [FIRST, SECOND]`, or type `{name}` twice in `setup`";
                self.fail::<()>(
                    node.span,
                    format!("`{key}` reads a player, but none is named"),
                    help,
                );
            }
        }
    }

    fn listing(&mut self, node: &Node, console: &Console) -> Option<Listing> {
        if console.with_effect(Effect::Hands).is_none() {
            return self.fail(node.span, "this game has no unused pieces", "remove `unused`");
        }
        if !matches!(node.kind, Kind::Map(_)) {
            return Some(Listing { list: None, item: self.parse(node, "`unused`")? });
        }
        let keys = self.keys(node, "`unused`", &["list", "item"])?;
        let list = keys.get("list").and_then(|node| self.parse(node, "`list`"));
        let item = self.required(keys, "item", "PATTERN")?;
        Some(Listing { list, item: self.parse(item, "`item`")? })
    }

    fn base(&mut self, node: &Node) -> Option<i32> {
        let word = &self.scalar(node, "`base`")?.text;
        let advice = "write the number of the first column: 0 or 1";
        word.parse().ok().or_else(|| self.invalid(node.span, word, "`base`", advice))
    }

    fn typing(&mut self, node: &Node) -> Option<Typing> {
        match &*self.scalar(node, "`keys`")?.text {
            "false" => Some(Typing::Lines),
            "true" => Some(Typing::Keys),
            "without_enter" => Some(Typing::KeysWithoutEnter),
            word => {
                let advice = text::suggest(word, ["true", "false", "without_enter"]);
                self.invalid(node.span, word, "`keys`", advice)
            }
        }
    }

    fn word_tables(
        &mut self,
        node: &Node,
        console: &Console,
    ) -> Option<Vec<(&'static str, String, String)>> {
        let spelled = console.blanks.iter().filter(|blank| blank.spelling != Spelling::Ranked);
        let keys =
            self.keys(node, "`words`", &spelled.clone().map(|b| b.name).collect::<Vec<_>>())?;
        let tables = spelled.filter_map(|blank| Some((blank, keys.get(blank.name)?)));
        Some(self.each(tables, |reader, (blank, node)| reader.word_table(node, blank))?.concat())
    }

    /// A map from some values, or a list with a word for each value.
    fn word_table(
        &mut self,
        node: &Node,
        blank: &Blank,
    ) -> Option<Vec<(&'static str, String, String)>> {
        let values: Vec<&str> = blank.values.iter().map(String::as_str).collect();
        let what = format!("`{}`", blank.name);
        let pairs: Vec<(&str, &Node)> = match &node.kind {
            Kind::List(words) if words.len() == values.len() => {
                values.iter().copied().zip(&**words).collect()
            }
            Kind::Map(_) => {
                let keys = self.keys(node, &what, &values)?;
                values.iter().filter_map(|value| Some((*value, keys.get(value)?))).collect()
            }
            _ => {
                let title = format!("{what} needs {}", text::count(values.len(), "word"));
                let help = format!("list one for each of {}, or write a map", values.join(" "));
                return self.fail(node.span, title, help);
            }
        };
        self.each(pairs, |reader, (value, word)| {
            Some((blank.name, value.into(), reader.text(word, "a word")?.into()))
        })
    }

    fn order(&mut self, node: &Node, console: &Console) -> Option<Vec<String>> {
        let Some(blank) = console.blanks.iter().find(|blank| blank.spelling == Spelling::Ranked)
        else {
            return self.fail(node.span, "this game has no pieces to order", "remove `order`");
        };
        let texts = self.texts(node, "`order`")?;
        let order: Vec<String> =
            texts.iter().flat_map(|(text, _)| text.split_whitespace()).map(String::from).collect();
        if order.len() != blank.values.len() || blank.values.iter().any(|one| !order.contains(one))
        {
            let help = format!("write each of {} once", blank.values.join(" "));
            return self.fail(node.span, "`order` is not an order of the pieces", help);
        }
        Some(order)
    }
}

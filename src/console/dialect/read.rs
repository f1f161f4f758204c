//! Reads a dialect file.

use std::path::Path;
use std::sync::Arc;

use super::table::{KEYS, console_games, typed_ops};
use super::{
    Dialect, Emptiness, Layout, Listing, Pattern, Picture, Template, TerminalSettings, TypedLines,
    Typing, Word,
};
use crate::games::Engine;
use crate::model::console::{Blank, Effect, Spelling};
use crate::model::{Console, NEW, TimeLimit, text};
use crate::sandbox::{IdleTimeouts, Pauses};
use crate::spec::{GameLoader, read_game};
use crate::yaml::{Keys, Kind, Node, Problems, Reader, Source, Span, tree};

/// The longest line that a terminal takes.
const MAX_LINE_LEN: usize = 1000;

impl Dialect {
    /// Loads a dialect file. `game` is the one that it must be for, if that is known.
    pub fn load(
        path: &Path,
        game: Option<&Arc<Engine>>,
        loader: &mut dyn GameLoader,
        problems: &mut Problems,
    ) -> Option<Self> {
        Reader::read_file(path, problems, |reader, root| read(reader, root, game, loader))
    }

    /// Reads a dialect that referee has written.
    pub(in crate::console) fn from_text(text: &str, game: &Arc<Engine>) -> Result<Self, Problems> {
        let source = Source::decode("the inferred dialect".into(), text.as_bytes())?;
        let mut problems = Problems::default();
        let dialect = tree::parse(&source, &mut problems).and_then(|root| {
            read(&mut Reader::new(&source, &mut problems), &root, Some(game), &mut Arc::clone(game))
        });
        dialect.filter(|_| !problems.has_error()).ok_or(problems)
    }
}

fn read(
    reader: &mut Reader,
    root: &Node,
    game: Option<&Arc<Engine>>,
    loader: &mut dyn GameLoader,
) -> Option<Dialect> {
    let before = reader.problems.len();
    let (game, console) = dialect_game(reader, root, game, loader)?;
    let ops = typed_ops(&console).map(|(typed, _)| &*typed.op);
    let known = KEYS.iter().map(|key| key.name).chain(ops);
    let mut keys = Keys::unchecked(root, KEYS);
    keys.has_unknown = !reader.known_keys(root, "a dialect", known)?;
    keys.require_all(reader);

    let [turn, win, draw, loss, error, retry, next] =
        ["turn", "win", "draw", "loss", "error", "retry", "next"]
            .map(|key| keys.parse::<Pattern>(reader, key));
    let empty = keys.text(reader, "empty");
    let after_error =
        keys.get("after_error").and_then(|node| read_lines(reader, node, "after_error"));
    let [args, setup, again] = ["args", "setup", "again"]
        .map(|key| keys.get(key).and_then(|node| opening_lines(reader, node, key, &console)));
    let layout = layout(reader, keys);
    let players = keys.get("players").and_then(|node| players(reader, node, &console));
    let dialect = Dialect {
        game,
        build: keys.command(reader, "build"),
        run: keys.command(reader, "run"),
        args: args.unwrap_or_default(),
        setup: setup.unwrap_or_default(),
        again: again.unwrap_or_default(),
        lines: typed_lines(reader, root, &console),
        players: players.unwrap_or_else(|| vec![Vec::new(); console.seats.len()]),
        pieces: pieces(reader, keys, &console),
        turn,
        win,
        draw,
        loss,
        error,
        retry,
        after_error: after_error.into_iter().flatten().map(|(line, _)| line.into()).collect(),
        avoid: keys.texts(reader, "avoid").into_iter().map(|(word, _)| word.into()).collect(),
        next,
        empty: empty.map(Emptiness::new).unwrap_or_default(),
        unused: listing(reader, keys, &console),
        base: keys.parse_with(reader, "base", base).unwrap_or(1),
        words: word_tables(reader, keys, &console).unwrap_or_default(),
        order: keys.get("order").and_then(|node| order(reader, node, &console)).unwrap_or_default(),
        terminal: terminal(reader, root, keys),
        is_inferred: false,
        layout: layout?,
        console,
    };
    if !reader.problems.has_error_since(before) {
        check_labels(reader, keys, &dialect);
    }
    Some(dialect)
}

fn terminal(reader: &mut Reader, root: &Node, keys: Keys<'_>) -> TerminalSettings {
    let mut time = |key| keys.parse(reader, key).map(|time: TimeLimit| time.0);
    let (settle, silence) = (time("settle").unwrap_or_default(), time("silence"));
    let pauses = keys.parse_with(reader, "pauses", pauses).unwrap_or_default();
    let idle_timeouts = IdleTimeouts { settle, silence, pauses };
    let values = root.entries().iter().flat_map(|entry| entry.value.items());
    let mut texts = values.filter_map(Node::scalar);
    TerminalSettings {
        typing: keys.parse_with(reader, "keys", typing).unwrap_or_default(),
        idle_timeouts,
        prompt: keys.parse(reader, "prompt"),
        keeps_nul: texts.any(|it| it.text.contains('\0') || it.text.contains(r"\x00")),
    }
}

fn layout(reader: &mut Reader, keys: Keys<'_>) -> Option<Layout> {
    let Some(board) = keys.get("board") else {
        let (row, cell) = (keys.parse(reader, "row"), keys.parse(reader, "cell"));
        return Some(Layout::Rows { row, cell: cell? });
    };
    if let Some(row) = keys.entry("row") {
        return reader.fail(row.key_span, "a dialect has both `board` and `row`", "keep one");
    }
    let texts = reader.texts(board, "`board`")?;
    let lines: Vec<&str> =
        texts.iter().flat_map(|(text, _)| text.trim_end_matches('\n').split('\n')).collect();
    let picture = Picture::new(&lines, keys.text(reader, "cell")?);
    picture.map_or_else(
        |advice| reader.fail(board.span, "`board` and `cell` are no picture of a board", advice),
        |picture| Some(Layout::Picture(picture)),
    )
}

fn dialect_game(
    reader: &mut Reader,
    root: &Node,
    wanted: Option<&Arc<Engine>>,
    loader: &mut dyn GameLoader,
) -> Option<(Arc<Engine>, Arc<Console>)> {
    let names = console_games().map(|game| format!("`{}`", game.name));
    let advice =
        format!("use {}, or a game file with `console`", names.collect::<Vec<_>>().join(", "));
    let node = root.get("game");
    let span = node.unwrap_or(root).span;
    let game = match (node, wanted) {
        (Some(node), _) => read_game(reader, node, loader)?,
        (None, Some(game)) => Arc::clone(game),
        (None, None) => return reader.fail(span, "`game` is missing", advice),
    };
    let name = &game.vocabulary.name;
    match (wanted.map(|game| &game.vocabulary.name), &game.vocabulary.console) {
        (Some(wanted), _) if wanted != name => {
            let title = format!("this dialect is for {name}, but the scenarios are for {wanted}");
            reader.fail(span, title, "name a dialect and scenarios of the same game")
        }
        (_, Some(console)) => Some((Arc::clone(wanted.unwrap_or(&game)), Arc::clone(console))),
        (_, None) => reader.fail(span, format!("{name} is not played at a terminal"), advice),
    }
}

/// One line or a list of them.
fn read_lines<'n>(reader: &mut Reader, node: &'n Node, key: &str) -> Option<Vec<(&'n str, Span)>> {
    reader.each(node.items(), |reader, item| {
        let what = format!("a line of `{key}`");
        if !matches!(item.kind, Kind::Scalar(_)) {
            let wanted = "the line in quotes if it starts with `{`, and `''` for Enter alone";
            return reader.misshapen(item, &what, wanted);
        }
        match reader.text(item, &what)? {
            line if line.len() > MAX_LINE_LEN || line.contains('\n') => {
                reader.invalid(item.span, line, &what, "write a list of short lines")
            }
            line => Some((line, item.span)),
        }
    })
}

fn templates(reader: &mut Reader, node: &Node, key: &str, known: &[&str]) -> Option<Vec<Template>> {
    let lines = read_lines(reader, node, key)?;
    reader.each(lines, |reader, (line, span)| {
        let template = Template::new(line);
        for name in template.blanks() {
            reader.among((name, span), "blank", known.iter().copied())?;
        }
        Some(template)
    })
}

/// Reads `args`, `setup` or `again`. Their blanks are the arguments of `new`, and what each player
/// chooses.
fn opening_lines(
    reader: &mut Reader,
    node: &Node,
    key: &str,
    console: &Console,
) -> Option<Vec<Template>> {
    let chosen = console.blanks.iter().filter(|blank| console.is_chosen(blank));
    let of_players: Vec<&str> = chosen.map(|blank| &*blank.name).chain([Console::NAME]).collect();
    let of_new = console.blanks.iter().filter(|blank| blank.op == NEW).map(|blank| &*blank.name);
    let known = Vec::from_iter(of_players.iter().copied().chain(of_new));
    let (lines, players) = (templates(reader, node, key, &known)?, console.seats.len());
    for name in of_players {
        let uses = lines.iter().flat_map(Template::blanks).filter(|used| *used == name).count();
        if uses != 0 && uses != players {
            let title = format!("`{key}` has `{{{name}}}` {}", text::count(uses, "time"));
            reader.fail::<()>(node.span, title, "write it once for each player");
        }
    }
    Some(lines)
}

fn typed_lines(reader: &mut Reader, root: &Node, console: &Console) -> Vec<TypedLines> {
    let played = console.blanks.iter().filter(|blank| !console.is_chosen(blank));
    let known: Vec<&str> = played.map(|blank| &*blank.name).collect();
    let mut all = Vec::new();
    for (typed, usually) in typed_ops(console) {
        let Some(node) = root.get(&typed.op) else {
            all.extend(usually.map(|line| (typed.op.clone(), vec![Template::new(line)])));
            continue;
        };
        let Some(lines) = templates(reader, node, &typed.op, &known) else { continue };
        let own = Vec::from_iter(console.blanks.iter().filter(|blank| blank.op == typed.op));
        let is_own = |name: &str| own.iter().any(|blank| blank.name == name);
        let says_where = own.is_empty() || lines.iter().flat_map(Template::blanks).any(is_own);
        if typed.effect == Effect::Marks && !says_where {
            let title = format!("`{}` does not say where to play", typed.op);
            let help = format!("use a blank, as in `'{}'`", usually.unwrap_or_default());
            reader.fail::<()>(node.span, title, help);
        }
        all.push((typed.op.clone(), lines));
    }
    all
}

fn players(reader: &mut Reader, node: &Node, console: &Console) -> Option<Vec<Vec<String>>> {
    let items = reader.list(node, "`players`")?;
    let labels = reader.each(items, |reader, item| {
        let labels = reader.texts(item, "a player")?;
        Some(labels.into_iter().map(|(label, _)| label.trim().to_owned()).collect::<Vec<_>>())
    })?;
    let is_shared = |label: &String| labels.iter().filter(|own| own.contains(label)).count() > 1;
    if labels.len() == console.seats.len() && !labels.iter().flatten().any(is_shared) {
        return Some(labels);
    }
    let title =
        format!("`players` does not tell {} apart", text::count(console.seats.len(), "player"));
    let help = "write a different label for each, like `[X, O]`, or a list of labels for each";
    reader.fail(node.span, title, help)
}

fn pieces(reader: &mut Reader, keys: Keys<'_>, console: &Console) -> Vec<String> {
    let texts = Vec::from_iter(
        keys.texts(reader, "pieces").into_iter().map(|(text, _)| text.trim().to_owned()),
    );
    if let Some(node) = keys.get("pieces").filter(|_| texts.len() != console.seats.len()) {
        reader.fail::<()>(
            node.span,
            "`pieces` needs one text for each player",
            "write them as in `[X, O]`",
        );
    }
    texts
}

/// Checks that a label which is read off the screen leads to a player.
fn check_labels(reader: &mut Reader, keys: Keys<'_>, dialect: &Dialect) {
    let has_labels = keys.get("players").is_some() || dialect.asks_for(Console::NAME) > 0;
    for (key, pattern) in [("turn", &dialect.turn), ("win", &dialect.win)] {
        let Some((node, pattern)) = keys.get(key).zip(pattern.as_ref()) else { continue };
        if key == "turn" && !pattern.has_group() {
            let help = r"put brackets round the player's label, as in `Player (\w+)`";
            reader.fail::<()>(node.span, "`turn` has no group", help);
        } else if pattern.has_group() && !has_labels {
            let help = "add `players: [FIRST, SECOND]`, or type `{name}` twice in `setup`";
            let title = format!("`{key}` reads a player, but none is named");
            reader.fail::<()>(node.span, title, help);
        }
    }
}

fn listing(reader: &mut Reader, dialect: Keys<'_>, console: &Console) -> Option<Listing> {
    let node = dialect.get("unused")?;
    if console.with_effect(Effect::Hands).is_none() {
        return reader.fail(node.span, "this game has no unused pieces", "remove `unused`");
    }
    if !dialect.has_map("unused") {
        return Some(Listing { list: None, item: dialect.parse(reader, "unused")? });
    }
    let keys = dialect.map(reader, "unused")?;
    Some(Listing { list: keys.parse(reader, "list"), item: keys.parse(reader, "item")? })
}

fn base(word: &str) -> Result<i32, &'static str> {
    word.parse().map_err(|_| "write the number of the first column: 0 or 1")
}

fn pauses(word: &str) -> Result<Pauses, String> {
    match word {
        "shorten" => Ok(Pauses::Shorten),
        "keep" => Ok(Pauses::Keep),
        _ => Err(text::suggest(word, ["shorten", "keep"])),
    }
}

fn typing(word: &str) -> Result<Typing, String> {
    match word {
        "false" => Ok(Typing::Lines),
        "true" => Ok(Typing::Keys),
        "without_enter" => Ok(Typing::KeysWithoutEnter),
        "as_needed" => Ok(Typing::AsNeeded),
        _ => Err(text::suggest(word, ["true", "false", "without_enter", "as_needed"])),
    }
}

fn word_tables(reader: &mut Reader, keys: Keys<'_>, console: &Console) -> Option<Vec<Word>> {
    let node = keys.get("words")?;
    let spelled = console.blanks.iter().filter(|blank| blank.spelling != Spelling::Ranked);
    reader.known_keys(node, "`words`", spelled.clone().map(|blank| &*blank.name))?;
    let tables = spelled.filter_map(|blank| Some((blank, node.get(&blank.name)?)));
    Some(reader.each(tables, |reader, (blank, node)| word_table(reader, node, blank))?.concat())
}

/// A map from some values, or a list with a word for each value.
fn word_table(reader: &mut Reader, node: &Node, blank: &Blank) -> Option<Vec<Word>> {
    let values: Vec<&str> = blank.values.iter().map(String::as_str).collect();
    let what = format!("`{}`", blank.name);
    let pairs: Vec<(&str, &Node)> = match &node.kind {
        Kind::List(words) if words.len() == values.len() => {
            values.iter().copied().zip(&**words).collect()
        }
        Kind::Map(_) => {
            reader.known_keys(node, &what, values.iter().copied())?;
            values.iter().filter_map(|value| Some((*value, node.get(value)?))).collect()
        }
        _ => {
            let title = format!("{what} needs {}", text::count(values.len(), "word"));
            let help = format!("list one for each of {}, or write a map", values.join(" "));
            return reader.fail(node.span, title, help);
        }
    };
    reader.each(pairs, |reader, (value, word)| {
        Some((blank.name.clone(), value.into(), reader.text(word, "a word")?.into()))
    })
}

fn order(reader: &mut Reader, node: &Node, console: &Console) -> Option<Vec<String>> {
    let Some(blank) = console.blanks.iter().find(|blank| blank.spelling == Spelling::Ranked) else {
        return reader.fail(node.span, "this game has no pieces to order", "remove `order`");
    };
    let texts = reader.texts(node, "`order`")?;
    let order: Vec<String> =
        texts.iter().flat_map(|(text, _)| text.split_whitespace()).map(String::from).collect();
    if order.len() != blank.values.len() || blank.values.iter().any(|one| !order.contains(one)) {
        let help = format!("write each of {} once", blank.values.join(" "));
        return reader.fail(node.span, "`order` is not an order of the pieces", help);
    }
    Some(order)
}

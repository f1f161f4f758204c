//! A tree back to YAML text. Every scalar stays as typed; comments, anchors and layout do not.

use std::fmt::Write;

use super::{Kind, Node, Scalar};

pub(crate) fn to_text(root: &Node) -> String {
    let mut out = String::new();
    block(root, 0, &mut out);
    out
}

/// Writes a node from where the line stands now. Further lines are indented by `indent`.
fn block(node: &Node, indent: usize, out: &mut String) {
    let margin = |at: usize| if at == 0 { String::new() } else { " ".repeat(indent) };
    match (&node.kind, in_one_line(node)) {
        (_, Some(line)) => _ = writeln!(out, "{line}"),
        (Kind::Scalar(scalar), _) => {
            out.push_str(if scalar.text.ends_with('\n') { "|\n" } else { "|-\n" });
            scalar.text.lines().for_each(|line| _ = writeln!(out, "{}{line}", margin(1)));
        }
        (Kind::List(items), _) => {
            for (at, item) in items.iter().enumerate() {
                let _ = write!(out, "{}- ", margin(at));
                block(item, indent + 2, out);
            }
        }
        _ => {
            for (at, entry) in node.entries().iter().enumerate() {
                let is_word = entry.key.chars().all(|c| c.is_alphanumeric() || c == '_');
                let key = if is_word && !entry.key.is_empty() {
                    entry.key.to_string()
                } else {
                    quoted(&entry.key)
                };
                let _ = if entry.value.scalar().is_some() || in_one_line(&entry.value).is_some() {
                    write!(out, "{}{key}: ", margin(at))
                } else {
                    write!(out, "{}{key}:\n{}  ", margin(at), margin(1))
                };
                block(&entry.value, indent + 2, out);
            }
        }
    }
}

fn in_one_line(node: &Node) -> Option<String> {
    match &node.kind {
        Kind::Empty | Kind::Blank => Some(String::new()),
        Kind::Scalar(scalar) => (!is_plain_lines(&scalar.text)).then(|| word(scalar)),
        Kind::Map(entries) => entries.is_empty().then(|| "{}".into()),
        Kind::List(items) => {
            let fits =
                |scalar: &&Scalar| !scalar.text.contains([',', '[', ']', '{', '}', ':', '\n']);
            let words: Option<Vec<_>> =
                items.iter().map(|item| item.scalar().filter(fits).map(word)).collect();
            words.map(|words| format!("[{}]", words.join(", ")))
        }
    }
}

/// Several lines, such as a grid, that a `|` block gives back unchanged.
fn is_plain_lines(text: &str) -> bool {
    text.contains('\n')
        && !text.starts_with(char::is_whitespace)
        && text.lines().all(|line| !line.trim().is_empty() && !line.contains(needs_escape))
}

fn needs_escape(c: char) -> bool {
    c.is_control() || matches!(c, '\u{feff}' | '\u{2028}' | '\u{2029}')
}

/// Quotes stay, since they tell the text `"null"` from no value.
fn word(scalar: &Scalar) -> String {
    let text = &*scalar.text;
    let is_symbol = matches!(text, "-" | "?") || text.ends_with(':');
    if scalar.quoted || is_symbol || text.contains(needs_escape) {
        quoted(text)
    } else {
        text.into()
    }
}

fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        c if needs_escape(c) => format!("\\u{:04x}", c as u32),
        c => c.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::bundled;
    use crate::yaml::Source;
    use crate::yaml::{Problems, tree};

    fn parsed(text: &[u8]) -> Node {
        let source = Source::decode("test".into(), text).unwrap();
        tree::parse(&source, &mut Problems::default()).unwrap()
    }

    fn meaning(node: &Node) -> String {
        match &node.kind {
            Kind::Empty | Kind::Blank => "empty".into(),
            Kind::Scalar(scalar) => format!("{:?} {}", scalar.text, scalar.quoted),
            Kind::List(items) => format!("{:?}", items.iter().map(meaning).collect::<Vec<_>>()),
            Kind::Map(entries) => entries
                .iter()
                .map(|one| format!("({}: {})", one.key, meaning(&one.value)))
                .collect(),
        }
    }

    #[test]
    fn a_tree_reads_back_as_it_was() {
        let awkward = r#"
a: [NO, on, 010, 1e1, null, "null", '', "a, b", -1, "\e[31m \\ \"", [[], {}]]
"b c": &shared {d: "one\n\ntwo\n", e: " x\ny", f: "x \ny", g: , h: a#b}
i:
  - *shared
  - 1,2
  - "x\n# y\n"
"#;
        let games = crate::games::all().iter().map(|game| &game.vocabulary.name);
        let files = games.flat_map(|game| bundled::files(game));
        let specs = files.filter(|(path, _)| path.extension().is_some_and(|end| end == "yaml"));
        for text in specs.map(|(_, text)| text).chain([awkward.as_bytes()]) {
            let tree = parsed(text);
            assert_eq!(meaning(&parsed(to_text(&tree).as_bytes())), meaning(&tree));
        }
    }
}

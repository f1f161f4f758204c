//! Writes what was inferred as the text of a dialect file.

use super::notation::Notation;
use crate::model::{View, text};
use crate::yaml::emit;
use crate::yaml::quote::{Quotes, scalar};

/// The lines of a dialect file, one key after the other.
#[derive(Clone, Default)]
pub(super) struct Keys(String);

fn quoted(text: &str) -> String {
    scalar(text, Quotes::Single)
}

fn in_brackets(texts: &[String]) -> String {
    emit::in_brackets(texts.iter().map(|text| quoted(text)))
}

impl Keys {
    fn add(&mut self, key: &str, value: &str) {
        self.0 += &format!("{key}: {value}\n");
    }

    /// Adds a text, unless there is none.
    pub fn text(&mut self, key: &str, text: Option<&str>) {
        if let Some(text) = text.filter(|text| !text.is_empty()) {
            self.add(key, &quoted(text));
        }
    }

    /// Adds lines to type, unless there are none.
    pub fn lines(&mut self, key: &str, lines: &[String]) {
        match lines {
            [] => {}
            [only] => self.add(key, &quoted(only)),
            _ => self.add(key, &in_brackets(lines)),
        }
    }

    pub fn board(&mut self, lines: &[String]) {
        self.0 +=
            &(emit::below("board:", &emit::list(lines.iter().map(|line| quoted(line)))) + "\n");
    }

    pub fn players(&mut self, labels: &[Vec<String>]) {
        let player =
            |own: &Vec<String>| if let [only] = &own[..] { quoted(only) } else { in_brackets(own) };
        if labels.iter().all(|own| !own.is_empty()) {
            self.add("players", &emit::in_brackets(labels.iter().map(player)));
        }
    }

    pub fn notation(&mut self, op: &str, notation: &Notation) {
        self.lines(op, &notation.lines);
        let base = notation.base().unwrap_or(1);
        self.add("base", &base.to_string());
        let is_counted = |words: &[String]| {
            words.iter().zip(base..).all(|(word, number)| *word == number.to_string())
        };
        let spelled = notation.words.iter().filter(|(_, words)| !is_counted(words));
        // A map, since a blank may have more values than this board has places.
        let table = |words: &[String]| {
            Vec::from_iter(
                words.iter().zip(1..).map(|(word, at)| format!("{at}: {}", quoted(word))),
            )
            .join(", ")
        };
        let tables: Vec<String> =
            spelled.map(|(axis, words)| format!("{}: {{{}}}", axis.name(), table(words))).collect();
        if !tables.is_empty() {
            self.0 += &(emit::below("words:", &tables.join("\n")) + "\n");
        }
    }

    pub fn as_text(&self) -> &str {
        &self.0
    }
}

/// The comment with which a file begins: these sentences, and a sample of the program's screen.
pub(super) fn heading(sentences: &[String], view: &View) -> String {
    let screen = view.screen.lines().map(|line| format!("    {line}"));
    let lines = sentences
        .iter()
        .cloned()
        .chain(["The program's screen:".into(), String::new()])
        .chain(screen);
    let comment = |line: String| format!("# {}", text::visible(&line)).trim_end().to_owned() + "\n";
    lines.map(comment).collect::<String>() + "\n"
}

//! Guesses what a program wants at a question before the game.

use std::sync::LazyLock;

use fancy_regex::Regex;

use super::claims;
use super::hints::{
    AMOUNT, COLUMN, MOVE, NAME, NOT_THE_GAME, PAUSE, PLAY, ROW, SYMBOL, TWO_PLAYERS,
};
use super::phrases::{is_prose, words};
use crate::model::Console;
use crate::model::console::{Axis, Size};

/// Only so many of the last lines of a screen can belong to its question.
const MAX_LINES: usize = 12;
const NO: [&str; 9] = ["n", "no", "non", "nein", "não", "nao", "h", "н", "нет"];

/// The forms in which a screen offers answers. Each has two groups.
#[derive(Clone, Copy)]
enum Form {
    /// An item of a menu on a line of its own, and one of several in a line: a key and its words.
    Item,
    InlineItem,
    /// Two answers.
    WithSlash,
    Capitals,
    Quoted,
    WithOr,
    /// One answer of several words.
    Command,
}

static FORMS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let patterns = [
        r"(?m)^[^\p{L}\d\n]*(?:\p{L}+ )?[\['(]?(\d|[A-Za-z])(?: ?[.):\]'=>-]+| for | to ) ?(.*\p{L}.*)$",
        r"\b(\d)(?: ?[.):\]'=-]+| for | para | pour | für ) ?(\d?[^\d\n]*\p{L})",
        r"\b(\p{L}+) ?/ ?(\p{L}+)\b",
        r"\b([A-Z])\W{1,2}\p{L}{1,4}\W{1,2}([A-Z])\b",
        r#"['"(\[](\w+)['")\]].*?['"(\[](\w+)['")\]]"#,
        r"\b(\w+) (?:or|ou|oder) (\w+)\b",
        r#"\B['"]([a-z]+(?: [a-z]+)*)(['"])"#,
    ];
    patterns.into_iter().flat_map(Regex::new).collect()
});

/// What a screen seems to ask for.
pub(super) struct Question {
    /// What may be answered, the likeliest first.
    pub answers: Vec<String>,
    /// Above 0, it is likelier to ask for a move than for an answer. Below, it is the other way.
    pub wants_a_move: i32,
}

fn groups(form: Form, text: &str) -> Vec<[String; 2]> {
    let pattern = &FORMS[form as usize];
    let group = |found: &fancy_regex::Captures<'_, str>, at| {
        found.get(at).map_or("", |it| it.as_str()).to_owned()
    };
    pattern
        .captures_iter(text)
        .flatten()
        .map(|found| [group(&found, 1), group(&found, 2)])
        .collect()
}

/// The keys of a menu, first those that lead to a game of two people.
fn menu(text: &str, question: &str) -> Vec<String> {
    let all = [groups(Form::Item, text), groups(Form::InlineItem, question)];
    let mut items = all.into_iter().find(|items| items.len() > 1).unwrap_or_default();
    items.sort_by_key(|[_, about]| {
        (NOT_THE_GAME.are_in(about), !TWO_PLAYERS.are_in(about), !PLAY.are_in(about))
    });
    items.into_iter().map(|[key, _]| key).collect()
}

fn choices(question: &str) -> Vec<String> {
    let mut pairs = [Form::WithSlash, Form::Capitals, Form::Quoted, Form::WithOr]
        .into_iter()
        .filter_map(|form| groups(form, question).pop());
    let Some(mut pair) =
        pairs.find(|pair| pair.iter().all(|it| !ROW.are_in(it) && !COLUMN.are_in(it)))
    else {
        return Vec::new();
    };
    let is_no = |answer: &String| NO.contains(&&*answer.to_lowercase());
    pair.sort_by_key(|answer| is_no(answer) != NOT_THE_GAME.are_in(question));
    pair.into()
}

/// Whether a screen has as many lines without words in a row as a board has.
pub(super) fn has_board(text: &str, size: Size) -> bool {
    let is_like_a_row = |line: &&str| !is_prose(line) && line.chars().count() >= size.columns;
    let lines: Vec<&str> = text.lines().filter(|line| !line.is_empty()).collect();
    lines.split(|line| !is_like_a_row(line)).any(|block| block.len() >= size.rows)
}

fn texts(all: &[&str]) -> Vec<String> {
    all.iter().map(|text| (*text).into()).collect()
}

/// The last question on a screen.
struct Asked<'a> {
    line: &'a str,
    menu: Vec<String>,
    /// The answers that the program has had.
    earlier: &'a [String],
    size: Size,
}

impl Asked<'_> {
    /// Whether it offers as many numbers as the board has rows, columns or cells.
    fn has_range(&self) -> bool {
        Axis::ALL.iter().any(|axis| !claims::bases([self.line], axis.len(self.size)).is_empty())
    }

    fn is_about_places(&self) -> bool {
        [ROW, COLUMN, MOVE].iter().any(|hints| hints.are_in(self.line))
    }

    /// Those of some answers that have not been given. Players may have to differ in them.
    fn unused(&self, mut answers: Vec<String>) -> Vec<String> {
        answers.retain(|answer| !self.earlier.contains(answer));
        answers
    }

    fn name(&self) -> Vec<String> {
        let names = self.unused((0..=self.earlier.len()).map(Console::name_of).collect());
        names.into_iter().take(1).collect()
    }

    /// The answers to a question that begins "how many".
    fn amounts(&self) -> Vec<String> {
        let [rows, columns] = [self.size.rows, self.size.columns].map(|it| it.to_string());
        match (ROW.are_in(self.line), COLUMN.are_in(self.line)) {
            (true, true) => {
                ["x", " ", ","].map(|between| format!("{rows}{between}{columns}")).into()
            }
            (false, true) => vec![columns],
            (false, false) if self.line.to_lowercase().contains("player") => texts(&["2", &rows]),
            _ => texts(&[&rows, "2", "4"]),
        }
    }

    /// The answers that its own words suggest.
    fn suggested(&self) -> Vec<String> {
        let (line, menu, choices) = (self.line, self.menu.clone(), choices(self.line));
        let numbers =
            Vec::from_iter(words(line).into_iter().filter_map(|it| it.parse::<u32>().ok()));
        let is_numbered = numbers.windows(2).any(|pair| pair[0] == 1 && pair[1] > 2)
            || numbers.starts_with(&[1, 2, 3]);
        let (has_range, is_about_places) = (self.has_range(), self.is_about_places());
        if NAME.are_in(line) {
            self.name()
        } else if AMOUNT.are_in(line) && (menu.is_empty() || COLUMN.are_in(line)) {
            self.amounts()
        } else if PAUSE.are_in(line) && menu.is_empty() && choices.is_empty() && !has_range {
            texts(&[""])
        } else if SYMBOL.are_in(line) && !has_range {
            let is_listed = is_numbered || line.to_lowercase().contains("colo");
            let usual = if is_listed { ["1", "2", "red", "yellow"] } else { ["X", "O", ".", "1"] };
            self.unused([choices, menu, texts(&usual)].concat())
        } else if has_range && is_about_places {
            Vec::new()
        } else if menu.is_empty() && is_numbered && !has_range && !is_about_places {
            self.unused(texts(&["1", "2"]))
        } else if choices.iter().all(|it| it.parse::<u8>().is_ok()) {
            [menu, choices].concat()
        } else {
            [choices, menu].concat()
        }
    }

    /// The answers that programs take most often, and the commands that this screen quotes.
    fn usual(&self, screen: &str) -> Vec<String> {
        let [rows, columns] = [self.size.rows, self.size.columns].map(|it| it.to_string());
        let commands = groups(Form::Command, screen).into_iter().map(|[command, _]| command);
        [
            self.name(),
            commands.filter(|command| !NOT_THE_GAME.are_in(command)).take(2).collect(),
            self.unused(texts(&["2", "1", &rows, &columns])),
            texts(&["", "1", "2", "y", "n"]),
            self.unused(texts(&["X", "O"])),
            // A much-used online course starts a game of two with this command.
            texts(&[&rows, "start user user"]),
        ]
        .concat()
    }
}

impl Question {
    /// `earlier` are the answers that the program has had.
    pub fn on(screen: &str, earlier: &[String], size: Size) -> Self {
        let lines: Vec<&str> = screen.lines().filter(|line| !line.trim().is_empty()).collect();
        let lines = &lines[lines.len().saturating_sub(MAX_LINES)..];
        let line = lines.iter().rfind(|line| is_prose(line)).copied().unwrap_or_default();
        let asked = Asked { line, menu: menu(&lines.join("\n"), line), earlier, size };
        let mut answers = asked.suggested();
        let signs = [has_board(screen, size), asked.is_about_places(), asked.has_range()];
        let wants_a_move =
            2 * signs.into_iter().map(i32::from).sum::<i32>() - 5 * i32::from(!answers.is_empty());
        answers.extend(asked.usual(screen));
        Self { answers, wants_a_move }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_answer_is_the_one_that_leads_to_a_game_of_two() {
        let earlier = ["Ann".into(), "X".into()];
        for (screen, answer) in [
            ("Player 2, your name: ", "Bob"),
            ("1. Against the computer\n2. Two players\n3. Quit\nChoice: ", "2"),
            ("Mode (1 for single player, 2 for multiplayer): ", "2"),
            ("Show the rules? (y/n) ", "n"),
            ("¿Listo? [S/N] ", "S"),
            ("Bob, pick a symbol: ", "O"),
            ("How many columns? ", "7"),
            ("Press Enter to start", ""),
        ] {
            let question = Question::on(screen, &earlier, Size { rows: 6, columns: 7 });
            assert_eq!(
                (&*question.answers[0], question.wants_a_move < 0),
                (answer, true),
                "{screen}"
            );
        }
    }
}

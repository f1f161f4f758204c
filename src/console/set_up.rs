//! Types a dialect's `setup`: all of it for `new`, or choice by choice.

use super::dialect::{Dialect, Template};
use super::keyboard::{Keyboard, Said};
use super::{lacks, spelling};
use crate::model::{Console, State, Stop};

/// How far the set-up has come.
#[derive(Default)]
pub(super) struct SetUp {
    lines: usize,
    /// The question that the program is asking.
    prompt: String,
}

fn is_choice(line: &Template) -> bool {
    line.blanks().any(|blank| blank != Console::NAME)
}

impl SetUp {
    pub fn is_done(&self, dialect: &Dialect) -> bool {
        self.lines == dialect.setup.len()
    }

    /// Each blank is the first player's the first time, and then the second's.
    fn next_line(&self, dialect: &Dialect, names: &[String; 2], choice: Option<&str>) -> String {
        let earlier = dialect.setup[..self.lines].iter().flat_map(Template::blanks);
        let mut used: Vec<String> = earlier.map(String::from).collect();
        let word = |blank: &str| {
            let player = used.iter().filter(|name| *name == blank).count();
            used.push(blank.into());
            let Some(choices) = dialect.console.blank(blank) else {
                return names.get(player).cloned();
            };
            let value = choice.or(choices.values.get(player).map(String::as_str))?;
            spelling::word(dialect, blank, value, &State::new())
        };
        dialect.setup[self.lines].fill(word).unwrap_or_default()
    }

    /// Goes on from `said` to the first move, or with `pauses` only to the next choice.
    pub fn go_on(
        &mut self,
        (program, dialect, names): (&mut Keyboard, &Dialect, &[String; 2]),
        mut said: Said,
        pauses: bool,
    ) -> Result<Said, Stop> {
        loop {
            if let Some(end) = said.end {
                return Err(program.blame(end, "before the first move"));
            }
            if dialect.setup.get(self.lines).is_none_or(|line| pauses && is_choice(line)) {
                self.prompt = said.last_words().into();
                return Ok(said);
            }
            said = program.enter(&self.next_line(dialect, names, None))?;
            self.lines += 1;
        }
    }

    /// Makes the choice that is due. `None` if the program refuses it.
    pub fn choose(
        &mut self,
        (program, dialect, names): (&mut Keyboard, &Dialect, &[String; 2]),
        choice: &str,
    ) -> Result<Option<Said>, Stop> {
        if self.is_done(dialect) {
            return Err(lacks("no choice left in `setup`"));
        }
        let said = program.enter(&self.next_line(dialect, names, Some(choice)))?;
        // Before the last line, the same words may just as well be meant for the other player.
        let asks_again = self.lines + 1 == dialect.setup.len() && said.last_words() == self.prompt;
        let is_error = said.has(&dialect.error)?;
        if said.end.is_none() && (asks_again || is_error || said.has(&dialect.retry)?) {
            for line in dialect.after_error.iter().filter(|_| is_error) {
                program.enter(line)?;
            }
            return Ok(None);
        }
        self.lines += 1;
        self.go_on((program, dialect, names), said, true).map(Some)
    }
}

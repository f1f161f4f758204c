//! One game with one process: types the lines of each call, and asks the reader what came of them.

use std::sync::Arc;

use super::dialect::{Dialect, Template};
use super::keyboard::Keyboard;
use super::reader::{TranscriptReader, effect_of};
use super::seats::Seats;
use super::spelling::{Speller, lacks, opening_line};
use crate::model::console::{Effect, Size};
use crate::model::{Call, Console, Reply, Stop};
use crate::sandbox::Launch;

pub(super) struct ConsoleSession {
    dialect: Arc<Dialect>,
    pub keyboard: Keyboard,
    pub reader: TranscriptReader,
    /// The words that were added to the program's command.
    pub arguments: Vec<String>,
    speller: Speller,
    /// The first lines of a refused move, which the program has kept.
    kept: Vec<String>,
    /// The call that began the game.
    opening: Call,
    /// The first player's choice in the set-up, and the question that it answered.
    first_choice: Option<(String, String)>,
}

impl ConsoleSession {
    /// Starts the program for `call`, which must then be made like any other.
    pub fn start(launch: &Launch, dialect: &Arc<Dialect>, call: &Call) -> Result<Self, Stop> {
        let console = &dialect.console;
        let mut chosen = console.blanks.iter().filter(|blank| console.is_chosen(blank));
        if let Some(blank) = chosen.find(|it| !call.is_new() && dialect.asks_for(&it.name) == 0) {
            return Err(lacks(&format!("no `{{{}}}` in `setup`", blank.name)));
        }
        let (mut launch, names) = (launch.clone(), Seats::new(dialect, call).names);
        let arg = |at| opening_line(dialect, (&dialect.args, at), (call, &names), None);
        let arguments = Vec::from_iter((0..dialect.args.len()).map(arg));
        launch.command.extend(arguments.iter().map(Into::into));
        Ok(Self {
            dialect: Arc::clone(dialect),
            keyboard: Keyboard::start(&launch, &dialect.terminal, call)?,
            reader: TranscriptReader::new(dialect, call)?,
            arguments,
            speller: Speller::default(),
            kept: Vec::new(),
            opening: call.clone(),
            first_choice: None,
        })
    }

    /// Whether this call can begin another game in the same process.
    pub fn can_play_again(&self, call: &Call) -> bool {
        !self.dialect.again.is_empty()
            && *call == self.opening
            && call.is_new()
            && self.reader.may_play_again()
    }

    pub fn play_again(&mut self, call: &Call) -> Result<Reply, Stop> {
        let dialect = Arc::clone(&self.dialect);
        (self.reader, self.kept) = (TranscriptReader::new(&dialect, call)?, Vec::new());
        self.reader.set_up_lines = dialect.setup.len();
        self.keyboard.transcript.begin(call);
        self.type_opening(&dialect.again, 0, false)?;
        self.reader.read(&self.keyboard.transcript.latest)
    }

    /// Whether a call can be typed now, after any lines that the program has kept.
    pub fn can_type(&self, call: &Call) -> bool {
        let lines = self.speller.clone().lines(&self.dialect, call, &self.reader.ruling.state);
        self.kept.is_empty() || lines.is_ok_and(|lines| lines.starts_with(&self.kept))
    }

    pub fn call(&mut self, call: &Call) -> Result<Reply, Stop> {
        let effect = effect_of(&self.dialect, call)?;
        if effect == Effect::SetsUp {
            self.type_opening(&Arc::clone(&self.dialect).setup, 0, !call.is_new())?;
        } else {
            let is_legal = self.reader.ruling.on(call, &self.dialect.game)?.is_legal;
            self.keyboard.transcript.begin(call);
            match effect {
                _ if !self.reader.may_accept(effect) => {}
                Effect::Chooses => self.type_choice(call, is_legal)?,
                _ => self.type_move(call, is_legal)?,
            }
        }
        self.reader.read(&self.keyboard.transcript.latest)
    }

    /// Types lines from one of them to their end, or with `pauses` only to the next choice.
    fn type_opening(&mut self, lines: &[Template], from: usize, pauses: bool) -> Result<(), Stop> {
        let game = (&self.opening, &*self.reader.seats.names);
        for (at, line) in lines.iter().enumerate().skip(from) {
            let is_choice = line.blanks().any(|blank| blank != Console::NAME);
            if self.keyboard.ending.is_some() || (pauses && is_choice) {
                break;
            }
            self.keyboard.enter(&opening_line(&self.dialect, (lines, at), game, None))?;
        }
        Ok(())
    }

    /// The number that stands for a choice in the menu that is shown now. A program may take what
    /// is chosen off its menu, and number the rest anew. Then nothing can choose it again, and the
    /// number that the menu has lost is typed instead.
    fn in_the_menu(&self, choice: &str, last: usize) -> Option<usize> {
        let (taken, first_question) = self.first_choice.as_ref()?;
        let offers = |question: &str, number: usize| {
            question.split(|c: char| !c.is_ascii_digit()).any(|it| it.parse() == Ok(number))
        };
        let question = &self.reader.menu;
        let has_shrunk =
            offers(first_question, last) && !offers(question, last) && offers(question, last - 1);
        let (choice, taken) = (choice.parse::<usize>().ok()?, taken.parse::<usize>().ok()?);
        let number = if choice == taken { last } else { choice - usize::from(choice > taken) };
        (has_shrunk && choice <= last).then_some(number)
    }

    fn type_choice(&mut self, call: &Call, is_legal: bool) -> Result<(), Stop> {
        let (dialect, at) = (&*Arc::clone(&self.dialect), self.reader.set_up_lines);
        if !is_legal && dialect.error.is_none() && dialect.retry.is_none() {
            return Err(lacks("no `error`, by which to tell that a choice was refused"));
        }
        if at >= dialect.setup.len() {
            return Err(lacks("no choice left in `setup`"));
        }
        let fillings = (dialect.console.fill)(call, Size::default()).unwrap_or_default();
        let (blank, choice) = fillings.into_iter().next().unwrap_or_default();
        let is_numbered = dialect.words.iter().all(|(other, ..)| *other != blank);
        let last = dialect.console.blank(&blank).filter(|_| is_numbered).map(|it| it.values.len());
        let number = last.and_then(|last| self.in_the_menu(&choice, last));
        let typed = number.map_or(choice.clone(), |number| number.to_string());
        let game = (&self.opening, &*self.reader.seats.names);
        let output = self.keyboard.enter(&opening_line(
            dialect,
            (&dialect.setup, at),
            game,
            Some(&typed),
        ))?;
        if !self.reader.refuses_choice(output)? {
            self.first_choice = Some((choice, self.reader.menu.clone()));
            return self.type_opening(&dialect.setup, at + 1, true);
        }
        if output.has(&dialect.error)? {
            type_after_error(&mut self.keyboard, dialect)
        } else {
            Ok(())
        }
    }

    /// Types the lines of a call, up to the first that is refused.
    fn type_move(&mut self, call: &Call, is_legal: bool) -> Result<(), Stop> {
        self.speller.wants_single_keys = self.keyboard.took_keys_alone;
        let lines = self.speller.lines(&self.dialect, call, &self.reader.ruling.state)?;
        let kept = std::mem::take(&mut self.kept);
        if !lines.starts_with(&kept) {
            return Err(lacks(&format!("no way to take back `{}`", kept.join("`, `"))));
        }
        if lines.is_empty() && !is_legal {
            return Err(lacks(&format!("nothing to type for `{}`", call.op)));
        }
        self.kept = type_lines(&mut self.keyboard, &self.dialect, &lines, kept.len())?;
        Ok(())
    }
}

/// Types the lines of a move from one of them on, up to the first that is refused. Gives those that
/// the program has kept, if it asks for the rest again.
pub(super) fn type_lines(
    keyboard: &mut Keyboard,
    dialect: &Dialect,
    lines: &[String],
    from: usize,
) -> Result<Vec<String>, Stop> {
    for (at, line) in lines.iter().enumerate().skip(from) {
        let output = keyboard.enter(line)?;
        let wants_more =
            dialect.next.as_ref().map(|it| it.is_in(output.page.last_line())).transpose()?;
        let is_last = at + 1 == lines.len();
        let is_retry = output.has(&dialect.retry)? || (is_last && wants_more == Some(true));
        let (is_error, has_ended) = (output.has(&dialect.error)?, output.ending.is_some());
        if is_error {
            type_after_error(keyboard, dialect)?;
        }
        if is_error || is_retry || has_ended || wants_more == Some(false) {
            return Ok(if is_retry { lines[..at].to_vec() } else { Vec::new() });
        }
    }
    Ok(Vec::new())
}

fn type_after_error(keyboard: &mut Keyboard, dialect: &Dialect) -> Result<(), Stop> {
    dialect.after_error.iter().try_for_each(|line| keyboard.enter(line).map(drop))
}

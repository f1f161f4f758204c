//! `referee games`.

use std::sync::Arc;

use super::{Refused, Status, flags, output};
use crate::games::{self, Engine};
use crate::model::{Operation, Type, Vocabulary};
use crate::report::style::BOLD;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A game to describe, or a game file
    #[arg(value_parser = flags::GameParser::Any)]
    game: Option<Arc<Engine>>,
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    let Some(game) = &args.game else { return output::print(&list()) };
    output::print(&(describe(&game.vocabulary) + &mistakes(game)))
}

fn list() -> String {
    let vocabularies = || games::all().iter().map(|engine| &engine.vocabulary);
    let width = vocabularies().map(|words| words.name.len()).max().unwrap_or(0);
    let line = |it: &Arc<Vocabulary>| format!("{BOLD}{:width$}{BOLD:#}  {}\n", it.name, it.about);
    vocabularies().map(line).collect()
}

fn about(line: &str) -> String {
    if line.is_empty() { String::new() } else { format!("      {line}\n") }
}

fn operation(operation: &Operation) -> String {
    let returns = match &operation.returns {
        Type::Nothing => String::new(),
        returns => format!(" -> {returns}"),
    };
    let parameters = operation.parameters.iter().filter(|(_, of)| !matches!(of, Type::Int));
    let parameters: String =
        parameters.map(|(name, of)| format!("      {}: {of}\n", name.to_uppercase())).collect();
    format!("  {BOLD}{operation}{BOLD:#}{returns}\n{}{parameters}", about(&operation.about))
}

fn describe(words: &Vocabulary) -> String {
    let operations: String = words.operations.iter().map(operation).collect();
    let fields = words.fields.iter();
    let fields: String = fields
        .map(|it| format!("  {BOLD}{}{BOLD:#}: {}\n{}", it.name, it.of, about(&it.about)))
        .collect();
    format!(
        "{BOLD}{}{BOLD:#}: {}\n\n\
         Operations (an argument is a whole number unless stated; the default opening is `{}`)\n{operations}\n\
         State fields\n{fields}\n\
         Errors\n  {}\n\n\
         A move\n  {}\n",
        words.name,
        words.about,
        words.opening(),
        if words.errors.is_empty() { "none".into() } else { words.errors.join(", ") },
        words.shorthand.about,
    )
}

fn mistakes(game: &Engine) -> String {
    let all = game.mistakes.iter();
    let listed: String =
        all.map(|it| format!("  {BOLD}{}{BOLD:#}\n      {}\n", it.name, it.advice)).collect();
    if listed.is_empty() { listed } else { format!("\nKnown mistakes\n{listed}") }
}

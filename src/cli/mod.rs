//! The command line, one file a command: flags in, exit code out.

mod audit;
mod bless;
mod bless_outputs;
mod check;
mod class_summary;
mod dialect;
mod doctor;
mod draft;
mod draft_scenarios;
mod exit;
mod flags;
mod fuzz;
mod games;
mod grade;
mod handed_in;
mod init;
mod manual;
mod merge;
mod mutate;
mod output;
mod pack;
mod places;
mod repeat;
mod run;
mod save;
mod schema;
mod serve;
mod setting;
mod subject;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use exit::{Refused, Status};

const START: &str = "\
Where to start:
  referee manual students    testing your own work
  referee manual term        marking a class, from the download to the last appeal
  referee manual tutorial    making an assignment from your own solution
  referee manual             every page of the manual";

/// Grades turn-based game assignments: replays scenarios against a program, and says where it
/// broke the rules.
#[derive(Parser)]
#[command(name = "referee", version, max_term_width = 100, after_help = START)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play scenario files against a program, or against the game's own rules
    Run(run::Args),
    /// Play generated games against a program, and show each fault as a short scenario
    Fuzz(fuzz::Args),
    /// Say which mistakes your scenarios miss, and which expectations are unfair
    Audit(audit::Args),
    /// Build, test and mark one submission
    Check(check::Args),
    /// Mark a whole class, from a folder or the download from your course's site
    Grade(Box<grade::Args>),
    /// Join the parts of a class that were marked with `grade --shard`
    Merge(merge::Args),
    /// Work out how a terminal game talks, or try a dialect file that describes that
    Dialect(dialect::Args),
    /// Play a game's reference engine as a protocol program
    Serve(serve::Args),
    /// Write out a bundled assignment, ready to edit
    Init(init::Args),
    /// Draft an assignment from a Python or Java solution
    Draft(draft::Args),
    /// Package an assignment for others to run
    #[command(subcommand)]
    Pack(pack::Kind),
    /// List the games, or one game's operations, state fields and errors
    Games(games::Args),
    /// Report the toolchains and the isolation that this machine offers
    Doctor(doctor::Args),
    /// Print a page of the manual
    Manual(manual::Args),
    /// Print the JSON Schema of a kind of file, for editors
    Schema(schema::Args),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// The command line, with a pointer to the manual at the end of each command's help.
fn definition() -> clap::Command {
    fn pointing(command: clap::Command) -> clap::Command {
        let own = command.get_after_help().map(|help| format!("{help}\n\n")).unwrap_or_default();
        command
            .after_help(own + "`referee manual` lists the pages of the manual.")
            .mut_subcommands(pointing)
    }
    Cli::command().mut_subcommands(pointing)
}

/// The `referee` binary. Not part of the library's promise.
pub fn main() -> ExitCode {
    let matches = definition().get_matches();
    let command = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command;
    let run = || match command {
        Command::Run(args) => run::main(&args),
        Command::Fuzz(args) => fuzz::main(&args),
        Command::Audit(args) => audit::main(&args),
        Command::Check(args) => check::main(&args),
        Command::Grade(args) => grade::main(&args),
        Command::Merge(args) => merge::main(&args),
        Command::Doctor(args) => doctor::main(&args),
        Command::Dialect(args) => dialect::main(&args),
        Command::Serve(args) => serve::main(&args),
        Command::Init(args) => init::main(&args),
        Command::Draft(args) => draft::main(&args),
        Command::Pack(pack::Kind::Student(args)) => pack::student(&args),
        Command::Pack(pack::Kind::Gradescope(args)) => pack::gradescope(&args),
        Command::Games(args) => games::main(&args),
        Command::Manual(args) => manual::main(&args),
        Command::Schema(args) => schema::main(&args),
        Command::Completions { shell } => completions(shell),
    };
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(run));
    let bug = |_| Err(Refused::ours("this is a bug in referee; please report it"));
    exit::code(result.unwrap_or_else(bug))
}

fn completions(shell: clap_complete::Shell) -> Result<Status, Refused> {
    // The generator panics on a write error, so it gets a buffer that has none.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "referee", &mut script);
    output::print(&String::from_utf8_lossy(&script))
}

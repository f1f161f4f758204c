//! `referee draft`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::flags::Running;
use super::{Refused, Status, draft_scenarios, exit, output};
use crate::assignment::Games;
use crate::draft::{self, GAME_FILE, Solution};
use crate::games::Engine;
use crate::model::text;
use crate::spec::GameLoader;
use crate::yaml::{Problem, Problems};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Your solution in Python or Java: a file, a folder or an archive
    #[arg(required_unless_present = "again")]
    solution: Option<PathBuf>,

    /// A new or empty folder
    #[arg(required_unless_present = "again")]
    dir: Option<PathBuf>,

    /// Choose the scenarios of this draft anew, after you have edited its game file or its solution
    #[arg(long, value_name = "DIR", conflicts_with_all = ["solution", "dir", "support", "class"])]
    again: Option<PathBuf>,

    /// The code that the course supplies [default: a folder `support` beside the solution]
    #[arg(long, value_name = "DIR")]
    support: Option<PathBuf>,

    /// The class that students write, or the Python file of their functions [default: a guess]
    #[arg(long, value_name = "NAME")]
    class: Option<String>,

    /// How many generated games look for the solution's mutants [default: 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,

    #[command(flatten)]
    running: Running,
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    exit::catch_interrupts()?;
    let games = args.games.map(|it| it as usize);
    let choose = |dir, game| draft_scenarios::choose(dir, game, games, &args.running);
    let Some((path, dir)) = args.solution.as_ref().zip(args.dir.as_ref()) else {
        let dir = args.again.as_deref().unwrap_or(Path::new(""));
        let game = load_game(dir).map_err(Refused::input)?;
        return output::print(&(choose(dir, game)? + "\n"));
    };
    let beside = path.with_file_name("support");
    let beside = Some(&*beside).filter(|it| it.is_dir() && it != path);
    let solution = Solution::read(path, args.support.as_deref().or(beside), args.class.as_deref())?;
    let was_there = dir.is_dir();
    let entries = fs::create_dir_all(dir).and_then(|()| fs::read_dir(dir));
    if entries.map_err(|error| output::unwritable(dir, &error))?.next().is_some() {
        let title = format!("{} is not empty", dir.display());
        return Err(Refused::advising(title, "name a new folder; nothing was written"));
    }
    let (game, notes) = write(&solution, dir).inspect_err(|_| take_back(dir, was_there))?;
    let chosen = choose(dir, game);
    output::print(&summary(dir, chosen.as_deref().ok(), &notes))?;
    chosen.map(|_| Status::Passed)
}

fn load_game(dir: &Path) -> Result<Arc<Engine>, Problems> {
    let mut problems = Problems::default();
    Games::default().load(&dir.join(GAME_FILE), &mut problems).ok_or(problems)
}

/// Writes all but the scenarios. Gives the game, and what the instructor must look into.
fn write(solution: &Solution, dir: &Path) -> Result<(Arc<Engine>, Vec<String>), Refused> {
    let notes = draft::write(solution, dir)?;
    let game = load_game(dir).map_err(|mut problems| {
        problems
            .push(Problem::error("the drafted game file does not load, so nothing was written"));
        Refused::input(problems)
    })?;
    game.require_rules()?;
    Ok((game, notes))
}

/// Empties the folder again, and removes it unless it was there before.
fn take_back(dir: &Path, was_there: bool) {
    for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
        let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
    }
    if !was_there {
        let _ = fs::remove_dir(dir);
    }
}

/// `chosen` tells of the scenarios, unless none could be chosen.
fn summary(dir: &Path, chosen: Option<&str>, notes: &[String]) -> String {
    let entries = fs::read_dir(dir).into_iter().flatten().flatten();
    let mut names = Vec::from_iter(entries.map(|it| it.file_name().to_string_lossy().into_owned()));
    names.sort();
    let notes: String = notes.iter().map(|note| format!("  - {}\n", text::visible(note))).collect();
    let dir = dir.to_string_lossy();
    let dir = shlex::try_quote(&dir).unwrap_or_default();
    format!(
        "Wrote to {dir}: {}.\n{}\n\n\
         What the draft could not know:\n{notes}  \
         - Every public call is tested. Delete any operation that the handout does not name.\n  \
         - Students must do all that your solution does. Where the handout leaves a call open, name \
         a helper under `only_when`. Where it allows several answers, name one under `any_of`.\n\n\
         Next, compare each `# guess` in {GAME_FILE} with your handout. Then:\n\n  \
         referee draft --again {dir}     # choose the scenarios anew, after any edit\n  \
         referee check {dir} SUBMISSION  # mark work that you know\n",
        names.join(", "),
        chosen.unwrap_or("No scenarios could be chosen, for the reason below."),
    )
}

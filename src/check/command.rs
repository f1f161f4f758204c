//! The `command` check: any shell command, run isolated in a copy of the submission.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Check, CheckKind, Context, Examine, Examined, Job, Nature};
use crate::build::{Builder, Built, Needs, shell};
use crate::model::{Difference, Remark, Stop, text};
use crate::sandbox::{
    Clock, End, Isolation, Launch, Limits, Ran, Stream, run_with_input, sanitizer_gave_up,
};
use crate::yaml::{Key, Keys, Kind, Reader, Shape, schema};

pub(crate) const NO_SANITIZER: &str =
    "a sanitizer cannot work in the isolation that this machine has: see `referee doctor`";

/// What runtimes print when a program dies or cannot start. They then exit with a usual status.
#[rustfmt::skip]
const OF_A_CRASH: [&str; 12] = [
    "Traceback (most recent call last)", "SyntaxError", "IndentationError", ": can't open file '",
    "Exception in thread \"", "Could not find or load main class", "<main>'", "(LoadError)",
    "\nNode.js v", "Unhandled Exception", " panicked at ", "Sanitizer: ",
];

/// A command that is stopped after printing this many bytes too many was printing in a loop.
const FLOOD: usize = 16 << 10;

#[rustfmt::skip]
const KEYS: &[Key] = &[
    Key::new("run", Shape::Text, "A shell command.").required("COMMAND"),
    Key::new("input", Shape::Text, "What is sent to its standard input."),
    Key::new("output", Shape::Other(|| or_empty(Shape::Text)), "All of its standard output."),
    Key::new("status", Shape::Other(|| or_empty(Shape::Whole(0, 255))), "Its exit status, if not 0."),
    Key::new("prints", Shape::Text, "What its output must contain."),
    Key::new("trust_exit", Shape::Switch, "It runs no student code, so its status may earn points."),
    Key::new("data", Shape::PATHS, "Files that are copied over the submission."),
];

/// The schema of a value that may be left for `--bless` to fill in.
fn or_empty(shape: Shape) -> Value {
    json!({"anyOf": [schema::of(shape), {"type": "null"}]})
}

pub(super) const KIND: CheckKind = CheckKind {
    key: Key::new("command", Shape::Or(&Shape::Text, KEYS), "A shell command."),
    rank: 80,
    read,
};

#[derive(Default)]
pub(crate) struct Command {
    run: String,
    input: String,
    /// All that it must print on standard output, as a person sees it.
    output: Option<String>,
    status: u8,
    /// What its output must contain.
    prints: Option<String>,
    /// Files that are copied over the submission first.
    data: Vec<PathBuf>,
    /// It earns points, and its exit status alone is not trusted for that.
    needs_proof: bool,
    /// Whether a pass shows that the submission works here.
    plays: bool,
    /// The file of the submission that it starts, if that is plain to see.
    started: Option<String>,
    /// `--bless` has yet to fill it in.
    pub is_unfilled: bool,
}

/// How a command ended, and all that it printed on standard output.
#[derive(PartialEq)]
pub(crate) struct Printed {
    pub output: String,
    pub status: u8,
}

fn read(reader: &mut Reader, row: Keys<'_>, context: &Context) -> Option<Box<dyn Check>> {
    let mut check = if row.has_map("command") {
        let keys = row.map(reader, "command")?;
        read_keys(reader, keys, context)?
    } else {
        let run = row.command(reader, "command")?;
        Command { run, needs_proof: context.earns, ..Command::default() }
    };
    let has_text = check.is_unfilled || check.output.as_ref().is_some_and(|it| !it.is_empty());
    if check.needs_proof && !has_text && check.prints.is_none() {
        let status = check.status;
        let title = format!(
            "exit status {status} alone would earn these points, and any program can exit with {status}"
        );
        let help = "write `{run: ..., prints: TEXT}` or `{run: ..., output: TEXT}`; or `{run: ..., trust_exit: true}` if it runs no student code";
        return reader.fail(row.get("command")?.span, title, help);
    }
    check.plays = has_text || (!context.has_game && check.prints.is_some());
    check.started = check.start().and_then(shell::started_file).map(String::from);
    Some(Box::new(check))
}

fn read_keys(reader: &mut Reader, keys: Keys<'_>, context: &Context) -> Option<Command> {
    let is_empty = |key| keys.get(key).is_some_and(|node| matches!(node.kind, Kind::Empty));
    let (mut output, mut status) = (None, None);
    if !is_empty("output") {
        output = keys.text(reader, "output").map(text::as_seen);
    }
    if !is_empty("status") {
        let parse = |word: &str| word.parse().map_err(|_| "write a whole number from 0 to 255");
        status = keys.parse_with(reader, "status", parse);
    }
    let mut input = keys.text(reader, "input").unwrap_or_default().to_owned();
    if !input.is_empty() && !input.ends_with('\n') {
        input.push('\n');
    }
    let prints = keys.text(reader, "prints").map(text::as_seen).filter(|it| !it.is_empty());
    let trusts_exit = keys.switch(reader, "trust_exit");
    let expects_nothing = output.is_none() && prints.is_none() && !trusts_exit;
    Some(Command {
        is_unfilled: is_empty("output")
            || is_empty("status")
            || (keys.get("input").is_some() && expects_nothing),
        input,
        output,
        status: status.unwrap_or_default(),
        prints,
        needs_proof: context.earns && !trusts_exit,
        data: keys.paths(reader, "data"),
        run: keys.command(reader, "run")?,
        ..Command::default()
    })
}

impl Check for Command {
    fn prepare(&self, _: &Builder) -> Result<Examine<'_>, Stop> {
        Ok(Box::new(|job| self.examine(job)))
    }

    fn nature(&self) -> Nature {
        Nature { plays: self.plays, starts_programs: true, ..Nature::default() }
    }

    fn needs(&self, needs: &mut Needs) {
        if self.plays {
            needs.commands.extend(self.run.split([' ', ';', '&']).map(|word| (word.into(), 0)));
        }
    }

    fn required_paths(&self) -> &[String] {
        self.started.as_slice()
    }
}

/// One run of a command.
struct Trial {
    ran: Ran,
    /// Both streams together, and then each by itself.
    both: Vec<u8>,
    out: Vec<u8>,
    err: Vec<u8>,
}

fn seen(bytes: &[u8]) -> String {
    text::as_seen(&String::from_utf8_lossy(bytes))
}

impl Trial {
    /// Whether a failing status comes from a crash, and not from the program's own choice. A shell
    /// exits with 126 or 127 if it cannot start a program, and with 128 more than a signal's number.
    fn has_crashed(&self) -> bool {
        match self.ran.code() {
            Some(0) => false,
            None | Some(126 | 127 | 129..=159) => true,
            Some(_) => OF_A_CRASH.iter().any(|words| self.ran.output.contains(words)),
        }
    }
}

impl Command {
    /// Whether it has an `output`, or is to get one.
    pub fn fixes_the_text(&self) -> bool {
        self.output.is_some() || self.is_unfilled
    }

    /// Its first words, up to the file of the submission that they start, like `python3 game.py`.
    pub fn start(&self) -> Option<&str> {
        let ends = self.run.match_indices(' ').map(|(at, _)| at).chain([self.run.len()]);
        let mut starts = ends.map(|end| &self.run[..end]);
        let (start, file) = starts.find_map(|it| Some((it, shell::started_file(it)?)))?;
        let mut supplied = self.data.iter().filter_map(|data| data.file_name());
        let is_supplied = supplied.any(|name| std::path::Path::new(file).starts_with(name));
        (self.plays && !is_supplied).then_some(start)
    }

    fn examine(&self, job: &Job<'_>) -> Result<Examined, Stop> {
        let trial = self.try_on(job.built, job.builder)?;
        let Some(fault) = self.fault(&trial) else { return Ok(Examined::Faults(Vec::new())) };
        let ran = &trial.ran;
        let is_built = job.built.build.errors().is_empty();
        let doubt = if shell::lacks_a_tool(ran) && is_built {
            "the command needs a program that it cannot find"
        } else if shell::lacks_a_tool(ran) && self.plays {
            let fault = Remark::new("the work does not build, so the command could not start");
            return Ok(Examined::Faults(vec![fault]));
        } else if sanitizer_gave_up(&ran.output) {
            NO_SANITIZER
        } else if matches!(ran.end, End::Exited(_))
            && self.fault(&self.try_on(job.built, job.builder)?).is_none()
        {
            "the command failed once, and passed when it was run again"
        } else {
            let input = text::clip_to(&self.input, Difference::MAX_TEXT_LEN).into();
            return Ok(Examined::Faults(vec![Remark { input, ..fault }]));
        };
        Ok(Examined::Pending(doubt.into()))
    }

    /// Runs it once, in a fresh copy of the built work.
    fn try_on(&self, Built { work, build, .. }: &Built, builder: &Builder) -> Result<Trial, Stop> {
        let tool = shell::tool(&self.run).transpose().map_err(Stop::Unchecked)?;
        let isolation = build.environment(builder.isolation.clone().needing(tool.as_slice()));
        let copy;
        let files = match build.folder() {
            Some(folder) => folder,
            None => {
                copy = work.submission.copy(&work.root)?;
                copy.path()
            }
        };
        let isolation = self.data.iter().fold(isolation.holding(files, ""), Isolation::supplying);
        let lines = build.commands().iter().chain([&self.run]);
        let isolation = isolation.fit_for(lines, self.data.iter().map(|it| &**it).chain([files]));
        // A program whose text is fixed is the student's own, and not a tool that may take minutes.
        let (limits, clock): (_, fn(_) -> _) = if self.fixes_the_text() {
            (work.limits, Clock::for_first_step)
        } else {
            (Limits { until: work.limits.until, ..builder.setup.limits }, Clock::for_step)
        };
        let command = shell::command(&self.run);
        let launch = Launch { command, limits, isolation: Some(isolation.into()) };
        let (mut both, mut out, mut err) = (Vec::new(), Vec::new(), Vec::new());
        let ran = run_with_input(&launch, self.input.as_bytes(), clock, |stream, bytes| {
            both.extend_from_slice(bytes);
            if stream == Stream::Out { &mut out } else { &mut err }.extend_from_slice(bytes);
        });
        Ok(Trial { ran: ran.map_err(Stop::blaming_us)?, both, out, err })
    }

    /// What was wrong with a run, if anything.
    fn fault(&self, trial: &Trial) -> Option<Remark> {
        let ending = self.wrong_ending(trial);
        let ending = ending.or_else(|| {
            (!self.has_printed(trial)).then(|| "ended without reporting success".into())
        });
        let Some(expected) = &self.output else {
            // The command's own words may give an answer away, so they are not repeated.
            let quote = trial.ran.output.clone();
            return ending.map(|it| Remark { quote, ..Remark::new(format!("the command {it}")) });
        };
        let is_whole = matches!(trial.ran.end, End::Exited(_));
        let most = if is_whole { usize::MAX } else { expected.len() + FLOOD };
        let actual = seen(&trial.out[..trial.out.len().min(most)]);
        let difference = Difference::in_long_printing(expected, &actual);
        let wrongs = ending.into_iter().chain(difference.as_ref().map(|it| it.message.clone()));
        let mut message = wrongs.reduce(|ending, text| format!("{text}, and {ending}"))?;
        if trial.out.len() > most {
            message += ": does it go on asking after its input has ended?";
        }
        let last_errors = &trial.err[trial.err.len().saturating_sub(Difference::MAX_TEXT_LEN)..];
        Some(Remark {
            quote: seen(last_errors),
            detail: difference.and_then(|it| it.detail).map(Box::new),
            ..Remark::new(format!("`{}` {message}", text::clip(&self.run)))
        })
    }

    /// Completes "the command ...", unless it ended as it should.
    fn wrong_ending(&self, trial: &Trial) -> Option<String> {
        let ending = trial.ran.ending();
        match trial.ran.code() {
            Some(code) if code == i32::from(self.status) => (self.output.is_some()
                && trial.has_crashed())
            .then(|| format!("{ending} only because it crashed")),
            Some(_) if self.status != 0 => Some(format!("{ending} instead of {}", self.status)),
            _ => Some(ending),
        }
    }

    fn has_printed(&self, trial: &Trial) -> bool {
        self.prints.as_ref().is_none_or(|text| seen(&trial.both).contains(text))
    }

    /// What it gives on an instructor's solution, or why that cannot be the standard.
    pub fn learn(&self, built: &Built, builder: &Builder) -> Result<Result<Printed, Remark>, Stop> {
        let trial = self.try_on(built, builder)?;
        let refuse = |why| Ok(Err(Remark { quote: trial.ran.output.clone(), ..Remark::new(why) }));
        let status = trial.ran.code().and_then(|code| u8::try_from(code).ok());
        let Some(status) = status else { return refuse(trial.ran.ending()) };
        let output = seen(&trial.out);
        if trial.has_crashed() {
            refuse(format!("crashed, and {}", trial.ran.ending()))
        } else if !self.has_printed(&trial) {
            refuse("does not print the text of `prints`".into())
        } else if output.is_empty() && self.needs_proof && self.prints.is_none() {
            refuse("prints nothing on standard output, so any program could earn the points".into())
        } else {
            Ok(Ok(Printed { output, status }))
        }
    }

    /// Whether it already asks for just this.
    pub fn expects(&self, printed: &Printed) -> bool {
        !self.is_unfilled
            && (self.output.as_ref(), self.status) == (Some(&printed.output), printed.status)
    }
}

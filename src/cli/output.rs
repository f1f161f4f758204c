//! Writes to standard output and to report files.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use anstream::AutoStream;
use indicatif::{ProgressBar, ProgressStyle};

use super::flags::Reports;
use super::{Refused, Status};
use crate::report::style::without_colour;
use crate::report::{Format, Report, github};

/// Writes to standard output. A reader that has seen enough, such as `head`, is no failure.
pub(super) fn to_stdout(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Refused> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Refused::ours(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints text that may hold colour codes, which stay only on a terminal.
pub(super) fn print(styled: &str) -> Result<Status, Refused> {
    let colour = AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    let text = if colour { styled } else { &without_colour(styled) };
    to_stdout(|out| out.write_all(text.as_bytes())).map(|()| Status::Passed)
}

/// The error for a failed write. It tells a path that is wrong from a machine that has failed.
pub(super) fn unwritable(path: &Path, error: &io::Error) -> Refused {
    use ErrorKind::*;
    let title = format!("cannot write {}: {error}", path.display());
    match error.kind() {
        NotFound | PermissionDenied | IsADirectory | NotADirectory | AlreadyExists
        | InvalidFilename => Refused::advising(title, "name a place that you may write to"),
        _ => Refused::ours(title),
    }
}

/// Makes the folders above a file, and then has `make` make the file.
pub(super) fn create(path: &Path, make: impl FnOnce() -> io::Result<()>) -> Result<(), Refused> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| make()).map_err(|error| unwritable(path, &error))
}

/// A progress bar, which is drawn only when standard error is a terminal.
pub(super) fn progress_bar(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix}{bar:30} {pos}/{len}, about {eta} left");
    ProgressBar::new(length as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

impl Reports {
    fn asks_for(&self, is_it: fn(Format) -> bool) -> bool {
        self.files.iter().map(|(format, _)| *format).chain([self.format]).any(is_it)
    }

    /// Checks the formats and the files, for a command whose result is no mark.
    pub fn prepare(&self) -> Result<(), Refused> {
        if self.asks_for(Format::is_a_platforms) {
            let title = "a platform's format holds the mark of one submission";
            return Err(Refused::advising(title, "use `referee check`"));
        }
        self.prepare_files()
    }

    pub fn prepare_for_mark(&self, for_staff: bool) -> Result<(), Refused> {
        if for_staff && self.asks_for(|it| matches!(it, Format::Prairielearn | Format::Autolab)) {
            let title = "PrairieLearn and Autolab show students all of a result";
            return Err(Refused::advising(title, "leave out `--staff`"));
        }
        self.prepare_files()
    }

    /// Finds a bad path before the run, and empties an old report so that it cannot pass for new.
    fn prepare_files(&self) -> Result<(), Refused> {
        for (at, (_, path)) in self.files.iter().enumerate() {
            if self.files[..at].iter().any(|(_, other)| other == path) {
                let title = format!("two reports would go to {}", path.display());
                return Err(Refused::advising(title, "give each its own file"));
            }
            create(path, || File::create(path).map(drop))?;
        }
        Ok(())
    }

    pub fn deliver(&self, results: Report<'_>) -> Result<(), Refused> {
        let written = self.files.iter().try_for_each(|(format, path)| {
            let failed = |error| unwritable(path, &error);
            let mut out = BufWriter::new(File::create(path).map_err(failed)?);
            format.write(results, &mut out).and_then(|()| out.flush()).map_err(failed)
        });
        match self.format {
            Format::Pretty => print(&results.pretty()).map(drop)?,
            format => to_stdout(|out| format.write(results, out))?,
        }
        written?;
        let path = std::env::var_os("GITHUB_STEP_SUMMARY").unwrap_or_default();
        if path.is_empty() || !self.asks_for(|it| it == Format::Github) {
            return Ok(());
        }
        let file = OpenOptions::new().create(true).append(true).open(&path);
        file.and_then(|mut file| file.write_all(github::step_summary(results).as_bytes()))
            .map_err(|error| unwritable(path.as_ref(), &error))
    }
}

//! TAP. The header says version 13, which readers of version 14 take and older ones require.

use std::io::{self, Write};

use super::failure;
use crate::model::text::visible;
use crate::model::{Results, Verdict};
use crate::yaml::quote::{self, Quotes};

fn escape(text: &str) -> String {
    visible(text).replace('\\', "\\\\").replace('#', "\\#")
}

pub(crate) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "TAP version 13\n1..{}", results.outcomes.len())?;
    for (number, outcome) in (1..).zip(&results.outcomes) {
        let (name, message) = (escape(outcome.heading()), outcome.message().unwrap_or_default());
        match outcome.verdict {
            Verdict::Pass => writeln!(out, "ok {number} - {name}")?,
            Verdict::Skipped => writeln!(out, "ok {number} - {name} # SKIP {}", escape(message))?,
            verdict => {
                writeln!(out, "not ok {number} - {name}\n  ---")?;
                let verdict = verdict.to_string();
                for (key, text) in
                    [("verdict", &*verdict), ("message", message), ("file", &outcome.file)]
                {
                    writeln!(out, "  {key}: {}", quote::scalar(&visible(text), Quotes::Standard))?;
                }
                writeln!(out, "  line: {}\n  ...", outcome.line)?;
                // As comments, because `prove` reads only a part of YAML's block syntax.
                for line in failure::plain(outcome).lines() {
                    writeln!(out, "{}", format!("# {line}").trim_end())?;
                }
            }
        }
    }
    Ok(())
}

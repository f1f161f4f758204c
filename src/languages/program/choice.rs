//! Builds a submission with the commands that staff gave, or else tries its programs in turn.

use std::sync::Arc;

use super::build::{ProgramBuild, ProgramToolchain};
use super::failure::{may_suit_another_compiler, missing_library};
use super::start::{Candidate, candidates};
use super::talk::Purpose;
use crate::build::{Build, Toolchain, Work, shell};
use crate::model::{Remark, Stop, text};

/// The most programs of one submission that are built and started.
const MAX_TRIED: usize = 6;
const ADVICE: &str = "give `run` in a dialect for this submission";

/// What came of one candidate.
struct Tried {
    candidate: Candidate,
    build: ProgramBuild,
    /// Why it does not play, with what it or its build printed.
    fault: Option<Remark>,
}

impl Toolchain for ProgramToolchain {
    fn build(self: Arc<Self>, work: &mut Work) -> Result<Box<dyn Build>, Stop> {
        let mut build = match self.program.commands() {
            Some(commands) => {
                if let Some((own, other)) = work.submission.rival(&work.root, &work.main_files)? {
                    let other = text::clip(other);
                    let why = format!("was marked, but {other} is another copy that differs");
                    work.repairs.doubts.push(Remark::about(own, why));
                }
                self.build_with(&commands, &work.main_files, work, Purpose::Marking)?
            }
            None => self.choose(work)?,
        };
        work.repairs.made.append(&mut build.repairs.made);
        work.repairs.doubts.append(&mut build.repairs.doubts);
        Ok(Box::new(build))
    }
}

impl ProgramToolchain {
    /// Builds a candidate in the first way that works, and sees whether it plays. If no way works,
    /// the first one's failure is kept.
    fn try_out(
        &self,
        candidate: Candidate,
        work: &Work,
        purpose: Purpose,
    ) -> Result<Option<Tried>, Stop> {
        let mut failed = None;
        for commands in &candidate.commands {
            let build = self.build_with(commands, &[], work, purpose)?;
            if !build.is_built {
                failed.get_or_insert(build);
                continue;
            }
            let fault = build.player.fault.clone();
            return Ok(Some(Tried { candidate, build, fault }));
        }
        Ok(failed.map(|build| {
            let fault = build.errors.first().or(build.repairs.doubts.first()).cloned();
            Tried { candidate, build, fault: Some(fault.unwrap_or_default()) }
        }))
    }

    fn choose(&self, work: &mut Work) -> Result<ProgramBuild, Stop> {
        let all = candidates(&work.submission, &work.root);
        let (count, mut tried) = (all.len(), Vec::<Tried>::new());
        for candidate in all.into_iter().take(MAX_TRIED) {
            let playing = Vec::from_iter(tried.iter().filter(|it| it.fault.is_none()));
            if playing.len() < 2
                && !playing.iter().any(|it| it.candidate.is_part_of_the_same(&candidate))
            {
                let purpose = if playing.is_empty() { Purpose::Trial } else { Purpose::Rival };
                tried.extend(self.try_out(candidate, work, purpose)?);
            }
        }
        if tried.is_empty() {
            let cause = "there is no program in Python, Ruby, JavaScript, Java, C, C++ or C#";
            work.repairs.doubts.push(Remark::new(format!("{cause}: {ADVICE}")));
            return ProgramBuild::of_nothing(cause, work);
        }
        let at = tried.iter().position(|it| it.fault.is_none()).unwrap_or(0);
        let mut chosen = tried.remove(at);
        let path = |it: &Tried| format!("{}{}", work.root, it.candidate.main);
        let (main, name) = (path(&chosen), |it: &Tried| text::clip(&path(it)).into_owned());
        let started = format!("was started with `{}`", chosen.build.commands.join("` and `"));
        let doubt = match (&chosen.fault, tried.iter().find(|it| it.fault.is_none())) {
            (Some(fault), _) => why_none_plays(&chosen, fault, count),
            (None, Some(other)) => Some(format!(
                "was marked, but {} is another program that plays the game: to choose, {ADVICE}",
                name(other)
            )),
            (None, None) => tried[..at].iter().find_map(|likelier| {
                let fault = likelier.fault.as_ref()?;
                let stale = chosen.candidate.is_stale.then(|| format!("does not play: {fault}"));
                let why = missing_library(&fault.quote).or(stale)?;
                Some(format!("was marked, but the likelier {} {why}", name(likelier)))
            }),
        };
        if let Some(doubt) = doubt {
            // This says more than any doubt about its build.
            chosen.build.repairs.doubts = vec![Remark::about(&main, doubt)];
        }
        if count > 1 {
            work.repairs.made.push(Remark::about(&main, started));
        }
        work.main_files = vec![chosen.candidate.main];
        Ok(chosen.build)
    }
}

/// The doubt about the likeliest of `count` programs, of which none plays. There is none for a
/// plain compile error in the only one.
fn why_none_plays(likeliest: &Tried, fault: &Remark, count: usize) -> Option<String> {
    let ProgramBuild { is_built, errors, repairs, commands, .. } = &likeliest.build;
    if let Some(lack) = missing_library(&fault.quote) {
        return Some(lack);
    }
    let why = match (is_built, repairs.doubts.first()) {
        // Inference gives its own reason.
        (true, _) if likeliest.build.player.inferred.is_some() && count == 1 => return None,
        (true, _) if likeliest.build.player.inferred.is_some() => "is the likeliest program".into(),
        (true, _) => format!("does not play the game with `{}`: {fault}", commands.last()?),
        (false, Some(doubt)) if errors.is_empty() => return Some(format!("cannot start: {doubt}")),
        (false, _) if commands.iter().any(|line| shell::words(line).any(|it| it == "mcs")) => {
            "does not compile, and Mono's `mcs` knows only C# 7: for newer C#, install `dotnet`"
                .into()
        }
        (false, None) if count == 1 && !may_suit_another_compiler(&fault.quote) => return None,
        (false, _) => "does not build here, but it may on the student's machine".into(),
    };
    let others = if count > 1 { "; no other program that was tried plays" } else { "" };
    Some(format!("{why}{others}; if it starts in another way, {ADVICE}"))
}

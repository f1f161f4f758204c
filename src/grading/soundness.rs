//! Keeps the machine's faults out of a submission's evidence.
//!
//! Evidence of a failure counts only if the machine was sound while it was gathered. If there is
//! any sign that it was not, the submission is examined once more, with no other beside it.

use std::sync::{PoisonError, RwLock};

use super::Evidence;
use crate::model::{Remark, Stop, Verdict};
use crate::sandbox::{self, Incident, Isolation, Watch, interrupt, no_scratch};

/// A lock by which submissions share the machine, except for one that is being examined again.
#[derive(Default)]
pub(super) struct Turns(RwLock<()>);

impl Turns {
    /// Gives sound evidence. `gather` examines the submission, and `isolation` is what it runs in.
    /// With `may_repeat` false, there is no time for a second try.
    pub fn examine(
        &self,
        isolation: &Isolation,
        gather: impl Fn() -> Result<Evidence, Stop>,
        may_repeat: impl Fn() -> bool,
    ) -> Result<Evidence, Stop> {
        let attempt = || {
            let watch = Watch::start();
            let found = gather().and_then(|evidence| {
                if evidence.has_stoppage() {
                    sandbox::control(isolation).map_err(Stop::blaming_us)?;
                }
                Ok(evidence)
            });
            (found, watch.stop())
        };
        let (mut found, mut seen) = {
            let _shared = self.0.read().unwrap_or_else(PoisonError::into_inner);
            attempt()
        };
        let is_suspect = match &found {
            Ok(evidence) => evidence.has_failure() && !seen.is_empty(),
            Err(stop) => matches!(stop, Stop::Internal(_)),
        };
        if is_suspect && interrupt::received().is_none() && may_repeat() {
            let _alone = self.0.write().unwrap_or_else(PoisonError::into_inner);
            (found, seen) = attempt();
        }
        found.and_then(|evidence| settle(evidence, &seen))
    }
}

/// Weighs the incidents that no further try will clear up.
fn settle(mut evidence: Evidence, seen: &[Incident]) -> Result<Evidence, Stop> {
    if !evidence.has_failure() {
        return Ok(evidence);
    }
    let was_timed =
        evidence.failures().any(|it| matches!(it.verdict, Verdict::Timeout | Verdict::Unreadable));
    for incident in seen {
        let doubt = match incident {
            // The program may have done either to itself.
            Incident::ShareUsed => {
                "a program used all the room that the temporary folder could spare, which was less \
                 than its limit"
            }
            Incident::Killed => {
                "a program was killed, as happens when the machine runs out of memory"
            }
            Incident::DiskFull if seen.contains(&Incident::ShareUsed) => continue,
            Incident::DiskFull => return Err(no_scratch(std::io::ErrorKind::StorageFull)),
            // A pause is left out of every time limit, but a console's silence is timed too.
            Incident::Paused if !was_timed => continue,
            Incident::Paused | Incident::Starved => {
                let why =
                    "the machine was paused or too busy to time the program fairly: mark it again";
                return Err(Stop::Internal(why.into()));
            }
        };
        evidence.repairs.doubts.push(Remark::new(doubt));
    }
    Ok(evidence)
}

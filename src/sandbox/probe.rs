//! Tries the machine: which layers of isolation work, what they leave open, and if it is sound.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use super::isolation::{Layers, toolchains};
use super::{Isolation, Launch, Limits, platform, run_to_end};
use crate::model::{Layer, Protection, Stop};

/// Layers named in this variable, with commas between them, are not used.
pub(crate) const WITHOUT: &str = "REFEREE_WITHOUT";

impl Isolation {
    /// The most that this machine offers to programs which need these tools and files.
    ///
    /// Besides them, the system's folders and the toolchains on `PATH` are readable. `secret`
    /// paths and referee itself never are.
    pub fn new(needed: &[PathBuf], secret: &[PathBuf]) -> Self {
        let ourselves =
            std::env::current_exe().into_iter().chain(toolchains::every_program("referee"));
        let secret =
            secret.iter().cloned().chain(ourselves).filter_map(|path| path.canonicalize().ok());
        Self::with(Layers::offered(), secret.collect()).needing(needed)
    }
}

impl Layers {
    fn offered() -> Self {
        static OFFERED: LazyLock<Layers> = LazyLock::new(probe);
        *OFFERED
    }

    pub fn protection(self) -> Protection {
        let has = |layer| self.has(layer);
        let apart = !self.shares_ownership();
        let gaps = [
            (
                self.guards_files() || has(Layer::User),
                "read and change every file that the grader can, specs and results included",
            ),
            (
                self.guards_files() || !has(Layer::User),
                "read and write whatever any user can, which may include the specs and referee itself",
            ),
            (
                apart || has(Layer::Seccomp) || !has(Layer::Landlock),
                "change the permissions of the grader's files",
            ),
            (has(Layer::Namespaces) || has(Layer::Seccomp), "use the network"),
            (
                apart || (has(Layer::Landlock) && platform::landlock_guards_signals()),
                "signal the grader",
            ),
            (has(Layer::Watchdog), "use any amount of memory, and leave processes running"),
        ];
        Protection {
            layers: Layer::ALL.into_iter().filter(|&layer| has(layer)).collect(),
            gaps: gaps
                .into_iter()
                .filter(|(closed, _)| !closed)
                .map(|(_, gap)| gap.into())
                .collect(),
        }
    }
}

/// Whether a whole program runs under these layers. Some systems refuse only a late step.
fn works(layers: Layers) -> bool {
    let isolation = Some(Arc::new(Isolation::with(layers, Arc::default())));
    let command = ["/bin/sh", "-c", ":"].map(Into::into).into();
    run_to_end(&Launch { command, limits: Limits::BUILD, isolation })
        .is_ok_and(|ran| ran.succeeded())
}

fn probe() -> Layers {
    let unwanted = std::env::var(WITHOUT).unwrap_or_default();
    let wanted = |layer: &Layer| !unwanted.split(',').any(|name| name.trim() == layer.name());
    let candidates: Vec<Layer> = platform::candidates().into_iter().filter(wanted).collect();
    let least = Layers::default().with(Layer::Limits);
    let most = candidates.iter().fold(least, |layers, &layer| layers.with(layer));
    if works(most) {
        return most;
    }
    let add = |layers: Layers, &layer| {
        Some(layers.with(layer)).filter(|&more| works(more)).unwrap_or(layers)
    };
    candidates.iter().fold(least, add)
}

/// Writes a file, and has 24 processes alive at once. It uses only what is built into the shell.
const CONTROL: &str = "printf '%131072s' '' > file && \
    nest() { [ $1 = 0 ] || { (nest $(($1 - 1))) && :; }; } && nest 24";

/// Runs a program that is known to be good, isolated as a submission is.
pub(crate) fn control(isolation: &Isolation) -> Result<(), Stop> {
    let command = ["/bin/sh", "-c", CONTROL].map(Into::into).into();
    let isolation = Some(Arc::new(isolation.clone()));
    let ran = run_to_end(&Launch { command, limits: Limits::BUILD, isolation })?;
    if ran.succeeded() {
        return Ok(());
    }
    Err(Stop::Internal(format!(
        "this machine cannot run a program that is known to be good: it {} ({}); \
         look at `ulimit -u`, `ulimit -f` and the room in TMPDIR",
        ran.ending(),
        ran.output.lines().next_back().unwrap_or("with no message")
    )))
}

//! Which layers of isolation work here, found by trying them, and what they leave open.

use std::sync::{Arc, LazyLock};

use super::Isolation;
use crate::model::{Layer, Protection};
use crate::sandbox::{Launch, Limits, platform, run_to_end};

/// Layers named in this variable, with commas between them, are not used.
pub(crate) const WITHOUT: &str = "REFEREE_WITHOUT";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Layers(u8);

impl Layers {
    pub fn offered() -> Self {
        static OFFERED: LazyLock<Layers> = LazyLock::new(probe);
        *OFFERED
    }

    pub fn has(self, layer: Layer) -> bool {
        self.0 & (1 << layer as u8) != 0
    }

    fn with(self, layer: Layer) -> Self {
        Self(self.0 | 1 << layer as u8)
    }

    pub(super) fn without(self, layer: Layer) -> Self {
        Self(self.0 & !(1 << layer as u8))
    }

    pub(super) fn guards_files(self) -> bool {
        self.has(Layer::Namespaces) || self.has(Layer::Landlock)
    }

    /// Whether the program runs as the owner of the grader's files, and can see them.
    pub(in crate::sandbox) fn shares_ownership(self) -> bool {
        !self.has(Layer::Namespaces) && !self.has(Layer::User)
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

/// A call that succeeds proves little: some systems refuse only a later step.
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

//! The isolation that was in force, as results record it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Layer {
    Limits,
    Watchdog,
    Seccomp,
    User,
    Landlock,
    Namespaces,
}

impl Layer {
    pub const ALL: [Self; 6] =
        [Self::Limits, Self::Watchdog, Self::Seccomp, Self::User, Self::Landlock, Self::Namespaces];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Limits => {
                "a clean environment, a private work folder, and limits on time, output and files"
            }
            Self::Watchdog => "limits on memory and processes, and no process left behind",
            Self::Seccomp => "no sockets, tracing, mounting or new privileges",
            Self::User => "an unused user id for each process; needs root",
            Self::Landlock => "only toolchains and the work folder can be opened",
            Self::Namespaces => "its own view of files, processes and the network",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Protection {
    pub layers: Vec<Layer>,
    /// What a submission could still do. Each completes "a submission can ...".
    pub gaps: Vec<String>,
}

impl Protection {
    pub fn names(&self) -> String {
        self.layers.iter().map(|layer| layer.name()).collect::<Vec<_>>().join(", ")
    }

    /// The sentence to say loudly, if there is one.
    pub fn warning(&self) -> Option<String> {
        let gaps = self.gaps.join("; ");
        (!gaps.is_empty()).then(|| format!("isolation is incomplete here: a submission can {gaps}"))
    }
}

//! Builds one submission after another, the way their assignment says.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::{Build, Recipe, Toolchain, Work};
use crate::console::DialectSource;
use crate::games::Engine;
use crate::model::{Layer, Protection, Remark, Stop};
use crate::sandbox::{Isolation, Limits, Scratch};
use crate::subject::{Abilities, Conditions, Launcher, Subject};
use crate::submission::{Submission, file_name};
use crate::wire::Hangs;

/// All that an assignment, or a game file, says of building.
#[derive(Clone)]
pub(crate) struct Setup {
    /// The language's key, such as `program`.
    pub language: &'static str,
    pub recipe: Arc<dyn Recipe>,
    pub is_source_name: fn(&str) -> bool,
    /// The limits of a build, and of each tool that a check runs.
    pub limits: Limits,
    pub required_isolation: RequiredIsolation,
    /// Toolchains and data that isolated programs may read besides the usual ones.
    pub readable: Vec<PathBuf>,
    /// Files and folders that no submission may read.
    pub secret: Vec<PathBuf>,
    /// The paths that a submission must have.
    pub required_paths: Vec<String>,
}

/// The isolation without which nothing is marked.
#[derive(Clone, Default)]
pub(crate) struct RequiredIsolation {
    pub no_gaps: bool,
    pub layers: Vec<Layer>,
}

impl RequiredIsolation {
    fn check(&self, offered: &Protection) -> Result<(), Stop> {
        let lacking = self.layers.iter().find(|layer| !offered.layers.contains(layer));
        let shortfall = match (lacking, offered.warning()) {
            (Some(layer), _) => format!("the layer `{}` is not in force here", layer.name()),
            (None, Some(warning)) if self.no_gaps => warning,
            _ => return Ok(()),
        };
        Err(Stop::Internal(format!(
            "the assignment insists on more isolation: {shortfall}; see `referee doctor`"
        )))
    }
}

/// What all the submissions of one assignment share.
pub(crate) struct Builder {
    pub setup: Setup,
    /// An isolation that can read no submission.
    pub isolation: Isolation,
    pub toolchain: Arc<dyn Toolchain>,
    pub versions: BTreeMap<String, String>,
    /// The limits of play.
    limits: Limits,
}

/// A submission that is ready to be tested, as far as it can be.
pub(crate) struct Built {
    pub work: Work,
    pub build: Box<dyn Build>,
    /// A folder of the assignment's files, if it must last as long as this does.
    pub kept: Option<Arc<Scratch>>,
}

impl Builder {
    /// Prepares the toolchain. No submission can read the `secret` paths, or the setup's.
    pub fn new(setup: &Setup, limits: Limits, secret: &[PathBuf]) -> Result<Self, Stop> {
        let needed = [setup.recipe.programs()?, setup.readable.clone()].concat();
        let isolation = Isolation::new(&needed, &[secret, &setup.secret].concat());
        setup.required_isolation.check(&isolation.layers.protection())?;
        let toolchain = setup.recipe.prepare(isolation.clone(), setup.limits)?;
        let versions = setup.recipe.versions();
        Ok(Self { setup: setup.clone(), isolation, toolchain, versions, limits })
    }

    /// Builds a submission. It fails only for a fault that is not the student's.
    ///
    /// `dialect` is this submission's own, from staff. Its programs are stopped at `until`.
    pub fn build(
        &self,
        mut submission: Submission,
        dialect: Option<&DialectSource>,
        until: Option<Instant>,
    ) -> Result<Built, Stop> {
        let Setup { recipe, is_source_name, required_paths, .. } = &self.setup;
        let (mut recipe, mut toolchain) = (Arc::clone(recipe), Arc::clone(&self.toolchain));
        if let Some(dialect) = dialect {
            let why = "a dialect is for a console game, and this assignment's `submission` is none";
            recipe = recipe.speaking(dialect).ok_or(Stop::BadInput(why.into()))?;
            recipe.programs()?;
            toolchain = recipe.prepare(self.isolation.clone(), self.setup.limits)?;
        }
        let (main_files, known) =
            (recipe.main_files(), [required_paths.clone(), recipe.project_files()].concat());
        submission.unpack_the_work(&main_files)?;
        submission.restore_names(|name| {
            is_source_name(name) || known.iter().any(|path| file_name(path) == name)
        })?;
        let (root, limits) = (submission.root_for(&known).into(), Limits { until, ..self.limits });
        let repairs = std::mem::take(&mut submission.repairs);
        let mut work = Work { submission, root, main_files, repairs, limits };
        Ok(Built { build: toolchain.build(&mut work)?, work, kept: None })
    }
}

impl Built {
    /// The first sign that staff's own solution did not build as it stands.
    pub fn first_fault(&self) -> Option<&Remark> {
        self.build.errors().first().or(self.work.repairs.doubts.first())
    }
}

impl Launcher for Built {
    fn abilities(&self) -> Abilities {
        self.build.launcher().abilities()
    }

    fn launch(&self, game: &Arc<Engine>) -> Result<Box<dyn Subject>, Stop> {
        self.build.launcher().launch(game)
    }

    fn reuse(&self, game: &Arc<Engine>) -> Result<Box<dyn Subject>, Stop> {
        self.build.launcher().reuse(game)
    }

    fn shut_down_idle(&self) {
        self.build.launcher().shut_down_idle();
    }

    fn hangs(&self) -> Option<&Hangs> {
        self.build.launcher().hangs()
    }

    fn conditions(&self) -> Conditions {
        self.build.launcher().conditions()
    }

    fn is_out_of_time(&self) -> bool {
        self.work.limits.is_out_of_time()
    }
}

//! Keeps isolated processes of one tool running from one submission to the next.
//!
//! Only for tools that read a student's files and never run them.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use crate::model::{Call, Stop, lock};
use crate::sandbox::Launch;
use crate::wire::Conversation;

/// One tool's processes. There are as many as jobs have needed at the same time.
pub(super) struct Warm {
    launch: Launch,
    /// The tool's name, such as "the Java compiler".
    name: &'static str,
    idle: Mutex<Vec<Conversation>>,
}

impl Warm {
    pub fn new(launch: Launch, name: &'static str) -> Self {
        Self { launch, name, idle: Mutex::default() }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Conversation>> {
        lock(&self.idle)
    }

    /// Adds a process that is started in another way than the others. Gives its folder.
    pub fn start_as(&self, launch: &Launch) -> Result<Option<PathBuf>, Stop> {
        let process = self.greet(launch)?;
        let folder = process.folder();
        self.idle().push(process);
        Ok(folder)
    }

    fn greet(&self, launch: &Launch) -> Result<Conversation, Stop> {
        Conversation::greet(launch, &Call::new("@hello", []), self.name)
    }

    /// Does a job in an idle process, or in a new one. A process in which it failed is not used again.
    pub fn serve<T>(&self, job: impl Fn(&mut Conversation) -> Result<T, Stop>) -> Result<T, Stop> {
        let serve_in = |mut process: Conversation| {
            let done = job(&mut process)?;
            self.idle().push(process);
            Ok(done)
        };
        let used = self.idle().pop();
        match used.map(serve_in) {
            // What stops a used process may be the doing of earlier jobs.
            None | Some(Err(Stop::Fault(..))) => serve_in(self.greet(&self.launch)?),
            Some(result) => result,
        }
    }

    /// Frees the memory of the processes that are not at work.
    pub fn shut_down_idle(&self) {
        self.idle().clear();
    }
}

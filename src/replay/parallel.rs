//! Shares independent pieces of work among threads, and gives the results in order.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::model::Stop;
use crate::sandbox::interrupt;

pub(crate) fn default_jobs() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Works on each piece, in up to `jobs` threads. After a failure or Ctrl-C, no piece is begun.
pub(crate) fn in_parallel<'p, P: Sync, R: Send>(
    pieces: &'p [P],
    jobs: NonZeroUsize,
    work_on: impl Fn(&'p P) -> Result<R, Stop> + Sync,
) -> Result<Vec<R>, Stop> {
    let next = AtomicUsize::new(0);
    let work = || {
        let mut done = Vec::new();
        loop {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let Some(piece) = pieces.get(at) else { return Ok::<_, Stop>(done) };
            if interrupt::received().is_some() {
                return Err(Stop::Interrupted);
            }
            let result = work_on(piece);
            if result.is_err() {
                next.store(pieces.len(), Ordering::Relaxed);
            }
            done.push((at, result?));
        }
    };
    let mut all = thread::scope(|scope| {
        // This thread works too, so the work goes on even if no other can be started.
        let others = 1..jobs.get().min(pieces.len());
        let others: Vec<_> =
            others.flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
        let mut all = work()?;
        for other in others {
            all.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(all)
    })?;
    all.sort_by_key(|(at, _)| *at);
    Ok(all.into_iter().map(|(_, result)| result).collect())
}

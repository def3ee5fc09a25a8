//! Work on every core, with the results in order. A pool that collects would hold them all, and
//! would show nothing of a pipe until it closed.

use std::num::NonZero;
use std::sync::Mutex;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use anyhow::Result;

/// For each core, the jobs that may be begun before the oldest is taken.
const AHEAD: usize = 4;

/// `take` runs on the caller's thread, and its first error ends the work.
pub fn in_order<Job: Send, Done: Send, Jobs: Iterator<Item = Job>>(
    jobs: impl FnOnce() -> Jobs + Send,
    work: impl Fn(Job) -> Done + Sync,
    mut take: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let (offer, offered) = mpsc::channel::<(Job, SyncSender<Done>)>();
    let offered = Mutex::new(offered);
    let next = || offered.lock().ok()?.recv().ok();
    thread::scope(|scope| {
        let (promise, promised) = mpsc::sync_channel(AHEAD * cores);
        let (next, work) = (&next, &work);
        scope.spawn(move || {
            for (count, job) in jobs().enumerate() {
                let (answer, answered) = mpsc::sync_channel(1);
                if promise.send(answered).is_err() || offer.send((job, answer)).is_err() {
                    return;
                }
                if count < cores {
                    scope.spawn(move || {
                        while let Some((job, answer)) = next() {
                            answer.send(work(job)).ok();
                        }
                    });
                }
            }
        });
        promised.into_iter().try_for_each(|answered| take(answered.recv()?))
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::SeqCst;

    use anyhow::ensure;

    use super::*;

    #[test]
    fn it_keeps_the_order_reads_little_ahead_and_stops_at_an_error() {
        let (read, mut taken) = (AtomicUsize::new(0), 0);
        let most_ahead = AHEAD * thread::available_parallelism().unwrap().get() + 2;
        let endless = || (0..).inspect(|_| _ = read.fetch_add(1, SeqCst));
        let unevenly =
            |job: usize| (0..job * 7919 % 50).fold(job, |it, _| (thread::yield_now(), it).1);
        let result = in_order(endless, unevenly, |done| {
            assert!(done == taken && read.load(SeqCst) <= taken + most_ahead);
            taken += 1;
            ensure!(taken < 40, "enough");
            Ok(())
        });
        assert_eq!(result.unwrap_err().to_string(), "enough");
    }
}

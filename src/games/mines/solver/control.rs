//! Stopping long work: from another thread, or after a fixed amount of it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

/// Lets one thread watch and cancel the work of another. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    progress: AtomicU32,
}

impl Control {
    /// A control that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the work end soon, with an error.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// From 0 to 1. For the generator it is the share of its allowance that it has used, so a
    /// board may come at any point.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.0.progress.load(Relaxed))
    }

    pub(super) fn report(&self, done: u64, of: u64) {
        let fraction = (done as f32 / of.max(1) as f32).min(1.0);
        self.0.progress.store(fraction.to_bits(), Relaxed);
    }

    pub(super) fn check(&self) -> Result<(), Stop> {
        if self.0.cancelled.load(Relaxed) {
            return Err(Stop::Cancelled);
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Exhausted,
    Cancelled,
}

/// An allowance of work, in units of a few nanoseconds. No clock is read, so that the same
/// question always gets the same answer.
pub(super) struct Budget<'a> {
    control: &'a Control,
    limit: u64,
    spent: u64,
}

impl<'a> Budget<'a> {
    pub fn new(control: &'a Control, limit: u64) -> Self {
        Self {
            control,
            limit,
            spent: 0,
        }
    }

    pub fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.control.check()?;
        self.spent += work as u64;
        if self.spent > self.limit {
            return Err(Stop::Exhausted);
        }
        Ok(())
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Lets `work` use up to `limit` of this budget. `None` means that it was not enough.
    pub fn attempt<T>(
        &mut self,
        limit: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let mut share = Self::new(self.control, limit);
        let result = work(&mut share);
        self.spend(share.spent.min(limit) as usize)?;
        Ok(result.ok())
    }
}

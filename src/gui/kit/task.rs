//! Waiting, and work off the GTK thread, that can be called off.

use std::cell::Cell;
use std::time::Duration;

/// At most one pending task. Starting another, or dropping this, cancels it, so the answer
/// to an earlier game never arrives.
#[derive(Default)]
pub struct Timer(Cell<Option<glib::JoinHandle<()>>>);

impl Timer {
    pub fn start(&self, wait: Duration, then: impl FnOnce() + 'static) {
        // Below input, so that a release which is already queued beats a long press.
        let timeout = glib::timeout_future_with_priority(glib::Priority::HIGH_IDLE, wait);
        self.run(async move {
            timeout.await;
            then();
        });
    }

    pub fn run(&self, task: impl Future<Output = ()> + 'static) {
        self.stop();
        self.0.set(Some(glib::spawn_future_local(task)));
    }

    pub fn stop(&self) {
        self.0.take().inspect(glib::JoinHandle::abort);
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Runs `work` on another thread.
pub async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = async_channel::bounded(1);
    // A thread of its own ends with its work; a pool's would wake up later to retire.
    std::thread::spawn(move || sender.send_blocking(work()));
    receiver.recv().await.expect("the worker answers")
}

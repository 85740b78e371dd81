//! Cancellable futures on the GTK thread, and work on other threads.

use std::cell::Cell;
use std::fmt;
use std::time::Duration;

use glib::clone::{Downgrade, Upgrade};
use gtk::prelude::{IsA, WidgetExtManual};

use crate::i18n::tr;

/// A slot for one running future. Starting another, or dropping the slot, cancels it, so a
/// result for an earlier game never arrives. It holds its owner weakly.
#[derive(Default)]
pub struct Task(Cell<Option<glib::JoinHandle<()>>>);

impl Task {
    pub fn run<O: Downgrade<Weak: Upgrade<Strong = O> + 'static>, T>(
        &self,
        owner: &O,
        answer: impl IntoFuture<Output = T> + 'static,
        then: impl FnOnce(&O, T) + 'static,
    ) {
        self.cancel();
        let owner = owner.downgrade();
        self.0.set(Some(glib::spawn_future_local(async move {
            let answer = answer.await;
            if let Some(owner) = owner.upgrade() {
                then(&owner, answer);
            }
        })));
    }

    pub fn after<O: Downgrade<Weak: Upgrade<Strong = O> + 'static>>(
        &self,
        owner: &O,
        wait: Duration,
        then: impl FnOnce(&O) + 'static,
    ) {
        // Below input, so that a release which is already queued beats a long press.
        let timeout = glib::timeout_future_with_priority(glib::Priority::HIGH_IDLE, wait);
        self.run(owner, timeout, |owner, ()| then(owner));
    }

    pub fn cancel(&self) {
        if let Some(running) = self.0.take() {
            running.abort();
        }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// Ready after `wait`, once there is nothing left to draw.
pub fn idle(wait: Duration) -> impl Future<Output = ()> {
    glib::timeout_future_with_priority(glib::Priority::DEFAULT_IDLE, wait)
}

/// Ready once a widget's next frame has been drawn.
pub fn drawn<W: IsA<gtk::Widget>>(widget: &W) -> impl Future<Output = ()> + use<W> {
    let (begun, frame) = async_channel::bounded(1);
    widget.add_tick_callback(move |_, _| {
        let _ = begun.try_send(());
        glib::ControlFlow::Break
    });
    async move {
        let _ = frame.recv().await;
        idle(Duration::ZERO).await;
    }
}

/// How work on another thread is told to stop. `()` is for work too short to need it.
pub trait Cancel: Clone + Send + 'static {
    fn cancel(&self);
}

impl Cancel for () {
    fn cancel(&self) {}
}

impl Cancel for gtk::gio::Cancellable {
    fn cancel(&self) {
        gtk::prelude::CancellableExt::cancel(self);
    }
}

/// The work panicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crashed;

impl fmt::Display for Crashed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&tr!(
            "This failed through a fault in Facedown. You can play on."
        ))
    }
}

/// Runs `work` on another thread. Dropping the future cancels `stop`.
pub async fn off_thread<C: Cancel, T: Send + 'static>(
    stop: C,
    work: impl FnOnce(&C) -> T + Send + 'static,
) -> Result<T, Crashed> {
    struct CancelOnDrop<C: Cancel>(C);

    impl<C: Cancel> Drop for CancelOnDrop<C> {
        fn drop(&mut self) {
            self.0.cancel();
        }
    }

    let _guard = CancelOnDrop(stop.clone());
    let (sender, receiver) = async_channel::bounded(1);
    // Not a pool: an idle pool thread would wake the process later, to exit.
    std::thread::spawn(move || sender.send_blocking(work(&stop)).is_ok());
    receiver.recv().await.map_err(|_| Crashed)
}

/// Like [`off_thread`], with any error or panic turned into a message.
pub async fn attempt<C: Cancel, T: Send + 'static, E: fmt::Display + Send + 'static>(
    stop: C,
    work: impl FnOnce(&C) -> Result<T, E> + Send + 'static,
) -> Result<T, String> {
    match off_thread(stop, work).await {
        Ok(done) => done.map_err(|cause| cause.to_string()),
        Err(crash) => Err(crash.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;
    use std::sync::mpsc;

    use gtk::gio::Cancellable;
    use gtk::prelude::CancellableExt;

    use super::*;

    #[test]
    fn a_worker_that_panics_is_an_answer() {
        let answer = off_thread((), |()| -> u8 { panic!("a fault") });
        assert_eq!(glib::MainContext::new().block_on(answer), Err(Crashed));
    }

    #[test]
    fn a_task_goes_with_its_owner_and_stops_its_worker() {
        let context = glib::MainContext::new();
        let (sender, heard) = mpsc::channel();
        let work = off_thread(Cancellable::new(), move |stop| {
            sender.send("begun").unwrap();
            while !stop.is_cancelled() {
                std::thread::yield_now();
            }
            sender.send("stopped").unwrap();
        });
        context.block_on(async {
            let owner = Rc::new(Task::default());
            owner.run(&owner, work, |_, _| panic!("the answer arrived"));
            idle(Duration::ZERO).await;
            assert_eq!(heard.recv(), Ok("begun"));
            drop(owner);
            idle(Duration::ZERO).await;
        });
        assert_eq!(heard.recv_timeout(Duration::from_secs(60)), Ok("stopped"));
    }
}

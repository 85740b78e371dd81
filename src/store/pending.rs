//! An answer that the store's thread has yet to give.

use std::pin::Pin;

use async_channel::{Receiver, Sender};

/// Await it or wait for it. Dropping it does not cancel the work.
pub struct Pending<T>(Receiver<T>);

impl<T> Pending<T> {
    pub(super) fn new() -> (Sender<T>, Self) {
        let (sender, receiver) = async_channel::bounded(1);
        (sender, Self(receiver))
    }
}

impl<T: Default> Pending<T> {
    pub fn wait(self) -> T {
        self.0.recv_blocking().unwrap_or_default()
    }
}

impl<T: Default + 'static> IntoFuture for Pending<T> {
    type Output = T;
    type IntoFuture = Pin<Box<dyn Future<Output = T>>>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async move { self.0.recv().await.unwrap_or_default() })
    }
}

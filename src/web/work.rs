//! Runs long work for as long as its page is listening, and only a few pieces at once.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tokio::sync::{Semaphore, mpsc};

use super::refusal::{Refusal, Result};
use crate::engine::Settings;
use crate::game::Control;

/// Fewer than a browser's six connections, so that quick questions always get through.
pub(super) const MAX_SEARCHES: usize = 4;
/// Long enough for a search that was just abandoned to give up its place.
const PATIENCE: Duration = Duration::from_secs(1);

pub(super) struct Searches {
    places: Arc<Semaphore>,
    settings: Settings,
}

/// What one piece of work has to hand.
pub(super) struct Job {
    pub(super) settings: Settings,
    /// Stopped when the page goes away.
    pub(super) control: Control,
    lines: mpsc::UnboundedSender<String>,
}

impl Job {
    /// Sends one line of JSON. The answer is the last line, and those before it are progress.
    pub(super) fn send(&self, message: &impl Serialize) {
        if let Ok(line) = serde_json::to_string(message) {
            // It fails only if the page has gone, and then the work is being stopped.
            let _ = self.lines.send(line + "\n");
        }
    }
}

/// The body of a response, which is dropped when its connection closes.
struct Listener {
    lines: mpsc::UnboundedReceiver<String>,
    control: Control,
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.control.stop();
    }
}

impl Searches {
    pub(super) fn new(settings: Settings) -> Self {
        Self { places: Arc::new(Semaphore::new(MAX_SEARCHES)), settings }
    }

    pub(super) async fn start<A: Serialize>(
        &self,
        work: impl FnOnce(&Job) -> Result<A> + Send + 'static,
    ) -> Result<Response> {
        let waiting = tokio::time::timeout(PATIENCE, Arc::clone(&self.places).acquire_owned());
        let place = waiting.await.ok().and_then(std::result::Result::ok).ok_or_else(|| {
            let message = format!(
                "the engine is busy with {MAX_SEARCHES} searches: close another tab, and try again"
            );
            Refusal::with_status(StatusCode::SERVICE_UNAVAILABLE, message)
        })?;
        let (sender, receiver) = mpsc::unbounded_channel();
        let job =
            Job { settings: self.settings.clone(), control: Control::default(), lines: sender };
        let listener = Listener { lines: receiver, control: job.control.clone() };
        tokio::task::spawn_blocking(move || {
            match work(&job) {
                Ok(answer) => job.send(&answer),
                Err(refusal) => job.send(&refusal),
            }
            drop(place);
        });
        let lines = futures_util::stream::unfold(listener, async |mut listener| {
            Some((Ok::<_, Infallible>(listener.lines.recv().await?), listener))
        });
        let kind = [(header::CONTENT_TYPE, "application/x-ndjson")];
        Ok((kind, Body::from_stream(lines)).into_response())
    }
}

/// Answers a question that takes no search, off the thread that serves the connections.
pub(super) async fn quickly(
    work: impl FnOnce() -> Result<String> + Send + 'static,
) -> Result<Response> {
    let failed = |_| Refusal::with_status(StatusCode::INTERNAL_SERVER_ERROR, "the server failed");
    let json = tokio::task::spawn_blocking(work).await.map_err(failed)??;
    Ok(([(header::CONTENT_TYPE, "application/json")], json).into_response())
}

//! Carries the page's requests over HTTP. A search runs for as long as its page is listening.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use saltus::page::{Page, Refusal, asset};
use saltus::runtime::Control;
use tokio::sync::{Semaphore, mpsc};
use tokio::task::spawn_blocking;

/// Fewer than a browser's six connections, so that quick questions always get through.
pub const MAX_SEARCHES: usize = 4;
/// Long enough for a search that was just abandoned to give up its place.
const PATIENCE: Duration = Duration::from_secs(1);

static PLACES: Semaphore = Semaphore::const_new(MAX_SEARCHES);

type Reply = Result<Response, Refused>;

pub struct Refused(pub StatusCode, pub Refusal);

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        (self.0, json(self.1.to_json())).into_response()
    }
}

pub fn router(page: Page) -> Router {
    let (page, mut router) = (Arc::new(page), Router::new());
    for route in Page::QUICK.into_iter().chain(Page::SLOW) {
        let page = Arc::clone(&page);
        let handler = post(async move |body| match Page::SLOW.contains(&route) {
            true => search(page, route, read(body).await?).await,
            false => answer(page, route, read(body).await?).await,
        });
        router = router.route(&format!("/page/{route}"), handler);
    }
    router.fallback(get(file))
}

async fn file(uri: Uri) -> Reply {
    let missing = || Refused(StatusCode::NOT_FOUND, Refusal::new("the board has no such file"));
    let (kind, contents) = asset(uri.path()).ok_or_else(missing)?;
    Ok(([(header::CONTENT_TYPE, kind)], contents).into_response())
}

async fn read(body: Body) -> Result<Bytes, Refused> {
    let bytes = axum::body::to_bytes(body, Page::MAX_MEGABYTES << 20).await;
    bytes.map_err(|_| Refused(StatusCode::PAYLOAD_TOO_LARGE, Page::too_large()))
}

async fn answer(page: Arc<Page>, route: &'static str, body: Bytes) -> Reply {
    match spawn_blocking(move || page.answer(route, &body, &Control::default(), |_| ())).await {
        Ok(Ok(answer)) => Ok(json(answer)),
        Ok(Err(refusal)) => Err(Refused(StatusCode::BAD_REQUEST, refusal)),
        Err(_) => {
            Err(Refused(StatusCode::INTERNAL_SERVER_ERROR, Refusal::new("the server failed")))
        }
    }
}

/// Sends lines of JSON. The answer is the last, and those before it are progress.
async fn search(page: Arc<Page>, route: &'static str, body: Bytes) -> Reply {
    let Ok(Ok(place)) = tokio::time::timeout(PATIENCE, PLACES.acquire()).await else {
        let message = format!(
            "the engine is busy with {MAX_SEARCHES} searches: close another tab, and try again"
        );
        return Err(Refused(StatusCode::SERVICE_UNAVAILABLE, Refusal::new(message)));
    };
    let (sender, mut receiver) = mpsc::unbounded_channel();
    spawn_blocking(move || {
        // The receiver is in the response's body, which is dropped when its connection closes.
        let watched = sender.clone();
        let control = Control::default().until(move || watched.is_closed());
        let send = |line: String| drop(sender.send(Ok::<_, Infallible>(line + "\n")));
        send(page.answer(route, &body, &control, send).unwrap_or_else(|refusal| refusal.to_json()));
        drop(place);
    });
    let lines = futures_util::stream::poll_fn(move |context| receiver.poll_recv(context));
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response())
}

fn json(text: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], text).into_response()
}

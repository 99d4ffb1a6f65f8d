//! Which function answers which request.

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::http::StatusCode;
use axum::routing::{MethodRouter, get, post};
use axum::{Router, middleware};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::refusal::{Refusal, Result};
use super::work::{Job, Searches, quickly};
use super::{analysis, assets, editor, entry, files, game, guard, pegs, puzzle, sat};
use crate::engine::Settings;

const MAX_REQUEST_MB: usize = 2;

/// From a request's body to its answer, in JSON.
type Answer = fn(&[u8]) -> Result<String>;

/// The routes under `/page/` that take no search.
pub(crate) const QUICK: [(&str, Answer); 6] = [
    ("position", |body| in_json(body, game::describe)),
    ("ballot", |body| in_json(body, game::ballot)),
    ("entry", |body| in_json(body, entry::continuations)),
    ("compose", |body| in_json(body, editor::compose)),
    ("save", |body| in_json(body, files::save)),
    ("open", |body| Ok(serde_json::to_string(&files::open(body.into())?)?)),
];

pub(super) fn router(settings: Settings) -> Router {
    let searches = &Arc::new(Searches::new(settings));
    let solved = Arc::new(pegs::LastSolved::default());
    let add =
        |router: Router, (name, answer)| router.route(&format!("/page/{name}"), quick(answer));
    QUICK
        .into_iter()
        .fold(Router::new(), add)
        .route("/page/move", slow(searches, analysis::choose_move))
        .route("/page/analyse", slow(searches, analysis::analyse))
        .route("/page/puzzle", slow(searches, puzzle::compose))
        .route("/page/puzzle/hint", slow(searches, puzzle::hint))
        .route("/page/puzzle/defend", slow(searches, puzzle::defend))
        .route("/page/pegs", slow(searches, move |question, job| solved.describe(question, job)))
        .route("/page/sat", slow(searches, sat::reduce))
        .fallback(get(assets::serve))
        .layer(middleware::from_fn(guard::guard))
}

fn in_json<Q: DeserializeOwned, A: Serialize>(
    body: &[u8],
    answer: fn(Q) -> Result<A>,
) -> Result<String> {
    let question = serde_json::from_slice(body).map_err(|error| match error.to_string() {
        // The parser stops at 128 levels. Only variations nest, and each takes four.
        cause if cause.starts_with("recursion limit") => {
            Refusal::new("the board saves variations that are nested up to 30 deep")
        }
        cause => Refusal::new(cause),
    })?;
    Ok(serde_json::to_string(&answer(question)?)?)
}

fn quick(answer: Answer) -> MethodRouter {
    post(async move |body| {
        let body = read(body).await?;
        quickly(move || answer(&body)).await
    })
}

fn slow<Q, A>(
    searches: &Arc<Searches>,
    answer: impl FnOnce(Q, &Job) -> Result<A> + Clone + Send + Sync + 'static,
) -> MethodRouter
where
    Q: DeserializeOwned + Send + 'static,
    A: Serialize + 'static,
{
    let searches = Arc::clone(searches);
    post(move |body| async move {
        let question = serde_json::from_slice(&read(body).await?)?;
        searches.start(move |job| answer(question, job)).await
    })
}

async fn read(body: Body) -> Result<Bytes> {
    axum::body::to_bytes(body, MAX_REQUEST_MB << 20).await.map_err(|_| {
        let message = format!("that is too large: the board takes up to {MAX_REQUEST_MB} MB");
        Refusal::with_status(StatusCode::PAYLOAD_TOO_LARGE, message)
    })
}

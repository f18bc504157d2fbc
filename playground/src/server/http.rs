//! The two routes: the page's files, and `POST /api`, which answers with one JSON value a line.

use std::convert::Infallible;
use std::sync::mpsc::Sender;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use serde_json::json;

use super::assets;
use super::call::{self, Call};
use crate::reply::{Answer, Refusal};

const MAX_BODY_BYTES: usize = 4 << 20;
const JSON_LINES: [(HeaderName, &str); 1] = [(header::CONTENT_TYPE, "application/x-ndjson")];
const EVERY_RESPONSE: [(HeaderName, &str); 3] = [
    (header::CONTENT_SECURITY_POLICY, "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub fn router(calls: Sender<Call>) -> Router {
    Router::new().fallback(respond).with_state(calls)
}

async fn respond(State(calls): State<Sender<Call>>, request: Request) -> impl IntoResponse {
    let response = match (request.method(), request.uri().path()) {
        _ if !is_own(request.headers()) => {
            refusal(StatusCode::FORBIDDEN, "only the playground's own page, at 127.0.0.1 or localhost, is answered")
        }
        (&Method::POST, "/api") => answer(&calls, request).await,
        (&Method::GET | &Method::HEAD, path) => match assets::find(path) {
            Some((media_type, content)) => ([(header::CONTENT_TYPE, media_type)], content).into_response(),
            None => refusal(StatusCode::NOT_FOUND, "there is no such page"),
        },
        _ => refusal(StatusCode::METHOD_NOT_ALLOWED, "there are two routes: GET / and POST /api"),
    };
    (EVERY_RESPONSE, response)
}

/// The Host stops a site whose name resolves to this machine, and the Origin any other page in the browser.
/// The port may differ from ours, as it does through an SSH tunnel.
fn is_own(headers: &HeaderMap) -> bool {
    let Some(Ok(host)) = headers.get(header::HOST).map(HeaderValue::to_str) else { return false };
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|own| name.eq_ignore_ascii_case(own))
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
}

async fn answer(calls: &Sender<Call>, request: Request) -> Response {
    let media_type = request.headers().get(header::CONTENT_TYPE);
    if !media_type.is_some_and(|media_type| media_type.as_bytes().starts_with(b"application/json")) {
        return refusal(StatusCode::UNSUPPORTED_MEDIA_TYPE, "a request must be application/json");
    }
    let Ok(body) = to_bytes(request.into_body(), MAX_BODY_BYTES).await else {
        return refusal(StatusCode::PAYLOAD_TOO_LARGE, format!("a request holds at most {} MiB", MAX_BODY_BYTES >> 20));
    };
    let (call, mut caller) = match serde_json::from_slice(&body) {
        Ok(ask) => call::open(ask),
        Err(cause) => return refusal(StatusCode::BAD_REQUEST, format!("the request is not understood: {cause}")),
    };
    _ = calls.send(call);
    let Some(first) = caller.answers.recv().await else {
        return refusal(StatusCode::INTERNAL_SERVER_ERROR, "the server failed; its terminal may say why");
    };
    let status = if first.is_ok() { StatusCode::OK } else { StatusCode::BAD_REQUEST };
    let rest = stream::unfold(caller, async |mut caller| Some((caller.answers.recv().await?, caller)));
    let lines = stream::iter([first]).chain(rest).map(|answer| Ok::<_, Infallible>(line(answer)));
    (status, JSON_LINES, Body::from_stream(lines)).into_response()
}

fn line(answer: Answer) -> String {
    format!("{}\n", answer.unwrap_or_else(|refusal| json!(refusal)))
}

fn refusal(status: StatusCode, cause: impl ToString) -> Response {
    (status, JSON_LINES, line(Err(Refusal::new(cause)))).into_response()
}

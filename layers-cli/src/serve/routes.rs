//! Turns a request into a response. No request names a file.

use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body as _, Bytes, Incoming};
use hyper::header::{CONTENT_TYPE, HeaderValue, LOCATION};
use hyper::{Method, Request, Response, StatusCode};
use layers_tools::grid::page;

use super::gate::Gate;
use super::shared_file::SharedFile;

type Body = Full<Bytes>;

const MAX_BODY: usize = 64 * 1024;
const BODY_PATIENCE: Duration = Duration::from_secs(10);
const HEADERS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("content-security-policy", "frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

pub async fn answer(request: Request<Incoming>, gate: Arc<Gate>, file: Arc<SharedFile>) -> Response<Body> {
    let mut response = route(request, &gate, file).await;
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn route(request: Request<Incoming>, gate: &Gate, file: Arc<SharedFile>) -> Response<Body> {
    let Some(path) = gate.admit(&request) else {
        return plain(StatusCode::FORBIDDEN, "Open the whole address that `layers edit` printed.");
    };
    match (request.method(), path) {
        (&Method::GET, "") => {
            let mut moved = plain(StatusCode::TEMPORARY_REDIRECT, "");
            let whole = HeaderValue::from_str(&format!("{}/", request.uri().path()));
            moved.headers_mut().extend(whole.map(|whole| (LOCATION, whole)));
            moved
        }
        (&Method::GET, "/") => {
            typed(StatusCode::OK, "text/html; charset=utf-8", page::editor_html(&file.name()))
        }
        (&Method::GET, "/state") => {
            let tag = request.uri().query().unwrap_or_default().to_owned();
            json_of(move || file.state_unless(&tag)).await
        }
        (&Method::POST, "/change") => change(request.into_body(), file).await,
        _ => plain(StatusCode::NOT_FOUND, "There is nothing here."),
    }
}

async fn change(body: Incoming, file: Arc<SharedFile>) -> Response<Body> {
    let too_long = plain(StatusCode::PAYLOAD_TOO_LARGE, "The request is too long. The limit is 64 KiB.");
    if body.size_hint().lower() > MAX_BODY as u64 {
        return too_long;
    }
    let bytes = match tokio::time::timeout(BODY_PATIENCE, Limited::new(body, MAX_BODY).collect()).await {
        Ok(Ok(body)) => body.to_bytes(),
        Ok(Err(cause)) if cause.is::<http_body_util::LengthLimitError>() => return too_long,
        _ => return plain(StatusCode::BAD_REQUEST, "The request was cut off."),
    };
    match serde_json::from_slice(&bytes) {
        Ok(request) => json_of(move || Some(file.change(&request))).await,
        Err(cause) => plain(StatusCode::BAD_REQUEST, &format!("The request was not understood: {cause}")),
    }
}

/// `work` may wait for the disk or for a packing, so it runs on its own thread.
async fn json_of(work: impl FnOnce() -> Option<String> + Send + 'static) -> Response<Body> {
    match tokio::task::spawn_blocking(work).await {
        Ok(Some(json)) => typed(StatusCode::OK, "application/json", json),
        Ok(None) => plain(StatusCode::NO_CONTENT, ""),
        Err(_) => {
            plain(StatusCode::INTERNAL_SERVER_ERROR, "This is a bug in `layers`. The file was not changed.")
        }
    }
}

fn plain(status: StatusCode, text: &str) -> Response<Body> {
    typed(status, "text/plain; charset=utf-8", text.to_owned())
}

fn typed(status: StatusCode, kind: &'static str, body: String) -> Response<Body> {
    let mut response = Response::new(Body::from(body));
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}

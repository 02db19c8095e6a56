//! Turns a request into a response. No request names a file.

use std::io::Read;

use layers_tools::grid::page;
use oxhttp::model::header::{CONNECTION, CONTENT_TYPE, LOCATION};
use oxhttp::model::{Body, HeaderValue, Method, Request, Response, StatusCode};

use super::gate::Gate;
use super::shared_file::SharedFile;

const MAX_BODY: u64 = 64 * 1024;
const HEADERS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("content-security-policy", "frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

pub fn answer(request: &mut Request<Body>, gate: &Gate, file: &SharedFile) -> Response<Body> {
    // oxhttp would read whatever is left of a body, however long. So the connection is closed instead.
    let body = std::mem::replace(request.body_mut(), Body::empty());
    let mut response = route(request, body, gate, file);
    if !response.status().is_success() {
        request.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    }
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn route(request: &Request<Body>, body: Body, gate: &Gate, file: &SharedFile) -> Response<Body> {
    let Some(path) = gate.admit(request) else {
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
        (&Method::GET, "/state") => match file.state_unless(request.uri().query().unwrap_or_default()) {
            Some(state) => typed(StatusCode::OK, "application/json", state),
            None => plain(StatusCode::NO_CONTENT, ""),
        },
        (&Method::POST, "/change") => change(body, file),
        _ => plain(StatusCode::NOT_FOUND, "There is nothing here."),
    }
}

fn change(body: Body, file: &SharedFile) -> Response<Body> {
    let (mut bytes, is_said_to_fit) = (Vec::new(), body.len().is_none_or(|length| length <= MAX_BODY));
    if is_said_to_fit && body.take(MAX_BODY + 1).read_to_end(&mut bytes).is_err() {
        return plain(StatusCode::BAD_REQUEST, "The request was cut off.");
    }
    if !is_said_to_fit || bytes.len() as u64 > MAX_BODY {
        return plain(StatusCode::PAYLOAD_TOO_LARGE, "That is too long. The limit is 64 KiB.");
    }
    match serde_json::from_slice(&bytes) {
        Ok(request) => typed(StatusCode::OK, "application/json", file.change(&request)),
        Err(cause) => plain(StatusCode::BAD_REQUEST, &format!("The request was not understood: {cause}")),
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

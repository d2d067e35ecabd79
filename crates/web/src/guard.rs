//! Keeps other sites out. Any page in the user's browser can send requests to the loopback address.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const RESPONSE_HEADERS: [(HeaderName, &str); 3] = [
    (header::CONTENT_SECURITY_POLICY, "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // The page and the routes change together, so a page must not outlive its release.
    (header::CACHE_CONTROL, "no-store"),
];

pub(crate) async fn own_page_only(request: Request, next: Next) -> Response {
    let mut response = match objection(request.headers()) {
        Some(objection) => (StatusCode::FORBIDDEN, objection).into_response(),
        None => next.run(request).await,
    };
    response.headers_mut().extend(RESPONSE_HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn objection(headers: &HeaderMap) -> Option<&'static str> {
    // A foreign name that resolves to the loopback address would make its site this server's own origin.
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()).filter(|host| is_loopback(host))
    else {
        return Some("The Host header must be localhost or 127.0.0.1.");
    };
    let own = format!("http://{host}");
    let foreign =
        headers.get_all(header::ORIGIN).iter().any(|origin| !origin.as_bytes().eq_ignore_ascii_case(own.as_bytes()));
    foreign.then_some("The Origin header names another site.")
}

/// Any port will do, so that the board works through a forwarded one.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["localhost", "127.0.0.1", "[::1]"].iter().any(|own| own.eq_ignore_ascii_case(name))
}

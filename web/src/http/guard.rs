//! Keeps other sites' pages from using the server through a visitor's browser.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::uri::Authority;
use axum::http::{HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::Response;
use ludii_table::protocol::{Code, Result};

use super::{Rejection, Shared};

/// Some browsers do not count WebSockets as `'self'`.
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; \
    media-src 'self' data: blob:; font-src 'self' data:; connect-src 'self' ws: wss:; object-src 'none'; \
    base-uri 'self'; form-action 'self'; frame-ancestors 'self'";
const FETCH_SITE: HeaderName = HeaderName::from_static("sec-fetch-site");

pub(super) async fn check(State(app): Shared, request: Request, next: Next) -> Result<Response, Rejection> {
    admit(&request, app.lan)?;
    let mut response = next.run(request).await;
    for (name, value) in [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "same-origin"),
        (CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    Ok(response)
}

fn admit(request: &Request, is_on_lan: bool) -> Result<()> {
    let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let host = header(HOST).unwrap_or_default();
    Code::Forbidden.unless(is_own_name(host, is_on_lan), "Open this server by the address that it printed.")?;
    let is_own_origin =
        |origin: &str| origin.split_once("://").is_some_and(|(_, site)| site.eq_ignore_ascii_case(host));
    let is_embedded = request.uri().path().starts_with("/api/") && header(FETCH_SITE) == Some("cross-site");
    let is_own_page = header(ORIGIN).is_none_or(is_own_origin) && !is_embedded;
    Code::Forbidden.unless(is_own_page, "Only this server's own pages may use it.")
}

/// Whether a `Host` is one that no stranger can point at this machine, as anybody could a name in the public DNS.
fn is_own_name(host: &str, is_on_lan: bool) -> bool {
    let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else { return false };
    let name = authority.host().to_ascii_lowercase();
    match name.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => is_on_lan || address.is_loopback(),
        Err(_) => name == "localhost" || (is_on_lan && (!name.contains('.') || name.ends_with(".local"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn public_names_are_never_the_servers_own() {
        for (host, alone, on_lan) in [
            ("localhost:8080", true, true),
            ("127.0.0.1:8080", true, true),
            ("[::1]:8080", true, true),
            ("192.168.1.7:8080", false, true),
            ("kitchen.local:8080", false, true),
            ("kitchen", false, true),
            ("games.example:8080", false, false),
            ("127.0.0.1.example", false, false),
            ("games.example@localhost", false, false),
            ("", false, false),
        ] {
            assert_eq!([is_own_name(host, false), is_own_name(host, true)], [alone, on_lan], "{host}");
        }
    }
}

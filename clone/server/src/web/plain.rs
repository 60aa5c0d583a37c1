//! What another machine is told when it asks in the clear, of a port that speaks TLS.

use axum::http::request::Parts;
use axum::http::{Method, StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use soccar_psynet::records::Nothing;
use soccar_psynet::{ErrorType, envelope};

const ADVICE: &str =
    "This backend speaks TLS. Update the game, or in another client use its https:// address.";

/// `None` for `/health`, which has no secret and is asked by simple probes.
pub(super) fn answer(request: &Parts) -> Option<Response> {
    let target = request.uri.path_and_query().map_or("/", |target| target.as_str());
    let is_read = [Method::GET, Method::HEAD].contains(&request.method);
    Some(match (request.uri.path(), super::authority(&request.headers)) {
        ("/health", _) => return None,
        ("/" | "/index.html", _) if is_read => {
            ([(header::CACHE_CONTROL, "no-cache")], Html(include_str!("moved.html")))
                .into_response()
        }
        (_, Some(authority)) if is_read => {
            Redirect::temporary(&format!("https://{authority}{target}")).into_response()
        }
        (path, _) if path.starts_with("/rpc/") => {
            let failure = ErrorType::VersionMismatch.because(ADVICE);
            (super::OPEN_TO_PAGES, envelope(Err::<&Nothing, _>(&failure))).into_response()
        }
        _ => (StatusCode::UPGRADE_REQUIRED, ADVICE).into_response(),
    })
}

//! The stats site's door: an address goes in, and a page or a recording comes out. It is public, and changes nothing.

mod boards;
mod brackets;
mod clubs;
mod graph;
mod matches;
mod parts;
mod profile;
mod search;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Query, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use maud::{Markup, html};
use serde::Deserialize;
use soccar_psynet::limits::{DOWNLOADS, PAGES};
use soccar_psynet::{ErrorType, Failure, PlayerId};

use crate::error::{found, refuse};
use crate::markup::POLICY;
use crate::{Backend, Result, Visitor};

/// The kind of any refusal that is shown as 404.
const MISSING: ErrorType = ErrorType::ServiceNotFound;

struct Page {
    title: String,
    content: Markup,
}

/// A page's query.
#[derive(Deserialize)]
struct Asked {
    #[serde(default)]
    q: String,
    /// From 1.
    page: Option<std::num::NonZeroU16>,
}

impl Asked {
    fn page(&self) -> i64 {
        self.page.map_or(1, |page| page.get().into())
    }

    /// A limit and an offset. One row more than a page shows whether there is another.
    fn window(&self) -> (i64, i64) {
        (parts::ROWS as i64 + 1, (self.page() - 1) * parts::ROWS as i64)
    }
}

pub(crate) fn routes() -> Router<Arc<Backend>> {
    let style = [(header::CONTENT_TYPE, "text/css"), (header::CACHE_CONTROL, "max-age=300")];
    Router::new()
        .route("/stats", get(serve))
        .route("/stats/", get(serve))
        .route("/stats/style.css", get((style, include_str!("style.css"))))
        .route("/stats/{*path}", get(serve))
}

async fn serve(State(backend): State<Arc<Backend>>, visitor: Visitor, uri: Uri) -> Response {
    // Our ids need no decoding, so one that is encoded names nothing.
    let path: Vec<_> = uri.path().split('/').filter(|part| !part.is_empty()).skip(1).collect();
    let answering = async {
        backend.spend("pages", &visitor.network(), PAGES)?;
        match path[..] {
            ["replays", file] => recording(&backend, &visitor, file).await,
            _ => page(&backend, &path, &uri).await.map(|page| shown(StatusCode::OK, &path, page)),
        }
    };
    answering.await.unwrap_or_else(|error| failed(error.told()))
}

async fn page(backend: &Backend, path: &[&str], uri: &Uri) -> Result<Page> {
    let asked = found(
        Query::<Asked>::try_from_uri(uri).ok(),
        ErrorType::InvalidParameters,
        "That address has a query that cannot be read. Pages are numbered from 1.",
    )?;
    match *path {
        [] => boards::home(backend).await,
        ["search"] => search::page(backend, &asked).await,
        ["leaderboards"] => boards::page(backend, boards::FIRST_SHOWN).await,
        ["leaderboards", id] => boards::page(backend, number(id, "leaderboard")?).await,
        ["players", id] => profile::page(backend, PlayerId(number(id, "player")?), &asked).await,
        ["matches", guid] => matches::page(backend, guid).await,
        ["tournaments"] => brackets::index(backend, &asked).await,
        ["tournaments", id] => brackets::page(backend, number(id, "tournament")?).await,
        ["clubs", id] => clubs::page(backend, number(id, "club")?).await,
        _ => refuse(MISSING, "There is no such page."),
    }
}

fn number<T: std::str::FromStr>(id: &str, of: &str) -> Result<T> {
    found(id.parse().ok(), MISSING, &format!("There is no such {of}."))
}

/// A viewer on any site may fetch it.
async fn recording(backend: &Backend, visitor: &Visitor, file: &str) -> Result<Response> {
    backend.spend("downloads", &visitor.network(), DOWNLOADS)?;
    let bytes = backend.replay(file.strip_suffix(".replay").unwrap_or_default()).await?;
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream"),
        (header::CONTENT_DISPOSITION, "attachment"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (header::CACHE_CONTROL, "public, max-age=86400, immutable"),
    ];
    let bytes = found(bytes, MISSING, "There is no such recording, or it is no longer kept.")?;
    Ok((headers, bytes).into_response())
}

fn shown(status: StatusCode, path: &[&str], page: Page) -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::CACHE_CONTROL, "no-cache"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    let section = path.first().copied().unwrap_or_default();
    (status, headers, Html(parts::frame(section, page).into_string())).into_response()
}

fn failed(Failure { kind, message }: Failure) -> Response {
    let (status, title) = match kind {
        ErrorType::InvalidParameters => (StatusCode::BAD_REQUEST, "That cannot be shown"),
        ErrorType::CallLimitReached => (StatusCode::TOO_MANY_REQUESTS, "Too fast"),
        ErrorType::UnknownError => (StatusCode::INTERNAL_SERVER_ERROR, "Something went wrong"),
        _ => (StatusCode::NOT_FOUND, "Not found"),
    };
    let content =
        html! { div.hero { h1 { (title) } p role="alert" { (message) } (parts::search_form("")) } };
    shown(status, &["failed"], Page { title: title.into(), content })
}

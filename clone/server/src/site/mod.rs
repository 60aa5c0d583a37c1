//! The stats site's routes: a URL goes in, and a page or a recording comes out. The site is public and read-only.

mod brackets;
mod clubs;
mod components;
mod graph;
mod leaderboards;
mod matches;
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

use crate::error::{refuse, required};
use crate::markup::POLICY;
use crate::{Backend, RemoteClient, Result};

/// The kind of any refusal that is shown as 404.
const MISSING: ErrorType = ErrorType::ServiceNotFound;

struct Page {
    title: String,
    content: Markup,
}

/// A page's query.
#[derive(Deserialize)]
struct PageQuery {
    #[serde(default)]
    q: String,
    /// From 1.
    page: Option<std::num::NonZeroU16>,
}

impl PageQuery {
    fn page(&self) -> i64 {
        self.page.map_or(1, |page| page.get().into())
    }

    /// A limit and an offset. One row more than a page shows whether there is another.
    fn window(&self) -> (i64, i64) {
        (components::ROWS as i64 + 1, (self.page() - 1) * components::ROWS as i64)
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

async fn serve(State(backend): State<Arc<Backend>>, remote: RemoteClient, uri: Uri) -> Response {
    // Our ids need no decoding, so one that is encoded names nothing.
    let path: Vec<_> = uri.path().split('/').filter(|part| !part.is_empty()).skip(1).collect();
    let answering = async {
        backend.spend("pages", &remote.network(), PAGES)?;
        match path[..] {
            ["replays", file] => recording(&backend, &remote, file).await,
            _ => page(&backend, &path, &uri)
                .await
                .map(|page| html_response(StatusCode::OK, &path, page)),
        }
    };
    answering.await.unwrap_or_else(|error| failed(error.into_failure()))
}

async fn page(backend: &Backend, path: &[&str], uri: &Uri) -> Result<Page> {
    let query = required(
        Query::<PageQuery>::try_from_uri(uri).ok(),
        ErrorType::InvalidParameters,
        "That address has a query that cannot be read. Pages are numbered from 1.",
    )?;
    match *path {
        [] => leaderboards::home(backend).await,
        ["search"] => search::page(backend, &query).await,
        ["leaderboards"] => leaderboards::page(backend, leaderboards::FIRST_SHOWN).await,
        ["leaderboards", id] => leaderboards::page(backend, number(id, "leaderboard")?).await,
        ["players", id] => profile::page(backend, PlayerId(number(id, "player")?), &query).await,
        ["matches", guid] => matches::page(backend, guid).await,
        ["tournaments"] => brackets::index(backend, &query).await,
        ["tournaments", id] => brackets::page(backend, number(id, "tournament")?).await,
        ["clubs", id] => clubs::page(backend, number(id, "club")?).await,
        _ => refuse(MISSING, "There is no such page."),
    }
}

fn number<T: std::str::FromStr>(id: &str, of: &str) -> Result<T> {
    required(id.parse().ok(), MISSING, &format!("There is no such {of}."))
}

/// A viewer on any site may fetch it.
async fn recording(backend: &Backend, remote: &RemoteClient, file: &str) -> Result<Response> {
    backend.spend("downloads", &remote.network(), DOWNLOADS)?;
    let bytes = backend.replay(file.strip_suffix(".replay").unwrap_or_default()).await?;
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream"),
        (header::CONTENT_DISPOSITION, "attachment"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (header::CACHE_CONTROL, "public, max-age=86400, immutable"),
    ];
    let bytes = required(bytes, MISSING, "There is no such recording, or it is no longer kept.")?;
    Ok((headers, bytes).into_response())
}

fn html_response(status: StatusCode, path: &[&str], page: Page) -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::CACHE_CONTROL, "no-cache"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    let section = path.first().copied().unwrap_or_default();
    (status, headers, Html(components::frame(section, page).into_string())).into_response()
}

fn failed(Failure { kind, message }: Failure) -> Response {
    let (status, title) = match kind {
        ErrorType::InvalidParameters => (StatusCode::BAD_REQUEST, "That cannot be shown"),
        ErrorType::CallLimitReached => (StatusCode::TOO_MANY_REQUESTS, "Too fast"),
        ErrorType::UnknownError => (StatusCode::INTERNAL_SERVER_ERROR, "Something went wrong"),
        _ => (StatusCode::NOT_FOUND, "Not found"),
    };
    let content = html! { div.hero { h1 { (title) } p role="alert" { (message) } (components::search_form("")) } };
    html_response(status, &["failed"], Page { title: title.into(), content })
}

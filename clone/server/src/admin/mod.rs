//! The dashboard's routes: admin sessions, and protection of its forms against cross-site requests.

mod actions;
mod economy_actions;
mod economy_pages;
mod idempotency;
mod pages;
mod players;

use std::sync::Arc;

use actions::Outcome;
use axum::Router;
use axum::extract::{Form, FromRequestParts, Path, Query, RawForm, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
pub(crate) use idempotency::CompletedForms;
use maud::{Markup, html};
use serde::{Deserialize, Serialize};
use soccar_psynet::limits::POSTS;

use crate::accounts::tokens::{self, Kind};
use crate::markup::POLICY;
use crate::secrets::digest;
use crate::web::text;
use crate::{Backend, Error, RemoteClient, Result};

const COOKIE: &str = "soccar_admin";
const SESSION_S: i64 = 8 * 3600;
const MOST_SESSIONS: usize = 5;

/// Every field of every form, and of the search.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct FormFields {
    #[serde(rename = "proof")]
    csrf_token: String,
    name: String,
    password: String,
    reason: String,
    game: String,
    player: i64,
    hours: i64,
    season: u32,
    page: u32,
    /// Each item is `SLOT/ASSET`, or a title's text.
    item: String,
    item2: String,
    item3: String,
    item4: String,
    paint: String,
    count: usize,
    instance: String,
    credits: i64,
    tournament_credits: i64,
    colour: String,
    uses: i64,
    seed: i64,
    sale: i64,
    /// The id of an offer or a tournament.
    id: i64,
    team_size: u8,
    teams: u32,
    minutes: u32,
    /// A form that was sent while its tab was signed out: its action, and its body.
    #[serde(rename = "deed")]
    action: String,
    unsent: String,
}

pub(crate) struct Admin {
    name: String,
    session: String,
    /// The token for the forms of the page being rendered.
    csrf_token: String,
}

impl FromRequestParts<Arc<Backend>> for Admin {
    type Rejection = Response;

    async fn from_request_parts(
        parts: &mut Parts,
        backend: &Arc<Backend>,
    ) -> Result<Self, Response> {
        let mut cookies = text(&parts.headers, "cookie").unwrap_or_default().split(';');
        let session = cookies
            .find_map(|cookie| cookie.trim().strip_prefix(COOKIE)?.strip_prefix('='))
            .unwrap_or_default();
        let owner = async {
            tokens::owner(
                &mut *backend.store.pool.acquire().await?,
                Kind::Admin,
                &digest(session),
                backend.now(),
            )
            .await
        };
        match owner.await {
            Ok(Some(name)) => Ok(Self {
                name,
                session: session.into(),
                csrf_token: backend.new_csrf_token(session),
            }),
            Ok(None) => Err(html_response(StatusCode::UNAUTHORIZED, pages::sign_in("", None))),
            Err(error) => Err(html_response(
                StatusCode::SERVICE_UNAVAILABLE,
                pages::sign_in(&error.into_failure().message, None),
            )),
        }
    }
}

fn html_response(status: StatusCode, page: Markup) -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    (status, headers, Html(page.into_string())).into_response()
}

fn failed(admin: &Admin, error: Error) -> Response {
    let status = if matches!(error, Error::Refused(_)) {
        StatusCode::BAD_REQUEST
    } else {
        StatusCode::INTERNAL_SERVER_ERROR
    };
    html_response(
        status,
        pages::frame(
            admin,
            "Not done",
            html! { p.fault role="alert" { (error.into_failure().message) } p.quiet { "Nothing has changed. Go back, and the form is as you left it." } },
        ),
    )
}

/// A browser says where a post comes from. Another port of this machine is another site too.
fn is_cross_site(headers: &HeaderMap, remote: &RemoteClient) -> bool {
    match (text(headers, "sec-fetch-site"), text(headers, "origin")) {
        (Some(site), _) => !matches!(site, "same-origin" | "none"),
        (None, Some(origin)) => {
            origin.split_once("://").is_none_or(|(_, authority)| authority != remote.authority)
        }
        (None, None) => false,
    }
}

fn cross_site_refusal() -> Response {
    html_response(
        StatusCode::FORBIDDEN,
        pages::sign_in("That form did not come from this dashboard, so nothing was done.", None),
    )
}

fn with_cookie(
    session: &str,
    seconds: i64,
    remote: &RemoteClient,
    page: impl IntoResponse,
) -> Response {
    let secure = if remote.is_secure { "; Secure" } else { "" };
    let cookie = format!(
        "{COOKIE}={session}; Path=/admin; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}"
    );
    ([(header::SET_COOKIE, cookie)], page).into_response()
}

pub(crate) fn routes() -> Router<Arc<Backend>> {
    let home =
        async |backend, admin, fields| view(backend, Path("matches".into()), admin, fields).await;
    Router::new()
        .route("/admin", get(home))
        .route("/admin/", get(async || Redirect::to("/admin")))
        .route(
            "/admin/style.css",
            get(async || ([(header::CONTENT_TYPE, "text/css")], include_str!("style.css"))),
        )
        .route("/admin/sign-in", post(sign_in).get(async || Redirect::to("/admin")))
        .route("/admin/{page}", get(view).post(act))
}

async fn sign_in(
    State(backend): State<Arc<Backend>>,
    remote: RemoteClient,
    headers: HeaderMap,
    Form(fields): Form<FormFields>,
) -> Response {
    if is_cross_site(&headers, &remote) {
        return cross_site_refusal();
    }
    let name = fields.name.trim().replace('\0', "");
    let unsent = (!fields.action.is_empty()).then_some([&*fields.action, &*fields.unsent]);
    let signing_in = async {
        backend.spend("posts", &remote.network(), POSTS)?;
        let hash = rows!((String,), "SELECT password_hash FROM admins WHERE name = $1", &name)
            .fetch_optional(&backend.store.pool)
            .await?;
        let subject = format!("admin {}", hash.as_ref().map_or("", |_| &name));
        backend
            .check_password(
                &subject,
                &fields.password,
                hash.as_ref().map(|hash| hash.0.as_str()),
                &remote.network(),
            )
            .await?;
        let session = backend.secrets.token();
        let mut txn = backend.store.begin_write().await?;
        tokens::keep_newest(txn.db(), Kind::Admin, &name, MOST_SESSIONS - 1).await?;
        tokens::add(txn.db(), Kind::Admin, &name, &session, backend.now() + SESSION_S).await?;
        actions::audit(
            txn.db(),
            backend.now(),
            &name,
            &format!("signed in from {}", remote.address),
        )
        .await?;
        txn.commit().await.map(|_| session)
    };
    match (signing_in.await, unsent) {
        (Ok(session), None) => with_cookie(&session, SESSION_S, &remote, Redirect::to("/admin")),
        (Ok(session), Some(unsent)) => {
            let admin = Admin { name, csrf_token: backend.new_csrf_token(&session), session };
            let page = html_response(StatusCode::OK, backend.offer_again(&admin, unsent).await);
            with_cookie(&admin.session, SESSION_S, &remote, page)
        }
        (Err(error), _) => html_response(
            StatusCode::UNAUTHORIZED,
            pages::sign_in(&error.into_failure().message, unsent),
        ),
    }
}

async fn view(
    State(backend): State<Arc<Backend>>,
    Path(page): Path<String>,
    admin: Admin,
    Query(fields): Query<FormFields>,
) -> Response {
    match pages::page(&backend, &admin, &page, &fields).await {
        Ok(Some(page)) => html_response(StatusCode::OK, page),
        Ok(None) => {
            html_response(StatusCode::NOT_FOUND, pages::frame(&admin, "No such page", html! {}))
        }
        Err(error) => failed(&admin, error),
    }
}

async fn act(
    State(backend): State<Arc<Backend>>,
    Path(action): Path<String>,
    remote: RemoteClient,
    admin: Result<Admin, Response>,
    headers: HeaderMap,
    RawForm(body): RawForm,
) -> Response {
    if is_cross_site(&headers, &remote) {
        return cross_site_refusal();
    }
    let body = String::from_utf8_lossy(&body).into_owned();
    let admin = match admin {
        Ok(admin) => admin,
        Err(_) if action == "sign-out" => return Redirect::to("/admin").into_response(),
        Err(refusal) => {
            let message = "You were signed out, so nothing was done now. Sign in, and you can send that form again.";
            return html_response(
                refusal.status(),
                pages::sign_in(message, Some([&action, &body])),
            );
        }
    };
    let Ok(fields) = serde_urlencoded::from_str::<FormFields>(&body) else {
        let cause = "That form cannot be read. A number is whole and in plain digits, such as 500.";
        return failed(&admin, soccar_psynet::ErrorType::InvalidParameters.because(cause).into());
    };
    if !backend.is_valid_csrf_token(&admin.session, &fields.csrf_token) {
        return html_response(
            StatusCode::FORBIDDEN,
            backend.offer_again(&admin, [&action, &body]).await,
        );
    }
    // In a task of its own, so that a browser that hangs up cannot stop a change halfway.
    let doing = tokio::spawn(async move {
        match backend.perform_once(&admin, &action, &fields).await {
            Ok(Outcome::GoTo(page)) => Redirect::to(&format!("/admin/{page}")).into_response(),
            Ok(Outcome::Secret { about, secret }) => {
                html_response(StatusCode::OK, pages::secret(&admin, &about, &secret))
            }
            Ok(Outcome::SignedOut) => with_cookie("", 0, &remote, Redirect::to("/admin")),
            Err(error) => failed(&admin, error),
        }
    });
    doing.await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

//! The dashboard's doors: who is an admin, and that a form came from one of our own pages.

mod deeds;
mod pages;
mod players;
mod receipts;
mod trade;
mod trade_pages;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Form, FromRequestParts, Path, Query, RawForm, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use deeds::Done;
use maud::{Markup, html};
pub(crate) use receipts::Receipts;
use serde::{Deserialize, Serialize};
use soccar_psynet::limits::POSTS;

use crate::accounts::tokens::{self, Kind};
use crate::markup::POLICY;
use crate::secrets::digest;
use crate::web::text;
use crate::{Backend, Error, Result, Visitor};

const COOKIE: &str = "soccar_admin";
const SESSION_S: i64 = 8 * 3600;
const MOST_SESSIONS: usize = 5;

/// Every field of every form, and of the search.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Fields {
    proof: String,
    name: String,
    password: String,
    reason: String,
    game: String,
    player: i64,
    hours: i64,
    season: u32,
    page: u32,
    /// Each as `SLOT/ASSET`, or a title's words.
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
    /// An offer's or a tournament's.
    id: i64,
    team_size: u8,
    teams: u32,
    minutes: u32,
    /// A form that was sent while its tab was signed out: its deed, and its body.
    deed: String,
    unsent: String,
}

pub(crate) struct Admin {
    name: String,
    session: String,
    /// For the forms of the page that is being made.
    proof: String,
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
            Ok(Some(name)) => {
                Ok(Self { name, session: session.into(), proof: backend.new_proof(session) })
            }
            Ok(None) => Err(shown(StatusCode::UNAUTHORIZED, pages::sign_in("", None))),
            Err(error) => Err(shown(
                StatusCode::SERVICE_UNAVAILABLE,
                pages::sign_in(&error.told().message, None),
            )),
        }
    }
}

fn shown(status: StatusCode, page: Markup) -> Response {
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
    shown(
        status,
        pages::frame(
            admin,
            "Not done",
            html! { p.fault role="alert" { (error.told().message) } p.quiet { "Nothing has changed. Go back, and the form is as you left it." } },
        ),
    )
}

/// A browser says where a post comes from. Another port of this machine is another site too.
fn is_cross_site(headers: &HeaderMap, visitor: &Visitor) -> bool {
    match (text(headers, "sec-fetch-site"), text(headers, "origin")) {
        (Some(site), _) => !matches!(site, "same-origin" | "none"),
        (None, Some(origin)) => {
            origin.split_once("://").is_none_or(|(_, authority)| authority != visitor.authority)
        }
        (None, None) => false,
    }
}

fn forged() -> Response {
    shown(
        StatusCode::FORBIDDEN,
        pages::sign_in("That form did not come from this dashboard, so nothing was done.", None),
    )
}

fn with_cookie(
    session: &str,
    seconds: i64,
    visitor: &Visitor,
    page: impl IntoResponse,
) -> Response {
    let secure = if visitor.is_secure { "; Secure" } else { "" };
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
    visitor: Visitor,
    headers: HeaderMap,
    Form(fields): Form<Fields>,
) -> Response {
    if is_cross_site(&headers, &visitor) {
        return forged();
    }
    let name = fields.name.trim().replace('\0', "");
    let unsent = (!fields.deed.is_empty()).then_some([&*fields.deed, &*fields.unsent]);
    let signing_in = async {
        backend.spend("posts", &visitor.network(), POSTS)?;
        let hash = rows!((String,), "SELECT password_hash FROM admins WHERE name = $1", &name)
            .fetch_optional(&backend.store.pool)
            .await?;
        let subject = format!("admin {}", hash.as_ref().map_or("", |_| &name));
        backend
            .check_password(
                &subject,
                &fields.password,
                hash.as_ref().map(|hash| hash.0.as_str()),
                &visitor.network(),
            )
            .await?;
        let (session, mut change) = (backend.secrets.token(), backend.store.change().await?);
        tokens::keep_newest(change.db(), Kind::Admin, &name, MOST_SESSIONS - 1).await?;
        tokens::add(change.db(), Kind::Admin, &name, &session, backend.now() + SESSION_S).await?;
        deeds::audit(
            change.db(),
            backend.now(),
            &name,
            &format!("signed in from {}", visitor.address),
        )
        .await?;
        change.commit().await.map(|_| session)
    };
    match (signing_in.await, unsent) {
        (Ok(session), None) => with_cookie(&session, SESSION_S, &visitor, Redirect::to("/admin")),
        (Ok(session), Some(unsent)) => {
            let admin = Admin { name, proof: backend.new_proof(&session), session };
            let page = shown(StatusCode::OK, backend.offer_again(&admin, unsent).await);
            with_cookie(&admin.session, SESSION_S, &visitor, page)
        }
        (Err(error), _) => {
            shown(StatusCode::UNAUTHORIZED, pages::sign_in(&error.told().message, unsent))
        }
    }
}

async fn view(
    State(backend): State<Arc<Backend>>,
    Path(page): Path<String>,
    admin: Admin,
    Query(fields): Query<Fields>,
) -> Response {
    match pages::page(&backend, &admin, &page, &fields).await {
        Ok(Some(page)) => shown(StatusCode::OK, page),
        Ok(None) => shown(StatusCode::NOT_FOUND, pages::frame(&admin, "No such page", html! {})),
        Err(error) => failed(&admin, error),
    }
}

async fn act(
    State(backend): State<Arc<Backend>>,
    Path(deed): Path<String>,
    visitor: Visitor,
    admin: Result<Admin, Response>,
    headers: HeaderMap,
    RawForm(body): RawForm,
) -> Response {
    if is_cross_site(&headers, &visitor) {
        return forged();
    }
    let body = String::from_utf8_lossy(&body).into_owned();
    let admin = match admin {
        Ok(admin) => admin,
        Err(_) if deed == "sign-out" => return Redirect::to("/admin").into_response(),
        Err(refusal) => {
            let words = "You were signed out, so nothing was done now. Sign in, and you can send that form again.";
            return shown(refusal.status(), pages::sign_in(words, Some([&deed, &body])));
        }
    };
    let Ok(fields) = serde_urlencoded::from_str::<Fields>(&body) else {
        let cause = "That form cannot be read. A number is whole and in plain digits, such as 500.";
        return failed(&admin, soccar_psynet::ErrorType::InvalidParameters.because(cause).into());
    };
    if !backend.is_proof(&admin.session, &fields.proof) {
        return shown(StatusCode::FORBIDDEN, backend.offer_again(&admin, [&deed, &body]).await);
    }
    // In a task of its own, so that a browser that hangs up cannot stop a change halfway.
    let doing = tokio::spawn(async move {
        match backend.perform_once(&admin, &deed, &fields).await {
            Ok(Done::Then(page)) => Redirect::to(&format!("/admin/{page}")).into_response(),
            Ok(Done::Secret { about, secret }) => {
                shown(StatusCode::OK, pages::secret(&admin, &about, &secret))
            }
            Ok(Done::SignedOut) => with_cookie("", 0, &visitor, Redirect::to("/admin")),
            Err(error) => failed(&admin, error),
        }
    });
    doing.await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

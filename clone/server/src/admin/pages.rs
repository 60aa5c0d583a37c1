//! The dashboard's pages. They have no script, and maud escapes all that is put in them.

use maud::{Markup, html};
use soccar_psynet::limits::LONGEST_MESSAGE;
use soccar_psynet::tiers::{Rank, displayed};
use soccar_psynet::{PlayerId, Playlist};

use super::{Admin, FormFields, economy_pages, players};
use crate::accounts::Account;
use crate::markup::{self, date, minutes, table};
use crate::{Backend, Result, search};

const PAGES: [(&str, &str); 10] = [
    ("matches", "Live matches"),
    ("players", "Players"),
    ("bans", "Bans"),
    ("hosts", "Hosts"),
    ("seasons", "Seasons"),
    ("items", "Items"),
    ("codes", "Codes"),
    ("shop", "Shop"),
    ("tournaments", "Tournaments"),
    ("audit", "Audit log"),
];
pub(super) const ROWS: usize = 50;
const BAN_LENGTHS: [(i64, &str); 5] =
    [(1, "1 hour"), (24, "1 day"), (168, "7 days"), (720, "30 days"), (0, "For good")];

fn document(title: &str, body: Markup) -> Markup {
    markup::document(&format!("{title} · soccar admin"), "/admin/style.css", body)
}

/// `unsent` is a form's action and body, to be offered again afterwards.
pub(super) fn sign_in(fault: &str, unsent: Option<[&str; 2]>) -> Markup {
    let body = html! {
        main.narrow {
            h1 { "soccar admin" }
            @if !fault.is_empty() { p.fault role="alert" { (fault) } }
            form.stacked method="post" action="/admin/sign-in" {
                label { "Name" input name="name" autocomplete="username" required autofocus; }
                label { "Password" input name="password" type="password" autocomplete="current-password" required; }
                @if let Some([action, body]) = unsent { (hidden("deed", action)) (hidden("unsent", body)) }
                button { "Sign in" }
            }
            p.quiet { "There is no default account. On the backend's machine, " code { "pitwall backend admin NAME" } " makes one." }
        }
    };
    document("Sign in", body)
}

pub(super) fn form(admin: &Admin, action: &str, inputs: Markup, label: &str) -> Markup {
    html! { form method="post" action={ "/admin/" (action) } { (hidden("proof", &admin.csrf_token)) (inputs) button { (label) } } }
}

/// A form with a confirmation checkbox, for an action that cannot be undone.
pub(super) fn confirmed_form(admin: &Admin, action: &str, inputs: Markup, label: &str) -> Markup {
    form(admin, action, html! { (inputs) label { input type="checkbox" required; " Sure" } }, label)
}

pub(super) fn hidden(name: &str, value: impl maud::Render) -> Markup {
    html! { input type="hidden" name=(name) value=(value); }
}

pub(super) fn frame(admin: &Admin, title: &str, content: Markup) -> Markup {
    let body = html! {
        header {
            strong { "soccar admin" }
            nav { @for (path, name) in PAGES { a href={ "/admin/" (path) } aria-current=[(name == title).then_some("page")] { (name) } } }
            (form(admin, "sign-out", html! { span.quiet { (admin.name) } }, "Sign out"))
        }
        main { h1 { bdi { (title) } } (content) }
    };
    document(title, body)
}

/// A form that was not acted on, to be sent again.
pub(super) fn resend(admin: &Admin, why: &str, [action, body]: [&str; 2]) -> Markup {
    let mut fields: Vec<(String, String)> = serde_urlencoded::from_str(body).unwrap_or_default();
    fields.retain(|(name, value)| name != "proof" && !value.is_empty());
    let action: String =
        action.chars().filter(|each| each.is_ascii_lowercase() || *each == '-').collect();
    let rows = fields.iter().map(|(name, value)| html! { td { (name) } td { bdi { (value) } } });
    let inputs = html! { @for (name, value) in &fields { (hidden(name, value)) } };
    let content = html! {
        p.fault role="alert" { (why) }
        h2 { "The form: " (action) }
        (table(&["Field", "Value"], rows, "It has no fields."))
        (form(admin, &action, inputs, "Send it now"))
    };
    frame(admin, "Not done", content)
}

pub(super) fn done_before(admin: &Admin) -> Markup {
    frame(
        admin,
        "Done already",
        html! { p { "That form was done when you first sent it, and has not been done again." } },
    )
}

pub(super) fn secret(admin: &Admin, about: &str, secret: &str) -> Markup {
    frame(
        admin,
        about,
        html! { p { code.secret { (secret) } } p { "Copy it now. It is stored only as a hash, and cannot be shown again." } },
    )
}

/// The links under a list, of which one row more than a page was fetched.
pub(super) fn pager(fields: &FormFields, fetched: usize) -> Markup {
    let turn = |page: u32, label| html! { form { (hidden("name", &fields.name)) (hidden("player", fields.player)) (hidden("page", page)) button { (label) } } };
    html! { div.row { @if fields.page > 0 { (turn(fields.page - 1, "Previous")) } @if fetched > ROWS { (turn(fields.page + 1, "Next")) } } }
}

pub(super) fn window(fields: &FormFields) -> (i64, i64) {
    (ROWS as i64 + 1, i64::from(fields.page) * ROWS as i64)
}

fn link(id: i64, name: &str) -> Markup {
    html! { a href={ "/admin/player?player=" (id) } { bdi { (name) } } }
}

fn playlist_name(id: u32) -> String {
    Playlist::numbered(id).map_or("Casual".into(), |playlist| playlist.to_string())
}

pub(super) async fn page(
    backend: &Backend,
    admin: &Admin,
    path: &str,
    fields: &FormFields,
) -> Result<Option<Markup>> {
    let content = match path {
        "matches" => matches(backend, admin),
        "players" => players(backend, fields).await?,
        "player" => return player(backend, admin, fields).await.map(Some),
        "items" => economy_pages::items(&mut *backend.store.pool.acquire().await?, admin).await?,
        "codes" => {
            economy_pages::codes(
                &mut *backend.store.pool.acquire().await?,
                admin,
                fields,
                backend.now(),
            )
            .await?
        }
        "shop" => {
            economy_pages::shop(backend, &mut *backend.store.pool.acquire().await?, admin).await?
        }
        "tournaments" => economy_pages::tournaments(backend, admin),
        "bans" => bans(backend, admin, fields).await?,
        "hosts" => hosts(backend, admin).await?,
        "seasons" => seasons(backend, admin).await?,
        "audit" => audit(backend, fields).await?,
        _ => return Ok(None),
    };
    Ok(PAGES.iter().find(|(own, _)| *own == path).map(|(_, title)| frame(admin, title, content)))
}

fn matches(backend: &Backend, admin: &Admin) -> Markup {
    let lobby = backend.lobby();
    let rows = lobby.matches.iter().map(|(guid, live)| {
        html! {
            td { (markup::kind(&live.record)) }
            @for team in [0, 1] {
                td.names { @for player in live.stayers().filter(|player| player.last_team == team) { (link(player.player_id.0, &player.player_name)) } }
            }
            td { @if let Some(seen) = &live.seen {
                (seen.score_team1) " – " (seen.score_team2) @if seen.time_remaining > 0 { ", " (minutes(seen.time_remaining)) " left" }
            } @else { "starting" } }
            td { (live.host) }
            td { (confirmed_form(admin, "cancel-match", hidden("game", guid), "Cancel, unrated")) }
        }
    });
    html! {
        dl.counts { @for (kind, count) in lobby.counts() { div { dd { (count) } dt { (kind) } } } }
        (table(&["Playlist", "Blue", "Orange", "Score", "Host", ""], rows, "No match is being played."))
    }
}

async fn players(backend: &Backend, fields: &FormFields) -> Result<Markup> {
    let pattern = search::pattern(&fields.name);
    let (limit, offset) = window(fields);
    let found = rows!(
        (i64, String, i64, i64),
        "SELECT id, name, created_at, banned_until FROM accounts
            WHERE id IN (SELECT owner FROM search_names WHERE kind = 'player' AND folded LIKE $1 ESCAPE '!') ORDER BY id DESC LIMIT $2 OFFSET $3",
        pattern, limit, offset
    );
    let found = found.fetch_all(&backend.store.pool).await?;
    let lobby = backend.lobby();
    let rows = found.iter().take(ROWS).map(|(id, name, created_at, banned_until)| {
        let online = lobby.online.get(&PlayerId(*id));
        html! {
            td { (link(*id, name)) } td { (date(*created_at)) }
            td { @if *banned_until > backend.now() { "banned" } @else if let Some(online) = online { "online " span.quiet { bdi { (online.presence) } } } @else { "offline" } }
        }
    });
    Ok(html! {
        form { input name="name" type="search" value=(fields.name) aria-label="Part of a name" placeholder="Part of a name"; button { "Search" } }
        (table(&["Name", "Signed up", "Now"], rows, "No player was found."))
        (pager(fields, found.len()))
    })
}

async fn player(backend: &Backend, admin: &Admin, fields: &FormFields) -> Result<Markup> {
    let id = PlayerId(fields.player);
    let account = Account::by_id(&mut *backend.store.pool.acquire().await?, id).await?;
    let reset = html! { (hidden("player", id.0)) (hidden("password", account.password_mark())) };
    let skills = backend.skills(id).await?;
    let history = backend.history(id).await?;
    let ratings = skills.skills.iter().map(|skill| {
        let rank = Rank { tier: skill.tier, division: skill.division };
        html! {
            td { (playlist_name(skill.playlist)) } td { (format!("{:.0}", displayed(skill.mu))) }
            td { (rank.tier_name()) " " (rank.division_name().unwrap_or_default()) } td { (skill.matches_played) }
        }
    });
    let played = history.matches.iter().map(|past| &past.record).filter_map(|record| {
        let own = record.players.iter().find(|player| player.player_id == id)?;
        Some(html! {
            td { (date(record.record_start_timestamp)) } td { (markup::kind(record)) }
            td { (record.outcome_for(own)) } td { (record.team0_score) " – " (record.team1_score) }
        })
    });
    let holdings =
        economy_pages::holdings(&mut *backend.store.pool.acquire().await?, admin, id, fields)
            .await?;
    let ban = html! {
        (hidden("player", id.0))
        select name="hours" aria-label="Length" { @for (hours, label) in BAN_LENGTHS { option value=(hours) { (label) } } }
        input name="reason" maxlength=(LONGEST_MESSAGE) aria-label="Reason" placeholder="The reason, which they will see" required;
    };
    let bans =
        players::bans(&mut *backend.store.pool.acquire().await?, &account, backend.now()).await?;
    let content = html! {
        @for ban in &bans { p.fault { "Banned " bdi { (ban.in_words()) } } }
        div.row { @if !bans.is_empty() { (form(admin, "unban", hidden("player", id.0), "Lift")) } (confirmed_form(admin, "ban", ban, "Ban")) (confirmed_form(admin, "reset-password", reset, "Reset password")) }
        h2 { "Season " (skills.season) }
        (table(&["Playlist", "Rating", "Rank", "Matches"], ratings, ""))
        h2 { "Recent matches" }
        (table(&["Began", "Playlist", "Outcome", "Score"], played, "None."))
        (holdings)
    };
    Ok(frame(admin, &account.name, content))
}

async fn bans(backend: &Backend, admin: &Admin, fields: &FormFields) -> Result<Markup> {
    let (limit, offset) = window(fields);
    let now = backend.now();
    let banned = rows!(
        (i64, String, i64, String, i64, i64),
        "SELECT id, name, banned_until, ban_reason, leaver_until, COALESCE(ends_at, 0) FROM accounts LEFT JOIN tournament_bans ON account = id
            WHERE banned_until > $1 OR leaver_until > $1 OR ends_at > $1 ORDER BY id LIMIT $2 OFFSET $3",
        now,
        limit,
        offset
    );
    let banned = banned.fetch_all(&backend.store.pool).await?;
    let rows = banned.iter().take(ROWS).map(|(id, name, until, reason, leaver_until, ends_at)| {
        let (from, until, reason) = if *until > now { ("signing in", until, reason.as_str()) } else if *ends_at > now { ("tournaments", ends_at, "left a tournament") } else { ("matchmaking", leaver_until, "left a ranked match") };
        html! { td { (link(*id, name)) } td { (from) } td { (date(*until)) } td { bdi { (reason) } } td { (form(admin, "unban", hidden("player", id), "Lift")) } }
    });
    Ok(
        html! { (table(&["Player", "Banned from", "Until", "Reason", ""], rows, "Nobody is banned.")) (pager(fields, banned.len())) },
    )
}

async fn hosts(backend: &Backend, admin: &Admin) -> Result<Markup> {
    let names = rows!((String,), "SELECT owner FROM tokens WHERE kind = 'host' ORDER BY 1")
        .fetch_all(&backend.store.pool)
        .await?;
    let lobby = backend.lobby();
    let machines = lobby.hosts.iter().map(|(key, host)| {
        let load = &host.load;
        html! {
            td { (key) } td { (host.address) }
            td { (load.matches.len() + load.custom_matches.len()) @if !load.is_draining { " of " (load.max_matches) } ", " (load.custom_matches.len()) " private" }
            td { (load.num_players) } td { @if load.is_draining { "draining" } @else { "taking matches" } }
        }
    });
    let tokens = names.iter().map(|(name,)| html! { td { (name) } td { (confirmed_form(admin, "revoke-host-token", hidden("name", name), "Revoke")) } });
    Ok(html! {
        (table(&["Host", "Address", "Matches", "Players", "State"], machines, "No host has registered."))
        h2 { "Tokens" }
        (table(&["Name", ""], tokens, "None. A host on another machine needs one."))
        (form(admin, "add-host-token", html! { input name="name" aria-label="A name for the token" placeholder="A name for it" required; }, "Make a token"))
    })
}

async fn seasons(backend: &Backend, admin: &Admin) -> Result<Markup> {
    let seasons = rows!(
        (i64, i64, i64),
        "SELECT number, began_at, (SELECT COUNT(DISTINCT account) FROM skills WHERE season = number AND tier > 0) FROM seasons ORDER BY 1 DESC"
    );
    let seasons = seasons.fetch_all(&backend.store.pool).await?;
    let next = backend.lobby().season + 1;
    let rows = seasons.iter().map(|(number, began_at, ranked)| html! { td { (number) } td { (date(*began_at)) } td { (ranked) } });
    Ok(html! {
        (table(&["Season", "Began", "Players with a rank"], rows, ""))
        h2 { "Start season " (next) }
        p { "Reward levels become final, ranked ratings move towards the middle, and everyone is placed again. It cannot be undone." }
        (form(admin, "start-season", html! { label { "Type " (next) " to confirm " input name="season" type="number" min="1" max="100000" required; } }, "Start it"))
    })
}

async fn audit(backend: &Backend, fields: &FormFields) -> Result<Markup> {
    let (limit, offset) = window(fields);
    let entries = rows!(
        (i64, String, String),
        "SELECT done_at, admin, deed FROM audit ORDER BY number DESC LIMIT $1 OFFSET $2",
        limit,
        offset
    );
    let entries = entries.fetch_all(&backend.store.pool).await?;
    let rows = entries.iter().take(ROWS).map(
        |(at, admin, action)| html! { td { (date(*at)) } td { (admin) } td { bdi { (action) } } },
    );
    Ok(
        html! { (table(&["When", "Admin", "What"], rows, "Nothing has been done.")) (pager(fields, entries.len())) },
    )
}

//! Databases and their backups.

use super::*;
use crate::{Error, Store};

on_both!(
    a_backup_restores_to_either_kind_whole_or_not_at_all,
    one_backend_serves_a_database_and_none_one_from_a_later_version,
    the_first_versions_backup_opens_whole,
    the_third_versions_backup_opens_whole,
    a_database_of_the_first_version_opens_whole,
    a_database_of_the_third_version_is_backed_up_as_it_is_and_then_opens_whole,
    a_database_that_is_being_served_is_not_migrated,
    an_admin_and_a_token_are_made_in_an_old_database_without_migrating_it,
    an_old_backup_restores_into_a_database_that_was_only_started
);

pub fn dump(database: &Database) -> String {
    let mut bytes = Vec::new();
    wait(async { Store::connect(database).await?.back_up(&mut bytes).await }).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn sorted(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().collect();
    lines.sort();
    lines
}

fn restore(site: &Site, text: &str) -> Result<u64, String> {
    wait(Store::restore(&site.database, text.as_bytes())).map_err(|error| error.to_string())
}

/// With a row in every table.
fn lived_in() -> String {
    let site = Site::sqlite();
    let name = "Zoë \"\\ 🚀";
    let local = site.start();
    let mut host = host(&local, "one");
    let mut duellists = [player(&local, name), player(&local, "Bea")];
    let [zoe, bea] = &mut duellists;
    befriend(zoe, bea);
    zoe.ask(save(zoe.id(), 6, "line")).unwrap();
    zoe.ask(save(zoe.id(), 7, "line\nand line")).unwrap();
    let game = book(&local, &mut host, &mut duellists, 10);
    host.ask(won_by(&game, duellists[0].id())).unwrap();
    let size = 3;
    host.ask(UploadReplay { match_guid: game.match_guid, size, part: 0, data: "AAAA".into() })
        .unwrap();
    let id = super::tournaments::hold(&local, &mut host, &mut duellists, "Open");
    let gift = serde_json::json!({ "name": "GIFT", "item": "wheels/star", "credits": 5, "uses": 1, "hours": 1 }).to_string();
    _ = ["add-code", "add-offer"].map(|form| local.administer(form, &gift).unwrap());
    let [zoe, bea] = &mut duellists;
    zoe.ask(RedeemCode { player_id: zoe.id(), code: "GIFT".into() }).unwrap();
    super::economy::give(&local, serde_json::json!({ "name": name, "credits": 5000 }));
    let offer = zoe.catalogue(1).unwrap().remove(0);
    zoe.ask(PurchaseItem {
        purchase_id: "one".into(),
        ..super::economy::buying(zoe.id(), 1, &offer)
    })
    .unwrap();
    zoe.ask(super::clubs::founding("Comets", "HC"))
        .and_then(|_| zoe.ask(InviteToClub { player_id: bea.id() }))
        .unwrap();
    local
        .wait(
            sql!("INSERT INTO tournament_bans VALUES (2, 1, $1)", id)
                .execute(&local.backend().store.pool),
        )
        .unwrap();
    local.wait(local.backend().store.appoint_admin("root")).unwrap();
    dump(&site.database)
}

fn a_backup_restores_to_either_kind_whole_or_not_at_all(site: &Site) {
    let backup = lived_in();
    let tables = crate::store::MIGRATIONS
        .iter()
        .flat_map(|(_, text)| text.split("CREATE TABLE ").skip(1))
        .map(|rest| rest.split(' ').next().unwrap());
    for table in tables {
        assert!(backup.contains(&format!("{{\"table\":\"{table}\"")), "{table}");
    }
    let lines: Vec<_> = backup.lines().collect();
    let damages = [
        (lines[..lines.len() - 1].join("\n"), "cut short"),
        ([&lines[..5], &lines[6..]].concat().join("\n"), "damaged at line"),
        (backup.replace("\"saves\"", "\"saves; DROP TABLE accounts\""), "out of place"),
        (backup.replace("\"schema\":", "\"schema\":9"), "update pitwall"),
        ("SQLite format 3".into(), "not a line of a backup"),
    ];
    for (damaged, cause) in damages {
        assert!(restore(site, &damaged).is_err_and(|error| error.contains(cause)), "{cause}");
        wait(Store::open(&site.database)).unwrap();
        assert!(!dump(&site.database).contains("Bea"));
    }
    restore(site, &format!("\u{feff}{}\r\n", backup.replace('\n', "\r\n"))).unwrap();
    assert!(restore(site, &backup).is_err_and(|error| error.contains("in use already")));
    let again = dump(&site.database);
    let back = Site::sqlite();
    restore(&back, &again).unwrap();
    assert_eq!((sorted(&again), dump(&back.database)), (sorted(&backup), backup.clone()));
}

fn the_first_versions_backup_opens_whole(site: &Site) {
    restore(site, include_str!("backup-1.jsonl")).unwrap();
    let mut zoe = stranger(&site.start());
    let ticket = zoe.ask(sign_in("Zoë \"\\ 🚀", PASSWORD)).unwrap();
    zoe.resume(&ticket).unwrap();
    assert_eq!(zoe.ask(GetFriends {}).unwrap().friends[0].player_name, "Bea");
    assert_eq!(
        zoe.ask(GetStorage { player_id: zoe.id(), items: Vec::new() }).unwrap().items[0].data,
        "line\nand line"
    );
    let record = zoe.ask(GetMatchHistory { player_id: zoe.id() }).unwrap().matches.remove(0).record;
    assert_eq!(
        (record.outcome_for(&record.players[0]), record.players[0].skills.mu),
        ("Win", zoe.skill(10).mu)
    );
}

fn the_third_versions_backup_opens_whole(site: &Site) {
    let stored = include_str!("backup-3.jsonl");
    let rows = restore(site, stored).unwrap();
    let migrated = stored.replacen("\"schema\":3", "\"schema\":4", 1);
    assert_eq!((rows, sorted(&dump(&site.database))), (156, sorted(&migrated)));
}

fn of_the_third_version(site: &Site) -> &'static str {
    let stored = include_str!("backup-3.jsonl");
    wait(async {
        Store::restore_as_it_was(&site.database, stored.as_bytes()).await.unwrap().0.close().await
    });
    stored
}

fn a_database_of_the_third_version_is_backed_up_as_it_is_and_then_opens_whole(site: &Site) {
    let stored = of_the_third_version(site);
    for _ in 0..2 {
        assert_eq!(sorted(&dump(&site.database)), sorted(stored));
    }
    let local = site.start();
    let migrated = dump(&site.database);
    let rows = stored.lines().filter(|line| line.starts_with('['));
    let missing: Vec<_> = rows.filter(|row| !migrated.contains(row)).collect();
    assert_eq!(missing, [""; 0]);
    assert!(
        super::browser::Browser::after(local)
            .page("/stats/search?q=zoe")
            .contains("/stats/players/1")
    );
}

/// As when an older backend is still running.
fn a_database_that_is_being_served_is_not_migrated(site: &Site) {
    let stored = of_the_third_version(site);
    wait(async {
        let _served = crate::store::Claim::take(&Store::connect(&site.database).await.unwrap())
            .await
            .unwrap();
        assert!(matches!(
            crate::Backend::start(Local::settings(site.database.clone(), 0)).await,
            Err(Error::InUse)
        ));
    });
    assert_eq!(sorted(&dump(&site.database)), sorted(stored));
}

fn an_admin_and_a_token_are_made_in_an_old_database_without_migrating_it(site: &Site) {
    let stored = include_str!("backup-1.jsonl");
    wait(async {
        Store::restore_as_it_was(&site.database, stored.as_bytes()).await.unwrap().0.close().await;
        let store = Store::open(&site.database).await.unwrap();
        store.appoint_admin("another").await.and(store.new_host_token("far-away").await).unwrap();
    });
    let after = dump(&site.database);
    assert!(after.lines().next() == stored.lines().next() && after.contains("far-away"));
}

/// As when PostgreSQL restarts.
fn drop_lock(local: &Local) {
    let ending = "SELECT pg_terminate_backend(pid, 5000) FROM pg_locks WHERE locktype = 'advisory'
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())";
    local.wait(sql!(ending).execute(&local.backend().store.pool)).unwrap();
}

#[test]
#[ignore = "it needs the PostgreSQL that bench/test starts"]
fn a_lock_that_postgres_drops_is_taken_again_or_else_its_backend_stops_writing() {
    let site = Site::postgres();
    let first = site.start();
    let mut ada = player(&first, "Ada");
    drop_lock(&first);
    first.advance(500);
    assert!(matches!(Local::start(Local::settings(site.database.clone(), 0)), Err(Error::InUse)));
    ada.ask(save(ada.id(), 1, "kept")).unwrap();

    drop_lock(&first);
    let _second = site.start();
    assert!(ada.ask(save(ada.id(), 2, "too late")).is_err() && first.backend().is_superseded());
    assert!(!dump(&site.database).contains("too late"));
}

fn one_backend_serves_a_database_and_none_one_from_a_later_version(site: &Site) {
    let first = site.start();
    let settings = Local::settings(site.database.clone(), 0);
    assert!(matches!(Local::start(settings.clone()), Err(Error::InUse)));
    let later = sql!(
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) SELECT 99, '', success, checksum, 0 FROM _sqlx_migrations WHERE version = 1"
    );
    first.wait(later.execute(&first.backend().store.pool)).unwrap();
    drop(first);
    assert!(Local::start(settings).is_err_and(|error| error.to_string().contains("version 99")));
}

#[test]
fn a_database_is_shown_without_its_password() {
    for url in ["postgres://ada:s3@cret@db:5432/game", "postgresql://db:5432/game?password=s3cret"]
    {
        assert_eq!(url.parse::<Database>().unwrap().to_string(), "postgres://db:5432/game");
    }
    assert!("mysql://db/game".parse::<Database>().is_err());
}

/// The rows of the first version's backup, in a database of that version, as its build left one.
fn a_database_of_the_first_version_opens_whole(site: &Site) {
    let backup = include_str!("backup-1.jsonl");
    wait(async {
        let store = Store::restore_as_it_was(&site.database, backup.as_bytes()).await.unwrap().0;
        assert_eq!(
            rows!((i64,), "SELECT MAX(version) FROM _sqlx_migrations")
                .fetch_one(&store.pool)
                .await
                .unwrap()
                .0,
            1
        );
        store.close().await;
    });
    let local = site.start();
    let migrated = dump(&site.database);
    let lines: Vec<_> = backup.lines().collect();
    for line in &lines[1..lines.len() - 1] {
        assert!(migrated.lines().any(|own| own == *line), "{line}");
    }
    let mut zoe = stranger(&local);
    let ticket = zoe.ask(sign_in("Zoë \"\\ 🚀", PASSWORD)).unwrap();
    zoe.resume(&ticket).unwrap();
    super::economy::give(
        &local,
        serde_json::json!({ "name": ticket.player_name, "credits": 5000 }),
    );
    let offer = zoe.catalogue(1).unwrap().remove(0);
    assert_eq!(
        zoe.ask(super::economy::buying(zoe.id(), 1, &offer)).unwrap().product_data,
        zoe.items()
    );
}

fn an_old_backup_restores_into_a_database_that_was_only_started(site: &Site) {
    drop(site.start());
    the_first_versions_backup_opens_whole(site);
}

//! Signing up, in and out, and the cloud's saves.

use soccar_psynet::limits::{GUESSES, LARGEST_STORED, SIGN_UPS, TICKET_S};
use soccar_psynet::{CloseReason, Disconnect};

use super::*;
use ErrorType::*;

on_both!(
    an_account_outlasts_a_restart_and_no_secret_is_stored,
    a_ticket_ends_unused_or_signed_out,
    a_save_replaces_only_an_earlier_one
);

fn an_account_outlasts_a_restart_and_no_secret_is_stored(site: &Site) {
    let ticket = player(&site.start(), "  Zoë  'O\"; -- ").ticket;
    let local = site.start();
    assert_eq!(stranger(&local).resume(&ticket).unwrap().verified_player_name, "Zoë 'O\"; --");
    assert_eq!(
        stranger(&local).ask(sign_in("ZOE\u{308} 'o\"; --", PASSWORD)).unwrap().player_id,
        ticket.player_id
    );
    assert_eq!(
        stranger(&local).refused(sign_in(&ticket.player_name, "Correct horse")),
        AuthenticationFailed
    );
    assert_eq!(stranger(&local).refused(sign_in("Nobody\0", PASSWORD)), AuthenticationFailed);
    let mut dump = Vec::new();
    local.wait(local.backend().store.back_up(&mut dump)).unwrap();
    let dump = String::from_utf8(dump).unwrap();
    assert!(
        dump.contains("$argon2id$")
            && !dump.contains(PASSWORD)
            && !dump.contains(&ticket.auth_ticket)
    );
}

fn a_ticket_ends_unused_or_signed_out(site: &Site) {
    let local = site.start();
    let [mut ada, bea] = players(&local);
    let used = ada.ticket.clone();
    let unused = bea.ticket.clone();
    for _ in 0..2 {
        local.advance(TICKET_S * 700);
        ada.resume(&used).unwrap();
    }
    assert_eq!(stranger(&local).resume(&unused).unwrap_err().kind, AuthenticationFailed);
    assert_eq!(
        stranger(&local).resume(&Ticket { player_id: bea.id(), ..used.clone() }).unwrap_err().kind,
        AuthenticationFailed
    );
    ada.ask(SignOut::default()).unwrap();
    assert_eq!(
        (ada.lost.clone(), stranger(&local).resume(&used).unwrap_err().kind),
        (Some(Disconnect::ByBackend(CloseReason::SignedOut)), AuthenticationFailed)
    );
}

fn a_save_replaces_only_an_earlier_one(site: &Site) {
    let mut ada = player(&site.start(), "Ada");
    let player_id = ada.id();
    let large = "é".repeat(LARGEST_STORED / 2);
    for (tick, data) in [(1, "first"), (2, &large), (2, &large)] {
        _ = ada.ask(save(player_id, tick, data)).unwrap();
    }
    let refusals = [(2, "other"), (1, "first"), (3, &format!("{large}!")), (3, "\0")]
        .map(|(tick, data)| ada.refused(save(player_id, tick, data)));
    assert_eq!(
        refusals,
        [StorageOutOfDate, StorageOutOfDate, InvalidParameters, InvalidParameters]
    );
    assert_eq!(
        ada.ask(GetStorage { player_id, items: Vec::new() }).unwrap().items,
        save(player_id, 2, &large).items
    );
    let known =
        &ada.ask(GetStorage { player_id, items: save(player_id, 0, &large).items }).unwrap().items
            [0];
    assert_eq!((known.checksum_match, &*known.data, known.tick), (true, "", 2));
}

#[test]
fn a_real_backend_hashes_at_full_strength() {
    let secrets = crate::secrets::Secrets::new(None);
    let hash = wait(secrets.hash("pa\u{301}ssword"));
    let stock = argon2::PasswordVerifier::<str>::verify_password(
        &argon2::Argon2::default(),
        "pássword".as_bytes(),
        &hash,
    );
    assert!(stock.is_ok());
    assert!(hash.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"), "{hash}");
    assert_eq!(
        ["pássword", "password"].map(|typed| wait(secrets.verifies(typed, Some(&hash)))),
        [true, false]
    );
}

#[test]
fn a_second_login_closes_the_first() {
    let local = in_memory();
    let mut first = player(&local, "Ada");
    let mut second = stranger(&local);
    second.resume(&first.ticket).unwrap();
    first.pump();
    assert_eq!(first.lost.clone(), Some(Disconnect::ByBackend(CloseReason::DuplicateLogin)));
    drop(first);
    assert!(second.ask(CreateParty {}).is_ok());
}

#[test]
fn guesses_and_sign_ups_are_slowed_without_locking_anyone_out() {
    let local = in_memory();
    let mut owner = player(&local, "Ada");
    let mut guesser = stranger(&local);
    for _ in 0..GUESSES[0].0 {
        assert_eq!(guesser.refused(sign_in("ada", "a bad guess")), AuthenticationFailed);
    }
    assert_eq!(guesser.refused(sign_in("Ada", PASSWORD)), CallLimitReached);
    for _ in 0..2 * GUESSES[0].0 {
        _ = owner.ask(sign_in("Ada", PASSWORD)).unwrap();
    }
    local.advance(GUESSES[0].1);
    assert!(guesser.ask(sign_in("Ada", PASSWORD)).is_ok());
    let made = (0..SIGN_UPS.0 + 5)
        .filter(|number| guesser.ask(sign_up(&format!("Guest {number}"))).is_ok())
        .count();
    assert_eq!(made as u32, SIGN_UPS.0);
    assert_eq!(
        owner.refused(SignUp { password: "short".into(), ..sign_up("Bea") }),
        InvalidParameters
    );
}

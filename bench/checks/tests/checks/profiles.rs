//! The profile as a file: what is kept, and what becomes of one that cannot be used.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use soccar_host::{ProfileKeeper, Request, Settings, Start};
use soccar_storage::profile::ProfileFile;

use super::player::Player;
use super::playing::replayed;

/// As the first release wrote it. It must always open, whole.
pub const FORMAT_1: &str = include_str!("profile-format-1.toml");

fn visit(path: &Path) -> Player {
    let (keeper, start) =
        ProfileKeeper::open(Box::new(ProfileFile(path.into())), &Start::default());
    let mut player = Player::of(&start);
    player.0.keeper = Some(keeper);
    player
}

const BEGINNING: [&str; 4] = ["START", "CONTINUE", "Courier", "OK"];

#[test]
fn a_profile_of_format_1_opens_whole_however_it_was_saved() {
    let utf_16 = [0xff, 0xfe]
        .into_iter()
        .chain(FORMAT_1.encode_utf16().flat_map(u16::to_le_bytes))
        .collect();
    for bytes in [
        FORMAT_1.into(),
        format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n")).into_bytes(),
        utf_16,
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("profile.toml");
        fs::write(&path, &bytes).unwrap();
        let mut player = visit(&path);
        player.press(&["START", "SETTINGS", "SKIP GOAL REPLAYS", "SKIP GOAL REPLAYS"]);
        let [now, was]: [toml::Table; 2] =
            [&fs::read_to_string(&path).unwrap(), FORMAT_1].map(|text| text.parse().unwrap());
        assert_holds(&now.into(), &was.into());
    }
}

fn assert_holds(whole: &toml::Value, part: &toml::Value) {
    match part {
        toml::Value::Table(table) => {
            for (key, value) in table {
                assert_holds(&whole[key], value);
            }
        }
        toml::Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                assert_holds(&whole[index], item);
            }
        }
        _ => assert_eq!(whole, part),
    }
}

#[test]
fn a_damaged_profile_is_set_aside_and_never_over_an_earlier_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("profile.toml");
    let cases: [(&[u8], _); 3] =
        [(b"", "no \"format\""), (b"\xff\x00\xfe", "line 1"), (b"format = 1\nname = ", "line 2")];
    for (bytes, cause) in cases {
        fs::write(&path, bytes).unwrap();
        let mut player = visit(&path);
        assert!(player.says(cause) && player.says("set aside"), "{cause}");
        player.press(&["OK"]).press(&BEGINNING);
        assert!(fs::read_to_string(&path).unwrap().contains("merc"));
    }
    for (number, (bytes, _)) in (1..).zip(cases) {
        assert_eq!(
            fs::read(folder.path().join(format!("profile-damaged-{number}.toml"))).unwrap(),
            bytes
        );
    }
}

#[test]
fn one_bad_value_costs_that_value_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("profile.toml");
    let cases = [
        ("wheels = \"turbine\"", "wheels = \"moon\"", "wheels"),
        ("fov = 110.0", "fov = 9000", "camera.fov"),
        ("wins = 1", "wins = -1", "career.wins"),
        ("crowd = 0.5", "crowd = half", "line"),
        ("rumble = false", "rumbel = false", "rumbel"),
        (", \"wheels/halo\"", ", 7", "earned"),
    ];
    for (good, bad, named) in cases {
        fs::write(&path, FORMAT_1.replace(good, bad)).unwrap();
        let player = visit(&path);
        assert!(player.says("All of it is kept but") && player.says(named), "{}", player.tree());
        let [now, rest]: [toml::Table; 2] =
            [fs::read_to_string(&path).unwrap(), FORMAT_1.replace(good, "")]
                .map(|text| text.parse().unwrap());
        assert_holds(&now.into(), &rest.into());
    }
}

#[test]
fn an_exported_profile_is_imported_once_the_player_agrees_and_the_old_one_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let [here, there] = ["here.toml", "there.toml"].map(|name| folder.path().join(name));
    fs::write(&there, FORMAT_1).unwrap();
    let requests = std::mem::take(
        &mut visit(&there).press(&["START", "SETTINGS", "EXTRAS", "EXPORT PROFILE"]).0.requests,
    );
    let [Request::ExportProfile(exported)] = &requests[..] else { panic!() };

    let mut player = visit(&here);
    player.press(&BEGINNING);
    let old = fs::read_to_string(&here).unwrap();
    player.0.import_profile(&exported.replace("matches = 2", "matches = two"));
    assert!(player.wait(0.5).says("That file is damaged"));
    player.0.import_profile(exported);
    player.press(&["NO"]);
    assert_eq!(fs::read_to_string(&here).unwrap(), old);
    player.0.import_profile(exported);
    player.press(&["YES"]).wait(2.0);
    assert_eq!(&fs::read_to_string(&here).unwrap(), exported);
    assert_holds(
        &exported.parse::<toml::Table>().unwrap().into(),
        &FORMAT_1.parse::<toml::Table>().unwrap().into(),
    );
    assert_eq!(fs::read_to_string(folder.path().join("here-replaced-1.toml")).unwrap(), old);
    replayed(&player.saved().unwrap());
}

#[test]
fn a_newer_profile_and_another_windows_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("profile.toml");
    let [mut first, mut second] = [0; 2].map(|_| visit(&path));
    first.press(&BEGINNING).press(&["GARAGE", "Bruiser"]);
    assert!(second.press(&BEGINNING).says("another window"));
    assert_eq!(visit(&path).0.game().config().cars[0].hitbox, soccar::sim::Hitbox::Dominus);

    fs::write(&path, "format = 2\nclubs = []").unwrap();
    let mut player = visit(&path);
    assert!(player.says("newer version"));
    player.press(&["OK"]).press(&BEGINNING);
    assert_eq!(
        (fs::read_to_string(&path).unwrap().as_str(), fs::read_dir(folder.path()).unwrap().count()),
        ("format = 2\nclubs = []", 1)
    );
}

#[test]
fn a_save_never_writes_into_the_old_file_so_a_crash_leaves_that_whole() {
    let folder = tempfile::tempdir().unwrap();
    let [path, old] = ["profile.toml", "link"].map(|name| folder.path().join(name));
    fs::write(&path, FORMAT_1).unwrap();
    fs::hard_link(&path, &old).unwrap();
    // As a crash in the middle of a save would leave it.
    fs::write(folder.path().join(".partial-1"), &FORMAT_1[..100]).unwrap();
    visit(&path).press(&["START", "GARAGE", "Courier"]);
    assert!(fs::read_to_string(&path).unwrap().contains("merc"));
    assert_eq!(fs::read_to_string(&old).unwrap(), FORMAT_1);
}

#[test]
fn a_read_only_profile_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("profile.toml");
    fs::write(&path, FORMAT_1).unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(visit(&path).press(&["START", "GARAGE", "Courier"]).says("read-only"));
    assert_eq!(fs::read_to_string(&path).unwrap(), FORMAT_1);
}

#[test]
fn a_new_profile_takes_over_typed_settings() {
    let folder = tempfile::tempdir().unwrap();
    let typed = Settings::parse(
        "quality = 'low'\n[start]\nmode = 'soccar'\nhitbox = 'plank'\ncamera.preset = 'wide'",
    )
    .unwrap()
    .whole_start();
    let setup =
        ProfileKeeper::open(Box::new(ProfileFile(folder.path().join("new"))), &typed).1.setup();
    assert_eq!(
        (
            setup.settings.camera.fov_deg,
            setup.settings.preferences.quality,
            setup.config.cars[0].hitbox
        ),
        (110.0, soccar::Detail::Low, soccar::sim::Hitbox::Plank)
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: prop::test_runner::RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_edited_profile_is_set_aside_or_can_be_shown(line in 0_usize..200, value in "[0-9]{1,2}|4294967295|-1|nan|\"[a-z🚀ש]{0,40}\"|\\[\\]|true") {
        let mut lines: Vec<_> = FORMAT_1.lines().map(String::from).collect();
        let line = line % lines.len();
        lines[line] = format!("{} = {value}", lines[line].split(" = ").next().unwrap());
let folder = tempfile::tempdir().unwrap();
let text = lines.join("\n");
        fs::write(folder.path().join("p.toml"), &text).unwrap();
        let mut player = visit(&folder.path().join("p.toml"));
        if player.0.game().screen().unwrap() == "title" {
            prop_assert!(player.press(&["START", "CAREER"]).says("MATCHES") && player.press(&["HISTORY"]).says("SOCCAR"));
            prop_assert!(player.press(&["BACK", "BACK", "GARAGE", "tab-presets"]).says("preset-2"));
        } else {
            prop_assert_eq!(fs::read_to_string(folder.path().join("p-damaged-1.toml")).ok().unwrap_or(fs::read_to_string(folder.path().join("p.toml")).unwrap()), text);
        }
    }
}

//! The profile as a file: what is kept, and what becomes of one that cannot be used.

use std::fs;
use std::path::Path;

use pitwall_harness::shelf::ProfileFile;
use pitwall_harness::{cache, interface};
use proptest::prelude::*;
use soccar::{Button, Input};
use soccar_host::{Change, Live, ProfileKeeper, Settings, Start};

/// As the first release wrote it. It must always open, whole.
const FORMAT_1: &str = include_str!("profile-format-1.toml");

struct Visit(Live, f64);

impl Visit {
    fn new(path: &Path) -> Self {
        let (keeper, start) =
            ProfileKeeper::open(Box::new(ProfileFile(path.into())), &Start::default());
        let mut live = Live::new(&cache::assets(), &start).unwrap();
        live.keeper = Some(keeper);
        live.advance(0.0, |_| {});
        Self(live, 0.0)
    }

    fn press(&mut self, names: &[&str]) -> &mut Self {
        for name in names {
            self.0.script(Input::Focus(interface::find(self.0.game(), name).unwrap().0));
            [true, false].into_iter().for_each(|down| {
                self.0.change(self.1, Change::Button(Button::named("enter").unwrap(), down))
            });
            self.1 += 0.1;
            self.0.advance(self.1, |_| {});
        }
        self
    }

    fn begin(&mut self) -> &mut Self {
        self.press(&["START", "CONTINUE", "Courier", "OK"])
    }

    fn says(&self, words: &str) -> bool {
        interface::tree(self.0.game(), [1280, 720])
            .replace("\" \"", " ")
            .replace("\\\"", "\"")
            .contains(words)
    }
}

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
        let mut visit = Visit::new(&path);
        visit.press(&["START", "SETTINGS", "SKIP GOAL REPLAYS", "SKIP GOAL REPLAYS"]);
        let [now, was]: [toml::Table; 2] =
            [&fs::read_to_string(&path).unwrap(), FORMAT_1].map(|text| text.parse().unwrap());
        assert_holds(&now.into(), &was.into());
    }
}

fn assert_holds(whole: &toml::Value, part: &toml::Value) {
    match part {
        toml::Value::Table(table) => {
            table.iter().for_each(|(key, value)| assert_holds(&whole[key], value))
        }
        toml::Value::Array(items) => {
            items.iter().enumerate().for_each(|(index, item)| assert_holds(&whole[index], item))
        }
        _ => assert_eq!(whole, part),
    }
}

#[test]
fn a_damaged_profile_is_set_aside_and_never_over_an_earlier_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("profile.toml");
    let moon = FORMAT_1.replace("turbine", "moon");
    let cases: [(&[u8], _); 4] = [
        (b"", "no \"format\""),
        (b"\xff\x00\xfe", "no \"format\""),
        (b"format = 1\nname = ", "line 2"),
        (moon.as_bytes(), "\"moon\""),
    ];
    for (bytes, cause) in cases {
        fs::write(&path, bytes).unwrap();
        let mut visit = Visit::new(&path);
        assert!(visit.says(cause) && visit.says("set aside"), "{cause}");
        visit.press(&["OK"]).begin();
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
fn a_newer_profile_and_another_windows_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("profile.toml");
    let [mut first, mut second] = [0; 2].map(|_| Visit::new(&path));
    first.begin().press(&["GARAGE", "Bruiser"]);
    assert!(second.begin().says("another window"));
    assert_eq!(Visit::new(&path).0.game().setup().cars[0].hitbox, soccar::sim::Hitbox::Dominus);

    fs::write(&path, "format = 2\nclubs = []").unwrap();
    let mut visit = Visit::new(&path);
    assert!(visit.says("newer version"));
    visit.press(&["OK"]).begin();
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
    Visit::new(&path).press(&["START", "GARAGE", "Courier"]);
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
    assert!(Visit::new(&path).press(&["START", "GARAGE", "Courier"]).says("read-only"));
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
        (setup.camera.fov_deg, setup.preferences.quality, setup.cars[0].hitbox),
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
        let (folder, text) = (tempfile::tempdir().unwrap(), lines.join("\n"));
        fs::write(folder.path().join("p.toml"), &text).unwrap();
        let mut visit = Visit::new(&folder.path().join("p.toml"));
        if visit.0.game().screen().unwrap() == "title" {
            prop_assert!(visit.press(&["START", "CAREER"]).says("MATCHES") && visit.press(&["HISTORY"]).says("SOCCAR"));
            prop_assert!(visit.press(&["BACK", "BACK", "GARAGE", "tab-presets"]).says("preset-2"));
        } else {
            let kept = fs::read_dir(folder.path()).unwrap().map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
            prop_assert_eq!(kept.collect::<Vec<_>>(), [text]);
        }
    }
}

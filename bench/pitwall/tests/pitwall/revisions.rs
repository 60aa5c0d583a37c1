//! Sessions that were recorded with another revision of the simulation.

use crate::Workdir;

const OLD_HASH: &str = "v1:1c74da92a9f3ac1a";

fn recording(head: &str) -> String {
    format!(
        "# Mine.\r\n{head}[[step]]\r\nhold = ['throttle']\r\nfor = '1s'\r\nexpect = [{{ hash = '{}' }}]\r\n",
        OLD_HASH.replace("da", "DA")
    )
}

#[test]
fn an_old_recording_plays_whole_and_names_the_command_that_renews_it() {
    for head in ["", "revision = 1\r\n", "revision = 11\r\n"] {
        let workdir = Workdir::new();
        let played =
            workdir.write("old.toml", recording(head)).run(1, "run old.toml --out out --json");
        let take = &played.json()["takes"][0];
        assert_eq!(
            (&take["ticks"], &take["findings"][0]["status"]),
            (&120.into(), &"undecided".into())
        );
        played.says("of the simulation, and this is revision 3; `pitwall run old.toml --renew`");

        workdir.run(0, "run old.toml --renew");
        let renewed = recording("revision = 3\r\n")
            .to_lowercase()
            .replace(OLD_HASH, take["hash"].as_str().unwrap());
        assert_eq!(workdir.text("old.toml").to_lowercase(), renewed);
        workdir.run(0, "run old.toml --out out");
    }
}

#[test]
fn a_wrong_hash_of_this_revision_fails() {
    let workdir = Workdir::new();
    let played = workdir
        .write("new.toml", recording("revision = 3\r\n"))
        .run(1, "run new.toml --out out --json");
    assert_eq!(played.json()["takes"][0]["findings"][0]["status"], "fail");
}

#[test]
fn what_cannot_be_renewed_is_left_as_it_was() {
    let workdir = Workdir::new();
    for (text, cause) in [
        ("[[step]]\nfor = '1t'".into(), "it expects no hash"),
        (recording("[[step]]\nuntil = 'goal'\nwithin = '1t'\n"), "it stopped before its last hash"),
        (recording("") + &recording(""), "in places whose hashes now differ"),
    ] {
        workdir.write("s.toml", &text).run(2, "run s.toml --renew").says(cause);
        assert_eq!(workdir.text("s.toml"), text);
    }
}

#[test]
fn only_the_hashes_are_rewritten_whatever_stood_for_them() {
    let workdir = Workdir::new();
    let session = |revision: &str, [own, chosen]: [&str; 2]| {
        format!(
            "\u{feff}# TODO: 0\r\n\r\n{revision}[for_each]\r\nend = ['{chosen}']\r\n[[step]]\r\nfor = '0.5s'\r\n\
             expect = [{{ hash = \"{own}\" }}, {{ hash = '{{end}}' }}] # {OLD_HASH}\r\n"
        )
    };
    let played = workdir
        .write("plain.toml", "[[step]]\nfor = '0.5s'")
        .run(0, "run plain.toml --out out --json")
        .json();
    let hash = played["takes"][0]["hash"].as_str().unwrap();
    for old in ["0", "", "TODO", OLD_HASH] {
        workdir.write("s.toml", session("", [old, "x"])).run(0, "run s.toml --renew");
        let renewed = std::fs::read_to_string(workdir.path("s.toml")).unwrap();
        assert_eq!(renewed, session("revision = 3\r\n", [hash; 2]));
    }
}

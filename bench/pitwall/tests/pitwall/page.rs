//! `--target browser` and `serve --export`.

use soccar_io::hash;

use super::Workdir;

#[test]
fn a_session_gives_the_same_trace_and_sound_in_the_browser() {
    let workdir = Workdir::new();
    workdir.write(
        "drive.toml",
        "size = [320, 180]\n[[step]]\nkeys = ['w', 'pad-b']\nfor = '1s'\nframe = 'end'",
    );
    workdir.run(0, "run drive.toml --out native");
    workdir.run(0, "run drive.toml --out page --target browser --graphics webgl2");
    for name in ["trace.jsonl", "audio.wav"] {
        assert!(
            workdir.read(&format!("native/{name}")) == workdir.read(&format!("page/{name}")),
            "{name}"
        );
    }
    assert_eq!(
        pitwall_compare::picture::adapter(&workdir.read("page/end.png")).unwrap(),
        "Chromium; webgl2"
    );
    workdir.run(2, "run drive.toml --out page --graphics webgl2").says("needs --target browser");
}

#[test]
fn an_export_has_every_file_that_its_page_names() {
    let workdir = Workdir::new();
    let answer = workdir.run(0, "serve --export site --json").json();
    let page = workdir.text("site/index.html");
    let named: Vec<_> = page.split('"').filter(|word| word.starts_with("data/")).collect();
    assert_eq!(named.len() + 1, answer["files"].as_array().unwrap().len());
    for path in named {
        assert!(
            path.contains(&hash::sha256(&workdir.read(&format!("site/{path}")))[..16]),
            "{path}"
        );
    }
}

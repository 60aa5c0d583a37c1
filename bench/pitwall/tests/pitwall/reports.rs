use std::ffi::OsStr;

use headless_chrome::{Browser, LaunchOptions};

use crate::{Workdir, dial};

const HOSTILE: &str = "<img src=x onerror=alert(1)> ]]> & | \u{1b}[2J";

/// A suite whose frame and sound both differ from their baselines, beside a check that passes.
fn failing() -> Workdir {
    let workdir = Workdir::new();
    let about = format!("about = \"{}\"\n", HOSTILE.replace('\u{1b}', "\\u001b"));
    let sound = |action| format!("[[step]]\nhold = ['{action}']\nfor = '0.5s'\nsound = 'engine'");
    workdir
        .write("checkers/a<b>&.toml", about.clone() + &dial(10))
        .write("checkers/sound.toml", sound("throttle"));
    workdir
        .write("checkers/steady.toml", "[[step]]\nexpect = [{ value = 'clock', is = 0 }]")
        .run(0, "accept");
    workdir
        .write("checkers/a<b>&.toml", about + &dial(90))
        .write("checkers/sound.toml", sound("boost"));
    workdir
}

#[test]
fn the_html_report_works_in_chromium_with_nothing_beside_it() {
    let workdir = failing();
    workdir.run(1, "check --report run");
    workdir.write("alone/report.html", workdir.read("run/report.html"));
    // No name resolves, so the browser can reach nothing but the file.
    let offline =
        vec![OsStr::new("--host-resolver-rules=MAP * ~NOTFOUND"), OsStr::new("--no-proxy-server")];
    let browser =
        Browser::new(LaunchOptions { sandbox: false, args: offline, ..LaunchOptions::default() })
            .unwrap();
    let tab = browser.new_tab().unwrap();
    tab.navigate_to(&format!("file://{}", workdir.path("alone/report.html").display()))
        .unwrap()
        .wait_until_navigated()
        .unwrap();
    let ask = |script: &str| tab.evaluate(script, true).unwrap().value.unwrap();

    assert_eq!(ask("document.title"), "pitwall: 1 passed, 2 failed");
    assert_eq!(ask("[...document.images].map(image => image.naturalWidth).join()"), "320,320,320");
    assert_eq!(ask("document.querySelector('summary b').textContent"), "a<b>&");
    assert_eq!(
        ask("document.querySelector('.about').textContent"),
        HOSTILE.replace('\u{1b}', "\\u{1b}")
    );
    let lengths = "Promise.all([...document.querySelectorAll('audio')].map(sound => sound.readyState ? sound.duration
        : new Promise(done => { sound.onloadedmetadata = sound.onerror = () => done(sound.duration); }))).then(String)";
    assert_eq!(ask(lengths), "0.5,0.5");

    let clip = || ask("getComputedStyle(document.querySelector('.pane')).clipPath");
    assert_eq!(clip(), "inset(0px 50% 0px 0px)");
    tab.find_element(".wipe").unwrap().focus().unwrap();
    tab.press_key("ArrowLeft").unwrap();
    assert_eq!(clip(), "inset(0px 51% 0px 0px)");
    tab.find_element("[type=checkbox]").unwrap().click().unwrap();
    assert_eq!(clip(), "none");
}

#[test]
fn names_stay_text_in_junit_markdown_and_the_terminal() {
    let workdir = failing();
    workdir.write(
        "checkers/odd.toml",
        format!(
            "[[step]]\nframe = 'f'\nbaseline = false\nexpect = [{{ shows = \"{}\" }}]",
            HOSTILE.replace('\u{1b}', "\\u001b")
        ),
    );
    let said = workdir.run(1, "check --report run").says("run it again: pitwall check 'a<b>&'").out;
    let junit = workdir.text("run/junit.xml");
    let summary = workdir.text("run/summary.md");
    assert!(
        junit.contains(r#"tests="4""#)
            && junit.contains(r#"failures="3""#)
            && junit.contains(r#"name="a&lt;b&gt;&amp;""#),
        "{junit}"
    );
    assert!(
        !junit.contains("<img") && summary.contains(r"\<img src=x onerror=alert(1)\> \]\]\> \& \|"),
        "{summary}"
    );
    assert!([said, junit, summary].iter().all(|text| !text.contains('\u{1b}')));
}

#[test]
fn shards_merge_into_a_run_that_can_be_accepted_from() {
    let workdir = failing();
    workdir.run(1, "check --shard 1/2 --report one").says("1 passed, 1 failed");
    workdir.run(1, "check --shard 2/2 --report two").says("0 passed, 1 failed");
    workdir.run(2, "merge one --out all").says("shard 2/2 is missing");
    workdir.run(2, "merge one two one --out all").says("is in another of these runs too");
    workdir.run(0, "check s --shard 2/2 --report fewer");
    workdir.run(2, "merge one fewer --out all").says("is in another of these runs too");
    workdir.run(1, "check a s --shard 1/3 --report a").says("1 failed");
    workdir.run(1, "check --shard 2/3 --report b");
    workdir.write("checkers/still.toml", "[[step]]\nexpect = [{ value = 'clock', is = 0 }]");
    workdir.run(0, "check --shard 3/3 --report c");
    workdir.run(2, "merge a b c --out all").says("`still` has no result");
    std::fs::remove_file(workdir.path("checkers/still.toml")).unwrap();
    workdir.run(2, "merge one two --out ./two").says("would replace this shard's own");
    workdir.run(1, "merge one two --out all").says("1 passed, 2 failed");

    let sound = workdir.read("all/actual/sound/engine.flac");
    workdir
        .write("all/actual/sound/engine.flac", "other")
        .run(2, "accept --from all")
        .says("has changed since the run");
    workdir.run(1, "check").says("2 failed");
    workdir
        .write("all/actual/sound/engine.flac", sound)
        .run(0, "accept --from all")
        .says("2 baselines accepted");
    workdir.run(0, "check");
}

#[test]
fn a_starter_suite_passes_and_is_never_written_over() {
    let workdir = Workdir::new();
    workdir.run(0, "init");
    workdir.run(0, "check").says("4 passed, 0 failed");
    workdir.write("checkers/example.toml", "mine").run(2, "init").says("replaces nothing");
    assert_eq!(workdir.text("checkers/example.toml"), "mine");
}

#[test]
fn a_run_is_read_back_though_a_value_was_absent_for_some_ticks() {
    let workdir = Workdir::new();
    workdir.write(
        "checkers/alone.toml",
        "[[step]]\nfor = '9t'\nexpect = [{ value = 'replay.time', min = 0 }]",
    );
    workdir.run(1, "check --report one");
    assert!(!workdir.text("one/report.html").contains(",NaN"));
    workdir.run(1, "merge one --out all").says("1 failed");

    let mut results: serde_json::Value =
        serde_json::from_slice(&workdir.read("one/results.json")).unwrap();
    let ours = results.pointer_mut("/checks/0/findings/0/plot/ours").unwrap();
    *ours = serde_json::json!([[0.0, null], [1.0, 2.0]]);
    workdir
        .write("one/results.json", results.to_string())
        .run(1, "merge one --out all")
        .says("1 failed");
}

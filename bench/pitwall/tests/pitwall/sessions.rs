use crate::Workdir;

const EXAMPLE: &str = r#"about = "Boost from the centre kickoff"
size = [640, 360]

[start]
mode = "freeplay"
arena = "stadium"

[[step]]
hold = ["throttle", "boost"]
for = "1.5s"

[[step]]
frame = "boosting"
"#;

#[test]
fn a_session_run_twice_gives_the_same_trace_pixels_and_samples() {
    let workdir = Workdir::new();
    workdir.write("boost.toml", EXAMPLE);
    workdir.run(0, "run boost.toml --out first").says("180 ticks");
    workdir.run(0, "run boost.toml --out second");
    for name in ["boosting.png", "audio.wav", "trace.jsonl"] {
        assert!(
            workdir.read(&format!("first/{name}")) == workdir.read(&format!("second/{name}")),
            "{name}"
        );
        assert_eq!(
            workdir.run(0, &format!("diff first/{name} second/{name} --json")).json()["verdict"],
            "same"
        );
    }
    let last: serde_json::Value =
        serde_json::from_str(workdir.text("first/trace.jsonl").lines().last().unwrap()).unwrap();
    assert_eq!(last["tick"], 180);
    assert!(last["hash"].as_str().unwrap().starts_with("v1:"));
    assert_eq!(hound::WavReader::open(workdir.path("first/audio.wav")).unwrap().duration(), 72_000);
}

#[test]
fn a_frame_is_the_same_whether_or_not_earlier_ones_were_drawn() {
    let steps = |frames: bool| -> String {
        let frame = |index| {
            if frames || index == 5 { format!("frame = 'f{index}'") } else { String::new() }
        };
        (0..6)
            .map(|index| {
                format!(
                    "[[step]]\nhold = ['boost', 'left']\ntap = ['ball-cam']\nfor = '37t'\n{}\n",
                    frame(index)
                )
            })
            .collect()
    };
    let workdir = Workdir::new();
    workdir.write("all.toml", steps(true)).write("last.toml", steps(false));
    workdir.run(0, "run all.toml --out all");
    workdir.run(0, "run last.toml --out last");
    assert!(workdir.read("all/f5.png") == workdir.read("last/f5.png"));
    workdir.run(1, "diff all/f4.png all/f5.png");
}

#[test]
fn a_session_reads_the_same_however_it_was_saved() {
    let workdir = Workdir::new();
    let plain = "[[step]]\nhold = [\"throttle\"]\nfor = \"1.5s\"\n";
    let hash = |content: &[u8]| {
        workdir.write("s.toml", content).run(0, "run s.toml --out out --json").json()["takes"][0]["hash"].clone()
    };
    let expected = hash(plain.as_bytes());
    let wide: Vec<_> =
        format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(hash(&wide), expected);
    for saved in [
        format!("\u{feff}{}", plain.replace('\n', "\r\n")),
        plain.to_uppercase(),
        plain.replace("1.5s", "1.5 s"),
        plain.replace("1.5s", "1500ms"),
        plain.replace("1.5s", "180t"),
        plain.replace("[\"throttle\"]", "\"throttle\""),
        plain.replace("hold = [\"throttle\"]", "keys = [\"W\"]"),
        plain.replace("hold", "press"),
    ] {
        assert_eq!(hash(saved.as_bytes()), expected, "{saved}");
    }
    assert_ne!(hash(plain.replace("1.5s", "179t").as_bytes()), expected);
}

#[test]
fn a_trace_diff_names_the_first_tick_and_field() {
    let workdir = Workdir::new();
    let session =
        |action| format!("[[step]]\nfor = '30t'\n[[step]]\nhold = ['{action}']\nfor = '9t'");
    workdir.write("a.toml", session("throttle")).write("b.toml", session("reverse"));
    workdir.run(0, "run a.toml --out a");
    workdir.run(0, "run b.toml --out b");
    workdir.run(1, "diff a/trace.jsonl b/trace.jsonl").says("first at tick 31: `car.position`");
}

#[test]
fn a_pack_replaces_content_by_id_and_a_broken_shader_is_named() {
    let workdir = Workdir::new();
    workdir.write("s.toml", "size = [160, 90]\n[[step]]\nframe = 'car'");
    workdir.write(
        "pink/pack.toml",
        "format = 1\nmaterials.'car/paint'.shading.recipe.colour = [1, 0, 1]",
    );
    workdir.write(
        "broken/pack.toml",
        "format = 1\nmaterials.'car/paint'.shading.program.source = 'fn surface(at: Fragment) -> Surface { return oot; }'",
    );
    workdir.run(0, "run s.toml --out plain");
    workdir.run(0, "run s.toml --out painted --pack pink");
    workdir.run(1, "diff plain/car.png painted/car.png");
    workdir.run(0, "diff plain/trace.jsonl painted/trace.jsonl");
    workdir
        .run(2, "run s.toml --out out --pack broken")
        .says("material `car/paint` does not compile")
        .says("`oot`");
    workdir
        .write("typo/pack.toml", "format = 1\nmaterials.'car/piant' = {}")
        .run(2, "run s.toml --out out --pack typo")
        .says("did you mean `car/paint`?");
}

#[test]
fn angles_wrap_and_a_mistyped_owner_does_not_count_as_hidden() {
    let workdir = Workdir::new();
    let expect = |what| {
        format!(
            "size = [64, 36]\n[[step]]\ncar.rotation = [0, -179.5, 0]\nframe = 'f'\nexpect = [{{ {what} }}]"
        )
    };
    workdir
        .write("s.toml", expect("value = 'car.rotation.yaw', is = 180, within = 1"))
        .run(0, "run s.toml --out out");
    workdir
        .write("s.toml", expect("value = 'car.rotation.yaw', is = 179, within = 1"))
        .run(1, "run s.toml --out out");
    workdir.write("s.toml", expect("hides = 'ball'")).run(0, "run s.toml --out out");
    workdir
        .write("s.toml", expect("hides = 'bal'"))
        .run(1, "run s.toml --out out")
        .says("did you mean `ball`?");
}

#[test]
fn a_wait_in_vain_or_an_unmet_expectation_fails_the_run() {
    let workdir = Workdir::new();
    workdir.write("wait.toml", "[[step]]\nuntil = 'goal'\nwithin = '0.1s'");
    workdir
        .write("fast.toml", "[[step]]\nfor = '1t'\nexpect = [{ value = 'car.speed', min = 100 }]");
    workdir.run(1, "run wait.toml --out out").says("it did not come within 0.1s");
    workdir.run(1, "run fast.toml --out out").says("expected at least 100").says("fast.toml:3");
}

#[test]
fn a_very_fine_limit_is_not_shown_as_zero() {
    let session = "[[step]]\nfor = '1t'\nexpect = [{ value = 'car.boost', is = 7, within = 1e-7 }]";
    Workdir::new().write("checkers/fine.toml", session).run(1, "check").says("± 1e-7");
}

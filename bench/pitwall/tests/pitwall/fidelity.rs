//! `fidelity`, `refs add --subject`, `refs pin` and `diff --like` for pictures. Our frames stand in for the game's.

use crate::Workdir;

const VIEW: &str = "hud = false\nstep = [{ camera = { position = [0, -4100, 400], rotation = [-6, 90, 0], fov = 105 }, frame = 'view' }]";

/// A suite, our frame in `view.png`, and a darker copy of it in `real.jpg`.
fn with_a_frame(start: &str) -> Workdir {
    let workdir = Workdir::new();
    workdir
        .write("checkers/.keep", "")
        .write("view.toml", format!("size = [1280, 720]\n{start}\n"));
    workdir.run(0, "run view.toml --out .");
    workdir.ffmpeg("-i view.png -vf eq=gamma=0.45 -q:v 2 real.jpg");
    workdir
}

#[test]
fn a_frame_with_no_marks_is_ranked_pinned_and_reported() {
    let workdir = with_a_frame(VIEW);
    workdir.run(2, "refs add real.jpg").says("--subject");
    workdir.run(2, "refs add real.jpg --subject arena/stadum").says("did you mean `arena/stadium`");
    let added = workdir.run(0, "refs add real.jpg --subject arena/stadium --json").json();
    assert!(added["checker"].as_str().unwrap().ends_with("real.toml") && added["camera"].is_null());

    let board = workdir.run(1, "fidelity --json").json();
    let [worst, next] = [0, 1].map(|index| &board["subjects"][index]);
    assert_eq!(
        [&worst["id"], &worst["kind"], &worst["evidence"], &worst["status"]],
        ["stadium", "arena", "game", "fail"]
    );
    assert!(worst["fitted"] == false && worst["distance"].as_f64() > worst["limit"].as_f64());
    assert!(
        next["evidence"] == "none" && next["needs"].as_str().unwrap().contains("--subject arena/")
    );
    assert_eq!(board["totals"]["held_out"]["beyond"], 1);
    workdir.run(1, "fidelity arena/stadium").says("too bright");
    workdir.run(2, "fidelity stadium").says("did you mean `arena/stadium`");

    workdir.run(2, "refs pin real").says("--why");
    workdir.run(0, "refs pin real --why darker").says("is pinned at");
    let board = workdir.run(0, "fidelity --json").json();
    assert!(
        board["subjects"][0]["status"] == "known-gap"
            && board["subjects"][0]["trend"].as_array().unwrap().len() == 2
    );
    let checker = workdir.text("checkers/real/real.toml");
    workdir.write("checkers/real/real.toml", checker.replace("known_gap", "within = 9, known_gap"));
    workdir.run(1, "check").says("now passes");
    workdir.run(0, "refs pin real").says("no longer a gap");

    workdir.run(0, "check --report shown");
    workdir.run(0, "check --report shared --shareable");
    let [shown, shared] =
        ["shown", "shared"].map(|run| workdir.text(&format!("{run}/report.html")));
    assert!(shown.contains("cache/own/real.jpg") && shown.contains("type=\"range\""));
    assert!(!shared.contains("file://") && shared.contains("capture is left out"));
    assert_eq!(shown.matches("base64,").count(), 1, "only our frame is inside the report");
}

#[test]
fn a_menus_checker_opens_that_menu_and_names_what_we_lack() {
    let workdir = with_a_frame(
        "start.screen = 'main-menu'\nstep = [{ click = ['PLAY', 'EXHIBITION'], for = '0.5s', frame = 'view' }]",
    );
    workdir.ffmpeg("-i view.png -vf eq=gamma=1.6,drawbox=1040:20:220:120:white:fill menu.png");
    workdir.run(0, "refs add menu.png --subject menu/exhibition");
    let checker = workdir.text("checkers/real/menu.toml");
    assert!(
        checker.contains("click = [\"exhibition\"]") && checker.contains("boxes = "),
        "{checker}"
    );
    workdir.run(1, "check").says("we lack a panel at the upper right");
    workdir
        .run(1, "diff --like menu.png menu/exhibition")
        .says("B lacks a panel at the upper right");
    workdir
        .run(2, "refs add menu.png --subject menu/bracket")
        .says("no checker of this suite shows it");
}

#[test]
fn diff_like_names_the_region_that_differs() {
    let workdir = with_a_frame(VIEW);
    workdir.ffmpeg("-i view.png -vf scale=960:540 -q:v 4 small.jpg");
    workdir.ffmpeg("-i view.png -vf drawbox=0:380:1280:340:0x305020:fill flat.png");
    workdir.run(0, "diff --like small.jpg view.png");
    let found = workdir.run(1, "diff --like flat.png view.toml --within 0.8 --json").json();
    assert_eq!([&found["regions"][0]["region"], &found["unit"]], ["pitch", "steps"]);
    assert!(found["differences"][0].as_str().unwrap().starts_with("pitch: too"));
    workdir.run(2, "diff --like flat.png view.png --pixels 3").says("--pixels does not apply");
    workdir.ffmpeg("-f lavfi -i testsrc=2000x100 -frames:v 1 strip.png");
    workdir.run(2, "refs add strip.png --subject arena/stadium").says("shape");
}

#[test]
fn marks_that_fix_no_camera_are_refused() {
    let workdir = with_a_frame(VIEW);
    let marks = |points: &[(i32, u32)]| {
        let marks: String = points
            .iter()
            .map(|(y, row)| format!("{{ point = 'pad(0,{y})', pixel = [640, {row}] }},\n"))
            .collect();
        format!("landmarks = [\n{marks}]")
    };
    let add = "refs add real.jpg --subject arena/stadium --marks marks.toml";
    workdir
        .write("marks.toml", marks(&[(-2816, 455), (-1024, 371)]))
        .run(2, add)
        .says("takes 4 landmarks");
    workdir
        .write("marks.toml", marks(&[(-2816, 455), (-1024, 371), (1024, 346), (2816, 336)]))
        .run(2, add)
        .says("one line");
    workdir
        .write("marks.toml", marks(&[(-2816, 455), (7, 371)]))
        .run(2, add)
        .says("marks.toml:3")
        .says("point");
    assert!(!workdir.path("references").exists());
}

#[test]
fn a_take_of_a_sound_is_held_to_that_sound() {
    let workdir = Workdir::new();
    workdir.borrow("checkers/real/sound/jump.toml");
    workdir.ffmpeg("-f lavfi -i anoisesrc=d=0.6:c=brown:seed=1 -af afade=out:d=0.6 thud.wav");
    workdir.run(0, "refs add thud.wav --subject sound/jump");
    assert!(workdir.text("checkers/real/thud.toml").contains("tap = \"jump\""));
    let check = workdir.run(1, "check real/thud --json").json();
    assert_eq!(check["checks"][0]["findings"][1]["subjects"][0]["id"], "jump");
}

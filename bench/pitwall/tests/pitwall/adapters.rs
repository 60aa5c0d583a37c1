//! Baselines that another adapter drew.

use pitwall_compare::picture::{self, Picture};

use crate::{Workdir, dial};

const BASELINE: &str = "references/baselines/frame/dial.png";

fn accepted(session: &str) -> Workdir {
    let workdir = Workdir::new();
    workdir.write("checkers/frame.toml", session).run(0, "accept");
    workdir
}

/// Makes the baseline another adapter's, with the digest that `digest` makes of its own.
fn redraw(workdir: &Workdir, edit: fn(&mut Picture), digest: impl Fn(String) -> Option<String>) {
    let old = workdir.read(BASELINE);
    let mut frame = picture::decode(&old).unwrap();
    edit(&mut frame);
    let png = picture::encode(&frame, Some("Some GPU"), true);
    let digest = picture::inputs(&old).and_then(digest);
    workdir.write(
        BASELINE,
        digest.map_or(png.clone(), |own| picture::with_inputs(&png, &own).unwrap()),
    );
}

fn rounded_otherwise(frame: &mut Picture) {
    frame.get_pixel_mut(5, 5)[0] += 20;
}

fn of_another_renderer(digest: String) -> Option<String> {
    Some(digest.replace("renderer=", "renderer=0"))
}

#[test]
fn the_looser_limits_absorb_the_adapter_and_nothing_else() {
    let session = |ball_y: f32, boost| {
        format!(
            "size = [320, 180]\nbackdrop = 'studio'\n[[step]]\nboost = {boost}\nball.position = [0, {ball_y}, 93]\nframe = 'dial'"
        )
    };
    let workdir = accepted(&session(-3000.0, 40));
    redraw(&workdir, rounded_otherwise, Some);
    workdir.run(0, "check -v").says("looser limits across adapters apply");

    workdir
        .write("checkers/frame.toml", session(-3000.0, 41))
        .run(1, "check")
        .says("another interface");
    workdir
        .write("checkers/frame.toml", session(-3020.0, 40))
        .run(1, "check")
        .says("another scene");
    workdir.write("checkers/frame.toml", session(-3000.0, 40));
    workdir
        .write("unseen/pack.toml", "format = 1\n[materials.unused]")
        .run(0, "check --pack unseen");
    workdir.write("seen/pack.toml", "format = 1\n[materials.'ball/panels']");
    workdir.run(1, "check --pack seen").says("another content");

    redraw(&workdir, |frame| frame.fill(255), Some);
    workdir.run(1, "check").says("0 passed, 1 failed");
}

#[test]
fn what_cannot_be_decided_does_not_pass_and_is_counted() {
    for digest in [of_another_renderer, |_| None] {
        let workdir = accepted(&dial(40));
        redraw(&workdir, rounded_otherwise, digest);
        workdir.run(1, "check --report run").says("0 passed, 0 failed, 1 undecided");
        assert!(workdir.text("run/summary.md").contains("1 undecided"));
        assert!(workdir.text("run/junit.xml").contains(r#"errors="1""#));
        workdir.run(1, "merge run --out all").says("1 undecided");
        workdir.run(1, "check --failed").says("1 undecided");
    }
}

#[test]
fn a_suite_moves_to_this_adapter_only_when_asked() {
    let workdir = accepted(&dial(40));
    let ours = workdir.read(BASELINE);
    redraw(&workdir, rounded_otherwise, Some);
    let theirs = workdir.read(BASELINE);
    workdir.run(0, "accept").says("0 baselines accepted");
    workdir.write("checkers/frame.toml", dial(90)).run(2, "accept").says("--any-adapter");
    assert!(workdir.read(BASELINE) == theirs);
    workdir.write("checkers/frame.toml", dial(40)).run(0, "accept --any-adapter").says("replaced");
    assert!(workdir.read(BASELINE) == ours);
}

#[test]
fn a_digest_is_renewed_without_rewriting_a_picture_that_has_one() {
    let workdir = accepted(&dial(40));
    redraw(&workdir, |_| {}, |_| None);
    workdir.run(0, "check --report run").says("1 frame passed with an old digest");
    workdir.run(1, "accept --verify --from run").says("renew 1 digest");
    workdir.run(0, "accept --from run").says("1 digest renewed");
    workdir.run(0, "accept --verify");

    redraw(&workdir, |_| {}, of_another_renderer);
    let before = workdir.read(BASELINE);
    workdir.run(0, "accept --from run").says("0 baselines accepted\n");
    workdir.run(0, "accept").says("1 digest renewed");
    assert!(workdir.read(BASELINE) == before);
    redraw(&workdir, rounded_otherwise, Some);
    workdir.run(0, "check");
    // The renewal was of the baseline that had that digest.
    redraw(&workdir, |_| {}, of_another_renderer);
    workdir.run(1, "check").says("1 undecided");
}

#[test]
fn a_page_is_held_to_its_baseline_as_tightly_as_the_native_game() {
    let workdir = accepted(&dial(40));
    workdir.run(0, "check --target browser --graphics webgl2");
    workdir.write("checkers/frame.toml", dial(41));
    workdir.run(1, "check --target browser --graphics webgl2").says("what changed: hud/boost");
}

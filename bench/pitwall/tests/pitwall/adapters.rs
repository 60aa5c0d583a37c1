//! Baselines that another adapter drew.

use pitwall_compare::picture::{self, Picture};

use crate::{Desk, dial};

const BASELINE: &str = "references/baselines/frame/dial.png";

fn accepted(session: &str) -> Desk {
    let desk = Desk::new();
    desk.write("checkers/frame.toml", session).run(0, "accept");
    desk
}

/// Makes the baseline another adapter's, with the digest that `digest` makes of its own.
fn redraw(desk: &Desk, edit: fn(&mut Picture), digest: impl Fn(String) -> Option<String>) {
    let old = desk.read(BASELINE);
    let mut frame = picture::decode(&old).unwrap();
    edit(&mut frame);
    let png = picture::encode(&frame, Some("Some GPU"), true);
    let digest = picture::inputs(&old).and_then(digest);
    desk.write(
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
    let desk = accepted(&session(-3000.0, 40));
    redraw(&desk, rounded_otherwise, Some);
    desk.run(0, "check -v").says("looser limits across adapters apply");

    desk.write("checkers/frame.toml", session(-3000.0, 41))
        .run(1, "check")
        .says("another interface");
    desk.write("checkers/frame.toml", session(-3020.0, 40)).run(1, "check").says("another scene");
    desk.write("checkers/frame.toml", session(-3000.0, 40));
    desk.write("unseen/pack.toml", "format = 1\n[materials.unused]").run(0, "check --pack unseen");
    desk.write("seen/pack.toml", "format = 1\n[materials.'ball/panels']");
    desk.run(1, "check --pack seen").says("another content");

    redraw(&desk, |frame| frame.fill(255), Some);
    desk.run(1, "check").says("0 passed, 1 failed");
}

#[test]
fn what_cannot_be_decided_does_not_pass_and_is_counted() {
    for digest in [of_another_renderer, |_| None] {
        let desk = accepted(&dial(40));
        redraw(&desk, rounded_otherwise, digest);
        desk.run(1, "check --report run").says("0 passed, 0 failed, 1 undecided");
        assert!(desk.text("run/summary.md").contains("1 undecided"));
        assert!(desk.text("run/junit.xml").contains(r#"errors="1""#));
        desk.run(1, "merge run --out all").says("1 undecided");
        desk.run(1, "check --failed").says("1 undecided");
    }
}

#[test]
fn a_suite_moves_to_this_adapter_only_when_asked() {
    let desk = accepted(&dial(40));
    let ours = desk.read(BASELINE);
    redraw(&desk, rounded_otherwise, Some);
    let theirs = desk.read(BASELINE);
    desk.run(0, "accept").says("0 baselines accepted");
    desk.write("checkers/frame.toml", dial(90)).run(2, "accept").says("--any-adapter");
    assert!(desk.read(BASELINE) == theirs);
    desk.write("checkers/frame.toml", dial(40)).run(0, "accept --any-adapter").says("replaced");
    assert!(desk.read(BASELINE) == ours);
}

#[test]
fn a_digest_is_renewed_without_rewriting_a_picture_that_has_one() {
    let desk = accepted(&dial(40));
    redraw(&desk, |_| {}, |_| None);
    desk.run(0, "check --report run").says("1 frame passed with an old digest");
    desk.run(1, "accept --verify --from run").says("renew 1 digest");
    desk.run(0, "accept --from run").says("1 digest renewed");
    desk.run(0, "accept --verify");

    redraw(&desk, |_| {}, of_another_renderer);
    let before = desk.read(BASELINE);
    desk.run(0, "accept --from run").says("0 baselines accepted\n");
    desk.run(0, "accept").says("1 digest renewed");
    assert!(desk.read(BASELINE) == before);
    redraw(&desk, rounded_otherwise, Some);
    desk.run(0, "check");
    // The renewal was of the baseline that had that digest.
    redraw(&desk, |_| {}, of_another_renderer);
    desk.run(1, "check").says("1 undecided");
}

#[test]
fn a_page_is_held_to_its_baseline_as_tightly_as_the_native_game() {
    let desk = accepted(&dial(40));
    desk.run(0, "check --target browser --graphics webgl2");
    desk.write("checkers/frame.toml", dial(41));
    desk.run(1, "check --target browser --graphics webgl2").says("what changed: hud/boost");
}

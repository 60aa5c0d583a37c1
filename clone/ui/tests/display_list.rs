//! What a display list comes to, and how a page answers a player.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec4};
use proptest::prelude::*;
use soccar_content::{Font, Pack, Texture};
use soccar_ui::widgets::skin::{Skin, flat};
use soccar_ui::widgets::{
    Control, Edit, Focus, Motion, Nudge, Page, Reply, Value, Viewport, Widget,
};
use soccar_ui::*;

fn pack() -> Pack {
    let mut pack = Pack::default();
    let fonts: [(_, &[u8]); 2] = [
        ("latin", include_bytes!("../../art/fonts/Exo2_600SemiBold.ttf")),
        ("hebrew", include_bytes!("../../art/fonts/NotoSansHebrew.ttf")),
    ];
    pack.fonts.extend(fonts.map(|(id, bytes)| (id.into(), Arc::new(Font(bytes.into())))));
    pack.textures
        .insert("white".into(), Arc::new(Texture { width: 3, height: 3, rgba: vec![255; 36] }));
    pack
}

fn batch(root: &Node) -> Batch {
    Tessellator::new(&pack()).tessellate(root)
}

fn square(side: f32) -> Node {
    flat(Rect::new(0.0, 0.0, side, side), 0.0, Vec4::ONE)
}

/// The alpha that drawing `root` has put in the atlas, in pixels.
fn stored_ink(root: &Node) -> f32 {
    let mut tessellator = Tessellator::new(&pack());
    tessellator.tessellate(root);
    tessellator
        .atlas()
        .take_changes()
        .unwrap()
        .1
        .chunks(4)
        .skip(1)
        .map(|texel| f32::from(texel[3]) / 255.0)
        .sum()
}

#[test]
fn smoothing_keeps_a_shapes_area_whichever_way_it_winds() {
    for scale in [Vec2::new(2.0, 2.0), Vec2::new(-2.0, 2.0)] {
        let batch = batch(
            &Node::group("hud", [square(10.0).named("tile")])
                .transformed(Affine2::from_scale(scale)),
        );
        let weighted_area = |triangle: &[u32]| {
            let [a, b, c] = [0, 1, 2].map(|corner| batch.vertices[triangle[corner] as usize]);
            let side = |to: Vertex| Vec2::from(to.pixel) - Vec2::from(a.pixel);
            side(b).perp_dot(side(c)).abs() / 2.0 * (a.coverage + b.coverage + c.coverage) / 3.0
        };
        assert!((batch.indices.chunks(3).map(weighted_area).sum::<f32>() - 400.0).abs() < 0.5);
        assert_eq!(batch.owners, ["hud/tile"]);
    }
}

#[test]
fn alpha_multiplies_down_the_tree() {
    assert_eq!(
        batch(&Node::group("", [square(5.0).faded(0.5)]).faded(0.5)).vertices[0].colours[0],
        [1.0, 1.0, 1.0, 0.25]
    );
}

#[test]
fn scale_9_keeps_the_rim_and_leaves_no_seam() {
    let whole = Rect::new(0.0, 0.0, 30.0, 30.0);
    for (scale, lines) in [(10.0, vec![0.0, 10.0, 290.0, 300.0]), (0.5, vec![0.0, 7.5, 15.0])] {
        let batch = batch(
            &Node::bitmap("", "white", whole)
                .sliced(whole.inset(10.0))
                .transformed(Affine2::from_scale(Vec2::new(scale, 1.0))),
        );
        let mut found: Vec<_> = batch.vertices.iter().map(|each| each.pixel[0]).collect();
        found.sort_by(f32::total_cmp);
        found.dedup();
        assert!(
            found.len() == lines.len()
                && found.iter().zip(&lines).all(|(a, b)| (a - b).abs() < 1e-3),
            "{found:?}"
        );
    }
}

#[test]
fn a_blur_keeps_its_ink_and_nested_masks_multiply() {
    assert!((stored_ink(&square(20.0).filtered(Filter::Blur { sigma: 2.0 })) - 400.0).abs() < 2.0);
    let inner = square(99.0).masked(Mask::Shape(square(20.0).moved(10.0, 0.0).into()));
    let outer = Node::group("", [inner]).masked(Mask::Shape(square(20.0).faded(0.5).into()));
    assert!((stored_ink(&outer) - (200.0 + 100.0)).abs() < 3.0, "{}", stored_ink(&outer));
}

#[test]
fn a_glow_that_moves_or_fades_is_not_made_again() {
    let (mut tessellator, glow) = (
        Tessellator::new(&pack()),
        square(9.0).filtered(Filter::Glow { sigma: 6.0, colour: Vec4::ONE, strength: 2.0 }),
    );
    assert_eq!(tessellator.tessellate(&glow).vertices[0].owner, Vertex::NOBODY);
    tessellator.atlas().take_changes();
    tessellator.tessellate(&glow.moved(3.3, 8.1).faded(0.3));
    assert!(tessellator.atlas().take_changes().is_none());
}

#[test]
fn a_timeline_tweens_holds_and_loops() {
    let keys = [
        Key::at(0, Ease::Jump),
        Key::at(10, Ease::Linear).moved(10.0, 0.0),
        Key::at(20, Ease::Jump).moved(50.0, 0.0),
    ];
    let x = |loops, time_s| {
        square(1.0)
            .animated(&Timeline { rate_hz: 10.0, keys: &keys, loops }, time_s)
            .matrix
            .translation
            .x
    };
    assert_eq!(
        [x(false, -1.0), x(false, 0.5), x(false, 1.9), x(false, 9.0), x(true, 2.5)],
        [0.0, 5.0, 10.0, 50.0, 5.0]
    );
}

#[test]
fn right_to_left_text_is_turned_round_and_what_no_font_has_is_reported() {
    let widths = |text: &str| -> Vec<_> {
        let batch = batch(&Node::text("", Text::new(text, "latin", 80.0)));
        batch.vertices.chunks(4).map(|glyph| glyph[1].pixel[0] - glyph[0].pixel[0] > 30.0).collect()
    };
    // Shin is wide, and vav and i are narrow.
    assert_eq!(widths("iשו"), [false, false, true]);
    assert_eq!(
        batch(&Node::text("", Text::new("a漢\u{200d}", "latin", 20.0))).missing,
        ['漢'].into()
    );
}

fn form() -> Page<usize> {
    let mut page = Page::default();
    let widgets = [
        Widget::Slider { value: 0.5, range: [0.0, 1.0], step: 0.05, shown: String::new() },
        Widget::Button,
        Widget::DropDown { options: ["a", "b", "c"].map(String::from).into(), chosen: Some(1) },
        Widget::Field { text: "x".into(), placeholder: String::new(), longest: 3 },
        Widget::Toggle(true),
    ];
    for (row, widget) in widgets.into_iter().enumerate() {
        page.add(
            Control::new(
                row.to_string(),
                Rect::new(0.0, 30.0 * row as f32, 400.0, 28.0),
                widget,
                row,
            )
            .scrolling()
            .enabled(row != 1),
        );
    }
    page.viewport = Some(Viewport { rect: Rect::new(0.0, 0.0, 400.0, 88.0), pitch: 30.0 });
    page
}

fn operated(nudges: &[Nudge]) -> Vec<(usize, Value)> {
    let (page, mut focus) = (form(), Focus::default());
    let replies = nudges.iter().flat_map(|nudge| focus.nudge(&page, *nudge));
    replies
        .filter_map(
            |reply| if let Reply::Operated(row, value) = reply { Some((row, value)) } else { None },
        )
        .collect()
}

#[test]
fn each_widget_answers_keys_and_clicks() {
    use Nudge::*;
    let (down, right, at) = (Move(Vec2::Y), Move(Vec2::X), Vec2::new);
    let keyed = operated(&[
        right,
        down,
        Accept,
        down,
        Accept,
        down,
        Accept,
        Type('y'),
        Accept,
        down,
        Accept,
    ]);
    let typed = [(3, Value::Typed("xy".into())), (3, Value::Entered("xy".into()))];
    assert_eq!(
        keyed,
        [
            &[(0, Value::Number(0.55)), (2, Value::Number(2.0))][..],
            &typed,
            &[(4, Value::Number(0.0))]
        ]
        .concat()
    );
    let clicked = operated(&[
        Click(at(50.0, 15.0)),
        Click(at(208.0, 15.0)),
        Drag(at(900.0, 300.0)),
        Click(at(50.0, 135.0)),
        Scroll(9),
        Click(at(50.0, 75.0)),
    ]);
    assert_eq!(
        clicked,
        [(0, Value::Number(0.0)), (0, Value::Number(1.0)), (4, Value::Number(0.0))]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_line_keeps_within_its_width(text in "(\\PC|[שו W\u{202e}\u{200d}\u{301}\n]){0,40}", widest in 30.0_f32..300.0) {
        let node = Node::text("", Text::new(text, "latin", 20.0).within(widest));
        batch(&node);
        prop_assert!(node.lines(&pack()).iter().all(|line| line.bounds.size().x <= widest + 0.5));
    }

    #[test]
    fn whatever_a_player_does_one_control_has_the_focus(deeds in prop::collection::vec((0..14_usize, -9.0_f32..420.0, -9.0_f32..160.0, any::<char>()), 0..60)) {
        let (mut focus, pack) = (Focus::default(), pack());
        for (deed, x, y, letter) in deeds {
            let (at, way) = (Vec2::new(x, y), [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][x.abs() as usize % 4]);
            let all = [Nudge::Move(way), Nudge::Accept, Nudge::Back, Nudge::Point(at), Nudge::Drag(at), Nudge::Click(at), Nudge::Scroll(way.y as isize), Nudge::Type(letter), Nudge::Go(y as usize / 20), Nudge::Tab(1), Nudge::Tab(-1), Nudge::Edit(Edit::Delete), Nudge::Edit(Edit::Select(Motion::WordLeft)), Nudge::Edit(Edit::Move(Motion::To(x as usize / 40)))];
            focus.lacks_keys = x > 200.0;
            focus.nudge(&form(), all[deed]);
            focus.nodes(form(), Skin { pack: &pack, font: "latin", shows_caret: true });
            prop_assert_eq!(focus.targets(&form()).iter().filter(|each| each.has_focus && each.is_enabled).count(), 1);
        }
    }
}

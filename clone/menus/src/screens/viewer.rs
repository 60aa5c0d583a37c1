//! The viewer's controls: boost bars, a minimap, the scrub bar and the buttons under it. They read the replay and
//! never the picture, so operating them costs no seek.

use glam::{Vec2, Vec4};
use soccar_activities::{REPLAY_SPEEDS, STRIDE_S, Viewer, ViewerCommand};
use soccar_setup::{ReplayCamera, Watch};
use soccar_sim::shape::facts::GOAL_HALF_WIDTH_UU;
use soccar_sim::{Stat, TICK_S, Team};
use soccar_ui::widgets::skin::{BRIGHT, flat, frame, shaded};
use soccar_ui::{Fill, Outline};
use soccar_view::style::{star, team_colour, team_ink};
use soccar_view::{BAR_PITCH, TRANSPORT_HEIGHT};

use crate::command::Command;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    back: Back::Does(|_| opens(Screen::ViewerMenu)),
    backdrop: Backdrop::None,
    slides_in: false,
    has_hints: |context| context.viewer().is_none_or(|viewer| viewer.shows_controls),
    is_over_picture,
    ..Definition::new("viewer", page)
};
const MOST_BARS: usize = 8;
const SCRUB: Rect = Rect::new(14.0, 637.0, 1252.0, 22.0);
const CONTROLS_PANEL: Rect = Rect::new(8.0, 720.0 - TRANSPORT_HEIGHT, 1264.0, 68.0);

fn page(context: Context) -> Page {
    let mut page = Page::default();
    let Some(viewer) = context.viewer() else {
        return Page::default();
    };
    let strokes = viewer.strokes.iter().flatten().filter(|stroke| stroke.len() > 1);
    let inked = |stroke: &Vec<Vec2>| {
        [(7.0, rgba(0, 0.55)), (4.0, rgba(GOLD, 1.0))]
            .map(|(width, ink)| solid(Outline::stroke(stroke, width), ink))
    };
    page.scenery
        .extend(viewer.strokes.is_some().then(|| Node::group("drawing", strokes.flat_map(inked))));
    page.scenery.push(
        minimap(viewer)
            .moved(92.0, if viewer.shows_controls { CONTROLS_PANEL.min.y } else { 716.0 } - 66.0),
    );
    if viewer.shows_controls {
        page.scenery.push(Node::group(
            "transport",
            [
                flat(CONTROLS_PANEL, 5.0, rgba(0x04101c, 0.86)),
                frame(CONTROLS_PANEL, 5.0, 1.0, rgba(BRIGHT, 0.35)),
            ],
        ));
        scrub_bar(&mut page, viewer);
        buttons(&mut page, viewer);
    }
    boost_bars(&mut page, viewer);
    page
}

fn is_over_picture(context: Context, at: Vec2) -> bool {
    context.viewer().is_none_or(|viewer| !viewer.shows_controls || at.y < CONTROLS_PANEL.min.y)
}

fn boost_bars(page: &mut Page, viewer: &Viewer) {
    let playback = viewer.playback();
    let tick = viewer.tick();
    let whole = Rect::new(0.0, 0.0, 220.0, BAR_PITCH - 4.0);
    for team in Team::BOTH {
        let seats = (0..playback.seats.len()).filter(|seat| {
            playback.seats[*seat].entrant.team == team && playback.is_playing(*seat, tick)
        });
        for (row, seat) in (0_u8..).zip(seats.take(MOST_BARS)) {
            let car = playback.car(seat, tick);
            let name = playback.seats[seat].name();
            let back = if viewer.followed() == Some(seat) {
                team_colour(team, 0.92)
            } else {
                rgba(0x04101c, 0.8)
            };
            let bar = |share: f32| Rect::new(8.0, 24.0, 204.0 * share, 4.0);
            let face = [
                flat(whole, 4.0, back),
                flat(bar(1.0), 0.0, rgba(0, 0.5)),
                flat(
                    bar(car.boost / 100.0),
                    0.0,
                    team_ink(team).lerp(Vec4::ONE, if car.boosting { 0.8 } else { 0.15 }),
                ),
                Node::text("", text(name, 15.0).aligned(Align::Left).within(168.0))
                    .moved(8.0, 12.0),
                Node::text("", text((car.boost as u32).to_string(), 15.0).aligned(Align::Right))
                    .moved(212.0, 12.0),
            ];
            let face = Node::group("", face).faded(if car.demolished { 0.45 } else { 1.0 });
            let rect = whole.moved([12.0, 1048.0][team.index()], 12.0 + BAR_PITCH * f32::from(row));
            let id = format!("player-{}", seat + 1);
            let follow =
                changes(move |_| Watch { player: Some(seat as u8 + 1), ..Watch::default() });
            if viewer.shows_controls {
                page.add(
                    Control::new(name, rect, Widget::Tile { face, is_chosen: false }, follow)
                        .with_id(id)
                        .about("See it as they did"),
                );
            } else {
                page.scenery.push(face.named(id).moved(rect.min.x, rect.min.y));
            }
        }
    }
}

/// About its middle, with blue's goal on the left as in the top-down view.
fn minimap(viewer: &Viewer) -> Node {
    let playback = viewer.playback();
    let tick = viewer.tick();
    let size = playback.court.size();
    let ink = rgba(0xffffff, 0.55);
    let scale = (70.0 / size.y).min(56.0 / size.x);
    let flat_of = |place: Vec2| Vec2::new(place.y, -place.x) * scale;
    let placed = |node: Node, at: glam::Vec3| {
        let at = flat_of(at.truncate()).clamp(Vec2::new(-82.0, -60.0), Vec2::new(82.0, 60.0));
        node.moved(at.x, at.y)
    };
    let outline: Vec<_> = playback.court.outline().into_iter().map(flat_of).collect();
    let mut parts = vec![
        solid(Outline::polygon(outline.clone()), rgba(0x04101c, 0.7)),
        solid(Outline::stroke(&outline, 1.2), ink),
        solid(
            Outline::stroke(&[-size.x, size.x].map(|x| Vec2::Y * x * scale), 1.0),
            ink.with_w(0.25),
        ),
    ];
    parts.extend(Team::BOTH.map(|team| {
        let mouth = [-1.0, 1.0]
            .map(|side| flat_of(Vec2::new(side * GOAL_HALF_WIDTH_UU, -size.y * team.attack())));
        solid(Outline::stroke(&mouth, 3.5), team_ink(team))
    }));
    for (seat, car) in (0..playback.seats.len())
        .map(|seat| (seat, playback.car(seat, tick)))
        .filter(|(_, car)| !car.demolished)
    {
        let heading = flat_of(car.body.forward().truncate()).normalize_or(Vec2::X);
        let dart = |size: f32| {
            Outline::polygon([(1.0, 0.0), (-0.8, 0.75), (-0.8, -0.75)])
                .warped(|point| heading.rotate(point) * size)
        };
        let rim = (viewer.followed() == Some(seat)).then(|| solid(dart(7.0), Vec4::ONE));
        parts.push(placed(
            Node::group("", rim.into_iter().chain([solid(dart(4.6), team_ink(car.team))])),
            car.body.position,
        ));
    }
    let dot = |ball: soccar_sim::Body| {
        placed(
            solid(Outline::circle(2.8 + ball.position.z.clamp(0.0, 2000.0) / 900.0), Vec4::ONE),
            ball.position,
        )
    };
    Node::group("minimap", parts.into_iter().chain(playback.balls(tick).map(dot)))
}

fn scrub_bar(page: &mut Page, viewer: &Viewer) {
    let playback = viewer.playback();
    let time_s = viewer.tick() as f32 * TICK_S;
    let length_s = playback.length_s().max(TICK_S);
    let shown = format!("{}:{:04.1}", time_s as u32 / 60, (time_s % 60.0 * 10.0).floor() / 10.0);
    let slider = Widget::Slider { value: time_s, range: [0.0, length_s], step: 0.025, shown };
    let scrub = Control::new(
        "TIME",
        SCRUB,
        slider,
        changes(|at| Watch { at: Some(at), ..Watch::default() }),
    );
    let scrub = scrub
        .bare()
        .striding(STRIDE_S)
        .about("A ball is a goal, a shield a save, and a star a demolition");
    let track = scrub.track(SCRUB);
    let by_weight = [Stat::Demolition, Stat::Save, Stat::Goal]
        .into_iter()
        .flat_map(|stat| playback.highlights().iter().filter(move |mark| mark.stat == stat));
    let marks = by_weight.map(|mark| {
        let ink = team_ink(mark.team);
        let icon = match mark.stat {
            Stat::Goal => Node::group(
                "goal",
                [
                    solid(Outline::circle(6.0), Vec4::ONE),
                    solid(Outline::circle(4.6), team_colour(mark.team, 1.0)),
                ],
            ),
            Stat::Save => solid(
                Outline::polygon([(-4.0, -4.5), (4.0, -4.5), (3.6, 1.5), (0.0, 5.0), (-3.6, 1.5)]),
                ink,
            )
            .named("save"),
            _ => solid(star(5, [5.5, 2.4]), ink).named("demolition"),
        };
        icon.moved(
            track.min.x + track.size().x * mark.tick as f32 * TICK_S / length_s,
            SCRUB.min.y - 2.0,
        )
    });
    page.scenery.push(Node::group("marks", marks));
    page.first = Some(scrub.id.clone());
    page.add(scrub);
}

fn buttons(page: &mut Page, viewer: &Viewer) {
    let unchanged = Watch::default();
    let way = viewer.speed.signum();
    let steps = |frames| orders(ViewerCommand::Watch(Watch { step: Some(frames), ..unchanged }));
    let play =
        if viewer.is_playing { glyph(1.0, &[], &[-3.5, 3.5]) } else { glyph(way, &[1.0], &[]) };
    let speeds = Widget::DropDown {
        options: REPLAY_SPEEDS.map(|speed| format!("{}x", speed * way)).into(),
        chosen: REPLAY_SPEEDS.iter().position(|speed| *speed == viewer.speed.abs()),
    };
    let cameras = Widget::DropDown {
        options: ReplayCamera::ALL.map(|(name, _)| name.into()).into(),
        chosen: Some(viewer.camera() as usize),
    };
    let row = [
        (
            "LAST EVENT",
            40.0,
            glyph(-1.0, &[-6.0, 3.0], &[9.0]),
            orders(ViewerCommand::Event(-1)),
            "The last goal, save or demolition (M)",
        ),
        ("FRAME BACK", 40.0, glyph(-1.0, &[3.0], &[-5.0]), steps(-1), "Back by a frame (,)"),
        ("PLAY", 40.0, play, orders(ViewerCommand::PlayOrPause), "Play or pause (Space)"),
        ("FRAME ON", 40.0, glyph(1.0, &[3.0], &[-5.0]), steps(1), "On by a frame (.)"),
        (
            "NEXT EVENT",
            40.0,
            glyph(1.0, &[-6.0, 3.0], &[9.0]),
            orders(ViewerCommand::Event(1)),
            "The next goal, save or demolition (N)",
        ),
        (
            "SPEED",
            96.0,
            speeds,
            changes(move |index| Watch {
                speed: Some(REPLAY_SPEEDS[index as usize] * way),
                ..unchanged
            }),
            "Slower and faster ([ and ])",
        ),
        (
            if way > 0.0 { "REVERSE" } else { "FORWARDS" },
            104.0,
            Widget::Plate,
            orders(ViewerCommand::Reverse),
            "Play the other way (R)",
        ),
        (
            "CAMERA",
            150.0,
            cameras,
            changes(move |index| Watch {
                camera: Some(ReplayCamera::ALL[index as usize].1),
                ..unchanged
            }),
            "C changes it. To fly: W A S D Q E, and drag to look",
        ),
        (
            "BALL CAM",
            104.0,
            Widget::Plate,
            orders(ViewerCommand::BallCam),
            "Override the player's ball cam, or hand it back (B)",
        ),
        (
            if viewer.strokes.is_some() { "ERASE" } else { "DRAW" },
            96.0,
            Widget::Plate,
            orders(ViewerCommand::Draw),
            "Pause, and drag on the picture to draw (V)",
        ),
        (
            "TAKE OVER",
            120.0,
            Widget::Plate,
            opens(Screen::TakeOver),
            "Play on from here, against bots",
        ),
        (
            "STATS",
            96.0,
            Widget::Plate,
            opens(Screen::ReplayStats(0)),
            "Each player's figures and heat map",
        ),
        (
            "HIDE",
            96.0,
            Widget::Plate,
            orders(ViewerCommand::Watch(Watch { controls: Some(false), ..unchanged })),
            "H or a click brings the controls back",
        ),
        (
            "MENU",
            96.0,
            Widget::Plate,
            opens(Screen::ViewerMenu),
            "The keys, links, sessions, and the way out",
        ),
    ];
    let mut x = 18.0;
    for (label, width, widget, handler, about) in row {
        let id = soccar_ui::widgets::slug(match label {
            "FORWARDS" => "REVERSE",
            "ERASE" => "DRAW",
            other => other,
        });
        page.add(
            Control::new(label, Rect::new(x, 662.0, width, 24.0), widget, handler)
                .with_id(id)
                .bare()
                .about(about),
        );
        x += width + 6.6;
    }
}

fn orders(order: ViewerCommand) -> Handler {
    handler(move |cx| cx.command = Some(Command::Viewer(order)))
}

fn changes(watch: impl Fn(f32) -> Watch + 'static) -> Handler {
    handler(move |cx| cx.command = Some(Command::Viewer(ViewerCommand::Watch(watch(cx.number())))))
}

/// Triangles and bars, each with the x of its middle, pointing `way`.
fn glyph(way: f32, triangles: &[f32], bars: &[f32]) -> Widget {
    let triangles = triangles
        .iter()
        .map(|x| Outline::polygon([(x - 4.5, -6.0), (x + 4.5, 0.0), (x - 4.5, 6.0)]));
    let bars = bars
        .iter()
        .map(|x| Outline::rounded(Vec2::new(x - 1.5, -6.0), Vec2::new(x + 1.5, 6.0), [0.0; 4]));
    let shapes = triangles.chain(bars).map(|outline| {
        solid(outline.warped(|point| point * Vec2::new(way, 1.0)), Vec4::ONE).moved(20.0, 12.0)
    });
    let plate = shaded(
        Rect::new(0.0, 0.0, 40.0, 24.0),
        3.0,
        [0x2c6590, 0x123a5c].map(|rgb| rgba(rgb, 1.0)),
    );
    Widget::Tile { face: Node::group("", [plate].into_iter().chain(shapes)), is_chosen: false }
}

fn solid(outline: Outline, colour: Vec4) -> Node {
    Node::shape("", outline, Fill::Solid(colour))
}

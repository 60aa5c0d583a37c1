//! The forms and names that the screens for setting up a match share.

use glam::Vec2;
use soccar_bots::Bot;
use soccar_controls::PLAYER;
use soccar_setup::{MatchConfig, Opening, TrainingPack};
use soccar_sim::{Mode, Overtime, Team};
use soccar_ui::widgets::skin::shaded;

use crate::prelude::*;
use crate::state::draft::Draft;

const FORM_PLACE: [f32; 3] = [34.0, 100.0, 620.0];
pub const MODES: [(&str, Mode); 3] =
    [("SOCCAR", Mode::Soccar), ("SNOW DAY", Mode::SnowDay), ("HEATSEEKER", Mode::Heatseeker)];
#[rustfmt::skip]
pub const BOTS: [(&str, Bot); 6] = [
    ("BEGINNER", Bot::Beginner), ("ROOKIE", Bot::Rookie), ("PRO", Bot::Pro), ("ALL-STAR", Bot::AllStar), ("NEXTO", Bot::Nexto), ("OUTSIDE", Bot::Outside),
];

pub fn name_of<T: PartialEq>(names: &[(&'static str, T)], value: T) -> &'static str {
    names.iter().find(|(_, own)| *own == value).map_or("FREE PLAY", |(name, _)| name)
}

pub fn arena_name(id: &str) -> String {
    id.replace(['-', '_', '/'], " ").to_uppercase()
}

/// One of the three wide tiles of a sheet.
pub fn wide_tile(
    [row, rows]: [u8; 2],
    [name, about, note]: [&str; 3],
    icon: Node,
    handler: Handler,
) -> Control {
    let pitch = 429.0 / f32::from(rows);
    let whole = Rect::new(0.0, 0.0, 626.0, pitch - 11.0);
    let middle = (pitch - 11.0) / 2.0;
    let face = [
        shaded(whole, 4.0, [rgba(0x1d5686, 0.9), rgba(0x0a2440, 0.9)]),
        icon.transformed(glam::Affine2::from_scale(Vec2::splat(2.8))).moved(72.0, middle),
        Node::text("", heading(name, 36.0).aligned(Align::Left)).moved(144.0, middle - 18.0),
        words(about, 17.0, PALE, 460.0).moved(146.0, middle + 22.0),
        Node::text("", text(note, 16.0).aligned(Align::Right).coloured(rgba(GOLD, 1.0)))
            .moved(608.0, 26.0),
    ];
    let widget = Widget::Tile { face: Node::group("", face), is_chosen: false };
    Control::new(name, whole.moved(34.0, 100.0 + pitch * f32::from(row)), widget, handler)
}

pub fn starts_pack(pack: &'static TrainingPack) -> Handler {
    handler(|cx| {
        let mut config = MatchConfig {
            training: Some(pack.id.clone()),
            countdown: false,
            ..cx.config.free_play()
        };
        config.cars[PLAYER].team = Team::Blue;
        cx.start(Some(Opening::Loading), config);
    })
}

pub fn draft_form(name: &str, rows: u8, context: Context) -> Form<Draft> {
    Form::new(sheet(name), FORM_PLACE, rows, context.menus.draft.clone(), |cx| &mut cx.menus.draft)
}

pub fn starts_exhibition() -> Handler {
    handler(|cx| cx.start(Some(Opening::Loading), cx.menus.draft.game.config(cx.config)))
}

/// `bots` adds its row among them.
pub fn match_rules(form: &mut Form<Draft>, bots: impl FnOnce(&mut Form<Draft>)) {
    form.choice("MODE", "A ball, a puck, or a ball that seeks the goal", &MODES, |draft| {
        &mut draft.game.mode
    });
    form.choice(
        "TEAMS",
        "The cars on each side",
        &[("1V1", 1), ("2V2", 2), ("3V3", 3), ("4V4", 4)],
        |draft| &mut draft.game.team_size,
    );
    bots(form);
    let lengths = [
        ("2 MINUTES", 2.0),
        ("5 MINUTES", 5.0),
        ("10 MINUTES", 10.0),
        ("20 MINUTES", 20.0),
        ("UNLIMITED", 0.0),
    ];
    form.choice("LENGTH", "", &lengths, |draft| &mut draft.game.rules.minutes);
    let limits = [
        ("NONE", 0),
        ("1 GOAL", 1),
        ("3 GOALS", 3),
        ("5 GOALS", 5),
        ("7 GOALS", 7),
        ("10 GOALS", 10),
    ];
    form.choice("SCORE LIMIT", "The first team to reach it wins", &limits, |draft| {
        &mut draft.game.rules.score_limit
    });
    let overtimes = [
        ("UNLIMITED", Overtime::Unlimited),
        ("5 MIN, FIRST SCORER", Overtime::FirstScorer),
        ("5 MIN, RANDOM", Overtime::Random),
    ];
    form.choice("OVERTIME", "What settles a draw", &overtimes, |draft| {
        &mut draft.game.rules.overtime
    });
}

/// Under the rules: the arena, the mutators and `start`.
pub fn with_start(form: Form<Draft>, start: Control) -> Page {
    let is_plain =
        (form.subject.game.mutators, form.subject.game.game_speed) == (Default::default(), 1.0);
    let mut page = form.page;
    let buttons = [
        button(format!("ARENA: {}", arena_name(&form.subject.game.arena)), opens(Screen::Arenas))
            .with_id("arena"),
        button(
            format!("MUTATORS: {}", if is_plain { "NONE" } else { "CUSTOM" }),
            opens(Screen::Mutators),
        )
        .with_id("mutators"),
    ];
    column(&mut page, sheet_row(322.0, 32.0), buttons);
    page.first = Some(start.id.clone());
    sheet_buttons(&mut page, 470.0, [start]);
    footer(&mut page, []);
    page
}

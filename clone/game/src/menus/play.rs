//! The ways into a game: the modes, an exhibition with its mutators and arena, the training packs, and loading.

use glam::Vec2;
use soccar_sim::{BoostAmount, Demolition, Overtime, TICK_S, Team};
use soccar_ui::widgets::skin::{BRIGHT, flat, shaded};
use soccar_ui::widgets::{Viewport, Widget};
use soccar_ui::{Align, Node, Rect, rgba};

use super::draft::Draft;
use super::form::Form;
use super::garage::icons;
use super::layout::*;
use super::questions::{Question, confirms};
use super::screen::LOADING_TICKS;
use super::{Act, Control, Page, Screen, Sight, act};
use crate::game::PLAYER;
use crate::hud::style::{GOLD, PALE, heading, text};
use crate::training::TrainingPack;
use crate::{Bot, Mode, Opening, Setup, Slot};

const FORM: [f32; 3] = [34.0, 100.0, 620.0];
pub(super) const MODES: [(&str, Mode); 3] =
    [("SOCCAR", Mode::Soccar), ("SNOW DAY", Mode::SnowDay), ("HEATSEEKER", Mode::Heatseeker)];
#[rustfmt::skip]
pub(super) const BOTS: [(&str, Bot); 6] = [
    ("BEGINNER", Bot::Beginner), ("ROOKIE", Bot::Rookie), ("PRO", Bot::Pro), ("ALL-STAR", Bot::AllStar), ("NEXTO", Bot::Nexto), ("OUTSIDE", Bot::Outside),
];
const TIPS: [&str; 6] = [
    "A small pad gives 12 boost, and a large one fills the tank.",
    "Jump twice while steering to dodge. A dodge hits the ball harder.",
    "Ball cam keeps the ball in view wherever you drive.",
    "Hit an opponent at supersonic speed to demolish them.",
    "Powerslide as you land sideways to keep your speed.",
    "Every match that you finish earns an item, until you have them all.",
];

pub(super) fn name_of<T: PartialEq>(names: &[(&'static str, T)], value: T) -> &'static str {
    names.iter().find(|(_, own)| *own == value).map_or("FREE PLAY", |(name, _)| name)
}

fn arena_name(id: &str) -> String {
    id.replace(['-', '_', '/'], " ").to_uppercase()
}

/// One of the three wide tiles of a sheet.
fn offer([row, rows]: [u8; 2], [name, about, note]: [&str; 3], icon: Node, act: Act) -> Control {
    let pitch = 429.0 / f32::from(rows);
    let (whole, middle) = (Rect::new(0.0, 0.0, 626.0, pitch - 11.0), (pitch - 11.0) / 2.0);
    let face = [
        shaded(whole, 4.0, [rgba(0x1d5686, 0.9), rgba(0x0a2440, 0.9)]),
        icon.transformed(glam::Affine2::from_scale(Vec2::splat(2.8))).moved(72.0, middle),
        Node::text("", heading(name, 36.0).aligned(Align::Left)).moved(144.0, middle - 18.0),
        words(about, 17.0, PALE, 460.0).moved(146.0, middle + 22.0),
        Node::text("", text(note, 16.0).aligned(Align::Right).coloured(rgba(GOLD, 1.0)))
            .moved(608.0, 26.0),
    ];
    let widget = Widget::Tile { face: Node::group("", face), is_chosen: false };
    Control::new(name, whole.moved(34.0, 100.0 + pitch * f32::from(row)), widget, act)
}

pub(super) fn modes(_: Sight) -> Page {
    let mut page = sheet("PLAY");
    let free_play = act(|turn| {
        turn.start(
            Some(Opening::Loading),
            Setup { arena: turn.menus.draft.game.arena.clone(), ..turn.setup.alone() },
        )
    });
    page.controls.extend([
        offer(
            [0, 4],
            ["EXHIBITION", "A match against bots, under your own rules", ""],
            icons::cup(),
            opens(Screen::Exhibition),
        ),
        offer(
            [1, 4],
            ["FREE PLAY", "You and the ball, for as long as you like", ""],
            icons::of(Slot::Body),
            free_play,
        ),
        offer(
            [2, 4],
            ["TRAINING", "Set shots for strikers, goalies and flyers", ""],
            icons::target(),
            opens(Screen::Training),
        ),
        offer(
            [3, 4],
            ["PRIVATE MATCH", "Online with friends, by name and password", ""],
            icons::globe(),
            opens(Screen::PrivateMatch),
        ),
    ]);
    footer(
        &mut page,
        [button("ARENA", opens(Screen::Arenas)).about("For Free Play and exhibitions")],
    );
    page
}

pub(super) fn starts_pack(pack: &'static TrainingPack) -> Act {
    act(|turn| {
        let mut setup =
            Setup { training: Some(pack.id.clone()), countdown: false, ..turn.setup.alone() };
        setup.cars[PLAYER].team = Team::Blue;
        turn.start(Some(Opening::Loading), setup);
    })
}

pub(super) fn training(sight: Sight) -> Page {
    let mut page = sheet("TRAINING");
    for (row, pack) in (0..).zip(TrainingPack::all()) {
        let best = sight.setup.profile.training.get(&pack.id);
        let note = best.map_or(format!("{} SHOTS", pack.shots.len()), |best| {
            format!("BEST {best} / {}", pack.shots.len())
        });
        let icon =
            [icons::target(), icons::shield(), icons::of(Slot::Boost)][pack.aim as usize].clone();
        page.add(offer([row, 3], [&pack.name, &pack.about, &note], icon, starts_pack(pack)));
    }
    footer(&mut page, []);
    page
}

pub(super) fn form(name: &str, rows: u8, sight: Sight) -> Form<Draft> {
    Form::new(sheet(name), FORM, rows, sight.menus.draft.clone(), |turn| &mut turn.menus.draft)
}

pub(super) fn exhibition(sight: Sight) -> Page {
    let mut form = form("EXHIBITION", 9, sight);
    let is_on_offer = |(_, bot): &(_, Bot)| match bot {
        Bot::Nexto => sight.assets.nexto().is_some(),
        Bot::Outside => sight.setup.has_outside_bots(),
        _ => true,
    };
    let levels: Vec<_> = BOTS.into_iter().filter(is_on_offer).collect();
    match_rules(&mut form, |form| {
        form.choice("BOTS", "How well they play", &levels, |draft| &mut draft.game.bots)
    });
    let start = if sight.has_a_match_at_stake() {
        confirms(Question::NewMatch)
    } else {
        starts_exhibition()
    };
    with_start(form, button("START MATCH", start))
}

pub(super) fn starts_exhibition() -> Act {
    act(|turn| turn.start(Some(Opening::Loading), turn.menus.draft.applied_to(turn.setup)))
}

/// `bots` adds its row among them.
pub(super) fn match_rules(form: &mut Form<Draft>, bots: impl FnOnce(&mut Form<Draft>)) {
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
pub(super) fn with_start(form: Form<Draft>, start: Control) -> Page {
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
    column(&mut page, Rect::new(34.0, 322.0, 620.0, 32.0), buttons);
    page.first = Some(start.id.clone());
    column(&mut page, Rect::new(34.0, 470.0, 620.0, 48.0), [start]);
    footer(&mut page, []);
    page
}

/// The game words its mutators ("light", "big"), but the numbers behind the words are not recovered, so ours show the numbers.
#[rustfmt::skip]
pub(super) fn mutators(sight: Sight) -> Page {
    let mut form = form("MUTATORS", 12, sight);
    let mut scale = |label, multiples: &[f32], part: fn(&mut Draft) -> &mut f32| {
        let name = |multiple: &f32| match multiple { 1.0 => "DEFAULT".into(), -1.0 => "REVERSED".into(), _ => format!("{:.0}%", multiple * 100.0) };
        let names: Vec<String> = multiples.iter().map(name).collect();
        form.choice(label, "", &Vec::from_iter(names.iter().map(String::as_str).zip(multiples.iter().copied())), part);
    };
    if !sight.menus.has(|screen| screen == Screen::CreateMatch) {
        scale("GAME SPEED", &[0.5, 0.75, 1.0, 1.25], |draft| &mut draft.game.game_speed);
    }
    scale("BALL SIZE", &[0.6, 1.0, 1.5, 2.5], |draft| &mut draft.game.mutators.ball_size);
    scale("BALL WEIGHT", &[0.25, 0.5, 1.0, 3.0], |draft| &mut draft.game.mutators.ball_weight);
    scale("BALL BOUNCE", &[0.5, 1.0, 1.3, 1.6], |draft| &mut draft.game.mutators.ball_bounce);
    scale("BALL TOP SPEED", &[0.25, 0.5, 1.0, 1.5], |draft| &mut draft.game.mutators.ball_speed);
    scale("GRAVITY", &[-1.0, 0.5, 1.0, 1.75, 5.0], |draft| &mut draft.game.mutators.gravity);
    scale("BOOST STRENGTH", &[1.0, 1.5, 2.0, 5.0, 10.0], |draft| &mut draft.game.mutators.boost_strength);
    form.choice_by("BOOST AMOUNT", "", &["DEFAULT", "SLOW RECHARGE", "RAPID RECHARGE", "NONE", "UNLIMITED"], |draft, index| {
        let amount = [BoostAmount::Standard, BoostAmount::SlowRecharge, BoostAmount::RapidRecharge, BoostAmount::None].get(index).copied();
        (draft.game.mutators.boost_amount, draft.game.mutators.unlimited_boost) = (amount.unwrap_or_default(), amount.is_none());
    });
    let demolitions = [
        ("DEFAULT", Demolition::Standard), ("OFF", Demolition::Off), ("FRIENDLY FIRE", Demolition::FriendlyFire),
        ("ON CONTACT", Demolition::OnContact), ("ON ANY CONTACT", Demolition::OnContactFriendlyFire),
    ];
    form.choice("DEMOLITION", "", &demolitions, |draft| &mut draft.game.mutators.demolition);
    form.choice("RESPAWN", "", &[("1 SECOND", 1.0), ("2 SECONDS", 2.0), ("3 SECONDS", 3.0)], |draft| &mut draft.game.mutators.respawn_s);
    let reset = act(|turn| (turn.menus.draft.game.mutators, turn.menus.draft.game.game_speed) = (Default::default(), 1.0));
    footer(&mut form.page, [button("DEFAULTS", reset)]);
    form.page
}

pub(super) fn arenas(sight: Sight) -> Page {
    let (mut page, whole) = (sheet("ARENA"), Rect::new(0.0, 0.0, 200.0, 134.0));
    page.viewport = Some(Viewport { rect: Rect::new(34.0, 100.0, 620.0, 420.0), pitch: 143.0 });
    let mut arenas: Vec<_> = sight.assets.arenas().collect();
    arenas.sort_by_key(|(id, _)| !id.starts_with(soccar_art::ids::STADIUM));
    for (index, (id, level)) in (0_u16..).zip(arenas) {
        let face = [
            sight.thumbnails().arena(id, level, whole),
            flat(Rect::new(0.0, 108.0, 200.0, 26.0), 0.0, rgba(0x020814, 0.8)),
            words(arena_name(id), 16.0, 0xffffff, 180.0).moved(10.0, 121.0),
        ];
        let (is_chosen, own) = (id.eq_ignore_ascii_case(&sight.menus.draft.game.arena), id.clone());
        let choose = act(move |turn| {
            turn.menus.draft.game.arena.clone_from(&own);
            turn.menus.close();
        });
        let rect =
            whole.moved(34.0 + 210.0 * f32::from(index % 3), 100.0 + 143.0 * f32::from(index / 3));
        page.add(
            Control::new(
                arena_name(id),
                rect,
                Widget::Tile { face: Node::group("", face), is_chosen },
                choose,
            )
            .scrolling(),
        );
    }
    footer(&mut page, []);
    page
}

/// The arena is drawn behind it, so that a host fetches and builds what the game needs meanwhile.
pub(super) fn loading(sight: Sight) -> Page {
    let (setup, mut page) = (sight.setup, Page::default());
    let what = match setup.training.as_deref().and_then(TrainingPack::named) {
        Some(pack) => format!("{} TRAINING", pack.name),
        None if setup.mode == Mode::FreePlay => "FREE PLAY".into(),
        None => format!("{0}V{0} {1}", setup.cars.len().div_ceil(2), name_of(&MODES, setup.mode)),
    };
    let (bar, done) = (
        |share: f32| Rect::new(150.0, 470.0, 980.0 * share, 4.0),
        sight.age_s / (LOADING_TICKS as f32 * TICK_S),
    );
    let arena = sight.assets.arenas().find(|(id, _)| id.eq_ignore_ascii_case(&setup.arena));
    page.scenery.extend(arena.map(|(id, level)| {
        sight.thumbnails().arena(id, level, Rect::new(150.0, 260.0, 270.0, 180.0))
    }));
    page.scenery.extend([
        words(what, 22.0, PALE, 660.0).moved(456.0, 310.0),
        title(heading(arena_name(&setup.arena), 76.0).aligned(Align::Left).within(670.0))
            .moved(452.0, 372.0),
        flat(bar(1.0), 0.0, rgba(BRIGHT, 0.2)),
        flat(bar(done.min(1.0)), 0.0, rgba(BRIGHT, 1.0)),
        words(TIPS[(setup.seed % TIPS.len() as u64) as usize], 18.0, PALE, 980.0)
            .moved(150.0, 506.0),
    ]);
    page
}

//! The mutators of the next match.

use soccar_sim::{BoostAmount, Demolition};

use crate::parts::matches::draft_form;
use crate::prelude::*;
use crate::state::draft::Draft;

pub const DEFINITION: Definition = Definition::new("mutators", page);

/// The game words its mutators ("light", "big"), but the numbers behind the words are not recovered, so ours show the numbers.
#[rustfmt::skip]
fn page(context: Context) -> Page {
    let mut form = draft_form("MUTATORS", 12, context);
    let mut scale = |label, multiples: &[f32], part: fn(&mut Draft) -> &mut f32| {
        let name = |multiple: &f32| match multiple { 1.0 => "DEFAULT".into(), -1.0 => "REVERSED".into(), _ => format!("{:.0}%", multiple * 100.0) };
        let names: Vec<String> = multiples.iter().map(name).collect();
        form.choice(label, "", &Vec::from_iter(names.iter().map(String::as_str).zip(multiples.iter().copied())), part);
    };
    if !context.menus.has(Screen::CreateMatch) {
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
        draft.game.mutators.boost_amount = amount.unwrap_or_default();
draft.game.mutators.unlimited_boost = amount.is_none();
    });
    let demolitions = [
        ("DEFAULT", Demolition::Standard), ("OFF", Demolition::Off), ("FRIENDLY FIRE", Demolition::FriendlyFire),
        ("ON CONTACT", Demolition::OnContact), ("ON ANY CONTACT", Demolition::OnContactFriendlyFire),
    ];
    form.choice("DEMOLITION", "", &demolitions, |draft| &mut draft.game.mutators.demolition);
    form.choice("RESPAWN", "", &[("1 SECOND", 1.0), ("2 SECONDS", 2.0), ("3 SECONDS", 3.0)], |draft| &mut draft.game.mutators.respawn_s);
    let reset = handler(|cx| (cx.menus.draft.game.mutators, cx.menus.draft.game.game_speed) = (Default::default(), 1.0));
    footer(&mut form.page, [button("DEFAULTS", reset)]);
    form.page
}

//! A 3v3 kickoff with every hitbox, in which everyone boosts at the ball.

use soccar::sim::{Hitbox, KickoffSpot, Team};
use soccar::{Action, Assets, Entrant, Game, Input, Setup, Slot};

pub fn kickoff_in(assets: &Assets, arena: &str) -> Game {
    let spots = [KickoffSpot::Centre, KickoffSpot::LeftCorner, KickoffSpot::RightCorner];
    let entrant = |(index, hitbox): (usize, Hitbox)| {
        let team = [Team::Blue, Team::Orange][index / 3];
        let mut car = Entrant { team, hitbox, spot: spots[index % 3], ..Entrant::default() };
        // No two wear the same, so that nothing shares a draw.
        for slot in [Slot::Decal, Slot::Wheels, Slot::Topper, Slot::Antenna] {
            car.loadout.items.insert(slot, slot.items()[index].id.clone());
        }
        car
    };
    let mut setup = Setup::default();
    setup.config.arena = arena.into();
    setup.config.cars = Hitbox::ALL.into_iter().enumerate().map(entrant).collect();
    setup.launch.ball_cam = true;
    setup.config.mutators.unlimited_boost = true;
    let mut game = Game::new(assets, setup).expect("six cars fit");
    for car in 0..6 {
        game.input(Input::Action { car, action: Action::Boost, value: 1.0 });
    }
    game
}

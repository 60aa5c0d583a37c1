//! The figures that the game itself counts.

use super::{Figures, Sheet, ratio};
use crate::{Demolition, Replay};

impl Replay {
    /// The header has the last word on a total, since the game awards some after the last frame. It lacks those
    /// who left, and forgets what came before a rejoin.
    pub fn final_total(&self, player: usize, stat: &str) -> u32 {
        let name = &self.players[player].name;
        let is_unique = self.players.iter().filter(|other| other.name == *name).count() == 1;
        let stated = self
            .scoreboard
            .iter()
            .find(|total| is_unique && total.player_name == *name && total.stat == stat);
        self.total(player, stat).max(stated.map_or(0, |total| total.amount))
    }
}

pub(super) fn core(replay: &Replay, player: usize) -> Figures {
    let total = |player, stat| replay.final_total(player, stat) as f32;
    let mut sheet = Sheet::default();
    for stat in ["Score", "Goals", "Assists", "Saves", "Shots"] {
        sheet.set(stat.to_lowercase(), total(player, stat));
    }
    sheet.set("shooting_percentage", 100.0 * ratio(total(player, "Goals"), total(player, "Shots")));
    let has_frames = !replay.frames.is_empty();
    sheet.set("epic_saves", has_frames.then(|| replay.total(player, "EpicSaves") as f32));

    let own = replay.players[player].team;
    let members = |team| {
        (0..replay.players.len()).filter(move |other| replay.players[*other].team == Some(team))
    };
    let goals_against = own.map(|own| {
        let recorded = replay.goals.iter().filter(|goal| goal.team != own).count() as f32;
        // A recording can begin in the middle of a match.
        recorded
            + replay.scores.first().map_or(replay.score, |(_, first)| *first)[own.other().index()]
                as f32
    });
    let is_best = own.map(|own| {
        let best = members(own).rev().max_by_key(|mate| replay.final_total(*mate, "Score"));
        replay.score[own.index()] > replay.score[own.other().index()] && best == Some(player)
    });
    sheet.set("goals_against", goals_against);
    sheet.set(
        "shots_against",
        own.map(|own| {
            members(own.other())
                .map(|rival| total(rival, "Shots"))
                .fold(0.0, |sum, shots| sum + shots)
        }),
    );
    sheet.set("mvp", is_best.map(f32::from));
    sheet.0
}

pub(super) fn demolitions(replay: &Replay, player: usize) -> Figures {
    let count = |side: fn(&Demolition) -> Option<usize>| {
        replay.demolitions.iter().filter(|each| side(each) == Some(player)).count() as f32
    };
    let mut sheet = Sheet::default();
    sheet.set("inflicted", count(|each| each.attacker));
    sheet.set("taken", count(|each| each.victim));
    sheet.known_if(!replay.frames.is_empty())
}

//! The figures of where a player is: on the pitch, from the ball, and among their team.

use glam::{Vec2, Vec3};
use soccar_sim::shape::facts::BACK_WALL_UU;
use soccar_sim::{Body, Team};

use super::{Figures, Mean, Sheet, Span, band, movement};
use crate::{BodyId, BodyKind, Replay};

type HeatMap = [[f32; 16]; 20];

#[derive(Clone, Default)]
struct Sums {
    thirds_s: [f32; 3],
    halves_s: [f32; 2],
    sides_s: [f32; 2],
    /// Most back, most forward, closest to the ball, and farthest from it.
    ranks_s: [f32; 4],
    from_ball: Mean,
    /// While their own team touched it last, and while the other did.
    from_ball_by_possession: [Mean; 2],
    from_mates: Mean,
    goals_as_last_defender: f32,
    heat_map: HeatMap,
}

/// Where everything was last seen.
struct Field<'a> {
    replay: &'a Replay,
    /// By player.
    cars: Vec<Option<(BodyId, Body)>>,
    ball: Option<Vec3>,
    possession: Option<Team>,
}

pub(super) fn figures(
    replay: &Replay,
    spans: &[Span],
    played_s: &[f32],
) -> Vec<(Figures, HeatMap)> {
    let mut all = vec![Sums::default(); replay.players.len()];
    let mut field = Field { replay, cars: vec![None; all.len()], ball: None, possession: None };
    let mut possessions = replay.possessions.iter().peekable();
    let mut goals = replay.goals.iter().peekable();
    let size = replay.court().size().truncate();
    for (index, (frame, span)) in replay.frames.iter().zip(spans).enumerate() {
        // The goal's blast moves the cars in the goal's own frame.
        while let Some(goal) = goals.next_if(|goal| goal.frame <= index) {
            for (player, sums) in all.iter_mut().enumerate() {
                let concedes = replay.players[player].team == Some(goal.team.other());
                sums.goals_as_last_defender += f32::from(concedes && field.ranks(player)[0]);
            }
        }
        while let Some((_, team)) = possessions.next_if(|(from, _)| *from <= index) {
            field.possession = Some(*team);
        }
        let ball =
            frame.samples.iter().rfind(|sample| !matches!(sample.kind, BodyKind::Car { .. }));
        field.ball = ball.map(|sample| sample.body.position).or(field.ball);
        for sample in &frame.samples {
            let Some(player) = sample.driver() else { continue };
            let last = field.cars[player].replace((sample.id, sample.body));
            if movement::is_news(sample, last.map(|(_, body)| body), frame.state) {
                all[player].take_sample(&field, player, sample.body.position);
            }
        }
        for car in &mut field.cars {
            car.take_if(|(id, _)| frame.removed.contains(id) || frame.demolished.contains(id));
        }
        for (player, sums) in all.iter_mut().enumerate() {
            let Some((_, body)) = field.cars[player] else { continue };
            let own = body.position.truncate() * replay.attack(player);
            sums.take_span(&field, player, body.position, *span);
            let cell = ((Vec2::new(-own.x, own.y) / size + 1.0) * Vec2::new(8.0, 10.0)).as_uvec2();
            sums.heat_map[cell.y.min(19) as usize][cell.x.min(15) as usize] +=
                span.length_s * f32::from(frame.is_live());
        }
    }
    let sheets = all.iter().zip(played_s).map(|(sums, played_s)| {
        (sums.sheet(*played_s).known_if(sums.halves_s != [0.0; 2]), sums.heat_map)
    });
    sheets.collect()
}

impl Field<'_> {
    fn mates(&self, player: usize) -> impl Iterator<Item = Vec3> {
        let players = &self.replay.players;
        let is_mate =
            move |other: &usize| *other != player && players[*other].team == players[player].team;
        (0..self.cars.len()).filter(is_mate).filter_map(|mate| Some(self.cars[mate]?.1.position))
    }

    /// As [`Sums::ranks_s`].
    fn ranks(&self, player: usize) -> [bool; 4] {
        let Some((_, Body { position, .. })) = self.cars[player] else { return [false; 4] };
        let ball = self.ball.unwrap_or_default();
        self.mates(player).fold([true; 4], |[back, forward, closest, farthest], mate| {
            let ahead = (mate.y - position.y) * self.replay.attack(player);
            let further = mate.distance(ball) - position.distance(ball);
            [
                back && ahead >= 0.0,
                forward && ahead <= 0.0,
                closest && further >= 0.0,
                farthest && further <= 0.0,
            ]
        })
    }
}

impl Sums {
    fn take_sample(&mut self, field: &Field, player: usize, position: Vec3) {
        let Some(ball) = field.ball else { return };
        self.from_ball.add(ball.distance(position), 1.0);
        if let Some(team) = field.possession {
            let is_theirs = field.replay.players[player].team != Some(team);
            self.from_ball_by_possession[usize::from(is_theirs)].add(ball.distance(position), 1.0);
        }
    }

    fn take_span(&mut self, field: &Field, player: usize, position: Vec3, span: Span) {
        let attack = field.replay.attack(player);
        self.thirds_s[band(position.y * attack, &[-BACK_WALL_UU / 3.0, BACK_WALL_UU / 3.0])] +=
            span.length_s;
        self.halves_s[band(position.y * attack, &[0.0])] += span.length_s;
        if let Some(ball) = field.ball {
            self.sides_s[band(position.y * attack, &[ball.y * attack])] += span.length_s;
        }
        for mate in field.mates(player) {
            self.from_mates.add(mate.distance(position), span.length_s);
        }
        // The site's totals show that it counts a countdown for the back and the farthest, and not for the others.
        let counts = [true, !span.is_counting_down, !span.is_counting_down, true];
        for (rank, holds) in field.ranks(player).into_iter().enumerate() {
            self.ranks_s[rank] += span.length_s * f32::from(holds && counts[rank]);
        }
    }

    fn sheet(&self, played_s: f32) -> Sheet {
        let mut sheet = Sheet::default();
        let driven_s = Some(self.halves_s.iter().sum());
        let with_ball_s = self.from_ball.get().map(|_| self.sides_s.iter().sum());
        let [back_s, forward_s, closest_s, farthest_s] = self.ranks_s;
        sheet.set("avg_distance_to_ball", self.from_ball.get());
        sheet.set("avg_distance_to_ball_possession", self.from_ball_by_possession[0].get());
        sheet.set("avg_distance_to_ball_no_possession", self.from_ball_by_possession[1].get());
        sheet.set("avg_distance_to_mates", self.from_mates.get());
        sheet.set("goals_against_while_last_defender", self.goals_as_last_defender);
        sheet.set_spells(
            ["defensive_third", "neutral_third", "offensive_third"],
            self.thirds_s,
            driven_s,
        );
        sheet.set_spells(["defensive_half", "offensive_half"], self.halves_s, driven_s);
        sheet.set_spells(["behind_ball", "infront_ball"], self.sides_s, with_ball_s);
        sheet.set_spells(["most_back", "most_forward"], [back_s, forward_s], Some(played_s));
        sheet.set_spells(
            ["closest_to_ball", "farthest_from_ball"],
            [closest_s, farthest_s],
            with_ball_s.map(|_| played_s),
        );
        sheet
    }
}

//! What each level can do.

use crate::Bot;

#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// It makes a new plan this often.
    pub thinks_every_ticks: u32,
    pub top_speed_uu_s: f32,
    /// The highest ball that it jumps for.
    pub reach_uu: f32,
    /// It misjudges where the ball will be by up to this.
    pub error_uu: f32,
    /// How much longer it will wait for a shot than for any hit.
    pub patience_ticks: u32,
    /// It dodges into the ball, and for speed.
    pub dodges: bool,
    pub seeks_boost: bool,
    pub flies: bool,
}

impl Skill {
    pub fn of(level: Bot) -> Self {
        let (thinks_every_ticks, top_speed_uu_s, reach_uu, error_uu, patience_ticks) = match level {
            Bot::Beginner => (60, 1050.0, 130.0, 75.0, 0),
            Bot::Rookie => (36, 1400.0, 180.0, 60.0, 10),
            Bot::Pro => (30, 1750.0, 240.0, 55.0, 20),
            _ => (6, 2300.0, 500.0, 0.0, 160),
        };
        Self {
            thinks_every_ticks,
            top_speed_uu_s,
            reach_uu,
            error_uu,
            patience_ticks,
            dodges: level >= Bot::Pro,
            seeks_boost: level >= Bot::Pro,
            flies: level >= Bot::AllStar,
        }
    }
}

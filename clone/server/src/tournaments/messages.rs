//! What a change to a tournament means for one player, in words.

use soccar_psynet::records::*;

use super::LiveTournament;

/// Empty if it means nothing new.
pub(super) fn for_player(
    before: &LiveTournament,
    after: &LiveTournament,
    id: PlayerId,
    has_second_chance: bool,
) -> String {
    let title = &after.about().title;
    let stages = [before, after].map(|tour| tour.about().stage);
    let was = before.bracket.contender(id);
    let is = after.bracket.contender(id);
    let own = after.bracket.team_of(id);
    let has_stayed = own.is_some_and(|team| team.stayers().any(|player| player.player_id == id));
    let last = own.and_then(|team| after.bracket.match_of(team.team_id));
    match (was, is) {
        (None, None) => String::new(),
        (None, Some(_)) => format!("You are registered for {title}."),
        (Some(_), Some(_)) if stages == [TourStage::Open, TourStage::Playing] => {
            format!("{title} has begun.")
        }
        (Some(_), Some(team))
            if after.is_announced && !before.is_announced && !team.is_checked_in =>
        {
            format!("Check-in for {title} is open.")
        }
        (Some(_), Some(_)) => String::new(),
        (Some(_), None) if stages[1] == TourStage::Open => {
            format!("You are no longer registered for {title}.")
        }
        (Some(_), None) if own.is_none() => {
            format!("You were not checked in when {title} was to start.")
        }
        (Some(_), None) if stages[1] == TourStage::Cancelled => {
            format!("{title} has been cancelled.")
        }
        (Some(_), None) if !has_stayed => format!("You have left {title}."),
        (Some(_), None) if after.bracket.champion() == own => format!("You have won {title}!"),
        (Some(_), None) if has_second_chance && last.is_some_and(|last| last.round == 0) => {
            format!("You are out of {title}. Its second chance is open.")
        }
        (Some(_), None) => format!("You are out of {title}."),
    }
}

//! The list of screens. To add one, add a line to the list, and the file that it names to `screens/`.

use soccar_controls::Action;
use soccar_psynet::PlayerId;

use crate::question::Question;

/// Calls `$then` with the list. Each line has a screen's variant of [`Screen`], with what it is opened on, and the
/// module that defines it.
macro_rules! with_screens {
    ($then:ident) => {
        $then! {
            Title => title,
            NewPlayer => new_player,
            FirstCar => first_car,
            MainMenu => main_menu,
            Play => play,
            Exhibition => exhibition,
            Mutators => mutators,
            Arenas => arenas,
            Training => training,
            Loading => loading,
            Garage => garage,
            NewItem => new_item,
            Profile => profile,
            Career => career,
            History => history,
            Pause => pause,
            ChooseTeam => choose_team,
            Results => results,
            TrainingResults => training_results,
            Bindings => bindings,
            Credits => credits,
            Notice => notice,
            Binding { action: Action, on_gamepad: bool } => binding,
            Confirm(Question) => confirm,
            Replays => replays,
            Viewer => viewer,
            ViewerMenu => viewer_menu,
            TakeOver => take_over,
            ReplayStats(Tab) => replay_stats,
            PrivateMatch => private_match,
            CreateMatch => create_match,
            Joining => joining,
            OnlineTeam => online_team,
            ChangeTeam => change_team,
            OnlineMenu => online_menu,
            MatchAdmin => match_admin,
            Settings(Tab) => settings,
            SignIn => sign_in,
            Playlists => playlists,
            Searching => searching,
            Friends => friends,
            Player(PlayerId) => player,
            Party => party,
            Messages(Option<PlayerId>) => messages,
            Leaderboard(PlaylistId) => leaderboard,
            Season => season,
            OnlineHistory => online_history,
            MatchFound => match_found,
            RankChange => rank_change,
            Rejoin => rejoin,
            CloudProfile => cloud_profile,
            Shop => shop,
            Offer(ShopId, ShopItemId) => offer,
            Inventory => inventory,
            TradeIn => trade_in,
            RedeemCode => redeem_code,
            Wallet => wallet,
            Tournaments => tournaments,
            CustomTournaments => custom_tournaments,
            TournamentRewards => tournament_rewards,
            TournamentHistory => tournament_history,
            CreateTournament => create_tournament,
            Tournament(TournamentId) => tournament,
            Bracket(TournamentId) => bracket,
            TournamentLobby => tournament_lobby,
            Club => club,
            ClubSettings => club_settings,
            ClubInvitation(ClubId) => club_invitation,
            Account => account,
            ChangePassword => change_password,
            DeleteAccount => delete_account,
            EarlierProfiles => earlier_profiles,
        }
    };
}

pub(crate) use with_screens;

/// The index of a screen's open tab.
type Tab = usize;

type PlaylistId = u32;

type ShopId = u32;

type ShopItemId = i64;

type TournamentId = i64;

type ClubId = i64;

macro_rules! declare_screen {
    ($($variant:ident $(($($part:ty),+))? $({ $($field:ident: $type:ty),+ })? => $module:ident,)+) => {
        /// A screen, with what it is opened on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Screen {
            $($variant $(($($part),+))? $({ $($field: $type),+ })?,)+
        }
    };
}

with_screens!(declare_screen);

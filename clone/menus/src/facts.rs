//! Where the game's menus put things, on a stage of 1280 by 720. A box is x, y, width and height.

const GARAGE: &str = "measured in a real frame, model-labelled; held by real/garage";
const REVEAL: &str = "measured in a real frame, model-labelled; held by real/new-item";
const TEAMS: &str = "measured in a real frame, model-labelled; held by real/choose-team";
const RESULTS: &str = "measured in a real frame, model-labelled; held by real/scoreboard";

soccar_facts::ledger! {
    area "menus";
    /// The garage's panel.
    GARAGE_PANEL: [f32; 4] = [16.7, 14.0, 661.0, 526.0], Likely, GARAGE;
    /// Its first tab.
    GARAGE_TAB: [f32; 4] = [50.0, 19.3, 35.5, 33.5], Likely, GARAGE;
    /// The gap between tabs, and the width of the open one.
    GARAGE_TAB_SPACING: [f32; 2] = [4.0, 67.0], Likely, GARAGE;
    /// Its button that shows the filters.
    FILTERS_BUTTON: [f32; 4] = [542.4, 72.0, 126.6, 22.0], Likely, GARAGE;
    /// Its first tile.
    TILE: [f32; 4] = [25.0, 122.0, 86.0, 98.0], Likely, GARAGE;
    /// From one tile to the next, across and down.
    TILE_PITCH: [f32; 2] = [90.3, 103.3], Likely, GARAGE;
    /// The button that leaves a screen.
    BACK_BUTTON: [f32; 4] = [22.0, 594.3, 130.0, 23.7], Likely, GARAGE;
    /// The player's avatar in the task bar.
    AVATAR: [f32; 4] = [13.0, 631.0, 52.0, 52.0], Likely, GARAGE;
    /// Their banner.
    BANNER: [f32; 4] = [65.0, 636.5, 215.4, 43.0], Likely, GARAGE;
    /// The top of the strip along the bottom.
    STRIP_Y: f32 = 696.0, Likely, GARAGE;
    /// The ribbon under a new item's name.
    RIBBON: [f32; 4] = [481.7, 132.7, 316.5, 27.3], Likely, REVEAL;
    /// EQUIP NOW. OK is its mirror image.
    EQUIP_BUTTON: [f32; 4] = [454.5, 649.0, 167.0, 23.5], Likely, REVEAL;
    /// The first button of the choice of team.
    TEAM_BUTTON: [f32; 4] = [171.0, 183.0, 209.0, 22.8], Likely, TEAMS;
    /// The corner of its scoreboard, and that one's scale.
    TEAM_TABLE: [f32; 3] = [399.0, 179.0, 0.9404], Likely, TEAMS;
    /// The first button after a match.
    RESULTS_BUTTON: [f32; 4] = [20.0, 435.0, 220.0, 24.4], Likely, RESULTS;
    /// The left of its scoreboard, whose middle is the stage's.
    RESULTS_TABLE_X: f32 = 394.0, Likely, RESULTS;
}

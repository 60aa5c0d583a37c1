//! Facts of the HUD. Lengths are on its stage, which is 720 high.

const BOOST_METER: &str = "github.com/lewistardif/RocketLeagueMinecraft, boost_meter.rs";
const NOTES: &str = "github.com/auoie/carball, notes/hud-menus.md";
const STATS: &str = "github.com/auoie/carball, notes/match-stats.md";
const KICKOFF_FRAME: &str = "measured in a real frame, model-labelled; held by real/kickoff-hud";
const TABLES: &str =
    "measured in real frames, model-labelled; held by real/scoreboard and real/choose-team";
const FRAME: &str = "measured in a real frame, model-labelled; held by real/hud";

soccar_facts::ledger! {
    area "hud";
    /// The stage that the HUD is laid out on. It is scaled to fit, and each part keeps to its edge.
    STAGE: [f32; 2] = [1120.0, 720.0], Likely, BOOST_METER;
    /// The middle of the boost dial on that stage.
    BOOST_ORIGIN: [f32; 2] = [1010.0, 610.0], Likely, BOOST_METER;
    /// The dial's tilt about x and about y, in degrees, and the focal length that it is seen with.
    BOOST_TILT: [f32; 3] = [-2.0, 15.0, 500.0], Likely, BOOST_METER;
    /// The time that the boost figure takes to reach a new amount.
    BOOST_EASE_S: f32 = 0.2, Likely, BOOST_METER;
    /// The time that the flash of a pick-up takes to settle.
    BOOST_FLASH_S: f32 = 0.8, Likely, BOOST_METER;
    /// The dial's glow, as 0xRRGGBB.
    BOOST_GLOW: u32 = 0xff9343, Likely, BOOST_METER;
    /// The gauge starts at this angle, clockwise from the right, and sweeps through this one.
    GAUGE_DEG: [f32; 2] = [92.0, 214.0], Likely, FRAME;
    /// The gauge's inner radius, and its thickness at its start and from its middle on.
    GAUGE_RADII: [f32; 3] = [70.0, 6.0, 18.0], Likely, FRAME;
    /// The width and height of a figure in the dial.
    BOOST_FIGURE: [f32; 2] = [41.0, 32.0], Likely, FRAME;
    /// Half the width of the clock, the width of a score, and their height.
    SCOREBOARD: [f32; 3] = [65.3, 53.3, 57.0], Likely, FRAME;
    /// The width and height of a figure in the clock.
    CLOCK_FIGURE: [f32; 2] = [21.5, 17.0], Likely, FRAME;
    /// The width and height of a figure in a score.
    SCORE_FIGURE: [f32; 2] = [25.0, 25.0], Likely, FRAME;
    /// The plates behind blue's score and orange's, as 0xRRGGBB.
    SCORE_COLOURS: [u32; 2] = [0x3c50b4, 0xf59a32], Likely, FRAME;
    /// The middle of the ball cam label's dot, from the left and from the bottom.
    BALL_CAM_ORIGIN: [f32; 2] = [50.0, 48.0], Likely, KICKOFF_FRAME;
    /// The middle of the countdown, from the top.
    COUNTDOWN_Y: f32 = 250.0, Likely, KICKOFF_FRAME;
    /// The width and height of a letter of GO!
    COUNTDOWN_FIGURE: [f32; 2] = [27.0, 40.5], Likely, KICKOFF_FRAME;
    /// The numbers before it are this many times as large.
    COUNTDOWN_NUMBER_SCALE: f32 = 1.0, Confirmed, "github.com/auoie/carball, notes/hud-menus.md; held to a real frame by real/own-team-left";
    /// The colour of those, and of every other message, as 0xRRGGBB.
    MESSAGE_COLOUR: u32 = 0xffed83, Likely, NOTES;
    /// A message shrinks from this many times its size, in this time.
    MESSAGE_LANDING: [f32; 2] = [1.4, 0.6], Likely, NOTES;
    /// It stays for this long, unless another comes, and then fades for this long.
    MESSAGE_S: [f32; 2] = [4.0, 0.3], Likely, NOTES;
    /// The score of the player's own team is on the left.
    OWN_TEAM_IS_LEFT: bool = true, Confirmed, "github.com/auoie/carball, notes/hud-menus.md; held to a real frame by real/own-team-left";
    /// The player's own awards pop up one at a time, each for this long.
    POP_UP_S: f32 = 2.63, Likely, STATS;
    /// A row of the feed stays for this long.
    FEED_S: f32 = 4.0, Likely, STATS;
    /// The feed has at most so many.
    FEED_ROWS: usize = 6, Likely, STATS;
    /// The chat hides this long after its last line.
    CHAT_S: f32 = 6.0, Likely, "github.com/auoie/carball, notes/quick-chat.md";
    /// The teams' colours in the interface, as 0xRRGGBB.
    TEAM_COLOURS: [u32; 2] = [0x1873ff, 0xc26418], Likely, "test samples that imitate the game's Stats API";
    /// The scoreboard's width, and the height of a team's heading and of a row.
    TABLE: [f32; 3] = [752.5, 60.0, 38.0], Likely, TABLES;
    /// The middles of its columns: after a match of 2016, and in the later choice of team.
    TABLE_COLUMNS: [[f32; 6]; 2] = [[380.6, 443.0, 511.0, 582.4, 640.0, 706.0], [380.6, 443.0, 511.5, 586.0, 654.0, 716.0]], Likely, TABLES;
    /// The height of a near nameplate.
    NAMEPLATE_HEIGHT: f32 = 26.0, Likely, "measured in beckwith-kickoff-contact.jpg, model-labelled";
    /// The radius of a far one's disc.
    NAMEPLATE_DISC: f32 = 12.0, Likely, "measured in dfh-ballcam-2 and -7, model-labelled: 7 to 14, by distance";
    /// How far above its car a nameplate's bottom edge is.
    NAMEPLATE_HEIGHT_UU: f32 = 60.0, Likely, NOTES;
    /// In the world, a nameplate's size is the first figure, and the second for each uu of distance up to the third.
    NAMEPLATE_GROWTH: [f32; 3] = [0.5, 0.00085, 10_000.0], Likely, NOTES;
    /// With the option to fade, a name is hidden beyond this.
    NAMEPLATE_RANGE_UU: f32 = 7000.0, Likely, NOTES;
}

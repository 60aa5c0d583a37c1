//! The standard arena's dimensions, for the quarter with positive x and y. The rest mirrors it.

const MESHES: &str = "sections of the game's collision meshes (references/sources.toml)";
const PLANES: &str = "rocketsim 0.3.4; the ramps of the game's collision meshes end there";

soccar_facts::ledger! {
    area "arena";
    /// The side wall's x.
    SIDE_WALL_UU: f32 = 4096.0, Confirmed, PLANES;
    /// The back wall's y.
    BACK_WALL_UU: f32 = 5120.0, Confirmed, MESHES;
    /// The ceiling's z.
    CEILING_UU: f32 = 2048.0, Confirmed, PLANES;
    /// Facets in every quarter-round.
    FILLET_FACETS: usize = 8, Confirmed, MESHES;
    /// A quarter-round is a cubic Bézier arc with this handle length, cut at even parameters.
    FILLET_HANDLE: f32 = 0.5523, Confirmed, MESHES;
    /// Radius between the floor and the side and corner walls.
    SIDE_FILLET_UU: f32 = 256.0, Confirmed, MESHES;
    /// Radius between every wall and the ceiling.
    CEILING_FILLET_UU: f32 = 512.0, Confirmed, MESHES;
    /// The y at which the side ramps end, behind the corner.
    SIDE_END_UU: f32 = 3840.0, Confirmed, MESHES;
    /// The back wall from the post outwards, as x and floor radius. It ends behind the corner.
    BACK_WALL_STATIONS: [[f32; 2]; 9] = [
        [904.0, 96.0], [960.0, 96.0], [1024.0, 100.7], [1088.0, 112.6], [1152.0, 128.0],
        [1216.0, 143.4], [1280.0, 155.3], [1344.0, 160.0], [2688.0, 160.0],
    ], Confirmed, MESHES;
    /// The corner in plan, as x, y and floor radius. It starts and ends behind its neighbours.
    CORNER_STATIONS: [[f32; 3]; 18] = [
        [2434.6, 5125.3, 160.0], [2651.0, 5116.1, 164.4], [2739.3, 5104.4, 175.5],
        [2824.7, 5084.8, 190.8], [2907.0, 5057.2, 208.1], [2985.9, 5021.4, 225.4],
        [3061.2, 4977.3, 240.6], [3132.7, 4924.9, 251.7], [3200.0, 4864.0, 256.0],
        [3840.5, 4223.5, 256.0], [3901.4, 4156.2, 256.0], [3953.7, 4084.8, 256.0],
        [3997.7, 4009.6, 256.0], [4033.4, 3930.8, 256.0], [4061.0, 3848.6, 256.0],
        [4080.5, 3763.2, 256.0], [4092.2, 3674.9, 256.0], [4106.9, 3326.2, 256.0],
    ], Confirmed, MESHES;
    /// Where the corner's ramp meets the floor at its last station.
    CORNER_LAST_FOOT: [f32; 2] = [3840.0, 3390.7], Confirmed, MESHES;
    /// Half the width of the goal mouth.
    GOAL_HALF_WIDTH_UU: f32 = 896.0, Confirmed, MESHES;
    /// Height of the goal mouth.
    GOAL_HEIGHT_UU: f32 = 640.0, Confirmed, MESHES;
    /// Radius of the mouth's corners and of the net's edges.
    GOAL_FILLET_UU: f32 = 96.0, Confirmed, MESHES;
    /// Width of the chamfer on posts and crossbar.
    GOAL_CHAMFER_UU: f32 = 8.0, Confirmed, MESHES;
    /// The goal's centre line as y and z: along its floor, up the back, and home under the roof.
    GOAL_SECTION: [[f32; 2]; 19] = [
        [5128.0, 0.0], [5354.7, 0.0], [5760.0, 16.0], [5808.3, 20.9], [5853.4, 34.9],
        [5894.1, 57.0], [5929.7, 86.3], [5959.0, 121.9], [5981.1, 162.6], [5995.1, 207.7],
        [6000.0, 256.0], [5995.1, 304.3], [5981.1, 349.4], [5959.0, 390.1], [5929.7, 425.7],
        [5894.1, 455.0], [5853.4, 477.1], [5344.0, 640.0], [5128.0, 640.0],
    ], Confirmed, MESHES;
}

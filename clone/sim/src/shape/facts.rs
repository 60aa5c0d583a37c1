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
    FILLET_HANDLE: f32 = 0.551_786, Confirmed, MESHES;
    /// Radius between the floor and the side and corner walls.
    SIDE_FILLET_UU: f32 = 256.0, Confirmed, MESHES;
    /// Radius between every wall and the ceiling.
    CEILING_FILLET_UU: f32 = 512.0, Confirmed, MESHES;
    /// The y of each seam in the side ramp, from its end behind the corner to the halfway line.
    SIDE_STATIONS: [f32; 8] = [3840.0, 3072.0, 2560.0, 2048.0, 1536.0, 1024.0, 512.0, 0.0], Confirmed, MESHES;
    /// The z of each seam in the walls, between the two fillets.
    WALL_SEAMS: [f32; 4] = [512.0, 768.0, 1024.0, 1280.0], Confirmed, MESHES;
    /// Flat panels across the corner.
    CORNER_PANELS: usize = 4, Confirmed, MESHES;
    /// The back wall from the post outwards, as x and floor radius. It ends behind the corner.
    BACK_WALL_STATIONS: [[f32; 2]; 13] = [
        [904.0, 96.0], [960.0, 96.0], [1024.0, 100.7], [1088.0, 112.6], [1152.0, 128.0],
        [1216.0, 143.4], [1280.0, 155.3], [1344.0, 160.0], [1536.0, 160.0], [1792.0, 160.0],
        [2048.0, 160.0], [2304.0, 160.0], [2688.0, 160.0],
    ], Confirmed, MESHES;
    /// The corner in plan, as x, y and floor radius. It starts and ends behind its neighbours.
    CORNER_STATIONS: [[f32; 3]; 18] = [
        [2434.6, 5125.33, 160.0], [2650.96, 5116.13, 164.35], [2739.27, 5104.45, 175.48],
        [2824.7, 5084.84, 190.82], [2907.0, 5057.19, 208.13], [2985.93, 5021.4, 225.4],
        [3061.23, 4977.34, 240.63], [3132.67, 4924.91, 251.67], [3200.0, 4864.0, 256.0],
        [3840.47, 4223.53, 256.0], [3901.36, 4156.22, 256.0], [3953.74, 4084.83, 256.0],
        [3997.72, 4009.61, 256.0], [4033.43, 3930.77, 256.0], [4060.99, 3848.55, 256.0],
        [4080.52, 3763.2, 256.0], [4092.15, 3674.94, 256.0], [4106.91, 3326.21, 256.0],
    ], Confirmed, MESHES;
    /// Where the corner's ramp meets the floor at its last station.
    CORNER_LAST_FOOT: [f32; 2] = [3840.0, 3390.7], Confirmed, MESHES;
    /// Which way the corner's quads are split: a number for each panel, and a bit for each row from the floor.
    CORNER_SPLITS: [u32; 20] = [
        0x3fc3e0, 0x2003e0, 0x2003e0, 0x3013e0, 0x3813e0, 0x3c13c0, 0x3e13c0,
        0x001fc0, 0x3dfa17, 0x107b15, 0x11fc28, 0x3bc025, 0x3fc001, 0x01c03f,
        0x03c01e, 0x0fc000, 0x0fc000, 0x1fc000, 0x1fc000, 0x0019ff,
    ], Confirmed, MESHES;
    /// The same for the side ramp.
    SIDE_SPLITS: [u32; 7] = [0x103, 0x003, 0x105, 0x105, 0x063, 0x003, 0x1fb], Confirmed, MESHES;
    /// The x of Hoops' side wall, the y of its back wall, and its ceiling.
    HOOPS_SIZE_UU: [f32; 3] = [2966.67, 3581.0, 1820.0], Confirmed, PLANES;
    /// The sum of x and y on its corner wall, and the radius at that wall's ends.
    HOOPS_CORNER_UU: [f32; 2] = [5782.3, 618.0], Confirmed, MESHES;
    /// The radius between its walls and its floor and ceiling.
    HOOPS_FILLET_UU: f32 = 192.0, Confirmed, MESHES;
    /// The y of a hoop's middle, its radius, its height, and the radius of its tube.
    HOOPS_RIM_UU: [f32; 4] = [2969.3, 704.7, 353.5, 43.2], Confirmed, MESHES;
    /// The x of the tip of Dropshot's hexagon, the y of its flat, and its ceiling.
    DROPSHOT_SIZE_UU: [f32; 3] = [5074.9, 4591.9, 2024.0], Confirmed, MESHES;
    /// The radius of its corners.
    DROPSHOT_CORNER_UU: f32 = 1475.0, Confirmed, MESHES;
    /// The width of its tiles, and the y of their first row.
    DROPSHOT_TILES_UU: [f32; 2] = [766.43, 127.37], Likely, "rocketsim 0.3.4";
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

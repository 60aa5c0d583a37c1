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
    /// The way in from the corner's first station, for its ceiling's curve, and from its last station.
    CORNER_END_LEANS: [[f32; 2]; 2] = [[0.1189, -1.0037], [-1.0077, 0.2435]], Confirmed, MESHES;
    /// The x and y of the two lowest points of the ramp at that last station.
    CORNER_LAST_FEET: [[f32; 2]; 2] = [[3840.0, 3390.7], [3891.56, 3378.25]], Confirmed, MESHES;
    /// How far the ramps of the side walls and the corners run on under the floor.
    SUNKEN_UU: f32 = 128.0, Confirmed, MESHES;
    /// How far the side wall's ramp runs on behind the wall, and its ceiling's curve at both ends.
    SIDE_RUN_ONS_UU: [f32; 2] = [99.5, 112.8], Confirmed, MESHES;
    /// How far the corner runs on above the ceiling.
    CORNER_RUN_ON_UU: f32 = 228.2, Confirmed, MESHES;
    /// How far each curve of the back wall runs on, as a share of its radius.
    END_RUN_ON: f32 = 0.5336, Confirmed, MESHES;
    /// The x of each seam in the back wall above the goal.
    BACK_WALL_SEAMS: [f32; 11] = [0.0, 256.0, 512.0, 768.0, 1024.0, 1280.0, 1536.0, 1792.0, 2048.0, 2304.0, 2688.0], Confirmed, MESHES;
    /// The x of each point on its lowest seam, beside the goal.
    BACK_WALL_LOW_SEAM: [f32; 7] = [960.0, 1344.0, 1536.0, 1792.0, 2048.0, 2304.0, 2688.0], Confirmed, MESHES;
    /// The facets in each ring round the foot of a post, from the floor up.
    POST_RINGS: [usize; 9] = [8, 8, 8, 8, 8, 4, 4, 2, 1], Confirmed, MESHES;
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
    /// The outline of the goal's side wall as y and z, with a point for each of those.
    GOAL_SIDE: [[f32; 2]; 19] = [
        [5128.0, 96.0], [5354.65, 96.04], [5759.96, 112.12], [5788.96, 115.4], [5815.76, 123.71],
        [5840.13, 136.93], [5861.47, 154.53], [5879.08, 175.88], [5892.29, 200.24], [5900.6, 227.03],
        [5903.51, 256.0], [5900.6, 284.97], [5892.29, 311.76], [5879.08, 336.12], [5861.46, 357.47],
        [5840.13, 375.07], [5815.75, 388.29], [5333.69, 544.0], [5128.0, 544.0],
    ], Confirmed, MESHES;
    /// How each strip of the corner is cut into triangles. From the lowest bit, each says which of its two edges the
    /// next triangle steps along. The next four are alike.
    CORNER_CUTS: [u64; 20] = [
        0xaaaa55aa955, 0x955555aa955, 0x955555aa955, 0xa55565aa955, 0xa95565aa955,
        0xaa5565aa555, 0xaa9565aa555, 0x55556aaa555, 0xaa6aa99566a, 0x6556a9a5666,
        0x656aaa55995, 0xa9aa5555966, 0xaaaa5555556, 0x556a5555aaa, 0x55aa55556a9,
        0x5aaa5555555, 0x5aaa5555555, 0x6aaa5555555, 0x6aaa5555555, 0x5555696aaaa,
    ], Confirmed, MESHES;
    /// The side wall's ramp, and then its ceiling's curve.
    SIDE_CUTS: [u64; 8] = [
        0x2555a, 0x1555a, 0x25566, 0x25566, 0x1695a, 0x1555a, 0x2aa9a, 0x9555,
    ], Confirmed, MESHES;
    /// The back wall's ramp, its lowest rows, and its upper part.
    BACK_WALL_CUTS: [u64; 25] = [
        0xaaaa, 0x5555, 0x5555, 0x5555, 0x5555, 0x5555, 0x5555, 0x5555, 0x5555,
        0x5555, 0x5555, 0x5555, 0x5557e, 0x0, 0x5557f6a, 0x2aaaaa, 0x2aaaaa, 0x2aaaaa,
        0x155555, 0x155555, 0x155555, 0x155555, 0x155555, 0x155555, 0x155555,
    ], Confirmed, MESHES;
    /// The foot of a post, and then the frame's chamfer.
    POST_CUTS: [u64; 9] = [
        0x5, 0x2d, 0x96, 0xb5d, 0x5556, 0x5556, 0x5556, 0xaaad, 0x655555,
    ], Confirmed, MESHES;
    /// The net, from its floor round to its roof, and then its side.
    NET_CUTS: [u64; 19] = [
        0xaaa9, 0x2aaa96, 0x1aaaa6, 0x2aaaa6, 0x2aaaa6, 0x2aaaa6, 0x2aaaa6, 0x2aaaa6, 0x2aaaa6,
        0x2aaaa6, 0x2aaaa6, 0x2aaaa6, 0x2aaaa6, 0x2aaaa6, 0x2aaaa6, 0x2aaaa6, 0x2aaaa9, 0x155aa5,
        0x3c31,
    ], Confirmed, MESHES;
}

use soccar_content::Shading;
use soccar_import::dxbc::Shader;

use super::{chunk, folder, words};

const RET: u32 = 62;
const NON_ZERO: u32 = 1 << 18;
const LABEL: [u32; 2] = [0x0010_a000, 0];

fn to(kind: u32, index: u32) -> Vec<u32> {
    vec![0x0010_00f2 | kind << 12, index]
}

fn from(kind: u32, index: u32) -> Vec<u32> {
    vec![0x0010_0e46 | kind << 12, index]
}

fn op(token: u32, operands: &[Vec<u32>]) -> Vec<u32> {
    let operands = operands.concat();
    [vec![token | (operands.len() as u32 + 1) << 24], operands].concat()
}

fn signature(name: &str, system_value: u32) -> Vec<u8> {
    [&words(&[1, 8, 32, 0, system_value, 3, 0, 0x0f0f])[..], name.as_bytes(), &[0]].concat()
}

fn shader(is_vertex: bool, code: &[Vec<u32>]) -> Vec<u8> {
    let code = [code.concat(), op(RET, &[])].concat();
    let chunks = [
        chunk(b"ISGN", &signature(if is_vertex { "POSITION" } else { "TEXCOORD" }, 0)),
        chunk(
            b"OSGN",
            &if is_vertex { signature("SV_Position", 1) } else { signature("SV_Target", 0) },
        ),
        chunk(
            b"SHEX",
            &words(
                &[vec![u32::from(is_vertex) << 16 | 0x50, code.len() as u32 + 2], code].concat(),
            ),
        ),
    ];
    let [first, second] = [chunks[0].len() as u32, chunks[1].len() as u32];
    [&b"DXBC"[..], &[0; 24], &words(&[3, 44, 44 + first, 44 + first + second]), &chunks.concat()]
        .concat()
}

/// A vertex shader that passes its position on, and a pixel shader that shows `cb0[1]`.
pub fn plain_pair() -> [Vec<u8>; 2] {
    let constant = |index| vec![0x0020_8e46, 0, index];
    [
        shader(true, &[op(54, &[to(2, 0), from(1, 0)])]),
        shader(false, &[op(89, &[constant(2)]), op(54, &[to(2, 0), constant(1)])]),
    ]
}

#[track_caller]
fn translate(code: &[Vec<u32>]) -> String {
    Shader::parse(&shader(false, code)).unwrap().wgsl().unwrap_or_else(|cause| panic!("{cause}"))
}

#[test]
fn each_opcode_that_computes_validates_on_registers_and_on_zeros() {
    let forms: [(usize, usize, &[u32]); 8] = [
        (
            1,
            1,
            &[
                11, 12, 25, 26, 27, 28, 40, 43, 47, 54, 59, 64, 65, 66, 67, 68, 75, 86, 122, 123,
                124, 125, 129, 130, 131, 134, 135, 136, 137, 141, 205,
            ],
        ),
        (
            1,
            2,
            &[
                0, 1, 14, 15, 16, 17, 24, 29, 30, 32, 33, 34, 36, 37, 39, 41, 42, 49, 51, 52, 56,
                57, 60, 79, 80, 83, 84, 85, 87,
            ],
        ),
        (1, 3, &[35, 50, 55, 82, 138, 139]),
        (1, 4, &[140]),
        (2, 1, &[77]),
        (2, 2, &[38, 78, 81, 132, 133]),
        (2, 3, &[142]),
        (0, 0, &[58]),
    ];
    for (destinations, sources, opcodes) in forms {
        for source in [
            from(0, 1),
            vec![0x4002, 0, 0, 0, 0],
            vec![0x4001, u32::MAX],
            vec![0x8010_0e46, 0xc1, 2],
        ] {
            let operands = [vec![to(0, 0); destinations], vec![source; sources]].concat();
            let wgsl =
                translate(&opcodes.iter().map(|opcode| op(*opcode, &operands)).collect::<Vec<_>>());
            let body = wgsl.split("fn body() {\n").nth(1).unwrap().split("\n}").next().unwrap();
            assert_eq!(body.lines().count(), opcodes.len() + 1, "a line for each:\n{body}");
        }
    }
}

#[test]
fn each_opcode_of_flow_validates() {
    let (test, case) = ([from(0, 0)], |value| op(6, &[vec![0x4001, value]]));
    let bare = |opcode| op(opcode, &[]);
    translate(&[
        [
            bare(48),
            op(3 | NON_ZERO, &test),
            op(8, &test),
            op(31, &test),
            bare(7),
            bare(18),
            bare(2),
            bare(21),
            bare(22),
        ]
        .concat(),
        [op(76, &test), case(0), case(1), bare(2), case(2), bare(10), bare(2), bare(23)].concat(),
        [
            op(13, &test),
            op(63, &test),
            op(4, &[LABEL.into()]),
            op(5, &[from(0, 0), LABEL.into()]),
            bare(RET),
            op(44, &[LABEL.into()]),
        ]
        .concat(),
    ]);
}

#[test]
fn each_opcode_that_reads_a_texture_validates_on_each_shape() {
    let (texture, sampler, at) = (from(7, 0), |slot| vec![0x0010_6000, slot], from(0, 1));
    // Flat, a volume, a cube, and arrays of flat ones and of cubes. Then one and two dimensions, multisampled, and a buffer.
    let (sampled, compared, flat): (&[u32], &[u32], &[u32]) =
        (&[2, 3, 5, 6, 7, 8, 10], &[3, 6, 8, 10], &[3, 8]);
    let with = |slot, more: usize| {
        [vec![at.clone(), texture.clone(), sampler(slot)], vec![at.clone(); more]].concat()
    };
    let offset = |slot, more| [vec![at.clone()], with(slot, more)].concat();
    for (opcode, shapes, operands) in [
        (69, sampled, with(0, 0)),
        (72, sampled, with(0, 1)),
        (73, sampled, with(0, 2)),
        (74, sampled, with(0, 1)),
        (108, sampled, with(0, 0)),
        (70, compared, with(1, 1)),
        (71, compared, with(1, 1)),
        (109, compared, with(0, 0)),
        (126, compared, with(1, 1)),
        (127, flat, offset(0, 0)),
        (128, flat, offset(1, 1)),
        (45, &[1, 2, 3, 5, 7, 8], vec![at.clone(), texture.clone()]),
        (61, &[2, 3, 4, 5, 6, 7, 8, 10], vec![at.clone(), texture.clone()]),
        (46, &[4], vec![at.clone(), texture.clone(), at.clone()]),
        (110, &[4], vec![texture.clone(), at.clone()]),
        (111, &[4], vec![texture.clone()]),
        (121, &[1], vec![texture.clone()]),
    ] {
        for shape in shapes {
            let declared = [
                op(88 | shape << 11, &[vec![0x0010_7000, 0, 0x5555]]),
                op(90, &[sampler(0)]),
                op(90 | 1 << 11, &[sampler(1)]),
            ];
            translate(&[declared.concat(), op(opcode, &[to(0, 0), operands.concat()])]);
        }
    }
}

#[test]
fn a_pair_of_our_own_needs_each_constant_named() {
    let [vertex, pixel] = plain_pair();
    let (files, pair) = (
        folder([("v.dxbc", vertex), ("p.dxbc", pixel)]),
        "[materials.m]\nvertex = 'v.dxbc'\npixel = 'p.dxbc'\n",
    );
    files.refuses(pair, "pixel_constants must say what cb0[1] hold");
    files.refuses(&format!("{pair}pixel_constants.'cb0[2]' = 'eye'"), "the shader has no `cb0[2]`");
    files.refuses(&pair.replace("v.dxbc", "p.dxbc"), "must be a vertex shader");
    let pack = files
        .import(&format!("{pair}pixel_constants.'cb0[1]' = {{ sine = 'time' }}"))
        .unwrap()
        .pack;
    let Shading::Program(program) = &pack.materials["m"].shading else { panic!() };
    assert!(program.constants.len() == 1 && program.source.contains("ps_cb0[1] = fb(slots[0])"));
}

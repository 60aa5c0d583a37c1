//! Writes Unreal Engine 3 packages.

use super::{floats, words, zlib};

pub const MAGIC: u32 = 0x9e2a_83c1;
pub const ZLIB: u32 = 1;
pub const LZO: u32 = 2;

#[derive(Clone)]
pub enum Value {
    Int(i32),
    Float(f32),
    Flag(bool),
    Name(&'static str),
    Object(i32),
    Raw(&'static str, Vec<u8>),
    Struct(Properties),
    Objects(Vec<i32>),
    Structs(Vec<Properties>),
}

pub type Properties = Vec<(&'static str, Value)>;

#[derive(Default)]
pub struct Writer {
    pub licensee: u16,
    names: Vec<String>,
    imports: Vec<Vec<u8>>,
    /// Its entry up to its flags, and its data.
    exports: Vec<(Vec<u8>, Vec<u8>)>,
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u32 + 1])[..], text.as_bytes(), &[0]].concat()
}

/// In blocks of 64 bytes.
pub fn packed(plain: &[u8], method: u32) -> Vec<u8> {
    let pack = |block| {
        if method == ZLIB { zlib(block) } else { lzokay::compress::compress(block).unwrap() }
    };
    let blocks: Vec<_> = plain.chunks(64).map(|block| (pack(block), block.len() as u32)).collect();
    let data: Vec<_> = blocks.iter().flat_map(|(bytes, _)| bytes.clone()).collect();
    let sizes: Vec<_> =
        blocks.iter().flat_map(|(bytes, size)| [bytes.len() as u32, *size]).collect();
    [words(&[MAGIC, 64, data.len() as u32, plain.len() as u32]), words(&sizes), data].concat()
}

impl Writer {
    pub fn name(&mut self, name: &str) -> Vec<u8> {
        let index = self.names.iter().position(|own| own == name).unwrap_or_else(|| {
            self.names.push(name.into());
            self.names.len() - 1
        });
        words(&[index as u32, 0])
    }

    pub fn import(&mut self, class: &str, path: &str) -> i32 {
        let (outer, name) = path
            .rsplit_once('.')
            .map_or((0, path), |(outer, name)| (self.import("Package", outer), name));
        let entry = [self.name("Core"), self.name(class), words(&[outer as u32]), self.name(name)];
        self.imports.push(entry.concat());
        -(self.imports.len() as i32)
    }

    fn tagged(&mut self, properties: Properties) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (name, value) in properties {
            let list = |count: usize, bytes: Vec<u8>| [words(&[count as u32]), bytes].concat();
            let (kind, extra, data) = match value {
                Value::Int(number) => ("Int", vec![], words(&[number as u32])),
                Value::Float(number) => ("Float", vec![], floats(&[number])),
                Value::Flag(flag) => ("Bool", vec![flag.into()], vec![]),
                Value::Name(text) => ("Name", vec![], self.name(text)),
                Value::Object(object) => ("Object", vec![], words(&[object as u32])),
                Value::Raw(kind, data) => ("Struct", self.name(kind), data),
                Value::Struct(inner) => ("Struct", self.name("Input"), self.tagged(inner)),
                Value::Objects(all) => (
                    "Array",
                    vec![],
                    list(all.len(), all.iter().flat_map(|each| each.to_le_bytes()).collect()),
                ),
                Value::Structs(all) => (
                    "Array",
                    vec![],
                    list(all.len(), all.into_iter().flat_map(|each| self.tagged(each)).collect()),
                ),
            };
            let head = [
                self.name(name),
                self.name(&format!("{kind}Property")),
                words(&[data.len() as u32, 0]),
            ];
            bytes.extend([head.concat(), extra, data].concat());
        }
        [bytes, self.name("None")].concat()
    }

    pub fn add(&mut self, class: &str, name: &str, properties: Properties, rest: &[u8]) -> i32 {
        self.add_within([0, 0], class, name, properties, rest)
    }

    pub fn add_within(
        &mut self,
        [outer, archetype]: [i32; 2],
        class: &str,
        name: &str,
        properties: Properties,
        rest: &[u8],
    ) -> i32 {
        let before = vec![0; if class.ends_with("Component") { 8 } else { 4 }];
        let class = self.import("Class", &format!("Engine.{class}"));
        let entry = [
            words(&[class as u32, 0, outer as u32]),
            self.name(name),
            words(&[archetype as u32, 0, 0]),
        ];
        let data = [&before, &self.tagged(properties), rest].concat();
        self.exports.push((entry.concat(), data));
        self.exports.len() as i32
    }

    fn offset(&self, at: usize) -> Vec<u8> {
        (at as u64).to_le_bytes()[..if self.licensee >= 22 { 8 } else { 4 }].to_vec()
    }

    /// With flag 1 it is at `offset` in another file.
    pub fn bulk(&self, flags: u32, data: &[u8], offset: usize) -> Vec<u8> {
        let is_outside = flags & 1 == 1;
        let offset =
            if is_outside || self.licensee < 20 { self.offset(offset) } else { Vec::new() };
        [&words(&[flags, 0, data.len() as u32])[..], &offset, if is_outside { &[] } else { data }]
            .concat()
    }

    /// Of one texel.
    pub fn texture(&mut self, name: &str, [red, green, blue]: [u8; 3]) -> i32 {
        let mips = [
            self.bulk(0, &[], 0),
            words(&[1]),
            self.bulk(0, &[blue, green, red, 255], 0),
            words(&[1, 1]),
        ];
        self.add("Texture2D", name, vec![("Format", Value::Name("PF_A8R8G8B8"))], &mips.concat())
    }

    /// One red triangle, which faces up.
    pub fn mesh(&mut self, name: &str, material: i32) -> i32 {
        let sized =
            |each: u32, bytes: &[u8]| [&words(&[each, bytes.len() as u32 / each]), bytes].concat();
        let vertex = [&[255, 128, 128, 128, 128, 128, 255, 255][..], &floats(&[0.5, 1.0])].concat();
        let parts = [
            [
                vec![0; 56],
                sized(1, &[]),
                sized(1, &[]),
                vec![0; 20],
                words(&[1]),
                self.bulk(0, &[], 0),
            ]
            .concat(),
            [words(&[1, material as u32, 0, 0, 0, 0, 1, 0, 0, 0, 0]), vec![0]].concat(),
            [
                words(&[12, 3]),
                sized(12, &floats(&[0.0, 0.0, 0.0, 0.0, 100.0, 0.0, 100.0, 0.0, 0.0])),
            ]
            .concat(),
            [words(&[1, 16, 3, 1]), sized(16, &vertex.repeat(3))].concat(),
            [words(&[4, 3]), sized(4, &[0, 0, 255, 255].repeat(3))].concat(),
            [words(&[3]), sized(2, &[0, 0, 1, 0, 2, 0]), sized(2, &[]), sized(2, &[])].concat(),
        ];
        self.add("StaticMesh", name, vec![], &parts.concat())
    }

    fn summary(&self, tables: [usize; 4], compression: &[u32]) -> Vec<u8> {
        let [names, exports, imports, end] = tables.map(|at| at as u32);
        let counts =
            [self.names.len(), self.exports.len(), self.imports.len()].map(|count| count as u32);
        let head = words(&[MAGIC, 868 | u32::from(self.licensee) << 16, end]);
        let tables = words(&[8, counts[0], names, counts[1], exports, counts[2], imports]);
        [head, string("None"), tables, vec![0; 48], words(compression)].concat()
    }

    /// Where the first export's data begins, were it written now.
    pub const FIRST_DATA: usize = 105;

    /// With no compression if `method` is 0.
    pub fn finish(&self, method: u32) -> Vec<u8> {
        let (mut body, mut exports) = (Vec::new(), Vec::new());
        for (entry, data) in &self.exports {
            exports.extend(
                [
                    entry.clone(),
                    words(&[data.len() as u32]),
                    self.offset(Self::FIRST_DATA + body.len()),
                    vec![0; 28],
                ]
                .concat(),
            );
            body.extend(data);
        }
        let names =
            self.names.iter().flat_map(|name| [string(name), vec![0; 8]].concat()).collect();
        let tables = [names, exports, self.imports.concat(), Vec::new()].map(|table: Vec<u8>| {
            body.extend(&table);
            Self::FIRST_DATA + body.len() - table.len()
        });
        if method == 0 {
            return [self.summary(tables, &[0, 0]), body].concat();
        }
        let (chunk, start) = (packed(&body, method), Self::FIRST_DATA as u32);
        let sizes = [body.len() as u32, chunk.len() as u32];
        let listed = match self.licensee >= 22 {
            true => vec![method, 1, start, 0, sizes[0], start + 24, 0, sizes[1]],
            false => vec![method, 1, start, sizes[0], start + 16, sizes[1]],
        };
        [self.summary(tables, &listed), chunk].concat()
    }
}

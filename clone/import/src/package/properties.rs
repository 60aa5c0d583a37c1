//! Tagged properties. An array does not say what it holds, so it is kept as bytes until it is asked for.

use std::ops::Range;

use glam::{Vec3, Vec4};
use serde_json::{Value as Json, json};

use super::{Package, Reference, string};
use crate::Result;
use crate::bytes::Reader;

const DEFAULT_OBJECT: u64 = 0x200;
const HAS_STACK: u64 = 0x0200_0000_0000_0000;
const DEEPEST: u8 = 12;
const TYPES: [&str; 12] = [
    "Int",
    "Float",
    "Object",
    "Bool",
    "Byte",
    "Name",
    "Str",
    "Delegate",
    "Struct",
    "Array",
    "Interface",
    "Map",
];

#[derive(Clone)]
pub(crate) enum Value {
    Number(f64),
    Bool(bool),
    Text(String),
    Object(Reference),
    /// A structure that is stored raw, by its fields' names.
    Raw(&'static [&'static str], Vec<f64>),
    Struct(Properties),
    /// Where its count and its elements lie in the package.
    Array(Range<usize>),
    Unread,
}

/// A fixed array's later elements are named `Name[1]` and so on.
#[derive(Clone, Default)]
pub(crate) struct Properties(pub Vec<(String, Value)>);

impl Properties {
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    pub fn number(&self, name: &str) -> Option<f32> {
        if let Value::Number(number) = self.get(name)? { Some(*number as f32) } else { None }
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        if let Value::Bool(flag) = self.get(name)? { Some(*flag) } else { None }
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        if let Value::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    pub fn reference(&self, name: &str) -> Option<Reference> {
        if let Value::Object(reference) = self.get(name)? { Some(*reference) } else { None }
    }

    pub fn inner(&self, name: &str) -> Option<&Self> {
        if let Value::Struct(inner) = self.get(name)? { Some(inner) } else { None }
    }

    /// A vector, or a rotator in its own units.
    pub fn vector(&self, name: &str) -> Option<Vec3> {
        match self.get(name)? {
            Value::Raw(_, fields) if fields.len() == 3 => {
                Some(Vec3::from([0, 1, 2].map(|at| fields[at] as f32)))
            }
            _ => None,
        }
    }

    /// Linear, whichever way it is stored.
    pub fn colour(&self, name: &str) -> Option<Vec4> {
        let Value::Raw(names, fields) = self.get(name)? else { return None };
        let field = |name| names.iter().position(|own| *own == name).map(|at| fields[at] as f32);
        let colour = Vec4::new(field("R")?, field("G")?, field("B")?, field("A")?);
        Some(if names[0] == "B" { (colour / 255.0).powf(2.2) } else { colour })
    }
}

impl Package {
    /// An export's own properties, and a reader at what follows them.
    pub(crate) fn properties(&self, reference: Reference) -> Result<(Properties, Reader<'_>)> {
        let export =
            self.export(reference).ok_or("it is damaged: it names an export that it lacks")?;
        let mut start = Reader::new(
            self.bytes.get(..export.offset.saturating_add(export.size)).unwrap_or_default(),
        )
        .from(export.offset);
        let (class, is_default) = (self.class_of(reference), export.flags & DEFAULT_OBJECT != 0);
        if class == "Class" {
            return Ok((Properties::default(), start));
        }
        if matches!(class, "DominantDirectionalLightComponent" | "DominantSpotLightComponent")
            && !is_default
        {
            start.run(2)?;
        }
        if export.flags & HAS_STACK != 0 {
            let node = start.i32()?;
            start.skip(if node == 0 { 14 } else { 18 })?;
        }
        // A component has more before its net index, and a class's name does not show that it is one.
        let is_template = self
            .lineage(export.outer)
            .filter_map(|each| self.export(each))
            .any(|outer| outer.flags & DEFAULT_OBJECT != 0);
        let component = if is_template { 16 } else { 8 };
        let prefixes = if class.ends_with("Component") && !is_default {
            [component, 4]
        } else {
            [4, component]
        };
        let [likely, other] = prefixes.map(|prefix| start.from(start.at + prefix));
        let read = |mut reader| self.tagged(&mut reader, 0).map(|properties| (properties, reader));
        read(likely).or_else(|cause| {
            read(other).map_err(|_| format!("`{}`: {cause}", self.path_of(reference)))
        })
    }

    fn tagged(&self, reader: &mut Reader, depth: u8) -> Result<Properties> {
        let mut properties = Vec::new();
        loop {
            let name = self.name(reader)?;
            if name.eq_ignore_ascii_case("None") {
                return Ok(Properties(properties));
            }
            let kind = self.name(reader)?;
            let kind = kind
                .strip_suffix("Property")
                .filter(|kind| TYPES.contains(kind) && depth < DEEPEST);
            let (kind, size, index) =
                (kind.ok_or("its properties are damaged")?, reader.size()?, reader.u32()?);
            let extra =
                if matches!(kind, "Byte" | "Struct") { self.name(reader)? } else { String::new() };
            let flag = kind == "Bool" && reader.u8()? != 0;
            let first = reader.at;
            reader.skip(size)?;
            let mut own = Reader::new(&reader.all[..reader.at]).from(first);
            let value = match kind {
                "Int" => Value::Number(own.i32()?.into()),
                "Float" => Value::Number(own.f32()?.into()),
                "Byte" if size == 1 => Value::Number(own.u8()?.into()),
                "Byte" | "Name" => Value::Text(self.name(&mut own)?),
                "Str" => Value::Text(string(&mut own)?),
                "Bool" => Value::Bool(flag),
                "Object" | "Interface" => Value::Object(own.i32()?),
                "Array" => Value::Array(first..reader.at),
                "Struct" => self.structure(&extra, own, depth),
                _ => Value::Unread,
            };
            properties.push((if index == 0 { name } else { format!("{name}[{index}]") }, value));
        }
    }

    fn structure(&self, kind: &str, mut own: Reader, depth: u8) -> Value {
        type ReadField = fn(&mut Reader) -> Result<f64>;
        let (names, read): (&[&str], ReadField) = {
            let float = |own: &mut Reader| own.f32().map(f64::from);
            match kind {
                "Vector2D" => (&["X", "Y"], float),
                "Vector" => (&["X", "Y", "Z"], float),
                "Vector4" | "Quat" => (&["X", "Y", "Z", "W"], float),
                "Plane" => (&["W", "X", "Y", "Z"], float),
                "LinearColor" => (&["R", "G", "B", "A"], float),
                "Rotator" => (&["Pitch", "Yaw", "Roll"], |own| own.i32().map(f64::from)),
                "Color" => (&["B", "G", "R", "A"], |own| own.u8().map(f64::from)),
                "Guid" => (&["A", "B", "C", "D"], |own| own.u32().map(f64::from)),
                _ => return self.tagged(&mut own, depth + 1).map_or(Value::Unread, Value::Struct),
            }
        };
        own.items(names.len(), read).map_or(Value::Unread, |fields| Value::Raw(names, fields))
    }

    /// None, unless they fill the array exactly.
    fn elements<T>(
        &self,
        value: Option<&Value>,
        element: impl FnMut(&mut Reader) -> Result<T>,
    ) -> Option<Vec<T>> {
        let Value::Array(range) = value? else { return None };
        let mut reader = Reader::new(self.bytes.get(..range.end)?).from(range.start);
        reader.list(element).ok().filter(|_| reader.rest().is_empty())
    }

    pub(crate) fn references(&self, properties: &Properties, name: &str) -> Vec<Reference> {
        self.elements(properties.get(name), |each| each.i32()).unwrap_or_default()
    }

    pub(crate) fn structures(&self, properties: &Properties, name: &str) -> Vec<Properties> {
        self.elements(properties.get(name), |each| self.tagged(each, 1)).unwrap_or_default()
    }

    pub(crate) fn byte_array(&self, properties: &Properties, name: &str) -> Option<Vec<u8>> {
        self.elements(properties.get(name), |each| each.u8())
    }

    pub(crate) fn show(&self, properties: &Properties, depth: u8) -> Json {
        let number = |number: f64| {
            if number.fract() == 0.0 && number.abs() < 1e15 {
                json!(number as i64)
            } else {
                json!(number)
            }
        };
        let value = |name: &str, value: &Value| match value {
            Value::Number(value) => number(*value),
            Value::Bool(flag) => json!(flag),
            Value::Text(text) => json!(text),
            Value::Object(0) | Value::Unread => Json::Null,
            Value::Object(reference) => json!(self.path_of(*reference)),
            Value::Raw(names, fields) => {
                names.iter().copied().zip(fields.iter().copied().map(number)).collect()
            }
            Value::Struct(inner) => self.show(inner, depth + 1),
            Value::Array(range) => self
                .show_array(name, value, depth)
                .unwrap_or(json!(format!("{} bytes", range.len()))),
        };
        properties.0.iter().map(|(name, each)| (name.clone(), value(name, each))).collect()
    }

    /// By its declaration if the package has that, and otherwise by what fits.
    fn show_array(&self, name: &str, array: &Value, depth: u8) -> Option<Json> {
        const MOST_SHOWN: usize = 256;
        let is_element = |each: &Reference| {
            self.name_of(*each) == name
                && self.export(*each).is_some_and(|own| self.class_of(own.outer) == "ArrayProperty")
        };
        let declared = self.all_exports().find(is_element).map(|each| self.class_of(each));
        let all =
            |element: &dyn Fn(&mut Reader) -> Result<Json>| self.elements(Some(array), element);
        let elements = match declared {
            _ if depth > DEEPEST => None,
            Some("BoolProperty") => all(&|each| Ok(json!(each.u8()? != 0))),
            Some("FloatProperty") => all(&|each| Ok(json!(each.f32()?))),
            Some("StrProperty") => all(&|each| Ok(json!(string(each)?))),
            Some("NameProperty") => all(&|each| Ok(json!(self.name(each)?))),
            _ => all(&|each| Ok(json!(each.u8()?)))
                .or_else(|| all(&|each| Ok(json!(each.i32()?))))
                .or_else(|| all(&|each| Ok(self.show(&self.tagged(each, depth + 1)?, depth + 1)))),
        };
        elements.filter(|elements| elements.len() <= MOST_SHOWN).map(Json::Array)
    }
}

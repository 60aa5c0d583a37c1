//! Generates the tables of services in `docs/protocol.md` from [`crate::services`], and tests that the page is
//! up to date. With `UPDATE_DOCS=1`, the test rewrites the page instead.

use crate::pushes::PartyChange;
use crate::records::*;
use crate::{Access, Origin, services};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/protocol.md");
const END: &str = "<!-- end generated -->";

/// The structure of a value on the wire.
pub enum Shape {
    Scalar,
    List(Box<Shape>),
    /// With its Rust name, and its fields under their names on the wire.
    Record(&'static str, Vec<(String, Shape)>),
}

pub trait HasShape {
    fn shape() -> Shape {
        Shape::Scalar
    }
}

macro_rules! scalars {
    ($($type:ty),*) => { $(impl HasShape for $type {})* };
}

scalars!(bool, u8, u16, u32, i8, i32, i64, f64, String, PlayerId);
scalars!(Decision, PartyChange, Presence, Role, ShopKind, TieBreak, TourStage);

impl<T: HasShape> HasShape for Option<T> {
    fn shape() -> Shape {
        T::shape()
    }
}

impl<T: HasShape> HasShape for Vec<T> {
    fn shape() -> Shape {
        Shape::List(T::shape().into())
    }
}

impl<T: HasShape, const N: usize> HasShape for [T; N] {
    fn shape() -> Shape {
        Vec::<T>::shape()
    }
}

/// `renamed` has the name that `as` gave the field, if any.
pub fn field<T: HasShape>(rust_name: &str, renamed: &[&str]) -> (String, Shape) {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    let name = match renamed.first() {
        Some(name) => name.to_string(),
        None => rust_name.split('_').map(capitalised).collect(),
    };
    (name, T::shape())
}

pub struct Row {
    pub name: &'static str,
    pub origin: Origin,
    pub access: Access,
    /// A player's service has a rate limit and a scope.
    pub rules: &'static [&'static str],
    pub request: Shape,
    pub result: Shape,
    pub description: &'static str,
}

/// The page's table of records. A record that has a row there is shown by name, and any other field by field.
struct Records<'a>(&'a str);

impl Records<'_> {
    /// Panics if the record has a row that leaves out one of its fields.
    fn has(&self, record: &str, fields: &[(String, Shape)]) -> bool {
        let Some(row) = self.0.lines().find(|line| line.starts_with(&format!("| {record} |")))
        else {
            return false;
        };
        for (field, _) in fields {
            assert!(row.contains(field), "the record {record} lacks {field}");
        }
        true
    }

    /// A request or a result.
    fn body(&self, shape: &Shape) -> String {
        let Shape::Record(name, fields) = shape else { panic!("a body is a record") };
        if self.has(name, fields) { format!("the fields of {name}") } else { self.fields(fields) }
    }

    fn fields(&self, fields: &[(String, Shape)]) -> String {
        let fields: Vec<_> = fields.iter().map(|(name, shape)| self.field(name, shape)).collect();
        fields.join(", ")
    }

    fn field(&self, name: &str, shape: &Shape) -> String {
        match shape {
            Shape::Scalar => name.into(),
            Shape::List(item) => self.field(&format!("{name}[]"), item),
            Shape::Record(record, fields) if !self.has(record, fields) => {
                format!("{name} {{{}}}", self.fields(fields))
            }
            Shape::Record(record, _) if *record == name => name.into(),
            Shape::Record(record, _) => format!("{name}: {record}"),
        }
    }
}

fn table(access: Access, records: &Records) -> String {
    let has_rules = access == Access::Player;
    let mut table = String::from(if has_rules {
        "| Service | Request | Result | Rules | Description |\n|---|---|---|---|---|\n"
    } else {
        "| Service | Request | Result | Description |\n|---|---|---|---|\n"
    });
    for row in services::page_rows().iter().filter(|row| row.access == access) {
        let mark = if row.origin == Origin::Ours { "*" } else { "" };
        let mut cells = vec![
            format!("`{}`{mark}", row.name),
            records.body(&row.request),
            records.body(&row.result),
        ];
        if has_rules {
            let mut rules = row.rules.to_vec();
            rules.retain(|rule| !["Basic", "Any"].contains(rule));
            cells.push(rules.join(", ").to_lowercase());
        }
        cells.push(row.description.trim().into());
        table += &format!("| {} |\n", cells.join(" | "));
    }
    table
}

#[test]
fn the_tables_of_services_are_up_to_date() {
    let page = std::fs::read_to_string(PAGE).unwrap();
    let records = Records(page.split("\n## ").find(|part| part.starts_with("Records\n")).unwrap());
    let mut expected = page.clone();
    for access in [Access::Login, Access::Player, Access::Host] {
        let marker = format!("<!-- generated: {access:?} -->\n");
        let start = expected.find(&marker).expect(&marker) + marker.len();
        let end = start + expected[start..].find(END).expect(END);
        expected.replace_range(start..end, &format!("\n{}\n", table(access, &records)));
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PAGE, expected).unwrap();
    } else {
        assert!(
            page == expected,
            "docs/protocol.md is out of date: run `UPDATE_DOCS=1 cargo test -p soccar-psynet protocol_page`"
        );
    }
}

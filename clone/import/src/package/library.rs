//! Objects across packages: following imports, and inheriting from archetypes.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::properties::{Properties, Value};
use super::{Package, Reference};
use crate::bytes::Reader;
use crate::{Files, Result};

const EXTENSIONS: [&str; 4] = ["upk", "udk", "u", "umap"];
/// Of archetypes, or of a material's parents.
pub(super) const LONGEST_CHAIN: usize = 32;

pub(crate) struct Library<'a> {
    pub files: &'a dyn Files,
    opened: RefCell<BTreeMap<PathBuf, Rc<Opened>>>,
    /// By a package's name in lower case.
    found: RefCell<BTreeMap<String, Option<PathBuf>>>,
}

pub(crate) struct Opened {
    pub path: PathBuf,
    pub package: Package,
}

#[derive(Clone)]
pub(crate) struct Object {
    pub home: Rc<Opened>,
    pub export: Reference,
}

/// An object's properties, and then each of its archetypes'. A reference belongs to the package that has it.
pub(crate) struct Inherited(Vec<(Rc<Opened>, Properties)>);

impl Opened {
    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    pub fn objects(self: &Rc<Self>) -> impl Iterator<Item = Object> {
        self.package.all_exports().map(|export| Object { home: self.clone(), export })
    }

    /// By its path, or by its name if that is enough; or with neither, the only one of these classes.
    pub fn pick(self: &Rc<Self>, name: Option<&str>, classes: &[&str]) -> Result<Object> {
        let fitting: Vec<_> = self
            .objects()
            .filter(|each| classes.is_empty() || classes.contains(&each.class()))
            .collect();
        let is_named =
            |each: &&Object| name.is_none_or(|name| each.name().eq_ignore_ascii_case(name));
        let by_path = fitting
            .iter()
            .find(|each| name.is_some_and(|name| each.path().eq_ignore_ascii_case(name)));
        let kind = classes.first().unwrap_or(&"object");
        match (by_path, &fitting.iter().filter(is_named).collect::<Vec<_>>()[..]) {
            (Some(one), _) | (None, &[one]) => Ok(one.clone()),
            (_, []) => Err(name.map_or(format!("it has no {kind}"), |name| {
                crate::unknown(kind, name, fitting.iter().map(Object::path))
            })),
            (_, several) => Err(format!(
                "{} could be meant: name one after a #, such as #{}",
                several.len(),
                several[0].path()
            )),
        }
    }
}

impl Object {
    pub fn package(&self) -> &Package {
        &self.home.package
    }

    pub fn class(&self) -> &str {
        self.package().class_of(self.export)
    }

    pub fn name(&self) -> &str {
        self.package().name_of(self.export)
    }

    pub fn path(&self) -> String {
        self.package().path_of(self.export)
    }

    /// What it is called in a pack.
    pub fn id(&self) -> String {
        format!("import/{}.{}", self.home.name(), self.path())
    }

    pub fn own(&self) -> Result<(Properties, Reader<'_>)> {
        self.package().properties(self.export)
    }
}

impl Inherited {
    /// From the nearest that has it.
    pub fn get<'a, T>(
        &'a self,
        name: &str,
        read: impl Fn(&'a Properties, &str) -> Option<T>,
    ) -> Option<T> {
        self.0.iter().find_map(|(_, properties)| read(properties, name))
    }

    pub fn holder(&self, name: &str) -> Option<&(Rc<Opened>, Properties)> {
        self.0.iter().find(|(_, properties)| properties.get(name).is_some())
    }

    pub fn shown(&self) -> serde_json::Value {
        let layers = self.0.iter().rev().map(|(home, properties)| home.package.show(properties, 0));
        layers.filter_map(|layer| layer.as_object().cloned()).flatten().collect()
    }
}

impl<'a> Library<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, opened: RefCell::default(), found: RefCell::default() }
    }

    pub fn open(&self, path: &Path) -> Result<Rc<Opened>> {
        if let Some(opened) = self.opened.borrow().get(path) {
            return Ok(opened.clone());
        }
        let opened =
            Rc::new(Opened { path: path.into(), package: Package::parse(self.files.read(path)?)? });
        self.opened.borrow_mut().insert(path.into(), opened.clone());
        Ok(opened)
    }

    pub fn named(&self, name: &str, near: &Opened) -> Result<Rc<Opened>> {
        let find = || {
            EXTENSIONS.iter().find_map(|end| self.files.find(&format!("{name}.{end}"), &near.path))
        };
        let path = self.found.borrow_mut().entry(name.to_lowercase()).or_insert_with(find).clone();
        let path = path.ok_or_else(|| format!("package `{name}` was not found"))?;
        self.open(&path).map_err(|cause| format!("package `{name}`: {cause}"))
    }

    pub fn follow(&self, home: &Rc<Opened>, reference: Reference) -> Result<Option<Object>> {
        if reference >= 0 {
            return Ok(home
                .package
                .export(reference)
                .map(|_| Object { home: home.clone(), export: reference }));
        }
        let path = home.package.path_of(reference);
        let (name, within) = path.split_once('.').unwrap_or((&path, ""));
        let home = self.named(name, home).map_err(|cause| format!("`{path}`: {cause}"))?;
        let export =
            home.package.find(within).ok_or_else(|| format!("`{path}` is not in its package"))?;
        Ok(Some(Object { home, export }))
    }

    /// The chain ends quietly at a package that is absent, as the engine's own usually are.
    pub fn inherited(&self, object: &Object) -> Result<Inherited> {
        let (mut layers, mut next) = (Vec::new(), Some(object.clone()));
        while let Some(object) = next {
            if layers.len() == LONGEST_CHAIN {
                return Err(format!("`{}` is its own archetype", object.path()));
            }
            layers.push((object.home.clone(), object.own()?.0));
            next = self.archetype(&object);
        }
        Ok(Inherited(layers))
    }

    fn archetype(&self, object: &Object) -> Option<Object> {
        let export = object.package().export(object.export)?;
        if export.archetype != 0 || export.name.starts_with("Default__") {
            return self.follow(&object.home, export.archetype).ok()?;
        }
        let class = self.follow(&object.home, export.class).ok()??;
        Some(Object {
            export: class.package().find(&format!("Default__{}", class.name()))?,
            home: class.home,
        })
    }

    pub fn object(&self, inherited: &Inherited, name: &str) -> Result<Option<Object>> {
        match inherited.holder(name).map(|(home, properties)| (home, properties.get(name))) {
            Some((home, Some(Value::Object(reference)))) => self.follow(home, *reference),
            _ => Ok(None),
        }
    }
}

//! Works out which top-level modules of a crate depend on which: its source goes in, and a graph comes out.
//!
//! It reads tokens and not a syntax tree, so it also sees the paths inside macro calls.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The text of each file, by its path below `src`.
pub type Sources = BTreeMap<String, String>;

/// The items that `lib.rs` itself defines count as a module of this name.
const ROOT: &str = "lib.rs";

/// For each top-level module, the others that it depends on.
pub struct Graph(BTreeMap<String, BTreeSet<String>>);

impl Graph {
    pub fn of(sources: &Sources) -> Self {
        let mut modules = BTreeMap::<String, Module>::new();
        for (file, text) in sources {
            let path = module_path(file);
            let name = path.first().map_or(ROOT, String::as_str);
            modules.entry(name.into()).or_default().scan(&lex(text.parse().unwrap()), &path);
        }
        let mut graph = Self(BTreeMap::new());
        for (name, module) in &modules {
            for used in &module.uses {
                if let Some(owner) = owner_of(used, &modules) {
                    graph.add(name, owner);
                }
            }
            // A type's own module can call any of its methods, wherever they are written.
            for extended in module.extends.difference(&module.defines) {
                for (owner, _) in modules.iter().filter(|(_, own)| own.defines.contains(extended)) {
                    graph.add(owner, name);
                }
            }
        }
        graph
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A circle, if there is any, as `a -> b -> a`.
    pub fn circle(&self) -> Option<String> {
        let mut cleared = BTreeSet::new();
        self.0.keys().find_map(|module| self.search(module, &mut Vec::new(), &mut cleared))
    }

    fn add(&mut self, from: &str, to: &str) {
        if from != to {
            self.0.entry(from.into()).or_default().insert(to.into());
        }
    }

    /// Depth first. `cleared` has the modules that are known to lead to no circle.
    fn search<'a>(
        &'a self,
        module: &'a str,
        path: &mut Vec<&'a str>,
        cleared: &mut BTreeSet<&'a str>,
    ) -> Option<String> {
        if let Some(start) = path.iter().position(|earlier| *earlier == module) {
            return Some(format!("{} -> {module}", path[start..].join(" -> ")));
        }
        if cleared.contains(module) {
            return None;
        }
        path.push(module);
        for next in self.0.get(module).into_iter().flatten() {
            if let Some(circle) = self.search(next, path, cleared) {
                return Some(circle);
            }
        }
        path.pop();
        cleared.insert(module);
        None
    }
}

/// The module that `crate::name` leads to, through any import in `lib.rs`.
fn owner_of<'a>(name: &'a str, modules: &'a BTreeMap<String, Module>) -> Option<&'a str> {
    if modules.contains_key(name) {
        return Some(name);
    }
    let root = &modules[ROOT];
    if root.defines.contains(name) {
        return Some(ROOT);
    }
    root.imports.iter().find_map(|path| {
        let (owner, module) = modules.get_key_value(path.iter().find(|part| *part != "crate")?)?;
        let imported = path.last()?;
        let is_it = imported == name || (imported == "*" && module.defines.contains(name));
        is_it.then_some(owner.as_str())
    })
}

/// `a/b.rs` and `a/b/mod.rs` are both `[a, b]`.
fn module_path(file: &str) -> Vec<String> {
    let parts = file.trim_end_matches(".rs").split('/');
    if file == ROOT {
        Vec::new()
    } else {
        parts.filter(|part| *part != "mod").map(String::from).collect()
    }
}

/// What was found in a top-level module, and in all the modules below it.
#[derive(Default)]
struct Module {
    /// The names in the crate's root that it refers to.
    uses: BTreeSet<String>,
    /// The names of its items.
    defines: BTreeSet<String>,
    /// The types that it has an inherent `impl` block for.
    extends: BTreeSet<String>,
    /// For `lib.rs`: the paths that it imports. Each ends in the name that is brought in.
    imports: Vec<Vec<String>>,
}

impl Module {
    /// `at` is the path of the module that `tokens` are in.
    fn scan(&mut self, mut tokens: &[Token], at: &[String]) {
        while let [first, rest @ ..] = tokens {
            tokens = match (first.text(), rest) {
                ("use", _) if at.is_empty() => {
                    let (paths, rest) = read_paths(rest);
                    self.imports.extend(paths);
                    rest
                }
                ("mod", [Token::Text(name), Token::Group(_, body), rest @ ..]) => {
                    self.scan(body, &[at, std::slice::from_ref(name)].concat());
                    rest
                }
                ("mod", [_name, rest @ ..]) => rest,
                ("crate" | "super", [next, ..]) if next.text() == ":" => {
                    let (paths, rest) = read_paths(tokens);
                    self.uses.extend(paths.iter().filter_map(|path| name_in_root(path, at)));
                    rest
                }
                ("struct" | "enum" | "trait" | "type" | "fn" | "const" | "static", [name, ..]) => {
                    self.defines.insert(name.text().into());
                    rest
                }
                ("impl", _) => {
                    self.extends.extend(inherent_type(rest));
                    rest
                }
                (word, _) => {
                    if let Token::Group(_, inner) = first {
                        self.scan(inner, at);
                    } else if at.is_empty() {
                        // In the root, a module or an import needs no `crate::` before it.
                        self.uses.insert(word.into());
                    }
                    rest
                }
            };
        }
    }
}

/// The first name of the absolute form of `path`, which is written in the module `at`.
fn name_in_root(path: &[String], at: &[String]) -> Option<String> {
    let mut absolute = at.to_vec();
    for part in path {
        match part.as_str() {
            "crate" => absolute.clear(),
            "super" => drop(absolute.pop()),
            _ => absolute.push(part.clone()),
        }
    }
    absolute.into_iter().next()
}

/// Reads a path such as `a::{b, c::D as E}` as `[a, b]` and `[a, c, D, E]`, and returns the tokens after it too.
fn read_paths(tokens: &[Token]) -> (Vec<Vec<String>>, &[Token]) {
    match tokens {
        [Token::Group(Delimiter::Brace, list), rest @ ..] => {
            let items = list.split(|token| token.text() == ",");
            (items.flat_map(|item| read_paths(item).0).collect(), rest)
        }
        [Token::Text(name), colon, second, rest @ ..]
            if colon.text() == ":" && second.text() == ":" =>
        {
            let (mut paths, rest) = read_paths(rest);
            for path in &mut paths {
                path.insert(0, name.clone());
            }
            (paths, rest)
        }
        [Token::Text(name), word, Token::Text(alias), rest @ ..] if word.text() == "as" => {
            (vec![vec![name.clone(), alias.clone()]], rest)
        }
        [Token::Text(name), rest @ ..] => (vec![vec![name.clone()]], rest),
        _ => (Vec::new(), tokens),
    }
}

/// The type's name, if the tokens after an `impl` open a block that implements no trait.
fn inherent_type(tokens: &[Token]) -> Option<String> {
    let mut name = None;
    let mut depth = 0;
    for token in tokens {
        match (token, token.text()) {
            (Token::Group(Delimiter::Brace, _), _) | (_, "where") => return name,
            (_, "<") => depth += 1,
            (_, ">") => depth -= 1,
            _ if depth > 0 => {}
            (_, ":") => name = None,
            // A second name or any other token: this is `impl Trait for`, or an `impl Trait` type.
            _ if name.is_some() => return None,
            (_, word) => name = Some(word.to_owned()),
        }
    }
    None
}

enum Token {
    /// A word, or one character of punctuation.
    Text(String),
    Group(Delimiter, Vec<Token>),
}

impl Token {
    /// Empty for a group.
    fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::Group(..) => "",
        }
    }
}

/// Literals are left out, and so are comments.
fn lex(stream: TokenStream) -> Vec<Token> {
    let token = |tree| match tree {
        TokenTree::Group(group) => Some(Token::Group(group.delimiter(), lex(group.stream()))),
        TokenTree::Ident(word) => Some(Token::Text(word.to_string())),
        TokenTree::Punct(mark) => Some(Token::Text(mark.to_string())),
        TokenTree::Literal(_) => None,
    };
    stream.into_iter().filter_map(token).collect()
}

//! Preprocesses a session's TOML, keeping each value's place in the file for error messages. It expands `for_each`,
//! folds letter case, and turns a lone string into a list of one.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use soccar_io::document::Document;
use soccar_io::{Result, paths, text};
use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

use super::FORMAT;

const MAX_VARIANTS: usize = 256;
const MAX_STEPS: usize = 250_000;
const MAX_COPIED_BYTES: usize = 64 << 20;
const LARGEST_NUMBER: f64 = 1e9;
const NAMELESS_ITEM: &str = "each item needs a name of its own: a string, a number, a list of \
    numbers, or a table with a `name`";
/// Keys whose values are names from a fixed list.
const CASELESS: &[&str] = &[
    "mode",
    "group",
    "measure",
    "team",
    "bot",
    "bots",
    "overtime",
    "boost_amount",
    "demolition",
    "levels",
    "hitbox",
    "spot",
    "preset",
    "backdrop",
    "hold",
    "tap",
    "press",
    "release",
    "until",
    "event",
    "value",
    "fields",
    "camera",
    "quality",
    "browser",
    "plays",
    "solo",
    "screen",
    "training",
    "device",
    "fill",
    "layout",
    "free_look",
    "nameplates",
    "stat_display",
    "chat",
    "of",
];
/// Keys whose values are lists, for which a lone string is accepted.
const LISTS: &[&str] = &[
    "hold", "tap", "press", "release", "keys", "fields", "files", "stats", "click", "calls",
    "admin", "solo",
];

type Value<'a> = Spanned<DeValue<'a>>;
type Choice<'a> = (String, Value<'a>);

/// Reads any other file as a session is read: letter case is ignored, and one name stands for a list of one.
pub fn parse_forgivingly<T: DeserializeOwned>(document: &Document) -> Result<T> {
    document.interpret(variants(document)?.swap_remove(0).1)
}

/// Each variant's name and table.
pub(super) fn variants(document: &Document) -> Result<Vec<(String, Spanned<DeTable<'_>>)>> {
    let mut root = document.table()?;
    fold_keys(document, root.get_mut())?;
    if let Some(format) = root.get_ref().get("format")
        && !format
            .get_ref()
            .as_integer()
            .and_then(|format| format.as_str().parse().ok())
            .is_some_and(|format| (1..=FORMAT).contains(&format))
    {
        return Err(document
            .error(format.span(), &format!("this pitwall reads session formats up to {FORMAT}")));
    }

    if let Some(steps) = root.get_ref().get("step")
        && steps.get_ref().as_array().is_some_and(|steps| steps.len() > MAX_STEPS)
    {
        return Err(
            document.error(steps.span(), &format!("a session is limited to {MAX_STEPS} steps"))
        );
    }

    let mut combinations: Vec<(Vec<String>, Vec<Choice>)> = vec![Default::default()];
    if let Some(lists) = root.get_mut().remove("for_each") {
        let misshapen = || {
            document.error(
                lists.span(),
                "`for_each` is a table of lists, such as { arena = [\"stadium\"] }",
            )
        };
        for (key, list) in lists.get_ref().as_table().ok_or_else(misshapen)? {
            let items = list
                .get_ref()
                .as_array()
                .filter(|items| !items.is_empty())
                .ok_or_else(misshapen)?;
            if combinations.len() * items.len() > MAX_VARIANTS {
                return Err(document.error(
                    list.span(),
                    &format!("`for_each` is limited to {MAX_VARIANTS} combinations"),
                ));
            }
            if combinations.len() * items.len() * document.text.len() > MAX_COPIED_BYTES {
                return Err(document.error(
                    list.span(),
                    "`for_each` makes copies of this file, which are limited to 64 MB in all",
                ));
            }
            let mut seen = BTreeSet::new();
            let mut longer = Vec::new();
            for item in items {
                let name =
                    variant_name(item.get_ref()).filter(|name| seen.insert(name.to_lowercase()));
                let name = name.ok_or_else(|| document.error(item.span(), NAMELESS_ITEM))?;
                if let Some(why) = paths::unfit_for_windows(&name) {
                    let cause = format!("`{name}` cannot name a folder: {why}");
                    return Err(document.error(item.span(), &cause));
                }
                for (mut names, mut choices) in combinations.iter().cloned() {
                    names.push(name.clone());
                    let fields = item.get_ref().as_table().into_iter().flatten();
                    choices.extend(fields.map(|(field, value)| {
                        (format!("{}.{}", key.get_ref(), field.get_ref()), value.clone())
                    }));
                    choices.push((key.get_ref().to_string(), item.clone()));
                    longer.push((names, choices));
                }
            }
            combinations = longer;
        }
    }

    let mut variants = Vec::new();
    for (names, choices) in combinations {
        let mut table = root.clone();
        for (key, value) in table.get_mut().iter_mut() {
            normalize(document, key.get_ref(), value, &choices)?;
        }
        variants.push((names.join("/"), table));
    }
    Ok(variants)
}

fn label(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => Some(number.as_str().into()),
        DeValue::Float(number) => Some(number.as_str().into()),
        DeValue::Boolean(flag) => Some(flag.to_string()),
        DeValue::Array(items) => Some(
            items.iter().map(|item| label(item.get_ref())).collect::<Option<Vec<_>>>()?.join("x"),
        ),
        DeValue::Table(table) => label(table.get("name")?.get_ref()),
        DeValue::Datetime(_) => None,
    }
}

/// The name of a `for_each` item. It must be usable as a folder's name.
fn variant_name(value: &DeValue) -> Option<String> {
    let safe = |character: char| {
        if character.is_alphanumeric() || "._-".contains(character) { character } else { '-' }
    };
    let name: String = label(value)?.chars().map(safe).collect();
    (!name.is_empty() && !name.starts_with('.') && name.len() <= 80).then_some(name)
}

fn fold_keys(document: &Document, table: &mut DeTable) -> Result<()> {
    for (key, mut value) in std::mem::take(table) {
        fold_keys_within(document, value.get_mut())?;
        let folded = Spanned::new(key.span(), key.get_ref().to_lowercase().into());
        if table.insert(folded, value).is_some() {
            return Err(
                document.error(key.span(), "this key is given twice, in different letter case")
            );
        }
    }
    Ok(())
}

fn fold_keys_within(document: &Document, value: &mut DeValue) -> Result<()> {
    match value {
        DeValue::Table(table) => fold_keys(document, table),
        DeValue::Array(items) => {
            items.iter_mut().try_for_each(|item| fold_keys_within(document, item.get_mut()))
        }
        _ => Ok(()),
    }
}

fn normalize<'a>(
    document: &Document,
    key: &str,
    value: &mut Value<'a>,
    choices: &[Choice<'a>],
) -> Result<()> {
    substitute(document, value, choices)?;
    if LISTS.contains(&key) && value.get_ref().is_str() {
        *value = Spanned::new(value.span(), DeValue::Array(DeArray::from_iter([value.clone()])));
    }
    normalize_within(document, key, value, choices)
}

fn normalize_within<'a>(
    document: &Document,
    key: &str,
    value: &mut Value<'a>,
    choices: &[Choice<'a>],
) -> Result<()> {
    let span = value.span();
    match value.get_mut() {
        DeValue::String(text) if CASELESS.contains(&key) => {
            *text = text.trim().to_lowercase().into()
        }
        DeValue::Float(number)
            if !number.as_str().parse().is_ok_and(|number: f64| number.abs() <= LARGEST_NUMBER) =>
        {
            return Err(
                document.error(span, &format!("a number must lie within ±{LARGEST_NUMBER:e}"))
            );
        }
        DeValue::Array(items) => {
            for item in items.iter_mut() {
                substitute(document, item, choices)?;
                normalize_within(document, key, item, choices)?;
            }
        }
        DeValue::Table(table) => {
            // A binding is a list of keys, whatever its action is called.
            let as_keys = (key == "bindings").then_some("keys");
            for (key, value) in table.iter_mut() {
                normalize(document, as_keys.unwrap_or(key.get_ref()), value, choices)?;
            }
        }
        _ => {}
    }
    Ok(())
}

/// Fills in `for_each` placeholders. A string that is just one placeholder becomes that value, whatever its type.
/// Inside a longer string, the value becomes text.
fn substitute<'a>(
    document: &Document,
    value: &mut Value<'a>,
    choices: &[Choice<'a>],
) -> Result<()> {
    if choices.is_empty() {
        return Ok(());
    }
    let Some(original) = value.get_ref().as_str() else { return Ok(()) };
    if let Some(name) = original
        .strip_prefix('{')
        .and_then(|rest| rest.strip_suffix('}'))
        .filter(|name| !name.contains('{'))
    {
        let names: Vec<_> = choices.iter().map(|(name, _)| name).collect();
        let found = choices.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        let unknown = || document.error(value.span(), &text::unknown("placeholder", name, &names));
        *value = found.ok_or_else(unknown)?.1.clone();
    } else {
        let fill = |text: String, (name, choice): &Choice| {
            text.replace(&format!("{{{name}}}"), &label(choice.get_ref()).unwrap_or_default())
        };
        *value.get_mut() = DeValue::String(choices.iter().fold(original.to_owned(), fill).into());
    }
    Ok(())
}

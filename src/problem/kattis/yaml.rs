//! Reads a package's YAML files, and refuses what would be misjudged.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor,
};
use serde_json::Value;

use super::constants::Constants;
use crate::files;

/// The error for a feature that would be misjudged if it were passed over.
pub fn refusal(place: &Path, feature: &str) -> anyhow::Error {
    anyhow!("{}: the problem {feature}, which casesmith cannot judge", place.display())
}

fn options() -> serde_saphyr::Options {
    // Otherwise an argument `n` or `y` would be taken for `false` or `true`.
    serde_saphyr::options! { strict_booleans: true }
}

fn text(path: &Path, constants: &Constants) -> Result<String> {
    Ok(if path.exists() { constants.fill(&files::read_text(path)?) } else { String::new() })
}

fn parse<T: DeserializeOwned + Default>(text: &str, path: &Path) -> Result<T> {
    let read = serde_saphyr::from_str_with_options::<Option<T>>(text, options());
    let read = read.map_err(|error| anyhow!("{}", error.without_snippet()));
    Ok(read.with_context(|| path.display().to_string())?.unwrap_or_default())
}

/// Reads a file. One that is missing, or has only comments, gives the default.
pub fn read<T: DeserializeOwned + Default>(path: &Path, constants: &Constants) -> Result<T> {
    if path.exists() { parse(&text(path, constants)?, path) } else { Ok(T::default()) }
}

/// Reads a file with every scalar as the text that it is written as, so that `1e9` and `007` reach
/// a program unchanged. The parser gives that text only where a string is asked for, so a first
/// pass finds out where the scalars are.
pub fn read_as_written(path: &Path, constants: &Constants) -> Result<Value> {
    let text = text(path, constants)?;
    let shape: Shape = parse(&text, path)?;
    if matches!(shape, Shape::Null) {
        return Ok(Value::Null);
    }
    let read = serde_saphyr::with_deserializer_from_str_with_options(&text, options(), |from| {
        shape.deserialize(from)
    });
    read.map_err(|error| anyhow!("{}: {}", path.display(), error.without_snippet()))
}

#[derive(Default)]
enum Shape {
    #[default]
    Null,
    Scalar,
    List(Vec<Shape>),
    Map(Vec<Shape>),
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(ShapeVisitor)
    }
}

struct ShapeVisitor;

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, _: $type) -> Result<Shape, E> {
            Ok(Shape::Scalar)
        }
    )*};
}

impl<'de> Visitor<'de> for ShapeVisitor {
    type Value = Shape;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64, visit_str: &str);

    fn visit_unit<E: de::Error>(self) -> Result<Shape, E> {
        Ok(Shape::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Shape, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Shape::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Shape, A::Error> {
        let mut values = Vec::new();
        while let Some((_, value)) = entries.next_entry::<String, Shape>()? {
            values.push(value);
        }
        Ok(Shape::Map(values))
    }
}

impl<'de> DeserializeSeed<'de> for &Shape {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        match self {
            Shape::Null => de::IgnoredAny::deserialize(from).map(|_| Value::Null),
            Shape::Scalar => String::deserialize(from).map(Value::String),
            Shape::List(items) => from.deserialize_seq(Parts(items)),
            Shape::Map(values) => from.deserialize_map(Parts(values)),
        }
    }
}

/// The shapes of a list's items, or of a map's values.
struct Parts<'a>(&'a [Shape]);

impl<'de> Visitor<'de> for Parts<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the same list or map as before")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        self.0.iter().filter_map(|shape| items.next_element_seed(shape).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let (mut map, mut shapes) = (serde_json::Map::new(), self.0.iter());
        while let Some(key) = entries.next_key()? {
            map.insert(key, entries.next_value_seed(shapes.next().unwrap_or(&Shape::Null))?);
        }
        Ok(map.into())
    }
}

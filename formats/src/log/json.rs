//! Fields of a JSON object, read with errors that name them.
//!
//! All goes through `Value`: a derived reader for each type would slow the browser's first visit.

use std::str::FromStr;

use mines_core::rules::Cell;
use serde_json::{Map, Value};

use super::{Result, Unreadable, VERSION};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object(pub Map<String, Value>);

impl Object {
    pub fn put(&mut self, name: &str, value: impl Into<Value>) -> &mut Self {
        self.0.insert(name.into(), value.into());
        self
    }

    pub fn into_text(self) -> String {
        Value::from(self).to_string()
    }
}

impl From<Object> for Value {
    fn from(object: Object) -> Self {
        Self::Object(object.0)
    }
}

pub fn parse(text: &str) -> Result<Object> {
    let cause = match serde_json::from_str(text) {
        Ok(Value::Object(map)) => return Ok(Object(map)),
        Ok(_) => "it is not a JSON object".into(),
        Err(error) if error.is_eof() => "it is cut off".into(),
        Err(error) => format!("it is not JSON from character {}", error.column()),
    };
    Err(Unreadable::Damaged(cause))
}

pub fn bad(name: &str) -> Unreadable {
    Unreadable::Damaged(format!("its '{name}' is missing or wrong"))
}

pub fn require(is_sound: bool, name: &str) -> Result<()> {
    if is_sound { Ok(()) } else { Err(bad(name)) }
}

pub fn number(value: &Value) -> Option<u32> {
    value.as_u64()?.try_into().ok()
}

pub fn cell(x: &Value, y: &Value) -> Option<Cell> {
    Some(Cell::new(number(x)?, number(y)?))
}

#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a Object);

impl<'a> Fields<'a> {
    /// A field that is missing is null.
    pub fn get(self, name: &str) -> &'a Value {
        self.0.0.get(name).unwrap_or(&Value::Null)
    }

    pub fn has(self, name: &str) -> bool {
        !self.get(name).is_null()
    }

    pub fn check_version(self) -> Result<()> {
        match self.optional("version", Self::number)? {
            None | Some(VERSION) => Ok(()),
            Some(0) => Err(bad("version")),
            Some(_) => Err(Unreadable::Newer),
        }
    }

    pub fn optional<T>(self, name: &str, read: fn(Self, &str) -> Result<T>) -> Result<Option<T>> {
        self.has(name).then(|| read(self, name)).transpose()
    }

    pub fn text(self, name: &str) -> Result<&'a str> {
        self.get(name).as_str().ok_or_else(|| bad(name))
    }

    pub fn number(self, name: &str) -> Result<u32> {
        number(self.get(name)).ok_or_else(|| bad(name))
    }

    /// False if it is missing.
    pub fn flag(self, name: &str) -> Result<bool> {
        self.get(name).as_bool().or((!self.has(name)).then_some(false)).ok_or_else(|| bad(name))
    }

    pub fn list(self, name: &str) -> Result<&'a [Value]> {
        self.get(name).as_array().map(Vec::as_slice).ok_or_else(|| bad(name))
    }

    pub fn numbers(self, name: &str) -> Result<Vec<u32>> {
        self.list(name)?.iter().map(|value| number(value).ok_or_else(|| bad(name))).collect()
    }

    pub fn array<const N: usize>(self, name: &str) -> Result<[u32; N]> {
        self.numbers(name)?.try_into().map_err(|_| bad(name))
    }

    pub fn object(self, name: &str) -> Result<Object> {
        self.get(name).as_object().cloned().map(Object).ok_or_else(|| bad(name))
    }

    pub fn objects(self, name: &str) -> Result<Vec<Object>> {
        let object = |value: &Value| value.as_object().cloned().map(Object);
        self.list(name)?.iter().map(|value| object(value).ok_or_else(|| bad(name))).collect()
    }

    /// Text that has one form, such as a size.
    pub fn parsed<T: FromStr>(self, name: &str) -> Result<T> {
        self.text(name)?.parse().map_err(|_| bad(name))
    }

    /// One of a list of words, to which a later version may add.
    pub fn word<T: FromStr>(self, name: &str) -> Result<T> {
        self.text(name)?.parse().map_err(|_| Unreadable::Newer)
    }

    /// Like [`Fields::word`], for a type that cannot be parsed.
    pub fn choice<T: Copy>(self, name: &str, all: &[T], word: fn(T) -> &'static str) -> Result<T> {
        let text = self.text(name)?;
        all.iter().copied().find(|&choice| word(choice) == text).ok_or(Unreadable::Newer)
    }
}

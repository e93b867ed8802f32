//! Declares a table of a scene, with one line for each key: its type, its default, its range and its slider.
//!
//! The limits of a scene, the panel's controls and a page's sliders all come from these lines.

use std::ops::RangeInclusive;

use glam::{DVec2, DVec3};

pub const MAX_WAVES: usize = 64;
/// Seconds.
pub const MAX_TIME: f64 = 1e9;
/// Metres.
pub const MAX_POSITION: f64 = 1e7;

/// What a key may hold, and how it is shown.
#[derive(Clone)]
pub struct Key {
    /// As in a scene file.
    pub name: &'static str,
    /// The panel has a control for each key that has a label.
    pub label: Option<&'static str>,
    /// For each of its numbers. For a list, the range of its length.
    pub allowed: RangeInclusive<f64>,
    /// The part that a slider covers. A value beyond it can still be typed.
    pub useful: RangeInclusive<f64>,
    pub is_logarithmic: bool,
    pub is_direction: bool,
}

impl Key {
    pub const fn within(allowed: RangeInclusive<f64>) -> Key {
        let useful = *allowed.start()..=*allowed.end();
        Key { name: "", label: None, allowed, useful, is_logarithmic: false, is_direction: false }
    }

    pub const SHARE: Key = Key::within(0.0..=1.0);
    pub const LENGTH: Key = Key::within(0.001..=100_000.0);
    pub const ANGLE: Key = Key::within(-1e9..=1e9).slider(-180.0..=180.0);
    pub const TIME: Key = Key::within(-MAX_TIME..=MAX_TIME);
    pub const POSITION: Key = Key::within(-MAX_POSITION..=MAX_POSITION);
    pub const DIRECTION: Key = Key { is_direction: true, ..Key::POSITION };
    pub const SEED: Key = Key::within(0.0..=u32::MAX as f64).slider(0.0..=99.0).label("seed");
    /// For a switch, or a table inside this one.
    pub const PLAIN: Key = Key::SHARE;

    pub const fn list(name: &'static str, most: usize) -> Key {
        Key::within(0.0..=most as f64).named(name)
    }

    pub const fn slider(self, useful: RangeInclusive<f64>) -> Key {
        Key { useful, ..self }
    }

    pub const fn log(self) -> Key {
        Key { is_logarithmic: true, ..self }
    }

    pub const fn label(self, label: &'static str) -> Key {
        Key { label: Some(label), ..self }
    }

    /// A key that has a name already keeps it.
    pub const fn named(self, name: &'static str) -> Key {
        if self.name.is_empty() { Key { name, ..self } } else { self }
    }

    pub fn clamp(&self, value: f64) -> f64 {
        value.clamp(*self.allowed.start(), *self.allowed.end())
    }
}

/// The value of a key, to read or to change.
pub enum Field<'a> {
    Absent,
    Switch(&'a mut bool),
    Whole(&'a mut u32),
    Number(&'a mut f64),
    Point(&'a mut DVec2),
    Vector(&'a mut DVec3),
    Table(&'a mut dyn Table),
    List(Vec<&'a mut dyn Table>),
}

pub trait Table {
    fn fields(&mut self) -> Vec<(Key, Field<'_>)>;

    /// The key at a path such as `wave.0.amplitude`, if that holds a number.
    fn number_key(&mut self, path: &str) -> Option<Key> {
        let (name, rest) = path.split_once('.').unwrap_or((path, ""));
        let (key, field) = self.fields().into_iter().find(|(key, _)| key.name == name)?;
        match field {
            Field::Absent | Field::Whole(_) | Field::Number(_) if rest.is_empty() => Some(key),
            Field::Table(table) => table.number_key(rest),
            Field::List(mut tables) => {
                let (index, rest) = rest.split_once('.')?;
                tables.get_mut(index.parse::<usize>().ok()?)?.number_key(rest)
            }
            _ => None,
        }
    }
}

pub trait AsField {
    fn as_field(&mut self) -> Field<'_>;
}

macro_rules! plain_fields {
    ($($type:ty => $variant:ident),*) => {
        $(impl AsField for $type {
            fn as_field(&mut self) -> Field<'_> {
                Field::$variant(self)
            }
        })*
    };
}
plain_fields!(bool => Switch, u32 => Whole, f64 => Number, DVec2 => Point, DVec3 => Vector);

impl<T: AsField> AsField for Option<T> {
    fn as_field(&mut self) -> Field<'_> {
        self.as_mut().map_or(Field::Absent, AsField::as_field)
    }
}

impl<T: Table> AsField for T {
    fn as_field(&mut self) -> Field<'_> {
        Field::Table(self)
    }
}

impl<T: Table> AsField for Vec<T> {
    fn as_field(&mut self) -> Field<'_> {
        Field::List(self.iter_mut().map(|table| table as &mut dyn Table).collect())
    }
}

/// Each line is `name: Type = default => Key`. A field with no `=> Key` has no limit and no control.
/// In `Name(table) { ... }`, a range may depend on another field of `table`.
macro_rules! table {
    (
        $(#[$meta:meta])* $name:ident $(($table:ident))? {
            $($(#[$attribute:meta])* $field:ident: $type:ty = $default:expr $(=> $key:expr)?,)*
        }
    ) => {
        $crate::model::keys::table_without_defaults! {
            $(#[$meta])*
            #[serde(default)]
            $name $(($table))? { $($(#[$attribute])* $field: $type $(=> $key)?,)* }
        }

        impl Default for $name {
            fn default() -> Self {
                $name { $($field: $default),* }
            }
        }
    };
}

/// For a table in which the user must give some keys.
macro_rules! table_without_defaults {
    (
        $(#[$meta:meta])* $name:ident $(($table:ident))? {
            $($(#[$attribute:meta])* $field:ident: $type:ty $(=> $key:expr)?,)*
        }
    ) => {
        #[derive(Clone, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
        $(#[$meta])*
        #[serde(deny_unknown_fields, expecting = "a table")]
        pub struct $name {
            $($(#[$attribute])* pub $field: $type),*
        }

        impl $crate::model::keys::Table for $name {
            fn fields(&mut self) -> Vec<($crate::model::keys::Key, $crate::model::keys::Field<'_>)> {
                $(let $table = self.clone();)?
                vec![$($(($key.named(stringify!($field)), $crate::model::keys::AsField::as_field(&mut self.$field)),)?)*]
            }
        }
    };
}

pub(crate) use {table, table_without_defaults};

//! Views, comparisons, themes and panes: how a scene is shown.

use serde::{Deserialize, Serialize};

use super::Setting;

#[derive(Clone, Copy, Debug, Default, PartialEq, strum::Display, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Space {
    #[default]
    World,
    Object,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, strum::Display, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum View {
    #[default]
    Lit,
    Normals,
    NormalError,
    Height,
    Compression,
    Uv,
    /// The tiles' levels of detail.
    Rings,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, strum::Display, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Compare {
    #[default]
    Off,
    Modes,
    Normals,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, strum::Display, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Theme {
    #[default]
    Dark,
    Light,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, strum::Display, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Quality {
    /// The window trades the sea's detail for frame rate while the picture moves.
    #[default]
    Auto,
    Full,
}

/// A pane of the scene's own, shown while `compare` is off.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct Pane {
    /// `{name}` stands for a live figure of this pane.
    pub label: String,
    pub set: Vec<Setting>,
    /// In a lesson, it shows only with the answer.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub after_reveal: bool,
}

/// The axis that a shader lifts, or that points up in a mesh's file.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    X,
    Y,
    Z,
}

/// The space in which a shader writes its normal.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum OutputSpace {
    Object,
    World,
    View,
}

//! The small optional tables of a scene. Each part is off until its table is present.

use glam::{DVec2, DVec3, dvec2};

use super::Grid;
use crate::model::keys::{Key, table};
use crate::model::waves::lift;

table! {
    #[derive(Copy)]
    Buoy {
        at: DVec2 = dvec2(0.0, -30.0) => Key::POSITION,
        /// The float's diameter.
        size: f64 = 1.6 => Key::within(0.01..=100.0),
        /// Stays upright at height 0, and lets the waves wash over it.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        fixed: bool = false,
    }
}

table! {
    /// The cross-section plot, along a line of rest points.
    #[derive(Copy)]
    Section {
        from: DVec2 = dvec2(-20.0, -20.0) => Key::POSITION.label("from"),
        to: DVec2 = dvec2(20.0, -20.0) => Key::POSITION.label("to"),
        /// Each wave by itself.
        waves: bool = true => Key::PLAIN.label("each wave"),
        /// The mesh's vertices, as dots.
        vertices: bool = true => Key::PLAIN.label("vertices"),
        /// From rest to displaced position.
        arrows: bool = false => Key::PLAIN.label("rest to displaced"),
        /// The path of the particle in the middle.
        orbit: bool = true => Key::PLAIN.label("one particle's orbit"),
        /// Sine and Gerstner together.
        overlay: bool = false => Key::PLAIN.label("sine and Gerstner together"),
    }
}

impl Section {
    /// Along the grid's middle row of vertices, over two thirds of its width.
    pub fn across(grid: &Grid) -> Section {
        let z = -f64::from(grid.vertices / 2) * grid.edge();
        let half = (grid.length / 3.0).max(0.001);
        let [from, to] = [-half, half].map(|x| grid.placement().world_point(dvec2(x, z)));
        Section { from, to, ..Section::default() }
    }
}

table! {
    /// Diagrams drawn over the picture.
    #[derive(Copy)]
    Marks {
        /// The first wave's D on the water, and its L and A on the cross-section.
        wave: bool = false,
        /// Each vertex's attributes, where there are only a few.
        corners: bool = false,
        /// In the inspector: from object space to the pixel.
        spaces: bool = false,
        /// From each buoy's rest point to where the waves have carried it.
        shifts: bool = false,
        /// The sphere of the eye-vector correction.
        sphere: bool = false,
        /// The two tangents and their cross product, at this rest point.
        tangents: Option<DVec2> = None => Key::POSITION,
    }
}

impl Marks {
    pub fn is_default(&self) -> bool {
        *self == Marks::default()
    }
}

table! {
    /// Edge-length filtering (section 1.3.3).
    #[derive(Copy)]
    Filter {}
}

table! {
    /// Lights `[sky]` and casts `[shadows]`.
    #[derive(Copy)]
    Sun {
        /// Degrees above the horizon.
        elevation: f64 = 30.0 => Key::within(1.0..=90.0).label("sun's height"),
        /// Degrees from -z toward +x.
        azimuth: f64 = 35.0 => Key::ANGLE.label("sun's bearing"),
    }
}

impl Sun {
    pub fn is_default(&self) -> bool {
        *self == Sun::default()
    }

    /// Toward the sun.
    pub fn direction(&self) -> DVec3 {
        let (rise, run) = self.elevation.to_radians().sin_cos();
        let (east, north) = self.azimuth.to_radians().sin_cos();
        lift(dvec2(east, -north) * run, rise)
    }
}

table! {
    /// The environment (section 1.4).
    #[derive(Copy)]
    Sky {
        /// The share of the sky that is cloudy.
        clouds: f64 = 0.4 => Key::SHARE.label("clouds"),
        /// The eye-vector correction.
        correction: bool = true => Key::PLAIN.label("eye-vector correction"),
        /// The radius of the sphere that the correction takes the environment to be.
        radius: f64 = 500.0 => Key::within(1.0..=100_000.0).slider(10.0..=5000.0).log().label("radius"),
    }
}

table! {
    /// Water to the horizon.
    #[derive(Copy)]
    Tiles {
        range: f64 = 2000.0 => Key::within(10.0..=100_000.0).slider(10.0..=20_000.0).log().label("range"),
        /// Metres between vertices in the nearest ring.
        edge: f64 = 0.5 => Key::within(0.05..=100.0).slider(0.1..=8.0).log().label("edge"),
        /// Edges along a tile's side.
        cells: u32 = 16 => Key::within(2.0..=128.0).slider(2.0..=48.0).label("cells"),
        stitch: bool = true => Key::PLAIN.label("stitch the rings"),
    }
}

table! {
    #[derive(Copy)]
    Foam {
        /// Crests foam where they are squeezed below this share of their rest area.
        crests: f64 = 0.55 => Key::SHARE.label("crests"),
        /// The shore foams in shallower water than this.
        shore: f64 = 0.7 => Key::within(0.0..=10.0).slider(0.0..=3.0).label("shore"),
        hull: bool = true => Key::PLAIN.label("around the hull"),
    }
}

table! {
    #[derive(Copy)]
    Reflection {
        /// How far the normal shifts the mirrored picture.
        bend: f64 = 1.0 => Key::within(0.0..=4.0).label("bend"),
    }
}

table! {
    #[derive(Copy)]
    Refraction {
        /// How far the normal shifts what is under the water.
        bend: f64 = 1.0 => Key::within(0.0..=4.0).label("bend"),
    }
}

/// Which water a depth-only pass draws. `flat` is the mistake.
#[derive(Clone, Copy, Debug, Default, PartialEq, strum::Display, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum PassSurface {
    #[default]
    Displaced,
    Flat,
}

table! {
    #[derive(Copy)]
    Shadows {
        /// Metres from the camera's target to the edge of the shadow map.
        range: f64 = 50.0 => Key::within(1.0..=2000.0).slider(5.0..=300.0).log().label("range"),
        #[serde(with = "crate::support::choices")]
        surface: PassSurface = PassSurface::Displaced,
    }
}

table! {
    /// Lays down the water's depth before its colour.
    #[derive(Copy)]
    Prepass {
        #[serde(with = "crate::support::choices")]
        surface: PassSurface = PassSurface::Displaced,
    }
}

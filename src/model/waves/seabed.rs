//! The sea bed and what its depth does to the waves (section 1.3): the twin of
//! shaders/glsl/shared/seabed.glsl.

use glam::DVec2;

use crate::model::keys::{Key, table};

use super::smoothstep;

#[derive(Clone, Copy, Debug, Default, PartialEq, strum::Display, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Shore {
    /// A bay in a coast that runs on for ever.
    #[default]
    Beach,
    Island,
}

table! {
    Seabed {
        #[serde(with = "crate::support::choices")]
        shore: Shore = Shore::Beach,
        seed: u32 = 1 => Key::SEED,
        /// The head of the bay, or the middle of the island.
        center: DVec2 = DVec2::new(0.0, -48.0) => Key::POSITION.label("centre"),
        /// The size of the bay or the island.
        radius: f64 = 30.0 => Key::within(1.0..=10_000.0).slider(5.0..=500.0).log().label("radius"),
        /// From the sea toward a beach.
        direction: DVec2 = DVec2::new(0.0, -1.0) => Key::DIRECTION.label("landward"),
        /// Far from the shore.
        depth: f64 = 8.0 => Key::within(0.1..=1000.0).slider(0.5..=100.0).log().label("depth"),
        /// Rise over run at the waterline.
        slope: f64 = 0.14 => Key::within(0.001..=1.0).slider(0.01..=1.0).log().label("slope"),
        /// How high the hills get.
        height: f64 = 6.0 => Key::within(0.0..=1000.0).slider(0.0..=60.0).label("hills"),
        /// Waves are whole in deeper water than this.
        calm_depth: f64 = 2.0 => Key::within(0.1..=1000.0).slider(0.1..=20.0).log().label("calm depth"),
        /// Deeper water than this hides the bed.
        clear_depth: f64 = 5.0 => Key::within(0.1..=1000.0).slider(0.1..=20.0).log().label("clear depth"),
        #[serde(rename = "region", skip_serializing_if = "Vec::is_empty")]
        regions: Vec<Region> = Vec::new() => Key::list("region", Seabed::MAX_REGIONS),
    }
}

table! {
    /// A soft-edged disc in which four factors scale the water's behaviour.
    #[derive(Copy)]
    Region {
        center: DVec2 = DVec2::new(0.0, -30.0) => Key::POSITION.label("centre"),
        radius: f64 = 12.0 => Key::within(0.1..=100_000.0).slider(1.0..=200.0).log().label("radius"),
        amplitude: f64 = 1.0 => Key::SHARE.label("amplitude"),
        opacity: f64 = 1.0 => Key::SHARE.label("opacity"),
        reflection: f64 = 1.0 => Key::SHARE.label("reflection"),
        fresnel: f64 = 1.0 => Key::SHARE.label("Fresnel"),
    }
}

impl Seabed {
    pub const MAX_REGIONS: usize = 8;

    /// A bound on how much `inland` changes per metre.
    const INLAND_GRADIENT: f64 = 2.0;

    /// The seed, as the phase of the shore's bends.
    pub fn phase(&self) -> f64 {
        (f64::from(self.seed) * 2.4).rem_euclid(std::f64::consts::TAU)
    }

    pub fn landward(&self) -> DVec2 {
        DVec2::from_angle(self.direction.to_angle())
    }

    /// Roughly the metres from the waterline: positive on land.
    fn inland(&self, world: DVec2) -> f64 {
        let p = (world - self.center) / self.radius;
        let outline = match self.shore {
            Shore::Beach => {
                let along = p.perp_dot(self.landward());
                p.dot(self.landward()) + 0.9 * along * along / (1.0 + along * along)
            }
            Shore::Island => 1.0 - p.length(),
        };
        let bends = 0.1 * (1.9 * p.x + 1.1 * p.y + self.phase()).sin()
            + 0.05 * (-2.3 * p.x + 3.7 * p.y + 2.0 * self.phase()).sin()
            + 0.015 * (8.1 * p.x + 4.3 * p.y + 3.0 * self.phase()).sin();
        self.radius * (outline + bends)
    }

    fn depth_offshore(&self, offshore: f64) -> f64 {
        self.depth * (1.0 - (-offshore.max(0.0) * self.slope / self.depth).exp())
    }

    /// Metres of still water; 0 on land.
    pub fn depth_at(&self, world: DVec2) -> f64 {
        self.depth_offshore(-self.inland(world))
    }

    /// The twin of shaders/glsl/sea/terrain.glsl: the bed, carried on as a beach and hills.
    pub fn ground_at(&self, world: DVec2) -> f64 {
        let ashore = self.inland(world).max(0.0);
        let p = (world - self.center) / self.radius;
        let phase = self.phase();
        let lumps = 0.62
            + 0.24 * (3.1 * p.x + 1.3 * (2.3 * p.y).sin() + phase).sin() * (2.7 * p.y + 0.9 * p.x).sin()
            + 0.09 * (7.3 * p.x - 4.1 * p.y + 1.5 * (5.9 * p.y).sin()).sin()
            + 0.05 * (0.7 * p.x + 2.0 * phase).sin();
        let beach = 1.5 * (1.0 - (-ashore * self.slope / 1.5).exp());
        beach + self.height * lumps * smoothstep(0.18, 0.95, ashore / self.radius) - self.depth_at(world)
    }

    /// Metres that can surely be sailed from `world` before the water is shallower than `depth`; negative where it is.
    pub fn sea_room(&self, world: DVec2, depth: f64) -> f64 {
        let offshore = -(1.0 - (depth / self.depth).min(0.5)).ln() * self.depth / self.slope;
        (-self.inland(world) - offshore) / Self::INLAND_GRADIENT
    }

    /// A bound on how much `wave_weight` changes per metre.
    pub fn steepest_fade(&self) -> f64 {
        let regions = self.regions.iter().map(|region| 3.0 * (1.0 - region.amplitude) / region.radius);
        Self::INLAND_GRADIENT * self.slope / self.calm_depth + regions.sum::<f64>()
    }

    /// A depth that the water exceeds everywhere within `radius` of `world`; 0 if land may be there.
    pub fn least_depth_near(&self, world: DVec2, radius: f64) -> f64 {
        self.depth_offshore(-self.inland(world) - Self::INLAND_GRADIENT * radius)
    }

    pub fn leaves_waves_whole(&self, world: DVec2, radius: f64) -> bool {
        let clear_of = |region: &Region| world.distance(region.center) >= region.radius + radius;
        self.least_depth_near(world, radius) >= self.calm_depth && self.regions.iter().all(clear_of)
    }

    /// The weight on A and q A.
    pub fn wave_weight(&self, world: DVec2) -> f64 {
        let by_depth = (self.depth_at(world) / self.calm_depth).min(1.0);
        self.regions.iter().fold(by_depth, |weight, region| {
            let outside = smoothstep(0.5, 1.0, world.distance(region.center) / region.radius);
            weight * (region.amplitude + (1.0 - region.amplitude) * outside)
        })
    }
}

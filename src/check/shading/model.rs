//! shading.frag in f64, as it should be and with each known mistake.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec2Swizzles, Vec3Swizzles, dvec3};

use crate::check::mistakes::Mistake::{self, *};
use crate::model::scene::Scene;
use crate::model::waves::lift;
use crate::render::Sample;

/// Right ways of writing the file that give other numbers in a trial.
#[derive(Clone, Copy, Default)]
pub struct Style {
    /// 0.02 stands in place of the uniform `F0`.
    pub has_literal_f0: bool,
    pub gamma: Gamma,
    pub tilt: Tilt,
    /// A ray that points down is mirrored up again, as by the next wave.
    pub mirrors_low_rays: bool,
}

#[derive(Clone, Copy, Default, strum::VariantArray)]
pub enum Gamma {
    #[default]
    Uniform,
    Literal,
    Srgb,
}

/// How the ripples' slope turns a normal. All three agree on level water.
#[derive(Clone, Copy, Default, strum::VariantArray)]
pub enum Tilt {
    #[default]
    Subtract,
    AddSlopes,
    TangentFrame,
}

pub struct Model<'a> {
    pub scene: &'a Scene,
    pub style: Style,
    pub mistake: Option<Mistake>,
}

impl Model<'_> {
    pub fn color(&self, sample: &Sample) -> DVec3 {
        let (ray, to_sun) = (sample.position - self.scene.camera.eye, self.vector("lightDir").normalize());
        let e = match self.mistake {
            Some(EyeReversed) => -ray.normalize(),
            Some(EyeNotUnit) => ray,
            Some(EyeIgnored) => sample.position.normalize(),
            _ => ray.normalize(),
        };
        let (slope, hidden) = self.ripples(sample);
        let n = self.tilted(sample, slope);
        let r = e - if self.has(FactorTwoMissing) { 1.0 } else { 2.0 } * e.dot(n) * n;

        let cosine = match self.mistake {
            Some(NoHighlight) => 0.0,
            Some(HalfVector) => n.dot((to_sun - e).normalize()),
            _ => r.dot(to_sun),
        };
        let spread = 1.0 + self.number("shininess") * hidden;
        let highlight = self.vector("sunlight") / spread * cosine.max(0.0).powf(self.number("shininess") / spread);
        let height = (sample.position.y / self.number("crestHeight")).clamp(0.0, 1.0);
        let crest_share = height * height * (3.0 - 2.0 * height);
        let water = self.vector("deepColor").lerp(self.vector("crestColor"), crest_share) * (0.5 + 0.5 * n.dot(to_sun));
        let color = water.lerp(self.sky(r) + highlight, self.fresnel(e.dot(n)));

        let (horizon, far) = (self.vector("horizonColor"), ray.length() / self.number("hazeDistance"));
        let hazed = |color| horizon.lerp(color, (-far * far).exp());
        if self.has(HazeAfterGamma) { hazed(self.encoded(color)) } else { self.encoded(hazed(color)) }
    }

    fn tilted(&self, sample: &Sample, slope: DVec2) -> DVec3 {
        let n = match self.mistake {
            Some(NormalNotUnit) => sample.normal,
            Some(WavesLost) => DVec3::Y,
            _ => sample.normal.normalize(),
        };
        if self.number("rippleSlope") == 0.0 || self.has(NoRipples) {
            return n;
        }
        let tilted = match self.style.tilt {
            Tilt::Subtract => n - lift(slope, 0.0),
            Tilt::AddSlopes => n / n.y - lift(slope, 0.0),
            Tilt::TangentFrame => {
                let binormal = dvec3(n.y, -n.x, 0.0).normalize();
                n - slope.x * binormal - slope.y * binormal.cross(n)
            }
        };
        if self.has(NormalNotUnit) { tilted } else { tilted.normalize() }
    }

    /// Their slope, and the mean square of the slopes that were faded out.
    fn ripples(&self, sample: &Sample) -> (DVec2, f64) {
        let [dx, dy] = sample.derivatives;
        let pixel = (dx.abs() + dy.abs()).xz().length();
        let p = sample.position.xz() + (sample.position.zx() / 2.3).map(f64::sin);
        let time = match self.mistake {
            Some(TimeIgnored) => 0.0,
            Some(TimeReversed) => -self.scene.time,
            _ => self.scene.time,
        };
        let (mut slope, mut hidden) = (DVec2::ZERO, 0.0);
        for i in 0..10 {
            let (wavelength, d) = (2.9 * 0.77_f64.powi(i), DVec2::from_angle(2.4 * f64::from(i)));
            let w = TAU / wavelength;
            let theta = w * d.dot(p) + (9.8 * w).sqrt() * time;
            let fade = if self.has(FadeIgnored) { 1.0 } else { (wavelength / (2.0 * pixel) - 1.0).clamp(0.0, 1.0) };
            let wave = if self.has(SinCosSwapped) { theta.sin() } else { theta.cos() };
            if self.has(LastWaveOnly) {
                slope = DVec2::ZERO;
            }
            slope += fade * self.number("rippleSlope") * if self.has(SlopeScaled) { w } else { 1.0 } * d * wave;
            hidden += (1.0 - fade * fade) * self.number("rippleSlope").powi(2) / 2.0;
        }
        match self.mistake {
            Some(NormalSignFlipped) => (-slope, hidden),
            Some(XzSwapped) => (slope.yx(), hidden),
            _ => (slope, hidden),
        }
    }

    fn fresnel(&self, e_dot_n: f64) -> f64 {
        let f0 = if self.style.has_literal_f0 { 0.02 } else { self.number("F0") };
        let base = match self.mistake {
            Some(NoFresnel) => 0.0,
            Some(FresnelSign) => (1.0 - e_dot_n).clamp(0.0, 1.0),
            Some(ClampMissing) => 1.0 + e_dot_n,
            _ => (1.0 + e_dot_n).clamp(0.0, 1.0),
        };
        match self.mistake {
            Some(F0Missing) => base.powi(5),
            Some(FresnelOverOne) => f0 + base.powi(5),
            _ => f0 + (1.0 - f0) * base.powi(5),
        }
    }

    fn sky(&self, r: DVec3) -> DVec3 {
        let height = if self.style.mirrors_low_rays { r.y.abs() } else { r.y.max(0.0) };
        let share = match self.mistake {
            Some(NoSky) => 0.0,
            Some(SkyUpsideDown) => 1.0 - height.sqrt(),
            Some(RootMissing) => height,
            _ => height.sqrt(),
        };
        self.vector("horizonColor").lerp(self.vector("zenithColor"), share)
    }

    fn encoded(&self, color: DVec3) -> DVec3 {
        let srgb = |x: f64| if x <= 0.0031308 { 12.92 * x } else { 1.055 * x.powf(1.0 / 2.4) - 0.055 };
        let gamma = match self.style.gamma {
            Gamma::Uniform => self.number("gamma"),
            Gamma::Literal => 2.2,
            Gamma::Srgb => return color.map(srgb),
        };
        color.powf(match self.mistake {
            Some(NoGamma) => 1.0,
            Some(GammaInverted) => gamma,
            Some(GammaTwice) => 1.0 / (gamma * gamma),
            _ => 1.0 / gamma,
        })
    }

    fn has(&self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }

    fn number(&self, uniform: &str) -> f64 {
        self.scene.uniforms[uniform].numbers()[0]
    }

    fn vector(&self, uniform: &str) -> DVec3 {
        DVec3::from_slice(&self.scene.uniforms[uniform].numbers())
    }
}

/// Each mistake that the model can make: the step in which it is made, and its message.
#[rustfmt::skip]
pub const KNOWN_MISTAKES: [(&str, Mistake, &str); 29] = [
    ("highlight", NoHighlight, "there is no highlight at all. It should be `sun` times max(R . toSun, 0) to the power s"),
    ("highlight", EyeReversed, "the eye vector is reversed, or R is. E should run from the eye to the water, along P - eye"),
    ("highlight", EyeNotUnit, "E is not of unit length. Normalise P - eye"),
    ("highlight", EyeIgnored, "E starts at the origin. It should start at `eye`"),
    ("highlight", NormalNotUnit, "the normal is not of unit length. Normalise it after interpolation, and again after you tilt it"),
    ("highlight", FactorTwoMissing, "R lacks the factor 2, so it lies in the surface. It should be E - 2 (E . N) N"),
    ("highlight", HalfVector, "this is Blinn's highlight, from N and the half vector. It should come from R . toSun"),
    ("fresnel", NoFresnel, "F is F0 at every angle. It should rise to 1 as the ray comes to graze the surface"),
    ("fresnel", FresnelSign, "F is 1 on every front face. E . N is negative there, so use 1 + E . N, and check that the eye vector is not reversed"),
    ("fresnel", ClampMissing, "F goes over 1 on a back face. Clamp 1 + E . N to 0..1"),
    ("fresnel", F0Missing, "F is 0 head-on. It should start from F0"),
    ("fresnel", FresnelOverOne, "F rises to 1 + F0. Multiply the fifth power by 1 - F0"),
    ("sky", NoSky, "the sky is horizonColor in every direction. It should turn to zenithColor as R.y grows"),
    ("sky", SkyUpsideDown, "the two colours are swapped. R.y = 0 should give horizonColor, and R.y = 1 zenithColor"),
    ("sky", RootMissing, "the blend follows R.y itself. It should follow the square root of R.y"),
    ("ripples", NoRipples, "no ripple tilts N. Add up their slopes, and return N leaning away from the sum"),
    ("ripples", NormalSignFlipped, "N leans uphill. The slope should be subtracted from its x and z"),
    ("ripples", XzSwapped, "x and z are swapped. slope.x belongs to N.x, and slope.y to N.z"),
    ("ripples", SinCosSwapped, "the slope uses sin. The height uses sin, so its derivative should use cos"),
    ("ripples", SlopeScaled, "the slope has the factor w twice. rippleSlope is w A already"),
    ("ripples", TimeIgnored, "the ripples stand still. Theta should have the term phi t, with phi = sqrt(GRAVITY w)"),
    ("ripples", TimeReversed, "phi t is subtracted from theta. It should be added"),
    ("ripples", LastWaveOnly, "only the last ripple shows. Each slope should be added with +=, and not assigned with ="),
    ("ripples", FadeIgnored, "far ripples do not fade, so they will sparkle. Multiply each slope by `fade`"),
    ("ripples", WavesLost, "the ripples replace the waves' normal. They should tilt N, and not (0, 1, 0)"),
    ("gamma", NoGamma, "the colour is still linear. It should be raised to the power 1 / gamma"),
    ("gamma", GammaInverted, "the colour is raised to the power gamma, as the screen does. It should be 1 / gamma"),
    ("gamma", GammaTwice, "gamma is applied twice. It should be applied once, as the last step"),
    ("gamma", HazeAfterGamma, "the haze is blended in after the gamma. Blending needs linear colours, so gamma should come last"),
];

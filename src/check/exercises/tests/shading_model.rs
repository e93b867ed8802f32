//! shading.frag in f64, to hold its recorded colours to the formulas.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::check::marking::colors::color_error;
use crate::model::scene::Scene;
use crate::model::waves::lift;
use crate::render::Sample;

fn color(scene: &Scene, sample: &Sample) -> DVec3 {
    let number = |name: &str| scene.uniforms[name].numbers()[0];
    let vector = |name: &str| scene.uniform_vec3(name).unwrap();
    let ray = sample.position - scene.camera.eye;
    let e = ray.normalize();
    let to_sun = vector("lightDir").normalize();
    let (slope, hidden) = ripples(sample, scene.time, number("rippleSlope"));
    let n = (sample.normal.normalize() - lift(slope, 0.0)).normalize();
    let r = e - 2.0 * e.dot(n) * n;

    let spread = 1.0 + number("shininess") * hidden;
    let highlight = vector("sunlight") / spread * r.dot(to_sun).max(0.0).powf(number("shininess") / spread);
    let fresnel = number("F0") + (1.0 - number("F0")) * (1.0 + e.dot(n)).clamp(0.0, 1.0).powi(5);
    let sky = vector("horizonColor").lerp(vector("zenithColor"), r.y.max(0.0).sqrt());
    let height = (sample.position.y / number("crestHeight")).clamp(0.0, 1.0);
    let water = vector("deepColor").lerp(vector("crestColor"), height * height * (3.0 - 2.0 * height));
    let color = (water * (0.5 + 0.5 * n.dot(to_sun))).lerp(sky + highlight, fresnel);
    let far = ray.length() / number("hazeDistance");
    vector("horizonColor").lerp(color, (-far * far).exp()).powf(1.0 / number("gamma"))
}

/// Their slope, and the mean square of the slopes that were faded out.
fn ripples(sample: &Sample, time: f64, steepest: f64) -> (DVec2, f64) {
    let [dx, dy] = sample.derivatives;
    let pixel = (dx.abs() + dy.abs()).xz().length();
    let p = sample.position.xz() + (sample.position.zx() / 2.3).map(f64::sin);
    let mut slope = DVec2::ZERO;
    let mut hidden = 0.0;
    for i in 0..10 {
        let wavelength = 2.9 * 0.77_f64.powi(i);
        let d = DVec2::from_angle(2.4 * f64::from(i));
        let w = TAU / wavelength;
        let theta = w * d.dot(p) + (9.8 * w).sqrt() * time;
        let fade = (wavelength / (2.0 * pixel) - 1.0).clamp(0.0, 1.0);
        slope += fade * steepest * d * theta.cos();
        hidden += (1.0 - fade * fade) * steepest * steepest / 2.0;
    }
    (slope, hidden)
}

#[test]
fn the_colours_that_were_recorded_from_the_shader_are_the_models() {
    for trial in super::task_of("shading.frag").trials {
        let colors = trial.colors.unwrap();
        for (sample, recorded) in colors.samples.iter().zip(&colors.answers[0]) {
            let error = color_error(color(&trial.scene, sample), *recorded);
            assert!(error < colors.tolerance / 4.0, "{}: {error}", trial.name);
        }
    }
}

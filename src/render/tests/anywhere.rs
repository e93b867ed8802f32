//! The sea from below, from far above, far out, and in a storm.

use glam::{DVec2, dvec2};

use super::{SIZE, differing, picture};
use crate::model::scene::Scene;
use crate::model::sea::world_camera;
use crate::render::Renderer;
use crate::testing::{built_in, changed, library_of, shipped, with_renderer};

fn sea(settings: &[&str]) -> Scene {
    changed(&built_in("sea"), settings)
}

/// Pixels of the cabin's orange roof.
fn roof(renderer: &mut Renderer, scene: &Scene) -> usize {
    picture(renderer, scene)
        .iter()
        .filter(|[red, green, blue]| *red > 190 && (90..170).contains(green) && *blue < 90)
        .count()
}

#[test]
fn under_water_there_is_a_bed_a_hull_and_a_surface_and_no_horizon_of_sky() {
    with_renderer(|renderer| {
        let under = sea(&["camera.eye=[8, -2, 6]", "camera.target=[0, -2, 0]"]);
        let seen = picture(renderer, &under);
        assert!(seen.iter().filter(|[red, green, _]| *green > red.saturating_add(25)).count() > seen.len() * 3 / 4);
        let half = seen.len() / 2;
        for (setting, rows) in
            [("seabed.depth=900", half..seen.len()), ("boat.length=3", 0..half), ("ripples=", 0..half)]
        {
            let other = picture(renderer, &changed(&under, &[setting]));
            assert!(differing(&seen[rows.clone()], &other[rows], 6) > 300, "{setting}");
        }
    });
}

#[test]
fn the_boat_is_in_view_when_it_has_run_aground_and_when_it_is_very_far_out() {
    with_renderer(|renderer| {
        let at_home = roof(renderer, &sea(&[]));
        for scene in [sea(&["boat.heading=270", "boat.turn=0", "time=27"]), sea(&["boat.turn=0", "time=1e7"])] {
            assert!(at_home > 10 && roof(renderer, &scene) > at_home / 2);
            let near_water = picture(renderer, &scene).split_off((SIZE[0] * SIZE[1] * 3 / 4) as usize);
            assert!(differing(&near_water[1..], &near_water[..near_water.len() - 1], 3) > near_water.len() / 10);
        }
    });
}

#[test]
fn the_camera_is_lifted_out_of_the_ground_that_the_shader_draws() {
    let bed = sea(&[]).seabed.unwrap();
    let terrain =
        shipped("sea/terrain.glsl").replace("#include \"shared/seabed.glsl\"", &shipped("shared/seabed.glsl"));
    let probe = format!(
        "#version 330 core\n{}layout(location = 0) in vec3 aPos;\nout vec3 vPosition;\n\
         void main() {{ vPosition = vec3(0.0, terrainHeight(aPos.xz), 0.0); gl_Position = vec4(0.0); }}",
        terrain.replace("REGION_NUM", "0")
    );
    let uniforms = format!(
        "mode = 'flat'\n[uniforms]\nbedCenter = {}\nbedLandward = [0, -1]\nbedIsIsland = true\nbedRadius = {}\n\
         bedPhase = {}\nbedDepth = {}\nbedSlope = {}\nbedHeight = {}",
        bed.center,
        bed.radius,
        bed.phase(),
        bed.depth,
        bed.slope,
        bed.height
    );
    with_renderer(|renderer| {
        let (_folder, library) = library_of(&[("flat.vert", &probe)]);
        renderer.reload(library).unwrap();
        let points =
            Vec::from_iter((0..40).map(|step| bed.center + DVec2::from_angle(f64::from(step)) * 2.0 * f64::from(step)));
        let drawn =
            renderer.measure().capture_points(&crate::testing::scene(&uniforms), Default::default(), &points).unwrap();
        for (point, drawn) in points.iter().zip(drawn) {
            assert!((bed.ground_at(*point) - drawn.position.y).abs() < 0.01, "{point}");
            let buried = sea(&["boat.chase=false", &format!("camera.eye=[{}, -50, {}]", point.x, point.y)]);
            assert!((0.5..1.0).contains(&(world_camera(&buried).eye.y - drawn.position.y)));
        }
    });
}

#[test]
fn from_high_up_the_sea_has_no_edge() {
    with_renderer(|renderer| {
        let high = sea(&["camera.eye=[0, 2500, 3000]", "camera.fov=70", "seabed=", "ripples=", "sky.clouds=0"]);
        // The horizon is just out of view. No pixel differs much from the one above it.
        let seen = picture(renderer, &high);
        let row = SIZE[0] as usize;
        assert!(differing(&seen[row..], &seen[..seen.len() - row], 5) < 20);
    });
}

#[test]
fn a_near_crest_in_deep_water_shows_no_far_shallows_and_a_steep_one_no_reflection() {
    with_renderer(|renderer| {
        // The swell fills the view, and the bay lies behind it.
        let swell =
            "wave=[{ direction = [0, 1], wavelength = 60, amplitude = 6, steepness = 0, speed = 0, phase = 1.57 }]";
        let camera = "camera={ eye = [0, 5, 24], target = [0, 1.5, 0], fov = 6 }";
        let scene =
            changed(&built_in("cove"), &["wind=", "ripples=", swell, camera, "seabed.depth=20", "seabed.slope=0.3"]);
        assert!(scene.seabed.as_ref().unwrap().depth_at(dvec2(0.0, 8.0)) > 8.0);
        let seen = picture(renderer, &scene);
        let marked = shipped("sea/bed.frag").replace("lit(albedo, normal, sun)", "vec3(9.0, 0.0, 0.0)");
        let (_folder, library) = library_of(&[("sea/bed.frag", &marked)]);
        renderer.reload(library).unwrap();
        assert_eq!(differing(&seen, &picture(renderer, &scene), 2), 0);
    });
}

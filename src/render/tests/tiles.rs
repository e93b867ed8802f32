//! The open sea has no holes, and does not swim.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};
use rand::RngExt;

use super::{MAGENTA, SIZE, differing, frustum, picture};
use crate::model::scene::{Camera, Scene};
use crate::model::waves::lift;
use crate::render::Renderer;
use crate::render::gl::Viewport;
use crate::render::pass::capture::capture;
use crate::render::pass::{BaseMesh, Vertices};
use crate::testing::{BASE_WAVE, built_in, changed, library_of, point_within, random, scene, shipped, with_renderer};

fn rough_sea() -> Scene {
    let waves = "[wind]\ncount = 6\nwavelength = 12\namplitude_ratio = 0.03\nsteepness = 0.9\nspread = 180";
    scene(&format!("background = [1, 0, 1]\n{waves}\n[tiles]\ncells = 8"))
}

/// Background pixels whose rays meet the sea well within its range.
fn holes(renderer: &mut Renderer, scene: &Scene) -> usize {
    let to_ray = frustum(scene).screen_to_ray();
    let pixels = (0..).zip(picture(renderer, scene)).filter(|(index, color)| {
        let share =
            (dvec2((index % SIZE[0]).into(), (index / SIZE[0]).into()) + 0.5) / DVec2::from(SIZE.map(f64::from));
        let ray = to_ray.transform_vector3(dvec3(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 1.0));
        *color == MAGENTA && scene.camera.eye.y * ray.xz().length() < -ray.y * 0.95 * scene.tiles.unwrap().range
    });
    pixels.count()
}

/// Each tile's ring and vertices in world space, as the vertex shader computes them.
fn tile_vertices(renderer: &mut Renderer, scene: &Scene) -> Vec<(u32, Vec<DVec3>)> {
    let frame = renderer.frame(scene, frustum(scene)).unwrap();
    let BaseMesh::Tiles(layout) = &frame.base_mesh else { panic!("no tiles") };
    let mut tiles = Vec::new();
    for (tile, vertices) in layout.tiles.iter().zip(Vertices::all_of(&frame)) {
        let captured = capture(renderer.measure().gpu, &frame, &vertices).unwrap();
        tiles.push((tile.ring, captured.iter().map(|vertex| vertex.position).collect()));
    }
    tiles
}

#[test]
fn no_background_shows_through_from_any_camera() {
    with_renderer(|renderer| {
        let mut random = random(1);
        let mut unstitched_holes = 0;
        for (case, reach) in [100.0, 1e5].repeat(40).into_iter().enumerate() {
            let eye = lift(point_within(&mut random, reach), 4.0 * 40_f64.powf(random.random()));
            let target = lift(eye.xz() + point_within(&mut random, 60.0), 0.0);
            let camera = Camera { eye, target, fov: random.random_range(20.0..90.0) };
            let scene = Scene { camera, time: random.random_range(0.0..100.0), ..rough_sea() };
            assert_eq!(holes(renderer, &scene), 0, "case {case}: {camera:?}");
            unstitched_holes += holes(renderer, &changed(&scene, &["tiles.stitch=false"]));
        }
        assert!(unstitched_holes > 100, "the test would not see a crack");
    });
}

#[test]
fn a_coarse_edge_meets_two_fine_ones_with_no_gap() {
    // Fine edges of pi / 4. The border lies along z = -2 pi, and the coarse edge runs from x = 0 to pi / 2.
    let tiles =
        format!("camera.eye = [0, 9, 0]\n{BASE_WAVE}[tiles]\ncells = 2\nedge = {}\nrange = 20", FRAC_PI_2 / 2.0);
    let stitched = changed(&scene(&tiles), &["wave.0.steepness=0"]);
    with_renderer(|renderer| {
        let mut gap = |scene: &Scene| {
            let on_edge =
                |at: &DVec3| (at.z + 4.0 * FRAC_PI_2).abs() < 1e-4 && (-1e-4..FRAC_PI_2 + 1e-4).contains(&at.x);
            let tiles = tile_vertices(renderer, scene);
            let of_ring = |ring| tiles.iter().filter(move |tile| tile.0 == ring).flat_map(|tile| &tile.1).copied();
            let end = |x: f64| of_ring(1).filter(on_edge).find(|at| (at.x - x).abs() < 1e-4).unwrap().y;
            let chord = |x: f64| end(0.0) + (end(FRAC_PI_2) - end(0.0)) * x / FRAC_PI_2;
            let gap = of_ring(0).filter(on_edge).map(|at| (at.y - chord(at.x)).abs()).reduce(f64::max).unwrap();
            (gap, end(FRAC_PI_2))
        };
        assert!(gap(&stitched).0 < 1e-6);
        // At a ring's rim the filter weighs this wave by a half, which the crest's height shows.
        let (unstitched, crest) = gap(&changed(&stitched, &["tiles.stitch=false"]));
        assert!((unstitched * 0.5 / crest - 0.1036).abs() < 1e-4, "{unstitched} under a crest of {crest}");
    });
}

#[test]
fn a_tile_that_waves_carry_into_view_is_drawn() {
    // A tile ends at rest x = 0, and the view starts at x = 0.25. The tile's edge reaches 0.5.
    let half_width = 10.0 * 1_f64.to_radians().tan() * Viewport::of_size(SIZE).aspect();
    let x = 0.25 + half_width;
    let camera = format!("camera = {{ eye = [{x}, 10, -3], target = [{x}, 0, -3], fov = 2 }}");
    let scene = scene(&format!("background = [1, 0, 1]\n{camera}\n{BASE_WAVE}[tiles]"));
    with_renderer(|renderer| assert!(!picture(renderer, &scene).contains(&MAGENTA)));
}

#[test]
fn tiles_are_culled_by_where_the_users_shader_puts_them() {
    let far_moved = shipped("flat.vert").replace("vec3 pos = aPos;", "vec3 pos = aPos + vec3(90.0, 50.0, 0.0);");
    let (_folder, library) = library_of(&[("gerstner.vert", &far_moved)]);
    let scene = scene("background = [1, 0, 1]\ncamera = { eye = [0, 60, 0], target = [0, 50, -3], fov = 20 }\n[tiles]");
    with_renderer(|renderer| {
        renderer.reload(library).unwrap();
        assert!(!picture(renderer, &scene).contains(&MAGENTA));
    });
}

#[test]
fn nothing_pops_when_the_rings_move() {
    with_renderer(|renderer| {
        // Rings snap as the camera passes odd multiples of their tile size, which is 4 m for the nearest.
        for x in [4.0, 8.0, 16.0, 64.0] {
            let [before, after] = [x - 1e-5, x + 1e-5].map(|x| {
                let camera = Camera { eye: dvec3(x, 9.0, 1.0), target: dvec3(x + 20.0, 0.0, -25.0), fov: 60.0 };
                Scene { camera, ..rough_sea() }
            });
            assert_ne!(tile_vertices(renderer, &before)[100..], tile_vertices(renderer, &after)[100..]);
            let moved = differing(&picture(renderer, &before), &picture(renderer, &after), 1);
            assert!(moved <= 3, "{moved} pixels change at x = {x}");
        }
    });
}

#[test]
fn near_vertices_keep_their_places_as_the_camera_moves() {
    with_renderer(|renderer| {
        for eye in [dvec3(0.3, 9.0, 0.1), dvec3(1e5 + 0.77, 9.0, -1e5)] {
            let scene = Scene { camera: Camera { eye, ..Camera::default() }, ..rough_sea() };
            for position in &tile_vertices(renderer, &scene)[0].1 {
                let hit = scene.surface().above(position.xz());
                assert!((hit.height - position.y).abs() < 1e-3, "{position} is off the model");
                assert!(hit.rest.abs_diff_eq((hit.rest * 2.0).round() / 2.0, 1e-3), "{position} is off the lattice");
            }
        }
    });
}

#[test]
fn the_sea_is_as_steady_100_km_out_as_at_the_origin() {
    let sailing = changed(&built_in("sea"), &["seabed=", "boat.turn=0"]);
    with_renderer(|renderer| {
        let mut flicker = |position: &str| {
            let scene = changed(&sailing, &[position]);
            let [now, next] = [0.5, 0.5002].map(|time| picture(renderer, &Scene { time, ..scene.clone() }));
            differing(&now, &next, 2)
        };
        let near = flicker("boat.position=[0, 0]");
        let far = flicker("boat.position=[1e5, -1e5]");
        assert!(far < 2 * near + 30 && far < 200, "{near} pixels change at the origin, and {far} far out");
    });
}

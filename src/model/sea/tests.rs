use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use super::wake::Wake;
use super::*;
use crate::model::scene::{Boat, Scene, Tiles};
use crate::testing::{BASE_WAVE, built_in, changed, point_within, random, scene};

fn boat_at(scene: &Scene, time: f64) -> Floater {
    Floater::boat(scene.boat.as_ref().unwrap(), None, time, &mut Modelled(scene)).unwrap()
}

fn vertex_count(settings: Tiles) -> f64 {
    let tiles = TileLayout::around(dvec2(3.0, -7.0), settings).tiles.len();
    tiles as f64 * f64::from(settings.cells + 1).powi(2)
}

#[test]
fn tiles_cover_the_range_exactly_once() {
    let mut random = random(1);
    for _ in 0..100 {
        let eye = point_within(&mut random, 1e5);
        let layout = TileLayout::around(eye, Tiles::default());
        for reach in [10.0, 100.0, 2000.0].repeat(20) {
            let point = eye - layout.origin + point_within(&mut random, reach);
            let holds = |[low, high]: [DVec2; 2]| point.cmpge(low).all() && point.cmplt(high).all();
            assert_eq!(layout.tiles.iter().filter(|tile| holds(layout.corners(tile))).count(), 1, "{eye}, {point}");
        }
    }
}

#[test]
fn more_range_adds_rings_and_not_area() {
    let near = Tiles::default();
    let uniform_grid = (2.0 * near.range / near.edge + 1.0).powi(2);
    assert!(uniform_grid / vertex_count(near) > 500.0, "{}", vertex_count(near));
    assert!(vertex_count(Tiles { range: 10.0 * near.range, ..near }) < 1.5 * vertex_count(near));
}

#[test]
fn a_buoy_sits_on_the_surface_and_tilts_with_it() {
    let scene = scene(&format!("naive = true\nbuoy = [{{ at = [0.5, 0] }}]\n{BASE_WAVE}"));
    let floater = Floater::buoys(&scene, &mut Modelled(&scene)).unwrap()[0];
    assert!(floater.position.abs_diff_eq(DVec3::X * 0.5, 1e-6));
    assert!((floater.rotation * DVec3::Y).abs_diff_eq(DVec3::new(-0.4472, 0.8944, 0.0), 1e-4));
    assert!((Floater::naive_buoys(&scene, &mut Modelled(&scene)).unwrap()[0].position.y - 0.2397).abs() < 1e-4);
}

#[test]
fn the_course_is_its_orders_integrated() {
    const STEP: f64 = 1e-3;
    let course = "[boat]\ncourse = [{ time = 4, speed = 6, turn = 25 }, { time = 9, speed = 1 }]";
    let boat = scene(course).boat.unwrap();
    let mut position = boat.position;
    let mut heading = boat.heading;
    for step in 0..12_000 {
        let (speed, turn) =
            [(3.0, -10.0), (6.0, 25.0), (1.0, 0.0)][usize::from(step >= 4000) + usize::from(step >= 9000)];
        let (east, north) = f64::to_radians(heading + turn * STEP / 2.0).sin_cos();
        position += dvec2(east, -north) * speed * STEP;
        heading += turn * STEP;
    }
    assert!(Course::of(&boat, None).at(12.0).position.abs_diff_eq(position, 1e-6));
}

#[test]
fn a_boat_on_a_long_swell_heaves_pitches_and_rolls_with_it() {
    let swell =
        "wave = [{ direction = [1, 1], wavelength = 300, amplitude = 4, speed = 2 }]\n[boat]\nspeed = 0\nturn = 0";
    let scene = scene(swell);
    for time in [0.0, 20.0, 50.0, 110.0] {
        let boat = boat_at(&scene, time);
        let surface = scene.surface_at(time);
        let hit = surface.above(boat.position.xz());
        let normal = surface.normal(hit.rest, crate::model::waves::Normals::Exact);
        assert!((boat.position.y - hit.height).abs() < 0.05, "at {time} s");
        assert!((boat.rotation * DVec3::Y).abs_diff_eq(normal, 0.005), "at {time} s");
    }
}

#[test]
fn a_boat_rides_the_waves_of_the_plane_that_it_is_on() {
    let swell =
        "space = \"object\"\nwave = [{ wavelength = 400, amplitude = 3, speed = 0 }]\nplane = [{ offset = [100, 0] }]";
    let scene = scene(&format!("{swell}\n[boat]\nposition = [100, -30]\nspeed = 0\nturn = 0"));
    // The first plane's wave has a crest here, and the second's passes through 0.
    let water = scene.heights(0.0, &[[100.0, -30.0]])[0];
    assert!(water.abs() < 0.2 && (boat_at(&scene, 0.0).position.y - water).abs() < 0.05);
}

#[test]
fn a_pose_depends_on_the_time_alone_and_never_jumps() {
    let sea = built_in("sea");
    let elsewhere = changed(&sea, &["camera.eye=[900, 300, 0]", "boat.chase=false", "tiles.edge=4"]);
    for step in 0..60 {
        // Either side of a physics step, where one warm-up gives way to the next.
        let time = f64::from(step * 7) / 30.0;
        let before = boat_at(&sea, time - 1e-6);
        let after = boat_at(&sea, time + 1e-6);
        assert!(before.position.abs_diff_eq(after.position, 1e-3) && before.rotation.abs_diff_eq(after.rotation, 1e-3));
        assert_eq!(boat_at(&elsewhere, time + 1e-6), after);
    }
}

#[test]
fn in_steep_seas_the_boat_stays_upright_with_its_rail_dry() {
    let storm = scene("[wind]\nwavelength = 14\namplitude_ratio = 0.06\nsteepness = 1\nspread = 70\n[boat]\nspeed = 9");
    for time in (0..200).map(|step| f64::from(step) * 0.37).chain([1e9]) {
        let boat = boat_at(&storm, time);
        let surface = storm.surface_at(time);
        assert!((boat.rotation * DVec3::Y).y > 0.6, "capsized at {time} s");
        assert!(boat.position.y.abs() < surface.height_range()[1] + 2.0, "flying at {time} s");
        for point in hull::rail_points().map(|point| boat.world_point(point)) {
            assert!(point.y > surface.above(point.xz()).height, "swamped at {time} s");
        }
    }
}

#[test]
fn steering_keeps_the_track_and_takes_bounded_memory() {
    let mut boat = Boat::default();
    for step in 1..4500 {
        let time = f64::from(step) * 0.31;
        let recent = |boat: &Boat| Course::of(boat, None).at(time - 0.2).position;
        let before = recent(&boat);
        steer(&mut boat, None, time, |order| order.turn = f64::from(step % 7 - 3) * 6.0);
        assert!(recent(&boat).abs_diff_eq(before, 1e-6) && boat.course.len() <= Boat::MAX_ORDERS);
    }
    Scene { boat: Some(boat), ..Scene::default() }.check_limits().unwrap();
}

#[test]
fn the_wake_is_kelvins_v_at_any_speed_and_fades() {
    for speed in [3.0, 9.0] {
        let boat = Boat { position: DVec2::ZERO, heading: 0.0, turn: 0.0, speed, ..Boat::default() };
        let wake = Wake::behind(&boat, &Course::of(&boat, None), 0.0, false);
        // The last ribbon is the starboard arm, and each quad begins with the two ends of a rib.
        let ribs = Vec::from_iter(wake.vertices[2 * wake.vertices.len() / 3..].chunks(6).map(|quad| {
            let [left, right] = [quad[0], quad[1]].map(|vertex| dvec2(vertex[0].into(), vertex[1].into()));
            (left.midpoint(right), quad[0][3])
        }));
        let (bow, fresh) = ribs[0];
        let (end, faded) = ribs[ribs.len() - 1];
        assert!(((end - bow).angle_to(DVec2::Y).to_degrees() - 19.5).abs() < 0.05);
        assert!(fresh > 0.5 && faded < 0.02);
        assert_eq!(Wake::behind(&boat, &Course::of(&boat, None), 1e5, false).vertices.len(), wake.vertices.len());
    }
}

#[test]
fn the_boat_stops_in_the_shallows_from_any_heading_and_can_back_off() {
    let sea = built_in("sea");
    let bed = sea.seabed.as_ref();
    let depth = |boat: &Boat, time: f64| bed.unwrap().depth_at(Course::of(boat, bed).at(time).position);
    for (heading, turn) in [(270.0, 0.0), (255.0, 0.0), (240.0, 2.0), (90.0, 0.0), (0.0, -2.0)] {
        let boat = Boat { heading, turn, ..sea.boat.clone().unwrap() };
        assert!((-300..300).map(f64::from).chain([1e9]).all(|time| depth(&boat, time) > 1.0), "{heading}");
    }
    assert_eq!(Course::of(sea.boat.as_ref().unwrap(), bed).at(1e6).speed, 5.0);

    let mut boat = Boat { heading: 270.0, turn: 0.0, ..sea.boat.clone().unwrap() };
    let stopped = depth(&boat, 27.0);
    assert!(stopped < 1.3 && depth(&boat, 1e6) == stopped);
    steer(&mut boat, bed, 30.0, |order| order.speed += 0.5);
    assert_eq!(depth(&boat, 39.0), stopped);
    steer(&mut boat, bed, 40.0, |order| order.speed -= 0.5);
    assert!(depth(&boat, 80.0) > 3.0 && depth(&boat, 27.0) == stopped);
}

use glam::{DVec2, DVec3, dvec2};
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::testing::{BASE_WAVE, built_in, changed, scene, seeded_cases, settings};

/// As the first release saved it: every table, and every list with an item in it. Never edit it.
const VERSION_1: &str = include_str!("../../../tests/scenes/version-1.toml");
/// With the keys that have been added since.
const EVERYTHING: &str = concat!(
    "infer = true\nshader_number = 2\nshaders = 'work'\nbind = { zeit = 'iTime' }\n",
    "shader = 'sphere.vert'\nfragment = 'specular.frag'\nclick = [3, -20, 1.5]\ntheme = 'light'\nquality = 'full'\ndifference_step = 0.05\n",
    "marks = { wave = true, corners = true, spaces = true, shifts = true, sphere = true, tangents = [1, -9] }\n",
    include_str!("../../../tests/scenes/version-1.toml"),
    "[uniforms]\nheight = 2\nlightDir = [0.3, 1, 0.5]\n[mesh]\nshape = 'torus'\nradius = 7\ninspect = 3\n",
);

fn refusal(text: &str) -> String {
    format!("{:#}", Scene::parse(text, &[]).unwrap_err())
}

/// Each plain value's path, as `--set` takes it.
fn keys_in(value: &toml::Value, path: &str) -> Vec<String> {
    match value {
        toml::Value::Table(table) => {
            table.iter().flat_map(|(key, item)| keys_in(item, &format!("{path}.{key}"))).collect()
        }
        toml::Value::Array(items) => {
            (0..).zip(items).flat_map(|(i, item)| keys_in(item, &format!("{path}.{i}"))).collect()
        }
        _ => vec![path[1..].to_owned()],
    }
}

fn value_at<'a>(root: &'a toml::Value, key: &str) -> Option<&'a toml::Value> {
    key.split('.').try_fold(root, |value, part| match part.parse::<usize>() {
        Ok(index) => value.get(index),
        Err(_) => value.get(part),
    })
}

fn every_key() -> Vec<String> {
    keys_in(&toml::Value::try_from(scene(EVERYTHING)).unwrap(), "")
}

#[test]
fn a_scene_saved_in_version_1_opens_whole() {
    let opened = toml::Value::try_from(scene(VERSION_1)).unwrap();
    let stored = toml::Value::Table(VERSION_1.parse().unwrap());
    // Key by key, so that keys added later do not matter.
    let keys = keys_in(&stored, "");
    assert!(keys.len() > 100);
    for key in keys {
        assert_eq!(value_at(&opened, &key), value_at(&stored, &key), "{key}");
    }
}

#[test]
fn the_manual_names_every_key() {
    let manual = include_str!("../../../docs/scenes.md");
    for key in every_key() {
        // The keys inside these tables are the user's own names.
        let key = ["uniforms", "bind"].into_iter().find(|table| key.starts_with(&format!("{table}."))).unwrap_or(&key);
        for part in key.split('.').filter(|part| part.parse::<u32>().is_err()) {
            let spellings = [format!("`{part}`"), format!("{part}]")];
            assert!(spellings.iter().any(|spelling| manual.contains(spelling)), "{key}");
        }
    }
}

#[test]
fn every_built_in_scene_saves_and_reopens_unchanged() {
    for name in built_in::all().map(|built_in| built_in.name) {
        assert_eq!(scene(&built_in(name).to_toml().unwrap()), built_in(name), "{name}");
    }
    assert_eq!(built_in("tutorial"), Scene::default());
    assert!(Scene::default().warnings().is_empty());
}

#[test]
fn wind_replaces_the_default_waves_and_adds_to_named_ones() {
    assert_eq!(scene("[wind]").wave_count(), 4);
    assert!(scene("[wind]").waves.is_empty() && scene("wave = []").waves.is_empty());
    assert_eq!(scene(&format!("{BASE_WAVE}[wind]")).wave_count(), 5);
    let error = Scene::parse("[wind]", &settings(&["wave.0.phase=0"])).unwrap_err();
    assert!(format!("{error:#}").contains("this list of 0"), "{error:#}");
}

#[test]
fn a_muted_wave_adds_nothing_but_still_counts() {
    let pair = scene(&format!("{BASE_WAVE}{BASE_WAVE}"));
    for silenced in ["wave.1.mute=true", "wave.0.solo=true", "wave.1.amplitude=0"] {
        let position = changed(&pair, &[silenced]).surface().position(DVec2::ZERO);
        assert!(position.abs_diff_eq(DVec3::X * 0.25, 1e-12), "{silenced}: {position}");
    }
}

#[test]
fn other_spellings_read_the_same() {
    let clean = scene("mode = \"gerstner\"\nk = 2.0\n[grid]\nvertices = 30\noffset = [3.0, -7.0]");
    assert_eq!(scene("mode = \"Gerstner\"\nk = 2\n[grid]\nvertices = 30.0\noffset = [3, -7]"), clean);
    let typed = settings(&["mode=GERSTNER", "k = 2", "grid.vertices=30", "grid.offset=3,-7"]);
    assert_eq!(Scene::parse("k = 9", &typed).unwrap(), clean);
}

#[test]
fn settings_add_change_and_remove() {
    let set = |texts: &[&str]| Scene::parse("", &settings(texts)).unwrap();
    assert_eq!(set(&["sky={}"]).sky, Some(Sky::default()));
    assert_eq!(set(&["sky.clouds=.5", "sky="]), Scene::default());
    assert_eq!(set(&["wave[2].amplitude=2"]).waves[2], WaveSpec { amplitude: 2.0, ..Scene::default().waves[2] });
    assert_eq!(set(&["wave.0="]).waves, Scene::default().waves[1..]);
    assert_eq!(set(&["camera.eye.1=9"]).camera.eye, Camera::default().eye.with_y(9.0));
}

#[test]
fn a_refusal_names_the_key_and_what_is_allowed() {
    let cases = [
        ("k = 0.5", "k = 0.5 is out of range: allowed are 1 to 32"),
        ("\n\nk = = 2", "line 3"),
        ("k = \"high\"", "k: invalid type: string \"high\", expected a number"),
        ("normals = \"exakt\"", "not one of tutorial, exact"),
        ("uniforms.tint = [1, \"a\"]", "uniforms.tint: expected a number, true or false"),
        ("[mesh]\nshape = \"cone\"", "not one of sphere, torus, cube"),
        ("[grid]\nverts = 3", "grid.verts: unknown key `verts`, expected one of `vertices`"),
        ("[[wave]]\nwavelength = 3", "wave[0]: missing key `amplitude`"),
        ("[wave]\nwavelength = 3", "[[double brackets]]"),
        ("wave = [{ direction = [0, 0], wavelength = 3, amplitude = 1 }]", "wave[0].direction"),
        ("wave = [{ direction = [1, 0], center = [0, 0], wavelength = 3, amplitude = 1 }]", "one or the other"),
        ("camera = { eye = [1, 2, 3], target = [1, 2, 3] }", "camera.eye is at camera.target"),
        ("version = 2\n[hologram]", "a newer one may read it"),
        ("[[pane]]\nset = [\"k=99\"]", "pane[0].set: k = 99"),
        ("[tiles]\ncells = 5", "allowed are even numbers"),
    ];
    for (text, wanted) in cases {
        assert!(refusal(text).contains(wanted), "{text}: {}", refusal(text));
    }
}

#[test]
fn slips_of_the_keyboard_are_named() {
    assert!(refusal("mode = “sine”").contains("curly quotes"));
    assert!(refusal("camera.eye = [1, 2, 3, 4]").contains("expected [x, y, z]"));
    assert!(refusal("grid.offset = [1, 2, 3]").contains("expected [x, z]"));
    assert!(refusal("lesson.on_reveal = ['k=99']").contains("lesson.on_reveal: k = 99"));
    let listed = scene("grid = [30, 20]");
    assert!(
        listed.grid.length == 20.0 && listed.warnings()[0].contains("grid is a list, and was read as { vertices = 30")
    );
}

#[test]
fn no_number_may_be_nan_infinite_or_huge() {
    let everything = scene(EVERYTHING);
    for key in every_key() {
        // A direction may have any length.
        let huge = if key.contains("direction") { "-inf" } else { "1e30" };
        for value in ["nan", "inf", huge] {
            let error = everything.with(&settings(&[&format!("{key}={value}")])).expect_err(&key);
            let name = key.rsplit('.').find(|part| part.parse::<u32>().is_err()).unwrap();
            assert!(format!("{error:#}").contains(name), "{key}={value}: {error:#}");
        }
    }
}

#[test]
fn panes_are_worked_out_once_and_follow_the_clock_unless_they_set_their_own() {
    let mut scene = scene("[[pane]]\nset = ['k=3']\n[[pane]]\nset = ['time=5']");
    let mut panes = Panes::default();
    for (time, k) in [(1.0, 2.0), (2.0, 2.0), (2.0, 4.0)] {
        scene.time = time;
        scene.k = k;
        let found = Vec::from_iter(panes.of(&scene, &[]).iter().map(|(_, pane)| (pane.time, pane.k)));
        assert_eq!(found, [(time, 3.0), (5.0, k)]);
    }
}

#[test]
fn the_tutorials_values_are_the_ports() {
    use crate::tutorial::scene as port;
    let scene = Scene::default();
    assert_eq!((port::PLANE_VERTICES, port::PLANE_LENGTH), (scene.grid.vertices, scene.grid.length));
    assert_eq!((port::BACKGROUND, port::FIELD_OF_VIEW), (scene.background().as_vec3().to_array(), scene.camera.fov));
    assert_eq!((port::scene().k, port::MODES[port::FIRST_MODE].0), (scene.k, scene.title()));
    let ours = crate::render::pass::waves_seen_from(&scene.surface().waves, Default::default(), 0.0);
    assert_eq!(format!("{:.9?}", port::scene().waves), format!("{ours:.9?}"));
}

#[test]
fn the_camera_stays_usable_whatever_the_mouse_does() {
    let mut scene = scene("camera = { eye = [0, 50, 0], target = [0, 0, 0] }");
    assert_eq!(scene.camera.up(), DVec3::NEG_Z);
    for drag in [dvec2(0.3, 9.0), dvec2(-40.0, -9.0), dvec2(1e6, 1e6)] {
        for notches in [1e4, -1e4] {
            scene.camera.orbit(drag);
            scene.camera.zoom(notches);
            scene.camera.pan(drag);
            scene.check_limits().unwrap();
            assert!(scene.camera.up().is_normalized());
        }
    }
}

/// Limits' ends, what lies just past them, and things that are no numbers.
fn edge_values() -> impl Strategy<Value = String> {
    let edges = "0 -0.0 1 -1 2 0.1 0.001 1e-300 10 32 64 65 170 2048 10000 100000 1e7 -1e7 1e9 -1e9 true sine {} []";
    prop_oneof![6 => select(Vec::from_iter(edges.split(' ').map(String::from))), 1 => ".{0,12}"]
}

/// Each that is accepted, applied over the one before.
pub fn extreme_scenes() -> impl Strategy<Value = Scene> {
    (any::<bool>(), prop::collection::vec((select(every_key()), edge_values()), 1..120)).prop_map(
        |(is_plain, changes)| {
            let start = Scene { panes: Vec::new(), ..scene(if is_plain { VERSION_1 } else { EVERYTHING }) };
            let changes = changes.iter().filter_map(|(key, value)| format!("{key}={value}").parse().ok());
            changes.fold(start, |scene, change| scene.with(&[change]).unwrap_or(scene))
        },
    )
}

proptest! {
    #![proptest_config(seeded_cases(150))]

    #[test]
    fn any_accepted_scene_has_a_finite_surface_and_reopens(scene in extreme_scenes()) {
        let rest = scene.grid.placement().world_point(scene.grid.middle());
        let vertex = scene.drawn_surface(scene.grid.placement()).vertex(rest, scene.normals);
        prop_assert!(vertex.position.is_finite() && vertex.normal.is_normalized());
        prop_assert!(scene.surface().above(rest).height.is_finite());
        prop_assert_eq!(Scene::parse(&scene.to_toml().unwrap(), &[]).unwrap(), scene);
    }

    #[test]
    fn any_scene_saved_onto_any_built_in_file_reopens_and_keeps_that_files_first_line(
        scene in extreme_scenes(),
        onto in select(Vec::from_iter(built_in::all().map(|file| file.text))),
    ) {
        let saved = super::merged(&format!("# kept\nversion = 1\n{onto}"), &scene.to_toml().unwrap()).unwrap();
        prop_assert!(saved.starts_with("# kept"));
        prop_assert_eq!(Scene::parse(&saved, &[]).unwrap(), scene);
    }

    #[test]
    fn damaged_text_is_read_or_refused(at in 0..EVERYTHING.len(), cut in 0..40_usize, junk in "(?s).{0,20}") {
        let text = [&EVERYTHING[..at], &junk, EVERYTHING.get(at + cut..).unwrap_or("")].concat();
        match Scene::parse(&text, &[]) {
            Ok(scene) => prop_assert!(scene.surface().position(DVec2::ZERO).is_finite()),
            Err(error) => prop_assert!(error.to_string().len() > 3),
        }
    }

    #[test]
    fn a_setting_is_stored_as_typed_or_refused_by_name(key in select(every_key()), eighths in -40..400) {
        let number = f64::from(eighths) / 8.0;
        match scene(EVERYTHING).with(&settings(&[&format!("{key}={number}")])) {
            Ok(changed) => {
                let saved = toml::Value::try_from(changed).unwrap();
                let stored = value_at(&saved, &key).unwrap();
                prop_assert_eq!(stored.as_float().or(stored.as_integer().map(|n| n as f64)), Some(number));
            }
            Err(error) => prop_assert!(format!("{error:#}").contains(key.split('.').next().unwrap()), "{error:#}"),
        }
    }

    #[test]
    fn a_lessons_words_stay_words(words in "(?s).{0,60}") {
        let lesson = Lesson { title: words.clone(), text: words.clone(), lines: vec![words], ..Lesson::default() };
        let scene = Scene { lesson: Some(lesson), ..Scene::default() };
        prop_assert_eq!(Scene::parse(&scene.to_toml().unwrap(), &[]).unwrap(), scene);
    }
}

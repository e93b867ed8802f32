//! A user's own modes, uniforms, images and meshes, in the real window.

use super::desktop::Window;
use crate::support::{Folder, shader_with};

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run.sh runs it"]
fn key_4_is_a_mode_of_ones_own_and_a_broken_mode_shows_no_answer() {
    let folder = Folder::with_shaders(&[
        ("wavy.vert", shader_with("examples/exp-sine.vert", &[])),
        ("sine.vert", "oops".to_owned()),
    ]);
    let window = Window::open(folder, "--shaders mine --paused --size 800x800");
    window.wait_to_match("");
    window.send("key 4");
    window.wait_for_title("wavy");
    window.wait_to_match("--shaders mine --mode wavy");
    window.send("key 2");
    window.wait_for_picture("no water", |picture| picture.count(picture.pixels[0]) > 550_000);
    window.wait_for_message("sine.vert:1");
}

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run.sh runs it"]
fn an_image_and_a_mesh_reload_and_broken_ones_leave_the_last_good_one() {
    let folder = Folder::with_scene("shader = 'sphere.vert'\nmesh = { file = 'art/thing.obj', radius = 25 }");
    folder.write("art/thing.obj", "v 0 0 0\nv 1 0 0\nv 0 0 -1\nf 1 2 3");
    let window = Window::open(folder, "scene.toml --paused --size 800x800");
    window.folder.succeed("dump --set mesh.shape=torus --mode flat -o torus.obj");
    std::fs::rename(window.folder.path("torus.obj"), window.folder.path("art/thing.obj")).unwrap();
    window.wait_to_match("scene.toml");
    std::fs::rename(window.folder.path("art/thing.obj"), window.folder.path("good.obj")).unwrap();
    window.folder.write("art/thing.obj", "v 1");
    window.wait_for_message("thing.obj: line 1");
    window.wait_to_match("scene.toml --set mesh.file=good.obj");

    window.folder.succeed("render --size 64x64 -o art/map.png");
    window.folder.write("scene.toml", "shader = 'height-map.vert'\nuniforms.terrain = 'art/map.png'");
    window.wait_to_match("scene.toml");
    window.folder.succeed("render flag --size 64x64 -o art/map.png");
    window.wait_to_match("scene.toml");
}

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run.sh runs it"]
fn a_slider_sets_a_uniform_that_outlasts_a_reload_and_a_click_reaches_the_shader() {
    let folder = Folder::with_shaders(&[("gerstner.vert", shader_with("examples/click-ripples.vert", &[]))]);
    let window = Window::open(folder, "--shaders mine --paused --time 4");
    window.send("mousemove 640 360 click 1");
    crate::support::wait_for("the click", || window.saved_scene().contains_key("click"));
    // The middle of the picture is the camera's target.
    let click: Vec<f64> = window.saved_scene()["click"].clone().try_into().unwrap();
    assert!(click[0].abs() < 0.1 && (click[1] + 23.0).abs() < 0.2 && click[2] == 4.0, "{click:?}");

    window.send("key Tab sleep 0.5 mousemove 1000 92 mousedown 1 sleep 0.3 mousemove 1200 92");
    let height = || window.saved_scene().get("uniforms").and_then(|uniforms| uniforms.get("height")?.as_float());
    crate::support::wait_for("height to follow its slider", || height() == Some(4.0));
    window.send("mouseup 1 key Tab");
    window.folder.write("mine/gerstner.vert", shader_with("examples/sphere.vert", &[]));
    window.wait_to_match("--shaders mine --time 4 --set uniforms.height=4");
}

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run.sh runs it"]
fn each_save_of_an_exercise_updates_the_list_of_steps() {
    /// Of a finding's words. A list with every step passed has none.
    const YELLOW: [u8; 3] = [255, 214, 90];
    let folder = Folder::new();
    folder.succeed("init mine --exercises");
    let window = Window::open(folder, "--shaders mine --paused");
    window.wait_for_picture("a finding", |picture| picture.count(YELLOW) > 20);
    for name in ["sine.vert", "gerstner.vert"] {
        window.folder.write(&format!("mine/{name}"), shader_with(name, &[("theta", "angle")]));
    }
    window.wait_for_picture("all ticks", |picture| picture.count(YELLOW) == 0 && picture.count([165, 214, 255]) > 20);
}

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run.sh runs it"]
fn a_reload_keeps_the_tuning_and_control_s_keeps_the_edit_and_the_shader() {
    let text = "# My sea\nshader = \"sea.vert\"\ngrid.length = 50\n";
    let folder = Folder::with_scene(text);
    folder.write("sea.vert", shader_with("examples/click-ripples.vert", &[]));
    let window = Window::open(folder, "scene.toml --paused");
    let height = || window.saved_scene().get("uniforms").and_then(|uniforms| uniforms.get("height")?.as_float());
    window.send("key Tab");
    crate::support::wait_for("a click on the slider", || {
        window.send("mousemove 1050 92 mousedown 1 sleep 0.5 mouseup 1 sleep 0.3");
        height().is_some()
    });
    window.send("key Tab");
    let tuned = height();

    let edited = text.replace("50", "70");
    window.folder.write("scene.toml", &edited);
    crate::support::wait_for("the reload", || window.saved_scene()["grid"]["length"].as_float() == Some(70.0));
    assert_eq!(height(), tuned);
    window.send("key ctrl+z");
    crate::support::wait_for("the undo", || height() != tuned);

    window.send("key 2");
    window.wait_for_title("sine");
    window.send("key ctrl+s");
    window.wait_for_message("saved scene.toml");
    assert!(window.folder.read("scene.toml").starts_with(&edited), "{}", window.folder.read("scene.toml"));
    window.send("key 3");
    window.wait_for_title("sea.vert");
}

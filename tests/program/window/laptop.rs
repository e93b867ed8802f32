//! Small screens, slow drivers, and files that come and go.

use std::fs;
use std::process::Command;

use super::desktop::Window;
use crate::support::{Folder, Picture, shader_with};

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run.sh runs it"]
fn the_window_fits_a_scaled_screen_and_rests_while_it_is_hidden() {
    let folder = Folder::new();
    let mut command = folder.command("");
    command.env("WINIT_X11_SCALE_FACTOR", "1.5");
    let window = Window::of(folder, command);
    let first = window.picture();
    assert!((1000..=1400).contains(&first.width) && first.pixels.len() / first.width <= 800);
    let cover = window.cover();
    window.wait_for_sleep();
    drop(cover);
    let uncovered = window.picture();
    window.wait_for_picture("motion", |picture| {
        picture.difference(&uncovered) > 0.05 && picture.difference(&first) < 0.6
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run.sh runs it"]
fn no_save_overwrites_another() {
    let window = Window::open(Folder::new(), "--paused --size 320x240");
    window.folder.write("scene-002.toml", "# made since launch");
    window.send("key s Next s");
    window.wait_for_message("saved scene-003.toml");
    assert!(
        !window.folder.read("scene-001.toml").contains("lesson")
            && window.folder.read("scene-003.toml").contains("lesson")
    );
    assert_eq!(window.folder.read("scene-002.toml"), "# made since launch");
}

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run.sh runs it"]
fn reloading_goes_on_after_the_folder_is_replaced_and_through_a_link() {
    let folder = Folder::with_shaders(&[("gerstner.vert", shader_with("gerstner.vert", &[]))]);
    folder.write("real/scene.toml", "k = 2");
    std::os::unix::fs::symlink("real/scene.toml", folder.path("link.toml")).unwrap();
    let window = Window::open(folder, "link.toml --shaders mine --paused --size 640x640");
    let folder = &window.folder;

    fs::remove_dir_all(folder.path("mine")).unwrap();
    window.wait_for_message("is not a folder of shaders");
    folder.write("mine/gerstner.vert", shader_with("flat.vert", &[]));
    window.wait_to_match("--mode flat");
    folder.write("other/gerstner.vert", shader_with("gerstner.vert", &[]));
    fs::rename(folder.path("mine"), folder.path("old")).unwrap();
    fs::rename(folder.path("other"), folder.path("mine")).unwrap();
    window.wait_to_match("");
    folder.write("mine/gerstner.vert", shader_with("sine.vert", &[]));
    window.wait_to_match("--mode sine --set k=2");

    // The second replaces the link with a file.
    for (k, name) in [(5, "real/scene.toml"), (9, "link.toml"), (1, "link.toml")] {
        assert!(
            Command::new("sed")
                .args(["-i", &format!("s/= .*/= {k}/")])
                .arg(folder.path(name))
                .status()
                .unwrap()
                .success()
        );
        window.wait_to_match(&format!("--mode sine --set k={k}"));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run.sh runs it"]
fn a_scene_of_minutes_a_frame_says_so_first_and_still_answers_escape() {
    let planes = "[[plane]]\n".repeat(8);
    let folder =
        Folder::with_scene(&format!("grid.vertices = 2048\nwind.count = 64\n{planes}{}", "[[pane]]\n".repeat(4)));
    let mut command = folder.command("scene.toml --size 320x240");
    command.env("LIBGL_ALWAYS_SOFTWARE", "1");
    let mut window = Window::of(folder, command);
    window.wait_for_message("151 million vertices");
    window.send("key Escape");
    window.wait_for_clean_exit();
}

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run.sh runs it"]
fn a_paused_sea_is_drawn_in_full_whatever_it_was_while_it_moved() {
    let folder = Folder::new();
    let full = sharpness(&folder.render("sea --size 1280x720"));
    // One thread of a software driver is too slow for the sea on any machine.
    let mut command = folder.command("sea --size 1280x720");
    command.env("LIBGL_ALWAYS_SOFTWARE", "1").env("LP_NUM_THREADS", "0");
    let window = Window::of(folder, command);
    // The sharpness stays within 3% as the waves move, and falls by half at half the resolution.
    window.wait_for_picture("a lower resolution", |picture| sharpness(picture) < 0.7 * full);
    window.send("key space r");
    window.wait_to_match("sea");
}

/// How much a pixel differs from the mean of its left and right neighbours, on average. An enlarged picture has less.
fn sharpness(picture: &Picture) -> f64 {
    // The bottom quarter has the window's lines of text.
    let pixels = &picture.pixels[..picture.pixels.len() * 3 / 4];
    let mut sum = 0.0;
    for [left, middle, right] in pixels.array_windows() {
        let mean_green = f64::from(left[1]).midpoint(f64::from(right[1]));
        sum += (f64::from(middle[1]) - mean_green).abs();
    }
    sum / pixels.len() as f64
}

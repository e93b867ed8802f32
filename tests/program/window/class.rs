//! A class, run from a clicker.

use super::desktop::Window;
use crate::support::Folder;

#[test]
#[ignore = "needs Xvfb and xdotool; tests/run.sh runs it"]
fn a_clicker_pages_reveals_and_picks_a_scene_and_its_escape_does_not_quit() {
    let mut window = Window::open(Folder::new(), "plane --paused");
    let title = |window: &Window| window.saved_scene()["lesson"]["title"].as_str().unwrap().to_owned();
    window.send("key Escape Next Next Right Down Up period");
    assert!(title(&window).starts_with("Model, view") && window.saved_scene()["lesson"]["reveal"].as_bool().unwrap());
    window.send("key shift+Right");
    assert!(window.saved_scene()["time"].as_float().unwrap() > 0.0);

    // Backward, past the first lesson, to the last of the examples.
    window.send("key F5 Escape F5 Prior Prior Prior Prior b");
    assert_eq!(window.saved_scene()["fragment"].as_str(), Some("chapter.frag"));
    window.send("key Escape Next");
    assert!(title(&window).starts_with("Model, view"));
    window.send("key Escape Escape");
    window.wait_for_clean_exit();
}

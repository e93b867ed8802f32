//! Random use of the window's session, renderer and overlay, drawn offscreen.

use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Event, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, TouchPhase, pos2};
use glow::HasContext;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Session;
use crate::app::controls::{Action, Direction};
use crate::app::keys::{self, Command};
use crate::app::overlay::{Overlay, SLIDER_WIDTH};
use crate::model::scene::built_in;
use crate::render::Renderer;
use crate::render::gl::{self, Gl};
use crate::testing::{Random, point_within, random, shipped, with_renderer};

/// What every key does, and what only the overlay's buttons, Shift or a key's release can ask for.
fn actions() -> Vec<Action> {
    use {Action::*, Direction::*};
    let mut actions = vec![
        Step(Back),
        Step(Forward),
        ReleaseRudder(Back),
        ReleaseRudder(Forward),
        Replace,
        Open(7),
        Open(50),
        Open(99),
    ];
    for (_, command) in keys::bindings() {
        if let Command::Act(action) = command
            // In a built-in scene, it would write into the working folder.
            && action != SaveToOpenFile
            && !actions.contains(&action)
        {
            actions.push(action);
        }
    }
    actions
}

/// The tall one shows much of the panel at once.
const SIZES: [[u32; 2]; 7] = [[1, 1], [1, 300], [300, 1], [37, 23], [320, 240], [480, 270], [420, 1100]];

const EDITED_SHADERS: [&str; 3] = ["gerstner.vert", "sine.vert", "diffuse.frag"];

struct Soak<'a> {
    random: Random,
    folder: &'a Path,
    session: Session,
    renderer: &'a mut Renderer,
    overlay: Overlay,
    size: [u32; 2],
    now: Instant,
    /// Drags on the panel that changed the scene.
    panel_edits: usize,
}

impl Soak<'_> {
    fn frame(&mut self) {
        self.now += Duration::from_millis(40);
        self.session.advance(self.now);
        self.session.diagnose(self.renderer);
        let canvas = self.renderer.picture_canvas(self.size).unwrap();
        let Session { scene, controls, .. } = &mut self.session;
        let layout = self.overlay.lay_out(self.renderer, scene, controls, canvas, None);
        if let Err(error) = self.renderer.draw(scene, canvas, layout.water) {
            assert!(!format!("{error:#}").contains("OpenGL error"), "{error:#}");
            assert!(controls.shader_error.is_some(), "nothing on the screen says: {error:#}");
        }
        self.overlay.paint(layout, canvas);
        gl::check(self.renderer.gl()).unwrap();
        self.session.finish_frame(Ok(()), self.now);
        self.session.scene.check_limits_of_whole().unwrap();
    }

    fn act_at_random(&mut self) {
        self.session.controls.save_name = self.folder.join("saved.toml").display().to_string();
        match self.random.random_range(0..100) {
            0..45 => self.session.act(*actions().choose(&mut self.random).unwrap(), self.now),
            45..50 => self.turn_pages(),
            50..58 => self.size = *SIZES.choose(&mut self.random).unwrap(),
            58..64 => self.session.scene.camera.orbit(point_within(&mut self.random, 0.5)),
            64..67 => self.session.scene.camera.zoom(self.random.random_range(-30.0..30.0)),
            67..92 => self.drag(),
            92..96 => self.save_scene(),
            _ => self.save_shader(),
        }
        self.frame();
    }

    fn turn_pages(&mut self) {
        let direction = if self.random.random_bool(0.4) { Direction::Forward } else { Direction::Back };
        (0..self.random.random_range(1..30)).for_each(|_| self.session.act(Action::Lesson(direction), self.now));
    }

    /// A click on a control, or a drag far past either end of it.
    fn drag(&mut self) {
        self.session.controls.panel = true;
        // Small enough text, and a large enough picture, for the panel to show.
        self.session.scene.text_scale = self.session.scene.text_scale.min(1.0);
        self.size = *SIZES[4..].choose(&mut self.random).unwrap();
        self.frame();
        let mut controls = self.overlay.control_rects();
        if self.random.random_bool(0.7) {
            controls.retain(|rect| rect.width().round() == SLIDER_WIDTH);
        }
        let Some(from) = controls.choose(&mut self.random).map(egui::Rect::center) else { return };
        let to = pos2(*[from.x, -5000.0, 5000.0].choose(&mut self.random).unwrap(), from.y);
        let modifiers = Modifiers::NONE;
        let button = |pos, pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers };
        let delta = egui::vec2(0.0, self.random.random_range(-900.0..900.0));
        let unit = MouseWheelUnit::Point;
        let phase = TouchPhase::Move;
        let source = MouseWheelSource::Trackpad;
        let scroll = Event::MouseWheel { unit, delta, phase, source, modifiers };

        let before = self.session.scene.clone();
        for events in [vec![Event::PointerMoved(from), button(from, true)], vec![Event::PointerMoved(to)]] {
            self.overlay.scripted = events;
            self.frame();
        }
        self.overlay.scripted = vec![button(to, false), Event::PointerMoved(from), scroll];
        self.panel_edits +=
            usize::from(crate::model::scene::Scene { time: before.time, ..self.session.scene.clone() } != before);
    }

    fn save_scene(&mut self) {
        self.session.act(Action::Open(0), self.now);
        let scenes = if self.random.random_bool(0.5) { &built_in::SCENES } else { &built_in::EXAMPLES };
        let good = scenes.choose(&mut self.random).unwrap().text;
        let text = [good, good, "k = 99", "[[wave", "wave = []"].choose(&mut self.random).unwrap().to_owned();
        std::fs::write(self.folder.join("scene.toml"), text).unwrap();
        self.session.reload(self.renderer);
    }

    fn save_shader(&mut self) {
        let name = EDITED_SHADERS.choose(&mut self.random).unwrap();
        let good = shipped(name);
        let number = self.random.random_range(0..4);
        let text = match self.random.random_range(0..5) {
            0 => good.replace(';', ""),
            1 => String::new(),
            2 => good.replace("2.0 * PI", &format!("2.{number} * PI")),
            _ => good,
        };
        std::fs::write(self.folder.join(name), text).unwrap();
        self.session.reload(self.renderer);
    }

    /// Goes through every lesson with the built-in shaders, which leaves every cache in one known state.
    fn settle(&mut self) -> ([usize; 4], usize) {
        for name in EDITED_SHADERS {
            std::fs::write(self.folder.join(name), shipped(name)).unwrap();
        }
        // Enough meshes and images to fill their caches too.
        for example in built_in::EXAMPLES.iter() {
            let mut scene = crate::testing::scene(example.text);
            for vertices in 5..9 {
                scene.grid.vertices = vertices;
                scene.folder = (vertices > 6).then(|| self.folder.to_owned());
                self.renderer.picture(&scene, [8, 8]).unwrap();
            }
        }
        self.session.reload(self.renderer);
        self.size = [480, 270];
        self.session.scene.text_scale = 1.0;
        self.session.controls.panel = true;
        for page in 1..=built_in::LESSONS.len() {
            self.session.act(Action::Open(page), self.now);
            self.frame();
        }
        (0..4).for_each(|_| self.frame());
        (live_objects(self.renderer.gl()), resident_megabytes())
    }
}

/// Buffers, textures, framebuffers and programs.
fn live_objects(gl: &Gl) -> [usize; 4] {
    let names = || (1..200_000).filter_map(std::num::NonZeroU32::new);
    // SAFETY: the context is current, and these calls take any name.
    unsafe {
        [
            names().filter(|name| gl.is_buffer(glow::NativeBuffer(*name))).count(),
            names().filter(|name| gl.is_texture(glow::NativeTexture(*name))).count(),
            names().filter(|name| gl.is_framebuffer(glow::NativeFramebuffer(*name))).count(),
            names().filter(|name| gl.is_program(glow::NativeProgram(*name))).count(),
        ]
    }
}

fn resident_megabytes() -> usize {
    unsafe extern "C" {
        safe fn malloc_trim(spare: usize) -> i32;
    }
    // glibc keeps 60 to 220 MB of freed pages, which would hide a leak or pass for one.
    malloc_trim(0);
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<usize>().unwrap() / 1024
}

/// Returns the megabytes in use after each round.
fn soak(rounds: usize, actions: usize) -> Vec<usize> {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mut megabytes = Vec::new();
    std::fs::write(folder.join("scene.toml"), "").unwrap();
    std::fs::write(folder.join("own.vert"), shipped("examples/exp-sine.vert")).unwrap();
    with_renderer(|renderer| {
        let session = Session::open(
            crate::model::scene::Source::File(folder.join("scene.toml")),
            Vec::new(),
            Some(folder.to_owned()),
        )
        .unwrap();
        let overlay = Overlay::new(renderer.gl()).unwrap();
        let now = Instant::now();
        let mut soak =
            Soak { random: random(1), folder, session, renderer, overlay, size: SIZES[5], now, panel_edits: 0 };
        let (first, _) = soak.settle();
        for round in 1..=rounds {
            (0..actions).for_each(|_| soak.act_at_random());
            let (objects, resident) = soak.settle();
            println!(
                "{} actions: {objects:?} GL objects, {resident} MB, {} panel edits",
                round * actions,
                soak.panel_edits
            );
            assert_eq!(objects, first, "buffers, textures, framebuffers and programs");
            megabytes.push(resident);
        }
        assert!(soak.panel_edits > 0, "no drag met a control");
    });
    megabytes
}

#[test]
fn a_short_soak_has_no_error_and_leaks_no_gl_object() {
    soak(1, 250);
}

/// Alone in its process, so that the memory is its own.
#[test]
#[ignore = "takes many minutes; tests/run.sh --soak runs it"]
fn a_long_soak_also_keeps_memory_flat() {
    let megabytes = soak(10, 1000);
    let (early, late) = megabytes.split_at(5);
    assert!(late.iter().max().unwrap() * 10 <= early.iter().max().unwrap() * 11, "{megabytes:?}");
}

//! The window's state that is not worth saving, and what a user can ask for. The keys and the
//! overlay both speak in these terms.

use glam::DVec2;

use crate::model::scene::{Role, Scene, View};
use crate::model::waves::Normals;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Back,
    Forward,
}

impl Direction {
    pub fn sign(self) -> f64 {
        if self == Direction::Forward { 1.0 } else { -1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Counted from 0: the three shipped modes, then the user's own.
    Mode(usize),
    /// Between shading.frag and the scene's own fragment shader.
    Shading,
    EyeLevel,
    NextCompare,
    NextNormals,
    NextView,
    Wireframe,
    Arrows,
    Section,
    Pause,
    Step(Direction),
    /// Left or Right: a page in a lesson, and otherwise a step.
    Sideways(Direction),
    /// Opens or closes it.
    Menu,
    /// Opens the menu, or moves to its next column. A presentation remote has no other key for that.
    MenuColumn,
    /// The menu's entry, counted from 0.
    Open(usize),
    /// Opens the menu's highlighted entry.
    Enter,
    Reset,
    Lesson(Direction),
    Reveal,
    Panel,
    Help,
    TextSize(Direction),
    Save,
    SaveToOpenFile,
    Undo,
    Redo,
    /// Pins the water as a "before" pane, or takes that pane away.
    Pin,
    /// A line of the verdict, counted from 0.
    ShowFinding(usize),
    /// Saves over a file, without asking.
    Replace,
    Throttle(Direction),
    /// A key goes down: to port, or to starboard.
    Rudder(Direction),
    ReleaseRudder(Direction),
    Chase,
}

/// How the student's files did when they were last saved.
#[derive(Default)]
pub struct Checklist {
    /// Each with whether it passed.
    pub steps: Vec<(String, bool)>,
    pub first_finding: Option<String>,
}

/// One line of the verdict on the user's own shader.
pub struct VerdictLine {
    pub text: String,
    pub is_fault: bool,
    pub spot: Option<FindingSpot>,
}

/// What a click on a finding shows.
pub struct FindingSpot {
    pub view: View,
    pub time: f64,
    pub rest: DVec2,
    pub vertex: u32,
    /// The shader's normal output, if the window is drawing a measured normal in its place.
    pub replaced_normal: Option<String>,
}

impl FindingSpot {
    pub fn show_in(&self, scene: &mut Scene) {
        scene.view = self.view;
        scene.time = self.time;
        scene.normals = Normals::Tutorial;
        scene.bind.extend(self.replaced_normal.clone().map(|output| (output, Role::Normal)));
        match &mut scene.mesh {
            Some(mesh) => mesh.inspect = Some(self.vertex),
            None => scene.inspect = Some(self.rest),
        }
    }
}

pub struct MenuEntry {
    pub group: &'static str,
    pub title: String,
}

pub const MENU_ROWS: usize = 16;

pub struct Menu {
    pub entries: Vec<MenuEntry>,
    pub highlight: usize,
}

#[derive(Default)]
pub struct Controls {
    pub paused: bool,
    /// Scene seconds per real second.
    pub rate: f64,
    pub panel: bool,
    pub help: bool,
    pub menu: Option<Menu>,
    /// As typed in the panel. While it is empty, each save makes a new file.
    pub save_name: String,
    /// The lesson's number from 1, and how many there are.
    pub lesson_number: Option<(usize, usize)>,
    /// Milliseconds from one frame to the next, smoothed.
    pub frame_time: f64,
    /// Each stays until its file is good again.
    pub scene_error: Option<String>,
    pub shader_error: Option<String>,
    /// About the shaders and the files that the scene names.
    pub warnings: Vec<String>,
    pub checklist: Checklist,
    pub verdict: Vec<VerdictLine>,
    /// A mouse button is down, so a change to the scene may not be over.
    pub is_dragging: bool,
    /// Why the water is drawn with less than its full detail.
    pub detail_note: Option<String>,
    /// Stays until the next action.
    pub notice: Option<String>,
    /// What the overlay's buttons asked for in this frame.
    pub requests: Vec<Action>,
}

//! How to get the world position from a shader that writes only `gl_Position`.
//!
//! With identity matrices for the camera, `gl_Position` is the world position, to every digit. But a
//! shader may use the camera for more than projecting. Then it gets the real camera, which is undone
//! afterwards, at the cost of a few digits.

use std::rc::Rc;

use anyhow::Result;
use glam::{DVec2, DVec3};

use super::loop_guard::LoopGuard;
use super::test_points::{MANY_POINTS, is_close};
use crate::model::scene::{Grid, Scene};
use crate::render::pass::{Frame, Frustum, Gpu, Vertices};
use crate::shader::{Kind, Shader};
use crate::support::cache::Cache;

pub struct CameraUse(Cache<(Rc<Shader>, Scene), bool>);

impl CameraUse {
    pub fn new() -> CameraUse {
        CameraUse(Cache::new(16))
    }

    /// Gives the frame the real camera if its shader needs that.
    pub fn apply(&mut self, gpu: &mut Gpu, guard: &mut LoopGuard, frame: &mut Frame) -> Result<()> {
        if frame.shaders.vertex.position.is_some() {
            return Ok(());
        }
        // Only the position and the normal are measured below. Any other output may depend on the camera.
        let is_foreign = frame.shaders.vertex.kind == Kind::Foreign;
        let may_see_camera =
            |fragment: &Rc<Shader>| fragment.reads_other_outputs() || (is_foreign && !fragment.is_shipped());
        if frame.shaders.fragment.as_ref().is_some_and(may_see_camera) {
            frame.features.displacement.unprojects = true;
            return Ok(());
        }
        let grid = Grid { offset: DVec2::ZERO, ..frame.scene.grid };
        let scene = Scene { grid, time: 1.3, seabed: None, mesh: None, ..frame.scene.timeless_surface() };
        let key = (frame.shaders.vertex.clone(), scene);
        let needs_camera = self.0.get_or_make(key, |(_, scene)| {
            let mut test = Frame { frustum: Frustum::of_measurement(scene), ..frame.for_test(scene) };
            let vertices = Vertices::spread_over(scene.grid, MANY_POINTS);
            let with_identity = guard.capture(gpu, &test, &vertices)?;
            test.features.displacement.unprojects = true;
            let with_camera = guard.capture(gpu, &test, &vertices)?;

            let mut is_same = true;
            for (a, b) in with_identity.iter().zip(with_camera) {
                let rounding = 2e-6 * (a.position.length() + test.eye().length());
                is_same &= is_close(a.position, b.position, DVec3::splat(rounding));
                // A normal that the program measures only repeats the positions, with more rounding.
                is_same &= frame.shaders.vertex.normal.is_none() || is_close(a.normal, b.normal, DVec3::splat(1e-3));
            }
            anyhow::Ok(!is_same)
        })?;
        frame.features.displacement.unprojects = *needs_camera;
        Ok(())
    }
}

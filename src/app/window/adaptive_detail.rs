//! `quality = "auto"`: how much detail the sea gets while it moves.

use std::time::Duration;

use crate::render::Detail;

const fn level(sea_pixels: f64, sea_tiles: f64) -> Detail {
    Detail { sea_pixels, sea_tiles, mesh: 1.0 }
}

const LEVELS: [Detail; 5] = [Detail::FULL, level(0.7, 0.75), level(0.5, 0.5), level(0.4, 0.5), level(1.0 / 3.0, 0.5)];
/// This is longer than one frame of any display.
const SLOW: Duration = Duration::from_millis(45);
/// A frame this short leaves time for the next level of detail, which costs twice as much.
const QUICK: Duration = Duration::from_millis(19);
/// Several slow frames in a row are needed, because one slow frame may only have compiled a shader.
const SLOW_FRAMES: u32 = 3;
const QUICK_FRAMES: u32 = 120;

#[derive(Default)]
pub struct AdaptiveDetail {
    level: usize,
    slow_frames: u32,
    quick_frames: u32,
    /// How often it has gone up. Each try waits four times as long, so it cannot flicker.
    rises: u32,
}

impl AdaptiveDetail {
    pub fn detail(&self) -> Detail {
        LEVELS[self.level]
    }

    /// Records the time of a frame that was drawn at `detail()`.
    pub fn note(&mut self, frame: Duration) {
        self.slow_frames = if frame > SLOW { self.slow_frames + 1 } else { 0 };
        self.quick_frames = if frame < QUICK { self.quick_frames + 1 } else { 0 };
        if self.slow_frames >= SLOW_FRAMES {
            let steps = if frame > 2 * SLOW { 2 } else { 1 };
            self.level = (self.level + steps).min(LEVELS.len() - 1);
            self.slow_frames = 0;
        } else if self.level > 0 && self.quick_frames >= QUICK_FRAMES.saturating_mul(4_u32.saturating_pow(self.rises)) {
            self.level -= 1;
            self.quick_frames = 0;
            self.rises += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ten minutes on a machine that takes `milliseconds` at each level. Returns each level as it is entered.
    fn levels_on(milliseconds: impl Fn(usize, u32) -> u64) -> Vec<usize> {
        let mut adaptive_detail = AdaptiveDetail::default();
        let mut levels = vec![0];
        for frame in 0..36_000 {
            adaptive_detail.note(Duration::from_millis(milliseconds(adaptive_detail.level, frame)));
            levels.push(adaptive_detail.level);
        }
        levels.dedup();
        levels
    }

    #[test]
    fn a_fast_machine_never_loses_detail_and_a_slow_one_settles() {
        assert_eq!(levels_on(|_, frame| if frame % 50 < 2 { 900 } else { 33 }), [0]);
        assert_eq!(levels_on(|level, _| [160, 90, 52, 41, 33][level]), [0, 2, 3]);
        assert_eq!(levels_on(|_, frame| if frame < 3 { 60 } else { 16 }), [0, 1, 0]);
        assert!(levels_on(|level, _| if level == 0 { 50 } else { 16 }).len() <= 10);
    }
}

//! The cross-section: the water along one line of rest points, seen from the side.

use std::f64::consts::{FRAC_PI_2, TAU};

use egui::{Align2, Color32, Frame, Panel, RichText, Ui};
use egui_plot::{
    Arrows, AxisHints, GridInput, GridMark, Line, LineStyle, Plot, PlotBounds, PlotPoint, PlotUi, Points, Text,
};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::style::{self, Palette, palette};
use crate::model::scene::{Scene, Section};
use crate::model::waves::{Mode, Placement, Surface, lift};
use crate::render::Renderer;
use crate::render::draw::legend::{DISTINCT, Legend};

const CURVE_POINTS: u32 = 500;
const MOST_DOTS: f64 = 400.0;
/// With more waves than this, the separate curves cannot be read, so only their sum is drawn.
const MOST_WAVES: usize = 8;

/// One thing to plot, as (metres along the line, height).
struct Trace {
    name: String,
    color: Color32,
    kind: Kind,
    points: Vec<[f64; 2]>,
}

enum Kind {
    Curve {
        width: f32,
    },
    Dashes,
    Dots {
        radius: f32,
    },
    /// Each arrow's tail; the trace's points are the tips.
    Arrows(Vec<[f64; 2]>),
}

struct SectionPlot<'a> {
    scene: &'a Scene,
    section: Section,
    plane: Placement,
    /// The f64 model's.
    surface: Surface,
    length: f64,
    along: DVec2,
    palette: &'static Palette,
}

pub fn show(ui: &mut Ui, renderer: &mut Renderer, scene: &Scene) {
    let Some(section) = scene.section.filter(|_| scene.mesh.is_none()) else { return };
    let (along, length) = (section.to - section.from).normalize_and_length();
    let plane = scene.plane_under(section.from.midpoint(section.to));
    let cut =
        SectionPlot { scene, section, plane, surface: scene.drawn_surface(plane), length, along, palette: palette(ui) };
    let traces = cut.traces(renderer);
    let heights = cut.heights(renderer, &traces);

    let frame = Frame::new().fill(palette(ui).paper).inner_margin(egui::Margin::symmetric(12, 6));
    let height = ui.available_height() * if scene.lesson.is_some() { 0.48 } else { 0.38 };
    Panel::bottom("section").resizable(false).exact_size(height).frame(frame).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(palette(ui).faint, "height against distance, m:");
            for trace in traces.iter().filter(|trace| !trace.name.is_empty()) {
                let mark = match trace.kind {
                    Kind::Curve { .. } => "━",
                    Kind::Dashes => "--",
                    Kind::Dots { .. } => "●",
                    Kind::Arrows(_) => "→",
                };
                ui.add(
                    egui::Label::new(RichText::new(format!(" {mark} {}", trace.name)).size(17.0).color(trace.color))
                        .extend(),
                );
            }
        });
        let plot =
            Plot::new("section").sense(egui::Sense::hover()).allow_zoom(false).allow_scroll(false).allow_drag(false);
        let plot = plot
            .min_size(egui::vec2(8.0, 8.0))
            .custom_y_axes(vec![AxisHints::new_y().min_thickness(24.0).label_spacing(13.0..=14.0)])
            .x_grid_spacer(|input| round_marks(input, 10.0))
            .y_grid_spacer(|input| round_marks(input, 4.0))
            .grid_fade(0.0);
        plot.show_x(false).show_y(false).show_background(false).grid_color(cut.palette.grid).show(ui, |plot| {
            plot.set_plot_bounds(cut.bounds(heights, plot.response().rect.aspect_ratio().into()));
            for trace in traces {
                trace.draw(plot);
            }
            cut.mark_wave(plot);
        });
    });
}

/// About `count` grid lines, at multiples of 1, 2 or 5 times a power of ten.
fn round_marks(GridInput { bounds: (low, high), .. }: GridInput, count: f64) -> Vec<GridMark> {
    let wanted = (high - low) / count;
    let decade = 10_f64.powf(wanted.log10().floor());
    let step =
        [1.0, 2.0, 5.0].map(|n| n * decade).into_iter().find(|step| 1.3 * step >= wanted).unwrap_or(10.0 * decade);
    let values = (0..2 * count as u32).map(|n| ((low / step).ceil() + f64::from(n)) * step);
    values.filter(|value| *value <= high).map(|value| GridMark { value, step_size: step }).collect()
}

impl SectionPlot<'_> {
    fn rest(&self, distance: f64) -> DVec2 {
        self.section.from + self.along * distance
    }

    fn flatten(&self, position: DVec3) -> [f64; 2] {
        [(position.xz() - self.section.from).dot(self.along), position.y]
    }

    fn curve_rests(&self) -> Vec<DVec2> {
        (0..=CURVE_POINTS).map(|i| self.rest(self.length * f64::from(i) / f64::from(CURVE_POINTS))).collect()
    }

    fn curve(&self, offset: impl Fn(DVec2) -> DVec3) -> Vec<[f64; 2]> {
        self.curve_rests().into_iter().map(|rest| self.flatten(lift(rest, 0.0) + offset(rest))).collect()
    }

    /// Where the shader that runs puts these rest points.
    fn drawn(&self, renderer: &mut Renderer, time: f64, rests: &[DVec2]) -> Vec<[f64; 2]> {
        let positions = renderer.measure().drawn_positions(self.scene, time, self.plane, rests).unwrap_or_default();
        positions.into_iter().filter(|position| position.is_finite()).map(|position| self.flatten(position)).collect()
    }

    fn other_mode(&self) -> Option<Surface> {
        let mode = if self.surface.mode == Mode::Sine { Mode::Gerstner } else { Mode::Sine };
        (self.section.overlay && self.scene.modelled_mode().is_some()).then(|| Surface { mode, ..self.surface.clone() })
    }

    /// The lowest and highest that the plot has to show.
    fn heights(&self, renderer: &mut Renderer, traces: &[Trace]) -> [f64; 2] {
        let widest = |a: [f64; 2], b: [f64; 2]| [a[0].min(b[0]), a[1].max(b[1])];
        let modelled =
            widest(self.surface.height_range(), self.other_mode().map_or([0.0; 2], |other| other.height_range()));
        if renderer.measure().follows_model(self.scene) {
            return modelled;
        }
        let measured = traces.iter().flat_map(|trace| &trace.points).map(|[_, y]| [*y; 2]).reduce(widest);
        widest(modelled, Legend::steadied(measured.unwrap_or_default()))
    }

    /// Both axes get the same scale where that fits, so that a circular orbit looks circular.
    fn bounds(&self, [low, high]: [f64; 2], aspect: f64) -> PlotBounds {
        let half = (0.55 * (high - low)).max(self.length / aspect.clamp(0.1, 100.0) / 2.0).max(1e-4);
        PlotBounds::from_min_max([0.0, low.midpoint(high) - half], [self.length, low.midpoint(high) + half])
    }

    fn traces(&self, renderer: &mut Renderer) -> Vec<Trace> {
        let surface = &self.surface;
        let palette = self.palette;
        let mut traces = Vec::new();
        let mut add =
            |name: &str, color, kind, points| traces.push(Trace { name: name.to_owned(), color, kind, points });
        let is_modelled = self.scene.modelled_mode().is_some() && self.scene.target.is_empty();
        let count = if is_modelled { surface.waves.len() } else { 0 };
        for i in (0..count).filter(|_| self.section.waves && (2..=MOST_WAVES).contains(&count)) {
            let term = |rest| surface.waves_at(rest).nth(i).map(|wave| surface.mode.term(&wave, surface.k).offset);
            let points = self.curve(|rest| surface.frame.world_direction(term(rest).unwrap_or_default()));
            add(
                &format!("wave {i}"),
                style::color(DISTINCT[i % DISTINCT.len()]).lerp_to_gamma(palette.text, 0.2),
                Kind::Curve { width: 2.0 },
                points,
            );
        }
        if let Some(other) = self.other_mode() {
            add(other.mode.row().title, palette.trouble, Kind::Dashes, self.curve(|rest| other.offset(rest)));
        }
        if is_modelled {
            let name = match count {
                2.. if !self.section.overlay => "their sum",
                _ if self.section.vertices && self.scene.lesson.is_some() => "the true wave",
                _ => surface.mode.row().title,
            };
            add(name, palette.text, Kind::Curve { width: 3.0 }, self.curve(|rest| surface.offset(rest)));
        }
        if !self.scene.target.is_empty() {
            add(
                "target",
                palette.text,
                Kind::Curve { width: 2.5 },
                self.scene.target.iter().map(|position| self.flatten(*position)).collect(),
            );
        }
        let is_users = !renderer.measure().follows_model(self.scene) || !self.scene.target.is_empty();
        if is_users {
            add(
                "your shader",
                palette.yours,
                Kind::Curve { width: 3.0 },
                self.drawn(renderer, self.scene.time, &self.curve_rests()),
            );
        }

        let rests = self.mesh_crossings();
        let orbit = if self.section.orbit { self.orbit(renderer) } else { Vec::new() };
        let mut moved = |rests: &[DVec2]| self.drawn(renderer, self.scene.time, rests);
        if self.section.arrows {
            let few: Vec<_> = rests.iter().copied().step_by(rests.len().div_ceil(48).max(1)).collect();
            let tails = few.iter().map(|rest| self.flatten(lift(*rest, 0.0))).collect();
            add("rest to displaced", palette.faint, Kind::Arrows(tails), moved(&few));
        }
        if self.section.vertices {
            let color = if is_users { palette.yours } else { palette.code };
            add("", color, Kind::Curve { width: 2.0 }, moved(&rests));
            add("vertices", color, Kind::Dots { radius: 4.0 }, moved(&rests));
        }
        if !orbit.is_empty() {
            add("", palette.accent, Kind::Dots { radius: 7.0 }, orbit[..1].to_vec());
            add("one particle's orbit", palette.accent, Kind::Curve { width: 2.0 }, orbit);
        }
        traces
    }

    /// L from one crest to the next, and A from the wave's middle to its crest.
    fn mark_wave(&self, plot: &mut PlotUi) {
        let Some(wave) = self.surface.waves_at(self.section.from).next() else { return };
        let slant = self.surface.frame.world_direction(lift(wave.d, 0.0)).xz().dot(self.along);
        // Across the crests, they would be further apart than L.
        if !self.scene.marks.wave || slant.abs() < 0.9999 {
            return;
        }
        let wavelength = TAU / wave.w;
        let first =
            ((FRAC_PI_2 - wave.theta) / wave.w / slant - 0.1 * self.length).rem_euclid(wavelength) + 0.1 * self.length;
        let top = self.surface.offset(self.rest(first)).y;
        let spans = [
            ("L", [first, top], [first + wavelength, top], Align2::CENTER_TOP),
            ("A", [first + 2.0 * wavelength, top], [first + 2.0 * wavelength, top - wave.a], Align2::LEFT_CENTER),
        ];
        for (name, from, to, anchor) in spans {
            let middle = PlotPoint::new(from[0].midpoint(to[0]), from[1].midpoint(to[1]));
            plot.line(Line::new("", vec![from, to]).color(self.palette.accent).width(3.0));
            plot.points(Points::new("", vec![from, to]).color(self.palette.accent).radius(4.5));
            plot.text(
                Text::new("", middle, RichText::new(format!(" {name}")).size(24.0).color(self.palette.accent))
                    .anchor(anchor),
            );
        }
    }

    /// Where the line crosses the mesh's columns, or its rows if it runs more along those.
    fn mesh_crossings(&self) -> Vec<DVec2> {
        let scene = self.scene;
        let Section { from, to, .. } = self.section;
        let cell = |point: DVec2| {
            scene.tiles.map_or(scene.grid.cell_of(self.plane.object_point(point)), |tiles| point / tiles.edge)
        };
        let axis = (cell(to) - cell(from)).abs().max_position();
        let start = cell(from)[axis];
        let end = cell(to)[axis];
        let first = (start.min(end) - 1e-6).ceil();
        let last = (start.max(end) + 1e-6).floor();
        let stride = ((last - first) / MOST_DOTS).ceil().max(1.0);
        let lines = (0..).map(|n| first + f64::from(n) * stride).take_while(|line| *line <= last);
        lines.map(|line| from.lerp(to, (line - start) / (end - start))).filter(|rest| rest.is_finite()).collect()
    }

    /// From now, back over the longest period.
    fn orbit(&self, renderer: &mut Renderer) -> Vec<[f64; 2]> {
        const POINTS: u32 = 72;
        let scene = self.scene;
        let own = scene.waves.iter().map(|wave| wave.wavelength / wave.actual_speed().abs());
        let wind = scene
            .wind
            .iter()
            .map(|wind| wind.wavelength_range()[1])
            .map(|l| l / crate::model::waves::deep_water_speed(l));
        let period = own.chain(wind).filter(|period| *period < 1e6).fold(0.0, f64::max);
        let times = (0..=POINTS).map(|i| scene.time - period * f64::from(i) / f64::from(POINTS));
        times.flat_map(|time| self.drawn(renderer, time, &[self.rest(self.length / 2.0)])).collect()
    }
}

impl Trace {
    fn draw(self, plot: &mut PlotUi) {
        let Trace { color, points, .. } = self;
        match self.kind {
            Kind::Curve { width } => plot.line(Line::new("", points).color(color).width(width)),
            Kind::Dashes => plot.line(Line::new("", points).color(color).width(2.0).style(LineStyle::dashed_loose())),
            Kind::Dots { radius } => plot.points(Points::new("", points).color(color).radius(radius)),
            Kind::Arrows(tails) => plot.arrows(Arrows::new("", tails, points).color(color).tip_length(7.0)),
        }
    }
}

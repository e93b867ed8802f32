//! A user's OBJ file: read by tobj, then centred, scaled, and given whatever normals and uv it lacks.

use std::collections::HashMap;

use anyhow::{Result, anyhow, bail, ensure};
use glam::{DMat2, DVec2, DVec3, Vec3Swizzles, dvec2};

use super::polygon::triangulate;
use super::{Corner, Geometry, MeshVertex};

#[derive(Clone, Copy)]
struct Point {
    position: DVec3,
    uv: Option<DVec2>,
    /// Zero where the file gives none.
    normal: DVec3,
}

/// The furthest vertex ends up `radius` from the origin.
pub fn read_obj(text: &str, radius: f64) -> Result<Geometry> {
    let tidied = tidy(text)?;
    let (mut points, indices) = weld(&parse(&tidied)?);
    ensure!(!indices.is_empty(), "it has no faces (`f` lines)");
    let is_finite = |point: &Point| point.position.is_finite() && point.uv.is_none_or(DVec2::is_finite);
    ensure!(points.iter().all(is_finite), "a vertex is NaN or infinite");
    fit(&mut points, radius)?;
    add_missing_normals(&mut points, &indices);
    let warning = tidied.first_broken_normal.map(|line| {
        format!("line {line}: this normal is not a number. The program has made a new one for it, and for any like it")
    });
    Ok(Geometry { vertices: with_neighbours(&points, &indices, radius), indices, warning })
}

/// One model for each run of faces of one form, named for what its corners have: `uv`, `normal`, both or neither.
fn parse(Tidied { text: tidied, line_numbers, .. }: &Tidied) -> Result<Vec<tobj::Model>> {
    let options = tobj::LoadOptions { ignore_points: true, ignore_lines: true, ..Default::default() };
    let mut unread = tidied.as_bytes();
    let loaded = tobj::load_obj_buf(&mut unread, &options, |_| Err(tobj::LoadError::OpenFileFailed));
    loaded.map(|(models, _materials)| models).map_err(|error| match error {
        tobj::LoadError::FaceVertexOutOfBounds => anyhow!("a face names a vertex that is not there"),
        tobj::LoadError::FaceTexCoordOutOfBounds => anyhow!("a face names a uv (`vt`) that is not there"),
        tobj::LoadError::FaceNormalOutOfBounds => anyhow!("a face names a normal (`vn`) that is not there"),
        _ => {
            let lines_read = tidied[..tidied.len() - unread.len()].lines().count();
            anyhow!("line {}: {error}", line_numbers[lines_read.saturating_sub(1)])
        }
    })
}

struct Tidied {
    text: String,
    /// Each line's number in the file.
    line_numbers: Vec<usize>,
    first_broken_normal: Option<usize>,
}

/// Only the geometry. tobj fails on comments after numbers,
/// some colours and continued lines, and it gives a face without normals those of the face before.
fn tidy(text: &str) -> Result<Tidied> {
    let mut tidied = String::new();
    let mut line_numbers = Vec::new();
    let mut words = Vec::<&str>::new();
    let mut form = None;
    let mut first_broken_normal = None;
    for (line, number) in text.split(['\n', '\r']).zip(1..) {
        let code = line.split('#').next().unwrap_or("").trim_end();
        words.extend(code.trim_end_matches('\\').split_whitespace());
        let is_continued = code.ends_with('\\') && matches!(words.first(), Some(&("v" | "vt" | "vn" | "f")));
        if is_continued {
            continue;
        }
        let mut keep = |words: &[&str]| {
            tidied += &words.join(" ");
            tidied.push('\n');
            line_numbers.push(number);
        };
        if let ["v" | "vt" | "vn", numbers @ ..] = &words[..]
            && let Some(word) =
                numbers.iter().find(|word| word.contains(',') && word.replace(',', ".").parse::<f64>().is_ok())
        {
            bail!(
                "line {number}: `{word}` has a decimal comma, and an OBJ file needs a decimal point. Export it with English number settings"
            );
        }
        // C libraries print such numbers in many ways: nan, -nan(ind), 1.#QNAN, inf.
        let is_broken = || {
            ["nan", "inf", ".#"]
                .iter()
                .any(|mark| line.to_lowercase().split(" #").next().is_some_and(|code| code.contains(mark)))
        };
        match words[..] {
            ["vn", ..] if is_broken() => {
                first_broken_normal.get_or_insert(number);
                keep(&["vn", "0", "0", "0"]);
            }
            ["v" | "vn", ..] => keep(&words[..words.len().min(4)]),
            ["vt", u] => keep(&["vt", u, "0"]),
            ["vt", ..] => keep(&words[..words.len().min(3)]),
            ["f", ..] => {
                let has_index = |corner: &str, part| corner.split('/').nth(part).is_some_and(|index| !index.is_empty());
                let all_have = |part| words[1..].iter().all(|corner| has_index(corner, part));
                let has = [if all_have(1) { "uv" } else { "-" }, if all_have(2) { "normal" } else { "-" }];
                if form.replace(has) != Some(has) {
                    keep(&["o", has[0], has[1]]);
                }
                keep(&words);
            }
            _ => {}
        }
        words.clear();
    }
    Ok(Tidied { text: tidied, line_numbers, first_broken_normal })
}

/// One point for each different corner, and the triangles over them.
fn weld(models: &[tobj::Model]) -> (Vec<Point>, Vec<u32>) {
    let mut points = Vec::new();
    let mut indices = Vec::new();
    for tobj::Model { mesh, name } in models {
        let mut seen = HashMap::new();
        for corner in triangle_corners(mesh) {
            let position = mesh.indices[corner];
            let uv = mesh.texcoord_indices.get(corner).filter(|_| name.contains("uv"));
            let normal = mesh.normal_indices.get(corner).filter(|_| name.contains("normal"));
            indices.push(*seen.entry((position, uv, normal)).or_insert_with(|| {
                let normal = normal.map(|index| DVec3::from_slice(&mesh.normals[3 * *index as usize..]));
                points.push(Point {
                    position: DVec3::from_slice(&mesh.positions[3 * position as usize..]),
                    uv: uv.map(|index| DVec2::from_slice(&mesh.texcoords[2 * *index as usize..])),
                    normal: normal.unwrap_or_default().normalize_or_zero(),
                });
                points.len() as u32 - 1
            }));
        }
    }
    (points, indices)
}

/// Three for each triangle, as places in `mesh.indices`.
fn triangle_corners(mesh: &tobj::Mesh) -> Vec<usize> {
    if mesh.face_arities.is_empty() {
        return (0..mesh.indices.len()).collect();
    }
    let mut corners = Vec::new();
    let mut start = 0;
    for count in mesh.face_arities.iter().map(|count| *count as usize) {
        let position = |index: &u32| DVec3::from_slice(&mesh.positions[3 * *index as usize..]);
        let polygon = Vec::from_iter(mesh.indices[start..start + count].iter().map(position));
        corners.extend(triangulate(&polygon).into_iter().map(|corner| start + corner));
        start += count;
    }
    corners
}

fn fit(points: &mut [Point], radius: f64) -> Result<()> {
    let mut low = DVec3::MAX;
    let mut high = DVec3::MIN;
    for point in points.iter() {
        low = low.min(point.position);
        high = high.max(point.position);
    }
    // Scale by the bounding box first, so that no length overflows or becomes 0.
    let middle = low / 2.0 + high / 2.0;
    let half_side = (high / 2.0 - low / 2.0).max_element();
    ensure!(half_side > 0.0, "all of its vertices are at one point");
    let in_box = |point: &Point| (point.position - middle) / half_side;
    let furthest = points.iter().map(|point| in_box(point).length()).fold(0.0, f64::max);
    for point in points {
        point.position = in_box(point) / furthest * radius;
    }
    Ok(())
}

/// Each triangle once from each of its corners, with that corner first.
fn turns(indices: &[u32]) -> impl Iterator<Item = [usize; 3]> {
    let triangles = indices.as_chunks().0.iter();
    triangles.flat_map(|&[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]).map(|turn| turn.map(|index| index as usize))
}

/// Smooth, and shared by all points at one place, so that the mesh does not tear at a uv seam.
fn add_missing_normals(points: &mut [Point], indices: &[u32]) {
    let key = |point: &Point| (point.position.as_vec3() + 0.0).to_array().map(f32::to_bits);
    let mut sums: HashMap<[u32; 3], DVec3> = HashMap::new();
    for [own, next, last] in turns(indices).filter(|turn| points[turn[0]].normal == DVec3::ZERO) {
        let [first, second] = [next, last].map(|other| points[other].position - points[own].position);
        if let Some(face) = first.cross(second).try_normalize() {
            *sums.entry(key(&points[own])).or_default() += face * first.angle_between(second);
        }
    }
    for point in points.iter_mut().filter(|point| point.normal == DVec3::ZERO) {
        point.normal = sums.get(&key(point)).copied().unwrap_or_default().normalize_or(DVec3::Y);
    }
}

/// The normal and the uv change toward a neighbour as they do across the vertex's largest triangle.
fn with_neighbours(points: &[Point], indices: &[u32], radius: f64) -> Vec<MeshVertex> {
    let mut largest = vec![(0.0, [0, 0]); points.len()];
    for [own, next, last] in turns(indices) {
        let [first, second] = [next, last].map(|other| points[other].position - points[own].position);
        let area = first.cross(second).dot(points[own].normal).abs();
        if area > largest[own].0 {
            largest[own] = (area, [next, last]);
        }
    }
    // Without uv, an image is projected onto the mesh from the front.
    let uv = |point: &Point| point.uv.unwrap_or(point.position.xy() / (2.0 * radius) + 0.5);
    let vertex = |(own, (area, others)): (&Point, (f64, [usize; 2]))| {
        let tangent = own.normal.any_orthonormal_vector();
        let tangents = [tangent, tangent.cross(own.normal)];
        let flat = |vector: DVec3| dvec2(vector.dot(tangents[0]), vector.dot(tangents[1]));
        let [a, b] = others.map(|other| &points[other]);
        let edges = DMat2::from_cols(flat(a.position - own.position), flat(b.position - own.position));
        let neighbours = tangents.map(|tangent| {
            let step = tangent * Geometry::step(radius);
            let shares = if area > 1e-12 * radius * radius { edges.inverse() * flat(step) } else { DVec2::ZERO };
            let normal = own.normal + (a.normal - own.normal) * shares.x + (b.normal - own.normal) * shares.y;
            let next_uv = uv(own) + (uv(a) - uv(own)) * shares.x + (uv(b) - uv(own)) * shares.y;
            Corner::new(own.position + step, next_uv, normal.normalize_or(own.normal))
        });
        MeshVertex { corner: Corner::new(own.position, uv(own), own.normal), neighbours }
    };
    points.iter().zip(largest).map(vertex).collect()
}

//! The table of roles: each role's usual names and types, and the value that it gets.
//!
//! To support another convention, add a name or a row.

use crate::model::scene::Role::{self, *};

/// The kind of variable that can have a role.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    Attribute,
    Uniform,
    /// An array with an item for each wave, or a member of such an array's struct.
    WaveArray,
    Output,
}

pub struct RoleRow {
    pub role: Role,
    pub site: Site,
    pub types: &'static [&'static str],
    /// The usual names: in lower case, with no underscores, and without the usual prefixes and suffixes.
    names: &'static str,
    /// GLSL in the program's own names. In a wave array, `i` is the wave's index.
    pub value: &'static str,
}

const fn row(
    role: Role,
    site: Site,
    types: &'static [&'static str],
    value: &'static str,
    names: &'static str,
) -> RoleRow {
    RoleRow { role, site, types, names, value }
}

const VECTOR: &[&str] = &["vec2", "vec3", "vec4"];
const VEC3: &[&str] = &["vec3", "vec4"];
const MATRIX: &[&str] = &["mat4", "mat3", "mat4x4"];
const FLOAT: &[&str] = &["float"];

#[rustfmt::skip]
pub const ROLES: &[RoleRow] = &[
    row(APos, Site::Attribute, VECTOR, "aPos", "position pos vertex vert vertices point xyz coord coordinates posl local"),
    row(ATexCoords, Site::Attribute, VECTOR, "aTexCoords", "texcoord texcoords uv uvs tex texturecoord texturecoords texturecoordinate texturecoordinates multitexcoord st tc texuv texture"),
    row(ANormal, Site::Attribute, VEC3, "aNormal", "normal normals norm nor nrm n"),
    row(Color, Site::Attribute, VEC3, "vec4(1.0)", "color colour col colors rgb rgba"),
    row(Tangent, Site::Attribute, VEC3, "vec3(1.0, 0.0, 0.0)", "tangent tan"),
    row(Bitangent, Site::Attribute, VEC3, "cross(aNormal, vec3(1.0, 0.0, 0.0))", "bitangent binormal"),
    row(Projection, Site::Uniform, MATRIX, "projection", "projection proj p perspective persp pr cameraprojection camproj viewtoclip cameratoclip"),
    row(View, Site::Uniform, MATRIX, "view", "view v vw camera cam cameraview viewing lookat worldtoview worldtocamera"),
    row(Model, Site::Uniform, MATRIX, "model", "model m ml world object transform transformation trans matrix modeltransform worldtransform modeltoworld objecttoworld localtoworld toworld"),
    row(ViewProjection, Site::Uniform, MATRIX, "projection * view", "viewprojection viewproj vp pv projview projectionview worldtoclip"),
    row(ModelView, Site::Uniform, MATRIX, "view * model", "modelview mv vm worldview viewmodel modeltoview modeltocamera"),
    row(ModelViewProjection, Site::Uniform, MATRIX, "projection * view * model", "mvp pvm pmv wvp modelviewprojection modelviewproj worldviewprojection worldviewproj projviewmodel projectionviewmodel projmodelview modeltoclip"),
    row(ModelViewInverse, Site::Uniform, MATRIX, "inverse(view * model)", "modelviewmatrixinverse modelviewinverse inversemodelview invmodelview"),
    row(WorldNormalMatrix, Site::Uniform, MATRIX, "transpose(inverse(model))", ""),
    row(ViewNormalMatrix, Site::Uniform, MATRIX, "transpose(inverse(view * model))", ""),
    row(NormalMatrix, Site::Uniform, MATRIX, "", "normal normals n nm norm normaltransform modelinvtr modelit worldit worldinversetranspose inversetranspose modelinversetranspose"),
    row(ITime, Site::Uniform, FLOAT, "iTime", "time t globaltime elapsedtime elapsed timeelapsed seconds secs currenttime totaltime wavetime watertime animationtime animtime simulationtime gametime apptime timer clock anim timevalue timeinseconds frametimecounter"),
    row(Milliseconds, Site::Uniform, FLOAT, "1000.0 * iTime", "milliseconds millis timems timemillis elapsedms timepassedms ticks"),
    row(Eye, Site::Uniform, VEC3, "eye", "eye eyepos eyeposition viewpos viewposition viewerpos viewerposition camera campos camposition camerapos cameraposition cameraworldpos worldcamerapos cameralocation"),
    row(K, Site::Uniform, FLOAT, "k", ""),
    row(IClick, Site::Uniform, VEC3, "iClick", ""),
    row(SunDirection, Site::Uniform, VEC3, "sunDirection", ""),
    row(SunColor, Site::Uniform, VEC3, "sunColor", ""),
    row(SkyColor, Site::Uniform, VEC3, "skyColor", ""),
    row(HazeColor, Site::Uniform, VEC3, "hazeColor", ""),
    row(WaveNum, Site::Uniform, &["int", "uint", "float"], "waveNum", "wavenum numwaves wavecount wavescount nwaves numberofwaves numofwaves nbwaves count activewaves"),
    row(Wavelength, Site::WaveArray, FLOAT, "L[i]", "l wavelength length lambda len"),
    row(Frequency, Site::WaveArray, FLOAT, "6.2831853 / L[i]", "frequency frequencie freq w omega wavenumber"),
    row(Speed, Site::WaveArray, FLOAT, "S[i]", "s speed velocity"),
    row(Amplitude, Site::WaveArray, FLOAT, "A[i]", "a amplitude amp ampl"),
    row(Steepness, Site::WaveArray, FLOAT, "Q[i]", "q steepness steepnesse steep"),
    row(Direction, Site::WaveArray, &["vec2", "vec3", "float"], "direction[i]", "d direction dir angle"),
    row(Phase, Site::WaveArray, FLOAT, "phase[i]", "phase"),
    row(Slope, Site::WaveArray, FLOAT, "6.2831853 / L[i] * A[i]", ""),
    row(Phi, Site::WaveArray, FLOAT, "phase[i] + S[i] * 6.2831853 / L[i]", ""),
    row(Center, Site::WaveArray, &["vec2"], "center[i]", ""),
    row(Circular, Site::WaveArray, &["bool"], "circular[i]", ""),
    row(Normal, Site::Output, VEC3, "", "normal norm nor n worldnormal normalworld surfacenormal viewnormal normalview eyenormal normaleye normalinterp transformednormal wavenormal normalvector"),
];

#[rustfmt::skip]
const PREFIXES: [&str; 27] = [
    "", "u", "a", "v", "i", "m", "g", "f", "in", "out", "vs", "ex", "pass", "uni", "uniform", "attr", "attrib", "vert",
    "vertex", "frag", "legacy", "mat", "matrix", "wave", "p3d", "osg", "ci",
];
#[rustfmt::skip]
const SUFFIXES: [&str; 24] = [
    "", "matrix", "mat", "mtx", "s", "in", "out", "0", "1", "vs", "ws", "os", "frag", "attr", "attrib", "attribute",
    "uniform", "modelspace", "trans", "transform", "cameraspace", "objectspace", "mc", "oc",
];

pub fn row_of(role: Role) -> Option<&'static RoleRow> {
    ROLES.iter().find(|row| row.role == role)
}

/// The roles that a variable of this kind and type can have.
pub fn roles_for(site: Site, type_name: &str) -> impl Iterator<Item = &'static RoleRow> {
    ROLES.iter().filter(move |row| row.site == site && row.types.contains(&type_name))
}

/// The role that the name suggests, whatever its prefix, case or underscores.
pub fn role_by_name(site: Site, type_name: &str, name: &str) -> Option<Role> {
    for stem in stems(name) {
        if let Some(row) =
            roles_for(site, type_name).find(|row| row.names.split_whitespace().any(|known| known == stem))
        {
            return Some(row.role);
        }
    }
    Option::None
}

/// Whether this name suggests any role. The name may be that of an element, such as `waves[0].speed`.
pub fn has_name_of_role(name: &str) -> bool {
    let last = name.rsplit('.').next().unwrap_or(name);
    let stems = stems(last.split('[').next().unwrap_or(last));
    name.to_lowercase().contains("time")
        || ROLES.iter().flat_map(|row| row.names.split_whitespace()).any(|known| stems.iter().any(|stem| stem == known))
}

/// Whether the name is `t`, apart from prefixes and suffixes.
pub fn is_only_t(name: &str) -> bool {
    stems(name).iter().any(|stem| stem == "t")
}

/// Each way to remove up to two prefixes and one suffix from the name. The longest stems come first, so that `mv` is
/// not read as the prefix `m` and the name `v`.
fn stems(name: &str) -> Vec<String> {
    let name = name.to_lowercase().replace('_', "");
    let mut stems = Vec::new();
    for once in PREFIXES.iter().filter_map(|prefix| name.strip_prefix(prefix)) {
        for twice in PREFIXES.iter().filter_map(|prefix| once.strip_prefix(prefix)) {
            stems.extend(SUFFIXES.iter().filter_map(|suffix| twice.strip_suffix(suffix)).map(String::from));
        }
    }
    // The stem "matrix" tells us the least about the role, so it comes last.
    stems.sort_by_key(|stem| (stem == "matrix", std::cmp::Reverse(stem.len())));
    stems
}

use proptest::prelude::*;

use super::declarations::Storage;
use super::*;
use crate::testing::{library_of, released, seeded_cases, shipped};

fn read(text: &str, stage: Stage) -> anyhow::Result<Shader> {
    Shader::read(&library_of(&[("mine.vert", text)]).1, &Location::Library("mine.vert".to_owned()), stage)
}

#[test]
fn declarations_are_read_however_they_are_laid_out() {
    let shader = read(
        "#define N 8\nconst int M = 3; layout (location=1) in vec2 uv;
        uniform float[N] L, S; uniform highp float A[M], height = max(1.0, 2.0); // from -1.5 .. 2e1.
        #if 0\nuniform float dead;\n#else\nuniform bool live;\n#endif
        struct Light { vec3 a; } sun; float f(in float x) { float inner; return x; }
        out Data { flat int id; vec3 Normal; } o;
        void main() { o.Normal = vec3(f(L[0] * A[0])); }",
        Stage::Vertex,
    )
    .unwrap();
    let names = Vec::from_iter(shader.declarations.names()).join(" ");
    assert_eq!(names, "A Data L Light M S f height live o sun uv");
    assert_eq!(shader.declarations.with(Storage::In).next().unwrap().location, Some(1));
    assert_eq!((shader.normal.as_deref(), &shader.position), (Some("o.Normal"), &None));
    let own = Vec::from_iter(shader.own_uniforms.iter().map(|own| (own.name.as_str(), own.has_initialiser, own.range)));
    assert_eq!(own, [("height", true, Some([-1.5, 20.0])), ("live", false, None)]);
    assert!(shader.check_room_for(3).is_ok());
    assert!(
        shader
            .check_room_for(4)
            .unwrap_err()
            .to_string()
            .contains("mine.vert:3: A[3] is too short for this scene's 4 waves")
    );
}

#[test]
fn includes_in_comments_are_ignored_and_dotted_ones_found() {
    let text = released("shaders/flat.vert").replace("\"shared/", "\"./shared/") + "/*\n#include \"nowhere.glsl\"\n*/";
    assert!(read(&text, Stage::Vertex).unwrap().has_constant_wave_count);
    let error = read("void main() {}\n#include \"../secret\"", Stage::Vertex).err().unwrap();
    assert!(format!("{error:#}").contains("mine.vert:2: there is no shader file"));
}

/// The tokens of `code` after preprocessing, with a space between each two.
fn expanded(code: &str) -> anyhow::Result<String> {
    let shader = read(&format!("void main() {{}}\n{code}"), Stage::Vertex)?;
    Ok(Vec::from_iter(shader.code.tokens().iter().skip(6).map(|token| token.text)).join(" "))
}

#[test]
fn macros_expand_as_in_c() {
    let cases = [
        ("#define SQ(x) x*x\nSQ(SQ(a))", "a * a * a * a"),
        ("#define G(x) [x]\n#define F G\nF(2) F", "[ 2 ] G"),
        ("#define CAT2(a, b) a##b\n#define CAT(a, b) CAT2(a, b)\n#define N 2\nCAT(w, N) CAT2(w, N)", "w2 wN"),
        ("#define a b\n#define b a\na b", "a b"),
        ("#define F (x) x\nF", "( x ) x"),
        ("#define F(x, y) y x\nF((1, 2),\n3)", "3 ( 1 , 2 )"),
        ("#if 0 && 1 / 0\nno\n#elif -1 < 0 && 0x10 == 020\nyes\n#endif", "yes"),
        ("#ifdef TILES\nno\n#endif\nWAVE_NUM", "WAVE_NUM"),
    ];
    for (code, expected) in cases {
        assert_eq!(expanded(code).unwrap(), expected, "{code}");
    }
}

#[test]
fn a_wrong_directive_is_refused_with_its_true_line() {
    let doubling = String::from_iter((1..40).map(|level| format!("#define M{level} M{0} M{0}\n", level - 1)));
    let cases = [
        ("#if 1", "mine.vert:2: this #if has no #endif"),
        ("#endif", "mine.vert:2: this #endif has no #if"),
        ("#line 90\n#error stop", "mine.vert:3: #error stop"),
        ("#define F(x) x\nF(1, 2)", "mine.vert:3"),
        ("#define A 1\n#define A 2", "mine.vert:3: the macro `A` is already defined"),
        ("#if 1 / 0\n#endif", "mine.vert:2"),
        (&format!("{doubling}M39"), "mine.vert:41"),
    ];
    for (code, message) in cases {
        let error = format!("{:#}", expanded(code).unwrap_err());
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_line_directive_does_not_move_a_messages_line_and_a_square_is_a_product() {
    let text = read("#line 500\nvoid main() {\nfloat y = x^2;\n}", Stage::Vertex).unwrap().standing_alone(&[]).unwrap();
    let explained = explain(&text, "0:3(9): oops");
    assert!(
        explained.contains("mine.vert:3: oops") && explained.contains("x * x") && !explained.contains("pow("),
        "{explained}"
    );
}

#[test]
fn every_vendors_log_leads_to_the_true_file_and_line() {
    let text =
        read(&released("shaders/gerstner.vert"), Stage::Vertex).unwrap().standing_alone(&[("WAVE_NUM", 4)]).unwrap();
    let line_of = |source: &str| source.lines().position(|line| line.contains("position.y +=")).unwrap() + 1;
    let joined = line_of(&text.source());
    let own = line_of(&released("shaders/gerstner.vert"));
    assert_ne!(joined, own);
    for log in [
        format!("0:{joined}(9): oops"),
        format!("0({joined}) : oops"),
        format!("WARNING: 0:2: hm\nERROR: 0:{joined}: oops"),
    ] {
        let explained = explain(&text, &log);
        assert!(
            explained.ends_with(&format!("mine.vert:{own}: oops")) && explained.lines().count() == 1,
            "{explained}"
        );
    }
}

#[test]
fn a_file_that_was_nearly_named_right_is_named() {
    for name in ["Gerstner.VERT", "gerstner.vert.txt", "work/gerstner.vert", "gerstner (1).vert"] {
        let (folder, library) = library_of(&[(name, ""), ("sine.toml", ""), ("._wavy.vert", "")]);
        // Where the file system ignores case, the first is no miss.
        if !folder.path().join("gerstner.vert").exists() {
            assert!(library.warnings.len() == 1 && library.warnings[0].contains("is not used"), "{name}");
        }
        assert!(library.own_modes().is_empty());
    }
}

proptest! {
    #![proptest_config(seeded_cases(200))]

    #[test]
    fn no_comment_changes_what_the_driver_gets(words in "[^\r\n*]{0,30}", is_block: bool, line in 0..57_usize) {
        let original = shipped("gerstner.vert");
        let mut lines = Vec::from_iter(original.lines().map(String::from));
        lines[line] += &if is_block { format!("/*{words}\\*/") } else { format!("//{words}\\") };
        let [plain, commented] = [original, lines.join("\r\n")].map(|text| read(&text, Stage::Vertex).unwrap());
        prop_assert!(commented.is_shipped() && commented.text.source() == plain.text.source());
    }

    #[test]
    fn a_damaged_shader_is_refused_by_name_or_keeps_its_code(at in 0..2000_usize, cut in 0..60_usize, junk in "[(){}\\[\\];,#*/=é \n]{0,6}") {
        let whole = shipped("gerstner.vert");
        match read(&[&whole[..at], &junk, &whole[at + cut..]].concat(), Stage::Vertex) {
            Err(error) => prop_assert!(format!("{error:#}").contains("mine.vert"), "{error:#}"),
            Ok(shader) => {
                for instrument in [Instrument::CountVertexLoops, Instrument::MarkUnsetVariable] {
                    shader.instrumented(instrument).expanded(&[], None).unwrap();
                }
                explain(&shader.text, "0:30(1): error");
                let joined = join(&Text::default(), &shader, &Text::default(), Fragment::Pass(Text::default()), &[], false).unwrap();
                let names = joined.vertex.names();
                prop_assert!(shader.code.names().iter().all(|name| names.contains(name) || ["layout", "location", "in"].contains(&name.as_str())));
            }
        }
    }
}

#[test]
fn no_unedited_helper_of_a_released_folder_hides_todays() {
    for folder in ["tests/released/shaders", "tests/released/9cd7887/shaders"] {
        let library = Library::read(Some(folder.as_ref())).unwrap();
        for name in built_in_files().into_keys().filter(|name| name.contains('/')) {
            assert!(
                !library.is_users(&name),
                "{name}: {:#018x}",
                fingerprint(&library.open(&Location::Library(name.clone())).unwrap().text)
            );
        }
    }
}

#[test]
fn a_copy_that_carries_its_fingerprint_gives_way_until_it_is_edited() {
    let name = "shared/ink.frag";
    let older = shipped("shared/ink.frag").replace("ink", "paint");
    let is_used = |text: String| {
        let library = library_of(&[(name, &text)]).1;
        (library.is_users(name), library.warnings.len())
    };
    assert_eq!(is_used(stamped(&older)), (false, 0));
    assert_eq!(is_used(stamped(&older) + "float mine;"), (false, 1));
    assert_eq!(is_used(stamped(&shipped(name)).replace("ink", "paint")), (true, 0));
}

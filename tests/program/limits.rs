//! Shaders that would hang a compiler or fill the memory. The caps are on memory and on processor time,
//! so a busy machine does not fail these tests.

use std::process::Command;

use crate::support::{Folder, PROGRAM, Run};

/// Renders a shader with `globals` on line 4, and `code` in `main` on the line after them.
fn render_capped(globals: &str, code: &str, seconds: u32) -> Run {
    let folder = Folder::new();
    folder.write("half.glsl", "/".repeat(600_000));
    folder.write(
        "a.vert",
        format!(
            "#version 330 core\nin vec3 aPos;\nuniform mat4 mvp; uniform float iTime;\n{globals}
            void main() {{ float x = aPos.x + iTime, y = sin(x) * sin(aPos.z); {code}
            gl_Position = mvp * vec4(aPos.x, y, aPos.z, 1.0); }}"
        ),
    );
    // Each of llvmpipe's threads would reserve memory that it never uses.
    let script = format!("ulimit -v 1000000; ulimit -t {seconds}; exec \"$0\" render a.vert --size 64x36 -o a.png");
    let mut command = Command::new("sh");
    command.args(["-c", &script, PROGRAM]).current_dir(folder.path(""));
    Run::of(command.env("LP_NUM_THREADS", "0").env("MALLOC_ARENA_MAX", "1"))
}

/// `pattern` for each number from 1 to `count`, with that number for `@` and the one before it for `$`.
fn numbered(pattern: &str, count: usize) -> String {
    (1..=count)
        .map(|number| pattern.replace('@', &number.to_string()).replace('$', &(number - 1).to_string()))
        .collect()
}

fn nested(open: &str, inside: &str, depth: usize) -> String {
    format!("{}{inside}{}", open.repeat(depth), ")".repeat(depth))
}

#[track_caller]
fn assert_refused(globals: &str, code: &str, cause: &str) {
    let run = render_capped(globals, code, 2);
    run.assert_fails(1, cause);
    assert!(run.messages.contains("a.vert:"), "{}", run.messages);
}

#[test]
fn macros_that_make_too_much_are_refused_within_1_gb_and_2_seconds() {
    assert_refused("#define C(a) a##a\n#define D(a) C(a)", &nested("D(", "q", 34), "more than 1024 characters");
    let many = "a ".repeat(50_000);
    assert_refused(&format!("#define F(a) {many}"), &nested("F(", &many, 1), "makes too much code");
    assert_refused("#define F(a) a", &nested("F(", &many, 90), "makes too much code");
    assert_refused(&numbered("#define M$ M@\n", 5_000), "M0", "makes too much code");
    assert_refused(&format!("#define N {}", "n".repeat(1_000)), &"N;".repeat(3_000), "2 MiB");
}

#[test]
fn calls_that_make_too_much_are_refused_within_1_gb_and_2_seconds() {
    let first = "float f0(float x) { return sin(x); }";
    let doubling = numbered("float f@(float x) { return f$(x) + f$(x * 1.1); }", 30);
    assert_refused(&format!("{first}{doubling}"), "y = f30(x);", "`f13` has more than 200000 tokens");
    let backward = numbered("float f@(float x);", 30) + &numbered("float f$(float x) { return f@(x) * f@(-x); }", 30);
    assert_refused(&(backward + "float f30(float x) { return x; }"), "y = f0(x);", "more than 200000 tokens");
    assert_refused("float f(float x) { return f(x); }", "y = f(x);", "no function may call itself");
}

#[test]
fn large_variables_are_refused_within_1_gb_and_2_seconds() {
    let structs = "struct S0 { mat4 a; };".to_owned() + &numbered("struct S@ { S$ a, b; };", 40);
    let cases = [
        ("", "float a[10000000]; a[int(x)] = x; y = a[3];"),
        ("const int N = 1 << 12;", "const int M = N * N; float b, a[M];"),
        ("float[int(1e7)] a;", ""),
        ("", "float a[int(pow(10., 7.))]; a[int(x)] = x; y = a[3];"),
        ("const float SIDE = exp2(12.0);", "float a[max(int(SIDE * SIDE / 2.0), 1)];"),
        ("const ivec2 N = ivec2(100000, 1); float h[N.x];", "h[int(x)] = x; y = h[3];"),
        ("const ivec2 N = ivec2(1000);", "float h[N.x * N.y];"),
        ("const int SIZES[2] = int[](4, 100000); const int N = SIZES[1];", "float h[N];"),
        ("", "float h[true ? 100000 : 1];"),
        ("", "float a[]; a[10000000] = x;"),
        ("", "mat4 a[3000], b[3000];"),
        ("struct S { vec4 a[1000]; } s[1000];", ""),
        (&structs, ""),
    ];
    for (globals, code) in cases {
        assert_refused(globals, code, "at most 65536 numbers");
    }
}

#[test]
fn long_text_is_refused_within_1_gb_and_2_seconds() {
    assert_refused("", &format!("y = x{};", " + x".repeat(20_000)), "a.vert:5: this expression has more than 4000");
    let in_brackets = "(".repeat(20) + "x" + &(" + x".repeat(1_000) + ")").repeat(20);
    assert_refused("", &format!("y = {in_brackets};"), "more than 4000 operators");
    assert_refused("", &format!("y = {};", nested("sin(", "x", 20_000)), "nested more than 100 deep");
    assert_refused("", &";".repeat(1_000_000), "at most 200000 tokens");
    assert_refused("", &"\n".repeat(1_000_000), "at most 50000 lines");
    assert_refused("", &format!("float {};", "n".repeat(1_025)), "at most 1024 characters");
    assert_refused(&numbered("uniform float u@;", 20_000), "", "at most 4000 global names");
    assert_refused(&format!("#include \"half.glsl\"\n{}", "/".repeat(600_000)), "", "larger than 1 MiB");
}

#[test]
fn what_only_looks_large_opens() {
    // Each overload calls the one for a float, and a count that went by the name alone would multiply them.
    let types = ["vec2", "vec3", "vec4", "ivec2", "ivec3", "ivec4", "uvec2", "uvec3", "uvec4"];
    let overloads = types.map(|name| format!("float f({name} v) {{ return 0.0{}; }}", " + f(float(v.x))".repeat(4)));
    let cases = [
        (String::new(), "/**/".repeat(200_000)),
        (
            "const int N = min(int(pow(10.0, 7.0)), 3 / 2 * 4);".to_owned(),
            "float a[N]; a[1] = y; y += a[1];".to_owned(),
        ),
        (
            "const ivec2 N = ivec2(100000, 2); const int P[] = int[](374761393, 7);".to_owned(),
            "float a[N.y], b[P.length()]; a[1] = y; b[1] = y; y = a[1] + b[1];".to_owned(),
        ),
        (format!("float f(float x) {{ return sin(x); }} {}", overloads.concat()), "y += f(uvec4(1));".to_owned()),
        (
            format!("const float table[1000] = float[](0.0{});", ", -0.5 + 1.0 * -2.0 / 4.0".repeat(999)),
            "y += table[7];".to_owned(),
        ),
    ];
    for (globals, code) in cases {
        let run = render_capped(&globals, &code, 8);
        assert_eq!(run.status, Some(0), "{}", run.messages);
    }
}

#[test]
fn a_missing_semicolon_is_not_taken_for_a_function_that_calls_itself() {
    let run = render_capped("const vec3 UP = vec3(0.0, 1.0, 0.0)", "y *= dot(UP, vec3(x, y, x));", 8);
    run.assert_fails(1, "missing at the end of line 4");
}

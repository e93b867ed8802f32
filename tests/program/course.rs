//! The lessons' notes, and a lecturer's own.

use crate::support::{Folder, project_file};

fn numbers_in(text: &str) -> Vec<f64> {
    text.split([',', '\n']).filter_map(|cell| cell.parse().ok()).collect()
}

/// Each number in bold, `\mathbf`, must be in the output of the command that follows it.
#[test]
fn every_worked_example_is_what_its_command_prints() {
    let (folder, mut bold_count) = (Folder::new(), 0);
    for entry in project_file("src/course/lessons").read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.extension().unwrap() != "toml" {
            continue;
        }
        let path = path.with_extension("md");
        let notes = std::fs::read_to_string(&path).unwrap();
        let parts = Vec::from_iter(notes.split("```console\n$ gems-water "));
        assert!(!parts.last().unwrap().contains("mathbf"), "{path:?}");
        for [before, after] in parts.array_windows() {
            let (command, shown) = after.split_once("```").unwrap().0.split_once('\n').unwrap();
            let printed = folder.succeed(&command.replace('"', "")).out;
            for row in shown.lines().skip(1).filter(|row| *row != "...") {
                let is_same = |line: &str| {
                    numbers_in(line).iter().zip(numbers_in(row)).filter(|(a, b)| (*a - b).abs() < 2e-4).count()
                        == row.split(',').count()
                };
                assert!(printed.lines().any(is_same), "{command}: {row}");
            }
            for bold in before.split("\\mathbf{").skip(1).map(|rest| rest.split_once('}').unwrap().0) {
                let half_digit = 0.51 * 0.1_f64.powi(bold.split_once('.').map_or(3, |(_, digits)| digits.len() as i32));
                let value: f64 = bold.parse().unwrap();
                assert!(
                    numbers_in(shown).iter().any(|number| (number - value).abs() < half_digit),
                    "{command}: {bold}"
                );
                bold_count += 1;
            }
        }
    }
    assert!(bold_count >= 30, "{bold_count}");
}

#[test]
fn a_lecturers_notes_get_maths_and_pictures_and_their_text_stays_text() {
    let folder = Folder::new();
    folder.write(
        "mine/1.toml",
        "[lesson]\ntitle = '<b>*one*'\ntext = 'Set `a<b` <i>'\nlines = ['no such line', 'float q =']",
    );
    let hostile = r"<script>a()</script> and <img src=x onerror=a()> $\text{<script>} \operatorname{<script>} < x$";
    folder.write(
        "mine/1.md",
        format!("{hostile}\n\nAn <em>inline</em> tag, $\\text{{<script>}} < x$, $$\\frac{{1}}{{2}}$$ and ![a](a.png)"),
    );
    folder.succeed("render --size 8x8 -o mine/a.png");
    assert!(
        folder
            .succeed("handout mine -o a.html")
            .messages
            .contains("quotes \"no such line\", but no line of gerstner.vert")
    );
    folder.succeed("handout mine --markdown out");
    let (page, chapter) = (folder.read("a.html"), folder.read("out/1-lessons.md"));
    for tag in ["<script", "<img src=x", "<em>", "<i>", "<b>*"] {
        assert!(!page.contains(tag) && !chapter.contains(tag), "{tag}\n{chapter}");
    }
    assert!(
        page.contains("<mfrac>") && page.contains("<code>a&lt;b</code>") && page.matches("data:image/png").count() == 2
    );
    assert!(chapter.contains("(images/01-1.png)") && folder.path("out/images/01-1.png").exists());
    for (notes, cause) in
        [("$\\nonsense$", "cannot be read"), ("[a](javascript:a())", "must start with"), ("![](b.png)", "b.png")]
    {
        folder.write("mine/1.md", notes);
        folder.run("handout mine -o a.html").assert_fails(1, cause);
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs a Chinese font; tests/run.sh installs one"]
fn chinese_japanese_and_korean_are_drawn_with_a_system_font_or_its_package_is_named() {
    let folder = Folder::new();
    let card = |text: &str| format!("render --size 640x360 --set lesson.title={text} -o a.png");
    // Boxes would all look the same.
    for pair in [["正弦", "模拟"], ["なみ", "うみ"], ["파도", "바다"]] {
        let [first, second] = pair.map(|text| {
            assert_eq!(folder.succeed(&card(text)).messages, "");
            folder.picture("a.png")
        });
        assert!(first != second, "{pair:?}");
    }
    folder.write("fonts.conf", "<fontconfig><dir>/nowhere</dir></fontconfig>");
    let run = crate::support::Run::of(folder.command(&card("正弦")).env("FONTCONFIG_FILE", folder.path("fonts.conf")));
    assert_eq!(run.messages.matches("fonts-noto-cjk").count(), 1, "{}", run.messages);
}

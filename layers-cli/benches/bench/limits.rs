//! `layers check` on very large files and on broken files.

use layers_testkit::random;

use crate::measure;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

fn names(prefix: &str, count: usize) -> String {
    format!("{:?}", (0..count).map(|n| format!("{prefix}{n}")).collect::<Vec<_>>())
}

pub fn run() {
    let head = format!("engine = \"box2d-3\"\npack = true\nlayers = {}\n", names("l", 128));
    let all_paired =
        format!("[pairs.collide]\n{}", lines(128, |n| format!("\"@s{n}\" = {}", names("@s", 128))));
    let nested =
        lines(128, |n| format!("s{n} = {}", if n == 0 { "\"*\"".to_owned() } else { names("@s", n) }));
    let key = vec!["a"; 79].join(".");
    let files = [
        ("13 layers", random::noise(1, "", 13, 0.4).toml),
        (
            "128 layers, every pair listed",
            random::noise(1, "engine = \"box2d-3\"\npack = true", 128, 1.0).toml,
        ),
        (
            "128 sets, all paired",
            format!("{head}[sets]\n{}{all_paired}", lines(128, |n| format!("s{n} = {}", names("l", n + 1)))),
        ),
        (
            "128 sets, each containing all earlier sets",
            format!("{head}[sets]\n{nested}[pairs.collide]\n\"@s127\" = \"*\"\n"),
        ),
        (
            "60,000 unknown names",
            format!("{head}[pairs.collide]\nl0 = [\n{}]\n", lines(60_000, |n| format!("\"typo{n}\","))),
        ),
        ("60,000 unknown keys", format!("{head}{}", lines(60_000, |n| format!("typo{n} = 1")))),
        ("100,000 unknown names on one line", format!("{head}pairs.collide.l0 = {}\n", names("t", 100_000))),
        ("1 MiB of syntax errors", "= ,\n".repeat(1 << 18)),
        ("1 MiB of unquoted names, then a stray comma", format!("layers = [{}]\n,", "a,".repeat(524_000))),
        ("1 MiB of empty tables", format!("layers = [{}]", "{},".repeat(349_000))),
        ("80,000 layers (refused)", format!("layers = {}", names("l", 80_000))),
        ("6,241 levels deep (refused)", format!("{}1{}", format!("{key} = {{").repeat(79), "}".repeat(79))),
    ];
    println!("| File | Size | Time | Memory |\n|---|--:|--:|--:|");
    let row = |label: &str, bytes: u64, run: measure::Run| {
        assert!(run.printed.contains("Checked 1 file"), "{label}: {}", run.printed);
        println!(
            "| {label} | {} KB | {:.0} ms | {:.0} MB |",
            bytes.div_ceil(1000),
            run.millis,
            run.megabytes
        );
    };
    for (label, text) in files {
        row(label, text.len() as u64, measure::check(&text));
    }
    let long_doc = format!("layers.a = {{ collides_with = \"a\", doc = \"{}\" }}", "a\\n\\n".repeat(209_000));
    let (input, output) = (measure::scratch_file(&long_doc), format!("{}/long-doc.rs", measure::SCRATCH));
    let run = measure::succeeding(measure::layers().arg("build").arg(input).args(["-o", &output]));
    println!("| A 1 MB `doc`, built as Rust | 1045 KB | {:.0} ms | {:.0} MB |", run.millis, run.megabytes);
    let path = measure::scratch_file("");
    std::fs::File::create(&path).unwrap().set_len(1 << 30).unwrap();
    row("1 GiB (refused)", 1 << 30, measure::once(measure::layers().arg("check").arg(&path)));
    std::fs::remove_file(path).unwrap();
}

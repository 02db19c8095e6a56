//! Time and memory of a whole process, its children included.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use layers_testkit::Project;
use wait4::Wait4;

pub const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

#[derive(Clone)]
pub struct Run {
    pub success: bool,
    pub millis: f64,
    pub cpu_seconds: f64,
    pub megabytes: f64,
    /// Standard output and standard error together.
    pub printed: String,
}

pub fn once(command: &mut Command) -> Run {
    let log = Path::new(SCRATCH).join("bench.log");
    let file = File::create(&log).unwrap();
    let start = Instant::now();
    #[allow(clippy::zombie_processes, reason = "`wait4` waits")]
    let usage = command.stdout(file.try_clone().unwrap()).stderr(file).spawn().unwrap().wait4().unwrap();
    Run {
        success: usage.status.success(),
        millis: start.elapsed().as_secs_f64() * 1e3,
        cpu_seconds: (usage.rusage.utime + usage.rusage.stime).as_secs_f64(),
        megabytes: usage.rusage.maxrss as f64 / 1e6,
        printed: fs::read_to_string(log).unwrap(),
    }
}

pub fn succeeding(command: &mut Command) -> Run {
    let run = once(command);
    assert!(run.success, "{}", run.printed);
    run
}

pub fn median(mut runs: Vec<Run>, by: fn(&Run) -> f64) -> Run {
    runs.sort_by(|a, b| by(a).total_cmp(&by(b)));
    runs.swap_remove(runs.len() / 2)
}

/// The medians of two jobs. The jobs run alternately, so that other load on the machine affects both.
pub fn compare(rounds: usize, by: fn(&Run) -> f64, jobs: [&dyn Fn() -> Run; 2]) -> [f64; 2] {
    let (first, second) = (0..rounds).map(|_| (jobs[0](), jobs[1]())).unzip();
    [first, second].map(|runs| by(&median(runs, by)))
}

pub fn layers() -> Command {
    Command::new(env!("CARGO_BIN_EXE_layers"))
}

pub fn scratch_file(contents: &str) -> PathBuf {
    let path = Path::new(SCRATCH).join("bench.toml");
    fs::write(&path, contents).unwrap();
    path
}

/// The median of three runs of `layers check`.
pub fn check(contents: &str) -> Run {
    let path = scratch_file(contents);
    median((0..3).map(|_| once(layers().arg("check").arg(&path))).collect(), |run| run.millis)
}

pub const USES_MACRO: &str = "mod collision { layers_macro::layers!(\"layers.toml\"); }\nfn main() { \
                              println!(\"{:?}\", collision::Layer::ALL); }\n";

pub fn macro_project(name: &str, toml: &str) -> Project {
    let dependency = format!(
        "[dependencies]\nlayers-macro = {{ path = {:?} }}\n",
        layers_testkit::repository().join("layers-macro")
    );
    let project = Project::with_dependencies(SCRATCH, name, &dependency);
    project.write("layers.toml", toml).write("src/main.rs", USES_MACRO);
    project
}

pub fn check_after_touch(project: &Project) -> Run {
    project.write("src/main.rs", fs::read(project.folder.join("src/main.rs")).unwrap());
    let run = once(&mut project.command(&["check", "--offline"]));
    assert!(run.success || run.printed.contains("too-many-categories"), "{}", run.printed);
    assert!(run.printed.contains("Checking"), "the touch went unnoticed");
    run
}

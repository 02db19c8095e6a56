//! The figures in docs/performance.md. `cargo bench -- packing` runs one part.

mod build_cost;
mod clicks;
mod edits;
mod godot;
mod growth;
mod limits;
mod lint_speed;
mod logs;
mod measure;
mod packing;
mod typing;

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let parts: [(&str, fn()); 11] = [
        // This part is first, because no memory figure can be lower than the size of this process.
        ("logs", logs::run),
        ("explain", logs::explain),
        ("godot", godot::run),
        ("growth", growth::run),
        ("packing", packing::run),
        ("limits", limits::run),
        ("edits", edits::run),
        ("build", build_cost::run),
        ("lint", lint_speed::run),
        ("typing", typing::run),
        ("clicks", clicks::run),
    ];
    for (name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n## {name}\n");
            run();
        }
    }
}

//! What each probe adds to a step of 1,000 moving bodies. `LAYERS` names the binary, and the arguments name
//! the probes to measure.

use layers_conformance::scenes::Scene;

/// With fewer runs, the noise of a virtual machine is larger than the cost of most probes.
const ROUNDS: usize = 45;

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    println!("| Probe | Without the probe | With the probe | The probe adds |\n|---|--:|--:|--:|");
    for (target, variant) in [
        ("pymunk", "7"),
        ("love", ""),
        ("box2d-2", ""),
        ("box2d-3", ""),
        ("matter", "matter-js"),
        ("planck", "planck"),
        ("rapier-js", "@dimforge/rapier2d-compat"),
        ("rapier", "rapier"),
        ("bevy-rapier", "bevy-rapier"),
        ("avian", "avian"),
        ("bullet", ""),
        ("jolt", "jolt-physics"),
        ("jolt-cpp", ""),
        ("cannon", "cannon-es"),
        ("arcade", "arcade"),
    ] {
        if !wanted.is_empty() && !wanted.iter().any(|name| name == target) {
            continue;
        }
        let scene = Scene::build(target, variant);
        let micros = |mode| scene.play(mode, "crowd")[0].trim().parse::<f64>().unwrap();
        // The two modes run alternately. The best time of each mode is the least disturbed by other load.
        let rounds = (0..ROUNDS).map(|_| ["plain", "probe"].map(micros));
        let [plain, probed] =
            rounds.reduce(|best, next| [best[0].min(next[0]), best[1].min(next[1])]).unwrap();
        println!("| `{target}` | {plain:.0} µs | {probed:.0} µs | {:.0}% |", (probed / plain - 1.0) * 100.0);
    }
}

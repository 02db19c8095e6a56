//! The scenes of `../README.md` in the engines that are written in Rust, named by a third argument.

mod in_bevy;
mod in_rapier;
mod pairs;

include!(concat!(env!("OUT_DIR"), "/probes.rs"));

use std::time::Instant;

struct Ball {
    at: [f32; 2],
    /// A category and a mask.
    bits: [u32; 2],
    label: &'static str,
}

trait World {
    /// The ball called `Wall` is static, and that called `Hero` has feet.
    fn add(&mut self, ball: Ball);
    /// Balls are numbered as they were added.
    fn set_bits(&mut self, ball: usize, bits: [u32; 2]);
    fn set_sensor(&mut self, ball: usize);
    fn cast(&mut self, bits: [u32; 2]);
    fn step(&mut self);
    fn positions(&self) -> Vec<[f32; 2]>;
}

fn scene(world: &mut dyn World) {
    let ball = |x, bits, label| Ball { at: [x, 0.0], bits, label };
    world.add(ball(0.0, [0x2, 0xFFFF], "Wall"));
    world.add(ball(1.0, [0x4, 0xA], "Hero"));
    world.add(ball(-1.0, [0x8, 0x2], "sh\"ot\n\\ 탄"));
    world.add(ball(2.0, [0x10, 0], ""));
    (1..=200)
        .for_each(|limb| world.add(Ball { at: [limb as f32 * 1.5, 1.0], bits: [0x20, 0x22], label: "" }));
    world.cast([0x40, 0x8]);
    for step in 0..10 {
        match step {
            5 => world.set_bits(1, [0x4, 0x2]),
            6 => world.set_sensor(2),
            _ => {}
        }
        world.step();
    }
    println!("{:?}", world.positions());
}

fn many(world: &mut dyn World) {
    for n in 0..200 {
        let letters = [n / 10, n % 10].map(|it| char::from(b'a' + it));
        let label = if n < 100 { format!("Crate {n}") } else { String::from_iter(letters) };
        world.add(Ball { at: [f32::from(n) * 5.0, -5.0], bits: [1, 1], label: label.leak() });
    }
    world.step();
    for n in 0..10_000 {
        world.add(Ball {
            at: [n % 100 * 5, n / 100 * 5].map(|it| it as f32),
            bits: [2 + n / 100, n % 100],
            label: "",
        });
    }
    world.step();
}

fn crowd(world: &mut dyn World) {
    for n in 0..1000 {
        world.add(Ball {
            at: [n % 32 * 5, n / 32 * 5].map(|it| it as f32),
            bits: [2 << (n % 4), 0xFFFF],
            label: "",
        });
    }
    (0..10).for_each(|_| world.step());
    let start = Instant::now();
    (0..500).for_each(|_| world.step());
    println!("{}", start.elapsed().as_secs_f64() * 2000.0);
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if ["pairs", "later"].contains(&arguments[1].as_str()) {
        return pairs::play(&arguments[2], arguments[1] == "later");
    }
    let has_probe = arguments[0] == "probe";
    let mut world: Box<dyn World> = match arguments[2].as_str() {
        "rapier" => Box::new(in_rapier::Rapier::new(has_probe)),
        "avian" => Box::new(in_bevy::Bevy::<in_bevy::Avian>::new(has_probe)),
        _ => Box::new(in_bevy::Bevy::<in_bevy::Rapier>::new(has_probe)),
    };
    match arguments[1].as_str() {
        "scene" => scene(&mut *world),
        "many" => many(&mut *world),
        _ => crowd(&mut *world),
    }
}

//! The line that a user would write first. It must be right in the real engine, or fail loudly.

use std::process::Command;

use crate::tools::{emit, here, run, scratch};

const LAYERS: &str =
    "default_layer = false\n[layers]\nrock.sensor = 'mixed'\nship = {}\n[pairs.collide]\nship = 'rock'";

#[test]
fn in_pymunk() {
    let folder = scratch("first-lines-pymunk");
    emit(&format!("engine = 'chipmunk'\n{LAYERS}"), &folder.join("layers.py"));
    let program = "
import layers, pymunk
shape = pymunk.Circle(pymunk.Body(1, 1), 1)
try:
    shape.filter = layers.SHIP
except (TypeError, AttributeError):
    print('refused')
shape.sensor = True
layers.apply(shape, layers.ROCK)
print(shape.filter.categories, shape.filter.mask, shape.sensor)";
    let printed = run(Command::new(here(".venv/bin/python")).args(["-B", "-c", program]).current_dir(folder));
    assert_eq!(printed, "refused\n1 2 True\n");
}

#[test]
fn in_matter() {
    let folder = scratch("first-lines-matter");
    emit(&format!("engine = 'matter'\n{LAYERS}"), &folder.join("layers.mjs"));
    let program = "
import Matter from 'matter-js';
import * as layers from './layers.mjs';
const meets = (options, fields) => {
  const [ship, rock] = [options, { collisionFilter: layers.ROCK }].map((it) => Matter.Bodies.circle(0, 0, 1, it));
  Object.assign(ship.collisionFilter, fields);
  try { return Matter.Detector.canCollide(ship.collisionFilter, rock.collisionFilter); } catch { return 'refused'; }
};
console.log(meets({ collisionFilter: layers.SHIP }), meets({}, { category: layers.SHIP }), meets({}, { mask: layers.ROCK }));";
    let printed = run(Command::new("node").args(["--input-type=module", "-e", program]).current_dir(folder));
    assert_eq!(printed, "true refused refused\n");
}

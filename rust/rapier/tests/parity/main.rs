//! Holds rapier to the hits in `tests/parity/scenes.json`. `tests/cases/parity` holds Godot's two
//! physics engines to the same file.
//!
//! To make the file again: `MELEE_REWRITE_PARITY=1 cargo test -p melee-rapier --test parity`.

mod generate;
#[path = "../../../core/tests/properties/support/random.rs"]
mod random;
mod replay;
mod scene;

use std::fs;

use scene::Scene;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/parity/scenes.json");

/// Metres, for a point and for how far the blade moves in the error of a time.
const TOLERANCE: f64 = 1e-3;

/// The length of the difference between two normals: about half a degree.
const NORMAL_TOLERANCE: f64 = 0.01;

#[test]
fn rapier_gives_the_parity_hits() {
    if std::env::var_os("MELEE_REWRITE_PARITY").is_some() {
        let line = |scene: Scene| serde_json::to_string(&scene).unwrap();
        let lines: Vec<_> = generate::scenes().map(line).collect();
        fs::write(FILE, format!("[\n{}\n]\n", lines.join(",\n"))).unwrap();
    }
    let scenes: Vec<Scene> = serde_json::from_str(&fs::read_to_string(FILE).unwrap()).unwrap();
    assert!(scenes.iter().map(|scene| scene.hits.len()).sum::<usize>() > 100);
    for scene in &scenes {
        let hits = replay::hits(scene);
        let agree = scene::agree(&hits, &scene.hits, TOLERANCE, NORMAL_TOLERANCE);
        assert!(agree, "scene {}: got {hits:?}, expected {:?}", scene.seed, scene.hits);
    }
}

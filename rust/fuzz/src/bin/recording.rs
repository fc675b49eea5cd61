//! Any file given to the replay is refused or replayed, with no panic and no NaN.
//!
//! Random bytes are seldom JSON, so an input that does not start with `{` is read as edits to the
//! values of a recording from the tests.

#![no_main]

use std::sync::LazyLock;
use std::time::Duration;

use libfuzzer_sys::fuzz_target;
use melee_rapier::replay::Replay;
use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(1);
const MOST_EDITS: usize = 24;

const NUMBERS: [f64; 12] =
    [0.0, 1.0, -1.0, 0.5, 1e-9, 1e-300, 1e-4, 3.141592653, 100.0, 1e6, 1e9, -1e9];

/// Each with the JSON pointers of all its values.
static KEPT: LazyLock<Vec<(Value, Vec<String>)>> = LazyLock::new(|| {
    let parse = |text| {
        let (file, mut pointers) = (serde_json::from_str(text).unwrap(), Vec::new());
        list(&file, String::new(), &mut pointers);
        (file, pointers)
    };
    let texts = [
        include_str!("../../../rapier/tests/recordings/version_1/jolt_meshes.json"),
        include_str!("../../../rapier/tests/recordings/version_1/jolt_moving.json"),
        include_str!("../../../rapier/tests/recordings/version_1/jolt_rules.json"),
        include_str!("../../../rapier/tests/recordings/version_1/jolt_strikes.json"),
    ];
    texts.into_iter().map(parse).collect()
});

fuzz_target!(|bytes: &[u8]| {
    let file = match bytes {
        [] | [b'{', ..] => bytes.to_vec(),
        [choice, edits @ ..] => edited(*choice, edits),
    };
    let Ok(recording) = melee_recording::read(&file) else { return };
    let Ok(replay) = Replay::run(&recording, PATIENCE) else { return };
    let report = replay.to_string();
    for (_, contact) in replay.swings.iter().flat_map(|swing| &swing.contacts) {
        let mut numbers = [contact.point, contact.normal, [contact.at; 3]].into_iter().flatten();
        assert!(numbers.all(f64::is_finite), "{report}\n{}", String::from_utf8_lossy(&file));
    }
});

fn list(value: &Value, pointer: String, pointers: &mut Vec<String>) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        list(inner, format!("{pointer}/{key}"), pointers);
    }
    for (index, inner) in value.as_array().into_iter().flatten().enumerate() {
        list(inner, format!("{pointer}/{index}"), pointers);
    }
    pointers.push(pointer);
}

fn edited(choice: u8, edits: &[u8]) -> Vec<u8> {
    let (file, pointers) = &KEPT[usize::from(choice) % KEPT.len()];
    let mut file = file.clone();
    for &[low, high, how, amount] in edits.as_chunks().0.iter().take(MOST_EDITS) {
        let pointer = &pointers[usize::from(u16::from_le_bytes([low, high])) % pointers.len()];
        file.pointer_mut(pointer).into_iter().for_each(|value| edit(value, how, amount));
    }
    serde_json::to_vec(&file).unwrap()
}

fn edit(value: &mut Value, how: u8, amount: u8) {
    let (index, number) = (usize::from(amount), NUMBERS[usize::from(amount) % NUMBERS.len()]);
    match (value, how % 4) {
        (Value::Bool(switch), _) => *switch ^= true,
        (value @ Value::Null, _) => *value = json!(number),
        (value @ Value::Number(_), _) if value.is_u64() => *value = json!(amount % 8),
        (value @ Value::Number(_), 0) => {
            *value = json!(value.as_f64().unwrap_or(0.0) + f64::from(amount as i8) / 64.0)
        }
        (value @ Value::Number(_), _) => *value = json!(number),
        (Value::Array(items), 0) => items.truncate(index % 4),
        (Value::Array(items), 1) => items.extend(items.get(index % 4).cloned()),
        (Value::Array(items), _) => items.iter_mut().for_each(|item| edit(item, how, amount)),
        (Value::Object(shape), _) if shape.len() == 1 && !shape.contains_key("path") => {
            let point = [number, f64::from(how) / 64.0, 0.0];
            let shapes = [
                ("half_space", json!({"normal": point, "offset": -number})),
                ("hull", json!({"points": [point, [0, 0, 0]]})),
                ("cylinder", json!({"radius": number, "half_height": point[1]})),
                ("mesh", json!({"triangles": [[point, [1, 0, 0], [0, 0, 0]]]})),
            ];
            *shape = [shapes[usize::from(how % 4)].clone()]
                .into_iter()
                .map(|(kind, fields)| (kind.to_owned(), fields))
                .collect();
        }
        (Value::String(word), _) => {
            let words = ["hit", "unspent", "dropped", "sensed", "gone", "blocked", "already_hit"];
            *word = words[index % words.len()].to_owned();
        }
        (value, _) => *value = Value::Null,
    }
}

//! Version 1. Nothing here may be renamed, removed or given another meaning. A field that is added
//! needs a default.

use serde::{Deserialize, Serialize};

pub type Point = [f64; 3];

/// The X, Y and Z axes, then the origin.
pub type Transform = [Point; 4];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    /// The versions of the addon and the engine, and the physics engine. Only shown.
    pub made_by: String,
    pub trace: String,
    /// Oldest first.
    pub swings: Vec<Swing>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Swing {
    pub name: String,
    pub rules: Rules,
    /// It went on for longer than was recorded.
    pub cut_off: bool,
    pub sockets: Vec<String>,
    /// The names of the colliders, which are known by their place here.
    pub colliders: Vec<String>,
    pub shapes: Vec<Shape>,
    pub states: Vec<State>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub hit_interval: f64,
    pub max_targets: u32,
    pub scenery_counts: bool,
    pub team_filter: TeamFilter,
    pub stop_on_scenery: bool,
    pub floor_stops_swing: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TeamFilter {
    #[default]
    None,
    EnemiesOnly,
    FriendliesOnly,
    NeutralOnly,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Capsule {
        radius: f64,
        half_length: f64,
    },
    Box {
        half_extents: Point,
    },
    Cylinder {
        radius: f64,
        half_height: f64,
    },
    Hull {
        points: Vec<Point>,
    },
    /// The part of a mesh or a heightmap that was near.
    Mesh {
        triangles: Vec<[[f32; 3]; 3]>,
    },
    HalfSpace {
        normal: Point,
        offset: f64,
    },
}

/// A collider as it was for one or more steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub collider: usize,
    pub layers: u32,
    /// None if the trace ignored it.
    pub role: Option<Role>,
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Role {
    /// Colliders that are one node have one number. Targets are numbered in the same series.
    pub node: u32,
    pub target: Option<u32>,
    pub attitude: Attitude,
    /// None if a hook decided at each contact.
    pub class: Option<Class>,
    pub wall: bool,
    pub loose: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attitude {
    Friendly,
    Neutral,
    Hostile,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    Body,
    Sensor,
    Drop,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub index: u32,
    pub shape: usize,
    pub transform: Transform,
}

/// One tick or frame of a swing. Each `at` in it is a fraction of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub time: f64,
    pub seconds: f64,
    pub open: [f64; 2],
    pub stopped_at: Option<f64>,
    pub wielder: Wielder,
    pub sweeps: Vec<Sweep>,
    pub near: Vec<Presence>,
    pub contacts: Vec<Contact>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wielder {
    pub from: Transform,
    pub to: Transform,
    /// It swung round the axis of its turn, rather than going straight.
    pub arcs: bool,
    pub center: Option<Point>,
    pub feet: Point,
    pub up: Point,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    /// None for a strike.
    pub socket: Option<usize>,
    pub mask: u32,
    pub scenery_shields: bool,
    pub volume: Volume,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Volume {
    Path { radius: f64, knots: Vec<Knot> },
    Arc { origin: Point, forward: Point, range: f64, half_angle: f64 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Knot {
    pub at: f64,
    pub center: Point,
    /// Half extents: none for a sphere, one for a capsule, three for a box.
    pub axes: Vec<Point>,
    /// It appeared here, and did not move here from the knot before.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub jump: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Presence {
    pub state: usize,
    /// One if it stood still.
    pub poses: Vec<Pose>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub at: f64,
    pub transform: Transform,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    pub at: f64,
    pub collider: usize,
    pub shape_index: u32,
    pub socket: Option<usize>,
    pub point: Point,
    pub normal: Point,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Hit,
    HitInert,
    HitScenery,
    Blocked,
    Unspent,
    Sensed,
    OutsideMask,
    Ignored,
    Team,
    Dropped,
    AlreadyHit,
    TargetLimit,
    Shielded,
    Gone,
    SocketGone,
    SwingEnded,
    ArcScenery,
    Unseen,
}

/// As it is spelled in the file.
impl std::fmt::Display for Verdict {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(out)
    }
}

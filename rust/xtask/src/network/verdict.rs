//! Holds what the machines of a match printed against one another.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;

use crate::Result;

const SERVER: i64 = 1;
const LEAST_SWINGS: usize = 200;
/// Metres between two machines' points of contact. Each follows a curve to within 2 mm.
const SAME_POINT: f64 = 0.004;

/// A line of `tests/network/journal.gd`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Event {
    event: String,
    what: String,
    /// `<player>_<slot>.<swing>.<target>`.
    hit: String,
    peer: i64,
    peers: Vec<i64>,
    due: Vec<String>,
    position: [f64; 3],
    normal: [f64; 3],
    surface: String,
    damage: f64,
    fatal: bool,
    has_attacker: bool,
    held: bool,
    predicted: bool,
    ticks_late: i64,
    dedicated: bool,
}

impl Event {
    fn player(&self) -> i64 {
        self.hit.split('_').next().and_then(|id| id.parse().ok()).unwrap_or_default()
    }

    fn gap_to(&self, other: &Self) -> f64 {
        let squares = self.position.iter().zip(other.position).map(|(a, b)| (a - b).powi(2));
        squares.sum::<f64>().sqrt()
    }
}

macro_rules! require {
    ($holds:expr, $($fault:tt)*) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($fault)*).into());
        }
    };
}

fn named<'a>(events: &'a [Event], name: &'a str) -> impl Iterator<Item = &'a Event> {
    events.iter().filter(move |event| event.event == name)
}

/// The first of `logs` is the server's.
pub fn judge(logs: &[String], engine: &str, exported: bool) -> Result<String> {
    let read = |log: &String| -> serde_json::Result<Vec<Event>> {
        log.lines()
            .filter_map(|line| line.strip_prefix("event: "))
            .map(serde_json::from_str)
            .collect()
    };
    let machines = logs.iter().map(read).collect::<serde_json::Result<Vec<_>>>()?;
    for (index, events) in machines.iter().enumerate() {
        let start = named(events, "start").next().ok_or("a machine printed nothing")?;
        require!(start.what == engine, "a machine ran {}", start.what);
        require!(start.dedicated == (exported && index == 0), "the wrong build was run");
        let detected = named(events, "damage").chain(named(events, "signal")).count();
        require!(index == 0 || detected == 0, "a client dealt damage or signalled a hit");
    }
    let server = &machines[0];
    let left = machines.iter().find_map(|events| named(events, "left").next());
    let leaver = left.ok_or("no client left")?.peer;
    let churn = server.iter().position(|event| event.event == "churn").ok_or("it ended early")?;
    let calm = named(&server[..churn], "swing").filter(|swing| swing.peer != SERVER).count();
    require!(calm >= LEAST_SWINGS, "the clients swung only {calm} times");

    let hits = check_damage(server, churn, leaver)?;
    // What was on its way to or from the leaver as it left may never have arrived.
    let settled: HashSet<_> = named(&server[..churn], "damage").map(|hit| &hit.hit).collect();
    let is_excused = |peer: i64, hit: &String| peer == leaver && !settled.contains(hit);
    let (mut plays, mut ahead, mut gap) = (HashMap::new(), 0, 0.0_f64);
    for play in machines.iter().flat_map(|events| named(events, "effect")) {
        let (name, what, peer) = (&play.hit, play.what.as_str(), play.peer);
        let again = plays.insert((name, peer, what), play).is_some();
        require!(!again, "peer {peer} played {what} twice for {name}");
        match hits.get(name) {
            Some(hit) => check_play(play, hit)?,
            None if is_excused(peer, name) => continue,
            None => {
                return Err(format!("peer {peer} played {what} for {name}, which missed").into());
            }
        }
        if play.predicted && what != "stop" {
            (ahead, gap) = (ahead + 1, gap.max(play.gap_to(hits[name])));
        }
    }
    for (&name, hit) in &hits {
        for &peer in hit.peers.iter().filter(|&&peer| !is_excused(peer, name)) {
            let first = if name.starts_with("1_0.") { "crush.flesh" } else { "impact.flesh" };
            for what in [first, "blood", "stop"] {
                require!(
                    plays.contains_key(&(name, peer, what)),
                    "peer {peer} never played {what} for {name}"
                );
            }
        }
    }
    require!(ahead >= LEAST_SWINGS / 2, "only {ahead} cues played ahead");
    let players: HashSet<_> = hits.values().map(|hit| hit.player()).collect();
    require!(players.len() == 4, "the server, both clients and the newcomer did not all land hits");
    Ok(format!(
        "{} swings, {} hits, {} effects, {ahead} cues ahead and within {:.1} mm of the server's",
        named(server, "swing").count(),
        hits.len(),
        plays.len(),
        gap * 1000.0
    ))
}

/// Each target that geometry puts in reach is damaged once, and no other.
fn check_damage(server: &[Event], churn: usize, leaver: i64) -> Result<HashMap<&String, &Event>> {
    let due: HashSet<_> = named(server, "swing").flat_map(|swing| &swing.due).collect();
    let mut hits = HashMap::new();
    for hit in named(server, "damage") {
        require!(due.contains(&hit.hit), "{} was hit from out of reach", hit.hit);
        require!(hits.insert(&hit.hit, hit).is_none(), "{} was applied twice", hit.hit);
    }
    let cut_short = |index: usize, swing: &Event| index > churn && swing.peer == leaver;
    let finished = server.iter().enumerate().filter(|(index, swing)| !cut_short(*index, swing));
    for name in finished.flat_map(|(_, swing)| &swing.due) {
        require!(hits.contains_key(name), "{name} was missed");
    }
    require!(named(server, "signal").count() == hits.len(), "not every hit was signalled once");
    Ok(hits)
}

fn check_play(play: &Event, hit: &Event) -> Result {
    let title = format!("{} for {} on peer {}", play.what, play.hit, play.peer);
    let own = play.peer == hit.player() && play.peer != SERVER;
    if own && play.what != "blood" {
        // A client that the system held up may have the server's word before its own blade arrives.
        let allowed = if play.predicted { 0..=1 } else { -1..=1 };
        require!(allowed.contains(&play.ticks_late), "{title}: {} ticks late", play.ticks_late);
    } else {
        require!(!play.predicted, "{title}: it should have waited for the server");
    }
    let hidden = play.hit.starts_with("1_0.") && play.peer != SERVER;
    require!(!(hidden && play.has_attacker), "{title}: a client has the brute");
    if play.what == "stop" {
        require!(play.held == play.has_attacker, "{title}: the attacker was not held");
    } else {
        require!(play.surface == "flesh", "{title}: the surface is \"{}\"", play.surface);
    }
    if play.predicted {
        require!(play.gap_to(hit) <= SAME_POINT, "{title}: {} m off", play.gap_to(hit));
    } else {
        let facts = |event: &Event| (event.position, event.normal, event.damage, event.fatal);
        require!(facts(play) == facts(hit), "{title}: {:?}, not {:?}", facts(play), facts(hit));
    }
    Ok(())
}

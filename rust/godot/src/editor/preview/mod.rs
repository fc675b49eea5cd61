//! Shows the selected window's swing in the viewport: all that it sweeps, and what that hits.

mod drawing;
mod performer;
mod players;
mod take;

use std::time::{Duration, Instant};

use godot::classes::EditorInterface;
use godot::prelude::*;
use melee_core::geometry::Blade;

pub use take::{Shown, Take};

use self::players::Players;
use super::paint::Paint;
use crate::classes::{MeleeTagWindow, MeleeTraceWindow};
use crate::ids::{self, Link};
use crate::report;

/// Between two takes. Anything in the scene may change one, and little says that it has.
const REST: Duration = Duration::from_millis(100);

/// A take that is slow to make waits this many times as long, so that the editor stays smooth.
const REST_PER_WORK: u32 = 10;

#[derive(GodotClass)]
#[class(init, tool, internal, base = Node)]
pub struct MeleeSwingPreview {
    window: Link<Node>,
    /// It stays while other nodes are selected.
    pub pinned: bool,
    pub take: Take,
    /// In the clip. It goes where the Animation panel or the window's own timeline last put it.
    pub playhead: f64,
    players: Players,
    /// Changes whenever the take or the playhead does.
    pub revision: u64,
    due: Option<Instant>,
    paint: Paint,
    swing: Option<Gd<Node3D>>,
    blades: Option<Gd<Node3D>>,
    blades_shown: (Vec<(Blade, Color)>, bool),
    base: Base<Node>,
}

pub fn is_window(node: &Gd<Node>) -> bool {
    ids::is::<MeleeTraceWindow>(node) || ids::is::<MeleeTagWindow>(node)
}

#[godot_api]
impl INode for MeleeSwingPreview {
    // A physics server that runs on its own thread answers only here.
    fn physics_process(&mut self, _: f64) {
        self.follow_selection();
        let started = Instant::now();
        if self.due.is_some_and(|due| started < due) {
            return;
        }
        let take = self.window().map(|window| report::quietly(|| Take::of(&window)));
        let old = std::mem::replace(&mut self.take, take.unwrap_or_default());
        match (&self.take.character, &self.take.clip) {
            (Some(character), Some((mixer, clip))) => self.players.follow(character, mixer, clip),
            _ => self.players = Players::default(),
        }
        if old.shown != self.take.shown || old.keyed != self.take.keyed {
            self.revision += 1;
            let (new, old) = (drawing::swing(&self.take.shown, &self.paint), self.swing.take());
            self.swing = Some(self.replace(old, new, "Swing"));
        }
        self.due = Some(Instant::now() + REST.max(started.elapsed() * REST_PER_WORK));
    }

    fn process(&mut self, _: f64) {
        self.players.take_move().into_iter().for_each(|time| self.move_playhead(time));
        let at = self.playhead;
        let blades = self.take.performers.iter().map(|(it, color)| (it.blade_at(at), *color));
        let open = self.take.shown.spans.iter().any(|span| (span.start..=span.end).contains(&at));
        let shown = (blades.collect(), open);
        if shown != self.blades_shown {
            let (new, old) = (drawing::blades(&shown.0, open, &self.paint), self.blades.take());
            self.blades = Some(self.replace(old, new, "Playhead"));
            self.blades_shown = shown;
        }
    }
}

impl MeleeSwingPreview {
    pub fn window(&self) -> Option<Gd<Node>> {
        self.window.get().filter(|window| window.is_inside_tree())
    }

    /// Makes the next take at once.
    pub fn refresh(&mut self) {
        self.due = None;
    }

    pub fn move_playhead(&mut self, time: f64) {
        self.playhead = time.clamp(0.0, self.take.shown.length);
        self.revision += 1;
    }

    fn follow_selection(&mut self) {
        let selection =
            EditorInterface::singleton().get_selection().map(|it| it.get_selected_nodes());
        let selected = selection.and_then(|nodes| nodes.iter_shared().find(is_window));
        let window = Link::to(selected.or_else(|| self.window().filter(|_| self.pinned)).as_ref());
        if std::mem::replace(&mut self.window, window).id() != window.id() {
            self.players = Players::default();
            self.refresh();
        }
    }

    fn replace(&mut self, old: Option<Gd<Node3D>>, mut new: Gd<Node3D>, name: &str) -> Gd<Node3D> {
        old.into_iter().for_each(Gd::free);
        new.set_name(name);
        self.base_mut().add_child(&new);
        new
    }
}

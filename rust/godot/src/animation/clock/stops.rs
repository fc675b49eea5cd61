//! Notices that a mixer has stopped. One that is stopped, switched off or freed says nothing.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use melee_core::timing::{Moment, Phase};

use super::{Clock, Reader};
use crate::{direct, ids};

thread_local! {
    /// The clocks with playheads.
    static WATCHED: RefCell<Vec<Weak<Clock>>> = RefCell::default();
}

pub fn check_all(now: Moment) {
    let mut watched = WATCHED.take();
    watched.retain(|clock| clock.upgrade().is_some_and(|clock| clock.check(now)));
    watched.append(&mut WATCHED.take());
    WATCHED.set(watched);
}

pub fn clear() {
    WATCHED.take();
}

impl Clock {
    pub(super) fn keep_watch(self: &Rc<Self>) {
        if !self.watched.replace(true) {
            WATCHED.with_borrow_mut(|watched| watched.push(Rc::downgrade(self)));
        }
    }

    /// Returns whether it still needs watching.
    fn check(self: &Rc<Self>, now: Moment) -> bool {
        let Some(stepped) = self.stepped.get() else {
            self.watched.set(false);
            return false;
        };
        if stepped == now || (stepped.phase != now.phase && now.phase == Phase::Frame) {
            return true;
        }
        let mixer = &self.mixer;
        let running = ids::exists(self.mixer_id())
            && direct::is_inside_tree(mixer)
            && direct::is_active(mixer);
        let mut all_paused = true;
        if running && !direct::can_process(mixer) {
            self.each_listener(|listener| all_paused &= listener.is_paused());
        }
        let stopped = matches!(&*self.reader.borrow(), Reader::Player(player) if running && player.has_left_its_clip());
        let mut step = self.step.borrow_mut();
        if !running || !all_paused || stopped {
            step.clear();
            self.reader.borrow_mut().forget();
        } else if stepped.phase == now.phase
            && step.playheads.iter().any(|playhead| playhead.restarted)
        {
            // Started and then paused: listeners must stop expecting it to move.
            for playhead in &mut step.playheads {
                (playhead.restarted, playhead.span) =
                    (false, playhead.span.timeline.held_at(playhead.span.time_at(1.0)));
            }
        } else {
            return true;
        }
        drop(step);
        self.tell(now);
        true
    }
}

impl Reader {
    fn forget(&mut self) {
        if let Self::Player(player) = self {
            player.forget();
        }
    }
}

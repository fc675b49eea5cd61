//! Brings a mixer's signals to its clock, on the main thread.

use std::rc::Rc;
use std::sync::Mutex;

use godot::classes::AnimationMixer;
use godot::prelude::*;

use super::Clock;
use crate::names::is_main_thread;
use crate::script::Connection;

type Handler = fn(&Rc<Clock>, &[&Variant]);

/// Signals from mixers in threaded process groups, to be handled when their phase ends.
static OFF_THREAD: Mutex<Vec<(InstanceId, Handler, Option<String>)>> = Mutex::new(Vec::new());

pub fn connect(mixer: &Gd<AnimationMixer>, signal: &'static str, handler: Handler) -> Connection {
    let id = mixer.instance_id();
    Connection::new(mixer, signal, move |args| {
        if let Some(clock) = Clock::existing(id) {
            handler(&clock, args);
        } else if !is_main_thread()
            && let Ok(mut missed) = OFF_THREAD.lock()
        {
            missed.push((id, handler, args.first().map(ToString::to_string)));
        }
    })
}

pub fn handle_missed() {
    let missed =
        OFF_THREAD.lock().map(|mut missed| std::mem::take(&mut *missed)).unwrap_or_default();
    for (index, (mixer, handler, name)) in missed.iter().enumerate() {
        // A player that was stopped afterwards can no longer say where it was.
        let stops = |(other, _, name): &(_, _, Option<String>)| {
            other == mixer && name.as_deref() == Some("")
        };
        if name.is_some() || !missed[index..].iter().any(stops) {
            let name = name.as_ref().map(|name| StringName::from(name).to_variant());
            Clock::existing(*mixer).inspect(|clock| handler(clock, name.as_ref().as_slice()));
        }
    }
}

//! Gives a trace its fighter, and a socket its trace.

use std::rc::Rc;

use godot::prelude::*;

use super::{Member, ROSTER, assign, changed, existing, fighter_above};
use crate::classes::{MeleeSocket, MeleeTrace};
use crate::ids;
use crate::runtime::{Fighter, tag_windows, time, windows};

pub fn place(member: Member, node: Gd<Node>) {
    let id = node.instance_id();
    let placed = match member {
        Member::Trace => place_trace(&node.cast()),
        Member::Socket => return place_socket(&node.cast()),
        Member::Window => windows::place(&node.cast()),
        Member::TagWindow => tag_windows::place(&node.cast()),
    };
    ROSTER.with_borrow_mut(|roster| roster.waiting.extend((!placed).then_some((member, id))));
}

fn place_trace(trace: &Gd<MeleeTrace>) -> bool {
    let (id, wielder) = (trace.instance_id(), MeleeTrace::usable_wielder(trace));
    if existing(id)
        .is_some_and(|known| Some(known.wielder.id()) == wielder.as_ref().map(Gd::instance_id))
    {
        return true;
    }
    remove_fighter(id);
    let Some(wielder) = wielder else { return false };
    let fighter = Fighter::new(trace, wielder.clone());
    ROSTER.with_borrow_mut(|roster| {
        for (_, swing, tick) in roster.cut_short.extract_if(.., |(trace, ..)| *trace == id) {
            fighter.tracer.remember_faded(swing, tick);
        }
        let siblings = roster.by_wielder.entry(wielder.instance_id()).or_default();
        let theirs = siblings.iter().flat_map(|sibling| sibling.socket_nodes());
        roster.unheld.retain(|socket| socket.lookup_validity());
        let claims = |socket: &mut InstanceId| {
            ids::find::<MeleeSocket>(*socket)
                .is_some_and(|socket| MeleeSocket::may_join(&socket, id, &wielder))
        };
        theirs
            .chain(roster.unheld.extract_if(.., claims))
            .for_each(|socket| changed(Member::Socket, socket));
        siblings.push(fighter.clone());
        roster.by_trace.insert(id, fighter);
        roster
            .waiting
            .drain(..)
            .filter(|(member, _)| *member > Member::Socket)
            .for_each(|(member, node)| changed(member, node));
    });
    true
}

pub fn remove_fighter(trace: InstanceId) {
    let Some(fighter) = ROSTER.with_borrow_mut(|roster| roster.by_trace.remove(&trace)) else {
        return;
    };
    let sockets = fighter.socket_nodes().into_iter().map(|node| (Member::Socket, node));
    let members: Vec<_> = sockets
        .chain(fighter.window_nodes().into_iter().map(|node| (Member::Window, node)))
        .collect();
    ROSTER.with_borrow_mut(|roster| {
        if let std::collections::hash_map::Entry::Occupied(mut siblings) =
            roster.by_wielder.entry(fighter.wielder.id())
        {
            siblings.get_mut().retain(|sibling| !Rc::ptr_eq(sibling, &fighter));
            if siblings.get().is_empty() {
                siblings.remove();
            }
        }
        for (member, node) in members {
            roster.traces.remove(&node);
            changed(member, node);
        }
    });
    let swings = fighter.dismiss().into_iter().map(|swing| (trace, swing, time::now().to));
    ROSTER.with_borrow_mut(|roster| roster.cut_short.extend(swings));
}

fn place_socket(socket: &Gd<MeleeSocket>) {
    let (id, chosen) = (socket.instance_id(), socket.bind().trace.id());
    let fighter = chosen.map_or_else(|| fighter_above(&socket.clone().upcast()), existing);
    assign(Member::Socket, id, fighter.as_ref());
    match fighter {
        Some(fighter) => fighter.add_socket(socket),
        None => ROSTER.with_borrow_mut(|roster| {
            roster.unheld.extend((!roster.unheld.contains(&id)).then_some(id))
        }),
    }
}

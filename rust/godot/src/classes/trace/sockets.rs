use godot::classes::node::InternalMode;
use godot::classes::object::ConnectFlags;
use godot::classes::{BoneAttachment3D, Skeleton3D};
use godot::prelude::*;
use melee_core::rules::tags::same_name;

use super::MeleeTrace;
use crate::classes::MeleeSocket;
use crate::convert::to_packed;
use crate::ids::{self, Link};
use crate::runtime::roster::{self, Member};
use crate::{editor, report, scene};

#[godot_api(secondary)]
impl MeleeTrace {
    /// The ids of the sockets that a window can name.
    #[func(gd_self)]
    fn get_registered_socket_ids(this: Gd<Self>) -> PackedStringArray {
        to_packed(
            &Self::fighter(&this, "get_registered_socket_ids")
                .map(|fighter| fighter.socket_ids())
                .unwrap_or_default(),
        )
    }

    /// Puts a sphere on `bone`: a fist, a foot, a horn. `skeleton` defaults to the wielder's that has
    /// that bone. It replaces any socket that was registered with this id.
    #[func(gd_self)]
    fn register_sphere_socket(
        this: Gd<Self>,
        id: StringName,
        bone: GString,
        #[opt(default = 0.15)] radius: f64,
        #[opt(default = Link::default())] skeleton: Link<Skeleton3D>,
    ) -> Option<Gd<MeleeSocket>> {
        Self::register(this, &id, &[bone], skeleton, |socket| {
            (socket.shape, socket.radius) = (MeleeSocket::SHAPE_SPHERE, radius)
        })
    }

    /// As [method register_sphere_socket], with a capsule that lies along the way that the bone moves.
    #[func(gd_self)]
    fn register_capsule_socket(
        this: Gd<Self>,
        id: StringName,
        bone: GString,
        #[opt(default = 0.15)] radius: f64,
        #[opt(default = 0.3)] half_height: f64,
        #[opt(default = Link::default())] skeleton: Link<Skeleton3D>,
    ) -> Option<Gd<MeleeSocket>> {
        Self::register(this, &id, &[bone], skeleton, |socket| {
            (socket.shape, socket.radius, socket.capsule_half_height) =
                (MeleeSocket::SHAPE_CAPSULE, radius, half_height);
        })
    }

    /// As [method register_sphere_socket], with a capsule from `bone` to `end_bone`: a tail, a forearm.
    #[func(gd_self)]
    fn register_two_point_capsule(
        this: Gd<Self>,
        id: StringName,
        bone: GString,
        end_bone: GString,
        #[opt(default = 0.05)] radius: f64,
        #[opt(default = Link::default())] skeleton: Link<Skeleton3D>,
    ) -> Option<Gd<MeleeSocket>> {
        Self::register(this, &id, &[bone, end_bone], skeleton, |socket| socket.radius = radius)
    }

    /// Takes away the sockets with this id. One that this trace made is freed. A [MeleeSocket] of
    /// your own stays where it is, and registers again when it next enters the tree.
    #[func(gd_self)]
    fn unregister_trace_socket(this: Gd<Self>, id: StringName) {
        Self::unregister(this, "unregister_trace_socket", has_id(&id));
    }

    /// As [method unregister_trace_socket], for every socket.
    #[func(gd_self)]
    fn unregister_all_sockets(this: Gd<Self>) {
        Self::unregister(this, "unregister_all_sockets", |_| true);
    }
}

impl MeleeTrace {
    fn register(
        mut this: Gd<Self>,
        id: &StringName,
        bones: &[GString],
        skeleton: Link<Skeleton3D>,
        shape: impl FnOnce(&mut MeleeSocket),
    ) -> Option<Gd<MeleeSocket>> {
        if editor::refuses(&this, "register_*") {
            return None;
        }
        let wielder = this.bind().get_wielder().get().map(Gd::upcast);
        let skeletons = skeleton.get().map_or_else(
            || wielder.iter().flat_map(scene::parts_of).collect(),
            |chosen| vec![chosen],
        );
        let places: Vec<_> =
            bones.iter().map(|bone| find_bone(&this, &skeletons, bone)).collect::<Option<_>>()?;
        Self::free_made(this.clone(), has_id(id));
        let mut attachments: Vec<_> =
            places.iter().map(|(skeleton, bone)| attach(skeleton, *bone)).collect();
        let mut socket = MeleeSocket::new_alloc();
        socket.set_name(&StringName::from(&GString::from(id).validate_node_name()));
        socket.bind_mut().hold(
            id.clone(),
            Link::to(Some(&this)),
            attachments.get(1).map(|end| end.clone().upcast()),
        );
        shape(&mut socket.bind_mut());
        attachments[0].add_child(&socket);
        this.bind_mut().made.push(MadeSocket {
            socket: socket.instance_id(),
            attachments: attachments.iter().map(Gd::instance_id).collect(),
        });
        places
            .into_iter()
            .zip(attachments)
            .for_each(|((skeleton, _), attachment)| adopt(skeleton, attachment));
        socket.is_instance_valid().then_some(socket)
    }

    fn unregister(this: Gd<Self>, method: &str, wanted: impl Fn(&Gd<MeleeSocket>) -> bool) {
        let sockets = Self::fighter(&this, method).map(|fighter| fighter.socket_nodes());
        for socket in
            sockets.into_iter().flatten().filter_map(ids::find::<MeleeSocket>).filter(&wanted)
        {
            roster::left(Member::Socket, socket.instance_id());
        }
        Self::free_made(this, wanted);
    }

    fn free_made(mut this: Gd<Self>, wanted: impl Fn(&Gd<MeleeSocket>) -> bool) {
        let stays = |made: &MadeSocket| ids::find(made.socket).is_some_and(|it| !wanted(&it));
        let made = std::mem::take(&mut this.bind_mut().made);
        let (kept, gone): (Vec<_>, Vec<_>) = made.into_iter().partition(stays);
        this.bind_mut().made = kept;
        gone.iter().for_each(MadeSocket::free);
    }
}

/// A socket that a trace made on bones. The game may since have moved it, or freed it.
pub(super) struct MadeSocket {
    socket: InstanceId,
    attachments: Vec<InstanceId>,
}

impl MadeSocket {
    /// Leaves an attachment that the game has hung something of its own from.
    fn free(&self) {
        if let Some(mut socket) = ids::find::<Node>(self.socket) {
            socket.queue_free();
            // Out of the tree at once, so that it does not register again before it is freed.
            socket.get_parent().into_iter().for_each(|mut parent| parent.remove_child(&socket));
        }
        let attachments = self.attachments.iter().filter_map(|&id| ids::find::<Node>(id));
        attachments.filter(|it| it.get_child_count() == 0).for_each(|mut it| it.queue_free());
    }
}

fn has_id(id: &StringName) -> impl Fn(&Gd<MeleeSocket>) -> bool {
    let id = id.to_string();
    move |socket| same_name(&socket.bind().get_id().to_string(), &id)
}

/// A skeleton takes no child while its own are entering the tree or getting ready.
fn adopt(mut skeleton: Gd<Skeleton3D>, attachment: Gd<BoneAttachment3D>) {
    let mid_entry = |node: &Gd<Node>| node.is_node_ready() || !node.is_inside_tree();
    let busy = skeleton.is_inside_tree()
        && !skeleton.is_node_ready()
        && scene::parts_of(&skeleton.clone().upcast()).iter().any(mid_entry);
    let mut parent = skeleton.clone();
    let mut add = move || parent.add_child_ex(&attachment).internal(InternalMode::BACK).done();
    if busy {
        skeleton.connect_flags(
            "ready",
            &Callable::from_fn("add_socket", move |_| add()),
            ConnectFlags::ONE_SHOT,
        );
    } else {
        add();
    }
}

fn find_bone(
    trace: &Gd<MeleeTrace>,
    skeletons: &[Gd<Skeleton3D>],
    name: &GString,
) -> Option<(Gd<Skeleton3D>, i32)> {
    let bones = || {
        skeletons.iter().flat_map(|skeleton| {
            (0..skeleton.get_bone_count()).map(move |bone| (skeleton.clone(), bone))
        })
    };
    let name_of = |(skeleton, bone): &(Gd<Skeleton3D>, i32)| skeleton.get_bone_name(*bone);
    let loosely = || bones().find(|bone| same_name(&name_of(bone).to_string(), &name.to_string()));
    let found = bones().find(|bone| name_of(bone) == *name).or_else(loosely);
    if found.is_none() {
        report::fault(
            trace,
            format_args!(
                "no Skeleton3D of its wielder has a bone called \"{name}\", so no socket was \
                 registered. Use a bone that there is ({}).",
                report::listed(bones().map(|bone| name_of(&bone)))
            ),
        );
    }
    found
}

fn attach(skeleton: &Gd<Skeleton3D>, bone: i32) -> Gd<BoneAttachment3D> {
    let mut attachment = BoneAttachment3D::new_alloc();
    attachment.set_bone_name(&skeleton.get_bone_name(bone));
    attachment.set_bone_idx(bone);
    attachment
}

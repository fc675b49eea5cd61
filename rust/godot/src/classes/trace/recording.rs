use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::global::Error;
use godot::prelude::*;

use super::MeleeTrace;
use crate::report;
use crate::runtime::on_main_thread;
use crate::runtime::watch::{Wanted, recordings};

const MAX_RECORDED_SWINGS: i32 = 64;

#[godot_api(secondary)]
impl MeleeTrace {
    /// Saves the latest [member recorded_swings] swings and strikes as JSON, for a bug report.
    /// `cargo xtask replay` replays the file with no Godot. A swing that is open is saved as far as
    /// it has got.
    #[func(gd_self)]
    fn save_recording(this: Gd<Self>, path: GString) -> Error {
        if !on_main_thread(&this, "save_recording") {
            return Error::ERR_UNAVAILABLE;
        }
        let Some(text) = recordings::text(&this) else {
            report::fault(
                &this,
                "`save_recording` was called with no swing recorded, so no file was written. Set \
                 `recorded_swings` before the swing.",
            );
            return Error::ERR_DOES_NOT_EXIST;
        };
        let error = FileAccess::open(&path, ModeFlags::WRITE).map_or_else(
            FileAccess::get_open_error,
            |mut file| {
                let stored = file.store_buffer(&PackedByteArray::from(text.as_bytes()));
                file.close();
                if stored { Error::OK } else { Error::ERR_FILE_CANT_WRITE }
            },
        );
        if error != Error::OK {
            report::fault(
                &this,
                format_args!(
                    "`save_recording` could not write \"{path}\" ({error:?}). Pass a path in a \
                     folder that exists, such as \"user://swings.json\"."
                ),
            );
        }
        error
    }

    /// The text that [method save_recording] would save. Empty if no swing has been recorded.
    #[func(gd_self)]
    fn get_recording(this: Gd<Self>) -> GString {
        let text = on_main_thread(&this, "get_recording").then(|| recordings::text(&this));
        GString::from(&text.flatten().unwrap_or_default())
    }

    /// Forgets the swings that have been recorded, with any that is open.
    #[func(gd_self)]
    fn clear_recording(this: Gd<Self>) {
        if on_main_thread(&this, "clear_recording") {
            recordings::forget(this.instance_id());
        }
    }
}

impl MeleeTrace {
    pub(super) fn wanted(&self, this: &Gd<Self>) -> Wanted {
        let (asked, most) = (self.recorded_swings.0, MAX_RECORDED_SWINGS);
        let record = asked.clamp(0, most);
        if record != asked {
            report::fault(
                this,
                format_args!(
                    "`recorded_swings` is {asked}, so {record} is used. Set it from 0 to {most}."
                ),
            );
        }
        Wanted { draw: self.draw_debug.0, explain: self.explain_swings.0, record: record as usize }
    }
}

//! A replay as text.

use std::fmt::{self, Display};

use melee_recording::format::{Contact, Swing};

use super::Replay;

impl Display for Replay<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}, on {}", plain(&self.recording.trace), plain(&self.recording.made_by))?;
        for (index, (swing, replayed)) in self.recording.swings.iter().zip(&self.swings).enumerate()
        {
            let (name, steps) = (plain(&swing.name), counted(swing.steps.len(), "step"));
            let cut_off = if swing.cut_off { ", after which it was not recorded" } else { "" };
            writeln!(out, "Swing {}, {name}: {steps}{cut_off}", index + 1)?;
            for (step, contact) in &replayed.contacts {
                writeln!(out, "  {}", describe(swing, *step, contact))?;
            }
            for difference in &replayed.differences {
                let [recorded, replayed] = [difference.recorded, difference.replayed].map(|it| {
                    it.map_or("no contact".to_owned(), |(step, it)| describe(swing, step, &it))
                });
                writeln!(out, "  DIFFERENT in steps[{}]", difference.step())?;
                writeln!(out, "    recorded: {recorded}\n    replayed: {replayed}")?;
            }
        }
        let contacts = self.swings.iter().map(|swing| swing.contacts.len()).sum();
        write!(
            out,
            "{}, {}, {}",
            counted(self.swings.len(), "swing"),
            counted(contacts, "contact"),
            counted(self.differences(), "difference")
        )
    }
}

fn describe(swing: &Swing, step: usize, contact: &Contact) -> String {
    let (step, verdict) = (&swing.steps[step], contact.verdict.to_string());
    let vector =
        |[x, y, z]: [f64; 3]| format!("({x:.3}, {y:.3}, {z:.3})").replace("-0.000", "0.000");
    let socket = contact.socket.map(|socket| format!(" by {}", plain(&swing.sockets[socket])));
    format!(
        "{:.3} s  {verdict:<12}  {}{} at {}, normal {}",
        (step.time + step.seconds * contact.at).max(0.0),
        plain(&swing.colliders[contact.collider]),
        socket.unwrap_or_default(),
        vector(contact.point),
        vector(contact.normal)
    )
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A name from a stranger's file must not steer the terminal, or fill it.
fn plain(text: &str) -> String {
    const LONGEST: usize = 300;
    let shown = |letter: char| if letter.is_control() { '\u{fffd}' } else { letter };
    text.chars().take(LONGEST).map(shown).collect()
}

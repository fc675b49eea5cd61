//! A recording as text.

use std::fmt;
use std::io::Read;
use std::path::Path;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::check;
use crate::format::Recording;

const FORMAT: &str = "melee_trace_recording";

/// The version that is written. Every version from 1 up to it must be read.
pub const VERSION: u64 = 1;

pub const MAX_BYTES: usize = 64 << 20;

/// What is written stays under this, which leaves an editor room to indent it.
const MAX_WRITTEN_BYTES: usize = MAX_BYTES / 4;

#[derive(Debug)]
pub enum Error {
    Unreadable(std::io::Error),
    TooLarge,
    Truncated,
    NotJson(serde_json::Error),
    NotARecording,
    Version(u64),
    Damaged(String),
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize)]
struct File<'a> {
    format: &'a str,
    version: u64,
    #[serde(flatten)]
    recording: &'a Recording,
}

/// Leaves out any swing that [`read`] would refuse, and the oldest swings of a recording that is
/// too large. Returns the text, and how many swings it holds.
pub fn write(mut recording: Recording) -> (String, usize) {
    recording.swings.retain(|swing| check::swing(swing).is_ok());
    let mut bytes = 0;
    let first_left_out = recording.swings.iter().rposition(|swing| {
        bytes += to_json(swing).len();
        bytes > MAX_WRITTEN_BYTES
    });
    recording.swings.drain(..first_left_out.map_or(0, |index| index + 1));
    let text = to_json(&File { format: FORMAT, version: VERSION, recording: &recording });
    (text + "\n", recording.swings.len())
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the format has no maps, whose keys could fail")
}

pub fn read_file(path: &Path) -> Result<Recording, Error> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(Error::Unreadable)?;
    read(&bytes)
}

pub fn read(bytes: &[u8]) -> Result<Recording, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::TooLarge);
    }
    // Some Windows editors begin a file with a byte order mark.
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let header: Header = serde_json::from_slice(bytes).map_err(|error| match error {
        _ if error.is_eof() || ends_within_a_number(bytes) => Error::Truncated,
        _ if error.is_data() => Error::NotARecording,
        _ => Error::NotJson(error),
    })?;
    let recording: Recording = match header.version {
        _ if header.format != FORMAT => return Err(Error::NotARecording),
        1 => serde_json::from_slice(bytes).map_err(|error| Error::Damaged(error.to_string()))?,
        other => return Err(Error::Version(other)),
    };
    check::each("swings", &recording.swings, check::swing).map_err(Error::Damaged)?;
    Ok(recording)
}

/// The parser takes a file that is cut after a sign, a point or an exponent for one with a bad number.
fn ends_within_a_number(bytes: &[u8]) -> bool {
    let before = bytes.iter().rposition(|byte| !b"0123456789.+-eE".contains(byte));
    before.is_some_and(|last| {
        serde_json::from_slice::<IgnoredAny>(&bytes[..=last]).is_err_and(|error| error.is_eof())
    })
}

/// Reads on from the file's name.
impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unreadable(error) => write!(out, "cannot be read: {error}."),
            Self::TooLarge => write!(
                out,
                "is over {} MiB, the most that a recording may be. Save fewer swings.",
                MAX_BYTES >> 20
            ),
            Self::Truncated => write!(out, "is truncated. Save or copy it again."),
            Self::NotJson(error) => write!(out, "is not JSON in UTF-8: {error}."),
            Self::NotARecording => write!(
                out,
                "is not a MeleeTrace recording, which has \"format\": \"{FORMAT}\" and a whole \
                 number as its \"version\"."
            ),
            Self::Version(version) => write!(
                out,
                "is in version {version} of the format, and the newest that this MeleeTrace reads \
                 is {VERSION}. Replay it with the MeleeTrace that saved it, or a later one."
            ),
            Self::Damaged(fault) => write!(out, "is damaged: {fault}."),
        }
    }
}

impl std::error::Error for Error {}

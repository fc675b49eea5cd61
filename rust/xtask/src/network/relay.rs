//! Carries UDP between clients and a server on loopback, late and with losses.

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::Result;

/// Both are in each direction.
const DELAY: Duration = Duration::from_millis(100);
const PERCENT_LOST: u64 = 5;

#[derive(Default)]
struct Counts {
    seen: AtomicU64,
    lost: AtomicU64,
}

/// It runs until it is dropped.
pub struct Relay {
    pub port: u16,
    counts: Arc<Counts>,
}

fn open_socket() -> std::io::Result<UdpSocket> {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
    socket.set_nonblocking(true)?;
    Ok(socket)
}

impl Relay {
    pub fn start(server_port: u16) -> Result<Self> {
        let (front, counts) = (open_socket()?, Arc::<Counts>::default());
        let relay = Self { port: front.local_addr()?.port(), counts: counts.clone() };
        let server = SocketAddr::from((Ipv4Addr::LOCALHOST, server_port));
        std::thread::spawn(move || carry(front, server, &counts));
        Ok(relay)
    }

    pub fn summary(&self) -> Result<String> {
        match (self.counts.lost.load(Relaxed), self.counts.seen.load(Relaxed)) {
            (0, _) => Err("the relay lost nothing".into()),
            (lost, seen) => Ok(format!("{lost} of {seen} packets lost")),
        }
    }
}

fn carry(front: UdpSocket, server: SocketAddr, counts: &Arc<Counts>) -> std::io::Result<()> {
    // The first faces the clients. Each client has one more, so that the server can tell them apart.
    let (mut sockets, mut clients) = (vec![front], Vec::new());
    let (mut in_flight, mut buffer, mut random) = (VecDeque::new(), [0; 4096], 1_u64);
    while Arc::strong_count(counts) > 1 {
        for index in 0..sockets.len() {
            while let Ok((length, from)) = sockets[index].recv_from(&mut buffer) {
                if index == 0 && !clients.contains(&from) {
                    clients.push(from);
                    sockets.push(open_socket()?);
                }
                let way = match clients.iter().position(|client| *client == from) {
                    Some(client) if index == 0 => (client + 1, server),
                    _ => (0, clients[index - 1]),
                };
                random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                counts.seen.fetch_add(1, Relaxed);
                if (random >> 33) % 100 < PERCENT_LOST {
                    counts.lost.fetch_add(1, Relaxed);
                } else {
                    in_flight.push_back((Instant::now() + DELAY, way, buffer[..length].to_vec()));
                }
            }
        }
        while let Some((_, (socket, to), bytes)) =
            in_flight.pop_front_if(|(due, ..)| *due <= Instant::now())
        {
            // A client that has gone is one more loss.
            let _ = sockets[socket].send_to(&bytes, to);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok(())
}

//! Carries messages between one browser and its table.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use serde_json::Value;
use tokio::sync::{Semaphore, mpsc};
use tokio::time::{self, Instant};

use super::Shared;
use crate::app::App;
use crate::failure::{Code, Failure, Result};
use crate::limits::{HEARTBEAT, MAX_FRAME_BYTES, MAX_MESSAGE_BYTES, MAX_UNANSWERED, MAX_UNSENT, SILENCE};
use crate::protocol::{ClientMessage, ServerMessage};
use crate::table::{GuestId, Inbox, Request};

static NEXT_GUEST: AtomicU64 = AtomicU64::new(0);

pub(super) async fn upgrade(
    State(app): Shared,
    Path(table): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Result<Response> {
    let permit = Arc::clone(&app.connections).try_acquire_owned();
    let permit = permit.map_err(|_| Code::Busy.because("The server has too many connections."))?;
    let upgrade = upgrade.read_buffer_size(MAX_MESSAGE_BYTES).write_buffer_size(0);
    let upgrade = upgrade.max_frame_size(MAX_FRAME_BYTES).max_message_size(MAX_FRAME_BYTES);
    Ok(upgrade.on_upgrade(async move |mut socket| {
        if let Err((id, failure)) = attend(&app, &table, &mut socket).await {
            refuse(&mut socket, id, &failure).await;
        }
        send(&mut socket, Message::Close(None)).await;
        drop(permit);
    }))
}

/// A failure, with the `id` of the message that it answers.
type Refusal = (Option<u64>, Failure);

/// A connection's place at a table, which it leaves when this is dropped.
struct Visit {
    guest: GuestId,
    inbox: Inbox,
    unanswered: Arc<Semaphore>,
}

impl Drop for Visit {
    fn drop(&mut self) {
        drop(self.inbox.send(Request::Leave(self.guest)));
    }
}

impl Visit {
    fn pass_on(&self, (id, message): (Option<u64>, ClientMessage)) -> Result<(), Refusal> {
        let busy = || (id, Code::Busy.because("The table cannot take more messages just now."));
        let permit = Arc::clone(&self.unanswered).try_acquire_owned().map_err(|_| busy())?;
        self.inbox.send(Request::Message { guest: self.guest, id, message, permit }).map_err(|_| busy())
    }
}

/// Runs until either side is done. An error is one that ends the connection.
async fn attend(app: &Arc<App>, table: &str, socket: &mut WebSocket) -> Result<(), Refusal> {
    let Ok(Some(Ok(first))) = time::timeout(SILENCE, socket.recv()).await else { return Ok(()) };
    let (id, message) = read(&first)?;
    let ClientMessage::Hello { token, upright } = message else {
        return Err((id, Code::Malformed.because("The first message must be a hello.")));
    };
    let (guest, (outbox, mut unsent)) = (NEXT_GUEST.fetch_add(1, Ordering::Relaxed), mpsc::channel(MAX_UNSENT));
    let inbox = app.tables.send(app, table, Request::Join { guest, id, token, upright, outbox });
    let inbox = inbox.map_err(|failure| (id, failure))?;
    let visit = Visit { guest, inbox, unanswered: Arc::new(Semaphore::new(MAX_UNANSWERED)) };
    let (mut heartbeat, mut last_heard) = (time::interval_at(Instant::now() + HEARTBEAT, HEARTBEAT), Instant::now());
    loop {
        let is_alive = tokio::select! {
            biased;
            text = unsent.recv() => match text {
                Some(text) => send(socket, text.into()).await,
                None => false,
            },
            _ = heartbeat.tick() => last_heard.elapsed() < SILENCE && send(socket, Message::Ping(Vec::new().into())).await,
            received = socket.recv() => {
                last_heard = Instant::now();
                match received {
                    None | Some(Ok(Message::Close(_))) => false,
                    Some(Ok(Message::Ping(_) | Message::Pong(_))) => true,
                    Some(Ok(message)) => match read(&message).and_then(|message| visit.pass_on(message)) {
                        Ok(()) => true,
                        Err((id, failure)) => refuse(socket, id, &failure).await,
                    },
                    Some(Err(error)) => return Err((None, Code::Malformed.because(format!("{error}.")))),
                }
            }
        };
        if !is_alive {
            return Ok(());
        }
    }
}

fn read(message: &Message) -> Result<(Option<u64>, ClientMessage), Refusal> {
    let Message::Text(text) = message else { return Err((None, Code::Malformed.because("A message must be text."))) };
    if text.len() > MAX_MESSAGE_BYTES {
        return Err((None, Code::TooLarge.because(format!("A message may have {MAX_MESSAGE_BYTES} bytes."))));
    }
    let malformed = |id, error| (id, Code::Malformed.because(format!("The message cannot be read: {error}.")));
    let json: Value = serde_json::from_str(text).map_err(|error| malformed(None, error))?;
    let id = json["id"].as_u64();
    Ok((id, serde_json::from_value(json).map_err(|error| malformed(id, error))?))
}

async fn refuse(socket: &mut WebSocket, id: Option<u64>, failure: &Failure) -> bool {
    send(socket, ServerMessage::Error { id, failure }.to_json().into()).await
}

/// Tells whether the browser took the message.
async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(time::timeout(SILENCE, socket.send(message)).await, Ok(Ok(())))
}

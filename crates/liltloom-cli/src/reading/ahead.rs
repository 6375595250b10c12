//! Reading a file on a thread of its own, so that parsing and learning overlap.

use std::ops::ControlFlow;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use liltloom::Result;
use liltloom_hosts::read::{Sink, Typed};

const PARCEL_BYTES: usize = 256 << 10;
/// Together, about what the learner takes in at once.
const PARCELS_AHEAD: usize = 8;
/// Short work shows no bar.
const QUIET_TIME: Duration = Duration::from_millis(300);

/// Gives what `read` does, once `take` has had every message. Its first refusal ends the reading.
pub(super) fn ahead<T: Send>(
    read: impl FnOnce(&mut dyn Sink) -> T + Send,
    progress: &mut Progress,
    take: impl FnMut(Typed) -> Result<()>,
) -> Result<T> {
    let (sender, parcels) = sync_channel(PARCELS_AHEAD);
    std::thread::scope(|scope| {
        let reader = scope.spawn(move || {
            let mut feed = Feed { sender, parcel: Vec::new(), bytes: 0, progress };
            let report = read(&mut feed);
            let _ = feed.send();
            report
        });
        parcels.into_iter().flatten().try_for_each(take)?;
        Ok(reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

struct Feed<'a> {
    sender: SyncSender<Vec<Typed>>,
    parcel: Vec<Typed>,
    bytes: usize,
    progress: &'a mut Progress,
}

impl Feed<'_> {
    fn send(&mut self) -> ControlFlow<()> {
        self.bytes = 0;
        match self.sender.send(std::mem::take(&mut self.parcel)) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }
}

impl Sink for Feed<'_> {
    fn message(&mut self, typed: Typed) -> ControlFlow<()> {
        self.bytes += typed.text.len() + size_of::<Typed>();
        self.parcel.push(typed);
        if self.bytes >= PARCEL_BYTES { self.send() } else { ControlFlow::Continue(()) }
    }

    fn advance(&mut self, bytes: u64) {
        self.progress.advance(bytes);
    }
}

pub(super) struct Progress {
    bar: ProgressBar,
    /// When to start drawing, until then.
    shows_at: Option<Instant>,
}

impl Progress {
    pub(super) fn new(bytes: u64) -> Self {
        let template =
            if bytes > 0 { "{wide_bar} {bytes}/{total_bytes} {eta}" } else { "{spinner} {bytes}" };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(bytes), ProgressDrawTarget::hidden())
            .with_style(style);
        Self { bar, shows_at: Some(Instant::now() + QUIET_TIME) }
    }

    fn advance(&mut self, bytes: u64) {
        if self.shows_at.take_if(|at| Instant::now() >= *at).is_some() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(bytes);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

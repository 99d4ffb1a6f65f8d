//! Progress bars for long work.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use saltus::runtime::Control;

pub use super::signals::interruptible;

/// Runs `work`, which a signal stops, and shows its progress if it is slow and there is a terminal.
pub fn watch<T>(label: &str, work: impl FnOnce(&Control) -> T) -> T {
    let control = &interruptible();
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let bar = ProgressBar::no_length().with_message(label.to_owned());
            while finished.recv_timeout(Duration::from_millis(250))
                == Err(RecvTimeoutError::Timeout)
            {
                draw(&bar, control);
            }
            bar.finish_and_clear();
        });
        let result = work(control);
        drop(running);
        result
    })
}

fn draw(bar: &ProgressBar, control: &Control) {
    let (done, total) = control.progress();
    let template = match total {
        Some(_) => "{msg} {wide_bar} {percent}% after {elapsed}",
        None => "{spinner} {msg}: {human_pos} after {elapsed}",
    };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style);
    }
    bar.update(|state| {
        state.set_len(total.unwrap_or(u64::MAX));
        state.set_pos(done);
    });
}

//! Progress bars for long work.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use saltus::runtime::Control;

use super::output::note;
pub use super::signals::interruptible;

/// Runs `work`, which a signal stops, and shows its progress if it is slow and there is a terminal.
pub fn watch<T>(label: &str, work: impl FnOnce(&Control) -> T) -> T {
    watch_by(label, draw, work)
}

/// As [`watch`], for work whose steps take about equally long. Where there is no terminal, as in a
/// cluster's log, it prints a line now and then.
pub fn watch_with_time_left<T>(label: &str, work: impl FnOnce(&Control) -> T) -> T {
    let mut next_line = Duration::from_secs(2);
    let show = move |bar: &ProgressBar, control: &Control| {
        let (done @ 1.., Some(total)) = control.progress() else { return draw(bar, control) };
        let (share, elapsed) = (done as f64 / total as f64, bar.elapsed());
        let left = HumanDuration(Duration::from_secs_f64(
            elapsed.as_secs_f64() * (1.0 / share - 1.0).clamp(0.0, 1e6),
        ));
        bar.set_prefix(format!(", about {left} left"));
        draw(bar, control);
        if bar.is_hidden() && elapsed >= next_line {
            next_line = elapsed + elapsed.min(Duration::from_secs(60));
            note(format!(
                "{}: {:.0}% after {}{}",
                bar.message(),
                100.0 * share,
                HumanDuration(elapsed),
                bar.prefix()
            ));
        }
    };
    watch_by(label, show, work)
}

fn watch_by<T>(
    label: &str,
    mut draw: impl FnMut(&ProgressBar, &Control) + Send,
    work: impl FnOnce(&Control) -> T,
) -> T {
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
        Some(_) => "{msg} {wide_bar} {percent}% after {elapsed}{prefix}",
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

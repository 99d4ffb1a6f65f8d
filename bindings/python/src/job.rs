//! Long work runs on a thread of its own. The caller's thread waits without the GIL, and wakes to
//! hear Ctrl-C and to call Python. So callbacks run where the caller expects, and the work does
//! not depend on the size of a Python thread's stack.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::Builder;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use saltus::runtime::Control;

use crate::convert::{Object, object};
use crate::failure::{Result, wrong_type};

const STACK_BYTES: usize = 16 << 20;
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// How far the work of a [`Stream`] may run ahead of its reader.
const BACKLOG: usize = 256;

type Errand = Box<dyn FnOnce(Python) -> Result<()> + Send>;

/// The thread that is waiting for the work.
#[derive(Clone)]
pub struct Caller(Sender<Errand>);

impl Caller {
    /// Has it run `errand` soon. An exception stops the work, and is raised in place of its result.
    pub fn post(&self, errand: impl FnOnce(Python) -> Result<()> + Send + 'static) {
        let _ = self.0.send(Box::new(errand));
    }

    /// The same, but waits for the answer. There is none if the work is being stopped.
    pub fn ask<T: Send + 'static>(
        &self,
        errand: impl FnOnce(Python) -> Result<T> + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = mpsc::channel();
        self.post(move |py| errand(py).map(|it| drop(reply.send(it))));
        answer.recv().ok()
    }
}

/// Does `work`. Ten times a second and at the end, `on_progress` is told how far it has got.
pub fn run<T: Send>(
    py: Python,
    on_progress: Option<&Object>,
    work: impl FnOnce(&Control, Caller) -> Result<T> + Send,
) -> Result<T> {
    let callback = Callback::of(on_progress)?;
    let (control, (sender, mut errands)) = (&Control::default(), mpsc::channel::<Errand>());
    let tell = || {
        let (done, total) = control.progress();
        callback.call(py, |py| progress(py, done, total))
    };
    let mut told = Instant::now();
    let mut tell_if_due = || {
        if told.elapsed() >= PROGRESS_INTERVAL {
            tell()?;
            told = Instant::now();
        }
        Ok(())
    };
    let mut serve = move || -> Result<()> {
        while let Some(errand) = receive(py, &mut errands, &mut tell_if_due)? {
            errand(py)?;
        }
        Ok(())
    };
    let done = std::thread::scope(|scope| {
        let thread = Builder::new().stack_size(STACK_BYTES);
        let worker = thread.spawn_scoped(scope, || work(control, Caller(sender)))?;
        let served = serve();
        control.stop();
        // This refuses the errands that are left, for whose answers the work may be waiting.
        drop(serve);
        let joined = py.detach(|| worker.join());
        served.and(joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    tell().map(|()| done)
}

pub fn progress(py: Python, done: u64, total: Option<u64>) -> Result<Object> {
    Ok(object!(py, results.Progress { done: done, total: total }))
}

/// The `progress` function of a call, if it has one.
pub struct Callback(Option<Arc<Py<PyAny>>>);

impl Callback {
    pub fn of(function: Option<&Object>) -> Result<Self> {
        match function {
            Some(other) if !other.is_callable() => Err(wrong_type("progress is a function", other)),
            _ => Ok(Self(function.map(|function| function.clone().unbind().into()))),
        }
    }

    fn call(&self, py: Python, argument: impl FnOnce(Python) -> Result<Object>) -> Result<()> {
        let Some(function) = &self.0 else { return Ok(()) };
        Ok(function.call1(py, (argument(py)?,)).map(drop)?)
    }

    /// Has the caller's thread make the argument and call the function.
    pub fn post(
        &self,
        caller: &Caller,
        argument: impl FnOnce(Python) -> Result<Object> + Send + 'static,
    ) {
        let callback = Self(self.0.clone());
        if callback.0.is_some() {
            caller.post(move |py| callback.call(py, argument));
        }
    }
}

/// The next message, or none once the work has ended.
fn receive<T: Send>(
    py: Python,
    messages: &mut Receiver<T>,
    mut meanwhile: impl FnMut() -> Result<()>,
) -> Result<Option<T>> {
    loop {
        py.check_signals()?;
        meanwhile()?;
        let messages = &mut *messages;
        match py.detach(move || messages.recv_timeout(SIGNAL_INTERVAL)) {
            Err(RecvTimeoutError::Timeout) => {}
            received => return Ok(received.ok()),
        }
    }
}

/// Work that goes on between calls, and gives one item at a time. Dropping it stops the work.
pub struct Stream<T> {
    pub control: Control,
    /// Only so that Python may keep it, which needs `Sync`.
    items: Mutex<Receiver<Result<T>>>,
}

impl<T: Send + 'static> Stream<T> {
    pub fn start(
        work: impl FnOnce(&Control, &SyncSender<Result<T>>) -> Result<()> + Send + 'static,
    ) -> Result<Self> {
        let (control, (sender, items)) = (Control::default(), mpsc::sync_channel(BACKLOG));
        let stream = Self { control: control.clone(), items: items.into() };
        Builder::new().stack_size(STACK_BYTES).spawn(move || {
            if let Err(failure) = work(&control, &sender) {
                let _ = sender.send(Err(failure));
            }
        })?;
        Ok(stream)
    }

    pub fn next(&mut self, py: Python) -> Result<Option<T>> {
        let items = self.items.get_mut().unwrap_or_else(PoisonError::into_inner);
        receive(py, items, || Ok(())).inspect_err(|_| self.control.stop())?.transpose()
    }
}

impl<T> Drop for Stream<T> {
    fn drop(&mut self) {
        self.control.stop();
    }
}

//! Lets as many runs be busy as there are cores. The others wait in the order that they came.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};
use std::thread::available_parallelism;

use crate::lock;

#[derive(Debug)]
pub(crate) struct Cores {
    count: usize,
    queue: Mutex<Queue>,
}

#[derive(Debug, Default)]
struct Queue {
    busy: usize,
    /// Each wakes one run that waits.
    waiting: VecDeque<Sender<()>>,
}

impl Cores {
    pub(crate) fn new() -> Self {
        Self {
            count: available_parallelism().map_or(1, usize::from),
            queue: Mutex::default(),
        }
    }

    /// Waits until a core is free.
    pub(crate) fn take(&self) -> Core<'_> {
        let (wake, woken) = mpsc::channel();
        let mut queue = lock(&self.queue);
        queue.waiting.push_back(wake);
        self.hand_out(&mut queue);
        drop(queue);
        let _ = woken.recv();
        Core {
            cores: self,
            is_held: true,
        }
    }

    fn hand_out(&self, queue: &mut Queue) {
        while queue.busy < self.count
            && let Some(next) = queue.waiting.pop_front()
        {
            queue.busy += 1;
            let _ = next.send(());
        }
    }
}

/// One run's hold on a core, until this is dropped.
pub(crate) struct Core<'a> {
    cores: &'a Cores,
    is_held: bool,
}

impl Core<'_> {
    /// For a run that only waits, so that another can start.
    pub(crate) fn lend(&mut self) {
        if self.is_held {
            self.is_held = false;
            let mut queue = lock(&self.cores.queue);
            queue.busy -= 1;
            self.cores.hand_out(&mut queue);
        }
    }

    /// For a run that is busy again. It cannot be made to wait, so the next one to start does.
    pub(crate) fn take_back(&mut self) {
        if !self.is_held {
            self.is_held = true;
            lock(&self.cores.queue).busy += 1;
        }
    }
}

impl Drop for Core<'_> {
    fn drop(&mut self) {
        self.lend();
    }
}

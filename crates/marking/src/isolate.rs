//! Keeping a fault of ours in one row from costing a class its other rows.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use anyhow::{Result, anyhow};

thread_local! {
    static IS_ISOLATED: Cell<bool> = const { Cell::new(false) };
}

/// Does `work`, and gives a panic in it as an error. Nothing that it has half done is used again.
pub(crate) fn isolated<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(quieten_isolated_panics);
    IS_ISOLATED.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_ISOLATED.set(false);
    outcome.unwrap_or_else(|panic| {
        Err(anyhow!(
            "our own program failed on this one ({}); please report that",
            message_of(&*panic)
        ))
    })
}

fn quieten_isolated_panics() {
    let show = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !IS_ISOLATED.get() {
            show(panic);
        }
    }));
}

fn message_of(panic: &dyn Any) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted
        .or(panic.downcast_ref::<&str>().copied())
        .unwrap_or("no reason given")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_an_error_for_its_own_work_alone() {
        let rows = [vec![], vec![7]].map(|row: Vec<u8>| isolated(|| Ok(row[0])));
        assert!(
            rows[0]
                .as_ref()
                .unwrap_err()
                .to_string()
                .contains("index out of bounds")
        );
        assert_eq!(*rows[1].as_ref().unwrap(), 7);
    }
}

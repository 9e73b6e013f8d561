//! Progress on standard error, if that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A line that shows `message`, the time, and how many of the `steps` are done. It vanishes on drop.
pub fn progress(message: &'static str, steps: Option<usize>) -> ProgressBar {
    let count = if steps.is_some() { " {pos}/{len}" } else { "" };
    let template = ["{spinner} {msg}", count, " ({elapsed})"].concat();
    let bar = ProgressBar::new(steps.unwrap_or(0) as u64)
        .with_style(ProgressStyle::with_template(&template).expect("the template is valid"))
        .with_message(message)
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

/// Shows `message` and the time while `work` runs.
pub fn during<T>(message: &'static str, work: impl FnOnce() -> T) -> T {
    let _bar = progress(message, None);
    work()
}

//! Going through archives on every core, with a progress bar.

//! Many games at once: choosing among them, and counting them.

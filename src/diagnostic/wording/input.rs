//! Input that cannot be read as text or as mail.

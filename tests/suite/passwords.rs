//! Commands for the play-by-e-mail server, and their passwords.

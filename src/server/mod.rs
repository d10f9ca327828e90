//! Commands for Richard's play-by-e-mail server.

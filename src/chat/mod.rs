//! Chat logs and exports, to messages.

//! Games played in chats.

//! Listing, choosing and counting games.

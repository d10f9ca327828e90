//! Part of what is reported of many games.

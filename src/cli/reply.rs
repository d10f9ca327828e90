//! Taking the turns of a reply, for `move --from`.

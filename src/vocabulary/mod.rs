//! Every word that decides how text is read, a language a row.

//! Stage 7: compiled crates compared with quadrature of the original integral.

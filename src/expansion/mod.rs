//! Stage 4: the expansion of a local model, over any coefficient ring.

//! Stage 5a: expansions lowered to straight-line numerical programs, and their interpreter.

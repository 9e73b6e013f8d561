//! Stage 5b: expansions lowered to exact formulas in named local quantities.

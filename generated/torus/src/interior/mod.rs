//! The stratum interior, expanded through order 4 at y = x + σw.
//!
//! `at` holds the coordinates of x: u, v.
//! `offset` is w in the frame: its components along the unit normal N.
//!
//! # Formulas
//!
//! ```text
//! The support has dimension 2 and codimension k = 1 in d = 3 dimensions. The point lies on no
//! face.
//! These formulas assume that r > 0, R + r cos(v) > 0.
//!
//!     C_0     = 2 π ρ exp(-a²/2)
//!     C_1/C_0 = a h/2
//!     C_2/C_0 = Δρ/(2 ρ) - (h² - 2 ‖II‖²)/8 + a² (h² + 2 ‖II‖²)/8
//!     C_3/C_0 = a (12 (2 II_112 ℓ_2 + h Δρ/ρ + 2 II_ij ℓ_i ℓ_j + 2 II_ij ℓ_ij)
//!               + 3 (2 II_iijj - h³ + 4 II_ij II_ik II_jk)
//!               + a² (h³ + 6 h ‖II‖² + 8 II_ij II_ik II_jk))/48
//!     C_4/C_0 = (ℓ_1⁴ - 2 ℓ_1² ℓ_2² + ℓ_2⁴ + 6 ℓ_1² ℓ_11 + 2 ℓ_1² ℓ_22 + 2 ℓ_11 ℓ_2² + 6 ℓ_2² ℓ_22
//!               + 4 ℓ_1 ℓ_111 + 4 ℓ_1 ℓ_122 + 3 ℓ_11² + 2 ℓ_11 ℓ_22 + 4 ℓ_112 ℓ_2 + 4 ℓ_2 ℓ_222
//!               + 3 ℓ_22² + ℓ_1111 + 2 ℓ_1122 + ℓ_2222)/8
//!               + (15 II_11² ℓ_1² + 3 II_11² ℓ_2² + 15 II_11² ℓ_11 + 3 II_11² ℓ_22
//!               + 18 II_11 II_112 ℓ_2 + 10 II_11 ℓ_1²/r + 10 II_11 ℓ_2²/r + 10 II_11 ℓ_11/r
//!               + 10 II_11 ℓ_22/r - 2 II_112 ℓ_2/r + 3 ℓ_1²/r² + 15 ℓ_2²/r² + 3 ℓ_11/r²
//!               + 15 ℓ_22/r²)/48 + (9 II_11⁴ + 4 II_11³/r + 24 II_11 II_1111 + 16 II_11 II_1122
//!               + 64 II_112² - 10 II_11²/r² + 8 II_1111/r - 16 II_1122/r + 4 II_11/r³ + 9/r⁴)/128
//!               + a² (60 II_11² ℓ_1² + 12 II_11² ℓ_2² + 60 II_11² ℓ_11 + 12 II_11² ℓ_22
//!               + 48 II_11 II_112 ℓ_2 - 24 II_11 ℓ_1²/r - 24 II_11 ℓ_2²/r - 24 II_11 ℓ_11/r
//!               - 24 II_11 ℓ_22/r - 48 II_112 ℓ_2/r + 12 ℓ_1²/r² + 60 ℓ_2²/r² + 12 ℓ_11/r²
//!               + 60 ℓ_22/r² + 15 II_11⁴ + 12 II_11³/r + 20 II_11 II_1111 + 24 II_11 II_1122
//!               + 24 II_112² - 6 II_11²/r² - 4 II_1111/r - 24 II_1122/r + 12 II_11/r³ + 15/r⁴)/64
//!               + a⁴ (35 II_11⁴ - 20 II_11³/r + 18 II_11²/r² - 20 II_11/r³ + 35/r⁴)/128
//!
//!     L_0 = log(2 π) + log(ρ) - a²/2
//!     L_1 = a h/2
//!     L_2 = (‖∇ℓ‖² + Δℓ)/2 - (h² - 2 ‖II‖²)/8 + ‖II‖² a²/4
//!     L_3 = a (12 (II_112 ℓ_2 + II_ij ℓ_i ℓ_j + II_ij ℓ_ij)
//!           + 3 (II_iijj - h ‖II‖² + 2 II_ij II_ik II_jk) + 4 a² II_ij II_ik II_jk)/24
//!     L_4 = (4 ℓ_1² ℓ_11 - 4 ℓ_1² ℓ_2² + 4 ℓ_2² ℓ_22 + 4 ℓ_1 ℓ_111 + 4 ℓ_1 ℓ_122 + 2 ℓ_11²
//!           + 4 ℓ_112 ℓ_2 + 4 ℓ_2 ℓ_222 + 2 ℓ_22² + ℓ_1111 + 2 ℓ_1122 + ℓ_2222)/8
//!           + (6 II_11² ℓ_1² + 6 II_11² ℓ_11 + 9 II_11 II_112 ℓ_2 + 2 II_11 ℓ_1²/r
//!           + 2 II_11 ℓ_2²/r + 2 II_11 ℓ_11/r + 2 II_11 ℓ_22/r - II_112 ℓ_2/r + 6 ℓ_2²/r²
//!           + 6 ℓ_22/r²)/24 + (II_11⁴ + 3 II_11 II_1111 + 2 II_11 II_1122 + 8 II_112²
//!           - 2 II_11²/r² + II_1111/r - 2 II_1122/r + 1/r⁴)/16
//!           + a² (4 II_11² ℓ_1² + 4 II_11² ℓ_11 + 4 II_11 II_112 ℓ_2 - 4 II_112 ℓ_2/r + 4 ℓ_2²/r²
//!           + 4 ℓ_22/r² + II_11⁴ + II_11³/r + 2 II_11 II_1111 + 2 II_11 II_1122 + 3 II_112²
//!           - 2 II_1122/r + II_11/r³ + 1/r⁴)/8 + a⁴ (II_11⁴ + 1/r⁴)/8
//!
//!     S_0 = -a N
//!     S_1 = h N/2 + ∇ℓ
//!     S_2 = a II_112 e_2/2 + a ‖II‖² N/2 + a II ∇ℓ
//!     S_3 = II_112 (2 II_11 - h + 2 a² (II_11 - 1/r)) e_2/4
//!           + ((II_112 ℓ_2 + II_ij ℓ_i ℓ_j + II_ij ℓ_ij)/2
//!           + (II_iijj - h ‖II‖² + 2 II_ij II_ik II_jk)/8 + a² II_ij II_ik II_jk/2) N
//!           + (1/3 + a²) II_ij II_jk ℓ_k e_i - h II ∇ℓ/3 + ℓ_ij ℓ_j e_i + ℓ_ijj e_i/2
//!     S_4 = (a (24 II_11 ℓ_1 ℓ_11 - 12 II_11 ℓ_1 ℓ_2² - 6 II_112 ℓ_1 ℓ_2 + 7 II_11² ℓ_1/r
//!           + 12 ℓ_1 ℓ_2²/r + 12 II_11 ℓ_111 + 6 II_11 ℓ_122 + 6 II_1111 ℓ_1 + 6 II_1122 ℓ_1
//!           - II_11 ℓ_1/r² - 6 ℓ_122/r)/12 + II_11³ ℓ_1 a³) e_1
//!           + (a (60 II_112 ℓ_1² - 120 II_11 ℓ_1² ℓ_2 + 10 II_11² ℓ_2/r + 120 ℓ_1² ℓ_2/r
//!           + 60 II_11 ℓ_112 + 60 II_112 ℓ_11 + 60 II_112 ℓ_22 + 60 II_1122 ℓ_2 - 240 ℓ_2 ℓ_22/r
//!           - 70 II_11 ℓ_2/r² - 60 ℓ_112/r - 120 ℓ_222/r + 45 II_11² II_112 + 12 II_11 II_112/r
//!           + 15 II_11112 + 30 II_11222 - 51 II_112/r²)/120
//!           + a³ (II_11² II_112 - 2 ℓ_2/r³ - II_11 II_112/r + II_112/r²)/2) e_2
//!           + a (4 II_11² ℓ_1² + 4 II_11² ℓ_11 + 4 II_11 II_112 ℓ_2 - 4 II_112 ℓ_2/r + 4 ℓ_2²/r²
//!           + 4 ℓ_22/r² + II_11⁴ + II_11³/r + 2 II_11 II_1111 + 2 II_11 II_1122 + 3 II_112²
//!           - 2 II_1122/r + II_11/r³ + 1/r⁴ + 2 a² (II_11⁴ + 1/r⁴)) N/4
//!
//!     H_0 = -N Nᵀ
//!     H_1 = a II
//!     H_2 = II_112 (e_2 Nᵀ + N e_2ᵀ)/2 + ‖II‖² N Nᵀ/2 + N (II ∇ℓ)ᵀ + (II ∇ℓ) Nᵀ + ∇²ℓ - h II/2
//!           + a² II²
//!     H_3 = a II_112 (II_11 - 1/r) (e_2 Nᵀ + N e_2ᵀ) + a (II_ij II_ik II_jk) N Nᵀ
//!           + 2 a (N (II_ij II_jk ℓ_k e_i)ᵀ + (II_ij II_jk ℓ_k e_i) Nᵀ + II_ijk ℓ_k e_i e_jᵀ/2
//!           + II_ijkk e_i e_jᵀ/4 + sym(II_ik ℓ_jk e_i e_jᵀ)) - a ‖II‖² II/4 - 3 a h II²/4
//!           + a³ II_ik II_jl II_kl e_i e_jᵀ
//!     H_4 = ((2 ℓ_1² ℓ_2² + 2 ℓ_1 ℓ_111 + 2 ℓ_11² + 2 ℓ_112 ℓ_2 + ℓ_1111 + ℓ_1122)/2
//!           - (6 II_11² ℓ_1² + 6 II_11² ℓ_11 + 6 II_11 II_112 ℓ_2 - 2 II_11 ℓ_2²/r
//!           - 8 II_11 ℓ_11/r - 2 II_11 ℓ_22/r + II_112 ℓ_2/r)/12
//!           - (II_11⁴ + 2 II_11³/r - II_11 II_1111 + 4 II_11 II_1122 - 8 II_112² + II_11²/r²
//!           - 2 II_1111/r + 2 II_1122/r)/8
//!           + a² (12 II_11² ℓ_11 + 8 II_11 II_112 ℓ_2 - 4 II_112 ℓ_2/r - 6 II_11⁴ + 4 II_11³/r
//!           + 6 II_11 II_1111 + 4 II_11 II_1122 + 6 II_112² - II_11²/r² - 2 II_1122/r + II_11/r³)
//!           /4 + II_11⁴ a⁴) e_1 e_1ᵀ
//!           + ((2 ℓ_1 ℓ_112 - 2 ℓ_1 ℓ_11 ℓ_2 - 2 ℓ_1 ℓ_2 ℓ_22 + 2 ℓ_122 ℓ_2 + ℓ_1112 + ℓ_1222)/2
//!           - ℓ_1 (8 II_11 ℓ_2 - 3 II_112)/(12 r)
//!           - a² ℓ_1 (II_11² ℓ_2 - II_11 ℓ_2/r + ℓ_2/r² - 2 II_11 II_112 + II_112/r))
//!           × (e_1 e_2ᵀ + e_2 e_1ᵀ)
//!           + ((24 II_11 ℓ_1 ℓ_11 - 12 II_11 ℓ_1 ℓ_2² - 6 II_112 ℓ_1 ℓ_2 + 7 II_11² ℓ_1/r
//!           + 12 ℓ_1 ℓ_2²/r + 12 II_11 ℓ_111 + 6 II_11 ℓ_122 + 6 II_1111 ℓ_1 + 6 II_1122 ℓ_1
//!           - II_11 ℓ_1/r² - 6 ℓ_122/r)/12 + 3 II_11³ ℓ_1 a²) (e_1 Nᵀ + N e_1ᵀ)
//!           + ((2 ℓ_1² ℓ_2² + 2 ℓ_1 ℓ_122 + 2 ℓ_2 ℓ_222 + 2 ℓ_22² + ℓ_1122 + ℓ_2222)/2
//!           + (2 II_11 ℓ_1² + 2 II_11 ℓ_11 + 8 II_11 ℓ_22 + 11 II_112 ℓ_2 - 6 ℓ_2²/r - 6 ℓ_22/r)
//!           /(12 r) + (2 II_11 II_1122 + 2 II_112² - II_11²/r² + II_1111/r + 4 II_1122/r
//!           - 2 II_11/r³ - 1/r⁴)/8 + a² (12 ℓ_22/r² + II_11³/r + 2 II_11 II_1122 + 2 II_112²
//!           - II_11²/r² - 4 II_1122/r + 4 II_11/r³ - 6/r⁴)/4 + a⁴/r⁴) e_2 e_2ᵀ
//!           + ((6 II_112 ℓ_1² - 12 II_11 ℓ_1² ℓ_2 + II_11² ℓ_2/r + 12 ℓ_1² ℓ_2/r + 6 II_11 ℓ_112
//!           + 6 II_112 ℓ_11 + 6 II_112 ℓ_22 + 6 II_1122 ℓ_2 - 24 ℓ_2 ℓ_22/r - 7 II_11 ℓ_2/r²
//!           - 6 ℓ_112/r - 12 ℓ_222/r)/12 + (15 II_11² II_112 + 4 II_11 II_112/r + 5 II_11112
//!           + 10 II_11222 - 17 II_112/r²)/40 + 3 a² (II_11² II_112 - 2 ℓ_2/r³ - II_11 II_112/r
//!           + II_112/r²)/2) (e_2 Nᵀ + N e_2ᵀ) + (II_11² ℓ_1² + II_11² ℓ_11 + II_11 II_112 ℓ_2
//!           - II_112 ℓ_2/r + ℓ_2²/r² + ℓ_22/r²
//!           + (II_11⁴ + II_11³/r + 2 II_11 II_1111 + 2 II_11 II_1122 + 3 II_112² - 2 II_1122/r
//!           + II_11/r³ + 1/r⁴)/4 + 3 a² (II_11⁴ + 1/r⁴)/2) N Nᵀ
//!
//!     Ṡ_0 = 2 a N
//!     Ṡ_1 = 0
//!     Ṡ_2 = 0
//!     Ṡ_3 = II_112 (2 II_11 - h) e_2/2
//!           + (II_112 ℓ_2 + II_ij ℓ_i ℓ_j + II_ij ℓ_ij
//!           + (II_iijj - h ‖II‖² + 2 II_ij II_ik II_jk)/4) N
//!           + 2 (II_ij II_jk ℓ_k e_i + 3 ℓ_ij ℓ_j e_i + 3 ℓ_ijj e_i/2)/3 - 2 h II ∇ℓ/3
//!     Ṡ_4 = a (24 II_11 ℓ_1 ℓ_11 - 12 II_11 ℓ_1 ℓ_2² - 6 II_112 ℓ_1 ℓ_2 + 7 II_11² ℓ_1/r
//!           + 12 ℓ_1 ℓ_2²/r + 12 II_11 ℓ_111 + 6 II_11 ℓ_122 + 6 II_1111 ℓ_1 + 6 II_1122 ℓ_1
//!           - II_11 ℓ_1/r² - 6 ℓ_122/r) e_1/6
//!           + a (60 II_112 ℓ_1² - 120 II_11 ℓ_1² ℓ_2 + 10 II_11² ℓ_2/r + 120 ℓ_1² ℓ_2/r
//!           + 60 II_11 ℓ_112 + 60 II_112 ℓ_11 + 60 II_112 ℓ_22 + 60 II_1122 ℓ_2 - 240 ℓ_2 ℓ_22/r
//!           - 70 II_11 ℓ_2/r² - 60 ℓ_112/r - 120 ℓ_222/r + 45 II_11² II_112 + 12 II_11 II_112/r
//!           + 15 II_11112 + 30 II_11222 - 51 II_112/r²) e_2/60
//!           + a (4 (II_11² ℓ_1² + II_11² ℓ_11 + II_11 II_112 ℓ_2 - II_112 ℓ_2/r + ℓ_2²/r²
//!           + ℓ_22/r²) + II_11⁴ + II_11³/r + 2 II_11 II_1111 + 2 II_11 II_1122 + 3 II_112²
//!           - 2 II_1122/r + II_11/r³ + 1/r⁴) N/2
//!
//! where
//!
//! The point is x. The Q_i are abbreviations. The e_i are an orthonormal frame along the stratum. N
//! is the unit normal of the support. a is the offset from the support.
//!     x   = ((R + r cos(v)) cos(u), (R + r cos(v)) sin(u), r sin(v))
//!     Q_1 = 15 + 3 R cos(u) + 5 r sin(v) + 3 r cos(u) cos(v)
//!     e_1 = (-sin(u), cos(u), 0)
//!     e_2 = (-sin(v) cos(u), -sin(u) sin(v), cos(v))
//!     N   = (cos(u) cos(v), sin(u) cos(v), sin(v))
//!     a   = ⟨N, w⟩
//! Traces, norms and gradients are written out in the frame. Repeated indices run over the 2
//! directions along the stratum. The symmetric part of a matrix is written sym.
//!     ‖∇ℓ‖²                      = ℓ_1² + ℓ_2²
//!     Δℓ                         = ℓ_11 + ℓ_22
//!     h                          = -(R + 2 r cos(v))/(r (R + r cos(v)))
//!     ‖II‖²                      = II_11² + 1/r²
//!     ∇ℓ                         = ℓ_1 e_1 + ℓ_2 e_2
//!     II ∇ℓ                      = II_11 ℓ_1 e_1 - ℓ_2 e_2/r
//!     II                         = II_11 e_1 e_1ᵀ - e_2 e_2ᵀ/r
//!     II²                        = II_11² e_1 e_1ᵀ + e_2 e_2ᵀ/r²
//!     ∇²ℓ                        = ℓ_11 e_1 e_1ᵀ - ℓ_1 ℓ_2 (e_1 e_2ᵀ + e_2 e_1ᵀ) + ℓ_22 e_2 e_2ᵀ
//!     II_ij ℓ_i ℓ_j              = II_11 ℓ_1² - ℓ_2²/r
//!     II_ij ℓ_ij                 = II_11 ℓ_11 - ℓ_22/r
//!     II_iijj                    = R (r + R cos(v))/(r² (R + r cos(v))³)
//!     II_ij II_ik II_jk          = II_11³ - 1/r³
//!     II_ij II_jk ℓ_k e_i        = II_11² ℓ_1 e_1 + ℓ_2 e_2/r²
//!     ℓ_ij ℓ_j e_i               = -ℓ_1 (ℓ_2² - ℓ_11) e_1 - ℓ_2 (ℓ_1² - ℓ_22) e_2
//!     ℓ_ijj e_i                  = (ℓ_111 + ℓ_122) e_1 + (ℓ_112 + ℓ_222) e_2
//!     II_ijk ℓ_k e_i e_jᵀ        = II_112 ℓ_2 e_1 e_1ᵀ + II_112 ℓ_1 (e_1 e_2ᵀ + e_2 e_1ᵀ)
//!     II_ijkk e_i e_jᵀ           = (II_1111 + II_1122) e_1 e_1ᵀ + II_1122 e_2 e_2ᵀ
//!     II_ik II_jl II_kl e_i e_jᵀ = II_11³ e_1 e_1ᵀ - e_2 e_2ᵀ/r³
//!     sym(II_ik ℓ_jk e_i e_jᵀ)   = II_11 ℓ_11 e_1 e_1ᵀ - ℓ_1 ℓ_2 (II_11 - 1/r)
//!                                  × (e_1 e_2ᵀ + e_2 e_1ᵀ)/2 - ℓ_22 e_2 e_2ᵀ/r
//! II is the second fundamental form of the support, along N. Index i stands for e_i. Each index
//! past the second is a covariant derivative, and all are symmetrised.
//!     II_11    = -cos(v)/(R + r cos(v))
//!     II_112   = R sin(v)/(r (R + r cos(v))²)
//!     II_1111  = -3 R sin²(v)/(r (R + r cos(v))³)
//!     II_1122  = R (r + R cos(v) + 3 r sin²(v))/(2 r² (R + r cos(v))³)
//!     II_11112 = -3 R sin(v) (4 r + 4 R cos(v) + 11 r sin²(v))/(5 r² (R + r cos(v))⁴)
//!     II_11222 = (3 ∂_v II_1122/r + 6 ω_112 II_1122)/5
//! ρ is the density at x, per unit of the support's volume. ℓ = log ρ, and its indices are
//! symmetrised covariant derivatives on the support. Δ is the Laplacian of the support.
//!     ρ      = 1 + x_1/5 + x_3/3
//!     ℓ_1    = ∂_u ρ/(η_1 ρ)
//!     ℓ_2    = ∂_v ρ/(r ρ)
//!     ℓ_11   = ∂_u ℓ_1/η_1 - ω_112 ℓ_2
//!     ℓ_12   = (∂_u ℓ_2/η_1 + ∂_v ℓ_1/r + ω_112 ℓ_1)/2
//!     ℓ_22   = -(25 r + 75 sin(v) + 45 cos(u) cos(v) + 9 r cos²(u) + 15 R sin(v) cos(u)
//!              + 9 R cos²(u) cos(v))/(r Q_1²)
//!     ℓ_111  = ∂_u ℓ_11/η_1 - 2 ω_112 ℓ_12
//!     ℓ_112  = (2 ∂_u ℓ_12/η_1 + ∂_v ℓ_11/r + ω_112 (2 ℓ_11 - 2 ℓ_22))/3
//!     ℓ_122  = (∂_u ℓ_22/η_1 + 2 ∂_v ℓ_12/r + 2 ω_112 ℓ_12)/3
//!     ℓ_222  = ∂_v ℓ_22/r
//!     ℓ_1111 = ∂_u ℓ_111/η_1 - 3 ω_112 ℓ_112
//!     ℓ_1112 = (3 ∂_u ℓ_112/η_1 + ∂_v ℓ_111/r + ω_112 (3 ℓ_111 - 6 ℓ_122))/4
//!     ℓ_1122 = (2 ∂_u ℓ_122/η_1 + 2 ∂_v ℓ_112/r + ω_112 (4 ℓ_112 - 2 ℓ_222))/4
//!     ℓ_1222 = (∂_u ℓ_222/η_1 + 3 ∂_v ℓ_122/r + 3 ω_112 ℓ_122)/4
//!     ℓ_2222 = ∂_v ℓ_222/r
//!     Δρ     = ρ (‖∇ℓ‖² + Δℓ)
//! The η are the lengths by which Gram-Schmidt divides. ω_ijk is the rate at which vector j of the
//! frame turns towards vector k, along vector i.
//!     η_1   = R + r cos(v)
//!     ω_112 = sin(v)/(R + r cos(v))
//! ```

#[rustfmt::skip]
pub(super) mod kernels;

use super::runtime::stratum::batch::Batch;
use super::runtime::lanes::kernel::{Kernel, joined};
use super::runtime::stratum::rounding::{Scales, reruns};
use super::{Coefficients, Error, Frame, Model, Series};

/// The point x and its frame.
///
/// # Errors
/// If `at` is not a regular point of the stratum.
#[inline]
pub fn frame(model: &Model, at: [f64; 2]) -> Result<Frame<3, 3>, Error> {
    kernels::Frame::point(&model.interior, at).map(|values| Frame::unpack(&values))
}

/// The coefficients of σⁿ, for n = 0 to 4.
///
/// # Errors
/// If the point has no expansion: see [`Error::Point`].
#[inline]
pub fn coefficients(model: &Model, at: [f64; 2], offset: [f64; 1]) -> Result<[Coefficients<3>; 5], Error> {
    let (k, input) = (&model.interior, joined(at.into_iter().chain(offset)));
    let values = kernels::Coefficients::point(k, input)?;
    if kernels::Sure::point(k, input).is_err() {
        scales(&offset).confirm(5, &values, &reruns::<kernels::Coefficients, _, _, _, _>(k, input))?;
    }
    Ok(Coefficients::unpack(&values))
}

/// What rounding errors are measured against.
fn scales(offset: &[f64]) -> Scales {
    Scales { ambient: 3, offset: super::runtime::linear::norm(offset), extent: 3e0 }
}

/// [`coefficients`] without the refusal, so that `conejet check` can name one that is not finite.
#[doc(hidden)]
#[inline]
pub fn unguarded(model: &Model, at: [f64; 2], offset: [f64; 1]) -> [Coefficients<3>; 5] {
    let input = joined(at.into_iter().chain(offset));
    Coefficients::unpack(&kernels::Coefficients::unguarded(&model.interior, input))
}

/// The log density, the score and the Hessian, summed at `sigma`.
///
/// # Errors
/// If the point has no expansion: see [`Error::Point`].
#[inline]
pub fn series(model: &Model, at: [f64; 2], offset: [f64; 1], sigma: f64) -> Result<Series<3>, Error> {
    let (k, input) = (&model.interior, joined(at.into_iter().chain(offset).chain([sigma])));
    let near = kernels::SeriesRest::point(k, kernels::SeriesStart::unguarded(k, input));
    near.map(|values| Series::unpack(&values)).or_else(|_| series_from_coefficients(model, input))
}

/// The summed programs decline a point where their terms may cancel: many σ from a face, or next to a pole.
#[inline]
fn series_from_coefficients(model: &Model, input: [f64; 4]) -> Result<Series<3>, Error> {
    let (k, [point @ .., sigma]) = (&model.interior, input);
    let terms: [_; 5] = Coefficients::unpack(&kernels::Coefficients::point(k, point)?);
    let sum = Series::sum(&terms, 1, sigma)?;
    if kernels::Sure::point(k, point).is_err() {
        let others = reruns::<kernels::Coefficients, _, _, _, _>(k, point);
        scales(&point[2..]).confirm_sum::<3, 5>(&sum, 1, sigma, &others)?;
    }
    Ok(sum)
}

/// [`series`] at many points, with one slice for each component. `hessian` is the upper triangle, by
/// rows. An input of length one holds for every point.
///
/// # Errors
/// If the lengths differ, or a point has no expansion. That point gets NaN, and the others their values.
#[inline]
pub fn series_batch(
    model: &Model,
    at: [&[f64]; 2],
    offset: [&[f64]; 1],
    sigma: &[f64],
    log_density: &mut [f64],
    score: [&mut [f64]; 3],
    hessian: [&mut [f64]; 6],
) -> Result<(), Error> {
    let inputs = joined(at.into_iter().chain(offset).chain([sigma]));
    let outputs = joined([log_density].into_iter().chain(score).chain(hessian));
    let (stages, careful) = ((kernels::SeriesStart, kernels::SeriesRest), |input| Ok(joined(series_from_coefficients(model, input)?.values())));
    Batch::new(inputs, outputs)?.run(model.instructions, &model.interior, stages, careful)
}

/// [`series_batch`] without the cost of the Hessian.
///
/// # Errors
/// As for [`series_batch`].
#[inline]
pub fn score_batch(
    model: &Model,
    at: [&[f64]; 2],
    offset: [&[f64]; 1],
    sigma: &[f64],
    log_density: &mut [f64],
    score: [&mut [f64]; 3],
) -> Result<(), Error> {
    let inputs = joined(at.into_iter().chain(offset).chain([sigma]));
    let outputs = joined([log_density].into_iter().chain(score));
    let (stages, careful) = ((kernels::ScoreStart, kernels::ScoreRest), |input| Ok(joined(series_from_coefficients(model, input)?.values())));
    Batch::new(inputs, outputs)?.run(model.instructions, &model.interior, stages, careful)
}

//! The stratum r\_max, expanded through order 4 at y = x + σw.
//!
//! `at` holds the coordinates of x: theta, phi.
//! `offset` is w in the frame: its components along C, which points inward.
//!
//! # Formulas
//!
//! ```text
//! The support has dimension 3 and codimension k = 0 in d = 3 dimensions. The point lies on one
//! face, of dimension 2.
//! These formulas assume that a > 0, b > 0, c > 0.
//!
//!     C_0     = (2 π)^(3/2) ρ Φ(z)
//!     C_1/C_0 = -λ tr K/2
//!     C_2/C_0 = -z λ ((tr K)² + 2 ‖K‖²)/8
//!     C_3/C_0 = -λ ((tr K)³ (z² - 1) + 6 z² (tr K) ‖K‖² + 6 K_iijj + 4 (1 + 2 z²) K_ij K_ik K_jk)
//!               /48
//!     C_4/C_0 = -z λ (15 (K_11⁴ + K_22⁴) (3 + 7 z²) + 12 K_11 K_22 (K_11² + K_22²) (5 z² - 3)
//!               + 72 K_12² (K_11² + K_22²) (3 + 5 z²) + 18 K_11² K_22² (3 z² - 1)
//!               + 144 K_11 K_12² K_22 (1 + 3 z²) + 144 K_12⁴ (1 + z²)
//!               + 8 (15 K_11 K_1111 + 18 K_11 K_1122 + 3 K_11 K_2222 + 10 K_111² + 12 K_111 K_122
//!               + 3 K_1111 K_22 + 24 K_1112 K_12 + 18 K_112² + 12 K_112 K_222 + 18 K_1122 K_22
//!               + 24 K_12 K_1222 + 18 K_122² + 15 K_22 K_2222 + 10 K_222²))/384
//!
//!     L_0 = 3 log(2 π)/2 + log(ρ) + log(Φ(z))
//!     L_1 = -λ tr K/2
//!     L_2 = (tr K)² λ'/8 - ‖K‖² z λ/4
//!     L_3 = -(tr K)³ λ''/48 + z λ' (tr K) ‖K‖²/8 - K_iijj λ/8 - λ (1 + 2 z²) K_ij K_ik K_jk/12
//!     L_4 = -(K_11⁴ + K_22⁴) λ (35 z³ + 19 z² λ - 9 z λ' + 15 z + 5 λ + λ'')/128
//!           + K_11 K_22 (K_11² + K_22²) (8 z² λ' - 6 z λ'' - 4 λ² + λ''')/96
//!           - K_12² (K_11² + K_22²) λ (15 z³ + 9 z² λ + 2 z λ² + 9 z + 2 λ)/16
//!           - K_11² K_22² (8 z³ λ + 16 z² λ² + 8 z λ³ - λ''')/64
//!           - K_11 K_12² K_22 λ (9 z³ + 7 z² λ + 2 z λ² + 3 z + 2 λ)/8
//!           - K_12⁴ z λ (3 z² + z λ + 3)/8 - (K_11 K_1111 + K_22 K_2222) λ (5 z + λ)/16
//!           - K_1122 (K_11 + K_22) λ (3 z + λ)/8 + λ' (K_11 K_2222 + K_1111 K_22)/16
//!           - z λ (5 K_111² + 6 K_111 K_122 + 12 K_1112 K_12 + 9 K_112² + 6 K_112 K_222
//!           + 12 K_12 K_1222 + 9 K_122² + 5 K_222²)/24
//!
//!     S_0 = λ n
//!     S_1 = -λ' (tr K) n/2
//!     S_2 = ((tr K)² λ''/8 - ‖K‖² (z λ' + λ)/4) n - λ ∇_S tr K/2
//!     S_3 = (-(tr K)³ λ'''/48 + (z λ'' + λ') (tr K) ‖K‖²/8 - K_iijj λ'/8
//!           - (2 z² λ' + 3 z λ - λ²) K_ij K_ik K_jk/12) n - z λ (K_ij K_jkk e_i + K_ijk K_jk e_i)
//!           /2 + λ' (tr K) ∇_S tr K/4
//!     S_4 = -λ (5 K_11² K_111 (35 z² + 13 z λ + 2 λ² + 3)
//!           + K_11² K_122 (75 z² + 45 z λ + 10 λ² - 9)
//!           + 2 K_11 K_111 K_22 (25 z² + 35 z λ + 10 λ² - 13)
//!           + 12 K_11 K_112 K_12 (25 z² + 5 z λ + 4) + 4 K_11 K_12 K_222 (15 z² + 5 z λ - 2)
//!           + 2 K_11 K_122 K_22 (45 z² + 35 z λ + 10 λ² - 9) + 4 K_111 K_12² (25 z² + 5 z λ + 8)
//!           + K_111 K_22² (15 z² + 25 z λ + 10 λ² - 1) + 12 K_112 K_12 K_22 (15 z² + 5 z λ + 2)
//!           + 4 K_12² K_122 (45 z² + 5 z λ + 12) + 20 K_12 K_22 K_222 z (5 z + λ)
//!           + 5 K_122 K_22² (15 z² + 9 z λ + 2 λ² + 3) + 10 (K_11111 + 2 K_11122 + K_12222)) e_1
//!           /80 - λ (5 K_11² K_112 (15 z² + 9 z λ + 2 λ² + 3)
//!           + K_11² K_222 (15 z² + 25 z λ + 10 λ² - 1) + 20 K_11 K_111 K_12 z (5 z + λ)
//!           + 2 K_11 K_112 K_22 (45 z² + 35 z λ + 10 λ² - 9)
//!           + 12 K_11 K_12 K_122 (15 z² + 5 z λ + 2)
//!           + 2 K_11 K_22 K_222 (25 z² + 35 z λ + 10 λ² - 13)
//!           + 4 K_111 K_12 K_22 (15 z² + 5 z λ - 2) + 4 K_112 K_12² (45 z² + 5 z λ + 12)
//!           + K_112 K_22² (75 z² + 45 z λ + 10 λ² - 9) + 4 K_12² K_222 (25 z² + 5 z λ + 8)
//!           + 12 K_12 K_122 K_22 (25 z² + 5 z λ + 4) + 5 K_22² K_222 (35 z² + 13 z λ + 2 λ² + 3)
//!           + 10 (K_11112 + 2 K_11222 + K_22222)) e_2/80
//!           + ((K_11⁴ + K_22⁴) λ (35 z⁴ + 93 z³ λ + 90 z² λ² + 32 z λ³ - 90 z² - 35 z λ + 4 λ λ''
//!           - 15)/128 - K_11 K_22 (K_11² + K_22²) (8 λ³ λ' + 8 z² λ - 4 z² λ'' + 12 λ² λ''
//!           - λ^(4))/32 - K_12² (K_11² + K_22²) (8 z³ λ' + 24 z² λ - 6 z² λ'' - 4 z λ' + z λ'''
//!           + 8 λ - λ'')/16 + K_11² K_22² (4 z² λ'' + 4 z λ' - 4 z λ''' - 4 λ - 4 λ'' + λ^(4))/64
//!           - K_11 K_12² K_22 (4 z³ λ' + 12 z² λ - 4 z² λ'' - 6 z λ' + z λ''' + 2 λ - λ'')/8
//!           - K_12⁴ (2 z³ λ' + 6 z² λ - z² λ'' + z λ' + 3 λ)/8 + (K_11 K_1111 + K_22 K_2222)
//!           × (8 λ λ' + 5 λ'')/16 + K_1122 (K_11 + K_22) (4 λ λ' + 3 λ'')/8
//!           + λ'' (K_11 K_2222 + K_1111 K_22)/16 - (5 K_111² + 6 K_111 K_122 + 12 K_1112 K_12
//!           + 9 K_112² + 6 K_112 K_222 + 12 K_12 K_1222 + 9 K_122² + 5 K_222²) (z λ' + λ)/24) n
//!
//!     H_0 = λ' n nᵀ
//!     H_1 = -λ'' (tr K) n nᵀ/2 - λ K
//!     H_2 = ((tr K)² λ'''/8 - ‖K‖² (z λ'' + 2 λ')/4) n nᵀ - λ' (n (∇_S tr K)ᵀ + (∇_S tr K) nᵀ)/2
//!           + λ' (tr K) K/2 - z λ K²
//!     H_3 = (-(tr K)³ λ^(4)/48 + (z λ''' + 2 λ'') (tr K) ‖K‖²/8 - K_iijj λ''/8
//!           - (2 z² λ'' + 8 z λ' + 4 λ + λ'') K_ij K_ik K_jk/12) n nᵀ
//!           - (z λ' + λ) (n (K_ij K_jkk e_i)ᵀ + (K_ij K_jkk e_i) nᵀ + n (K_ijk K_jk e_i)ᵀ
//!           + (K_ijk K_jk e_i) nᵀ)/2 + λ'' (tr K) (n (∇_S tr K)ᵀ + (∇_S tr K) nᵀ)/4
//!           + (-(tr K)² λ''/8 + ‖K‖² z λ'/4) K - λ K_ijkk e_i e_jᵀ/2 + (2 z λ' + λ) (tr K) K²/4
//!           - z² λ K_ik K_jl K_kl e_i e_jᵀ
//!     H_4 = -λ (K_11⁴ (35 z³ + 19 z² λ - 9 z λ' - 15 z - λ + λ'')
//!           + K_11³ K_22 (15 z³ + 25 z² λ - 10 λ³ - 21 z + 8 λ'')
//!           + 2 K_11² K_12² (45 z³ + 27 z² λ + 6 z λ² - 12 z + λ)
//!           + K_11² K_22² (9 z³ + 23 z² λ + 20 z λ² + 6 λ³ - 9 z - 6 λ)
//!           + 4 K_11 K_12² K_22 z (18 z² + 14 z λ + 4 λ² - 9)
//!           + K_11 K_22³ (5 z³ + 11 z² λ + 8 z λ² + 2 λ³ - 3 z) + 8 K_12⁴ z² (3 z + λ)
//!           + 2 K_12² K_22² (15 z³ + 9 z² λ + 2 z λ² - 6 z - λ) + 2 (3 K_11 K_1111 + 2 K_111²)
//!           × (5 z + λ) + 4 (2 K_11 K_1122 + K_1122 K_22 + K_122²) (3 z + λ)
//!           + 2 (K_11 K_2222 + 2 K_1111 K_22) (z + λ) + 8 K_111 K_122 (2 z + λ)
//!           + 8 z (4 K_1112 K_12 + 3 K_112² + K_112 K_222 + 2 K_12 K_1222)) e_1 e_1ᵀ/16
//!           - λ (K_12 (K_11³ + K_22³) (35 z³ + 19 z² λ - 9 z λ' - 15 z - λ + λ'')
//!           + K_11 K_12 K_22 (K_11 + K_22) (45 z³ + 51 z² λ + 28 z λ² + 6 λ³ - 33 z - 10 λ)
//!           + 4 K_12³ (K_11 + K_22) (15 z³ + 9 z² λ + 2 z λ² - 3 z + λ)
//!           + 2 (2 K_11 K_1112 + 2 K_111 K_112 + K_1111 K_12 + K_12 K_2222 + 2 K_122 K_222
//!           + 2 K_1222 K_22) (5 z + λ) + 4 (K_11 K_1222 + K_1112 K_22) (3 z + λ)
//!           + 4 K_111 K_222 (z + λ) + 4 (K_112 K_122 + K_1122 K_12) (9 z + λ))
//!           × (e_1 e_2ᵀ + e_2 e_1ᵀ)/16
//!           + (-K_11² K_111 (24 z² λ' + 48 z λ - 10 z λ'' - 6 λ' + λ''')/16
//!           - K_11² K_122 (40 z² λ' + 80 z λ - 30 z λ'' - 34 λ' + 5 λ''')/80
//!           + K_11 K_111 K_22 (20 z λ'' + 28 λ' - 5 λ''')/40
//!           - 3 K_11 K_112 K_12 (20 z² λ' + 40 z λ - 5 z λ'' - λ')/20
//!           - K_11 K_12 K_222 (10 z² λ' + 20 z λ - 5 z λ'' - 7 λ')/20
//!           - K_11 K_122 K_22 (20 z² λ' + 40 z λ - 20 z λ'' - 24 λ' + 5 λ''')/40
//!           - K_111 K_12² (20 z² λ' + 40 z λ - 5 z λ'' + 3 λ')/20
//!           + K_111 K_22² (10 z λ'' + 6 λ' - 5 λ''')/80
//!           - 3 K_112 K_12 K_22 (10 z² λ' + 20 z λ - 5 z λ'' - 3 λ')/20
//!           - K_12² K_122 (40 z² λ' + 80 z λ - 5 z λ'' + 7 λ')/20
//!           - K_12 K_22 K_222 (4 z² λ' + 8 z λ - z λ'' - λ')/4
//!           + 3 K_122 K_22² λ (5 z³ + 5 z² λ - 5 z λ' - 9 z - λ + λ'')/16
//!           - λ' (K_11111 + 2 K_11122 + K_12222)/8) (e_1 nᵀ + n e_1ᵀ)
//!           - λ (K_11³ K_22 (5 z³ + 11 z² λ + 8 z λ² + 2 λ³ - 3 z)
//!           + 2 K_11² K_12² (15 z³ + 9 z² λ + 2 z λ² - 6 z - λ)
//!           + K_11² K_22² (9 z³ + 23 z² λ + 20 z λ² + 6 λ³ - 9 z - 6 λ)
//!           + 4 K_11 K_12² K_22 z (18 z² + 14 z λ + 4 λ² - 9)
//!           + K_11 K_22³ (15 z³ + 25 z² λ - 10 λ³ - 21 z + 8 λ'') + 8 K_12⁴ z² (3 z + λ)
//!           + 2 K_12² K_22² (45 z³ + 27 z² λ + 6 z λ² - 12 z + λ)
//!           + K_22⁴ (35 z³ + 19 z² λ - 9 z λ' - 15 z - λ + λ'')
//!           + 4 (K_11 K_1122 + K_112² + 2 K_1122 K_22) (3 z + λ)
//!           + 2 (2 K_11 K_2222 + K_1111 K_22) (z + λ)
//!           + 8 z (K_111 K_122 + 2 K_1112 K_12 + 4 K_12 K_1222 + 3 K_122²)
//!           + 8 K_112 K_222 (2 z + λ) + 2 (3 K_22 K_2222 + 2 K_222²) (5 z + λ)) e_2 e_2ᵀ/16
//!           + (3 K_11² K_112 λ (5 z³ + 5 z² λ - 5 z λ' - 9 z - λ + λ'')/16
//!           + K_11² K_222 (10 z λ'' + 6 λ' - 5 λ''')/80
//!           - K_11 K_111 K_12 (4 z² λ' + 8 z λ - z λ'' - λ')/4
//!           - K_11 K_112 K_22 (20 z² λ' + 40 z λ - 20 z λ'' - 24 λ' + 5 λ''')/40
//!           - 3 K_11 K_12 K_122 (10 z² λ' + 20 z λ - 5 z λ'' - 3 λ')/20
//!           + K_11 K_22 K_222 (20 z λ'' + 28 λ' - 5 λ''')/40
//!           - K_111 K_12 K_22 (10 z² λ' + 20 z λ - 5 z λ'' - 7 λ')/20
//!           - K_112 K_12² (40 z² λ' + 80 z λ - 5 z λ'' + 7 λ')/20
//!           - K_112 K_22² (40 z² λ' + 80 z λ - 30 z λ'' - 34 λ' + 5 λ''')/80
//!           - K_12² K_222 (20 z² λ' + 40 z λ - 5 z λ'' + 3 λ')/20
//!           - 3 K_12 K_122 K_22 (20 z² λ' + 40 z λ - 5 z λ'' - λ')/20
//!           - K_22² K_222 (24 z² λ' + 48 z λ - 10 z λ'' - 6 λ' + λ''')/16
//!           - λ' (K_11112 + 2 K_11222 + K_22222)/8) (e_2 nᵀ + n e_2ᵀ)
//!           + (-(K_11⁴ + K_22⁴) (48 z³ λ'' + 288 z² λ' - 44 z² λ''' + 288 z λ - 132 z λ''
//!           + 12 z λ^(4) + 8 λ''' - λ^(5))/384 + K_11 K_22 (K_11² + K_22²)
//!           × (8 z² λ''' + 36 z λ'' - 6 z λ^(4) + 24 λ' - 8 λ''' + λ^(5))/96
//!           - K_12² (K_11² + K_22²) (8 z³ λ'' + 48 z² λ' - 6 z² λ''' + 48 z λ - 16 z λ''
//!           + z λ^(4) + 4 λ')/16 + K_11² K_22² (4 z² λ''' + 12 z λ'' - 4 z λ^(4) - 8 λ'''
//!           + λ^(5))/64 - K_11 K_12² K_22 (4 z³ λ'' + 24 z² λ' - 4 z² λ''' + 24 z λ - 14 z λ''
//!           + z λ^(4) - 4 λ')/8 - K_12⁴ (2 z³ λ'' + 12 z² λ' - z² λ''' + 12 z λ - z λ'' + 4 λ')/8
//!           - (K_11 K_1111 + K_22 K_2222) (4 z λ'' + 8 λ' - λ''')/16 - K_1122 (K_11 + K_22)
//!           × (2 z λ'' + 4 λ' - λ''')/8 + λ''' (K_11 K_2222 + K_1111 K_22)/16
//!           - (5 K_111² + 6 K_111 K_122 + 12 K_1112 K_12 + 9 K_112² + 6 K_112 K_222
//!           + 12 K_12 K_1222 + 9 K_122² + 5 K_222²) (z λ'' + 2 λ')/24) n nᵀ
//!
//!     Ṡ_0 = -(z λ' + λ) n
//!     Ṡ_1 = z λ'' (tr K) n/2
//!     Ṡ_2 = (-(tr K)² (z λ''' - λ'')/8 + ‖K‖² (z² λ'' + z λ' - λ)/4) n + (z λ' - λ) ∇_S tr K/2
//!     Ṡ_3 = ((tr K)³ (z λ^(4) - 2 λ''')/48 - (z² λ''' - 2 λ') (tr K) ‖K‖²/8
//!           + K_iijj (z λ'' - 2 λ')/8
//!           + (2 z³ λ'' + 4 z² λ' - 4 z λ + z λ'' - 2 λ') K_ij K_ik K_jk/12) n
//!           + z (z λ' - λ) (K_ij K_jkk e_i + K_ijk K_jk e_i)/2 - (z λ'' - 2 λ') (tr K) ∇_S tr K/4
//!     Ṡ_4 = (-K_11² K_111 (24 z² λ - 24 z³ λ' + 10 z² λ'' - 24 z λ' - z λ''' + 12 λ + 3 λ'')/16
//!           - 3 K_11² K_122 (25 z⁴ λ + 55 z³ λ² + 40 z² λ³ + 10 z λ⁴ + 13 z² λ - 8 λ³ + 9 λ'')/80
//!           + K_11 K_111 K_22 (32 z λ' - 20 z² λ'' + 5 z λ''' + 24 λ - 15 λ'')/40
//!           - 3 K_11 K_112 K_12 (20 z² λ - 20 z³ λ' + 5 z² λ'' - 14 z λ' + 12 λ)/20
//!           + K_11 K_12 K_222 (10 z³ λ' - 10 z² λ - 5 z² λ'' + 8 z λ' + 6 λ)/20
//!           + K_11 K_122 K_22 (20 z³ λ' - 20 z² λ - 20 z² λ'' + 36 z λ' + 5 z λ''' + 12 λ
//!           - 15 λ'')/40 - K_111 K_12² (20 z² λ - 20 z³ λ' + 5 z² λ'' - 18 z λ' + 24 λ)/20
//!           - K_111 K_22² (10 z² λ'' - 24 z λ' - 5 z λ''' + 12 λ + 15 λ'')/80
//!           - 3 K_112 K_12 K_22 (10 z² λ - 10 z³ λ' + 5 z² λ'' - 12 z λ' + 6 λ)/20
//!           - K_12² K_122 (40 z² λ - 40 z³ λ' + 5 z² λ'' - 22 z λ' + 36 λ)/20
//!           + K_12 K_22 K_222 z (4 z² λ' - 4 z λ - z λ'' + 2 λ')/4
//!           - 3 K_122 K_22² λ (5 z⁴ + 5 z³ λ - 5 z² λ' + 6 z² + 6 z λ + z λ'' - 2 λ' + 3)/16
//!           + (K_11111 + 2 K_11122 + K_12222) (z λ' - 3 λ)/8) e_1
//!           + (-3 K_11² K_112 λ (5 z⁴ + 5 z³ λ - 5 z² λ' + 6 z² + 6 z λ + z λ'' - 2 λ' + 3)/16
//!           - K_11² K_222 (10 z² λ'' - 24 z λ' - 5 z λ''' + 12 λ + 15 λ'')/80
//!           + K_11 K_111 K_12 z (4 z² λ' - 4 z λ - z λ'' + 2 λ')/4
//!           + K_11 K_112 K_22 (20 z³ λ' - 20 z² λ - 20 z² λ'' + 36 z λ' + 5 z λ''' + 12 λ
//!           - 15 λ'')/40 - 3 K_11 K_12 K_122 (10 z² λ - 10 z³ λ' + 5 z² λ'' - 12 z λ' + 6 λ)/20
//!           + K_11 K_22 K_222 (32 z λ' - 20 z² λ'' + 5 z λ''' + 24 λ - 15 λ'')/40
//!           + K_111 K_12 K_22 (10 z³ λ' - 10 z² λ - 5 z² λ'' + 8 z λ' + 6 λ)/20
//!           - K_112 K_12² (40 z² λ - 40 z³ λ' + 5 z² λ'' - 22 z λ' + 36 λ)/20
//!           - 3 K_112 K_22² (25 z⁴ λ + 55 z³ λ² + 40 z² λ³ + 10 z λ⁴ + 13 z² λ - 8 λ³ + 9 λ'')/80
//!           - K_12² K_222 (20 z² λ - 20 z³ λ' + 5 z² λ'' - 18 z λ' + 24 λ)/20
//!           - 3 K_12 K_122 K_22 (20 z² λ - 20 z³ λ' + 5 z² λ'' - 14 z λ' + 12 λ)/20
//!           - K_22² K_222 (24 z² λ - 24 z³ λ' + 10 z² λ'' - 24 z λ' - z λ''' + 12 λ + 3 λ'')/16
//!           + (K_11112 + 2 K_11222 + K_22222) (z λ' - 3 λ)/8) e_2
//!           + ((K_11⁴ + K_22⁴) (48 z⁴ λ'' + 144 z³ λ' - 44 z³ λ''' - 144 z² λ + 12 z² λ^(4)
//!           + 132 z λ' - 28 z λ''' - z λ^(5) - 132 λ + 12 λ'' + 3 λ^(4))/384
//!           - K_11 K_22 (K_11² + K_22²) (8 z³ λ''' + 12 z² λ'' - 6 z² λ^(4) - 36 z λ' + 10 z λ'''
//!           + z λ^(5) - 12 λ + 6 λ'' - 3 λ^(4))/96 + K_12² (K_11² + K_22²)
//!           × (8 z⁴ λ'' + 24 z³ λ' - 6 z³ λ''' - 24 z² λ + 2 z² λ'' + z² λ^(4) + 16 z λ' - 3 z λ'''
//!           - 24 λ + 3 λ'')/16 - K_11² K_22² (4 z³ λ''' - 4 z² λ^(4) - 12 z λ' + 4 z λ'''
//!           + z λ^(5) + 12 λ + 12 λ'' - 3 λ^(4))/64
//!           + K_11 K_12² K_22 (4 z⁴ λ'' + 12 z³ λ' - 4 z³ λ''' - 12 z² λ - 2 z² λ'' + z² λ^(4)
//!           + 14 z λ' - 3 z λ''' - 6 λ + 3 λ'')/8 - K_12⁴ (4 z⁴ λ - 2 z⁴ λ'' - 4 z² λ³ + z³ λ'''
//!           + 9 z² λ + z λ² + 9 λ)/8 - (K_11 K_1111 + K_22 K_2222) (4 z λ' - 4 z² λ'' + z λ'''
//!           + 12 λ - 3 λ'')/16 - K_1122 (K_11 + K_22) (2 z λ' - 2 z² λ'' + z λ''' + 6 λ - 3 λ'')
//!           /8 - (K_11 K_2222 + K_1111 K_22) (z λ''' - 3 λ'')/16
//!           - (5 K_111² + 6 K_111 K_122 + 12 K_1112 K_12 + 9 K_112² + 6 K_112 K_222
//!           + 12 K_12 K_1222 + 9 K_122² + 5 K_222²) (z λ' - z² λ'' + 3 λ)/24) n
//!
//! where
//!
//! A coordinate that is fixed on the stratum takes its value after any derivatives. The point is x.
//! The Q_i are abbreviations. The e_i are an orthonormal frame along the stratum. n is the inward
//! unit normal of the face, within the support. z is the offset from the face, positive inside. λ
//! is the inverse Mills ratio, where Φ' and Φ are the standard normal density and distribution
//! function. Primes on λ are derivatives.
//!     r     = 1
//!     x     = r (a sin(θ) cos(ϕ), b sin(θ) sin(ϕ), c cos(θ))
//!     Q_1   = c² sin²(θ) + a² cos²(θ) cos²(ϕ) + b² sin²(ϕ) cos²(θ)
//!     Q_2   = a² b² cos²(θ) + a² c² sin²(θ) sin²(ϕ) + b² c² sin²(θ) cos²(ϕ)
//!     e_1   = (a cos(θ) cos(ϕ), b sin(ϕ) cos(θ), -c sin(θ))/√Q_1
//!     e_2   = (-a sin(ϕ) (b² cos²(θ) + c² sin²(θ)), b cos(ϕ) (a² cos²(θ) + c² sin²(θ)),
//!             -c sin(θ) sin(ϕ) cos(θ) cos(ϕ) (a² - b²))/(√Q_2 √Q_1)
//!     n     = (-∂_r x - ⟨-∂_r x, e_1⟩ e_1 - ⟨-∂_r x, e_2⟩ e_2)/η_n
//!     z     = ⟨n, w⟩
//!     λ     = Φ'(z)/Φ(z)
//!     λ'    = -λ (z + λ)
//!     λ''   = -λ' (z + 2 λ) - λ
//!     λ'''  = -λ'' (z + 2 λ) - 2 λ' - 2 (λ')²
//!     λ^(4) = -λ''' (z + 2 λ) - 3 λ'' - 6 λ' λ''
//!     λ^(5) = -λ^(4) (z + 2 λ) - 4 λ''' - 8 λ' λ''' - 6 (λ'')²
//! Traces, norms and gradients are written out in the frame. Repeated indices run over the 2
//! directions along the stratum.
//!     tr K                    = K_11 + K_22
//!     ‖K‖²                    = K_11² + 2 K_12² + K_22²
//!     ∇_S tr K                = (K_111 + K_122) e_1 + (K_112 + K_222) e_2
//!     K                       = K_11 e_1 e_1ᵀ + K_12 (e_1 e_2ᵀ + e_2 e_1ᵀ) + K_22 e_2 e_2ᵀ
//!     K²                      = (K_11² + K_12²) e_1 e_1ᵀ + K_12 (K_11 + K_22)
//!                               × (e_1 e_2ᵀ + e_2 e_1ᵀ) + (K_12² + K_22²) e_2 e_2ᵀ
//!     K_iijj                  = K_1111 + 2 K_1122 + K_2222
//!     K_ij K_ik K_jk          = K_11³ + 3 K_11 K_12² + 3 K_12² K_22 + K_22³
//!     K_ij K_jkk e_i          = (K_11 K_111 + K_11 K_122 + K_112 K_12 + K_12 K_222) e_1
//!                               + (K_111 K_12 + K_112 K_22 + K_12 K_122 + K_22 K_222) e_2
//!     K_ijk K_jk e_i          = (K_11 K_111 + 2 K_112 K_12 + K_122 K_22) e_1
//!                               + (K_11 K_112 + 2 K_12 K_122 + K_22 K_222) e_2
//!     K_ijkk e_i e_jᵀ         = (K_1111 + K_1122) e_1 e_1ᵀ + (K_1112 + K_1222)
//!                               × (e_1 e_2ᵀ + e_2 e_1ᵀ) + (K_1122 + K_2222) e_2 e_2ᵀ
//!     K_ik K_jl K_kl e_i e_jᵀ = (K_11³ + 2 K_11 K_12² + K_12² K_22) e_1 e_1ᵀ
//!                               + K_12 (K_11² + K_11 K_22 + K_12² + K_22²) (e_1 e_2ᵀ + e_2 e_1ᵀ)
//!                               + (K_11 K_12² + 2 K_12² K_22 + K_22³) e_2 e_2ᵀ
//! K is the shape operator of the boundary within the support, which is 1 for the unit ball. Index
//! i stands for e_i, and index n for n. Each index past the second is a covariant derivative, and
//! all are symmetrised.
//!     K_11    = a b c/(√Q_2 Q_1)
//!     K_12    = ⟨∂_2 e_1, n⟩
//!     K_22    = ⟨∂_2 e_2, n⟩
//!     K_111   = ∂_θ K_11/η_1 - 2 ω_112 K_12
//!     K_112   = (2 ∂_θ K_12/η_1 + ∂_2 K_11 + ω_112 (2 K_11 - 2 K_22) - 2 ω_212 K_12)/3
//!     K_122   = (∂_θ K_22/η_1 + 2 ∂_2 K_12 + 2 ω_112 K_12 + ω_212 (2 K_11 - 2 K_22))/3
//!     K_222   = ∂_2 K_22 + 2 ω_212 K_12
//!     K_1111  = ∂_θ K_111/η_1 - 3 ω_112 K_112
//!     K_1112  = (3 ∂_θ K_112/η_1 + ∂_2 K_111 + ω_112 (3 K_111 - 6 K_122) - 3 ω_212 K_112)/4
//!     K_1122  = (2 ∂_θ K_122/η_1 + 2 ∂_2 K_112 + ω_112 (4 K_112 - 2 K_222)
//!               + ω_212 (2 K_111 - 4 K_122))/4
//!     K_1222  = (∂_θ K_222/η_1 + 3 ∂_2 K_122 + 3 ω_112 K_122 + ω_212 (6 K_112 - 3 K_222))/4
//!     K_2222  = ∂_2 K_222 + 3 ω_212 K_122
//!     K_11111 = ∂_θ K_1111/η_1 - 4 ω_112 K_1112
//!     K_11112 = (4 ∂_θ K_1112/η_1 + ∂_2 K_1111 + ω_112 (4 K_1111 - 12 K_1122) - 4 ω_212 K_1112)/5
//!     K_11122 = (3 ∂_θ K_1122/η_1 + 2 ∂_2 K_1112 + ω_112 (6 K_1112 - 6 K_1222)
//!               + ω_212 (2 K_1111 - 6 K_1122))/5
//!     K_11222 = (2 ∂_θ K_1222/η_1 + 3 ∂_2 K_1122 + ω_112 (6 K_1122 - 2 K_2222)
//!               + ω_212 (6 K_1112 - 6 K_1222))/5
//!     K_12222 = (∂_θ K_2222/η_1 + 4 ∂_2 K_1222 + 4 ω_112 K_1222 + ω_212 (12 K_1122 - 4 K_2222))/5
//!     K_22222 = ∂_2 K_2222 + 4 ω_212 K_1222
//! ρ is the density at x, per unit of the support's volume.
//!     ρ = 3/(4 π a b c)
//! The η are the lengths by which Gram-Schmidt divides. Each ∂ with an index of the frame is the
//! derivative along that unit vector. ω_ijk is the rate at which vector j of the frame turns
//! towards vector k, along vector i.
//!     η_1   = √Q_1
//!     η_2   = ‖∂_ϕ x - ⟨∂_ϕ x, e_1⟩ e_1‖
//!     η_n   = ‖-∂_r x - ⟨-∂_r x, e_1⟩ e_1 - ⟨-∂_r x, e_2⟩ e_2‖
//!     ∂_2   = (∂_ϕ - ⟨∂_ϕ x, e_1⟩ ∂_θ/η_1)/η_2
//!     ω_112 = c² sin(θ) sin(ϕ) cos(ϕ) (a² - b²)/(√Q_2 Q_1^(3/2))
//!     ω_212 = ⟨∂_2 e_1, e_2⟩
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
    kernels::Frame::point(&model.r_max, at).map(|values| Frame::unpack(&values))
}

/// The coefficients of σⁿ, for n = 0 to 4.
///
/// # Errors
/// If the point has no expansion: see [`Error::Point`].
#[inline]
pub fn coefficients(model: &Model, at: [f64; 2], offset: [f64; 1]) -> Result<[Coefficients<3>; 5], Error> {
    let (k, input) = (&model.r_max, joined(at.into_iter().chain(offset)));
    let values = kernels::Coefficients::point(k, input)?;
    if kernels::Sure::point(k, input).is_err() {
        scales(&offset).confirm(5, &values, &reruns::<kernels::Coefficients, _, _, _, _>(k, input))?;
    }
    Ok(Coefficients::unpack(&values))
}

/// What rounding errors are measured against.
fn scales(offset: &[f64]) -> Scales {
    Scales { ambient: 3, offset: super::runtime::linear::norm(offset), extent: 1e0 }
}

/// [`coefficients`] without the refusal, so that `conejet check` can name one that is not finite.
#[doc(hidden)]
#[inline]
pub fn unguarded(model: &Model, at: [f64; 2], offset: [f64; 1]) -> [Coefficients<3>; 5] {
    let input = joined(at.into_iter().chain(offset));
    Coefficients::unpack(&kernels::Coefficients::unguarded(&model.r_max, input))
}

/// The log density, the score and the Hessian, summed at `sigma`.
///
/// # Errors
/// If the point has no expansion: see [`Error::Point`].
#[inline]
pub fn series(model: &Model, at: [f64; 2], offset: [f64; 1], sigma: f64) -> Result<Series<3>, Error> {
    let (k, input) = (&model.r_max, joined(at.into_iter().chain(offset).chain([sigma])));
    let near = kernels::SeriesRest::point(k, kernels::SeriesStart::unguarded(k, input));
    near.map(|values| Series::unpack(&values)).or_else(|_| series_from_coefficients(model, input))
}

/// The summed programs decline a point where their terms may cancel: many σ from a face, or next to a pole.
#[inline]
fn series_from_coefficients(model: &Model, input: [f64; 4]) -> Result<Series<3>, Error> {
    let (k, [point @ .., sigma]) = (&model.r_max, input);
    let terms: [_; 5] = Coefficients::unpack(&kernels::Coefficients::point(k, point)?);
    let sum = Series::sum(&terms, 0, sigma)?;
    if kernels::Sure::point(k, point).is_err() {
        let others = reruns::<kernels::Coefficients, _, _, _, _>(k, point);
        scales(&point[2..]).confirm_sum::<3, 5>(&sum, 0, sigma, &others)?;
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
    Batch::new(inputs, outputs)?.run(model.instructions, &model.r_max, stages, careful)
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
    Batch::new(inputs, outputs)?.run(model.instructions, &model.r_max, stages, careful)
}

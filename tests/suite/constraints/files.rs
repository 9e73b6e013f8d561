//! Arrays that a spec takes from files.

use conejet::Spec;
use npyz::Order;

use super::refused;
use crate::suite::points::npy;
use crate::suite::support::{Scratch, conejet};

const MATRIX: [f64; 6] = [2.0, 0.5, -1.25, 1e-3, 3.0, 4.5];
const VECTOR: [f64; 3] = [0.5, 2.0, -1.25];

/// The spec with this `density` in R³, whose array `A` is a file of these `contents`.
fn read(density: &str, contents: impl AsRef<[u8]>) -> conejet::Result<Spec> {
    let scratch = Scratch::default();
    scratch.write("a.dat", contents);
    let text =
        format!("[support]\nambient = 3\ndensity = '{density}'\n[parameters]\nA = {{ file = 'a.dat' }}\n");
    Spec::read(scratch.write("spec.toml", text))
}

fn matrix(contents: impl AsRef<[u8]>) -> conejet::Result<Spec> {
    read("exp(-sum(sum(A[i,j]*x[i], i)^2, j))", contents)
}

fn vector(contents: impl AsRef<[u8]>) -> conejet::Result<Spec> {
    read("exp(-sum(A[i]*x[i], i)^2)", contents)
}

#[test]
fn a_matrix_reads_alike_however_it_was_saved() {
    let clean = "2,0.5\n-1.25,0.001\n3,4.5\n";
    let european = clean.replace(',', ";").replace('.', ",");
    for text in [
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r\r\n"),
        clean.replace(',', "\t"),
        clean.replace(',', ", "),
        format!("Run 3 of 2024\n\na,b\n{clean}\n\n"),
        // NumPy's `savetxt`, and MATLAB's `save -ascii` and `writetable`.
        "# a b\n2.000000000000000000e+00 5.000000000000000000e-01\n-1.25e+00 1.0e-03\n3.0e+00 4.5e+00\n".into(),
        "   2.0000000e+00   5.0000000e-01\n  -1.2500000e+00   1.0000000e-03\n   3.0000000e+00   4.5000000e+00\n".into(),
        format!("Var1,Var2\n{clean}"),
        // pandas.
        ",0,1\n0,2.0,0.5\n1,-1.25,0.001\n2,3.0,4.5\n".into(),
        ",a,b\n7,2.0,0.5\n3,-1.25,0.001\n9,3.0,4.5\n".into(),
        "name,a,b\nu,2.0,0.5\nv,-1.25,0.001\nw,3.0,4.5\n".into(),
        // R's `write.csv`, `write.csv2` and `write.table`.
        "\"\",\"V1\",\"V2\"\n\"1\",2,0.5\n\"2\",-1.25,0.001\n\"3\",3,4.5\n".into(),
        "\"\";\"V1\";\"V2\"\n\"1\";2;0,5\n\"2\";-1,25;0,001\n\"3\";3;4,5\n".into(),
        "\"V1\" \"V2\"\n\"1\" 2 0.5\n\"2\" -1.25 0.001\n\"3\" 3 4.5\n".into(),
        // Excel.
        format!("\u{feff}Größe;\n;\nx;y\n{european};\n").replace('\n', "\r\n"),
        format!("sep=;\n{european}"),
        european.replace("0,001", "1,00E-03"),
    ] {
        assert_eq!(matrix(&text).map(|spec| spec.parameter_values()).expect(&text), MATRIX, "{text:?}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let by_columns = [0, 2, 4, 1, 3, 5].map(|i| MATRIX[i]);
    for bytes in [utf16, npy(Order::C, &[3, 2], MATRIX), npy(Order::Fortran, &[3, 2], by_columns)] {
        assert_eq!(matrix(bytes).unwrap().parameter_values(), MATRIX);
    }
}

#[test]
fn one_row_or_one_column_is_a_vector() {
    for text in [
        "0.5,2,-1.25",
        "0,5;2;-1,25\r\n",
        "0.5\n2\n-1.25\n",
        "Run 3\n0.5\n2\n-1.25\n",
        "sep=;\n0,5\n2\n-1,25\n",
        ",0\n0,0.5\n1,2.0\n2,-1.25\n",
        ",0,1,2\n0,0.5,2.0,-1.25\n",
        "\"\",\"x\"\n\"1\",0.5\n\"2\",2\n\"3\",-1.25\n",
        "\"x\"\n\"1\" 0.5\n\"2\" 2\n\"3\" -1.25\n",
    ] {
        assert_eq!(vector(text).map(|spec| spec.parameter_values()).expect(text), VECTOR, "{text:?}");
    }
    assert_eq!(vector(npy(Order::C, &[3], VECTOR.map(|x| x as f32))).unwrap().parameter_values(), VECTOR);
    assert_eq!(vector("1\n2\n3\n").unwrap().parameter_values(), [1.0, 2.0, 3.0]);
    refused(vector(npy(Order::C, &[3, 1], VECTOR)), "holds a 3 × 1 matrix");
}

#[test]
fn what_can_be_read_in_two_ways_is_refused_with_a_way_out() {
    refused(matrix("0,1\n2,0.5\n3,4\n"), "line 1: `0,1` may be a row, or the header that pandas writes");
    assert_eq!(matrix("0.0,1\n2,0.5\n3,4\n").unwrap().parameter_values().len(), 6);
    refused(vector("0\n0.5\n2\n"), "the header that pandas writes");
    refused(matrix("1,5\n2,0.5\n3,4\n"), "the numbers of the rows");
    refused(matrix("n,a\n1,5\n2,0.5\n3,4\n"), "the numbers of the rows");
    assert_eq!(matrix("Var1,Var2\n1,5\n2,0.5\n3,4\n").unwrap().parameter_values().len(), 6);
    refused(matrix("1,250\t2\n3\t4\n5\t6\n"), "decimals or thousands");
    for column in ["0,5\n2\n-1,25\n", "0,5\n2,5\n-1,25\n"] {
        refused(vector(column), "if its commas mark decimals");
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (row, cause) in [
        ("3", "line 2: this row has 1 fields, but the first row has 2"),
        ("3,4,5", "line 2: this row has 3 fields"),
        (",", "line 2: this row has 0 fields"),
        (",4", "line 2, column 1: there is no value"),
        ("3,NaN", "line 2, column 2: `nan` is not finite"),
        ("3,1e999", "line 2, column 2: `1e999` is not finite"),
        ("NA,NA", "line 2, column 1: `na` is not a number"),
        ("#N/A,4", "line 2, column 1"),
        ("a,b", "line 2, column 1"),
        ("# 3,4", "line 2: a comment"),
    ] {
        refused(matrix(format!("1.5,2\n{row}\n5,6\n7,8\n")), &format!("a.dat: {cause}"));
    }
    refused(matrix("NA,NA\n1,2\n5,6\n7,8\n"), "line 1, column 1");
    refused(matrix("a,b,c\n1.5,2,\n5,6,\n7,8,\n"), "line 2: this row has 2 fields, but the header has 3");
    refused(vector("0.5\n\n2\n3\n"), "line 2: this row is empty");
    refused(vector(""), "no row of numbers");
    refused(vector(b"PK\x03\x04\0\0"), "neither text nor a .npy file");
    refused(matrix(npy(Order::C, &[2, 2], [1.0, 2.0, f64::NAN, 4.0])), "row 2, column 1: NaN is not finite");
    refused(matrix(npy(Order::C, &[1, 2, 3], MATRIX)), "no vector or matrix");
    refused(matrix(npy(Order::C, &[0, 3], [0.0; 0])), "no entries");
    refused(matrix(&npy(Order::C, &[3, 2], MATRIX)[..140]), "cut short");
}

#[test]
fn a_huge_or_missing_file_is_refused() {
    refused(vector(npy(Order::C, &[200_001], vec![1u8; 200_001])), "200001 entries, and the limit is 200000");
    refused(vector("1.5\n".repeat(200_001)), "200001 entries, and the limit is 200000");
    refused(vector("1.5\n".repeat(3 << 20)), "over the limit of 8 MiB");
    let text = "[support]\nambient = 1\ndensity = '1'\n[parameters]\nA = { file = 'gone.csv' }\n";
    let scratch = Scratch::default();
    let path = scratch.write("spec.toml", text);
    refused(Spec::read(&path), &format!("cannot read {}", scratch.path("gone.csv")));
    refused(Spec::read(&path), "spec.toml:5:");
}

#[test]
fn a_crate_carries_the_values_of_an_embedding() {
    let scratch = Scratch::default();
    scratch.write("q.npy", npy(Order::C, &[2, 1], [0.6, 0.8]));
    let text = "\u{feff}[support]\nambient = 1\nembed = 'Q'\ndensity = '1'\n[parameters]\nQ = { file = 'q.npy' }\n\
                [constraints]\nend = 'x1^2 <= 1'\n";
    let (spec, folder) = (scratch.write("rod.toml", text), scratch.path("rod"));
    conejet(&["generate", &spec, "--no-check", "-o", &folder]).success();
    let carried = Spec::read(scratch.path("rod/spec.toml")).unwrap();
    assert_eq!((carried.ambient(), carried.parameter_values()), (2, vec![0.6, 0.8]));
}

#[test]
fn what_is_passed_over_is_named() {
    let scratch = Scratch::default();
    scratch.write("v.csv", "O.5\n1.5\n2.5\n");
    let text = "[support]\nchart = ['t']\ndensity = 'v[1]'\n[coordinates]\nt = [0, 1]\n[parameters]\nv = { file = 'v.csv' }";
    let run = conejet(&["info", &scratch.write("spec.toml", text)]);
    assert!(run.status == 0 && run.stderr.contains("line 1 is no row of numbers: `O.5`"), "{run:?}");
}

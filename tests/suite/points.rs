//! `eval --points` and `sample`, with their files.

use npyz::{NpyFile, Order, WriteOptions, WriterBuilder};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use conejet::cli::points::{LayoutArgs, Reader};

use super::support::{Run, Scratch, conejet};

const CLEAN: &str = "y1,y2,sigma\n0.9,0.1,0.05\n-0.25,1.5,0.5\n";

fn eval(contents: impl AsRef<[u8]>, options: &[&str]) -> Run {
    let scratch = Scratch::default();
    conejet(&[&["eval", "examples/moons.toml", "--points", &scratch.write("in", contents)], options].concat())
}

pub fn npy<T: npyz::AutoSerialize>(
    order: Order,
    shape: &[u64],
    values: impl IntoIterator<Item = T>,
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer =
        WriteOptions::new().default_dtype().order(order).shape(shape).writer(&mut bytes).begin_nd().unwrap();
    writer.extend(values).unwrap();
    writer.finish().unwrap();
    bytes
}

fn numbers(csv: &str) -> Vec<f64> {
    csv.lines().skip(1).flat_map(|line| line.split(',')).map(|field| field.parse().unwrap()).collect()
}

#[test]
fn a_file_gives_what_single_points_give() {
    let table = eval(CLEAN, &["--fields", "hessian,score"]).success();
    assert!(
        table.starts_with(
            "score1,score2,hessian1_1,hessian1_2,hessian2_1,hessian2_2,error_estimate,converged\n"
        )
    );
    let single =
        conejet(&["eval", "examples/moons.toml", "--y", "-0.25,1.5", "--sigma", "0.5", "--format", "json"])
            .json();
    assert_eq!(single["score"][1], numbers(&table)[9]);
    assert_eq!(eval(CLEAN, &["--format", "json"]).json()[1], single);
}

#[test]
fn files_as_people_save_them_read_alike() {
    let want = eval(CLEAN, &[]).success();
    for text in [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', ";").replace('\n', ";\n\n") + ";;\n;;\n",
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', "\t").replace('.', ","),
        format!("sep=,\nRun 3, of 2024\n,,\nseed,1,2\n\n{CLEAN}"),
        "Run 3\nx y sigma\n0.9 0.1 0.05\n-0.25 1.5 0.5\n".into(),
        "Test points\n0.9,0.1,0.05\n-0.25,1.5,0.5\n".into(),
        "y,x,sigma,label\n0.1,0.9,0.05,3\n1.5,-0.25,0.5,4\n".into(),
        "lon,lat,town,sigma\n0.9,0.1,\"a, b\nc\",0.05\n-0.25,1.5,d,0.5\n".into(),
        "# sigma x0 x1\n0.05 0.9 0.1\n0.5 -0.25 1.5\n".into(),
        // The defaults of pandas, of R's `write.csv`, `write.csv2` and `write.table`, and of MATLAB.
        ",0,1,2\n0,0.9,0.1,0.05\n1,-0.25,1.5,0.5\n".into(),
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0.9,0.1,0.05\n\"2\",-0.25,1.5,0.5\n".into(),
        "\"\";\"X1\";\"X2\";\"sigma\"\n\"1\";0,9;0,1;0,05\n\"2\";-0,25;1,5;0,5\n".into(),
        "\"V1\" \"V2\" \"V3\"\n\"1\" 0.9 0.1 0.05\n\"2\" -0.25 1.5 0.5\n".into(),
        "Var1,Var2,Var3\n0.9,0.1,0.05\n-0.25,1.5,0.5\n".into(),
        "   9.0000000e-01   1.0000000e-01   5.0000000e-02\n  -2.5000000e-01   1.5000000e+00   5.0000000e-01\n".into(),
        CLEAN.replace(',', "\t"),
        format!("# a remark\n# {}", CLEAN.replace(',', "  ")),
        "0.9,0.1,0.05\n-0.25,1.5,0.5".into(),
        "y1,y2,label,sigma\n0.9,0.1,upper,0.05\n-0.25,1.5,lower,0.5".into(),
        ",\"Sigma\", y2,y1\n0,5e-2,0.1,0.9\n1,.5,+1.5,\"-0.25\"\n".into(),
    ] {
        assert_eq!(eval(&text, &[]).success(), want, "{text:?}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(eval(utf16, &[]).success(), want);
    assert_eq!(eval([b"Gr\xf6\xdfe\n", CLEAN.as_bytes()].concat(), &[]).success(), want);
}

#[test]
fn what_can_be_read_in_two_ways_is_refused_until_an_option_settles_it() {
    let settled = |text: &str, option: [&str; 2], meaning: &str| {
        eval(text, &[]).refused(&option.join(" "));
        assert_eq!(eval(text, &option).success(), eval(format!("y1,y2,sigma\n{meaning}"), &[]).success());
    };
    settled("0,1,2\n0.9,0.1,0.5\n", ["--header", "yes"], "0.9,0.1,0.5");
    settled("0,1,2\n0.9,0.1,0.5\n", ["--header", "no"], "0,1,2\n0.9,0.1,0.5");
    settled("1,0,1\n2,0,1\n3,0,1\n", ["--header", "no"], "1,0,1\n2,0,1\n3,0,1\n");
    settled("1,250\t0\t1\n", ["--decimal", "comma"], "1.25,0,1");
    eval("1.250;0,5;1\n", &[]).refused("another decimal mark");
    for header in ["x,y,z", "a,b,c", "y1,y3,sigma", "id,x,sigma", "x1,x1,sigma"] {
        eval(format!("{header}\n1,2,3\n"), &["--sigma", "1"]).refused("line 1");
    }
}

#[test]
fn no_row_vanishes() {
    for row in [",,", "NA,NA,NA", "#N/A,#N/A,#N/A", "0.9,x,1", "1,2", "\"\""] {
        eval(format!("{CLEAN}{row}\n1,2,3\n"), &[]).refused("line 4");
        eval(format!("x,y,sigma\n{row}\n1,2,3\n"), &[]).refused("line 2");
    }
    for row in ["NA,NA,NA", "#N/A,#N/A,#N/A", "0.9,x,1", ",2,1", "−1,−2,1"] {
        eval(format!("{row}\n1,2,3\n"), &[]).refused("line 1");
    }
    for labels in [["\"a", "b"], ["\"a", "b\""]] {
        let text = format!("y1,y2,sigma,label\n1,2,3,{}\n1,2,3,{}\n", labels[0], labels[1]);
        eval(text, &[]).refused("line 2: a quote");
    }
    let scratch = Scratch::default();
    let column = scratch.write("in", "y1\n0.5\n\n0.7\n");
    conejet(&["eval", "examples/half_line.toml", "--sigma", "1", "--points", &column]).refused("line 3");
}

#[test]
fn a_bad_row_is_named_by_its_line() {
    for (row, cause) in [
        ("1,x,1", "`x` is not a number"),
        ("1,2", "column 3 has no value"),
        ("1,2,3,4", "`4` is past"),
        ("1,nan,1", "y must be finite"),
        ("1,2,0", "y must be finite, and σ"),
        ("#N/A,2,1", "`#N/A` is not"),
    ] {
        eval(format!("{CLEAN}\n{row}"), &[]).refused(&format!("line 5: {cause}"));
        eval(format!("{CLEAN}\n{row}\n").replace('\n', "\r\n"), &[]).refused("line 5");
    }
    eval(CLEAN.replace("sigma", "sigam"), &[]).refused("`sigma`");
    eval(CLEAN, &["--sigma", "1"]).refused("leave out --sigma");
    eval("1,2\n", &[]).refused("give --sigma");
}

#[test]
fn a_failed_run_leaves_the_old_output() {
    let scratch = Scratch::default();
    let output = scratch.write("out.csv", "old");
    eval(format!("{CLEAN}oops"), &["-o", &output]).refused("line 4");
    assert_eq!(std::fs::read_to_string(output).unwrap(), "old");
}

#[test]
fn a_miss_is_marked_and_the_other_rows_are_kept() {
    let run = eval("0,1,0.001\n0,0,1\n", &["--method", "expansion", "--fields", "log_density"]);
    assert!(
        run.status == 1 && run.stderr.contains("1 of 2 points") && run.stderr.contains("line 2"),
        "{run:?}"
    );
    assert_eq!([numbers(&run.stdout)[2], numbers(&run.stdout)[5]], [1.0, 0.0]);
}

#[test]
fn npy_files_of_either_width_and_order_match_csv() {
    // More rows than are fetched at a time, of numbers that both widths hold exactly.
    let rows: Vec<_> = (0..5000).map(|i| [i as f32 / 16384.0 - 0.125, 1.0, 1.0 / 256.0]).collect();
    let text: String =
        rows.iter().map(|row| format!("{},{},{}\n", f64::from(row[0]), row[1], row[2])).collect();
    let want = numbers(&eval(text, &["--fields", "score"]).success());
    let by_columns = (0..3).flat_map(|column| rows.iter().map(move |row| row[column]));
    let doubles = npy(Order::C, &[5000, 3], rows.as_flattened().iter().map(|&x| f64::from(x)));
    let scratch = Scratch::default();
    for bytes in [npy(Order::Fortran, &[5000, 3], by_columns), doubles.clone()] {
        eval(bytes, &["--fields", "score", "-o", &scratch.path("out.npy")]).success();
        let file = NpyFile::new(std::fs::File::open(scratch.path("out.npy")).unwrap()).unwrap();
        assert_eq!(file.shape(), [5000, 4]);
        assert_eq!(file.into_vec::<f64>().unwrap(), want);
    }
    eval(&doubles[..doubles.len() - 9], &[]).refused("cut short");
    let whole = eval("1,2,3", &[]).success();
    assert_eq!(eval(npy(Order::C, &[1, 3], [1i64, 2, 3]), &[]).success(), whole);
    assert_eq!(eval(npy(Order::Fortran, &[1, 3], [1u8, 2, 3]), &[]).success(), whole);
    eval(npy(Order::C, &[1, 3], [true; 3]), &[]).refused("not float32, float64 or integers");
}

#[test]
fn damaged_files_never_panic() {
    let (scratch, mut random) = (Scratch::default(), rand_pcg::Pcg64::seed_from_u64(7));
    for original in [CLEAN.into(), npy(Order::Fortran, &[2, 3], [0.5; 6])] {
        for _ in 0..1000 {
            let mut bytes: Vec<u8> = original.clone();
            for _ in 0..3 {
                let place = random.random_range(0..bytes.len());
                bytes[place] = *b",; \t\n\r\"#-e09()\xff".choose(&mut random).unwrap();
            }
            let reader =
                Reader::open(scratch.write("in", bytes).as_ref(), 2, [None; 2], LayoutArgs::default());
            if let Ok(Some(batch)) = reader.and_then(|mut reader| reader.next_batch(100)) {
                assert_eq!(batch.y.len(), 2 * batch.sigma.len());
            }
        }
    }
}

#[test]
fn samples_depend_on_the_seed_alone() {
    let sample = |count, seed| {
        conejet(&[
            "sample",
            "examples/circles.toml",
            "-n",
            count,
            "--sigma",
            "0",
            "--alpha",
            "2",
            "--seed",
            seed,
        ])
        .success()
    };
    let points = sample("3000", "1");
    assert!(points.starts_with(&sample("1500", "1")) && !points.starts_with(&sample("5", "2")));
    let radii: Vec<_> = numbers(&points).chunks(2).map(|y| y[0].hypot(y[1])).collect();
    let count = |radius: f64| radii.iter().filter(|&&r| (r - radius).abs() < 1e-12).count();
    assert!(count(2.0) + count(1.6) == 3000 && count(2.0).abs_diff(1500) < 110);
}

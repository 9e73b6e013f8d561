//! Pictures, judged by the shapes in their SVG.

use super::support::{Scratch, conejet, spec_text};

fn plot(arguments: &str) -> String {
    conejet(&[&["plot"], &arguments.split(' ').collect::<Vec<_>>()[..]].concat()).success()
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    element.split_once(&format!(" {name}=\"")).unwrap().1.split('"').next().unwrap()
}

fn points(element: &str) -> Vec<[f64; 2]> {
    let pairs = attribute(element, "points").split_whitespace().map(|pair| pair.split_once(',').unwrap());
    pairs.map(|(x, y)| [x, y].map(|number| number.parse().unwrap())).collect()
}

/// The curves of one colour, without their samples in the legend.
fn curves(svg: &str, colour: &str) -> Vec<Vec<[f64; 2]>> {
    let lines = svg.lines().filter(|line| line.starts_with("<polyline") && line.contains(colour));
    lines.map(points).filter(|points| points.len() > 2).collect()
}

const ORDER_COLOURS: [&str; 3] = ["#E69F00", "#56B4E9", "#D55E00"];

#[test]
fn each_order_converges_one_power_faster() {
    let svg = plot("examples/disk.toml --kind convergence --order 2 --at t=0.7 --sigma 0.05");
    let slope = |curve: &Vec<[f64; 2]>| (curve[6][1] - curve[0][1]) / (curve[6][0] - curve[0][0]);
    let slopes = ORDER_COLOURS.map(|colour| curves(&svg, colour).iter().map(slope).collect::<Vec<_>>());
    for (order, of_order) in slopes.iter().enumerate() {
        assert_eq!(of_order.len(), 3);
        for (slope, first) in of_order.iter().zip(&slopes[0]) {
            assert!((slope / first - (order + 1) as f64).abs() < 0.1, "{slopes:?}");
        }
    }
}

#[test]
fn a_profile_passes_through_the_exact_values() {
    for arguments in ["disk.toml --stratum r_max", "helix.toml --stratum t_min", "lollipop.toml"] {
        let svg = plot(&format!("examples/{arguments} --order 2 --sigma 0.05"));
        let curve = curves(&svg, ORDER_COLOURS[2]).concat();
        let dots: Vec<&str> = svg.lines().filter(|line| line.starts_with("<circle")).skip(1).collect();
        assert_eq!(dots.len(), 3 * 25);
        for dot in dots {
            let [x, y] = ["cx", "cy"].map(|name| attribute(dot, name).parse::<f64>().unwrap());
            // The dots have a radius of 8.
            assert!(
                curve.iter().any(|point| (point[0] - x).hypot(point[1] - y) <= 8.0),
                "{arguments}: {dot}"
            );
        }
    }
}

#[test]
fn arrows_point_to_a_point_mass_and_its_name_stays_text() {
    let scratch = Scratch::default();
    let spec = scratch
        .write("dot.toml", spec_text(&["0", "5", "0"], "1", "").replace("chart", "name = '<a> & b'\nchart"));
    let svg =
        conejet(&["plot", &spec, "--slice", "y2=5.1", "--window", "-1,1,-1,1", "--sigma", "0.1"]).success();
    assert!(svg.contains("&lt;a&gt; &amp; b") && svg.contains("Slice y2 = 5.1.") && svg.contains("\ny3\n"));
    let heads: Vec<_> = svg.lines().filter(|line| line.starts_with("<polygon")).map(points).collect();
    let centre = [0, 1].map(|i| heads.iter().map(|head| head[1][i]).sum::<f64>() / heads.len() as f64);
    let away = |point: [f64; 2]| (point[0] - centre[0]).hypot(point[1] - centre[1]);
    assert!(heads.len() > 400 && heads.iter().all(|head| away(head[1]) < away(head[0])));
}

#[test]
fn pictures_that_cannot_be_drawn_are_refused() {
    let refused = |options: &[&str], cause| {
        conejet(&[&["plot", "examples/disk.toml"], options].concat()).refused(cause)
    };
    refused(&["-o", "disk.png"], "SVG");
    refused(&["--sigma", "1e-4"], "--window");
    refused(&["--sigma", "-1"], "positive");
    refused(&["--slice", "y1=0"], "must leave 2");
    refused(&["--window", "1,0,0,1"], "increasing");
    refused(&["--stratum", "r_max", "--a", "0"], "cannot be zero");
}

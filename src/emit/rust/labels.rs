//! The names of what goes into a kernel, and the labels of what comes out.

use crate::spec::{Component, Spec};

pub fn parameters(spec: &Spec) -> Vec<String> {
    spec.parameters.iter().map(|parameter| parameter.name.clone()).collect()
}

pub fn coordinates(component: &Component) -> Vec<String> {
    component.coordinates.iter().map(|u| u.name.clone()).collect()
}

pub fn vector(name: &str, length: usize) -> Vec<String> {
    (0..length).map(|i| format!("{name}[{i}]")).collect()
}

pub fn matrix(name: &str, rows: usize, columns: usize) -> Vec<String> {
    (0..rows).flat_map(|i| vector(&format!("{name}[{i}]"), columns)).collect()
}

pub fn triangle(name: &str, size: usize) -> Vec<String> {
    (0..size).flat_map(|i| (i..size).map(move |j| format!("{name}[{i}][{j}]"))).collect()
}

pub fn coefficients(d: usize, order: usize) -> Vec<String> {
    let labels = |n| {
        let name = |field: &str| format!("{field}_{n}");
        [vec![name("C"), name("L")], vector(&name("S"), d), triangle(&name("H"), d), vector(&name("Sdot"), d)]
            .concat()
    };
    (0..=order).flat_map(labels).collect()
}

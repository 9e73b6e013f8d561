//! What tensors, their components and the indices of the frame are called.

use super::{Shape, Tensor};

impl Shape {
    /// The subscript that tells faces apart, if there are several.
    pub fn face_suffix(&self, face: usize) -> String {
        if self.faces == 1 { String::new() } else { format!("_{{{}}}", face + 1) }
    }

    /// How an index of the frame is written.
    pub fn label(&self, index: usize) -> String {
        match (index.checked_sub(self.along), self.faces) {
            (Some(_), 1) => "n".into(),
            (Some(face), _) => (face + 1).to_string(),
            (None, 1..) if self.along == 1 => "s".into(),
            (None, 2..) => format!("s{}", index + 1),
            (None, _) => (index + 1).to_string(),
        }
    }

    pub fn subscript(&self, indices: &[usize]) -> String {
        subscript(indices.iter().map(|&index| self.label(index)))
    }

    pub fn letter(&self, tensor: Tensor) -> String {
        match tensor {
            Tensor::Face(face) if self.faces > 1 => format!("K^{{({})}}", face + 1),
            Tensor::Face(_) => "K".into(),
            Tensor::Support => "II".into(),
            Tensor::LogDensity => "ℓ".into(),
        }
    }

    pub fn component_name(&self, tensor: Tensor, indices: &[usize]) -> String {
        let (m, rank) = (self.dimension(), indices.len());
        match (tensor, indices) {
            (Tensor::Support, _) if m == 1 => derivative_name("κ", rank - 2),
            (Tensor::Face(face), _) if m == 2 => {
                derivative_name(&format!("κ{}", self.face_suffix(face)), rank - 2)
            }
            (Tensor::LogDensity, _) if m == 1 && self.faces == 1 => derivative_name("β", rank - 1),
            (Tensor::LogDensity, _) if m == 1 => derivative_name("ℓ", rank),
            (Tensor::LogDensity, &[index]) if index >= self.along => {
                format!("β{}", self.face_suffix(index - self.along))
            }
            (Tensor::Support | Tensor::Face(_), &[index, _]) if self.principal => {
                format!("κ_{{{}}}", index + 1)
            }
            _ => self.letter(tensor) + &self.subscript(indices),
        }
    }
}

/// Labels side by side, with commas if any has more than one character.
pub fn subscript(labels: impl IntoIterator<Item = String>) -> String {
    let labels: Vec<String> = labels.into_iter().collect();
    let separator = if labels.iter().any(|label| label.len() > 1) { "," } else { "" };
    format!("_{{{}}}", labels.join(separator))
}

/// κ, κ', κ'', κ''' and then κ⁽⁴⁾.
pub fn derivative_name(name: &str, order: usize) -> String {
    if order <= 3 { format!("{name}{}", "'".repeat(order)) } else { format!("{name}^{{({order})}}") }
}

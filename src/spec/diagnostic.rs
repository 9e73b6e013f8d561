//! Messages that show a place in the file, and suggestions for misspelt words.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{Span, Spec};
use crate::{Error, ErrorKind};

/// What is wrong and where, before it is set in its source.
#[derive(Clone, Debug)]
pub(super) struct Diagnostic {
    pub span: Span,
    pub message: String,
}

pub(super) type Reading<T> = Result<T, Diagnostic>;

pub(super) fn fault<T>(span: &Span, message: impl Into<String>) -> Reading<T> {
    Err(Diagnostic { span: span.clone(), message: message.into() })
}

impl Diagnostic {
    pub fn render(&self, source: &str, origin: &str) -> Error {
        let span = source.floor_char_boundary(self.span.start)..source.ceil_char_boundary(self.span.end);
        let snippet = Snippet::source(source).path(origin).annotation(AnnotationKind::Primary.span(span));
        let report = Level::ERROR.no_name().primary_title(&self.message).element(snippet);
        ErrorKind::Spec.error(Renderer::plain().render(&[report]))
    }
}

#[doc(hidden)]
impl Spec {
    /// Bad input, shown with a caret under `span`.
    pub fn error_at(&self, span: &Span, message: impl Into<String>) -> Error {
        Diagnostic { span: span.clone(), message: message.into() }.render(&self.source, &self.origin)
    }
}

/// The end of a message about an unknown `word`: "; did you mean `x`?", or else a few of the
/// candidates, or nothing if there are none.
pub fn suggest(word: &str, candidates: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const LISTED: usize = 12;
    let candidates: Vec<String> = candidates.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let word: String = word.to_lowercase().chars().take(super::limits::MAX_NAME).collect();
    let allowed = (word.chars().count() + 1) / 3;
    let nearest = candidates.iter().map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    match nearest.min_by_key(|&(distance, _)| distance) {
        None => String::new(),
        Some((distance, name)) if distance <= allowed => format!("; did you mean `{name}`?"),
        Some(_) => {
            let listed: Vec<_> = candidates.iter().take(LISTED).map(|name| format!("`{name}`")).collect();
            let more = if candidates.len() > LISTED { ", ..." } else { "" };
            format!("; expected one of {}{more}", listed.join(", "))
        }
    }
}

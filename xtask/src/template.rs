//! The files under `templates/`.

/// Embeds a template, or fills in its `{{key}}` marks. Each value must be a checked name, or
/// already quoted for its place.
macro_rules! template {
    ($path:literal $(, $key:ident = $value:expr)* $(,)?) => {
        crate::template::fill(
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/", $path)),
            &[$((stringify!($key), &$value)),*],
        )
    };
}
pub(crate) use template;

pub(crate) fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let template = template.replace("\r\n", "\n");
    values
        .iter()
        .fold(template, |text, (key, value)| text.replace(&format!("{{{{{key}}}}}"), value))
}

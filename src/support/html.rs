//! What all pages share. maud escapes each piece of text that goes into one.

use base64::prelude::*;
use maud::{DOCTYPE, Markup, PreEscaped, html};

const STYLE: &str = include_str!("page.css");
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/// A page that needs no other file. Its policy makes the browser refuse any script.
pub fn page(title: &str, body: Markup) -> String {
    page_with(POLICY, title, body)
}

/// The same for a page with scripts inside it. It still cannot ask the network for anything.
pub fn page_with_scripts(title: &str, body: Markup) -> String {
    page_with(&format!("{POLICY}; script-src 'unsafe-inline' data:"), title, body)
}

fn page_with(policy: &str, title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(policy);
                meta name="viewport" content="width=device-width";
                title { (title) }
                style { (PreEscaped(STYLE)) }
            }
            body { h1 { (title) } (body) }
        }
    };
    page.into_string()
}

pub fn png_address(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}

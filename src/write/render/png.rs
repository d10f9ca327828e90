//! The SVG picture as a PNG.

use resvg::{tiny_skia, usvg};

/// Pixels for each unit of the SVG, so that the hole names stay sharp.
const SCALE: f32 = 1.5;

/// Uses only the built-in font, so the picture is the same on every machine.
///
/// Also says whether that font has every character of the text.
pub(crate) fn png(svg: &str) -> Result<(Vec<u8>, bool), String> {
    let fonts = usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        fonts.load_font_data(dejavu::sans::bold().to_vec());
        fonts
    });
    let resolvers = usvg::Resolvers {
        font: &fonts,
        ..Default::default()
    };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
        .map_err(|error| error.to_string())?;
    let width = (tree.size().width() * SCALE) as u32;
    let height = (tree.size().height() * SCALE) as u32;
    let mut pixels = tiny_skia::Pixmap::new(width, height).ok_or("the picture has no size")?;
    let transform = tiny_skia::Transform::from_scale(SCALE, SCALE);
    resvg::render(&tree, transform, &mut pixels.as_mut());
    let lacks_glyph = |node: &usvg::Node| match node {
        usvg::Node::Text(text) => text
            .layouted()
            .iter()
            .flat_map(|span| &span.positioned_glyphs)
            .any(|glyph| glyph.id.0 == 0),
        _ => false,
    };
    let bytes = pixels.encode_png().map_err(|error| error.to_string())?;
    Ok((bytes, !tree.root().children().iter().any(lacks_glyph)))
}

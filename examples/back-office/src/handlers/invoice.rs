//! An invoice as a PNG.

use aicf_runtime::{Allowed, Handler, HandlerError};
use base64::prelude::{BASE64_STANDARD, Engine};
use font8x8::{BASIC_FONTS, UnicodeFonts};

use crate::office::Office;
use crate::tools::shop::invoice::show;

const COLUMNS: usize = 60;
const LINE_HEIGHT: usize = 12;

impl Handler<show::Capability> for Office {
    async fn handle(&self, call: Allowed<show::Capability>) -> Result<show::Output, HandlerError> {
        let order = self.order(call.input().customer_id, call.input().order_id).await?;
        let mut text = vec![format!("Invoice {}", order.id), order.placed_on.to_string()];
        text.extend(
            order
                .lines
                .iter()
                .map(|line| format!("{:>6} x {:<30} {:>12}", line.quantity, line.item, line.price)),
        );
        text.push(format!("Total: {} {}", order.total(), order.currency));
        Ok(show::Output { total: order.total(), image: BASE64_STANDARD.encode(draw(&text)?) })
    }
}

/// One bit for each pixel, so that a row of a glyph is one byte of the image.
fn draw(text: &[String]) -> Result<Vec<u8>, png::EncodingError> {
    let mut pixels = vec![0xff; COLUMNS * LINE_HEIGHT * text.len()];
    for (line, words) in text.iter().enumerate() {
        for (column, character) in words.chars().take(COLUMNS).enumerate() {
            for (row, bits) in BASIC_FONTS.get(character).unwrap_or([0x7e; 8]).into_iter().enumerate() {
                pixels[(line * LINE_HEIGHT + 2 + row) * COLUMNS + column] = !bits.reverse_bits();
            }
        }
    }
    let mut image = Vec::new();
    let mut encoder = png::Encoder::new(&mut image, COLUMNS as u32 * 8, (LINE_HEIGHT * text.len()) as u32);
    encoder.set_depth(png::BitDepth::One);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(image)
}

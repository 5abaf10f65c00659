//! Bytes as UTF-8, for every reader in the workspace. chardetng guesses the encoding.

use std::io::{self, Chain, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

const SAMPLE_BYTES: u64 = 1 << 14;

/// The text of `source` in UTF-8, without a byte-order mark.
///
/// ```
/// let text = std::io::read_to_string(decoding::decode(&b"gro\xdf: \x8010"[..])).unwrap();
/// assert_eq!(text, "groß: €10");
/// ```
pub fn decode<R: Read>(source: R) -> impl Read {
    Decoder { ascii: Some(source), rest: None }
}

/// The bytes read for the guess, and then the others.
type Resumed<R> = Chain<Cursor<Vec<u8>>, R>;

/// ASCII says nothing of the encoding, so the guess waits for the first other byte.
struct Decoder<R> {
    ascii: Option<R>,
    rest: Option<DecodeReaderBytes<Resumed<R>, Vec<u8>>>,
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(source) = &mut self.ascii {
            let length = source.read(buffer)?;
            if buffer[..length].is_ascii() {
                return Ok(length);
            }
            let mut start = buffer[..length].to_vec();
            let is_all = source.take(SAMPLE_BYTES).read_to_end(&mut start)? < SAMPLE_BYTES as usize;
            let first = start.iter().take_while(|byte| byte.is_ascii()).count();
            let end = start.len().min(first + SAMPLE_BYTES as usize);
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&start[..end], is_all && end == start.len());
            // With little to go by, a Western European encoding is the likeliest.
            let encoding = detector.guess(Some(b"uk"), Utf8Detection::Allow);
            let mut builder = DecodeReaderBytesBuilder::new();
            builder.encoding(Some(encoding)).bom_override(true).strip_bom(true);
            self.rest =
                self.ascii.take().map(|source| builder.build(Cursor::new(start).chain(source)));
        }
        self.rest.as_mut().map_or(Ok(0), |rest| rest.read(buffer))
    }
}

// make c-library
// rustc --edition 2021 examples/from_rust.rs -L build/c -o build/from_rust && build/from_rust
use std::ffi::CString;
use std::os::raw::{c_char, c_int};

#[link(name = "pokereval", kind = "static")]
extern "C" {
    fn pokereval_parse_cards(text: *const c_char, out: *mut u8, room: c_int) -> c_int;
    fn pokereval_rank_hands(cards: *const u8, n: usize, k: c_int, out: *mut i16) -> usize;
}

fn parse(text: &str) -> Option<[u8; 7]> {
    let (text, mut cards) = (CString::new(text).ok()?, [0; 7]);
    let count = unsafe { pokereval_parse_cards(text.as_ptr(), cards.as_mut_ptr(), 7) };
    (count == 7).then_some(cards)
}

/// The hands' ranks, or the index of the first that is invalid.
fn rank_hands(hands: &[[u8; 7]]) -> Result<Vec<i16>, usize> {
    let mut ranks = vec![0; hands.len()];
    match unsafe { pokereval_rank_hands(hands.as_ptr().cast(), hands.len(), 7, ranks.as_mut_ptr()) } {
        0 => Ok(ranks),
        _ => Err(ranks.iter().position(|&rank| rank == 0).unwrap()),
    }
}

fn main() {
    // The third hand has the king of hearts twice.
    let hands = ["AsKs Kh9s4d2c9d", "KdQc Kh9s4d2c9d", "KhQc Kh9s4d2c9d"].map(|text| parse(text).unwrap());
    println!("{:?} {:?}", rank_hands(&hands[..2]), rank_hands(&hands));
}

//! Baseline: the DP as written in a contest, with `input!` and no validation.

use proconio::input;

fn main() {
    input! { n: usize, piles: [usize; n] }
    let (a1, s) = (piles[0], piles[0] + piles[1]);
    let x = piles[2..].iter().fold(0, |xor, pile| xor ^ pile);

    let mut dp = [[[None; 2]; 2]; 51];
    dp[0][0][0] = Some(0);
    for i in 0..50 {
        let (a1_bit, s_bit, x_bit) = (a1 >> i & 1, s >> i & 1, x >> i & 1);
        for carry in 0..2 {
            for over in 0..2 {
                let Some(a) = dp[i][carry][over] else {
                    continue;
                };
                for a_bit in 0..2 {
                    let bit_sum = a_bit + (a_bit ^ x_bit) + carry;
                    if bit_sum & 1 == s_bit {
                        let next_over = if a_bit == a1_bit { over } else { a_bit };
                        let max_a = &mut dp[i + 1][bit_sum >> 1][next_over];
                        *max_a = Some(a | a_bit << i).max(*max_a);
                    }
                }
            }
        }
    }
    match dp[50][0][0] {
        Some(a) if a > 0 => println!("{}", a1 - a),
        _ => println!("-1"),
    }
}

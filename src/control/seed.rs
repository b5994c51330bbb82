//! Random streams that depend on the seed, their purpose and the replicate, and on nothing else.

use rand::SeedableRng;

pub type Rng = rand_chacha::ChaCha8Rng;

/// The stream for one replicate of one kind of work. `purpose` may hold a variable's name, which
/// makes a stream independent of column order.
pub fn stream(seed: u32, purpose: &str, replicate: usize) -> Rng {
    // FNV-1a, spelled out because results must not change with the platform or a library's version.
    let bytes = seed.to_le_bytes().into_iter().chain(purpose.bytes());
    let key =
        bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    let mut rng = Rng::seed_from_u64(key);
    rng.set_stream(replicate as u64);
    rng
}

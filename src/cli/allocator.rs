//! Suits glibc's allocator to the number of threads.

/// glibc keeps freed tables in a heap for each thread, up to 32 MB apiece. With few threads that
/// saves time, and so does growing the heaps in large steps. With many, what they have freed would count
/// against `--memory`, so it goes back to the system.
#[allow(unsafe_code, reason = "no safe call tunes the allocator")]
pub(crate) fn suit(threads: usize) {
    let settings: &[(libc::c_int, libc::c_int)] = match threads {
        // Any setting stops the threshold from rising to 32 MB by itself.
        ..=4 => &[(libc::M_TOP_PAD, 16 << 20), (libc::M_MMAP_THRESHOLD, 32 << 20)],
        _ => &[(libc::M_MMAP_THRESHOLD, 1 << 20)],
    };
    for &(name, bytes) in settings {
        // SAFETY: it only sets a size, and takes the allocator's lock to do so.
        unsafe { libc::mallopt(name, bytes) };
    }
}

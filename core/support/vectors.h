#pragma once

// Compiles a function for several generations of processor, of which the best is picked at run time. Each
// does the same arithmetic in the same order, so the results are the same everywhere.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
#define COPPICE_VECTORISED [[gnu::target_clones("avx512f", "avx2", "popcnt", "default")]]
#else
#define COPPICE_VECTORISED
#endif

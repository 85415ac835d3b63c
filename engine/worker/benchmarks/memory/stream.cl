// Kernels that write every element of their output once.

typedef VECTOR(uint, WIDTH) Words;
typedef VECTOR(float, WIDTH) Floats;

// A CPU reads a cache line before it writes it, unless the store bypasses the cache.
#if BYPASS
#define STORE(value, address) __builtin_nontemporal_store(value, address)
#else
#define STORE(value, address) *(address) = (value)
#endif

#define WALK(value) \
    const uint item = get_global_id(0); \
    if (item >= items) \
        return; \
    uint at = FIRST(item); \
    for (uint done = 0; done < RUN; ++done, at += TILE) \
        STORE(value, out + at)

#define LANES4 (uint4)(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du, 0x27d4eb2fu)
#define LANES16 (uint16)(LANES4, LANES4 * 3, LANES4 * 5, LANES4 * 7)

kernel void write_all(global Words* out, uint items, uint salt) {
    WALK(PASTE(LANES, WIDTH) * (at % 256 * 2 + salt));
}

kernel void copy(global Words* out, uint items, global const Words* in) {
    WALK(in[at]);
}

kernel void triad(global Floats* out, uint items, global const Floats* a, global const Floats* b) {
    WALK(a[at] + 3.0f * b[at]);
}

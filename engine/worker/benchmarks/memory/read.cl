// Sums every word that it reads. Reads lie `stride` vectors apart, and wrap around at `mask`.

typedef VECTOR(uint, WIDTH) Value;

// A CPU core fetches more at once when it follows several streams.
#define PART (RUN / STREAMS)
#define TAKE(stream) sum += in[(at + stream * PART) * stride & mask];

kernel void read_sum(global const Value* in, global uint* tally, uint items, uint stride, uint mask) {
    const uint item = get_global_id(0);
    Value sum = 0;
    if (item < items) {
        uint at = FIRST(item);
#if TILE > 1
        // Masking each step keeps AMD's compiler from making a slow multiplication of it.
        at = at * stride & mask;
        // Each round goes on into the next block.
        for (uint left = ROUNDS; left != 0; --left) {
            TIMES(RUN, sum += in[at]; at = (at + TILE * stride) & mask;)
        }
#else
        for (uint left = PART; left != 0; --left, ++at) {
            EACH(STREAMS, TAKE)
        }
#endif
    }
#if TILE > 1
    ADD_GROUP_TO_TALLY(tally, FOLD(WIDTH, sum));
#else
    if (item < items)
        tally[item] += FOLD(WIDTH, sum);
#endif
}

// Sums FUNCTION over points that move along, in four independent chains.

typedef VECTOR(float, WIDTH) Value;

#define LOAD(chain) Value x##chain = seeds[(item + chain) % SEEDS]; Value sum##chain = 0;
#define ADVANCE(chain) sum##chain += FUNCTION(x##chain); x##chain += hop;

kernel void special(global const Value* seeds, global const float* wanted, global uint* out, uint items, uint rounds, float hop) {
    const uint item = get_global_id(0);
    if (item >= items)
        return;
    EACH4(LOAD)
    for (uint left = rounds; left != 0; --left) {
        TIMES(UNROLL, EACH4(ADVANCE))
    }
    // These functions are not exact, so the output is the ratio to the host's sum, in steps of 1/256.
    const Value sum = sum0 + sum1 + sum2 + sum3;
    out[item] = (uint)(FOLD(WIDTH, sum) / wanted[item % SEEDS] * 256 + 0.5f);
}

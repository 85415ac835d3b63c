// The line at a step of the one cycle through all lines, in an order that no prefetcher follows. There are
// `lines` of them: a power of two, or three times one. The polynomial permutes every power of two.
uint line_at(uint step, uint lines) {
    const uint part = lines & (0 - lines);
    return (step * (2 * step + 1) * FACTOR & (part - 1)) + (part == lines ? 0 : step % 3 * part);
}

// Links the lines of the steps from `first` up to `end` to their successors.
kernel void link(global uint* words, uint lines, uint first, uint end) {
    const uint step = first + get_global_id(0);
    if (step < end)
        words[line_at(step, lines) * LINE_WORDS] = line_at(step + 1, lines) * LINE_WORDS;
}

// Reads the same lines from one work-group, many at a time.
kernel void warm(global const uint* words, global uint* tally, uint lines, uint first, uint end) {
    uint sum = 0;
    for (uint step = first + get_global_id(0); step < end; step += get_global_size(0))
        sum += words[line_at(step, lines) * LINE_WORDS];
    tally[get_global_id(0) % TALLY_SLOTS] = sum;
}

// Each load's address is the last load's result. The sum of the addresses proves the path.
kernel void chase(global const uint* words, global uint* tally, uint start, uint rounds) {
    if (get_global_id(0) != 0)
        return;
    // The id is 0, but an address that all lanes are known to share is loaded through AMD's scalar cache,
    // which ordinary loads do not use.
    uint at = start + (uint)get_local_id(0);
    uint sum = 0;
    for (uint left = rounds; left != 0; --left) {
        TIMES64(at = words[at]; sum += at;)
    }
    tally[1] = sum;
}

// Links the lines of a buffer into one cycle, in an order that no prefetcher follows.
kernel void link(global uint* words, uint lines) {
    const uint line = get_global_id(0);
    if (line >= lines)
        return;
    // (FACTOR * FACTOR * line + 1) % lines, without leaving 32 bits.
    words[line * LINE_WORDS] = (line * FACTOR % lines * FACTOR + 1) % lines * LINE_WORDS;
}

// Reads every line from one work-group, which brings into that group's caches as many as they hold.
kernel void warm(global const uint* words, global uint* tally, uint lines) {
    uint sum = 0;
    for (uint line = get_global_id(0); line < lines; line += get_global_size(0))
        sum += words[line * LINE_WORDS];
    tally[get_global_id(0) % TALLY_SLOTS] = sum;
}

// Each load's address is the last load's result. The sum of the addresses proves the path.
kernel void chase(global const uint* words, global uint* tally, uint start, uint rounds) {
    if (get_global_id(0) != 0)
        return;
    uint at = start;
    uint sum = 0;
    for (uint left = rounds; left != 0; --left) {
        TIMES64(at = words[at]; sum += at;)
    }
    tally[1] = sum;
}

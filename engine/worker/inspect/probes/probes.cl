// OpenCL C 1.0 without barriers or local memory, so that every compiler takes it and no limit is lowered.

// Each work-item records where it stood, and in a group of what size.
kernel void mark(global uint* out, uint salt) {
    const uint item = (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
    const uint place = get_local_id(0) + get_local_id(1) + get_local_id(2);
    const uint groupSize = get_local_size(0) * get_local_size(1) * get_local_size(2);
    out[item] = salt + place + 65537 * groupSize;
}

// Launches with different salts give the right word only in the right order.
kernel void advance(global uint* word, uint salt) {
    *word = *word * 31 + salt;
}

// Shared memory has the same address on both sides.
kernel void share(global uint* words) {
    words[0] = words[0] * 31 + 1;
    words[1] = (uint)(size_t)words;
}

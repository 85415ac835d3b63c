kernel void produce(write_only pipe uint channel, uint salt) {
    for (uint turn = 0; turn < 4; ++turn) {
        const uint packet = salt + turn;
        write_pipe(channel, &packet);
    }
}

kernel void consume(read_only pipe uint channel, global uint* out) {
    for (uint turn = 0; turn < 4; ++turn) {
        uint packet = 0;
        if (read_pipe(channel, &packet) == 0)
            out[turn] = packet;
    }
}

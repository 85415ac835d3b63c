// WANTED is the version that -cl-std asked for. A compiler that ignores the option shows in out[1].
kernel void language(global uint* out, uint salt) {
#if WANTED >= 200
    out[get_global_linear_id()] = salt + 1;
#elif WANTED >= 120
    out[0] = salt + popcount((uint)get_global_size(0));
#else
    out[0] = salt + 1;
#endif
#if WANTED >= 120
    out[1] = __OPENCL_C_VERSION__;
#else
    out[1] = WANTED;
#endif
}

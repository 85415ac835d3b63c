#ifdef HALF

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// With 2048 and 1: a sum that half cannot hold, and a difference that it can.
kernel void precision(global uint* out, uint large, uint small) {
    const half a = (half)(float)large;
    const half b = (half)(float)small;
    const half sum = a + b;
    const half difference = a - b * b;
    out[0] = (uint)(float)sum;
    out[1] = (uint)(float)difference;
}

#else

#if defined(cl_amd_fp64) && !defined(cl_khr_fp64)
#pragma OPENCL EXTENSION cl_amd_fp64 : enable
#else
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

// With 2^26 and 1: a sum that takes all 53 bits, which a double demoted to float loses.
kernel void precision(global uint* out, uint large, uint small) {
    const double square = (double)large * (double)large;
    const double sum = square + (double)small;
    out[0] = (uint)(sum - square);
    out[1] = (uint)(square / (double)large);
}

#endif

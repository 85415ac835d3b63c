clgauge_test(vendor_kernels_test SOURCES vendor_kernels_test.cpp compilers.cpp counted_work.cpp recorded_kernels.cpp
             LINKS clgauge_benchmarks clgauge_linux_support)

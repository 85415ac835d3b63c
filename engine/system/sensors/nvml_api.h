#pragma once

// NVIDIA's header comes with the CUDA toolkit and with conda-forge's cuda-nvml-dev, under a licence that
// keeps it out of Debian and vcpkg. A build without it declares the part that clgauge uses, after NVML's
// manual.
#if __has_include(<nvml.h>)
#include <nvml.h>
#endif

#ifndef NVML_FI_DEV_POWER_INSTANT
#define NVML_FI_DEV_POWER_INSTANT 186
#endif

#ifndef NVML_API_VERSION

using nvmlDevice_t = struct nvmlDevice_st*;
enum nvmlReturn_t : int { NVML_SUCCESS = 0 };
enum nvmlClockType_t : int { NVML_CLOCK_SM = 1, NVML_CLOCK_MEM = 2 };
enum nvmlTemperatureSensors_t : int { NVML_TEMPERATURE_GPU = 0 };

inline constexpr unsigned long long nvmlClocksThrottleReasonApplicationsClocksSetting = 0x2;
inline constexpr unsigned long long nvmlClocksThrottleReasonSwPowerCap = 0x4;
inline constexpr unsigned long long nvmlClocksThrottleReasonHwSlowdown = 0x8;
inline constexpr unsigned long long nvmlClocksThrottleReasonSwThermalSlowdown = 0x20;
inline constexpr unsigned long long nvmlClocksThrottleReasonHwThermalSlowdown = 0x40;
inline constexpr unsigned long long nvmlClocksThrottleReasonHwPowerBrakeSlowdown = 0x80;

struct nvmlUtilization_t {
    unsigned gpu;
    unsigned memory;
};

struct nvmlMemory_t {
    unsigned long long total;
    unsigned long long free;
    unsigned long long used;
};

struct nvmlFieldValue_t {
    unsigned fieldId;
    unsigned scopeId;
    long long timestamp;
    long long latencyUsec;
    int valueType;
    nvmlReturn_t nvmlReturn;
    union {
        unsigned uiVal;
        unsigned long long ullVal;
    } value;
};

#endif

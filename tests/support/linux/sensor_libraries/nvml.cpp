// NVML, for one card at 0000:00:06.0. Each answer is the number in a file of $CLGAUGE_SYSTEM_ROOT/nvml.
// Without the file the query is not supported, and with "hang" in it the query never returns.

#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <string>

namespace {

enum NvmlStatus { Success = 0, Uninitialised = 1, InvalidArgument = 2, NotSupported = 3, NotFound = 6 };

bool nvmlStarted = false;
int theCard = 0;

template <class Number>
int answerFrom(const void* device, const std::string& name, Number* answer) {
    if (!nvmlStarted)
        return Uninitialised;
    if (device != &theCard)
        return InvalidArgument;
    std::string word;
    if (!(std::ifstream(std::getenv("CLGAUGE_SYSTEM_ROOT") + ("/nvml/" + name)) >> word))
        return NotSupported;
    while (word == "hang")
        pause();
    *answer = static_cast<Number>(std::stoull(word, nullptr, 0));
    return Success;
}

std::string clockName(int type) {
    return type == 1 ? "clock" : type == 2 ? "memory-clock" : "other-clock";
}

} // namespace

#define NVML_QUERY(function, Number, file)                                                                   \
    int function(const void* device, Number* answer) {                                                       \
        return answerFrom(device, file, answer);                                                             \
    }

extern "C" {

int nvmlInit_v2() {
    nvmlStarted = true;
    int status = Success;
    answerFrom(&theCard, "init", &status);
    return status;
}

int nvmlDeviceGetHandleByPciBusId_v2(const char* address, void** device) {
    *device = &theCard;
    return std::strcmp(address, "0000:00:06.0") == 0 ? Success : NotFound;
}

int nvmlDeviceGetClockInfo(const void* device, int type, unsigned* megahertz) {
    return answerFrom(device, clockName(type), megahertz);
}

int nvmlDeviceGetMaxClockInfo(const void* device, int type, unsigned* megahertz) {
    return answerFrom(device, "max-" + clockName(type), megahertz);
}

int nvmlDeviceGetTemperature(const void* device, int sensor, unsigned* degrees) {
    return sensor == 0 ? answerFrom(device, "temperature", degrees) : InvalidArgument;
}

// The second of total, free and used.
int nvmlDeviceGetMemoryInfo(const void* device, unsigned long long* bytes) {
    return answerFrom(device, "free-memory", bytes + 1);
}

// A field has its id in the first of ten words, its own status in the eighth, and its value in the ninth.
int nvmlDeviceGetFieldValues(const void* device, int count, unsigned* words) {
    for (int field = 0; field < count; ++field, words += 10)
        words[7] = static_cast<unsigned>(answerFrom(device, "field-" + std::to_string(words[0]), words + 8));
    return Success;
}

NVML_QUERY(nvmlDeviceGetUtilizationRates, unsigned, "utilisation")
NVML_QUERY(nvmlDeviceGetPowerUsage, unsigned, "power")
NVML_QUERY(nvmlDeviceGetEnforcedPowerLimit, unsigned, "power-limit")
NVML_QUERY(nvmlDeviceGetPowerManagementDefaultLimit, unsigned, "default-power-limit")
NVML_QUERY(nvmlDeviceGetCurrentClocksThrottleReasons, unsigned long long, "reasons")
NVML_QUERY(nvmlDeviceGetCurrPcieLinkGeneration, unsigned, "generation")
NVML_QUERY(nvmlDeviceGetCurrPcieLinkWidth, unsigned, "width")
NVML_QUERY(nvmlDeviceGetMaxPcieLinkGeneration, unsigned, "max-generation")
NVML_QUERY(nvmlDeviceGetMaxPcieLinkWidth, unsigned, "max-width")
}

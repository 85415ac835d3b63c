// gdi32's D3DKMT and pdh, for two adapters. The one with the LUID 0x2:0xd3a1 is at bus 3, and has sensors.
// Structures are filled in by the offsets of 64-bit Windows, so that they check clgauge's declarations.

#include <unistd.h>

#include <cstdint>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

namespace {

constexpr std::uint32_t invalidParameter = 0xc000000d;
constexpr std::uint64_t cardLuid = 0x2'0000'd3a1;
constexpr std::uint32_t cardHandle = 0x4000'0040;

template <class Value>
Value fieldAt(const void* structure, std::size_t offset) {
    Value value{};
    std::memcpy(&value, static_cast<const char*>(structure) + offset, sizeof value);
    return value;
}

template <class Value>
void setField(void* structure, std::size_t offset, Value value) {
    std::memcpy(static_cast<char*>(structure) + offset, &value, sizeof value);
}

int collections = 0;

} // namespace

extern "C" {

std::uint32_t D3DKMTOpenAdapterFromLuid(void* opening) {
    setField(opening, 8, cardHandle);
    return fieldAt<std::uint64_t>(opening, 0) == cardLuid ? 0 : invalidParameter;
}

std::uint32_t D3DKMTEnumAdapters2(void* list) {
    void* adapters = fieldAt<void*>(list, 8);
    setField<std::uint32_t>(list, 0, 2);
    setField(adapters, 0, cardHandle + 1);
    setField(adapters, 4, cardLuid + 1);
    setField(adapters, 20, cardHandle);
    setField(adapters, 24, cardLuid);
    return 0;
}

std::uint32_t D3DKMTCloseAdapter(const void* /*closing*/) {
    return 0;
}

std::uint32_t D3DKMTQueryAdapterInfo(const void* query) {
    const bool card = fieldAt<std::uint32_t>(query, 0) == cardHandle;
    const std::pair asked(fieldAt<std::uint32_t>(query, 4), fieldAt<std::uint32_t>(query, 16));
    void* data = fieldAt<void*>(query, 8);
    if (asked == std::pair(6U, 12U)) {
        setField<std::uint32_t>(data, 0, card ? 3 : 4);
    } else if (card && asked == std::pair(61U, 56U)) {
        setField<std::uint64_t>(data, 8, 2'310'000'000);
        setField<std::uint64_t>(data, 16, 2'500'000'000);
    } else if (card && asked == std::pair(62U, 64U)) {
        setField<std::uint64_t>(data, 8, 1'250'000'000);
        setField<std::uint32_t>(data, 52, 875);
        setField<std::uint32_t>(data, 56, 645);
    } else {
        return invalidParameter;
    }
    return 0;
}

std::uint32_t PdhOpenQueryA(const char* /*source*/, std::uintptr_t /*user*/, void** query) {
    collections = 0;
    *query = &collections;
    return 0;
}

std::uint32_t PdhAddEnglishCounterA(void* query, const char* path, std::uintptr_t /*user*/, void** counter) {
    *counter = query;
    return std::strcmp(path, "\\GPU Engine(*)\\Utilization Percentage") == 0 ? 0 : 0xc0000bb9;
}

std::uint32_t PdhCollectQueryData(void* /*query*/) {
    ++collections;
    return 0;
}

std::uint32_t PdhGetFormattedCounterArrayA(void* /*counter*/, std::uint32_t format, std::uint32_t* bytes,
                                           std::uint32_t* count, char* items) {
    constexpr std::uint32_t moreData = 0x800007d2;
    constexpr std::uint32_t invalidData = 0xc0000bc6;
    // A rate needs two collections.
    if (collections < 2 || format != 0x200)
        return invalidData;
    const std::string card = "_luid_0x00000002_0x0000D3A1_phys_0_";
    const std::vector<std::pair<std::string, double>> engines{
        {"pid_" + std::to_string(getpid()) + card + "eng_0_engtype_3D", 55},
        {"pid_0" + card + "eng_0_engtype_3D", 30},
        {"pid_00" + card + "eng_0_engtype_3D", 5},
        {"pid_0" + card + "eng_3_engtype_VideoDecode", 80},
        {"pid_0_luid_0x00000002_0x0000D3A2_phys_0_eng_0_engtype_3D", 99}};
    std::size_t end = 24 * engines.size();
    const auto needed = static_cast<std::uint32_t>(end + 100 * engines.size());
    *count = static_cast<std::uint32_t>(engines.size());
    if (std::exchange(*bytes, needed) < needed)
        return moreData;
    for (std::size_t index = 0; index < engines.size(); ++index, end += 100) {
        setField(items, 24 * index, std::strcpy(items + end, engines[index].first.c_str()));
        setField<std::uint32_t>(items, 24 * index + 8, 0);
        setField(items, 24 * index + 16, engines[index].second);
    }
    return 0;
}
}

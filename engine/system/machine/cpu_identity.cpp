#include "system/machine/cpu_identity.h"

#if defined(__x86_64__) || defined(_M_X64)

#include "text/strings.h"

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>

#ifdef _MSC_VER
#include <intrin.h>
#endif

namespace clgauge {
namespace {

struct CpuidLeaf {
    std::uint32_t eax = 0;
    std::uint32_t ebx = 0;
    std::uint32_t ecx = 0;
    std::uint32_t edx = 0;
};

#ifdef _MSC_VER
CpuidLeaf cpuidLeaf(std::uint32_t leaf) {
    std::array<int, 4> words{};
    __cpuidex(words.data(), static_cast<int>(leaf), 0);
    const auto word = [&](std::size_t at) { return static_cast<std::uint32_t>(words[at]); };
    return {word(0), word(1), word(2), word(3)};
}

std::uint32_t savedRegisters() {
    return static_cast<std::uint32_t>(_xgetbv(0));
}
#else
// Not by <cpuid.h>, whose macros clash with the declarations of Windows's headers.
CpuidLeaf cpuidLeaf(std::uint32_t leaf) {
    CpuidLeaf answer;
    __asm__("cpuid"
            : "=a"(answer.eax), "=b"(answer.ebx), "=c"(answer.ecx), "=d"(answer.edx)
            : "a"(leaf), "c"(0));
    return answer;
}

std::uint32_t savedRegisters() {
    std::uint32_t low = 0;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
}
#endif

bool bitOf(std::uint32_t word, unsigned bit) {
    return ((word >> bit) & 1U) != 0;
}

std::string lettersOf(std::initializer_list<std::uint32_t> words) {
    std::string text;
    for (const std::uint32_t word : words) {
        for (unsigned shift = 0; shift < 32; shift += 8)
            text += static_cast<char>((word >> shift) & 0xffU);
    }
    return text;
}

std::string brandName() {
    std::string text;
    for (std::uint32_t leaf = 0x80000002; leaf <= 0x80000004; ++leaf) {
        const CpuidLeaf part = cpuidLeaf(leaf);
        text += lettersOf({part.eax, part.ebx, part.ecx, part.edx});
    }
    return std::string(trimmed(text.substr(0, text.find('\0'))));
}

// Programs may use only the registers that the system saves.
std::size_t widestVector(const CpuidLeaf& features, const CpuidLeaf& extended) {
    constexpr std::uint32_t avxState = 0x06;
    constexpr std::uint32_t avx512State = 0xe6;
    const std::uint32_t saved = bitOf(features.ecx, 27) ? savedRegisters() : 0;
    if (bitOf(extended.ebx, 16) && (saved & avx512State) == avx512State)
        return 512;
    return bitOf(features.ecx, 28) && (saved & avxState) == avxState ? 256 : 128;
}

} // namespace

CpuIdentity cpuIdentity() {
    const CpuidLeaf maker = cpuidLeaf(0);
    const CpuidLeaf features = cpuidLeaf(1);
    const CpuidLeaf extended = maker.eax >= 7 ? cpuidLeaf(7) : CpuidLeaf{};
    const auto field = [&](unsigned shift, std::uint32_t mask) { return (features.eax >> shift) & mask; };
    return {.design = {.vendor = lettersOf({maker.ebx, maker.edx, maker.ecx}),
                       .name = brandName(),
                       .family = field(8, 0xf) + field(20, 0xff),
                       .model = field(16, 0xf) << 4U | field(4, 0xf),
                       .virtualised = bitOf(features.ecx, 31),
                       .vectorBits = widestVector(features, extended)},
            .hybrid = bitOf(extended.edx, 15)};
}

} // namespace clgauge

#else

clgauge::CpuIdentity clgauge::cpuIdentity() {
    return {};
}

#endif

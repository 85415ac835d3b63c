#include "rules/chip.h"

#include "model/spec/intel_ip_version.h"
#include "rules/cpu_share.h"
#include "rules/peak.h"
#include "text/strings.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <string>

namespace clgauge {
namespace {

constexpr std::uint64_t amdVendorId = 0x1002;
constexpr std::uint64_t intelVendorId = 0x8086;
constexpr std::uint64_t appleVendorId = 0x1027f00;

using Words = std::vector<std::string>;

// In lower case, parted at all but letters and digits.
Words wordsInName(std::string_view name) {
    Words words(1);
    for (const char letter : lowerCase(name)) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9'))
            words.back() += letter;
        else if (!words.back().empty())
            words.emplace_back();
    }
    std::erase(words, std::string());
    return words;
}

// Without what stands in brackets: trade marks, and Mesa's details.
Words plainWords(std::string_view name) {
    std::string outside;
    int depth = 0;
    for (const char letter : name) {
        depth += letter == '(' ? 1 : 0;
        outside += depth > 0 ? ' ' : letter;
        depth -= letter == ')' ? 1 : 0;
    }
    return wordsInName(outside);
}

// "Intel(R) Arc(TM) B580 Graphics" gives "arc b580": drivers differ in the words that this drops.
std::string modelInName(std::string_view name) {
    constexpr auto brands =
        std::to_array<std::string_view>({"nvidia", "geforce", "tesla", "generation", "amd", "radeon",
                                         "instinct", "vf", "intel", "graphics", "apple"});
    Words words = plainWords(name);
    std::erase_if(words, [&](const std::string& word) {
        return std::find(brands.begin(), brands.end(), word) != brands.end();
    });
    return fmt::to_string(fmt::join(words, " "));
}

bool anyListed(std::string_view list, const auto& fits) {
    const std::vector<std::string_view> items = split(list, '|');
    return std::any_of(items.begin(), items.end(), fits);
}

const Architecture* findArchitecture(Maker maker, std::string_view key, std::string_view name) {
    const std::string spaced = fmt::format(" {} ", fmt::join(plainWords(name), " "));
    const auto inName = [&](std::string_view phrase) {
        const std::string sought =
            fmt::format(" {}{}", fmt::join(wordsInName(phrase), " "), phrase.ends_with('*') ? "" : " ");
        return spaced.find(sought) != std::string::npos;
    };
    for (const Architecture& row : architectures()) {
        if (row.maker == maker && anyListed(row.keys, [&](std::string_view one) { return one == key; }) &&
            (row.models.empty() || anyListed(row.models, inName)))
            return &row;
    }
    return nullptr;
}

const CardModel* findCard(Maker maker, std::string_view name, std::uint64_t units, std::uint64_t bytes) {
    const std::string model = modelInName(name);
    const double gibibytes = static_cast<double>(bytes) / (1U << 30U);
    for (const CardModel& card : cardModels(maker)) {
        // Drivers keep some of the memory to themselves.
        const bool sized =
            card.gibibytes == 0 || (gibibytes > 0.75 * card.gibibytes && gibibytes <= card.gibibytes);
        if (sized && (card.units == 0 || card.units == units) &&
            anyListed(card.names, [&](std::string_view one) { return modelInName(one) == model; }))
            return &card;
    }
    return nullptr;
}

struct GpuIdentity {
    const Architecture* architecture = nullptr;
    std::string name;
    std::uint64_t unitsInReported = 1;
};

GpuIdentity amdIdentity(const Properties& properties, const std::string& name) {
    const Words words = wordsInName(name);
    // Mesa: "AMD Radeon RX 5500 XT (navi14, LLVM 15.0.7, DRM 3.52, ...)". Layers over Vulkan have the code
    // name too, but not the number of units.
    if (std::find(words.begin(), words.end(), "drm") != words.end()) {
        for (const std::string& word : words) {
            if (const Architecture* found = findArchitecture(Maker::AmdGpu, word, name))
                return {found, name};
        }
        return {};
    }
    // AMD's own: "gfx942:sramecc+:xnack-". It counts RDNA's pairs of units, unless it is told to part them.
    const std::string board = textOf(properties, "CL_DEVICE_BOARD_NAME_AMD");
    const Architecture* found =
        words.empty() ? nullptr : findArchitecture(Maker::AmdGpu, words.front(), board);
    const bool parted = numberOf(properties, "CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD") == 2U;
    return {found, board, found && !parted ? found->unit.inBundle : 1};
}

std::string intelKey(const IntelIpVersion& version) {
    return fmt::format("{}.{}", version.architecture, version.release);
}

GpuIdentity gpuIdentity(const Device& device) {
    const std::string name = textOf(device.properties, "CL_DEVICE_NAME");
    const auto found = [&](Maker maker, const std::string& key) {
        return GpuIdentity{findArchitecture(maker, key, name), name};
    };
    if (const std::uint64_t capability = nvidiaCapabilityOf(device); capability > 0)
        return found(Maker::Nvidia, fmt::format("{}.{}", capability / 10, capability % 10));
    if (const auto version = numberOf(device.properties, "CL_DEVICE_IP_VERSION_INTEL"))
        return found(Maker::IntelGpu, intelKey(unpackIntelIpVersion(*version)));
    const auto vendor = numberOf(device.properties, "CL_DEVICE_VENDOR_ID");
    if (vendor == appleVendorId)
        return found(Maker::Apple, modelInName(name));
    return vendor == amdVendorId ? amdIdentity(device.properties, name) : GpuIdentity{};
}

double reportedClock(const Device& device) {
    return static_cast<double>(numberOf(device.properties, "CL_DEVICE_MAX_CLOCK_FREQUENCY").value_or(0));
}

std::optional<Chip> gpuChip(const Device& device) {
    const GpuIdentity identity = gpuIdentity(device);
    const std::uint64_t units =
        identity.unitsInReported * numberOf(device.properties, "CL_DEVICE_MAX_COMPUTE_UNITS").value_or(0);
    if (!identity.architecture || units == 0)
        return std::nullopt;
    const Architecture& architecture = *identity.architecture;
    const bool tabled = architecture.megahertz > 0;
    return Chip{{{&architecture, static_cast<double>(units),
                  tabled ? architecture.megahertz : reportedClock(device), architecture.rates}},
                tabled ? ClockSource::Table : ClockSource::Driver,
                findCard(architecture.maker, identity.name, units,
                         numberOf(device.properties, "CL_DEVICE_GLOBAL_MEM_SIZE").value_or(0))};
}

const Architecture* coreArchitecture(const CoreGroup& group) {
    const std::string key = fmt::format("{:x}.{:x}", group.family, group.model);
    if (group.vendor == "Arm")
        return findArchitecture(Maker::Arm, key, group.name);
    if (group.vendor == "AuthenticAMD")
        return findArchitecture(Maker::AmdCpu, fmt::format("{:x}.{:x}", group.family, group.model >> 4U),
                                group.name);
    if (group.vendor != "GenuineIntel")
        return nullptr;
    const Architecture* efficient = findArchitecture(Maker::IntelCpu, key + "+e", group.name);
    // A hypervisor hides which of a hybrid chip's cores a thread runs on.
    if (efficient && group.virtualised)
        return nullptr;
    return group.efficient && efficient ? efficient : findArchitecture(Maker::IntelCpu, key, group.name);
}

// The firmware or a hypervisor may switch the widest vectors off. No x86 core has more than two pipes for
// them.
UnitRates ratesWithin(UnitRates rates, std::size_t vectorBits) {
    if (vectorBits > 0) {
        const double lanes = static_cast<double>(vectorBits) / 32;
        rates.fp32 = std::min(rates.fp32, 4 * lanes);
        rates.fp64 = std::min(rates.fp64, 2 * lanes);
    }
    return rates;
}

// Cores of one design differ in their highest clock, and are summed up by its mean.
void addCores(std::vector<UnitGroup>& groups, const UnitGroup& added) {
    for (UnitGroup& group : groups) {
        if (group.architecture == added.architecture) {
            group.megahertz =
                (group.units * group.megahertz + added.units * added.megahertz) / (group.units + added.units);
            group.units += added.units;
            return;
        }
    }
    groups.push_back(added);
}

std::optional<Chip> processorChip(const Run& run, const Device& device) {
    const bool clocked = std::all_of(device.cores.begin(), device.cores.end(),
                                     [](const CoreGroup& group) { return group.megahertz > 0; });
    // The driver's one clock cannot be that of two designs.
    const double commonClock = device.cores.size() == 1 ? reportedClock(device) : 0;
    Chip chip{.clock = clocked ? ClockSource::System : ClockSource::Driver};
    std::vector<UnitGroup> groups;
    for (const CoreGroup& group : device.cores) {
        const Architecture* architecture = coreArchitecture(group);
        if (!architecture || group.cores == 0)
            return std::nullopt;
        groups.push_back({architecture, static_cast<double>(group.cores),
                          clocked ? static_cast<double>(group.megahertz) : commonClock,
                          ratesWithin(architecture->rates, group.vectorBits)});
        chip.virtualised = group.virtualised;
    }
    // At best, each thread that the driver and the quota allow has a core of its own, the fastest first.
    std::stable_sort(groups.begin(), groups.end(), [](const UnitGroup& a, const UnitGroup& b) {
        return a.megahertz * a.rates.fp32 > b.megahertz * b.rates.fp32;
    });
    auto threads =
        static_cast<double>(numberOf(device.properties, "CL_DEVICE_MAX_COMPUTE_UNITS").value_or(0));
    threads = std::min(threads, coresLeftTo(run, device).value_or(threads));
    for (UnitGroup& group : groups) {
        chip.rationed = chip.rationed || threads < group.units;
        group.units = std::min(group.units, threads);
        threads -= group.units;
        if (group.units > 0)
            addCores(chip.groups, group);
    }
    return chip.groups.empty() ? std::nullopt : std::optional(chip);
}

} // namespace

std::optional<Chip> chipOf(const Run& run, const Device& device) {
    std::optional<Chip> chip = isCpuDevice(device) ? processorChip(run, device) : gpuChip(device);
    if (chip && chip->clock != ClockSource::Table &&
        (chip->groups.front().megahertz == 0 || hasPlaceholderClock(run, device)))
        chip->clock = ClockSource::None;
    return chip;
}

bool hasPlaceholderClock(const Run& run, const Device& device) {
    const auto vendor = numberOf(device.properties, "CL_DEVICE_VENDOR_ID");
    const double clock = reportedClock(device);
    if (vendor == appleVendorId)
        return clock == 1000;
    const bool mesa = textOf(platformOf(run, device).properties, "CL_PLATFORM_VENDOR").starts_with("Mesa");
    return mesa && (isCpuDevice(device) ? clock == 300 : vendor == intelVendorId && clock == 400);
}

bool isHostProcessor(const Device& device) {
    constexpr std::uint64_t gpuType = 1U << 2U;
    return isCpuDevice(device) &&
           (numberOf(device.properties, "CL_DEVICE_TYPE").value_or(0) & gpuType) == 0 &&
           flagOf(device.properties, "CL_DEVICE_HOST_UNIFIED_MEMORY") != false;
}

} // namespace clgauge

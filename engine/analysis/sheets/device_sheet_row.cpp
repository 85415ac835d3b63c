#include "analysis/sheets/device_sheet_row.h"

#include "model/spec/extension_table.h"
#include "text/figures.h"
#include "text/strings.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

namespace clgauge {
namespace {

using Numbers = std::vector<std::uint64_t>;
using Strings = std::vector<std::string>;

std::string listed(const Strings& items, std::string_view separator = ", ") {
    return items.empty() ? "none" : fmt::to_string(fmt::join(items, separator));
}

std::string readable(std::uint64_t number, PropertyUnit unit) {
    switch (unit) {
    case PropertyUnit::Hexadecimal:
        return fmt::format("{:#x}", number);
    case PropertyUnit::Bytes:
        return formatBytes(number);
    case PropertyUnit::Kibibytes:
        return formatBytes(std::min(number, std::numeric_limits<std::uint64_t>::max() / 1024) * 1024);
    case PropertyUnit::Bits:
        return fmt::format("{} bits", number);
    case PropertyUnit::Megahertz:
        return fmt::format("{} MHz", number);
    case PropertyUnit::Time:
        return fmt::format("{} ns", number);
    case PropertyUnit::Pixels:
        return fmt::format("{} {}", number, number == 1 ? "pixel" : "pixels");
    case PropertyUnit::Celsius:
        return fmt::format("{} °C", number);
    case PropertyUnit::None:
        break;
    }
    return std::to_string(number);
}

void showNumbers(SheetRow& row, const Numbers& numbers, const Property& property,
                 const PropertyShape& shape) {
    if (!shape.names.empty()) {
        row.value = listed(decode(shape, numbers, &NamedValue::meaning));
        const Strings names = decode(shape, numbers, &NamedValue::name);
        row.exact = listed(names, " | ");
        row.severalFlags = names.size() > 1;
    } else if (!property.text.empty()) {
        row.value = property.text;
        row.exact = fmt::format("{:#x}", fmt::join(numbers, " "));
    } else {
        Strings parts;
        for (const std::uint64_t number : numbers)
            parts.push_back(readable(number, shape.unit));
        row.value = listed(parts, row.key == "CL_DEVICE_MAX_WORK_ITEM_SIZES" ? " x " : ", ");
        const bool rounded =
            std::any_of(numbers.begin(), numbers.end(), [](auto number) { return number >= 1024; });
        if (shape.unit == PropertyUnit::Kibibytes || (shape.unit == PropertyUnit::Bytes && rounded))
            row.exact = fmt::to_string(fmt::join(numbers, ", "));
    }
    if (row.exact == row.value)
        row.exact.clear();
}

void showMembers(SheetRow& row, const Strings& members, bool versioned) {
    row.value = members.empty() ? "none" : fmt::format("{} listed", members.size());
    for (const std::string& member : members) {
        const std::size_t gap = versioned ? member.rfind(' ') : std::string::npos;
        const std::string name = member.substr(0, gap);
        row.children.push_back({.title = name,
                                .value = gap == std::string::npos ? "" : member.substr(gap + 1),
                                .explanation = std::string(explainExtension(name))});
    }
}

/// A row for each channel order and access, since a row for each format would make hundreds.
void showImageFormats(SheetRow& row, const Strings& formats) {
    row.value = formats.empty() ? "none" : formatCount(formats.size(), "format");
    for (const std::string& format : formats) {
        const auto words = split(format, ' ');
        if (words.size() < 3)
            continue;
        const std::string title =
            fmt::format("{} ({})", words[0], fmt::join(words.begin() + 2, words.end(), ", "));
        const auto same = std::find_if(row.children.begin(), row.children.end(),
                                       [&](const SheetRow& child) { return child.title == title; });
        if (same == row.children.end())
            row.children.push_back({.title = title, .value = std::string(words[1])});
        else
            same->value += fmt::format(", {}", words[1]);
    }
}

Strings wordsOf(const std::string& text, char separator) {
    Strings words;
    for (const std::string_view word : split(text, separator)) {
        if (!trimmed(word).empty())
            words.emplace_back(trimmed(word));
    }
    return words;
}

Strings stringsOf(const Properties& properties, const std::string& name) {
    const auto found = properties.find(name);
    const auto* strings = found == properties.end() ? nullptr : std::get_if<Strings>(&found->second.value);
    return strings ? *strings : Strings{};
}

bool repeatsFlatImages(const Properties& properties, const std::string& name) {
    const std::string flat = "CL_MEM_OBJECT_IMAGE2D";
    const Strings formats = stringsOf(properties, name);
    return name != flat && !formats.empty() && formats == stringsOf(properties, flat);
}

/// Extensions and built-in kernels are each answered twice: as one string, and as a list with versions.
/// They are shown once, under the string.
constexpr std::string_view withVersion = "_WITH_VERSION";

char separatorOf(std::string_view name) {
    if (name == "CL_DEVICE_BUILT_IN_KERNELS")
        return ';';
    return name == "CL_DEVICE_EXTENSIONS" || name == "CL_PLATFORM_EXTENSIONS" ? ' ' : '\0';
}

void showWords(SheetRow& row, const std::string& text, const Properties& properties) {
    showMembers(row, wordsOf(text, separatorOf(row.key)), false);
    for (const std::string& member : stringsOf(properties, row.key + std::string(withVersion))) {
        for (SheetRow& child : row.children) {
            if (member.starts_with(child.title + " "))
                child.value = member.substr(child.title.size() + 1);
        }
    }
}

void dropMembersShownAbove(SheetRow& row, const Properties& properties) {
    const std::string above = row.key.substr(0, row.key.size() - withVersion.size());
    if (separatorOf(above) == '\0')
        return;
    const Strings shown = wordsOf(textOf(properties, above), separatorOf(above));
    const auto dropped = std::erase_if(row.children, [&](const SheetRow& child) {
        return std::find(shown.begin(), shown.end(), child.title) != shown.end();
    });
    if (dropped > 0)
        row.value = fmt::format("{} shown beside their names", dropped);
}

} // namespace

SheetRow propertyRow(const Properties& properties, const std::string& name) {
    const Property& property = properties.at(name);
    const PropertyEntry unknown{.name = name, .shape = {PropertyType::Text}, .title = name};
    const PropertyEntry* known = findProperty(name);
    const PropertyEntry& entry = known ? *known : unknown;
    SheetRow row{.key = name,
                 .title = std::string(entry.title),
                 .explanation = std::string(entry.explanation),
                 .warning = property.warning};

    if (const auto* flag = std::get_if<bool>(&property.value)) {
        row.value = *flag ? "yes" : "no";
    } else if (const auto* number = std::get_if<std::uint64_t>(&property.value)) {
        showNumbers(row, {*number}, property, entry.shape);
    } else if (const auto* numbers = std::get_if<Numbers>(&property.value)) {
        showNumbers(row, *numbers, property, entry.shape);
    } else if (const auto* text = std::get_if<std::string>(&property.value)) {
        if (separatorOf(name) != '\0')
            showWords(row, *text, properties);
        else
            row.value = text->empty() ? "none" : *text;
    } else if (const auto* strings = std::get_if<Strings>(&property.value)) {
        if (entry.group == PropertyGroup::ImageFormats && repeatsFlatImages(properties, name))
            row.value = "as for 2-D images";
        else if (entry.group == PropertyGroup::ImageFormats)
            showImageFormats(row, *strings);
        else
            showMembers(row, *strings, entry.shape.type == PropertyType::NamedVersions);
        if (name.ends_with(withVersion))
            dropMembersShownAbove(row, properties);
    } else {
        row.value = property.error.empty() ? "no answer" : property.error;
        row.failed = true;
    }
    return row;
}

std::vector<SheetRow> kernelRows(const Device& device) {
    SheetRow largest{.key = "CL_KERNEL_WORK_GROUP_SIZE",
                     .title = "Largest for a small kernel",
                     .explanation = "Of a kernel that was really built. A launch must keep within its own "
                                    "kernel's limit, which can be far below the device's."};
    if (!device.kernel) {
        if (device.kernelProblem.empty())
            return {};
        largest.value = device.kernelProblem;
        largest.failed = true;
        return {largest};
    }
    SheetRow multiple{.key = "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE",
                      .title = "Preferred multiple for that kernel",
                      .explanation = "Groups of a multiple of this leave no lane idle."};
    const auto show = [](SheetRow& row, std::size_t number) {
        row.failed = number == 0;
        row.value = row.failed ? "no usable answer" : std::to_string(number);
    };
    show(largest, device.kernel->maxGroupSize);
    show(multiple, device.kernel->preferredMultiple);
    return {largest, multiple};
}

} // namespace clgauge

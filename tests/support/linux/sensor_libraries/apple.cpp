// IOKit, IOReport and as much of Core Foundation as they need, for an M1 whose GPU is 42% in use.

#include <cstdint>
#include <cstring>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace {

enum AppleType : std::uintptr_t { Text = 1, Number, Data, Array, Dictionary };

struct Object {
    AppleType type = Text;
    std::string text = {};
    double number = 0;
    std::vector<std::uint32_t> words = {};
    std::vector<Object> items = {}; ///< Of a dictionary, keys and values in turn.
};

int liveObjects = 0;
std::vector<std::uint32_t> servicesLeft;

Object* created(Object object) {
    ++liveObjects;
    return new Object(std::move(object));
}

Object dictionary(const std::map<std::string, Object>& members) {
    Object made{Dictionary};
    for (const auto& [key, value] : members)
        made.items.insert(made.items.end(), {Object{Text, key}, value});
    return made;
}

} // namespace

extern "C" {

int appleObjectsAlive() {
    return liveObjects;
}

void CFRelease(const Object* object) {
    --liveObjects;
    delete object;
}

std::uintptr_t CFGetTypeID(const Object* object) {
    return object->type;
}
std::uintptr_t CFStringGetTypeID() {
    return Text;
}
std::uintptr_t CFNumberGetTypeID() {
    return Number;
}
std::uintptr_t CFDataGetTypeID() {
    return Data;
}
std::uintptr_t CFArrayGetTypeID() {
    return Array;
}
std::uintptr_t CFDictionaryGetTypeID() {
    return Dictionary;
}

Object* CFStringCreateWithCString(const void* /*allocator*/, const char* text, std::uint32_t encoding) {
    return encoding == 0x08000100 ? created({Text, text}) : nullptr;
}

std::uint8_t CFStringGetCString(const Object* string, char* buffer, long size, std::uint32_t /*encoding*/) {
    if (std::cmp_greater_equal(string->text.size(), size))
        return 0;
    std::strcpy(buffer, string->text.c_str());
    return 1;
}

std::uint8_t CFNumberGetValue(const Object* number, long type, double* value) {
    *value = number->number;
    return type == 13 ? 1 : 0;
}

long CFDataGetLength(const Object* data) {
    return static_cast<long>(4 * data->words.size());
}
const void* CFDataGetBytePtr(const Object* data) {
    return data->words.data();
}
long CFArrayGetCount(const Object* array) {
    return static_cast<long>(array->items.size());
}
const Object* CFArrayGetValueAtIndex(const Object* array, long index) {
    return array->items.data() + index;
}

const Object* CFDictionaryGetValue(const Object* members, const Object* key) {
    for (std::size_t at = 0; at < members->items.size(); at += 2) {
        if (members->items[at].text == key->text)
            return &members->items[at + 1];
    }
    return nullptr;
}

Object* IOServiceMatching(const char* kind) {
    return created({Dictionary, kind});
}

int IOServiceGetMatchingServices(std::uint32_t /*port*/, const Object* matching, std::uint32_t* iterator) {
    servicesLeft = std::map<std::string, std::vector<std::uint32_t>>{
        {"IOAccelerator", {7}}, {"AppleARMIODevice", {9, 8}}}[matching->text];
    CFRelease(matching);
    *iterator = 1;
    return 0;
}

std::uint32_t IOIteratorNext(std::uint32_t /*iterator*/) {
    if (servicesLeft.empty())
        return 0;
    const std::uint32_t next = servicesLeft.back();
    servicesLeft.pop_back();
    return next;
}

int IOObjectRelease(std::uint32_t /*object*/) {
    return 0;
}

Object* IORegistryEntryCreateCFProperty(std::uint32_t service, const Object* key, const void* /*allocator*/,
                                        std::uint32_t /*options*/) {
    if (service == 7 && key->text == "PerformanceStatistics")
        return created(dictionary({{"Device Utilization %", {Number, "", 42}}}));
    if (service == 9 && key->text == "voltage-states9")
        return created({Data, "", 0, {0, 400, 396'000'000, 600, 1'278'000'000, 900}});
    return nullptr;
}

Object* IOReportCopyChannelsInGroup(const Object* group, const Object* /*subgroup*/, std::uint64_t,
                                    std::uint64_t, std::uint64_t) {
    if (group->text == "GPU Stats")
        return created({Array, "", 0, {}, {{Text, "GPUPH", 0, {500, 25, 75}}}});
    return created({Array, "", 0, {}, {{Text, "CPU Energy", 9e9}, {Text, "GPU Energy", 2e6}}});
}

void IOReportMergeChannels(Object* into, const Object* more, const void* /*unused*/) {
    into->items.insert(into->items.end(), more->items.begin(), more->items.end());
}

Object* IOReportCreateSubscription(const void*, const Object* wanted, Object** granted, std::uint64_t,
                                   const void*) {
    *granted = created(*wanted);
    return created({});
}

Object* IOReportCreateSamples(const Object* /*subscription*/, const Object* channels,
                              const void* /*unused*/) {
    return created(*channels);
}

Object* IOReportCreateSamplesDelta(const Object* /*before*/, const Object* after, const void* /*unused*/) {
    return created(dictionary({{"IOReportChannels", *after}}));
}

const Object* IOReportChannelGetChannelName(const Object* channel) {
    return channel;
}

const Object* IOReportChannelGetUnitLabel(const Object* /*channel*/) {
    static const Object unit{Text, "nJ"};
    return &unit;
}

std::int64_t IOReportSimpleGetIntegerValue(const Object* channel, int /*unused*/) {
    return static_cast<std::int64_t>(channel->number);
}

int IOReportStateGetCount(const Object* channel) {
    return static_cast<int>(channel->words.size());
}

std::int64_t IOReportStateGetResidency(const Object* channel, int state) {
    return channel->words.at(static_cast<std::size_t>(state));
}
}

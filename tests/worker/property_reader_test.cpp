#include "model/spec/error_table.h"
#include "model/spec/property_table.h"
#include "support/property_check.h"
#include "worker/inspect/probes/timer_step.h"
#include "worker/inspect/properties/property_reader.h"

#include <QTest>

#include <cmath>
#include <cstring>
#include <set>

namespace property_reader_test {

using namespace clgauge;
using namespace std::string_literals;

namespace {

using Numbers = std::vector<std::uint64_t>;
using Strings = std::vector<std::string>;

/// What a driver writes for one query, and the size that it reports.
struct Reply {
    std::string bytes;
    std::optional<std::size_t> reported;
};

template <class Number>
std::string bytesOf(std::initializer_list<Number> numbers) {
    std::string bytes(numbers.size() * sizeof(Number), '\0');
    std::memcpy(bytes.data(), numbers.begin(), bytes.size());
    return bytes;
}

constexpr auto u32 = bytesOf<std::uint32_t>;
constexpr auto u64 = bytesOf<std::uint64_t>;

/// A device that answers CL_INVALID_VALUE to all that `replies` lacks.
struct ScriptedDevice {
    std::map<std::string, Reply> replies{
        {"CL_DEVICE_VERSION", {"OpenCL 3.1 test"}},
        {"CL_DEVICE_TYPE", {u64({4})}},
        {"CL_DEVICE_GLOBAL_MEM_SIZE", {u64({1U << 30U})}},
        {"CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS", {u32({3})}},
        {"CL_DEVICE_EXTENSIONS",
         {"cl_khr_pci_bus_info cl_amd_device_attribute_query cl_intel_command_queue_families "
          "cl_intel_device_attribute_query"}}};
    std::set<std::uint32_t> asked;

    Properties read(const QueryGuard& guard = {}) {
        return readDeviceProperties([this](auto... query) { return answer(query...); }, guard);
    }

    bool wasAsked(std::string_view name) const { return asked.contains(findProperty(name)->code); }

    int answer(std::uint32_t code, std::size_t size, void* value, std::size_t* needed) {
        asked.insert(code);
        for (const auto& [name, reply] : replies) {
            if (findProperty(name)->code != code)
                continue;
            if (value && size < reply.bytes.size())
                return -30;
            if (value)
                std::memcpy(value, reply.bytes.data(), reply.bytes.size());
            *needed = reply.reported.value_or(reply.bytes.size());
            return 0;
        }
        return -30;
    }
};

void row(const char* title, const char* name, const Reply& reply, const Property& expected) {
    QTest::newRow(title) << std::string(name) << reply << expected;
}

Property number(std::uint64_t value, std::string text = {}) {
    return {.value = value, .text = std::move(text)};
}

std::string padded(std::string text) {
    text.resize(64);
    return text;
}

/// Launches of scattered lengths, as a counter with this step would time them.
std::vector<TimerInterval> timedWith(double step) {
    const auto reading = [&](double time) {
        return static_cast<std::uint64_t>(std::floor(time / step) * step);
    };
    std::vector<TimerInterval> intervals;
    for (int launch = 0; launch < 300; ++launch) {
        const double start = 1e9 + 25013.7 * launch;
        intervals.push_back({reading(start), reading(start + 3000 + launch * launch * 37 % 2003)});
    }
    return intervals;
}

} // namespace

class PropertyReaderTest : public QObject {
    Q_OBJECT

private slots:
    void usesOnlyWhatTheDriverWrote_data() {
        QTest::addColumn<std::string>("name");
        QTest::addColumn<Reply>("reply");
        QTest::addColumn<Property>("expected");
        const char* memory = "CL_DEVICE_LOCAL_MEM_SIZE";
        const char* sizes = "CL_DEVICE_MAX_WORK_ITEM_SIZES";
        row("padded text", "CL_DEVICE_NAME", {"  Card  \0\0junk"s}, {.value = "Card"s});
        row("no terminator", "CL_DEVICE_NAME", {"Card"}, {.value = "Card"s});
        row("less text than reported", "CL_DEVICE_NAME", {"Card", 200}, {.value = "Card"s});
        row("no text at all", "CL_DEVICE_VENDOR", {""}, {.value = ""s});
        row("absurd size", "CL_DEVICE_NAME", {"Card", 2'000'000'000},
            {.error = "an absurd size of 2000000000 bytes"});
        row("text never written", "CL_DEVICE_NAME", {"", 12}, {.error = "success without an answer"});
        row("number never written", memory, {"", 8}, {.error = "success without an answer"});
        row("4 bytes for 8", memory, {u32({32768})}, number(32768));
        row("4 bytes reported as 8", memory, {u32({32768}), 8}, number(32768));
        row("4 bytes and leftovers", memory, {u32({32768, 0x1234}), 4}, number(32768));
        row("8 bytes for 4", "CL_DEVICE_MAX_COMPUTE_UNITS", {u64({132})}, number(132));
        row("a number of absurd size", memory, {u64({32768}), 2'000'000'000}, number(32768));
        row("1 byte for 4", "CL_DEVICE_AVAILABLE", {"\1"},
            {.error = "a 1-byte answer, which does not fit its type"});
        row("2 bytes for 8", memory, {"\1\1"}, {.error = "a 2-byte answer, which does not fit its type"});
        row("flag", "CL_DEVICE_AVAILABLE", {u32({1})}, {.value = true});
        row("bits", "CL_DEVICE_QUEUE_PROPERTIES", {u64({0x102})},
            number(0x102, "CL_QUEUE_PROFILING_ENABLE | 0x100"));
        row("enumerator", "CL_DEVICE_LOCAL_MEM_TYPE", {u32({2})}, number(2, "CL_GLOBAL"));
        row("version", "CL_DEVICE_NUMERIC_VERSION", {u32({0xC01002})}, number(0xC01002, "3.1.2"));
        const char* intelIp = "CL_DEVICE_IP_VERSION_INTEL";
        row("an A770's IP", intelIp, {u32({0x30DC008})}, number(0x30DC008, "12.55.8"));
        row("a B580's IP", intelIp, {u32({0x5004000})}, number(0x5004000, "20.1.0"));
        row("an IP in the old packing", intelIp, {u32({0xC0701})}, number(0xC0701, "12.7.1"));
        row("sizes", sizes, {bytesOf<std::size_t>({1024, 1, 1})}, {.value = Numbers{1024, 1, 1}});
        row("narrow sizes", sizes, {u32({1024, 512, 64})}, {.value = Numbers{1024, 512, 64}});
        row("named versions", "CL_DEVICE_ILS_WITH_VERSION", {u32({0x402000}) + padded("SPIR-V")},
            {.value = Strings{"SPIR-V 1.2.0"}});
        row("half a named version", "CL_DEVICE_ILS_WITH_VERSION", {u32({1, 2})},
            {.error = "a 8-byte answer, which does not fit its type"});
        row("UUID", "CL_DEVICE_UUID_KHR", {"\x01\x23\x45\x67\x89\xab\xcd\xef\0\0\0\0\0\0\0\x01"s},
            {.value = "01234567-89ab-cdef-0000-000000000001"s});
        row("PCI address", "CL_DEVICE_PCI_BUS_INFO_KHR", {u32({1, 0xC1, 6, 2})}, {.value = "0001:c1:06.2"s});
        row("AMD topology", "CL_DEVICE_TOPOLOGY_AMD", {u32({1, 0, 0, 0, 0}) + "\0\xC1\x06\x02"s},
            {.value = "c1:06.2"s});
        row("switches", "CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR",
            {u32({0, 1, 0, 0, 0, 0})}, number(2, "unsigned_accelerated"));
        row("pointers to text", "CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR",
            {bytesOf<const char*>({"OpenCL.std"})}, {.value = Strings{"OpenCL.std"}});
        row("queue families", "CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL",
            {u64({3, 0}) + u32({4}) + padded("ccs") + u32({0})},
            {.value = Strings{"ccs: 4 queues, properties 0x3, capabilities 0x0"}});
    }

    void usesOnlyWhatTheDriverWrote() {
        QFETCH(const std::string, name);
        QFETCH(const Reply, reply);
        QFETCH(const Property, expected);
        ScriptedDevice device;
        device.replies[name] = reply;
        const Property found = device.read().at(name);
        QCOMPARE(found.error, expected.error);
        QCOMPARE(found.text, expected.text);
        QVERIFY(found == expected);
    }

    void flagsWhatCannotBeTrue_data() {
        QTest::addColumn<std::string>("name");
        QTest::addColumn<Reply>("reply");
        const auto add = [](const char* title, const char* name, const std::string& bytes) {
            QTest::newRow(title) << std::string(name) << Reply{bytes};
        };
        add("no compute units", "CL_DEVICE_MAX_COMPUTE_UNITS", u32({0}));
        add("billions of compute units", "CL_DEVICE_MAX_COMPUTE_UNITS", u32({0xFFFFFFFF}));
        add("a clock in hertz", "CL_DEVICE_MAX_CLOCK_FREQUENCY", u32({1'980'000'000}));
        add("a placeholder clock", "CL_DEVICE_MAX_CLOCK_FREQUENCY", u32({1}));
        add("empty work-groups", "CL_DEVICE_MAX_WORK_GROUP_SIZE", u64({0}));
        add("an empty dimension", "CL_DEVICE_MAX_WORK_ITEM_SIZES", u64({256, 0, 256}));
        add("too few dimensions", "CL_DEVICE_MAX_WORK_ITEM_SIZES", u64({256}));
        add("all the memory there is", "CL_DEVICE_GLOBAL_MEM_SIZE", u64({~std::uint64_t{0}}));
        add("a buffer larger than memory", "CL_DEVICE_MAX_MEM_ALLOC_SIZE", u64({1U << 31U}));
        add("a version off the form", "CL_DEVICE_VERSION", "1.2 OpenCL");
        add("a UUID of zeros", "CL_DEVICE_UUID_KHR", u64({0, 0}));
    }

    void flagsWhatCannotBeTrue() {
        QFETCH(const std::string, name);
        QFETCH(const Reply, reply);
        ScriptedDevice device;
        device.replies[name] = reply;
        const Properties properties = device.read();
        QVERIFY(!properties.at(name).warning.empty());
        QVERIFY(properties.at(name).value.index() != 0);
        QVERIFY(!numberOf(properties, name) && numbersOf(properties, name).empty() &&
                textOf(properties, name).empty());
    }

    void asksOnlyWhatIsPromised_data() {
        QTest::addColumn<QString>("version");
        QTest::addColumn<QString>("extensions");
        QTest::addColumn<QString>("asked");
        QTest::addColumn<QString>("spared");
        QTest::newRow("1.1") << "OpenCL 1.1 "
                             << ""
                             << "CL_DEVICE_HOST_UNIFIED_MEMORY"
                             << "CL_DEVICE_LINKER_AVAILABLE";
        QTest::newRow("2.0") << "OpenCL 2.0 "
                             << ""
                             << "CL_DEVICE_SVM_CAPABILITIES"
                             << "CL_DEVICE_PIPE_SUPPORT";
        QTest::newRow("unreadable") << "3.0"
                                    << ""
                                    << "CL_DEVICE_QUEUE_PROPERTIES"
                                    << "CL_DEVICE_OPENCL_C_VERSION";
        QTest::newRow("extension") << "OpenCL 1.2 "
                                   << "a  cl_khr_il_program "
                                   << "CL_DEVICE_IL_VERSION"
                                   << "CL_DEVICE_WARP_SIZE_NV";
        QTest::newRow("longer name") << "OpenCL 3.0 "
                                     << "cl_khr_spirv_queries"
                                     << "CL_DEVICE_SPIRV_EXTENSIONS_KHR"
                                     << "CL_DEVICE_SPIR_VERSIONS";
        QTest::newRow("no images") << "OpenCL 3.0 "
                                   << ""
                                   << "CL_DEVICE_IMAGE_SUPPORT"
                                   << "CL_DEVICE_IMAGE2D_MAX_WIDTH";
    }

    void asksOnlyWhatIsPromised() {
        QFETCH(const QString, version);
        QFETCH(const QString, extensions);
        QFETCH(const QString, asked);
        QFETCH(const QString, spared);
        ScriptedDevice device;
        device.replies["CL_DEVICE_VERSION"] = {version.toStdString()};
        device.replies["CL_DEVICE_EXTENSIONS"] = {extensions.toStdString()};
        const Properties properties = device.read();
        QCOMPARE(properties.at(asked.toStdString()).error, "CL_INVALID_VALUE");
        QVERIFY(!device.wasAsked(spared.toStdString()));
        QVERIFY(!properties.contains(spared.toStdString()));
    }

    void asksForTheLuidOnlyWhereThereIsOne() {
        for (const std::uint32_t valid : {0U, 1U}) {
            ScriptedDevice device;
            device.replies["CL_DEVICE_LUID_VALID_KHR"] = {u32({valid})};
            const Properties properties = device.read();
            QCOMPARE(properties.count("CL_DEVICE_LUID_KHR"), valid);
            QCOMPARE(properties.count("CL_DEVICE_NODE_MASK_KHR"), valid);
        }
    }

    void asksOnlyWhatAnExtensionsRevisionHas() {
        // 0.9.5, 0.9.6, 0.9.10 and 1.0.0.
        for (const std::uint32_t revision : {0x9005U, 0x9006U, 0x900AU, 0x400000U}) {
            ScriptedDevice device;
            device.replies["CL_DEVICE_EXTENSIONS"] = {"cl_khr_command_buffer"};
            device.replies["CL_DEVICE_EXTENSIONS_WITH_VERSION"] = {
                u32({0x400000}) + padded("cl_khr_icd") + u32({revision}) + padded("cl_khr_command_buffer")};
            device.read();
            QCOMPARE(device.wasAsked("CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR"),
                     revision != 0x9005U);
        }
    }

    void stepsOverAQueryThatCrashedBefore() {
        ScriptedDevice device;
        const Properties properties = device.read([](std::string_view name) {
            return name == "CL_DEVICE_VENDOR" ? std::optional(Property{.error = "crashed"}) : std::nullopt;
        });
        QCOMPARE(properties.at("CL_DEVICE_VENDOR").error, "crashed");
        QVERIFY(!device.wasAsked("CL_DEVICE_VENDOR"));
        QVERIFY(device.wasAsked("CL_DRIVER_VERSION"));
    }

    void givesAValueOrAnErrorForAnyBytes() {
        QVERIFY(test::holds([](const std::string& bytes) {
            const std::size_t reported = *rc::gen::inRange<std::size_t>(0, 200);
            const PropertyEntry entry =
                *rc::gen::elementOf(std::vector(deviceProperties().begin(), deviceProperties().end()));
            RC_PRE(entry.shape.type != PropertyType::Strings);
            ScriptedDevice device;
            device.replies[std::string(entry.name)] = {bytes, reported};
            for (const auto& [name, property] : device.read())
                RC_ASSERT((property.value.index() == 0) != property.error.empty());
        }));
    }

    void describesEachQueryOnce() {
        std::set<std::string_view> names;
        for (const auto table :
             {deviceProperties(), platformProperties(), loaderProperties(), imageFormatProperties()}) {
            std::set<std::uint32_t> codes;
            std::set<std::pair<PropertyGroup, std::string_view>> titles;
            for (const PropertyEntry& entry : table) {
                const std::string name(entry.name);
                const bool renamed = name == "CL_DEVICE_QUEUE_ON_HOST_PROPERTIES";
                QVERIFY2(names.insert(entry.name).second && (renamed || codes.insert(entry.code).second),
                         name.c_str());
                QVERIFY2(!entry.title.empty() && titles.emplace(entry.group, entry.title).second,
                         name.c_str());
                QVERIFY2(entry.explanation.ends_with('.') && entry.explanation.size() < 120, name.c_str());
                QVERIFY2(entry.promise.gate.empty() || names.contains(entry.promise.gate), name.c_str());
                QVERIFY2(entry.promise.version || !entry.promise.extensions.empty(), name.c_str());
                QVERIFY2(entry.shape.type != PropertyType::Bits || !entry.shape.names.empty(), name.c_str());
            }
        }
    }

    void explainsEveryCoreError() {
        for (int code = 0; code >= -72; --code)
            QCOMPARE(findError(code) != nullptr, code > -20 || code <= -30);
        for (const ErrorEntry& entry : errorTable()) {
            QCOMPARE(findError(entry.code), &entry);
            QCOMPARE(findError(entry.name), &entry);
            QVERIFY(entry.causes.ends_with('.') && entry.check.ends_with('.'));
        }
        for (const char* typed : {"-54", "54", " cl_invalid_work_group_size\n", "INVALID_WORK_GROUP_SIZE"})
            QCOMPARE(findError(typed), findError(-54));
        QVERIFY(!findError("") && !findError("-54x") && !findError("CL_INVALID"));
        QCOMPARE(errorName(-9999), "error -9999");
    }

    void namesTheVendorsErrors() {
        for (const auto& [first, last] :
             {std::pair(-1021, -1024), {-1094, -1101}, {-1106, -1108}, {-1122, -1130}}) {
            for (int code = first; code >= last; --code)
                QVERIFY2(findError(code), errorName(code).c_str());
        }
        QCOMPARE(errorName(-1108), "CL_COMMAND_TERMINATED_ITSELF_WITH_FAILURE_ARM");
    }

    void findsATimersStep_data() {
        QTest::addColumn<double>("step");
        for (const double step : {1.0, 32.0, 1000.0, 1e9 / 24e6, 1e9 / 19.2e6, 1e9 / 12e6, 1e6})
            QTest::addRow("%.1f ns", step) << step;
    }

    void findsATimersStep() {
        QFETCH(const double, step);
        QCOMPARE(std::round(timerStep(timedWith(step)).value_or(0)), std::round(step));
    }

    void findsNoStepInATimerThatStandsStill() { QVERIFY(!timerStep(timedWith(1e12))); }
};

QTEST_GUILESS_MAIN(PropertyReaderTest)

} // namespace property_reader_test

#include "property_reader_test.moc"

// Holds `clgauge info --json` against `clinfo --raw`. For output that was saved on another machine:
//     clinfo_test --compare clinfo.txt info.json

#ifndef Q_MOC_RUN // moc 6.4 cannot parse <concepts> as the first standard header.
#include "model/spec/property_table.h"
#endif
#include "model/json/run_json.h"
#include "support/sandbox.h"

#include <QFile>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTest>

#include <algorithm>
#include <cstdio>

namespace clinfo_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

/// One line of clinfo's output.
struct Answer {
    QString platform;
    int device = -1; ///< Negative for the platform's own answers and the loader's.
    QString name;
    QString value;
};

QList<Answer> parseClinfo(const QString& output) {
    static const QRegularExpression form(R"(^(?:\[[^/]*/(\*|\d+)\])?\s+(CL_\w+)\s*(.*)$)");
    QList<Answer> answers;
    QString platform;
    for (const QString& line : output.split('\n')) {
        const auto match = form.match(line);
        if (!match.hasMatch())
            continue;
        const QString value = match.captured(3).trimmed();
        if (match.captured(2) == "CL_PLATFORM_NAME")
            platform = value;
        bool ofDevice = false;
        const int device = match.captured(1).toInt(&ofDevice);
        answers.append({platform, ofDevice ? device : -1, match.captured(2), value});
    }
    return answers;
}

QString asClinfoVersion(const std::string& member) {
    const QString text = QString::fromStdString(member);
    const QStringList parts = text.section(' ', -1).split('.');
    const uint packed =
        parts.value(0).toUInt() << 22U | parts.value(1).toUInt() << 12U | parts.value(2).toUInt();
    return text.section(' ', 0, -2) + (packed == 0 ? ":0" : ":0x" + QString::number(packed, 16));
}

/// The ways in which clinfo may print this answer.
QStringList spellings(const Property& property) {
    if (const auto* flag = std::get_if<bool>(&property.value))
        return {*flag ? "CL_TRUE" : "CL_FALSE"};
    if (const auto* text = std::get_if<std::string>(&property.value))
        return {QString::fromStdString(*text), "PCI-E, " + QString::fromStdString(*text),
                "PCI-E, 0000:" + QString::fromStdString(*text)};
    if (const auto* members = std::get_if<std::vector<std::string>>(&property.value)) {
        QStringList versions;
        for (const std::string& member : *members)
            versions << asClinfoVersion(member);
        return {versions.join(' ')};
    }
    std::vector<std::uint64_t> numbers;
    if (const auto* number = std::get_if<std::uint64_t>(&property.value))
        numbers = {*number};
    else if (const auto* list = std::get_if<std::vector<std::uint64_t>>(&property.value))
        numbers = *list;
    else
        return {};
    QStringList decimal;
    QStringList hexadecimal;
    for (const std::uint64_t number : numbers) {
        decimal << QString::number(number);
        hexadecimal << "0x" + QString::number(number, 16);
    }
    QStringList all{decimal.join(' '), hexadecimal.join(' ')};
    if (const QString names = QString::fromStdString(property.text); !names.isEmpty())
        all << names << QString(names).replace(" | ", " ");
    return all;
}

/// clinfo has its own order of flags, and gives those that it does not know as a number.
bool sameBits(const Answer& answer, const Property& ours) {
    const PropertyEntry* entry = findProperty(answer.name.toStdString());
    const auto* value = std::get_if<std::uint64_t>(&ours.value);
    if (!entry || entry->shape.type != PropertyType::Bits || !value)
        return false;
    std::uint64_t bits = 0;
    for (const QString& word : answer.value.split(" | ", Qt::SkipEmptyParts)) {
        std::uint64_t bit = word.toULongLong(nullptr, 16);
        for (const NamedValue& named : entry->shape.names)
            bit = named.name == word.toStdString() ? named.value : bit;
        if (bit == 0)
            return false;
        bits |= bit;
    }
    // It also hides CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT outside single precision.
    const bool hides =
        answer.name == "CL_DEVICE_HALF_FP_CONFIG" || answer.name == "CL_DEVICE_DOUBLE_FP_CONFIG";
    return bits == (hides ? *value & ~std::uint64_t{0x80} : *value);
}

std::optional<Property> ourAnswer(const Run& run, const Answer& answer) {
    const std::string name = answer.name.toStdString();
    const auto in = [&](const Properties& properties) {
        return properties.contains(name) ? std::optional(properties.at(name)) : std::nullopt;
    };
    for (const Platform& platform : run.platforms) {
        if (answer.device < 0 && platform.name == answer.platform.toStdString())
            return in(platform.properties);
    }
    for (const Device& device : run.devices) {
        if (platformOf(run, device).name != answer.platform.toStdString() ||
            static_cast<int>(device.ordinal) != answer.device)
            continue;
        if (name == "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE" && device.kernel)
            return Property{.value = std::uint64_t{device.kernel->preferredMultiple}};
        return in(device.properties);
    }
    return std::nullopt;
}

/// What changes from moment to moment, or is undefined: clinfo prints leftovers as the LUID of a device that
/// has none. It also prints a queue family's properties in place of its capabilities.
bool cannotBeCompared(const Run& run, const Answer& answer) {
    if (answer.name == "CL_DEVICE_LUID_KHR" || answer.name == "CL_DEVICE_NODE_MASK_KHR")
        return ourAnswer(run, {answer.platform, answer.device, "CL_DEVICE_LUID_VALID_KHR", {}}) ==
               Property{.value = false};
    return QStringList{"CL_DEVICE_GLOBAL_FREE_MEMORY_AMD", "CL_DEVICE_PROFILING_TIMER_OFFSET_AMD",
                       "CL_DEVICE_P2P_DEVICES_AMD", "CL_DEVICE_CORE_TEMPERATURE_ALTERA",
                       "CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL"}
        .contains(answer.name);
}

struct Comparison {
    int equal = 0;
    QStringList differences;
};

Comparison compare(const QString& clinfo, const Run& run) {
    Comparison comparison;
    for (const Answer& answer : parseClinfo(clinfo)) {
        // clinfo has no value there either.
        if (answer.value.startsWith('<') && answer.value.contains(" : error "))
            continue;
        const QString where =
            QString("%1, device %2, %3").arg(answer.platform).arg(answer.device).arg(answer.name);
        const std::optional<Property> ours = ourAnswer(run, answer);
        if (cannotBeCompared(run, answer))
            continue;
        if (!ours)
            comparison.differences << where + " is missing";
        else if (spellings(*ours).contains(answer.value) || sameBits(answer, *ours))
            ++comparison.equal;
        else
            comparison.differences << QString("%1: clinfo has \"%2\", clgauge \"%3\"")
                                          .arg(where, answer.value,
                                               spellings(*ours).join("\" or \"") +
                                                   QString::fromStdString(ours->error));
    }
    return comparison;
}

QByteArray contentsOf(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw std::runtime_error((path + ": " + file.errorString()).toStdString());
    return file.readAll();
}

int compareFiles(const QString& clinfo, const QString& info) {
    try {
        const Comparison comparison =
            compare(contentsOf(clinfo), runFromJson(contentsOf(info).toStdString()));
        for (const QString& difference : comparison.differences)
            std::puts(qPrintable(difference));
        std::printf("%d values equal, %d missing or different\n", comparison.equal,
                    static_cast<int>(comparison.differences.size()));
        return comparison.equal > 0 && comparison.differences.isEmpty() ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}

} // namespace

class ClinfoTest : public QObject {
    Q_OBJECT

private slots:
    void showsEveryValueThatClinfoDoes_data() {
        QTest::addColumn<RealDriver>("driver");
        QTest::newRow("PoCL") << RealDriver::Pocl;
        QTest::newRow("rusticl") << RealDriver::Rusticl;
        QTest::newRow("Clover") << RealDriver::Clover;
        QTest::newRow("Intel's GPU driver") << RealDriver::IntelGpu;
    }

    void showsEveryValueThatClinfoDoes() {
        QFETCH(const RealDriver, driver);
        NEEDS_DRIVER(driver);
        const QString clinfo = QStandardPaths::findExecutable("clinfo");
        QVERIFY2(!clinfo.isEmpty(), "clinfo is not installed");
        Sandbox sandbox;
        sandbox.addDriver(driver);
        const QString theirs = sandbox.run({"--raw"}, clinfo).output;
        Run run = sandbox.run({"info", "--json"}).document();

        const Comparison comparison = compare(theirs, run);
        QVERIFY2(comparison.differences.isEmpty(), qPrintable(comparison.differences.join('\n')));
        QVERIFY(comparison.equal > 60);
        qInfo("%d values equal", comparison.equal);

        // The comparison itself must notice what is missing or different.
        run.devices.at(0).properties.erase("CL_DEVICE_VENDOR");
        run.devices.at(0).properties["CL_DEVICE_MAX_WORK_GROUP_SIZE"].value = std::uint64_t{7};
        run.devices.at(0).properties["CL_DEVICE_SINGLE_FP_CONFIG"] = {.value = std::uint64_t{1}};
        QCOMPARE(compare(theirs, run).differences.size(), 3);
    }
};

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    if (arguments.size() == 4 && arguments[1] == "--compare")
        return compareFiles(arguments[2], arguments[3]);
    ClinfoTest test;
    return QTest::qExec(&test, argc, argv);
}

} // namespace clinfo_test

#include "clinfo_test.moc"

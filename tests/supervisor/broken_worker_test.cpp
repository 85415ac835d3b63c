#include "fuzz/promises.h"
#include "model/json/run_json.h"
#include "supervisor/supervisor.h"
#include "support/linux/fault_checks.h"
#include "support/property_check.h"

#include <QFile>
#include <QTest>

namespace broken_worker_test {

using namespace clgauge;
using namespace clgauge::test;
using namespace std::chrono_literals;

namespace {

QByteArray lines(const std::vector<protocol::Message>& messages) {
    std::string text;
    for (const protocol::Message& message : messages)
        text += toLine(message);
    return QByteArray::fromStdString(text);
}

protocol::Hello hello() {
    return {.benchmarks = {{.id = "first", .unit = "GB/s", .suite = Suite::Quick},
                           {.id = "second", .unit = "GB/s", .suite = Suite::Quick}}};
}

std::vector<protocol::Message> listing() {
    return {
        protocol::PlatformListed{{.name = "Platform"}},
        protocol::DeviceListed{{.name = "Device", .properties = {{"CL_DEVICE_TYPE", {std::uint64_t{2}}}}}},
        protocol::Done{}};
}

protocol::Measured figure() {
    return {{.localSize = {64},
             .parameters = {{"width", std::int64_t{4}}},
             .headline = true,
             .value = 7,
             .samples = {{.value = 7}},
             .events = {{.started = 1ns, .ended = 2ns}}}};
}

/// A shell script in the worker's place. It runs `start` before its greeting and `first` for that benchmark,
/// and answers everything else properly.
SupervisorOptions scriptedWorker(Sandbox& sandbox, const QString& start, const QString& first) {
    sandbox.addIcdFile("libunused.so");
    sandbox.enter();
    sandbox.write("hello", lines({hello()}));
    sandbox.write("listing", lines(listing()));
    sandbox.write("figure", lines({figure(), protocol::Done{}}));
    const QString script = "#!/bin/sh\n"
                           "cd '%1'\n"
                           "%2\n"
                           "cat hello\n"
                           "while read -r request; do\n"
                           "    case $request in\n"
                           "    *'\"list\"'*) cat listing ;;\n"
                           "    *'\"turn\"'*) tail -n 1 listing ;;\n"
                           "    *'\"first\"'*) %3 ;;\n"
                           "    *'\"second\"'*) cat figure ;;\n"
                           "    esac\n"
                           "done\n";
    const QString path = sandbox.write("worker", script.arg(sandbox.path(""), start, first).toUtf8());
    QFile::setPermissions(path, QFile::ReadOwner | QFile::ExeOwner);
    return {.worker = path.toStdString(), .deadline = 2s};
}

Run measureAll(const SupervisorOptions& options) {
    Supervisor supervisor(options);
    Run run = supervisor.discover();
    supervisor.measure(run, {.devices = {run.devices.at(0).id}});
    return runFromJson(toJson(run));
}

/// A true message with a few of its bytes replaced, dropped or doubled.
std::string damagedMessage() {
    std::vector<protocol::Message> messages = listing();
    messages.insert(messages.end(), {hello(), figure(), protocol::Step{.key = "0/devices"},
                                     protocol::Found{{.kind = "kind", .message = "Words."}}});
    std::string line = toLine(*rc::gen::elementOf(messages));
    for (int edits = *rc::gen::inRange(0, 4); edits > 0; --edits) {
        const auto at = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, line.size()));
        line.replace(at, *rc::gen::inRange<std::size_t>(0, 3),
                     *rc::gen::element<std::string>("", "-", "1e999", "99999999999999999999", "null", "[",
                                                    "\"", "\\u0000", "\xff", ".5"));
    }
    return line;
}

} // namespace

class BrokenWorkerTest : public QObject {
    Q_OBJECT

private slots:
    void refusesAWorkerWithoutAProperGreeting_data() {
        QTest::addColumn<QString>("start");
        QTest::addColumn<QString>("complaint");
        QTest::newRow("another protocol") << R"(echo '{"type":"hello","protocol":7,"benchmarks":"changed"}')"
                                          << "protocol version 7";
        QTest::newRow("another program") << "echo Usage: other; exit 2"
                                         << "Usage: other";
        QTest::newRow("half a greeting") << "head -c 30 hello; exit"
                                         << "no greeting (exit status 0)";
        QTest::newRow("a broken greeting") << R"(echo '{"type":"hello"}')"
                                           << "/protocol is missing";
        QTest::newRow("no end of line") << "exec tr '\\0' x </dev/zero"
                                        << "limit of 16 MiB";
    }

    void refusesAWorkerWithoutAProperGreeting() {
        QFETCH(QString, start);
        QFETCH(QString, complaint);
        Sandbox sandbox;
        try {
            Supervisor(scriptedWorker(sandbox, start, ":")).discover();
            QFAIL("The worker was accepted.");
        } catch (const WorkerError& error) {
            VERIFY_MENTIONS(error.what(), complaint);
        }
    }

    void logsAndSkipsABanner() {
        Sandbox sandbox;
        const Run run =
            measureAll(scriptedWorker(sandbox, "printf 'Welcome\\n{}\\nLast login'", "cat figure"));
        QCOMPARE(headlineOf(run, "first").value, 7.0);
        VERIFY_MENTIONS(run.drivers.at(0).log, "Welcome", "Last login");
    }

    void losesOnlyTheCaseInWhichTheWorkerMisbehaves_data() {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("status");
        QTest::addColumn<QString>("reason");
        const auto say = [](const QString& message) { return "echo '" + message + "'"; };
        const auto repeat = [](const QString& message) { return "yes '" + message + "'"; };
        QTest::newRow("garbage") << "printf '\\377\\000garbage\\n'"
                                 << "failed"
                                 << "cannot be read";
        QTest::newRow("not an object") << say("[1]") << "failed"
                                       << "cannot be read";
        QTest::newRow("an unknown message") << say(R"({"type":"party"})") << "failed"
                                            << "/type";
        QTest::newRow("half a line") << "head -c 40 figure; exit"
                                     << "crashed"
                                     << "middle of a message";
        QTest::newRow("half a line, then silence") << "head -c 40 figure"
                                                   << "timeout"
                                                   << "no answer";
        QTest::newRow("an oversized line") << "tr '\\0' x </dev/zero"
                                           << "failed"
                                           << "limit of 16 MiB";
        QTest::newRow("deep nesting") << "head -c 200000 /dev/zero | tr '\\0' [; echo"
                                      << "failed"
                                      << "nest";
        QTest::newRow("a figure for a wrong result") << R"(sed 's/"status":"ok"/"status":"wrong"/' figure)"
                                                     << "failed"
                                                     << "has a value";
        QTest::newRow("done without a result") << say(R"({"type":"done"})") << "failed"
                                               << "no result";
        QTest::newRow("chatter without progress") << repeat(R"({"type":"in-call"})") << "timeout"
                                                  << "no answer";
        QTest::newRow("findings without end")
            << repeat(R"({"type":"found","finding":{"kind":"k","message":"m"}})") << "failed"
            << "without end";
    }

    void losesOnlyTheCaseInWhichTheWorkerMisbehaves() {
        QFETCH(QString, first);
        QFETCH(QString, status);
        QFETCH(QString, reason);
        Sandbox sandbox;
        const Run run = measureAll(scriptedWorker(sandbox, "", first));
        QCOMPARE(statusOf(run, "first"), status);
        VERIFY_MENTIONS(headlineOf(run, "first").reason, reason);
        QCOMPARE(headlineOf(run, "second").value, 7.0);
    }

    void readsAnyLineOrRefusesIt() {
        QVERIFY(holds([](const std::string& line) { RC_ASSERT(readerKeepsItsPromise(line)); }));
        QVERIFY(holds([] { RC_ASSERT(readerKeepsItsPromise(damagedMessage())); }));
    }

    void givesAVersionOnlyForTextThatStatesIt() {
        QVERIFY(holds([] {
            const auto piece =
                rc::gen::element<std::string>("", " ", "C ", "0", "1", "12", ".", "2.0", "-", "\xff");
            std::string text = *rc::gen::element<std::string>("OpenCL ", "OpenCL", "");
            for (int count = *rc::gen::inRange(0, 5); count > 0; --count)
                text += *piece;
            RC_ASSERT(versionParserKeepsItsPromise(text));
        }));
    }

    void readsEveryVersionOfTheStandardForm() {
        QVERIFY(holds([](const std::string& vendorWords) {
            const OpenClVersion version{*rc::gen::inRange(1, 10), *rc::gen::inRange(0, 10)};
            RC_ASSERT(parseOpenClVersion(fmt::format("OpenCL {}.{} {}", version.majorNumber,
                                                     version.minorNumber, vendorWords)) == version);
        }));
    }
};

QTEST_GUILESS_MAIN(BrokenWorkerTest)

} // namespace broken_worker_test

#include "broken_worker_test.moc"

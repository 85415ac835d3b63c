#include "gui/shell/main_window.h"
#include "gui/style/plain_text.h"
#include "gui/style/theme.h"
#include "model/version.h"
#include "store/history.h"
#include "system/files/utf8_path.h"
#include "system/processes/standard_streams.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QDir>

#include <cstdio>

namespace {

constexpr int badUsage = 2;
constexpr int noDevice = 3;

int fail(const QString& message, int status) {
    std::fprintf(stderr, "%s\n", qPrintable(message));
    return status;
}

/// A QApplication needs a display, which --help and --version should not.
std::unique_ptr<QCoreApplication> makeApplication(int& argc, char** argv) {
    const std::string_view first = argc > 1 ? argv[1] : "";
    if (first == "--help" || first == "-h" || first == "--version" || first == "-v")
        return std::make_unique<QCoreApplication>(argc, argv);
#if defined(Q_OS_WIN) && QT_VERSION < QT_VERSION_CHECK(6, 5, 0)
    // Otherwise this Qt gives a light palette whatever Windows is set to.
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "windows:darkmode=2");
#endif
    return std::make_unique<QApplication>(argc, argv);
}

} // namespace

int main(int argc, char** argv) {
    using namespace clgauge::gui;

    clgauge::fillClosedStreams();
    clgauge::outliveFailedWrites();
#ifdef Q_OS_MACOS
    // The Finder gives a PATH without Homebrew's folders, where launchers and Oclgrind are.
    qputenv("PATH", qgetenv("PATH") + ":/opt/homebrew/bin:/usr/local/bin");
#endif
    const std::unique_ptr<QCoreApplication> application = makeApplication(argc, argv);
    QApplication::setOrganizationName("clgauge");
    QApplication::setApplicationName("clgauge");
    QApplication::setApplicationVersion(toQt(clgauge::version()));

    QCommandLineParser parser;
    parser.setApplicationDescription("Inspect and benchmark OpenCL devices.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"theme", "Use the system's, the light or the dark theme.", "system|light|dark"});
    parser.addPositionalArgument(
        "RUN.json", "Run files or recordings to open, or a kernel (.cl) or its set-up.", "[RUN.json]...");
    if (!parser.parse(QApplication::arguments()))
        return fail(parser.errorText() + " See clgauge-gui --help.", badUsage);
    parser.process(*application);

    const auto theme = parser.isSet("theme") ? parseThemeChoice(parser.value("theme")) : rememberedTheme();
    if (!theme)
        return fail(QString("Unknown theme \"%1\". Use system, light or dark.").arg(parser.value("theme")),
                    badUsage);
    applyTheme(*theme);

    try {
        MainWindow window({}, QDir::fromNativeSeparators(toQt(clgauge::toUtf8(clgauge::historyFolder()))));
        window.show();
        window.openFiles(parser.positionalArguments());
        return QApplication::exec();
    } catch (const clgauge::WorkerError& error) {
        return fail(error.what(), noDevice);
    }
}

#include "support/sandbox.h"

#include <QDir>
#include <QTest>
#include <QXmlStreamReader>

using namespace clgauge;
using namespace clgauge::test;

namespace {

// Stands in for Homebrew and for Apple's and Qt's tools, and notes each call.
constexpr auto standIn = R"sh(#!/bin/sh
call="${0##*/} $*"
echo "$call" >>"$HOME/calls"
case $call in
"brew --prefix") echo "$HOME/homebrew" ;;
otool*libqcocoa.dylib) printf '  cmd LC_ID_DYLIB\n name /built/here (offset 24)\n'
    printf '  cmd LC_LOAD_DYLIB\n name %s (offset 24)\n' /usr/lib/libc++.1.dylib "$REFERS_TO" ;;
macdeployqt*) mkdir -p "$1/Contents/Frameworks/QtCore.framework" "$1/Contents/PlugIns/platforms" &&
    : >"$1/Contents/PlugIns/platforms/libqcocoa.dylib" ;;
"xcrun stapler"*) [ -z "$REFUSED" ] ;;
esac
)sh";

/// Runs the scripts that CPack runs on a Mac, on what `cmake --install` puts in place here.
class Mac : public Sandbox {
public:
    Mac() {
        const QDir folder(path("."));
        for (const char* name : {"qt/bin", "qt/sbom", "libuv"})
            folder.mkpath(name);
        write("qt/sbom/qtbase-6.spdx", "qtbase");
        write("libuv/LICENSE", "libuv");
        setVariable("REFERS_TO", "@rpath/QtCore.framework");
        for (const QString tool : {"brew", "otool", "macdeployqt", "codesign", "xcrun"})
            QFile::setPermissions(write("qt/bin/" + tool, standIn), QFile::ReadOwner | QFile::ExeOwner);
        setVariable("PATH", path("qt/bin:") + environment().value("PATH"));
        for (const char* name : {"CLGAUGE_SIGNING_IDENTITY", "CLGAUGE_NOTARY_PROFILE", "REFUSED"})
            setVariable(name, "");
        for (const QString formula : {"fmt", "nlohmann-json", "cli11", "opencl-headers"}) {
            folder.mkpath("home/homebrew/opt/" + formula);
            write("home/homebrew/opt/" + formula + "/LICENSE", formula.toUtf8());
        }
    }

    Outcome makeBundle() const {
        const Outcome installed = run({"--install", BUILD_DIR, "--prefix", path("the image")}, CMAKE_COMMAND);
        return installed.status != 0 ? installed : script("MakeBundle");
    }

    Outcome script(const QString& name) const {
        return run({"-DCPACK_TEMPORARY_DIRECTORY=" + path("the image"), "-DCPACK_PACKAGE_VERSION=1.2.3",
                    "-DCPACK_PACKAGE_FILES=made.dmg", "-DCPACK_CLGAUGE_OLDEST_MACOS=12.0",
                    "-DCPACK_CLGAUGE_QT=" + path("qt"), "-DCPACK_CLGAUGE_LIBUV_SOURCE=" + path("libuv"),
                    "-DCPACK_CLGAUGE_BINDIR=" BINDIR, "-DCPACK_CLGAUGE_LIBDIR=" LIBDIR,
                    "-DCPACK_CLGAUGE_DOCDIR=" DOCDIR, "-P",
                    CLGAUGE_SOURCE_DIR "/installer/macos/" + name + ".cmake"},
                   CMAKE_COMMAND);
    }

    QStringList calls(const QString& tool) const {
        return QString(read("home/calls")).split('\n').filter(tool + ' ');
    }

    /// The value of a key of the bundle's Info.plist.
    QString info(const QString& key) const {
        QXmlStreamReader plist(read(contents + "Info.plist"));
        QString value;
        while (!plist.atEnd()) {
            if (plist.readNext() == QXmlStreamReader::StartElement && plist.name() == u"key" &&
                plist.readElementText() == key && plist.readNextStartElement())
                value = plist.readElementText();
        }
        return plist.hasError() ? plist.errorString() : value;
    }

    const QString contents = "the image/clgauge.app/Contents/";
};

} // namespace

class BundleTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (!QFile::exists(programPath("clgauge-gui")))
            QSKIP("Built without the window");
    }

    void holdsAllThatIsNeededAndLeavesNothingBeside() {
        Mac mac;
        mac.addDriver(RealDriver::Pocl);
        const Outcome made = mac.makeBundle();
        QVERIFY2(made.status == 0, qPrintable(made.messages));
        QCOMPARE(QDir(mac.path("the image")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 {"clgauge.app"});
        QVERIFY(QFileInfo(mac.path(mac.contents + "MacOS/" + mac.info("CFBundleExecutable"))).isFile());
        QVERIFY(mac.read(mac.contents + "Resources/" + mac.info("CFBundleIconFile")).startsWith("icns"));
        QCOMPARE(mac.info("CFBundleShortVersionString"), "1.2.3");
        QCOMPARE(mac.info("LSMinimumSystemVersion"), "12.0");
        QCOMPARE(mac.read(mac.contents + "Resources/licences/fmt/LICENSE"), "fmt");
        QCOMPARE(mac.read(mac.contents + "Resources/licences/qtbase/qtbase-6.spdx"), "qtbase");
        const Outcome listed = mac.run({"devices", "--json"}, mac.path(mac.contents + "MacOS/clgauge"));
        QCOMPARE(listed.document().devices.size(), 1U);
    }

    void stopsWhereALicenceIsMissing() {
        const Mac mac;
        QVERIFY(QFile::remove(mac.path("home/homebrew/opt/cli11/LICENSE")));
        const Outcome made = mac.makeBundle();
        QCOMPARE(made.status, 1);
        QVERIFY2(made.messages.contains("licence of cli11"), qPrintable(made.messages));
    }

    void stopsWhereALibraryIsNotInTheBundle() {
        for (const QString library : {"@rpath/QtDBus.framework/QtDBus", "/opt/home brew/lib/libuv.1.dylib",
                                      "@executable_path/../../../../qt/bin/brew"}) {
            Mac mac;
            mac.setVariable("REFERS_TO", library);
            const Outcome made = mac.makeBundle();
            QCOMPARE(made.status, 1);
            QVERIFY2(made.messages.contains("libqcocoa.dylib refers to " + library),
                     qPrintable(made.messages));
        }
    }

    void signsFromTheInsideOut_data() {
        QTest::addColumn<QString>("identity");
        QTest::addColumn<QString>("options");
        QTest::newRow("ad hoc") << QString() << "--force --sign - ";
        QTest::newRow("with an identity") << "Developer ID"
                                          << "--options runtime --sign Developer ID ";
    }

    void signsFromTheInsideOut() {
        QFETCH(const QString, identity);
        QFETCH(const QString, options);
        Mac mac;
        mac.setVariable("CLGAUGE_SIGNING_IDENTITY", identity);
        QCOMPARE(mac.makeBundle().status, 0);
        const QStringList signings = mac.calls("codesign").filter("--sign");
        QCOMPARE(signings.filter(options), signings);
        QCOMPARE(signings.size(), 3);
        QVERIFY(signings[0].contains("QtCore.framework") && signings[0].contains("libqcocoa.dylib"));
        QVERIFY(signings[1].contains("--entitlements") && signings[1].endsWith("clgauge-worker"));
        QVERIFY(signings[2].endsWith("clgauge.app"));
    }

    void notarisesOnlyWithCredentialsAndFailsOnARefusal() {
        Mac mac;
        QCOMPARE(mac.script("Notarise").status, 0);
        QCOMPARE(mac.read("home/calls"), "");

        mac.setVariable("CLGAUGE_SIGNING_IDENTITY", "Developer ID");
        QCOMPARE(mac.script("Notarise").status, 0);
        QCOMPARE(mac.read("home/calls"), "codesign --timestamp --sign Developer ID made.dmg\n");

        mac.setVariable("CLGAUGE_NOTARY_PROFILE", "ours");
        QCOMPARE(mac.script("Notarise").status, 0);
        QVERIFY(mac.calls("xcrun").value(0).endsWith("--keychain-profile ours"));
        QCOMPARE(mac.calls("xcrun").value(1), "xcrun stapler staple made.dmg");

        mac.setVariable("REFUSED", "yes");
        QCOMPARE(mac.script("Notarise").status, 1);
    }
};

QTEST_GUILESS_MAIN(BundleTest)
#include "bundle_test.moc"

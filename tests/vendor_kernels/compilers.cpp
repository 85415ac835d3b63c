#include "compilers.h"

#include "support/sandbox.h"

#include <QDir>
#include <QFile>
#include <QRegularExpression>

namespace clgauge::test {
namespace {

constexpr const char* amdClang = "/usr/bin/clang-19";
constexpr const char* amdBitcode = "/usr/lib/x86_64-linux-gnu/amdgcn/bitcode/";

// Both vendors' listings have a label or an instruction on each line, and a jump ends with its label.
MachineCode codeIn(const QStringList& lines) {
    static const QRegularExpression label(R"(^([\w.]+):)");
    // Intel's puts a predicate before the mnemonic, and the number of lanes after it.
    static const QRegularExpression instruction(R"(^(?:\([^)]*\))?\s+([a-z][\w.]*(?: \((\d+)\|)?.*))");
    static const QRegularExpression jump(
        R"(^(?:s_c?branch\w*|jmpi|while|goto(?:\.b)?) .*?([\w.]+)\s*(?:$|[;{/]))");
    MachineCode code;
    std::map<QString, std::size_t> labels;
    std::size_t lastLoopEnd = 0;
    for (const QString& line : lines) {
        if (const auto named = label.match(line); named.hasMatch())
            labels[named.captured(1)] = code.all.size();
        const auto found = instruction.match(line);
        if (!found.hasMatch())
            continue;
        code.all.push_back(
            {found.captured(1), found.captured(2).isEmpty() ? 1 : found.captured(2).toDouble()});
        const auto back = labels.find(jump.match(found.captured(1)).captured(1));
        if (back == labels.end())
            continue;
        if (back->second >= lastLoopEnd && code.all.size() - back->second > code.loop.size())
            code.loop.assign(code.all.begin() + static_cast<std::ptrdiff_t>(back->second), code.all.end());
        lastLoopEnd = code.all.size();
    }
    return code;
}

std::size_t numberAfter(const QString& listing, const QString& words) {
    return QRegularExpression(words + R"(\s*(\d+))").match(listing).captured(1).toULongLong();
}

CompiledProgram amdProgram(const QString& listing) {
    static const QRegularExpression kernel(R"(^(\w+): +; @\1$(.*?)^; Occupancy)",
                                           QRegularExpression::MultilineOption |
                                               QRegularExpression::DotMatchesEverythingOption);
    CompiledProgram program;
    for (const QRegularExpressionMatch& found : kernel.globalMatch(listing)) {
        const QString text = found.captured(2);
        MachineCode code = codeIn(text.split('\n'));
        code.bytes = numberAfter(text, "; codeLenInByte =");
        code.spilledBytes = numberAfter(text, "; ScratchSize:");
        program.kernels[found.captured(1).toStdString()] = code;
    }
    return program;
}

MachineCode intelKernel(const QString& listing, double itemsInThread) {
    MachineCode code = codeIn(listing.split('\n'));
    for (Instruction& instruction : code.loop)
        instruction.share /= itemsInThread;
    for (Instruction& instruction : code.all) {
        instruction.share /= itemsInThread;
        code.bytes += instruction.text.contains("Compacted") ? 8U : 16U;
    }
    code.spilledBytes = numberAfter(listing, R"(//\.spill size)");
    return code;
}

// Debian 12's libraries end at gfx1036 and gfx940. The newer chips' differ in nothing that these kernels use.
QStringList amdLibraries(const QString& chip) {
    const bool cdna = chip.startsWith("gfx9");
    const QString version = chip == "gfx90a" ? "90a" : cdna ? "940" : "1030";
    const QStringList names{"opencl",
                            "ocml",
                            "ockl",
                            "oclc_isa_version_" + version,
                            cdna ? "oclc_wavefrontsize64_on" : "oclc_wavefrontsize64_off",
                            "oclc_abi_version_400",
                            "oclc_finite_only_off",
                            "oclc_unsafe_math_off",
                            "oclc_daz_opt_off",
                            "oclc_correctly_rounded_sqrt_off"};
    QStringList arguments;
    for (const QString& name : names)
        arguments << "-Xclang"
                  << "-mlink-builtin-bitcode"
                  << "-Xclang" << amdBitcode + name + ".bc";
    return arguments;
}

} // namespace

bool hasAmdCompiler() {
    return QFile::exists(amdClang) && QFile::exists(amdBitcode);
}

CompiledPrograms compileForAmd(const QString& chip, const std::vector<BuildRequest>& programs) {
    CompiledPrograms compiled;
    const Sandbox sandbox;
    for (const BuildRequest& request : programs) {
        const QStringList arguments =
            QStringList{"-cl-std=CL1.2",
                        "--target=amdgcn-amd-amdhsa",
                        "-mcpu=" + chip,
                        "-O3",
                        "-nogpulib",
                        "-mcode-object-version=4",
                        "-S",
                        "-o",
                        "-",
                        sandbox.write("program.cl", QByteArray::fromStdString(request.source))} +
            amdLibraries(chip) + QProcess::splitCommand(QString::fromStdString(request.options));
        const Outcome outcome = sandbox.run(arguments, amdClang);
        compiled[request] = amdProgram(outcome.output);
        compiled[request].log = outcome.messages;
    }
    return compiled;
}

CompiledPrograms compileForIntel(const QString& ocloc, const QString& chip, const QStringList& extensions,
                                 const std::vector<BuildRequest>& programs) {
    static const QRegularExpression name(R"(//\.kernel (\w+))");
    // Unlike the driver of its own release, Debian 12's ocloc leaves this macro out.
    const QString matrices = "cl_intel_subgroup_matrix_multiply_accumulate";
    const QString macro = extensions.contains(matrices) ? " -D" + matrices : "";
    CompiledPrograms compiled;
    for (const BuildRequest& request : programs) {
        Sandbox sandbox;
        // That release's "ocloc disasm" cannot find its own library.
        sandbox.setVariable("IGC_ShaderDumpEnable", "1");
        sandbox.setVariable("IGC_DumpToCustomDir", sandbox.path("tmp"));
        const Outcome outcome = sandbox.run(
            {"compile", "-device", chip, "-options", QString::fromStdString(request.options) + macro, "-file",
             sandbox.write("program.cl", QByteArray::fromStdString(request.source))},
            ocloc);
        CompiledProgram& program = compiled[request];
        program.log = outcome.output + outcome.messages;
        // A kernel may be compiled for several widths. The widest that is kept comes last.
        for (const QString width : {"8", "16", "32"}) {
            for (const QString& file : QDir(sandbox.path("tmp")).entryList({"*_simd" + width + "_*.asm"})) {
                const QString listing = sandbox.read("tmp/" + file);
                program.kernels[name.match(listing).captured(1).toStdString()] =
                    intelKernel(listing, width.toDouble());
            }
        }
    }
    return compiled;
}

} // namespace clgauge::test

#include "counted_work.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace clgauge::test {
namespace {

struct Worth {
    QRegularExpression instruction;
    double amount;

    Worth(const QString& pattern, double each) : instruction(pattern), amount(each) {}
};

enum class Loop {
    Pure,  ///< It holds next to nothing but the counted instructions.
    Mixed, ///< It needs others too, or the kernel is straight.
};

struct Rule {
    QStringList benchmarks;
    double Work::*unit;
    std::vector<Worth> counted; ///< AMD's instructions, then Intel's.
    Loop loop = Loop::Mixed;
    double mostTurns = 1; ///< Of the loop in the smallest launch. A compiler may unroll it.
};

// Intel's instructions have their type after the destination.
QString typed(const QString& mnemonic, const QString& type) {
    return QString(R"(^(%1) \(\S+ +(\(\w+\)\S* +)?\S+:(%2) )").arg(mnemonic, type);
}

std::vector<Worth> accesses(const QString& kind) {
    return {{"global_(" + kind + ")_(b128|dwordx4) ", 16},
            {"global_(" + kind + ")_(b32|dword) ", 4},
            {"(" + kind + R"()\.ugm\.d32x4\.)", 16},
            {"(" + kind + R"()\.ugm\.d32\.)", 4}};
}

// A product of 16 x 16 entries among 64 lanes.
Worth mfma(const QString& sum, int depth, const QString& factor) {
    return {QString("v_mfma_%1_16x16x%2_?%3").arg(sum).arg(depth).arg(factor), 2.0 * 16 * 16 * depth / 64};
}

// The same among 32 lanes, and always 16 deep.
Worth wmma(const QString& sum, const QString& factor) {
    return {QString("v_wmma_%1_16x16x16_%2").arg(sum, factor), 2.0 * 16 * 16 * 16 / 32};
}

// Eight entries for each lane.
Worth dpas(const QString& sum, int depth, const QString& factor) {
    return {QString(R"(^dpas\.8x8 \S+ +r\d+:%1 +r\d+:%1 +\S+:%2 )").arg(sum, factor), 2.0 * 8 * depth};
}

// The smallest launch has two rounds, so that it can be halved.
Rule matrixRule(const QString& type, std::vector<Worth> counted) {
    return {{"compute.matrix-" + type}, &Work::operations, std::move(counted), Loop::Pure, 2};
}

const std::vector<Rule>& rules() {
    constexpr auto operations = &Work::operations;
    constexpr auto bytes = &Work::bytes;
    static const std::vector<Worth> singles{
        {R"(v_(dual_)?fma\w*_f32)", 2}, {"v_pk_fma_f32", 4}, {typed("mad", "f"), 2}};
    static const std::vector<Rule> all{
        {{"compute.fp32", "compute.sustained"}, operations, singles, Loop::Pure},
        {{"compute.fp64"}, operations, {{"v_fmac?_f64", 2}, {typed("mad", "df"), 2}}, Loop::Pure},
        {{"compute.fp16"}, operations, {{"v_pk_fma_f16", 4}, {typed("mad", "hf"), 2}}, Loop::Pure},
        // One of the several instructions of a 64-bit product gives the upper half of the lower words'.
        {{"compute.int64"}, operations, {{"v_mad_(co_)?u64_u32", 2}, {R"(^mach .*:ud +\S+:ud )", 2}}},
        {{"compute.int32"}, operations, {{"v_mad_(co_)?u64_u32", 2}, {typed("mach|macl", "u?d"), 2}}},
        {{"compute.int16"}, operations, {{"v_pk_mad_u16", 4}, {typed("mad", "u?w"), 2}}, Loop::Pure},
        {{"compute.int8-dot"}, operations, {{"v_dot4_u32_u8", 8}, {"^dp4a", 8}}, Loop::Pure},
        {{"compute.special"}, operations, {{"v_(sin|exp|rsq)_f32", 1}, {R"(^math\.(sin|exp|rsqt))", 1}}},
        matrixRule("fp16", {mfma("f32", 16, "f16"), wmma("f32", "f16"), dpas("f", 16, "hf")}),
        matrixRule("bf16", {mfma("f32", 16, "bf16"), wmma("f32", "bf16"), dpas("f", 16, "bf")}),
        matrixRule("tf32", {mfma("f32", 8, "xf32"), dpas("f", 8, "tf32")}),
        matrixRule("int8",
                   {mfma("i32", 16, "i8"), mfma("i32", 32, "i8"), wmma("i32", "iu8"), dpas("d", 32, "b")}),
        matrixRule("fp8", {mfma("f32", 32, "fp8_fp8"), wmma("f32", "fp8_fp8")}),
        matrixRule("fp64", {mfma("f64", 4, "f64")}),
        {{"memory.read", "memory.stride"}, bytes, accesses("load")},
        {{"memory.cache"}, bytes, accesses("load"), Loop::Mixed, 16},
        {{"kernel.reduce"}, bytes, accesses("load"), Loop::Mixed, 8},
        {{"memory.write", "memory.copy", "memory.triad", "memory.volume"}, bytes, accesses("load|store")},
        {{"memory.local"},
         bytes,
         {{"ds_(load|read)(_b128|_2addr_b64|2_b64)", 16},
          {"ds_(load|read)_b64", 8},
          {R"(load\.slm\.d32x4\.)", 16},
          {R"(load\.slm\.d32x2\.)", 8}}},
        {{"memory.image"}, bytes, {{"image_(load|sample)", 16}, {R"(^send\.smpl)", 16}}},
        {{"memory.atomics"}, operations, {{"global_atomic_add|ds_add_u32", 1}, {R"(atomic_iadd\.)", 1}}},
        // A scalar load would go through a cache of its own.
        {{"memory.latency"}, operations, {{"global_load_(b32|dword) ", 1}, {R"(load\.ugm\.d32\.)", 1}}},
        {{"kernel.matmul"}, operations, singles, Loop::Mixed, 8},
        {{"kernel.stencil"},
         operations,
         {{R"(v_(dual_)?fma\w*_f32)", 2},
          {"v_(dual_)?(add|mul)_f32", 1},
          {"v_pk_fma_f32", 4},
          {"v_pk_(add|mul)_f32", 2},
          {typed("mad", "f"), 2},
          {typed("add|mul", "f"), 1}}},
    };
    return all;
}

const Rule* ruleFor(const std::string& benchmark) {
    const auto rule = std::find_if(rules().begin(), rules().end(), [&](const Rule& each) {
        return each.benchmarks.contains(QString::fromStdString(benchmark));
    });
    return rule == rules().end() ? nullptr : &*rule;
}

// A line of AMD's may hold two instructions that issue together.
double worthOf(const Instruction& instruction, const Rule& rule) {
    double sum = 0;
    for (const Worth& worth : rule.counted)
        sum +=
            worth.amount * instruction.share * static_cast<double>(instruction.text.count(worth.instruction));
    return sum;
}

// Scalar instructions and waits take no turn of the vector units.
bool isOverhead(const Instruction& instruction, const Rule& rule) {
    static const QRegularExpression beside(R"(^(s_|sync\.|\w+ \(1\|))");
    return !instruction.text.contains(beside) && worthOf(instruction, rule) == 0;
}

QString mnemonicsIn(const std::vector<Instruction>& instructions) {
    std::map<QString, int> counts;
    for (const Instruction& instruction : instructions)
        ++counts[instruction.text.section(' ', 0, 0)];
    QStringList parts;
    for (const auto& [mnemonic, count] : counts)
        parts << QString("%1 %2").arg(count).arg(mnemonic);
    return parts.join(", ");
}

// Launches and queues are not measured in instructions. A precise function is a routine of the compiler's
// choosing, and so is what stands in for an instruction.
bool countsInstructions(const TimedKernel& kernel) {
    const std::string function = textOf(kernel.parameters, "function");
    return kernel.group != BenchmarkGroup::Launch && kernel.group != BenchmarkGroup::Queue &&
           !kernel.emulated && (function.empty() || function.starts_with("native"));
}

} // namespace

double workOf(const std::vector<Instruction>& instructions, const std::string& benchmark) {
    const Rule* rule = ruleFor(benchmark);
    double sum = 0;
    for (const Instruction& instruction : instructions)
        sum += rule ? worthOf(instruction, *rule) : 0;
    return sum;
}

QStringList flawsOf(const TimedKernel& kernel, const MachineCode& code, std::size_t instructionCache) {
    QStringList flaws;
    if (code.spilledBytes > 0)
        flaws << QString("It spills %1 bytes.").arg(code.spilledBytes);
    if (code.bytes == 0 || code.bytes > instructionCache)
        flaws << QString("It has %1 bytes of code.").arg(code.bytes);
    if (!countsInstructions(kernel))
        return flaws;
    const Rule* rule = ruleFor(kernel.benchmark);
    if (!rule)
        return flaws << "No rule says which instructions it counts.";

    const bool inLoop = rule->loop == Loop::Pure || workOf(code.loop, kernel.benchmark) > 0;
    const std::vector<Instruction>& body = inLoop ? code.loop : code.all;
    const double done = workOf(body, kernel.benchmark);
    const double turns = kernel.perItem.*rule->unit / done;
    if (turns != std::floor(turns) || turns < 1 || turns > (inLoop ? rule->mostTurns : 1))
        flaws << QString("It counts %1 and does %2, in: %3.")
                     .arg(kernel.perItem.*rule->unit)
                     .arg(done)
                     .arg(mnemonicsIn(body));
    const auto others = std::count_if(body.begin(), body.end(),
                                      [&](const Instruction& each) { return isOverhead(each, *rule); });
    if (rule->loop == Loop::Pure && others > 4 + std::ssize(body) / 32)
        flaws << QString("Its loop does %1 other things, in: %2.").arg(others).arg(mnemonicsIn(body));
    return flaws;
}

} // namespace clgauge::test

#include "kernel/building/type_probe.h"

#include "kernel/arguments/image_format.h"
#include "kernel/code/declarations.h"
#include "kernel/code/image_calls.h"
#include "kernel/code/source_text.h"
#include "kernel/expressions/element_type.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <optional>
#include <utility>

namespace clgauge {
namespace {

// What a parameter is, or points to.
struct ProbedName {
    std::string name;
    bool isPointer = false; ///< The name itself stands for the pointer.

    auto operator<=>(const ProbedName&) const = default;
};

// What the probe writes about one type or field.
struct ProbeSlot {
    static constexpr std::size_t mostDimensions = 8;

    std::uint32_t reached;
    std::uint32_t offset;
    std::uint32_t bytes;
    std::uint32_t lanes;
    std::array<std::uint32_t, mostDimensions> extents;
    std::array<std::uint8_t, 80> unused;
    std::array<std::uint8_t, 128> minusHalf; ///< -1 / 2, with the room and the alignment of any vector.

    // The last byte of the first lane is 0 for a signed integer, and has the sign bit set for -0.5.
    std::string arithmeticType() const {
        const std::size_t stored = std::max<std::size_t>(lanes, 1);
        ElementType type{.laneBytes = std::max<std::size_t>(bytes / stored, 1), .lanes = stored};
        if (const std::uint8_t top = minusHalf[std::min<std::size_t>(type.laneBytes, 8) - 1]; top < 0x80)
            type.kind = top == 0 ? ElementType::Kind::Signed : ElementType::Kind::Unsigned;
        return toString(type);
    }
};
static_assert(sizeof(ProbeSlot) == 256);

// Those that allow no arithmetic, at least without an extension. Empty for any other.
std::string typeByItsName(std::string_view name) {
    if (name.starts_with("atomic_") && parseElementType(name.substr(7)))
        return std::string(name.substr(7));
    const bool half = name.starts_with("half") && parseElementType(name);
    return half || name == "void" || name == "sampler_t" || findImageType(name) ? std::string(name) : "";
}

std::vector<std::string> textsOf(const SourceFiles& source) {
    std::vector<std::string> texts{source.text};
    for (const auto& header : source.headers)
        texts.push_back(header.second);
    return texts;
}

// Each declaration that is followed gets a macro defined beside it, and the code about it stands under #if.
class TypeProbe {
public:
    enum class Depth { Fields, SizeOnly };

    TypeProbe(const Declarations& declarations, const std::vector<ProbedName>& names, Depth depth)
        : declarations_(declarations) {
        for (root_ = 0; root_ < names.size(); ++root_) {
            const ProbedName& name = names[root_];
            whole_ = fmt::format(fmt::runtime(name.isPointer ? "(*({})0)" : "(*(__global {}*)0)"), name.name);
            const Place place{.value = whole_, .throughPointer = name.isPointer};
            if (depth == Depth::SizeOnly)
                addNode(place, Form::Opaque);
            else
                describe(place, {.type = name.name});
        }
    }

    /// One for each name, or none where the probe does not build.
    std::vector<StructField> answers(const SourceFiles& source, const RunTypeProbe& run) const {
        const std::vector<std::uint8_t> bytes = nodes_.size() > mostNodes
                                                    ? std::vector<std::uint8_t>()
                                                    : run(marked(source), nodes_.size() * sizeof(ProbeSlot));
        if (bytes.empty())
            return {};
        std::vector<ProbeSlot> slots(nodes_.size());
        std::memcpy(slots.data(), bytes.data(), bytes.size());
        std::vector<StructField> fields(nodes_.size());
        std::vector<StructField> roots(root_);
        // Backwards, so that each has all its own fields before it joins its struct.
        for (std::size_t index = nodes_.size(); index-- > 0;) {
            const Node& node = nodes_[index];
            if (slots[index].reached == 0)
                continue;
            StructField& field = fields[index];
            std::ranges::reverse(field.fields);
            fill(field, node, slots[index]);
            if (node.parent) {
                field.offset -= slots[*node.parent].offset;
                if (field.bytes > 0 && !contains(field.extents, 0U))
                    fields[*node.parent].fields.push_back(std::move(field));
            } else {
                roots[node.root] = std::move(field);
            }
        }
        return roots;
    }

private:
    static constexpr std::size_t mostNodes = 16384;

    enum class Form { Arithmetic, Named, Pointer, Struct, Opaque };

    struct Place {
        std::string value; ///< An expression for it, which is never evaluated.
        std::string field;
        std::optional<std::size_t> parent;
        std::size_t dimensions = 0;
        bool throughPointer = false;
    };

    struct Node {
        std::size_t root;
        std::optional<std::size_t> parent;
        std::string field;
        std::size_t dimensions;
        Form form;
        std::string type; ///< As the source calls it.
    };

    static void fill(StructField& field, const Node& node, const ProbeSlot& slot) {
        field.name = node.field;
        field.offset = slot.offset;
        field.bytes = slot.bytes;
        field.extents.assign(slot.extents.data(), slot.extents.data() + node.dimensions);
        if (node.form == Form::Named)
            field.type = node.type;
        else if (node.form == Form::Pointer)
            field.type = toString(ElementType{ElementType::Kind::Unsigned, slot.bytes});
        else if (node.form == Form::Arithmetic)
            field.type = slot.arithmeticType();
        // vec_step() counts a vector of three as one of four.
        if (node.parent && field.type.ends_with('4') && node.type.ends_with('3') &&
            parseElementType(node.type))
            field.type.back() = '3';
        if (node.parent && field.type.empty() && field.fields.empty()) {
            field.type = "uchar";
            field.extents.push_back(std::exchange(field.bytes, 1));
        }
    }

    std::string conditionFor(const Declaration& declaration) {
        marks_[{declaration.file, declaration.end}];
        return fmt::format("defined(clgauge_met_{}_{})\n", declaration.file, declaration.end);
    }

    void describe(Place place, const Declaration& declared) {
        constexpr std::size_t deepest = 64;
        place.dimensions += declared.dimensions;
        if (nodes_.size() > mostNodes || open_.size() > deepest ||
            place.dimensions > ProbeSlot::mostDimensions) {
            place.dimensions = 0;
            addNode(place, Form::Opaque);
        } else if (declared.pointer && !std::exchange(place.throughPointer, false)) {
            addNode(place, Form::Pointer);
        } else if (!declared.body) {
            describeName(place, declared.type);
        } else if (!isComplete(*declared.body)) {
            addNode(place, Form::Opaque);
        } else {
            const std::string element = addNode(place, Form::Struct);
            describeFields(*declared.body, element, nodes_.size() - 1);
        }
    }

    bool isComplete(std::size_t body) const {
        const StructBody& own = declarations_.bodies[body];
        return own.complete && std::ranges::all_of(own.fields, [&](const Declaration& field) {
                   return !field.name.empty() || isComplete(*field.body);
               });
    }

    void describeName(const Place& place, const std::string& name) {
        std::vector<const Declaration*> meanings;
        for (auto [meaning, end] = declarations_.types.equal_range(name); meaning != end; ++meaning) {
            if (!contains(open_, &meaning->second))
                meanings.insert(meanings.begin(), &meaning->second);
        }
        code_ += "#if 0\n";
        for (const Declaration* meaning : meanings) {
            code_ += "#elif " + conditionFor(*meaning);
            open_.push_back(meaning);
            describe(place, *meaning);
            open_.pop_back();
        }
        code_ += "#else\n";
        const std::string type = typeByItsName(name);
        const bool tagged = name.starts_with("struct ") || name.starts_with("union ");
        addNode(place,
                !type.empty() ? Form::Named
                : tagged      ? Form::Opaque
                              : Form::Arithmetic,
                type.empty() ? name : type);
        code_ += "#endif\n";
    }

    void describeFields(std::size_t body, const std::string& element, std::size_t parent) {
        for (const Declaration& field : declarations_.bodies[body].fields) {
            code_ += "#if " + conditionFor(field);
            if (field.name.empty()) {
                describeFields(*field.body, element, parent);
            } else {
                // Its name may have become a macro since.
                marks_[{field.file, field.end}] =
                    fmt::format("#ifndef {0}\n#define clgauge_own_{0}\n#endif\n", field.name);
                code_ += fmt::format("#ifdef clgauge_own_{0}\n#undef {0}\n#endif\n", field.name);
                describe({element + '.' + field.name, field.name, parent}, field);
            }
            code_ += "#endif\n";
        }
    }

    // Returns an expression for its first element.
    std::string addNode(const Place& place, Form form, const std::string& type = {}) {
        code_ += fmt::format("clgauge_slot = clgauge_slots + {}; clgauge_slot[0] = 1;\n",
                             nodes_.size() * sizeof(ProbeSlot) / sizeof(std::uint32_t));
        nodes_.push_back({root_, place.parent, place.field, place.dimensions, form, type});
        std::string element = place.value;
        // Not even a pointer to an image can be written down.
        if (form == Form::Named && !place.parent && place.dimensions == 0)
            return element;
        for (std::size_t axis = 0; axis < place.dimensions; ++axis, element += "[0]")
            code_ += fmt::format("clgauge_slot[{0}] = sizeof({1}) / sizeof({1}[0]);\n", 4 + axis, element);
        code_ +=
            fmt::format("clgauge_slot[1] = (size_t)&{0} - (size_t)&{1}; clgauge_slot[2] = sizeof({0});\n",
                        element, whole_);
        if (form == Form::Arithmetic)
            code_ += fmt::format("{{ typedef __typeof__(((void)0, {})) clgauge_t; clgauge_slot[3] = "
                                 "vec_step(clgauge_t);\n*(__global clgauge_t*)(clgauge_slot + 32) = "
                                 "(clgauge_t)(-1) / (clgauge_t)(2); }}\n",
                                 element);
        return element;
    }

    SourceFiles marked(SourceFiles source) const {
        std::vector<std::string*> texts{&source.text};
        for (auto& header : source.headers)
            texts.push_back(&header.second);
        for (auto mark = marks_.rbegin(); mark != marks_.rend(); ++mark) {
            const auto [file, end] = mark->first;
            texts[file]->insert(end, fmt::format("\n#define clgauge_met_{}_{}\n{}", file, end, mark->second));
        }
        source.text += fmt::format("\n__kernel void {}(__global uint* clgauge_slots) {{\n"
                                   "__global uint* clgauge_slot;\n{}}}\n",
                                   typeProbeKernel, code_);
        return source;
    }

    const Declarations& declarations_;
    std::size_t root_ = 0;
    std::string whole_;
    std::vector<const Declaration*> open_;
    std::vector<Node> nodes_;
    std::map<std::pair<std::size_t, std::size_t>, std::string> marks_; ///< With any further directives.
    std::string code_;
};

std::vector<StructField> probed(const std::vector<ProbedName>& names, const Declarations& declarations,
                                const SourceFiles& source, const RunTypeProbe& run) {
    std::vector<StructField> answers =
        TypeProbe(declarations, names, TypeProbe::Depth::Fields).answers(source, run);
    if (answers.empty() && names.size() == 1)
        answers = TypeProbe(declarations, names, TypeProbe::Depth::SizeOnly).answers(source, run);
    if (answers.empty() && names.size() > 1) {
        for (const ProbedName& name : names)
            answers.push_back(probed({name}, declarations, source, run).front());
    }
    answers.resize(names.size());
    return answers;
}

// From "const uchar[6][2]*", "uchar" and 12.
std::pair<ProbedName, std::size_t> pointeeOf(const KernelParameter& parameter) {
    const std::string_view declared = parameter.declared;
    std::string name;
    for (const std::string_view word : tokensOf(declared.substr(0, declared.find_first_of("*[(")))) {
        if (!contains(split("const volatile __global __constant __local __private", ' '), word))
            name += (name.empty() ? "" : " ") + std::string(word);
    }
    std::size_t count = 1;
    for (const std::string_view part : split(declared, '['))
        count *= parseCount(part.substr(0, part.find(']'))).value_or(1);
    const bool pointer = parameter.kind == ParameterKind::Global ||
                         parameter.kind == ParameterKind::Constant || parameter.kind == ParameterKind::Local;
    return {{name, pointer && declared.find('*') == std::string_view::npos}, count};
}

void takeType(KernelParameter& parameter, const StructField& answer) {
    std::size_t count = pointeeOf(parameter).second;
    for (const std::size_t extent : answer.extents)
        count *= extent;
    const std::optional<ElementType> element = parseElementType(answer.type);
    parameter.type = answer.type == "void" ? "" : answer.type;
    if (answer.type == "sampler_t")
        parameter.kind = ParameterKind::Sampler;
    if (answer.type.empty() || count > 1)
        parameter.structBytes = count * (element ? element->bytes() : answer.bytes);
    if (count == 1)
        parameter.fields = answer.fields;
}

} // namespace

void resolveParameterTypes(std::vector<BuiltKernel>& kernels, const SourceFiles& source,
                           const RunTypeProbe& run) {
    std::map<ProbedName, std::vector<KernelParameter*>> waiting;
    std::optional<ImageCalls> calls;
    for (BuiltKernel& kernel : kernels) {
        for (KernelParameter& parameter : kernel.parameters) {
            const ProbedName pointee = pointeeOf(parameter).first;
            const std::optional<ElementType> element = parseElementType(pointee.name);
            if (const std::string type = element ? toString(*element) : typeByItsName(pointee.name);
                !type.empty())
                takeType(parameter, {.type = type});
            else if (parameter.kind != ParameterKind::Opaque)
                waiting[pointee].push_back(&parameter);
            if (parameter.kind != ParameterKind::Image)
                continue;
            if (!calls)
                calls.emplace(textsOf(source));
            parameter.pixel = calls->pixelOf(kernel.limits.name, parameter.name);
        }
    }
    if (waiting.empty())
        return;
    const std::vector<StructField> answers =
        probed(mapped(waiting, [](const auto& entry) { return entry.first; }),
               declarationsIn(textsOf(source)), source, run);
    auto answer = answers.begin();
    for (const auto& entry : waiting) {
        for (KernelParameter* parameter : entry.second)
            takeType(*parameter, *answer);
        ++answer;
    }
}

} // namespace clgauge

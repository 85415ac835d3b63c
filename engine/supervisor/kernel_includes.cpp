#include "kernel/source_text.h"
#include "model/input_error.h"
#include "model/text.h"
#include "store/utf8_path.h"
#include "supervisor/kernel_files.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

// What follows the directive's name; nothing for a line that is something else.
std::optional<std::string_view> afterDirective(std::string_view line, std::string_view name) {
    line = trimmed(line);
    if (!line.starts_with('#') || !trimmed(line.substr(1)).starts_with(name))
        return std::nullopt;
    return trimmed(trimmed(line.substr(1)).substr(name.size()));
}

// Conditions are left to the compiler: a header is pasted wherever it is named, and a name that leads to no
// file stays, to be an error only if the compiler reaches it.
class IncludeExpansion {
public:
    explicit IncludeExpansion(const KernelSetup& setup) {
        for (const std::string& folder : withIncludeOptionsMoved(setup).includeFolders) {
            if (std::error_code ignored; !std::filesystem::is_directory(pathFromUtf8(folder), ignored))
                throw InputError(fmt::format("There is no include folder \"{}\".", folder));
            folders_.push_back(pathFromUtf8(folder));
        }
        folders_.push_back(pathFromUtf8(setup.file).parent_path());
        paste(setup.source, sourceNameOf(setup), folders_.back());
    }

    ExpandedSource expanded;
    std::vector<std::filesystem::path> headers;

private:
    void addLine(std::string_view line) {
        expanded.text.append(line) += '\n';
        ++lines_;
        if (expanded.text.size() > largestKernelSource)
            throw InputError(fmt::format("The source and its headers are larger than the limit of {} MiB.",
                                         largestKernelSource >> 20U));
    }

    std::filesystem::path find(std::string_view name, const std::filesystem::path& beside) const {
        std::vector<std::filesystem::path> folders = folders_;
        folders.insert(folders.begin(), beside);
        for (const std::filesystem::path& folder : folders) {
            const std::filesystem::path file = folder / pathFromUtf8(name);
            if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored))
                return std::filesystem::canonical(file, ignored);
        }
        return {};
    }

    void paste(const std::string& text, const std::string& name, const std::filesystem::path& folder) {
        const std::string code = withoutComments(text);
        const std::vector<std::string_view> lines = split(text, '\n');
        const std::vector<std::string_view> codeLines = split(code, '\n');
        expanded.spans.push_back({lines_ + 1, name, 1});
        for (std::size_t index = 0; index < lines.size(); ++index) {
            const std::string_view line = lines[index];
            const std::string_view operand = afterDirective(codeLines[index], "include").value_or("");
            const bool named = operand.size() > 2 && (operand.front() == '"' || operand.front() == '<');
            const std::string_view header = named ? operand.substr(1, operand.size() - 2) : "";
            const std::filesystem::path file = named ? find(header, folder) : "";
            const bool once = afterDirective(codeLines[index], "pragma") == "once";
            if (file.empty() && !once) {
                addLine(line);
                continue;
            }
            // A comment may end before the directive, or start after it.
            const std::string_view directive = trimmed(codeLines[index]);
            const auto start = static_cast<std::size_t>(directive.data() - codeLines[index].data());
            addLine(line.substr(0, start));
            if (!file.empty())
                include(file, header);
            expanded.spans.push_back({lines_ + 1, name, index + 1});
            addLine(line.substr(start + directive.size()));
        }
    }

    void include(const std::filesystem::path& file, std::string_view name) {
        // A header that includes itself relies on its guard to come to nothing the second time.
        if (std::count(open_.begin(), open_.end(), file) > 0)
            return;
        const auto number = std::find(headers.begin(), headers.end(), file) - headers.begin();
        if (std::count(headers.begin(), headers.end(), file) == 0)
            headers.push_back(file);
        const std::string text = readKernelSource(file);
        const std::string code = withoutComments(text);
        const std::vector<std::string_view> lines = split(code, '\n');
        const bool once = std::any_of(lines.begin(), lines.end(), [](std::string_view line) {
            return afterDirective(line, "pragma") == "once";
        });
        if (once) {
            addLine(fmt::format("#ifndef CLGAUGE_HEADER_{}", number));
            addLine(fmt::format("#define CLGAUGE_HEADER_{}", number));
        }
        open_.push_back(file);
        paste(text, pathFromUtf8(name).is_absolute() ? toUtf8(file.filename()) : std::string(name),
              file.parent_path());
        open_.pop_back();
        if (once)
            addLine("#endif");
    }

    std::vector<std::filesystem::path> folders_;
    std::vector<std::filesystem::path> open_;
    std::size_t lines_ = 0;
};

} // namespace

ExpandedSource expandIncludes(const KernelSetup& setup, std::vector<std::filesystem::path>* headers) {
    IncludeExpansion expansion(setup);
    if (headers)
        *headers = std::move(expansion.headers);
    return std::move(expansion.expanded);
}

} // namespace clgauge

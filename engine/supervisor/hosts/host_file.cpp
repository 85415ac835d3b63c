#include "supervisor/hosts/host_file.h"

#include "supervisor/hosts/host_names.h"
#include "system/files/file_contents.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace clgauge {
namespace {

using HostFields = std::vector<std::string_view>;

/// Leaves spaces and "\n" as the only white space, and blanks Open MPI's block comments.
std::string plainHostText(std::string text) {
    // Files that were joined with cat have a byte-order mark at each seam.
    for (const std::string_view blank : {"\xEF\xBB\xBF", "\xC2\xA0"}) {
        for (std::size_t at = text.find(blank); at != std::string::npos; at = text.find(blank, at))
            text.replace(at, blank.size(), blank.size(), ' ');
    }
    enum class Comment { None, Line, Block } comment = Comment::None;
    for (char *at = text.data(), *end = at + text.size(); at != end; ++at) {
        if (*at == '\r')
            *at = at[1] == '\n' ? ' ' : '\n';
        if (comment == Comment::None && (*at == '#' || (*at == '/' && at[1] == '/'))) {
            comment = Comment::Line;
        } else if (comment == Comment::None && *at == '/' && at[1] == '*') {
            comment = Comment::Block;
            *at++ = ' ';
        } else if (comment == Comment::Block && *at == '*' && at[1] == '/') {
            comment = Comment::None;
            at[0] = at[1] = ' ';
        }
        if (*at == '\n' && comment == Comment::Line)
            comment = Comment::None;
        else if (*at == '\t' || (*at != '\n' && comment != Comment::None))
            *at = ' ';
    }
    if (comment == Comment::Block)
        throw InputError("A comment that starts with /* is never closed.");
    return text;
}

/// "slots = 4" is one field.
HostFields fieldsOfHostLine(std::string_view line) {
    HostFields fields;
    for (const std::string_view word : split(line, ' ')) {
        if (word.empty() || word == ",")
            continue;
        if (!fields.empty() && (fields.back().ends_with('=') || word.starts_with('=')))
            fields.back() = {fields.back().data(), word.data() + word.size()};
        else
            fields.push_back(word);
    }
    return fields;
}

/// A number of slots, or LSF's list of cores. A longer number is a phone's serial number.
bool countsSlots(std::string_view field) {
    return field.find_first_not_of("0123456789,-") == std::string_view::npos && !field.starts_with('-') &&
           field.substr(0, field.find_first_of(",-")).size() <= 5;
}

/// "node1 8 all.q@node1 UNDEFINED": slots, queue and the cores that are bound.
bool isGridEngineLine(const HostFields& fields) {
    if (fields.size() < 3 || fields.size() > 4 || !countsSlots(fields[1]))
        return false;
    // In LSF's "node1 8 me@node2 8" the third is a machine.
    return fields.back() == "UNDEFINED" ||
           (fields[2].find('@') != std::string_view::npos && parseCount(fields.back()).value_or(0) == 0);
}

/// Without the count in MPICH's "node1:4", Slurm's "node1*4" or LSF's "4*node1".
std::string withoutSlots(std::string_view field) {
    // A larger number is a port, as in the names that adb takes.
    constexpr std::size_t mostSlots = 1024;
    std::string list;
    for (std::string_view name : split(field, ',')) {
        const std::size_t mark = name.find_last_of(":*");
        if (mark != std::string_view::npos && mark > 0) {
            const std::string_view before = name.substr(0, mark);
            const auto after = parseCount(name.substr(mark + 1));
            const bool inAddress = before.find(':') != std::string_view::npos && !before.ends_with(']');
            if (after && (name[mark] == '*' || (*after <= mostSlots && !inAddress)))
                name = before;
            else if (name[mark] == '*' && parseCount(before))
                name.remove_prefix(mark + 1);
        }
        list.append(list.empty() ? "" : ",").append(name);
    }
    return list;
}

class HostFileNames {
public:
    void read(std::string_view line) {
        HostFields fields = fieldsOfHostLine(line);
        if (isGridEngineLine(fields))
            fields.resize(1);
        // Open MPI's "rank 0=node1 slot=0-3".
        if (fields.size() > 1 && fields[0] == "rank" && fields[1].find('=') != std::string_view::npos)
            fields = {trimmed(fields[1].substr(fields[1].find('=') + 1))};
        // A launcher may take numbers for names.
        const bool numbersOnly = std::all_of(fields.begin(), fields.end(), countsSlots);
        for (const std::string_view field : fields) {
            const std::size_t equals = field.find('=');
            if (equals == std::string_view::npos) {
                if (numbersOnly || !countsSlots(field))
                    take(field);
                continue;
            }
            const std::string_view key = trimmed(field.substr(0, equals));
            apply(key, trimmed(field.substr(equals + 1)));
            // In a PBS server's list of nodes, the words that follow are properties.
            if (key == "np")
                break;
        }
        keepPending();
    }

    std::vector<std::string> names() && {
        std::erase_if(names_, [&](const std::string& name) {
            return excluded_.contains(name.substr(name.rfind('@') + 1));
        });
        return std::move(names_);
    }

private:
    void take(std::string_view field) {
        constexpr std::size_t mostRepeated = 64 * mostMachines;
        keepPending();
        const bool excludes = field.starts_with('^');
        pending_ = expandHostList(withoutSlots(field.substr(excludes ? 1 : 0)));
        // Ranges that overlap add no machine, but take time.
        if ((expanded_ += pending_.size() - 1) > mostRepeated)
            throw InputError(fmt::format("The ranges hold more names than the limit of {}.", mostRepeated));
        if (excludes) {
            for (const std::string& name : std::exchange(pending_, {}))
                excluded_.insert(name.substr(name.rfind('@') + 1));
            excluding_ = true;
        }
    }

    /// Most settings say how to place ranks, which is nothing to clgauge.
    void apply(std::string_view key, std::string_view value) {
        if (pending_.empty() && !excluding_)
            throw InputError(fmt::format("\"{}={}\" follows no machine's name.", key, value));
        if (key == "port" && value != "22")
            throw InputError(fmt::format("clgauge cannot pass port={} on. Give that port in ~/.ssh/config, "
                                         "and remove it here.",
                                         value));
        if (key != "user" && key != "username" && key != "user-name" && key != "user_name")
            return;
        for (std::string& name : pending_)
            name = checkedHostName(fmt::format("{}@{}", value, name.substr(name.rfind('@') + 1)));
    }

    void keepPending() {
        excluding_ = false;
        for (const std::string& name : std::exchange(pending_, {})) {
            if (seen_.insert(name).second)
                names_.push_back(name);
        }
        if (names_.size() > mostMachines)
            throw InputError(fmt::format("That names more machines than the limit of {}.", mostMachines));
    }

    std::vector<std::string> pending_; ///< The last field's names, to which settings apply.
    bool excluding_ = false;           ///< The last field was one like Open MPI's "^node1".
    std::vector<std::string> names_;
    std::set<std::string> seen_;
    std::set<std::string> excluded_;
    std::size_t expanded_ = 0;
};

} // namespace

std::vector<std::string> hostNamesIn(std::string text) {
    text = plainHostText(std::move(text));
    if (text.find('\0') != std::string::npos)
        throw InputError("It is not text. If it is UTF-16 without a byte order mark, save it as UTF-8.");
    HostFileNames names;
    std::string_view previous;
    for (std::size_t start = 0, number = 1; start < text.size(); ++number) {
        const std::string_view line = std::string_view(text).substr(start, text.find('\n', start) - start);
        start += line.size() + 1;
        try {
            // PBS and LSF write a line for each core.
            if (std::exchange(previous, line) != line)
                names.read(line);
        } catch (const InputError& error) {
            throw InputError(fmt::format("Line {}: {}", number, error.what()));
        }
    }
    return std::move(names).names();
}

std::vector<std::string> readHostFile(const std::filesystem::path& path) {
    constexpr std::uintmax_t largest = std::uintmax_t{32} << 20U;
    const std::string refusal = fmt::format("Cannot read machines from \"{}\"", toUtf8(path));
    std::string text;
    try {
        text = readText(path, largest);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}.", refusal, error.what()));
    }
    try {
        std::vector<std::string> names = hostNamesIn(std::move(text));
        if (names.empty())
            throw InputError("It names no machine.");
        return names;
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}. {}", refusal, error.what()));
    }
}

} // namespace clgauge

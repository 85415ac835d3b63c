#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace clgauge {

/// Stands where an export has left words out.
inline constexpr std::string_view leftOut = "[…]";

/// Where a sentence of clgauge's may go over into the words of a driver, a compiler or a login.
enum class Quoting {
    Never,
    InMarks,   ///< Between quotation marks.
    AfterColon ///< There, and after any colon but the one that follows the name of its subject.
};

/// Reads clgauge's sentences from the start, and keeps them for as long as they are known to be its own:
/// plain words, numbers, and the names that were let in. Nothing tells where a quotation or a path ends, so
/// all that follows one is left out with it.
class ShareableWords {
public:
    /// Lets in a name that the export holds anyway, whatever its characters.
    void letIn(const std::string& name) { letIn(name, name); }
    void letIn(const std::string& text, const std::string& shared);

    std::string of(std::string_view text, Quoting quoting) const;

private:
    class Reading;

    std::map<std::string, std::string, std::less<>> names_;
    std::set<std::size_t, std::greater<>> lengths_;
};

/// For what is a name or a version by its place, such as CL_DEVICE_NAME. It ends before a path or a UUID.
std::string shareableName(std::string_view name);

} // namespace clgauge

#include "supervisor/links/worker_parcel.h"

#include "system/files/file_contents.h"
#include "text/digest.h"
#include "text/strings.h"

#include <fmt/core.h>
#include <uv.h>

#include <algorithm>

namespace clgauge {
namespace {

constexpr std::string_view wantedMark = "clgauge-wants-its-worker";
constexpr std::string_view misfitMark = "clgauge-finds-another-system:";
constexpr std::string_view unstoredMark = "clgauge-cannot-store-its-worker";

std::string ownSystem() {
    uv_utsname_t name{};
    uv_os_uname(&name);
    return fmt::format("{} {}", name.sysname, name.machine);
}

} // namespace

WorkerParcel::WorkerParcel(const std::filesystem::path& worker)
    : bytes_(readFile(worker, std::uintmax_t{1} << 30)), system_(ownSystem()) {}

// Nodes that share a home folder may all be receiving it, so the file gets its name only once it is whole.
std::string WorkerParcel::script() const {
    return fmt::format(
        R"sh(t=; s=$(uname -sm); test "$s" = "{system}" || {{ echo {misfit}$s; exit 1; }}; )sh"
        R"sh(d=${{XDG_CACHE_HOME:-$HOME/.cache}}/clgauge/workers/{digest}; f=$d/clgauge-worker; )sh"
        R"sh(test -x "$f" || {{ mkdir -p "$d" && t=$(mktemp "$f.XXXXXX") && echo {wanted} && )sh"
        R"sh(head -c {size} >"$t" && test $(wc -c <"$t") -eq {size} && chmod 700 "$t" && )sh"
        R"sh(mv -f "$t" "$f"; }} || {{ test -z "$t" || rm -f "$t"; echo {unstored}; exit 1; }}; )sh"
        R"sh(exec "$f")sh",
        fmt::arg("system", system_), fmt::arg("digest", digestOf(bytes_)), fmt::arg("size", bytes_.size()),
        fmt::arg("misfit", misfitMark), fmt::arg("wanted", wantedMark), fmt::arg("unstored", unstoredMark));
}

bool WorkerParcel::askedForIn(std::string_view line) {
    return trimmed(line).ends_with(wantedMark);
}

std::optional<std::string> WorkerParcel::refusalIn(std::string_view printed) const {
    if (printed.find(unstoredMark) != std::string_view::npos)
        return "it cannot be stored in the cache folder there";
    const std::size_t mark = printed.find(misfitMark);
    if (mark == std::string_view::npos)
        return std::nullopt;
    const std::string_view theirs = trimmed(split(printed.substr(mark + misfitMark.size()), '\n').front());
    const bool plain = theirs.size() <= 40 && std::ranges::all_of(theirs, [](char character) {
                           return isAlphanumericOr(character, " _-.");
                       });
    return fmt::format("it is built for {}, and that machine is {}", system_,
                       plain && !theirs.empty() ? theirs : "something else");
}

} // namespace clgauge

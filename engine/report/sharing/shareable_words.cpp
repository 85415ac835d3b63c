#include "report/sharing/shareable_words.h"

#include "text/strings.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace clgauge {
namespace {

/// Of a quotation, an export may say which of these it holds. The first that fits is taken.
constexpr auto harmlessCauses = std::to_array<std::string_view>({
    // clgauge's own.
    "ended without starting the worker",
    "does not pass its standard input on to the worker",
    "starts more than one worker",
    "does not start",
    "nothing came through",
    "no address was found for the name",
    "it has no algorithm in common with this ssh",
    "it closed the connection at each try",
    "it closed",
    "ssh failed",
    "ssh ended",
    "a library that it needs is missing or too old",
    "it may not be executed",
    "it is built for another system",
    "it has no clIcdGetPlatformIDsKHR, so it is no OpenCL driver",
    "its platform has gone since it was listed",
    "it has gone since it was listed",
    // The system's and the linker's.
    "No such file or directory",
    "The specified module could not be found",
    "undefined symbol",
    "wrong ELF class",
    "invalid ELF header",
    "file too short",
    "Exec format error",
    // ssh's.
    "Permission denied (publickey)",
    "Permission denied",
    "Too many authentication failures",
    "Connection refused",
    "Connection timed out",
    "Connection closed",
    "Connection reset",
    "No route to host",
    "Network is unreachable",
    "Name or service not known",
    "Temporary failure in name resolution",
    "Broken pipe",
});

bool isAsciiDigit(char character) {
    return character >= '0' && character <= '9';
}

// Beyond ASCII there is nothing that makes a path or an address.
bool isInWord(char character) {
    const char lower = static_cast<char>(character | 0x20);
    return isAsciiDigit(character) || (lower >= 'a' && lower <= 'z') || character == '_' ||
           static_cast<unsigned char>(character) >= 0x80;
}

bool isOneOf(char character, std::string_view characters) {
    return characters.find(character) != std::string_view::npos;
}

bool holdsUuid(std::string_view text) {
    constexpr std::string_view form = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    return std::search(text.begin(), text.end(), form.begin(), form.end(), [](char character, char wanted) {
               return isOneOf(character, wanted == 'x' ? "0123456789abcdefABCDEF" : "-");
           }) != text.end();
}

// Names have slashes too, as in "Radeon RX 470/480/570", but none that starts a word.
bool holdsRootedPath(std::string_view word) {
    const std::size_t first = word.find_first_of("/\\");
    if (first == std::string_view::npos || word.starts_with("http"))
        return false;
    const char before = first == 0 ? ' ' : word[first - 1];
    return isOneOf(before, ".~:") ||
           (isOneOf(before, " \"'([=,") && word.find_first_of("/\\", first + 1) != std::string_view::npos);
}

/// "the launcher CAUSE (exit status 1).", with nothing round the cause but such words of clgauge's.
bool isOnlyCause(std::string_view quotation, std::string_view cause) {
    constexpr auto own = std::to_array<std::string_view>(
        {"", "ssh", "the", "launcher", "exit", "status", "no", "greeting", "in", "for", "s"});
    std::string rest(quotation.substr(0, quotation.size() - (quotation.ends_with('.') ? 1 : 0)));
    rest.erase(rest.find(cause), cause.size());
    std::erase_if(rest, [](char character) { return isOneOf(character, "()"); });
    const std::vector<std::string_view> words = split(rest, ' ');
    return std::ranges::all_of(words, [&](std::string_view word) {
        return std::count(own.begin(), own.end(), word) > 0 || parseCount(word) ||
               (word.starts_with("SIG") && word.size() <= 7);
    });
}

// The system names these alike on every machine.
bool isDeviceFile(std::string_view word) {
    const std::string_view folder = word.substr(0, word.rfind('/'));
    return folder == "/dev" || folder == "/dev/dri";
}

// A slash passes in a rate, a fraction and a GPU's device file.
bool isPlainWord(std::string_view word) {
    const std::string_view bare = word.substr(0, word.find_last_not_of(".,;:)") + 1);
    if (const std::size_t slash = bare.find('/'); slash != std::string_view::npos) {
        constexpr auto rates = std::to_array<std::string_view>({"GB/s", "GFLOP/s", "GOP/s", "launches/s"});
        return std::count(rates.begin(), rates.end(), bare) > 0 || isDeviceFile(bare) ||
               (parseCount(bare.substr(0, slash)) && parseCount(bare.substr(slash + 1)));
    }
    return !holdsUuid(word) && std::ranges::all_of(word, [](char character) {
        return isInWord(character) || isOneOf(character, ".,;:!?'()[]{}<>+-*=%#^|&$");
    });
}

// As cl::Error words it: "clFinish gave CL_OUT_OF_RESOURCES (-5)".
bool tellsOfCall(std::string_view text) {
    return text.starts_with("cl") && text.substr(std::min(text.find(' '), text.size())).starts_with(" gave ");
}

std::string endedEarly(std::string_view kept) {
    kept = trimmed(kept);
    return std::string(kept) + (kept.empty() ? "" : " ") + std::string(leftOut);
}

} // namespace

class ShareableWords::Reading {
public:
    Reading(const ShareableWords& words, std::string_view text, Quoting quoting)
        : words_(words), rest_(text), quoting_(quoting), inByline_(nameAt(text) != nullptr) {}

    std::string read() {
        while (!rest_.empty()) {
            if (takeName())
                continue;
            if (rest_.starts_with(": ") && !ownWordsFollowColon())
                return withCause();
            if (quoting_ != Quoting::Never && opensQuotation()) {
                if (!takeQuotedName() && !takeKernelName())
                    return endAt(kept_.size());
            } else if (isOneOf(rest_.front(), " \"'(),.:;")) {
                takePunctuation();
            } else if (!takeWord()) {
                // A folder's name may have begun some words earlier.
                return endAt(clause_);
            }
        }
        return std::move(kept_);
    }

private:
    using Name = std::pair<const std::string, std::string>;

    const Name* nameAt(std::string_view text) const {
        for (const std::size_t length : words_.lengths_) {
            if (length > text.size() || (length < text.size() && !isOneOf(text[length], " \"'),.:;")))
                continue;
            if (const auto found = words_.names_.find(text.substr(0, length)); found != words_.names_.end())
                return &*found;
        }
        return nullptr;
    }

    void take(std::size_t length) {
        kept_ += rest_.substr(0, length);
        rest_.remove_prefix(length);
    }

    bool takeName() {
        const Name* name = nameAt(rest_);
        if (name != nullptr) {
            kept_ += name->second;
            rest_.remove_prefix(name->first.size());
        }
        return name != nullptr;
    }

    bool opensQuotation() const {
        return rest_.front() == '"' ||
               (rest_.front() == '\'' && (kept_.empty() || isOneOf(kept_.back(), " (")));
    }

    bool takeQuotedName() {
        const Name* name = nameAt(rest_.substr(1));
        if (name == nullptr || !rest_.substr(1 + name->first.size()).starts_with(rest_.front()))
            return false;
        take(1);
        takeName();
        take(1);
        return true;
    }

    // A benchmark's kernel that could not be launched is named nowhere else in the run.
    bool takeKernelName() {
        const auto end = std::find_if_not(rest_.begin() + 1, rest_.end(), isInWord);
        if (!kept_.ends_with(" for kernel ") || end == rest_.end() || *end != '"')
            return false;
        take(static_cast<std::size_t>(end - rest_.begin()) + 1);
        return true;
    }

    bool ownWordsFollowColon() {
        const bool endsByline = std::exchange(inByline_, false);
        return quoting_ != Quoting::AfterColon || endsByline || tellsOfCall(rest_.substr(2));
    }

    void takePunctuation() {
        if (rest_.starts_with(". "))
            sentence_ = kept_.size() + 1;
        if (rest_.starts_with(", ") || rest_.starts_with(": "))
            clause_ = kept_.size() + 1;
        take(1);
    }

    bool takeWord() {
        std::string_view word = rest_.substr(0, rest_.find_first_of(" \""));
        // A host is known by its label, which is the name that was typed without its user.
        if (const std::size_t sign = word.rfind('@');
            quoting_ == Quoting::Never && sign != std::string_view::npos && nameAt(rest_.substr(sign + 1))) {
            rest_.remove_prefix(sign + 1);
            return true;
        }
        word = word.substr(0, word.find_last_not_of(",.:") + 1);
        if (!isPlainWord(word))
            return false;
        inByline_ = inByline_ && word == "on";
        take(word.size());
        return true;
    }

    // Half of a later sentence says nothing.
    std::string endAt(std::size_t length) const {
        return endedEarly(std::string_view(kept_).substr(0, sentence_ > 0 ? sentence_ : length));
    }

    std::string withCause() const {
        const std::string_view quotation = rest_.substr(2);
        const auto cause =
            std::find_if(harmlessCauses.begin(), harmlessCauses.end(),
                         [&](std::string_view one) { return quotation.find(one) != std::string_view::npos; });
        if (sentence_ > 0 || cause == harmlessCauses.end())
            return endAt(kept_.size());
        if (isOnlyCause(quotation, *cause))
            return kept_ + std::string(rest_);
        constexpr std::string_view loader = "libOpenCL.so.1: ";
        const bool aboutLoader = quotation.find(loader) != std::string_view::npos;
        return endedEarly(kept_ + ": " + std::string(aboutLoader ? loader : "") + std::string(*cause));
    }

    const ShareableWords& words_;
    std::string_view rest_;
    Quoting quoting_;
    bool inByline_; ///< Only names so far, as in "GPU on node1, libcl.so (1.1): ".
    std::string kept_;
    std::size_t sentence_ = 0; ///< Where in kept_ the last whole one ends; likewise the clause.
    std::size_t clause_ = 0;
};

void ShareableWords::letIn(const std::string& text, const std::string& shared) {
    if (text.empty())
        return;
    names_.emplace(text, shared);
    lengths_.insert(text.size());
}

std::string ShareableWords::of(std::string_view text, Quoting quoting) const {
    return Reading(*this, text, quoting).read();
}

std::string shareableName(std::string_view name) {
    std::size_t at = 0;
    for (const std::string_view word : split(name, ' ')) {
        if (holdsRootedPath(word) || holdsUuid(word))
            return endedEarly(name.substr(0, at));
        at += word.size() + 1;
    }
    return std::string(name);
}

} // namespace clgauge
